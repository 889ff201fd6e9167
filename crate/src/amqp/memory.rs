//! The memory alarm, which blocks publishers while messages take too much.

use crate::broker::limits::HELD_COPIES;
use crate::broker::{Body, Broker};

/// The memory of a message beside its body and its content header, and of each copy in a queue.
const MESSAGE_BYTES: u64 = 400;
const COPY_BYTES: u64 = 100;
/// Headers take several times their size on the wire.
const HEADER_FACTOR: u64 = 4;
/// The broker drops copies past its limit, so publishers are blocked well before that.
const MOST_COPIES: u64 = HELD_COPIES / 2;
const LEAST_BETWEEN_SWEEPS: u64 = 256 << 10;

/// Every copy of a message shares its body, wherever it is: in a queue, a transaction or a socket's backlog. So
/// this keeps each body too, and a body that nobody else has stands for a message that is gone.
pub struct MemoryAlarm {
    limit: u64,
    messages: Vec<(Body, u64)>,
    /// The bytes of those messages, some of which may be gone since the last sweep.
    bytes: u64,
    sweep_at: u64,
    is_on: bool,
}

impl MemoryAlarm {
    pub fn new(limit: u64) -> Self {
        Self { limit, messages: Vec::new(), bytes: 0, sweep_at: 0, is_on: false }
    }

    pub fn limit(&self) -> u64 {
        self.limit
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Counts a message that a client has published.
    pub fn add(&mut self, body: Body, header_bytes: usize, broker: &Broker) {
        let bytes = MESSAGE_BYTES + HEADER_FACTOR * header_bytes as u64 + body.len() as u64;
        self.bytes += bytes;
        self.messages.push((body, bytes));
        if self.bytes > self.sweep_at || (!self.is_on && self.is_over(100, broker)) {
            self.sweep();
            // The margin keeps a broker that is nearly full from sweeping at every publish.
            self.is_on |= self.is_over(98, broker);
        }
    }

    /// Lets go of a backlog that has been consumed, and looks whether the alarm can end.
    pub fn review(&mut self, broker: &Broker) {
        if self.is_on || 2 * broker.counters().held() < self.messages.len() as u64 {
            self.sweep();
            self.messages.shrink_to(2 * self.messages.len());
            self.is_on &= self.is_over(90, broker);
        }
    }

    fn sweep(&mut self) {
        self.messages.retain(|(body, _)| body.is_shared());
        self.bytes = self.messages.iter().map(|(_, bytes)| bytes).sum();
        self.sweep_at = 2 * self.bytes + LEAST_BETWEEN_SWEEPS;
    }

    fn is_over(&self, percent: u64, broker: &Broker) -> bool {
        let copies = broker.counters().held();
        100 * copies > percent * MOST_COPIES
            || 100 * (self.bytes + COPY_BYTES * copies) > percent * self.limit
    }
}
