//! The exchanges that send each message along one binding: `x-random`, `x-local-random` and `x-modulus-hash`.

use super::{Binding, Destination, Target, hash};
use crate::broker::{BindingId, Broker, QueueType, Refusal};

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Picker {
    pub(super) is_random: bool,
    pub(super) targets: Vec<Target>,
}

impl Picker {
    pub fn new(is_random: bool) -> Self {
        Self { is_random, targets: Vec::new() }
    }

    pub fn insert(&mut self, target: Target) {
        self.targets.push(target);
    }

    pub fn remove(&mut self, binding: BindingId) {
        self.targets.retain(|target| target.binding != binding);
    }

    /// `draw` differs from one routing to the next, and is the same in every run.
    pub fn find<'a>(&self, keys: impl Iterator<Item = &'a str>, draw: u64) -> Option<Target> {
        let first = self.targets.first()?;
        let number = if self.is_random {
            scramble(scramble(draw) ^ first.binding.index() as u64)
        } else {
            hash::hash_list(keys)
        };
        Some(self.targets[(number % self.targets.len() as u64) as usize])
    }
}

/// One step of SplitMix64.
fn scramble(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

impl Broker {
    /// What a random exchange draws on. Only real routings move it, so asking where a message would go changes no run.
    #[inline]
    pub(super) fn draw(&self) -> u64 {
        self.counters().copies + self.clock.tasks.len() as u64
    }

    pub(super) fn check_local_random(&self, binding: &Binding) -> Result<(), Refusal> {
        match binding.destination {
            _ if !binding.routing_key.is_empty() => {
                Err(Refusal::BindingKeyNotEmpty { key: binding.routing_key.to_string() })
            }
            Destination::Exchange(_) => Err(Refusal::DestinationNotQueue),
            Destination::Queue(id) if self.queues[id].kind == QueueType::Classic => Ok(()),
            Destination::Queue(id) => Err(Refusal::DestinationNotClassic { kind: self.queues[id].kind }),
        }
    }
}
