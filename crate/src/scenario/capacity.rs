//! What a consumer's settings let one instance of it do, worked out from its mean work time.

use super::{AckMode, Consumer, Spread};
use crate::time::SECOND;

/// Idle time below this share is not worth a word.
const NOTABLE_IDLENESS: f64 = 0.1;
/// A consumer that idles for no more than this share counts as always busy.
const NO_IDLENESS: f64 = 0.01;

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

    /// The messages a second that it finishes from one long backlog.
    pub fn capacity(&self) -> f64 {
        match self.window() {
            Some(window) if self.mean_work() == 0.0 => {
                f64::from(window) * SECOND as f64 / self.round_trip.0 as f64
            }
            Some(window) => self.busy_share(window) * self.capacity_of_work(),
            None => self.capacity_of_work(),
        }
    }

    /// Whether its prefetch is too small to cover its round trip, even if all of its queues have a backlog.
    pub fn waits_for_network(&self) -> bool {
        let own = u32::from(self.prefetch).saturating_mul(self.queues.len() as u32);
        let window = [own, self.global_prefetch.into()].into_iter().filter(|limit| *limit > 0).min();
        self.ack == AckMode::Manual
            && window.is_some_and(|window| self.busy_share(window) < 1.0 - NOTABLE_IDLENESS)
    }

    /// The least prefetch that covers its round trip, unless none does.
    pub fn prefetch_to_stay_busy(&self) -> Option<u16> {
        let trip = self.jobs_per_round_trip();
        let varies = self.spread != Spread::Fixed || self.work.choices.len() > 1;
        let least = match varies {
            true => idle_shares(trip).take(u16::MAX.into()).position(|idle| idle <= NO_IDLENESS)? + 1,
            false => ((1.0 - NO_IDLENESS) * (1.0 + trip)).ceil() as usize,
        };
        least.try_into().ok()
    }

    fn jobs_per_round_trip(&self) -> f64 {
        if self.round_trip.0 == 0 { 0.0 } else { self.round_trip.0 as f64 / self.mean_work() }
    }

    /// The share of its time that it works. Each place in its window is filled again a round trip after the work on
    /// its message ends. For a mix of times, or a long tail, this is the most that it can be.
    fn busy_share(&self, window: u32) -> f64 {
        let trip = self.jobs_per_round_trip();
        match self.spread {
            Spread::Fixed => (f64::from(window) / (1.0 + trip)).min(1.0),
            _ if trip.is_infinite() => 0.0,
            _ => 1.0 - idle_shares(trip).nth(window.min(u16::MAX.into()) as usize - 1).unwrap_or(0.0),
        }
    }
}

/// With exponential work, the share of time that a window of 1, 2 and so on is all on the network. This is Erlang B.
fn idle_shares(trip: f64) -> impl Iterator<Item = f64> {
    (1_u32..).scan(1.0, move |idle: &mut f64, window| {
        *idle = trip * *idle / (f64::from(window) + trip * *idle);
        Some(*idle)
    })
}
