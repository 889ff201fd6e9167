//! Messages that a binding is sure to match, and the exchanges that a message could pass.

use rustc_hash::FxHashSet;

use crate::broker::{Binding, Broker, Destination, ExchangeId, ExchangeType, VhostId, headers};
use crate::value::{Table, Value};

/// The word that replaces a wildcard in a sample routing key.
pub const ANY_WORD: &str = "any";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    pub key: String,
    pub headers: Table,
}

impl Sample {
    /// A key that `pattern` matches, with `word` for its wildcards. `length` says how many words the nth `#` takes.
    pub fn filling(pattern: &str, word: &str, length: impl Fn(usize) -> usize) -> Self {
        let mut lengths = (0..).map(length);
        let words = pattern.split('.').flat_map(|part| match part {
            "#" => std::iter::repeat_n(word, lengths.next().unwrap_or(0)),
            "*" => std::iter::repeat_n(word, 1),
            fixed => std::iter::repeat_n(fixed, 1),
        });
        Self::key(words.collect::<Vec<_>>().join("."))
    }

    pub fn key(key: impl Into<String>) -> Self {
        Self { key: key.into(), headers: Table::new() }
    }

    /// Messages that `binding` matches: the most typical first, and then edge cases.
    pub fn matching(broker: &Broker, binding: &Binding) -> Vec<Self> {
        let source = broker.exchange(binding.source);
        let key = &*binding.routing_key;
        match source.matcher() {
            ExchangeType::Topic => {
                let spans: &[usize] = if key.contains('#') { &[1, 0, 2] } else { &[1] };
                spans.iter().map(|&span| Self::filling(key, ANY_WORD, |_| span)).collect()
            }
            ExchangeType::Headers => {
                let present =
                    |value: &Value| if *value == Value::Null { ANY_WORD.into() } else { value.clone() };
                let wanted =
                    || headers::conditions(&binding.arguments).map(|(name, value)| (name, present(value)));
                let tables =
                    std::iter::once(wanted().collect()).chain(wanted().map(|one| Table::from_iter([one])));
                tables.map(|headers| Self { key: String::new(), headers }).collect()
            }
            ExchangeType::ConsistentHash => {
                let hashed = |number: u32| {
                    let key = format!("key-{number}");
                    let header = source.arguments.text("hash-header").map(|name| (name, key.as_str().into()));
                    Self { headers: header.into_iter().collect(), key }
                };
                (1..=12).map(hashed).collect()
            }
            _ => vec![Self::key(key)],
        }
    }
}

/// The exchange called `name` in `vhost`.
pub fn exchange_in(broker: &Broker, vhost: VhostId, name: &str) -> Option<ExchangeId> {
    broker.exchange_id(&broker.vhost(vhost).name, name)
}

/// The exchanges that `exchange` hands messages to: by a binding, or as its alternate.
pub fn next_exchanges(broker: &Broker, exchange: ExchangeId) -> impl Iterator<Item = ExchangeId> {
    let bound = broker.bindings_from(exchange).filter_map(|(_, binding)| match binding.destination {
        Destination::Exchange(id) => Some(id),
        Destination::Queue(_) => None,
    });
    let exchange = broker.exchange(exchange);
    bound.chain(exchange.alternate.as_ref().and_then(|name| exchange_in(broker, exchange.vhost, name)))
}

/// `start` and every exchange after it, nearest first.
pub fn downstream(broker: &Broker, start: ExchangeId) -> Vec<ExchangeId> {
    let (mut found, mut seen, mut next) = (vec![start], FxHashSet::from_iter([start]), 0);
    while let Some(&exchange) = found.get(next) {
        found.extend(next_exchanges(broker, exchange).filter(|&id| seen.insert(id)));
        next += 1;
    }
    found
}
