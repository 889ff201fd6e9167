//! What is on its way between a client and the broker.

use std::collections::VecDeque;

use super::scheduler::{Scheduler, Task};
use crate::time::Micros;

/// One direction of one connection. Nothing overtakes, even after an edit has shortened the round trip.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct InFlight<T>(VecDeque<(Micros, T)>);

impl<T> InFlight<T> {
    /// Whether what is sent now with this delay arrives at once, and so need not be [sent](Self::send).
    #[inline]
    pub fn is_instant(&self, delay: Micros) -> bool {
        delay == 0 && self.0.is_empty()
    }

    /// Schedules `task` for the arrival of `item`, which is at `at` or behind what was sent before.
    #[inline(never)]
    pub fn send(&mut self, item: T, at: Micros, task: Task, scheduler: &mut Scheduler) {
        let at = self.0.back().map_or(at, |(last, _)| at.max(*last));
        self.0.push_back((at, item));
        scheduler.schedule(at, task);
    }

    /// The oldest item, if it has arrived by `time`.
    #[inline]
    pub fn take_arrived(&mut self, time: Micros) -> Option<T> {
        if self.0.front()?.0 <= time { self.0.pop_front().map(|(_, item)| item) } else { None }
    }

    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.0.iter().map(|(_, item)| item)
    }

    /// Loses the items that fail `keep`, and returns how many those were.
    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) -> u64 {
        let before = self.0.len();
        self.0.retain(|(_, item)| keep(item));
        (before - self.0.len()) as u64
    }
}

impl<T> Default for InFlight<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}
