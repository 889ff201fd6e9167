//! Names, keys and values as they appear in a sentence.

use super::words;
use crate::broker::{Broker, Destination, ExchangeId, QueueId};
use crate::scenario::{Literal, NodeKey, NodeKind, is_hidden};
use crate::text::Argument;
use crate::value::Value;

/// Characters of a header's value that a sentence shows.
const LONGEST_VALUE: usize = 80;

/// `text` with a space as `␣`, and other characters that nobody could see as escapes.
pub fn visible(text: &str) -> String {
    let mut shown = String::new();
    for letter in text.chars() {
        match letter {
            ' ' => shown.push('␣'),
            _ if is_hidden(letter) => shown.extend(letter.escape_default()),
            _ => shown.push(letter),
        }
    }
    shown
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", visible(text))
}

pub(super) fn name(text: &str) -> String {
    Literal::text(text).to_string()
}

/// A header's value, with text always in quotes so that its type shows.
pub fn value(value: &Value) -> String {
    let text = value.as_text().map_or_else(|| Literal::from(value).to_string(), quoted);
    match text.char_indices().nth(LONGEST_VALUE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

pub(super) fn exchange_named(text: &str) -> Argument {
    if text.is_empty() { words::default_exchange().into() } else { name(text).into() }
}

pub(super) fn exchange(broker: &Broker, id: ExchangeId) -> Argument {
    exchange_named(&broker.exchange(id).name)
}

pub(super) fn queue(broker: &Broker, id: QueueId) -> Argument {
    name(&broker.queue(id).name).into()
}

pub(super) fn destination(broker: &Broker, destination: Destination) -> Argument {
    exchange_named(&node(broker, destination).name)
}

pub(super) fn node(broker: &Broker, destination: Destination) -> NodeKey {
    let (kind, vhost, name) = match destination {
        Destination::Exchange(id) => {
            (NodeKind::Exchange, broker.exchange(id).vhost, &broker.exchange(id).name)
        }
        Destination::Queue(id) => (NodeKind::Queue, broker.queue(id).vhost, &broker.queue(id).name),
    };
    NodeKey::new(kind, &broker.vhost(vhost).name, name)
}
