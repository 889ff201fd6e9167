//! One index for each way of matching.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::hash::Ring;
use super::headers::HeadersIndex;
use super::pick::Picker;
use super::trie::{Search, Trie};
use super::{Binding, Destination, Envelope, ExchangeType};
use crate::broker::{BindingId, Broker, ExchangeId};
use crate::value::Table;

/// A binding as an index holds it. Its destination is here too, which saves routing a cache miss for each match.
#[derive(Clone, Copy, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Target {
    pub binding: BindingId,
    pub destination: Destination,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) enum Index {
    Direct(FxHashMap<Rc<str>, Vec<Target>>),
    Fanout(Vec<Target>),
    Topic(Trie),
    Headers(HeadersIndex),
    Ring(Ring),
    Picker(Picker),
    NotSimulated,
}

impl Default for Index {
    fn default() -> Self {
        Self::Fanout(Vec::new())
    }
}

impl Index {
    pub fn new(kind: ExchangeType, arguments: &Table) -> Self {
        match kind.matcher(arguments) {
            ExchangeType::Direct => Self::Direct(FxHashMap::default()),
            ExchangeType::Topic => Self::Topic(Trie::default()),
            ExchangeType::Headers => Self::Headers(HeadersIndex::default()),
            ExchangeType::ConsistentHash => Self::Ring(Ring::new(arguments)),
            ExchangeType::Random | ExchangeType::LocalRandom => Self::Picker(Picker::new(true)),
            ExchangeType::NotSimulated => Self::NotSimulated,
            ExchangeType::ModulusHash => Self::Picker(Picker::new(false)),
            ExchangeType::Fanout | ExchangeType::Delayed | ExchangeType::RecentHistory => Self::default(),
        }
    }

    pub fn insert(&mut self, id: BindingId, binding: &Binding) {
        let target = Target { binding: id, destination: binding.destination };
        match self {
            Self::Direct(by_key) => by_key.entry(binding.routing_key.clone()).or_default().push(target),
            Self::Fanout(all) => all.push(target),
            Self::Topic(trie) => trie.insert(&binding.routing_key, target),
            Self::Ring(ring) => ring.insert(&binding.routing_key, target),
            Self::Picker(picker) => picker.insert(target),
            Self::NotSimulated => {}
            Self::Headers(index) => index.insert(&binding.arguments, target),
        }
    }

    /// Calls `found` with each matching binding, removed ones included. Returns the effort of the search.
    #[inline]
    pub(super) fn find<'a>(
        &self,
        mut keys: impl Iterator<Item = &'a str>,
        envelope: Envelope,
        broker: &Broker,
        search: &mut Search,
        mut found: impl FnMut(&[Target]),
    ) -> usize {
        match self {
            Self::Direct(by_key) => keys.map(|key| by_key.get(key).map(|targets| found(targets))).count(),
            Self::Fanout(all) => {
                found(all);
                0
            }
            Self::Topic(trie) => keys.fold(0, |effort, key| trie.find(key, effort, search, &mut found)),
            Self::Ring(ring) => {
                found(keys.next().and_then(|key| ring.find(key, envelope)).as_slice());
                1
            }
            Self::Picker(picker) => {
                found(picker.find(keys, broker.draw()).as_slice());
                1
            }
            Self::NotSimulated => 0,
            Self::Headers(index) => index.find(envelope.headers, &broker.bindings, &mut found),
        }
    }
}

impl Broker {
    /// A modulus-hash exchange numbers its destinations by name, exchanges before queues.
    pub(in crate::broker) fn sort_destinations(&mut self, id: ExchangeId) {
        let Index::Picker(picker @ Picker { is_random: false, .. }) = &self.exchanges[id].outgoing.index
        else {
            return;
        };
        let mut sorted = picker.clone();
        self.charge(sorted.targets.len());
        crate::sort::by_key(&mut sorted.targets, |target| match target.destination {
            Destination::Exchange(id) => (false, &self.exchanges[id].name),
            Destination::Queue(id) => (true, &self.queues[id].name),
        });
        std::rc::Rc::make_mut(&mut self.exchanges[id].outgoing).index = Index::Picker(sorted);
    }
}
