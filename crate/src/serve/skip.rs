//! Skipping time.
//!
//! A real consumer lives in real time. If it were sent a message a minute into a skipped hour, the broker would see
//! it hold that message for 59 minutes, and time it out. So a skip pauses while consumers settle what it sent them.

use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::amqp::Sessions;
use crate::live::LiveBroker;
use crate::time::Micros;

/// Once consumers have taken longer than this, the skip waits for them no more.
const PATIENCE: Duration = Duration::from_secs(1);
/// How much is played before the sockets get a turn.
const STEPS_PER_TURN: u64 = 1_000;

pub struct Skip {
    pub to: Micros,
    /// Each gets the run's time when the skip is over.
    pub callers: Vec<oneshot::Sender<Micros>>,
    /// How many deliveries were unsettled before it. `None` if it does not wait for consumers.
    unacked_before: Option<usize>,
    paused_since: Option<Instant>,
}

impl Skip {
    pub fn new(from: Micros, unacked_before: Option<usize>) -> Self {
        Self { to: from, callers: Vec::new(), unacked_before, paused_since: None }
    }

    /// Plays a part, and tells how long to wait for the next at most. `None` means that it is over.
    pub fn play(&mut self, run: &mut LiveBroker, sessions: &mut Sessions) -> Option<Duration> {
        if let (Some(since), Some(before)) = (self.paused_since, self.unacked_before)
            && sessions.unacked(run.broker()) > before
        {
            match PATIENCE.checked_sub(since.elapsed()) {
                Some(left) => return Some(left),
                None => self.unacked_before = None,
            }
        }
        self.paused_since = None;
        let deliveries = sessions.deliveries();
        for _ in 0..STEPS_PER_TURN {
            let next = run.next_step_time().map_or(self.to, |next| next.min(self.to));
            let has_arrived = run.advance_within(next, STEPS_PER_TURN);
            sessions.dispatch(run);
            if sessions.deliveries() > deliveries {
                self.paused_since = Some(Instant::now());
                break;
            }
            if has_arrived && next == self.to {
                return None;
            }
        }
        Some(Duration::ZERO)
    }
}
