//! The words for a hop that a message made.

use super::align::topic_matches;
use super::words;
use crate::broker::{Broker, ExchangeType, Hop, Message, Via};
use crate::explain::shown;
use crate::text::Phrase;

/// What let a message make `hop`.
pub fn how(broker: &Broker, hop: Hop, content: &Message) -> Phrase {
    let binding = match hop.via {
        Via::Alternate => return words::as_alternate(),
        Via::Default => return words::by_name(),
        Via::Binding(id) => broker.binding(id),
    };
    let (pattern, kind) = (&*binding.routing_key, broker.exchange(hop.from).matcher());
    let is_by_own_key = || {
        if kind == ExchangeType::Topic {
            topic_matches(pattern, &content.routing_key)
        } else {
            pattern == &*content.routing_key
        }
    };
    match kind {
        ExchangeType::Fanout => words::by_fanout(),
        ExchangeType::Headers => {
            words::by_headers(shown::value(&crate::value::Value::Table(binding.arguments.clone())))
        }
        ExchangeType::ConsistentHash | ExchangeType::ModulusHash => words::by_hash(),
        ExchangeType::Random | ExchangeType::LocalRandom => words::by_chance(),
        _ if content.routing_keys().nth(1).is_none() || is_by_own_key() => {
            words::by_binding(shown::quoted(pattern))
        }
        _ => words::by_copy_key(shown::quoted(pattern)),
    }
}
