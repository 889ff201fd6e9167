//! One index for each way of matching.

use super::hash::Ring;
use super::trie::{Trie, Walk};
use super::{Binding, Bindings, ExchangeType, headers};
use crate::broker::BindingId;
use crate::broker::ids::{Names, Registry};
use crate::value::Table;

#[derive(Clone)]
pub(in crate::broker) enum Index {
    Direct { keys: Names<u32>, lists: Registry<u32, Vec<BindingId>> },
    Fanout(Vec<BindingId>),
    Topic(Trie),
    Headers(headers::Rules),
    Ring(Ring),
}

impl Default for Index {
    fn default() -> Self {
        Self::Fanout(Vec::new())
    }
}

impl Index {
    pub fn new(kind: ExchangeType, arguments: &Table) -> Self {
        match kind.matcher(arguments) {
            ExchangeType::Direct => Self::Direct { keys: Names::default(), lists: Registry::default() },
            ExchangeType::Topic => Self::Topic(Trie::default()),
            ExchangeType::Headers => Self::Headers(headers::Rules::default()),
            ExchangeType::ConsistentHash => Self::Ring(Ring::new(arguments)),
            ExchangeType::Fanout | ExchangeType::Delayed => Self::default(),
        }
    }

    pub fn insert(&mut self, id: BindingId, binding: &Binding) {
        match self {
            Self::Direct { keys, lists } => match keys.get(&binding.routing_key) {
                Some(list) => lists[list].push(id),
                None => keys.insert(binding.routing_key.clone(), lists.add(vec![id])),
            },
            Self::Fanout(all) => all.push(id),
            Self::Topic(trie) => trie.insert(&binding.routing_key, id),
            Self::Ring(ring) => ring.insert(id, &binding.routing_key, binding.destination),
            Self::Headers(rules) => rules.insert(id, &binding.arguments),
        }
    }

    /// Calls `found` with each matching binding, removed ones included. Returns the effort beyond that.
    #[inline]
    pub(super) fn find<'a>(
        &self,
        mut keys: impl Iterator<Item = &'a str>,
        headers: &Table,
        bindings: &Bindings,
        walk: &mut Walk,
        mut found: impl FnMut(&[BindingId]),
    ) -> usize {
        match self {
            Self::Direct { keys: bound, lists } => {
                keys.map(|key| bound.get(key).map(|list| found(&lists[list]))).count()
            }
            Self::Fanout(all) => {
                found(all);
                0
            }
            Self::Topic(trie) => keys.fold(0, |effort, key| trie.find(key, effort, walk, &mut found)),
            Self::Ring(ring) => {
                found(keys.next().and_then(|key| ring.find(key, headers)).as_slice());
                1
            }
            Self::Headers(rules) => rules.find(headers, bindings, &mut found),
        }
    }
}
