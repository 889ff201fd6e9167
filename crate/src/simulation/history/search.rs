//! Finding moments in a run. None of this moves the history.

use super::{History, Point};
use crate::time::Micros;

/// How far the next event is looked for, past timers that turn out to do nothing.
const IDLE_STEPS: usize = 10_000;

impl History {
    /// When something next happens to a message.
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

    /// When something last happened to a message, before the present instant.
    pub fn previous_event_time(&self) -> Option<Micros> {
        let mut goal = Point::after(self.now().checked_sub(1)?);
        loop {
            let mut replay = self.resume(self.checkpoints.last_where(&|replay| replay.point() < goal));
            let from = replay.point();
            let (mut counters, mut found) = (replay.simulation().broker().counters().clone(), None);
            while replay.step(goal) {
                let simulation = replay.simulation();
                if *simulation.broker().counters() != counters {
                    (counters, found) = (simulation.broker().counters().clone(), Some(simulation.now()));
                }
            }
            if found.is_some() || !from.started {
                return found;
            }
            goal = from;
        }
    }
}
