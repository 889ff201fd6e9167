//! How the work is shared out, and how long messages wait in each consumer's hands.

use warren::broker::Destination;
use warren::scenario::{NodeKey, NodeKind, units};
use warren::simulation::{Consumer, Simulation};
use warren::time::MILLISECOND;
use yew::prelude::*;

use super::{per_mille, percentage, words};
use crate::app::parts::{kind_icon, node_name};
use crate::app::words::and_more;
use crate::language::use_language;
use crate::player::{PlayerProps, use_pulse};

const MOST_CONSUMERS: usize = 200;

/// All deliveries from the queues that it consumes.
fn offered(simulation: &Simulation, consumer: &Consumer) -> u64 {
    let queues =
        consumer.spec.queues.iter().map(|name| NodeKey::new(NodeKind::Queue, &consumer.spec.key.vhost, name));
    let delivered = queues.filter_map(|queue| match simulation.find(&queue)? {
        Destination::Queue(id) => Some(simulation.broker().queue(id).counters.delivered),
        Destination::Exchange(_) => None,
    });
    delivered.sum()
}

#[component]
pub fn Consumers(PlayerProps { player }: &PlayerProps) -> Html {
    let language = use_language();
    use_pulse(player);
    let percent = |part, whole| format!("{}%", (per_mille(part, whole) + 5) / 10);
    let row = |simulation: &Simulation, consumer: &Consumer| {
        let offered = offered(simulation, consumer);
        let wait = consumer.waited.checked_div(consumer.done + consumer.failed);
        let working = consumer.work_span().map_or(0, |(began, _)| simulation.now() - began);
        let name = node_name(&consumer.spec.key, language);
        html! {
            <tr data-consumer={name.clone()}>
                <th scope="row"><span>{ kind_icon(NodeKind::Consumer) }<span>{ name }</span></span></th>
                <td class="share" style={format!("--share:{}", percentage(consumer.received, offered))}>
                    { percent(consumer.received, offered) }
                </td>
                <td>{ wait.map_or("–".to_owned(), |wait| units::print_duration(wait / MILLISECOND * MILLISECOND)) }</td>
                <td>{ percent(consumer.busy + working, simulation.now().saturating_sub(consumer.spec.start)) }</td>
            </tr>
        }
    };
    let (rows, all) = player.read(|simulation| {
        let rows: Vec<_> =
            simulation.consumers().take(MOST_CONSUMERS).map(|consumer| row(simulation, consumer)).collect();
        (rows, simulation.consumers().count())
    });
    if all == 0 {
        return html! { <p class="hint">{ words::no_consumers().say(language) }</p> };
    }
    html! {
        <div class="consumers">
            <table>
                <thead><tr>
                    for name in [crate::app::words::consumer(), words::share(), words::wait(), words::busy()] {
                        <th scope="col">{ name.say(language) }</th>
                    }
                </tr></thead>
                <tbody>{ for rows }</tbody>
            </table>
            <ul class="hint">
                if all > MOST_CONSUMERS { <li>{ and_more(all - MOST_CONSUMERS).say(language) }</li> }
                for about in [words::about_share(), words::about_wait(), words::about_busy()] { <li>{ about.say(language) }</li> }
            </ul>
        </div>
    }
}
