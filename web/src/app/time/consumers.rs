//! How the work is shared out, and how long messages wait in each consumer's hands.

use rustc_hash::FxHashMap;
use warren::scenario::{NodeKind, units};
use warren::simulation::{Consumer, Simulation};
use warren::time::MILLISECOND;
use yew::prelude::*;

use super::{percentage, share, words};
use crate::app::parts::{kind_icon, node_name};
use crate::app::words::and_more;
use crate::language::use_language;
use crate::player::{PlayerProps, use_ui_tick};

const MOST_CONSUMERS: usize = 200;

/// For each consumer, all that was delivered to it and to those that it shares a queue with, directly or through
/// others. So the shares of such a group add up to 100%, whatever has become of its queues.
fn group_totals(simulation: &Simulation) -> Vec<u64> {
    fn leader(leaders: &mut [usize], mut member: usize) -> usize {
        while leaders[member] != member {
            leaders[member] = leaders[leaders[member]];
            member = leaders[member];
        }
        member
    }
    let mut leaders: Vec<_> = (0..simulation.consumers().count()).collect();
    let mut first_readers = FxHashMap::default();
    for (index, Consumer { spec, .. }) in simulation.consumers().enumerate() {
        for queue in &spec.queues {
            let first = *first_readers.entry((&spec.key.vhost, queue)).or_insert(index);
            let own = leader(&mut leaders, index);
            leaders[own] = leader(&mut leaders, first);
        }
    }
    let mut totals = vec![0; leaders.len()];
    for (index, consumer) in simulation.consumers().enumerate() {
        totals[leader(&mut leaders, index)] += consumer.received;
    }
    (0..totals.len()).map(|index| totals[leader(&mut leaders, index)]).collect()
}

#[component]
pub fn Consumers(PlayerProps { player }: &PlayerProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let percent = |part, whole| format!("{}%", (100.0 * share(part, whole)).round());
    let row = |simulation: &Simulation, consumer: &Consumer, offered: u64| {
        let wait = consumer.waited.checked_div(consumer.done + consumer.failed);
        let spans = consumer.instances.iter().filter_map(|instance| instance.work_span());
        let working: u64 = spans.map(|(began, _)| simulation.now().saturating_sub(began)).sum();
        let name = node_name(&consumer.spec.key, language);
        html! {
            <tr data-consumer={name.clone()}>
                <th scope="row"><span>{ kind_icon(NodeKind::Consumer) }<span>{ name }</span></span></th>
                <td class="share" style={format!("--share:{}", percentage(consumer.received, offered))}>
                    { percent(consumer.received, offered) }
                </td>
                <td>{ wait.map_or("–".to_owned(), |wait| units::print_duration(wait / MILLISECOND * MILLISECOND)) }</td>
                <td>{ percent(consumer.busy + working, consumer.instance_time(simulation.now())) }</td>
            </tr>
        }
    };
    let (rows, all) = player.read(|simulation| {
        let rows: Vec<_> = simulation
            .consumers()
            .zip(group_totals(simulation))
            .take(MOST_CONSUMERS)
            .map(|(consumer, offered)| row(simulation, consumer, offered))
            .collect();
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

#[cfg(test)]
mod tests {
    use warren::scenario::Document;
    use warren::time::SECOND;

    use super::*;

    #[test]
    fn a_group_shares_one_total_through_a_restart_and_a_change_of_queue() {
        let text = "queue q transient auto-delete\nqueue r\nproducer p -> \"\" key=[q, r] rate=4/s\n\
                    consumer a <- q\nconsumer b <- q\nconsumer c <- r\nat 3s restart";
        let mut run = Simulation::new(Document::parse(text).scenario());
        run.advance_to(9 * SECOND);
        let [a, b, c] = run.consumers().map(|consumer| consumer.received).collect::<Vec<_>>()[..] else {
            panic!()
        };
        assert_eq!(group_totals(&run), [a + b, a + b, c]);
        run.update(Document::parse(text.replace("b <- q", "b <- q, r")).scenario());
        assert_eq!(group_totals(&run), [a + b + c; 3]);
    }
}
