//! Charts for each queue: its depth, and its rates in and out.

mod plot;
mod series;

use std::rc::Rc;

use warren::broker::{Place, QueueId};
use warren::drawing::words::{ready, unacked};
use warren::scenario::{NodeKind, units};
use warren::simulation::{History, Sample};
use warren::text::{Language, Phrase};
use warren::time::{Micros, SECOND};
use yew::prelude::*;

use self::plot::{Plot, Series};
use self::series::Reading;
use super::loss_kind::place_name;
use super::words;
use crate::app::PlayerProps;
use crate::app::parts::kind_icon;
use crate::language::use_language;
use crate::player::use_ui_tick;

const MOST_QUEUES: usize = 12;
const LEAST_DEPTH: f64 = 5.0;
const LEAST_RATE: f64 = 2.0;
const SHORTEST: Micros = 10 * SECOND;

#[component]
pub fn Charts(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    player.history(|history| {
        let simulation = history.simulation();
        let declared = simulation.scenario().queues.iter().map(|queue| &queue.key);
        let gone = declared.filter(|key| simulation.find(key).is_none()).take(MOST_QUEUES);
        let live = simulation.broker().queues().map(|(id, _)| id);
        let mut queues: Vec<_> = live.chain(gone.filter_map(|key| simulation.latest_queue(key))).collect();
        queues.sort_by_cached_key(|&id| simulation.queue_totals(id).id);
        let selected = workspace.selected_node().map(|node| history.shown_name(node));
        let is_selected = |&id: &QueueId| simulation.node_at(Place::Queue(id)) == selected;
        if let Some(index) = queues.iter().position(is_selected) {
            queues[..=index].rotate_right(1);
        }
        let present = Sample::of(simulation);
        html! {
            <div class="charts">
                for &queue in queues.iter().take(MOST_QUEUES) { { card(history, &present, queue, language) } }
                if queues.is_empty() { <p class="hint">{ words::no_queues().say(language) }</p> }
                if queues.len() > MOST_QUEUES {
                    <p class="hint">{ words::more_queues(queues.len() - MOST_QUEUES).say(language) }</p>
                }
            </div>
        }
    })
}

/// A line's name, and where its values are.
type Line = (Phrase, fn(&Reading) -> f64);

fn card(history: &History, present: &Sample, queue: QueueId, language: Language) -> Html {
    let (samples, first) = (history.samples(), history.simulation().queue_totals(queue).id);
    let readings: Vec<_> = samples.iter().map(|sample| series::reading(samples, sample, first)).collect();
    // Rates come from the last sample, whose window is a whole number of periods.
    let sampled = readings.iter().rfind(|reading| reading.at <= present.at).copied().unwrap_or_default();
    let now = Reading {
        rate_in: sampled.rate_in,
        rate_out: sampled.rate_out,
        ..series::reading(samples, present, first)
    };
    let name = place_name(history.simulation(), Place::Queue(queue), language);
    let mut depth: Vec<Line> = vec![(ready(), |at| at.ready as f64), (unacked(), |at| at.unacked as f64)];
    if readings.iter().chain([&now]).any(|reading| reading.pending > 0) {
        depth.push((words::held_dead_letters(), |at| at.pending as f64));
    }
    let rates: [Line; 2] = [(words::rate_in(), |at| at.rate_in), (words::rate_out(), |at| at.rate_out)];
    let series = |lines: &[Line]| -> Vec<Series> {
        let of = |(name, value): &Line| Series {
            name: name.say(language),
            values: readings.iter().map(value).collect(),
            now: value(&now),
        };
        lines.iter().map(of).collect()
    };
    let start = history.start().now();
    let times: Rc<[Micros]> = readings.iter().map(|reading| reading.at - start).collect();
    let length = (history.end() - start).max(SHORTEST);
    let about_rates = words::about_rates(units::print_duration(series::window(samples))).say(language);
    html! {
        <section data-chart={name.clone()}>
            <h4>{ kind_icon(NodeKind::Queue) }<span>{ name }</span></h4>
            <Plot class="depth" series={series(&depth)} times={times.clone()} {start} now={now.at - start} {length} least={LEAST_DEPTH} />
            <Plot class="rates" series={series(&rates)} {times} {start} now={now.at - start} {length} least={LEAST_RATE} unit="/s" title={about_rates} />
        </section>
    }
}
