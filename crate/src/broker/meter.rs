//! What work and memory a run has taken, counted so that every machine stops it at the same place.

use std::cell::Cell;

use super::{Broker, Limit, Message, Pattern, limits};
use crate::value::Table;

/// What memory holds for each header, beside its name and value.
const HEADER_BYTES: usize = 64;
/// The same for each routing key.
const KEY_BYTES: usize = 32;
/// And for each death.
const DEATH_BYTES: usize = 8;
/// Building this many bytes is one of the steps that [`limits::WORK`] counts.
const BYTES_PER_STEP: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Meter {
    effort: Cell<u64>,
    /// Of the messages built as the run went: all together, and the largest.
    built_bytes: u64,
    largest_built: u64,
}

impl Broker {
    /// The work since [`take_effort`](Self::take_effort), in units of about one hop of routing.
    #[inline]
    pub(crate) fn effort(&self) -> u64 {
        self.meter.effort.get()
    }

    #[inline]
    pub(crate) fn take_effort(&self) -> u64 {
        self.meter.effort.take()
    }

    #[inline]
    pub(crate) fn charge(&self, effort: usize) {
        self.meter.effort.set(self.effort() + effort as u64);
    }

    /// As [`Pattern::is_match`], and charges for it.
    pub(crate) fn matches(&self, pattern: &Pattern, name: &str) -> Result<bool, Limit> {
        let mut steps = 0;
        let answer = pattern.count_match(name, &mut steps);
        self.charge(steps as usize);
        answer
    }

    /// Notes a message that was built for one publish, so that each of a backlog may have its own.
    pub(crate) fn weigh(&mut self, content: &Message, own_headers: Option<&Table>) {
        let keys: usize = content.routing_keys().map(|key| KEY_BYTES + key.len()).sum();
        let headers =
            own_headers.map_or(0, |headers| limits::wire_bytes(headers) + HEADER_BYTES * headers.len());
        let bytes = keys + headers + DEATH_BYTES * content.deaths.len();
        self.meter.built_bytes += bytes as u64;
        self.meter.largest_built = self.meter.largest_built.max(bytes as u64);
        self.spend(bytes / BYTES_PER_STEP);
        if self.could_fill_memory(
            self.ledger.totals.held() + (self.clock.tasks.len() + self.outbox.len()) as u64,
        ) {
            self.exhaust(Limit::HeldBytes);
        }
    }

    /// Copies share most of their content, and nothing tracks how much. So this goes by two upper bounds.
    #[inline]
    pub(crate) fn could_fill_memory(&self, copies: u64) -> bool {
        self.meter.built_bytes > limits::HELD_BYTES && copies * self.meter.largest_built > limits::HELD_BYTES
    }
}
