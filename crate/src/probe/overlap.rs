//! Whether any key fits both a topic pattern and one of an exchange's bindings.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::broker::topic::{self, Part};
use crate::broker::{Broker, ExchangeId, ExchangeType};

/// An exchange's binding keys by their words before the first wildcard, so that few are compared with a pattern.
pub struct KeyIndex<'a> {
    by_prefix: BTreeMap<Vec<&'a str>, Vec<&'a str>>,
}

fn literal_prefix(pattern: &str) -> Vec<&str> {
    topic::parts(pattern)
        .map_while(|part| if let Part::Word(word) = part { Some(word) } else { None })
        .collect()
}

impl<'a> KeyIndex<'a> {
    pub fn of(broker: &'a Broker, exchange: ExchangeId) -> Self {
        let is_topic = broker.exchange(exchange).matcher() == ExchangeType::Topic;
        let mut by_prefix = BTreeMap::<_, Vec<_>>::new();
        for (_, binding) in broker.bindings_from(exchange) {
            let (key, prefix) = (&*binding.routing_key, literal_prefix(&binding.routing_key));
            // On a direct exchange, a wildcard is a word that no real key has.
            if is_topic || prefix.len() == topic::words(key).count() {
                by_prefix.entry(prefix).or_default().push(key);
            }
        }
        Self { by_prefix }
    }

    /// Adds the number of keys that it looked at to `compared`.
    pub fn overlaps(&self, pattern: &str, compared: &mut usize) -> bool {
        let (index, prefix): (&BTreeMap<Vec<&str>, _>, _) = (&self.by_prefix, literal_prefix(pattern));
        let shorter = (0..prefix.len()).filter_map(|length| index.get(&prefix[..length]));
        let longer = index.range(prefix.clone()..).take_while(|(other, _)| other.starts_with(&prefix));
        shorter.chain(longer.map(|(_, keys)| keys)).flatten().any(|key| {
            *compared += 1 + key.len() * pattern.len() / 256;
            share_a_key(pattern, key)
        })
    }
}

/// Walks two topic patterns side by side. A `#` may take a word and stay, or be passed over.
fn share_a_key(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(|pattern| topic::parts(pattern).collect::<Vec<_>>());
    let (mut open, mut seen) = (vec![(0, 0)], FxHashSet::default());
    while let Some((left, right)) = open.pop() {
        if !seen.insert((left, right)) {
            continue;
        }
        let (one, other) = (first.get(left), second.get(right));
        let [left_stays, right_stays] = [one, other].map(|part| part == Some(&Part::AnyWords));
        match (one, other) {
            (None, None) => return true,
            (Some(Part::Word(one)), Some(Part::Word(other))) if one != other => {}
            (Some(_), Some(_)) => {
                open.push((left + usize::from(!left_stays), right + usize::from(!right_stays)))
            }
            _ => {}
        }
        open.extend(left_stays.then_some((left + 1, right)));
        open.extend(right_stays.then_some((left, right + 1)));
    }
    false
}
