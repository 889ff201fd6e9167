//! Whose turn it is among a queue's consumers.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::machine::Context;
use crate::broker::{Consumer, ConsumerId};

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Rotation {
    /// Higher priorities first, and within one priority in order of joining. With a single active consumer,
    /// these wait to take over.
    line: VecDeque<(i64, ConsumerId)>,
    pub single_active: bool,
    pub active: Option<ConsumerId>,
}

impl Rotation {
    /// Lines all consumers up anew if single active consumer was switched, and tells whether it was.
    pub fn reconfigure(&mut self, context: &mut Context) -> bool {
        let switched = self.single_active != context.single_active;
        if switched {
            *self = Self { single_active: context.single_active, ..Self::default() };
            context.subscribed.iter().for_each(|&consumer| self.add(consumer, context));
        }
        switched
    }

    pub fn add(&mut self, id: ConsumerId, context: &mut Context) {
        context.consumers[id].in_rotation = false;
        if self.single_active {
            self.join(context.consumers[id].priority, id)
        } else {
            self.add_credit(id, 0, &mut context.consumers[id])
        }
    }

    /// Whether it was the active consumer.
    pub fn remove(&mut self, id: ConsumerId) -> bool {
        if let Some(place) = self.line.iter().position(|&(_, other)| other == id) {
            self.line.remove(place);
        }
        self.active.take_if(|active| *active == id).is_some()
    }

    /// A consumer that was out of the rotation joins it at the back.
    #[inline(always)]
    pub fn add_credit(&mut self, id: ConsumerId, credit: u32, consumer: &mut Consumer) {
        consumer.credit += u64::from(credit);
        if !(consumer.in_rotation
            || consumer.cancelled
            || consumer.credit == 0
            || consumer.timed_out > 0
            || self.single_active)
        {
            consumer.in_rotation = true;
            self.join(consumer.priority, id);
        }
    }

    #[inline(always)]
    pub fn join(&mut self, priority: i64, consumer: ConsumerId) {
        if self.line.back().is_none_or(|&(last, _)| last >= priority) {
            return self.line.push_back((priority, consumer));
        }
        self.join_ahead(priority, consumer);
    }

    #[cold]
    fn join_ahead(&mut self, priority: i64, consumer: ConsumerId) {
        self.line.insert(self.line.partition_point(|&(other, _)| other >= priority), (priority, consumer));
    }

    /// Takes the consumer that a quorum queue makes active: the oldest or, if `ranked`, the one of highest priority,
    /// then of most credit, and then the oldest.
    pub fn take_successor(&mut self, ranked: bool, context: &Context) -> Option<ConsumerId> {
        let rank = |&(priority, id): &(i64, ConsumerId)| {
            (ranked.then(|| (priority, context.consumers[id].credit)), Reverse(id))
        };
        let (_, id) = self.line.iter().copied().max_by_key(rank)?;
        self.remove(id);
        Some(id)
    }

    pub fn highest_priority(&self) -> Option<i64> {
        self.line.front().map(|&(priority, _)| priority)
    }

    #[inline]
    pub fn take_first(&mut self) -> Option<ConsumerId> {
        self.line.pop_front().map(|(_, consumer)| consumer)
    }
}
