use std::collections::VecDeque;

use crate::broker::ConsumerId;

/// Consumers in line: higher priorities first, and within one priority in order of joining.
#[derive(Clone, Default)]
pub(super) struct Rotation(VecDeque<(i64, ConsumerId)>);

impl Rotation {
    #[inline]
    pub fn join(&mut self, priority: i64, consumer: ConsumerId) {
        if self.0.back().is_none_or(|&(last, _)| last >= priority) {
            return self.0.push_back((priority, consumer));
        }
        self.0.insert(self.0.partition_point(|&(other, _)| other >= priority), (priority, consumer));
    }

    /// Joins ahead of consumers of the same priority that started later.
    pub fn join_by_age(&mut self, priority: i64, consumer: ConsumerId) {
        let place =
            self.0.partition_point(|&(other, id)| other > priority || (other == priority && id < consumer));
        self.0.insert(place, (priority, consumer));
    }

    #[inline]
    pub fn first(&self) -> Option<ConsumerId> {
        self.0.front().map(|&(_, consumer)| consumer)
    }

    #[inline]
    pub fn take_first(&mut self) -> Option<ConsumerId> {
        self.0.pop_front().map(|(_, consumer)| consumer)
    }

    pub fn leave(&mut self, consumer: ConsumerId) {
        if let Some(place) = self.0.iter().position(|&(_, other)| other == consumer) {
            self.0.remove(place);
        }
    }
}
