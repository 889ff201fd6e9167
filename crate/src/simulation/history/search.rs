//! Searches a run for the times of events, without moving the history.

use super::{History, Point};
use crate::time::Micros;

/// The search for the next event gives up after this many steps in which only idle timers fire.
const IDLE_STEPS: usize = 10_000;

impl History {
    /// The time at which something next happens to a message.
    pub fn next_event_time(&self) -> Option<Micros> {
        let mut ahead = self.present.clone();
        for _ in 0..IDLE_STEPS {
            if !ahead.step(Point::END) {
                return None;
            }
            if ahead.simulation().broker().counters() != self.simulation().broker().counters() {
                break;
            }
        }
        Some(ahead.simulation().now())
    }

    /// The last time before the present instant at which something happened to a message.
    pub fn previous_event_time(&self) -> Option<Micros> {
        let mut goal = Point::after(self.now().checked_sub(1)?);
        loop {
            let mut replay = self.resume(self.checkpoints.last_where(|replay| replay.point() < goal));
            let from = replay.point();
            let (mut counters, mut found) = (replay.simulation().broker().counters().clone(), None);
            while replay.step(goal) {
                let simulation = replay.simulation();
                if *simulation.broker().counters() != counters {
                    (counters, found) = (simulation.broker().counters().clone(), Some(simulation.now()));
                }
            }
            if found.is_some() || !from.started || from >= goal {
                return found;
            }
            goal = from;
        }
    }
}
