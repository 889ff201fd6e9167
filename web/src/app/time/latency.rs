//! How long each queue's messages take, and how far it has fallen behind.

use warren::broker::{Place, Queue, QueueId};
use warren::scenario::NodeKind;
use warren::scenario::units::print_measured;
use warren::simulation::{Actor, Latency, Simulation};
use warren::text::Language;
use yew::prelude::*;

use super::loss_kind::place_name;
use super::words;
use crate::app::PlayerProps;
use crate::app::parts::{kind_icon, look};
use crate::app::words::and_more;
use crate::language::use_language;
use crate::player::use_ui_tick;

const MOST_QUEUES: usize = 50;
const NOTHING: &str = "–";

#[component]
pub fn Latencies(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let (rows, all) = player.history(|history| {
        let simulation = history.simulation();
        // A producer does no work on its replies, so its own queue has nothing to measure.
        let is_for_replies = |queue: &Queue| {
            matches!(queue.owner.and_then(|owner| simulation.actor(owner)), Some(Actor::Producer(_)))
        };
        let used = simulation
            .broker()
            .queues()
            .filter(|(_, queue)| queue.counters.enqueued > 0 && !is_for_replies(queue));
        let mut queues: Vec<_> = used.map(|(id, _)| id).collect();
        let selected =
            workspace.selected_node().and_then(|node| simulation.find_queue(&history.shown_name(node)));
        if let Some(index) = queues.iter().position(|id| Some(*id) == selected) {
            queues[..=index].rotate_right(1);
        }
        (
            Vec::from_iter(queues.iter().take(MOST_QUEUES).map(|id| row(simulation, *id, language))),
            queues.len(),
        )
    });
    if all == 0 {
        return html! { <p class="hint">{ words::no_latencies().say(language) }</p> };
    }
    let heading = |name: String| html! { <th scope="col">{ name }</th> };
    let percentiles = ["p50", "p95", "p99"].map(str::to_owned);
    let after = [words::longest(), words::peak_backlog(), words::catch_up(), words::out_of_order()];
    html! {
        <div class="latencies">
            <table>
                <thead><tr>
                    { for [look(NodeKind::Queue).title, words::mean()].map(|name| heading(name.say(language))) }
                    { for percentiles.map(heading) }
                    { for after.map(|name| heading(name.say(language))) }
                </tr></thead>
                <tbody>{ for rows }</tbody>
            </table>
            <ul class="hint">
                if all > MOST_QUEUES { <li>{ and_more(all - MOST_QUEUES).say(language) }</li> }
                for about in [words::about_latency(), words::about_backlog(), words::about_order()] { <li>{ about.say(language) }</li> }
            </ul>
        </div>
    }
}

fn row(simulation: &Simulation, queue: QueueId, language: Language) -> Html {
    let (name, times) =
        (place_name(simulation, Place::Queue(queue), language), simulation.queue_times(queue));
    let instance = simulation.broker().queue(queue).owner.and_then(|owner| simulation.instance_number(owner));
    let name = instance.map_or(name.clone(), |number| format!("{name} #{number}"));
    let figures = times.latency.map(|Latency { mean, p50, p95, p99, max }| [mean, p50, p95, p99, max]);
    let figures = figures.map_or([NOTHING; 5].map(str::to_owned), |figures| figures.map(print_measured));
    let is_empty = simulation.broker().queue(queue).counters.held() == 0;
    let behind = || if is_empty { NOTHING.to_owned() } else { words::not_yet().say(language) };
    html! {
        <tr data-queue={name.clone()}>
            <th scope="row"><span>{ kind_icon(NodeKind::Queue) }<span>{ name }</span></span></th>
            for figure in figures { <td>{ figure }</td> }
            <td>{ times.peak_backlog }</td>
            <td>{ times.catch_up.map_or_else(behind, print_measured) }</td>
            <td>{ times.out_of_order }</td>
        </tr>
    }
}
