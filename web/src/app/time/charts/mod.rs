//! Small charts for each queue: its depth, and its rates in and out.

mod series;

use std::fmt::Write;

use warren::broker::{Place, QueueId};
use warren::drawing::words::{ready, unacked};
use warren::scenario::{NodeKind, units};
use warren::simulation::{History, Sample};
use warren::text::{Language, Phrase};
use warren::time::{Micros, SECOND};
use yew::prelude::*;

use self::series::Reading;
use super::loss_kind::place_name;
use super::{share, words};
use crate::app::PlayerProps;
use crate::app::parts::kind_icon;
use crate::language::use_language;
use crate::player::use_ui_tick;

const MOST_QUEUES: usize = 12;
/// The least that a chart's height stands for, so that a single message looks like little.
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
    let plot = Plot { readings: &readings, now, length: history.end().max(SHORTEST), language };
    let name = place_name(history.simulation(), Place::Queue(queue), language);
    let mut depth: Vec<Line> = vec![(ready(), |at| at.ready as f64), (unacked(), |at| at.unacked as f64)];
    if readings.iter().chain([&now]).any(|reading| reading.pending > 0) {
        depth.push((words::held_dead_letters(), |at| at.pending as f64));
    }
    let rates: [Line; 2] = [(words::rate_in(), |at| at.rate_in), (words::rate_out(), |at| at.rate_out)];
    let per_second = |rate: f64| format!("{}/s", (rate * 10.0).round() / 10.0);
    html! {
        <section data-chart={name.clone()}>
            <h4>{ kind_icon(NodeKind::Queue) }<span>{ name }</span></h4>
            { plot.draw("depth", &depth, LEAST_DEPTH, |count| count.to_string()) }
            <div title={words::about_rates(units::print_duration(series::window(samples))).say(language)}>
                { plot.draw("rates", &rates, LEAST_RATE, per_second) }
            </div>
        </section>
    }
}

struct Plot<'a> {
    readings: &'a [Reading],
    now: Reading,
    length: Micros,
    language: Language,
}

impl Plot<'_> {
    /// Lines on one scale: the first solid, and the others dashed.
    fn draw(&self, class: &'static str, lines: &[Line], least: f64, print: fn(f64) -> String) -> Html {
        let top = lines.iter().flat_map(|(_, value)| self.readings.iter().map(value)).fold(0.0, f64::max);
        let points = |value: fn(&Reading) -> f64| {
            self.readings.iter().fold(String::new(), |mut points, reading| {
                let _ = write!(
                    points,
                    "{:.0},{:.0} ",
                    1_000.0 * share(reading.at, self.length),
                    1_000.0 * (1.0 - value(reading) / top.max(least))
                );
                points
            })
        };
        let cursor = 1_000.0 * share(self.now.at, self.length);
        html! {
            <figure {class}>
                <figcaption>
                    for (name, value) in lines {
                        <span class="series">{ name.say(self.language) }{ " " }<b>{ print(value(&self.now)) }</b></span>
                    }
                    <span class="peak">{ words::peak(print(top)).say(self.language) }</span>
                </figcaption>
                <svg viewBox="0 0 1000 1000" preserveAspectRatio="none" aria-hidden="true">
                    for (_, value) in lines { <polyline points={points(*value)} /> }
                    <path d={format!("M{cursor:.0} 0v1000")} />
                </svg>
            </figure>
        }
    }
}
