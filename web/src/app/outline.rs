//! The topology as a list, for finding a node by name and for screen readers.

use warren::diagram::{Diagram, Node};
use warren::scenario::NodeKind;
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::parts::{kind_icon, node_name, row, rows};
use super::workspace::{Command, Popup, on};
use super::{PlayerProps, words};
use crate::events;
use crate::language::use_language;
use crate::player::{self, Reading};
use crate::stage;

#[component]
pub fn Outline(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    let query = use_state(String::new);
    // The picture may be filtered, or too large to draw.
    let diagram = use_memo((), |()| player.read(Diagram::whole));
    let found = matches(&diagram.nodes, &query);
    let in_full = workspace.popup == Some(Popup::Outline);
    let item = |&index: &usize| {
        let node = &diagram.nodes[index];
        let key = node.key.clone();
        let links = diagram.edges_from(index);
        let details = in_full.then(|| {
            let facts = facts(node, &player.view(|moment| moment.reading(node)), language);
            let lines = facts.into_iter().chain(links.map(|(_, edge)| stage::describe(&diagram, edge, language)));
            html! { <ul class="hint">{ lines.map(|line| html! { <li>{ line }</li> }).collect::<Html>() }</ul> }
        });
        let go = on(workspace, move || Command::GoTo(key.clone()));
        row(
            kind_icon(node.key.kind),
            node_name(&node.key, language),
            node.caption.say(language),
            go,
            details.unwrap_or_default(),
        )
    };
    let (best, dispatcher) =
        (found.first().map(|&node| diagram.nodes[node].key.clone()), workspace.dispatcher());
    let onsubmit = Callback::from(move |event: SubmitEvent| {
        event.prevent_default();
        best.iter().for_each(|node| dispatcher.dispatch(Command::GoTo(node.clone())));
    });
    let setter = query.setter();
    let oninput = Callback::from(move |event: InputEvent| setter.set(events::input_value(&event)));
    let label = words::part_of_a_name().say(language);
    html! {
        <>
            <form {onsubmit}>
                <input class="input" type="text" autofocus=true spellcheck="false" aria-label={label.clone()} placeholder={label} {oninput} />
            </form>
            <p class="hint" role="status">{ words::nodes_found(found.len(), diagram.nodes.len()).say(language) }</p>
            <div class="outline">{ rows(found.iter().map(item), language) }</div>
        </>
    }
}

/// The nodes whose names hold `query`: first those that it is, then those that it starts, then the rest.
fn matches(nodes: &[Node], query: &str) -> Vec<usize> {
    let query = query.trim().to_lowercase();
    let mut ranked: [Vec<usize>; 3] = Default::default();
    for (index, node) in nodes.iter().enumerate() {
        let name = node.key.name.to_lowercase();
        if let Some(at) = name.find(&query) {
            ranked[usize::from(name != query || query.is_empty()) + usize::from(at > 0)].push(index);
        }
    }
    ranked.concat()
}

/// What the node's card shows, as one line.
fn facts(node: &Node, reading: &Reading, language: Language) -> Option<String> {
    let [first, second] = reading.counts;
    let counts = match node.key.kind {
        NodeKind::Producer => Some(words::has_sent(first)),
        NodeKind::Queue => Some(words::holds(first, second)),
        NodeKind::Consumer => Some(words::has_acked(first)),
        NodeKind::Exchange => None,
    };
    let losses = reading.losses.iter().map(|(reason, count)| player::words::times(reason.clone(), *count));
    let facts: Vec<Phrase> = node.facts().cloned().chain(counts).chain(losses).collect();
    let facts: Vec<String> = facts.iter().map(|fact| fact.say(language)).collect();
    (!facts.is_empty()).then(|| facts.join(", "))
}
