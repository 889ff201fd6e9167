//! A connection's heartbeats and deadline. They count ticks, so skipped time and a stopped server close nobody.

use std::time::Duration;

const TICKS_PER_SECOND: u32 = 2;
/// How often [`Sessions::tick`](super::Sessions::tick) is due.
pub const TICK: Duration = Duration::from_millis(1_000 / TICKS_PER_SECOND as u64);

#[derive(Default)]
pub struct Timers {
    /// Zero means no heartbeats.
    pub heartbeat_seconds: u16,
    pub since_received: u32,
    pub since_sent: u32,
    until_deadline: Option<u32>,
}

pub enum Due {
    Deadline,
    MissedHeartbeats,
    Heartbeat,
}

impl Timers {
    pub fn set_deadline(&mut self, seconds: Option<u32>) {
        self.until_deadline = seconds.map(|seconds| seconds * TICKS_PER_SECOND);
    }

    pub fn tick(&mut self) -> Option<Due> {
        self.since_received = self.since_received.saturating_add(1);
        self.since_sent = self.since_sent.saturating_add(1);
        let interval = u32::from(self.heartbeat_seconds) * TICKS_PER_SECOND;
        match &mut self.until_deadline {
            Some(0) => return Some(Due::Deadline),
            Some(left) => {
                *left -= 1;
                return None;
            }
            None if interval == 0 => return None,
            None => {}
        }
        // RabbitMQ gives up after two to three silent intervals, and looks twice an interval whether to send.
        if 2 * self.since_received > 5 * interval {
            return Some(Due::MissedHeartbeats);
        }
        (2 * self.since_sent >= interval).then_some(Due::Heartbeat)
    }
}
