//! What a consumer's settings let one instance of it do, worked out from its mean work time.

use super::{AckMode, Consumer};
use crate::time::SECOND;

/// Idle time below this share is not worth a word.
const NOTABLE_IDLENESS: f64 = 0.1;

impl Consumer {
    /// The mean of `work`, in microseconds.
    pub fn mean_work(&self) -> f64 {
        let weight = |index: usize| self.work.weights.get(index).map_or(1.0, |weight| f64::from(*weight));
        let choices = || self.work.choices.iter().enumerate();
        let total: f64 = choices().map(|(index, length)| weight(index) * *length as f64).sum();
        total / choices().map(|(index, _)| weight(index)).sum::<f64>()
    }

    /// How many unacked messages it may hold from one queue, if there is a limit.
    pub fn window(&self) -> Option<u32> {
        let limits = [self.prefetch, self.global_prefetch].into_iter().filter(|limit| *limit > 0);
        limits.min().filter(|_| self.ack != AckMode::Auto).map(u32::from)
    }

    /// The messages a second that it finishes if it never has to wait for one.
    pub fn capacity_of_work(&self) -> f64 {
        SECOND as f64 / self.mean_work()
    }

    /// The messages a second that it finishes from a long backlog. Each place in its window is filled again a round
    /// trip after the work on its message ends.
    pub fn capacity(&self) -> f64 {
        let cycle = self.mean_work() + self.round_trip.0 as f64;
        let of_window =
            self.window().map_or(f64::INFINITY, |window| f64::from(window) * SECOND as f64 / cycle);
        self.capacity_of_work().min(of_window)
    }

    /// Whether its prefetch is too small to cover its round trip.
    pub fn waits_for_network(&self) -> bool {
        self.capacity() < (1.0 - NOTABLE_IDLENESS) * self.capacity_of_work()
    }

    /// The least prefetch that covers its round trip, unless none does.
    pub fn prefetch_to_stay_busy(&self) -> Option<u16> {
        u16::try_from(((self.round_trip.0 as f64 / self.mean_work()).ceil() as u64).saturating_add(1)).ok()
    }
}
