//! The deliveries that a consumer holds, each with the three ways to settle it.

use gloo::timers::callback::Timeout;
use warren::scenario::{AckMode, FieldName, Kind, Literal, NodeKey};
use warren::text::Phrase;
use web_sys::Element;
use yew::prelude::*;

use super::rows::{Delivery, Row, arrange};
use super::{act, on_node};
use crate::app::time::renamed::shown_name;
use crate::app::time::words;
use crate::app::words::and_more;
use crate::app::workspace::Handle;
use crate::language::use_language;
use crate::player::{Player, use_ui_tick};

const MOST_SHOWN: usize = 20;
const ROWS_IN_VIEW: usize = 3;
/// Real milliseconds between looks at whether a settled row can go.
const RECHECK: u32 = 200;

struct Held {
    oldest: Vec<Delivery>,
    count: usize,
    /// How many it may hold, or 0 for any number.
    room: usize,
}

/// `None` unless `node` is a consumer that acknowledges.
fn held(workspace: &Handle, player: &Player, node: &NodeKey) -> Option<Held> {
    let node = shown_name(workspace, player, node);
    player.history(|history| {
        let simulation = history.simulation();
        let consumer = simulation.consumer(&node).filter(|consumer| consumer.spec.ack != AckMode::Auto)?;
        let of_instance = |client| {
            simulation.broker().unacked(client).take(MOST_SHOWN).map(move |(tag, entry)| Delivery {
                instance: simulation.instance_number(client),
                tag,
                message: entry.message,
                routing_key: (*entry.content.routing_key).into(),
            })
        };
        let mut oldest: Vec<_> = consumer.instances.iter().flat_map(|one| of_instance(one.client)).collect();
        if consumer.instances.len() > 1 {
            warren::sort::by_key(&mut oldest, |delivery| delivery.message);
        }
        oldest.truncate(MOST_SHOWN);
        let room = usize::from(consumer.spec.prefetch) * consumer.instances.len();
        Some(Held { oldest, count: simulation.unacked(consumer).count(), room })
    })
}

fn is_pointed_at(list: &Element) -> bool {
    list.matches(":hover") == Ok(true) || matches!(list.query_selector(":focus-visible"), Ok(Some(_)))
}

#[derive(PartialEq, Properties)]
pub struct DeliveriesProps {
    pub workspace: Handle,
    pub player: Player,
    pub node: NodeKey,
}

#[component]
pub fn Deliveries(DeliveriesProps { workspace, player, node }: &DeliveriesProps) -> Html {
    let language = use_language();
    use_ui_tick(player);
    let (list, rows, render) = (use_node_ref(), use_mut_ref(Vec::<Row>::new), use_force_update());
    let (held_now, mut rows) = (held(workspace, player, node), rows.borrow_mut());
    let oldest = held_now.as_ref().map_or(&[][..], |held| &held.oldest);
    let now = gloo::utils::window().performance().map_or(0.0, |clock| clock.now());
    arrange(
        &mut rows,
        oldest,
        list.cast::<Element>().is_some_and(|list| is_pointed_at(&list)),
        now,
        MOST_SHOWN,
    );
    let live = rows.iter().filter(|row| row.settled_at.is_none()).count();
    let has_settled = live < rows.len();
    use_effect(move || {
        let recheck = has_settled.then(|| Timeout::new(RECHECK, move || render.force_update()));
        move || drop(recheck)
    });
    let Some(Held { count, room, .. }) = held_now else { return Html::default() };

    let settle = |row: &Row, kind: Kind, label: Phrase, about: Phrase| {
        let (workspace, player, node, delivery) =
            (workspace.clone(), player.clone(), node.clone(), row.delivery.clone());
        let onclick = move |click: MouseEvent| {
            // The list is a moment old, and settling a tag twice would close the consumer's channel.
            if click.detail() < 2
                && held(&workspace, &player, &node).is_some_and(|held| held.oldest.contains(&delivery))
            {
                let tag = Literal::Word(delivery.tag.to_string());
                let mut statement = on_node(kind, &node).with(FieldName::Tag, tag);
                statement.set(
                    FieldName::Instance,
                    delivery.instance.map(|number| Literal::Word(number.to_string())),
                );
                act(&workspace, &player, statement);
            }
        };
        // Not `disabled`, which would lose the keyboard's place.
        let is_off = row.settled_at.map(|_| "true");
        html! { <button type="button" class="button" title={about.say(language)} aria-disabled={is_off} {onclick}>{ label.say(language) }</button> }
    };
    let item = |row: &Row| {
        let (player, Delivery { tag, message, routing_key, .. }) = (player.clone(), row.delivery.clone());
        let name = format!("#{} {routing_key}", message.0);
        html! {
            <li data-tag={tag.to_string()} class={classes!(row.settled_at.map(|_| "settled"))}>
                <div role="group" aria-label={name.clone()}>
                    <button type="button" class="row" title={words::see_journey().say(language)} onclick={move |_| player.select_message(Some(message))}>
                        <code class="name">{ name }</code>
                    </button>
                    { settle(row, Kind::Ack, words::ack(), words::about_ack()) }
                    { settle(row, Kind::Requeue, words::requeue(), words::about_requeue()) }
                    { settle(row, Kind::Reject, words::reject(), words::about_reject()) }
                </div>
            </li>
        }
    };
    // A fixed height, so that the form below does not jump as deliveries come and go.
    let room = Some(room).filter(|room| (1..ROWS_IN_VIEW).contains(room)).unwrap_or(ROWS_IN_VIEW);
    html! {
        <ul ref={list} class="held" style={format!("--room:{room}")}>
            if rows.is_empty() { <li class="hint">{ words::holds_nothing().say(language) }</li> }
            <>{ for rows.iter().map(item) }</>
            if count > rows.len() { <li class="hint">{ and_more(count - live).say(language) }</li> }
        </ul>
    }
}
