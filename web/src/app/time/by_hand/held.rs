//! The deliveries that a consumer holds, each with the three ways to settle it.

use warren::scenario::{AckMode, Kind, Literal, NodeKey};
use warren::simulation::Simulation;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::{act, on_node};
use crate::app::PlayerProps;
use crate::app::time::words;
use crate::app::words::and_more;

const MOST_SHOWN: usize = 20;
const ROWS_IN_VIEW: u16 = 3;

fn holds(simulation: &Simulation, node: &NodeKey, tag: u64) -> bool {
    let held = |client| simulation.broker().unacked(client).any(|(held, _)| held == tag);
    simulation.consumer(node).is_some_and(|consumer| held(consumer.client))
}

pub fn deliveries(
    PlayerProps { workspace, player }: &PlayerProps,
    node: &NodeKey,
    language: Language,
) -> Html {
    let settle = |tag: u64, kind: Kind, label: Phrase, about: Phrase| {
        let (workspace, player, node) = (workspace.clone(), player.clone(), node.clone());
        let onclick = move |_| {
            // The list is a moment old, and settling a tag twice would close the consumer's channel.
            if player.read(|simulation| holds(simulation, &node, tag)) {
                act(&workspace, &player, on_node(kind, &node).with("tag", Literal::Word(tag.to_string())));
            }
        };
        html! { <button type="button" class="button" title={about.say(language)} {onclick}>{ label.say(language) }</button> }
    };
    player.read(|simulation| {
        let Some(consumer) = simulation.consumer(node).filter(|consumer| consumer.spec.ack != AckMode::Auto) else { return Html::default() };
        let mut unacked = simulation.broker().unacked(consumer.client);
        let rows: Vec<_> = (unacked.by_ref().take(MOST_SHOWN))
            .map(|(tag, entry)| {
                let (player, message) = (player.clone(), entry.message);
                let name = format!("#{} {}", message.0, entry.content.routing_key);
                html! {
                    <li data-tag={tag.to_string()}>
                        <div role="group" aria-label={name.clone()}>
                            <button type="button" class="row" title={words::see_journey().say(language)} onclick={move |_| player.select_message(Some(message))}>
                                <code class="name">{ name }</code>
                            </button>
                            { settle(tag, Kind::Ack, words::ack(), words::about_ack()) }
                            { settle(tag, Kind::Requeue, words::requeue(), words::about_requeue()) }
                            { settle(tag, Kind::Reject, words::reject(), words::about_reject()) }
                        </div>
                    </li>
                }
            })
            .collect();
        let more = unacked.count();
        // A fixed height, so that the form below does not jump as deliveries come and go.
        let room = Some(consumer.spec.prefetch).filter(|prefetch| (1..ROWS_IN_VIEW).contains(prefetch)).unwrap_or(ROWS_IN_VIEW);
        html! {
            <ul class="held" style={format!("--room:{room}")}>
                if rows.is_empty() { <li class="hint">{ words::holds_nothing().say(language) }</li> }
                { for rows }
                if more > 0 { <li class="hint">{ and_more(more).say(language) }</li> }
            </ul>
        }
    })
}
