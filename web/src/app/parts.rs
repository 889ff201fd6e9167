//! Small pieces that several panels share.

use warren::scenario::{DEFAULT_VHOST, NodeKey, NodeKind};
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::words;
use crate::icons::{self, Icon};

/// How a kind of node looks and is described.
pub struct Look {
    pub icon: Icon,
    pub title: Phrase,
    pub purpose: Phrase,
}

pub fn look(kind: NodeKind) -> Look {
    let (icon, title, purpose) = match kind {
        NodeKind::Producer => (icons::PRODUCER, words::producer(), words::producer_purpose()),
        NodeKind::Exchange => (icons::EXCHANGE, words::exchange(), words::exchange_purpose()),
        NodeKind::Queue => (icons::QUEUE, words::queue(), words::queue_purpose()),
        NodeKind::Consumer => (icons::CONSUMER, words::consumer(), words::consumer_purpose()),
    };
    Look { icon, title, purpose }
}

pub fn kind_icon(kind: NodeKind) -> Html {
    html! { <span class="kind-icon" data-kind={kind.keyword()}>{ look(kind).icon.html() }</span> }
}

pub fn node_name(node: &NodeKey, language: Language) -> String {
    let name = if node.name.is_empty() { words::default_exchange().say(language) } else { node.name.clone() };
    if node.vhost == DEFAULT_VHOST { name } else { words::in_vhost(name, &node.vhost).say(language) }
}

/// A line of a list: a button that leads somewhere, and perhaps one that removes it.
pub fn row(icon: Html, name: String, detail: String, onclick: Callback<MouseEvent>, remove: Html) -> Html {
    html! {
        <li>
            <button type="button" class="row" {onclick}>
                { icon }
                <span class="name">{ name }</span>
                <span class="hint">{ detail }</span>
            </button>
            { remove }
        </li>
    }
}

/// The first of `rows`, and how many more there are.
pub fn rows(mut rows: impl ExactSizeIterator<Item = Html>, language: Language) -> Html {
    const MOST: usize = 200;
    let shown: Html = rows.by_ref().take(MOST).collect();
    html! {
        <ul class="rows">
            { shown }
            if rows.len() > 0 { <li class="hint">{ words::and_more(rows.len()).say(language) }</li> }
        </ul>
    }
}
