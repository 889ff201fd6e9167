//! The work and memory that a run has taken, counted so that every machine stops it at the same place.
//! The prices are in [`cost`], and the allowances in [`limits`].

use std::cell::Cell;

use super::{Broker, Limit, Message, Pattern, cost, limits};
use crate::value::Table;

/// The bytes that memory holds for each header, routing key and death, beside their text.
const HEADER_BYTES: usize = 64;
const KEY_BYTES: usize = 32;
const DEATH_BYTES: usize = 8;

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(crate) struct Budget {
    /// All effort since it was last taken.
    effort: Cell<u64>,
    /// The effort of all background work so far: dead-lettering, forwarding and matching policies.
    pub(super) background: u64,
    /// The value of `background` at which the current command's allowance runs out, once it has drawn on it.
    background_end: Option<u64>,
    /// The effort of clients' publishes at this instant, and its value when the current step began.
    publishing: u64,
    publishing_before_step: u64,
    /// The bytes of the messages built during the run: all together, and the largest.
    built_bytes: u64,
    largest_built: u64,
}

impl Budget {
    #[inline]
    pub fn start_instant(&mut self) {
        (self.publishing, self.publishing_before_step) = (0, 0);
    }

    #[inline]
    pub fn start_step(&mut self) {
        self.publishing_before_step = self.publishing;
    }

    /// Whether a burst should go on in another step, so that a frame can end between the two.
    #[inline]
    pub fn is_step_spent(&self) -> bool {
        self.publishing - self.publishing_before_step > limits::PUBLISHING_PER_STEP
            || self.effort.get() > limits::EFFORT_PER_STEP
    }

    /// Whether more has been published at one instant than a run may go on with.
    #[inline]
    pub fn is_flooded(&self) -> bool {
        self.publishing > limits::PUBLISHING_PER_INSTANT
            || self.publishing - self.publishing_before_step > limits::MOST_PUBLISHING_IN_STEP
    }

    #[inline]
    pub(super) fn end_command(&mut self) {
        self.background_end = None;
    }

    pub(super) fn is_background_spent(&self) -> bool {
        self.background_end.is_some_and(|end| self.background >= end)
    }
}

impl Broker {
    /// The limit reached in mid-command since the last call, if any. The broker stays consistent: the copies
    /// past the limit were dropped as [`DropReason::Limit`](super::DropReason::Limit).
    pub fn take_limit_reached(&mut self) -> Option<Limit> {
        self.limit_reached.take()
    }

    /// The effort since [`take_effort`](Self::take_effort).
    #[inline]
    pub(crate) fn effort(&self) -> u64 {
        self.budget.effort.get()
    }

    #[inline]
    pub(crate) fn take_effort(&self) -> u64 {
        self.budget.effort.take()
    }

    #[inline]
    pub(crate) fn charge(&self, effort: usize) {
        self.budget.effort.set(self.effort() + effort as u64);
    }

    /// Does `work` that a run could do without, and so must not count.
    pub(super) fn free_of_charge(&self, work: impl FnOnce()) {
        let before = self.effort();
        work();
        self.budget.effort.set(before);
    }

    /// Counts a client's publish, given how many copies there had been before it.
    #[inline]
    pub(super) fn count_publish(&mut self, copies_before: u64) {
        let copies = self.ledger.totals.copies - copies_before;
        self.budget.publishing += self.router.get_mut().effort as u64 + cost::COPY * copies;
    }

    /// Takes back the effort since it was `before`, up to the allowance of one declaration.
    pub(crate) fn refund_declaration(&self, before: u64) {
        self.budget.effort.set(self.effort().saturating_sub(limits::EFFORT_PER_DECLARATION).max(before));
    }

    /// Whether one step or one edit has taken more effort than a run may go on with.
    #[inline]
    pub(crate) fn is_overworked(&self) -> bool {
        self.effort() > limits::MOST_EFFORT
            && self.effort() > limits::MOST_EFFORT + limits::EFFORT_PER_COPY * self.counters().held()
    }

    /// Charges for background work, and tells whether the current command may still do it.
    pub(super) fn charge_background(&mut self, effort: usize) -> bool {
        let copies = self.ledger.totals.held() + self.effects.len() as u64;
        let allowance = limits::BACKGROUND + limits::BACKGROUND_PER_COPY * copies;
        self.budget.background_end.get_or_insert(self.budget.background + allowance);
        self.budget.background += effort as u64;
        self.charge(effort);
        if self.budget.is_background_spent() {
            self.limit_reached.get_or_insert(Limit::Work);
        }
        !self.budget.is_background_spent()
    }

    /// As [`Pattern::is_match`], and charges for it.
    pub(crate) fn matches(&self, pattern: &Pattern, name: &str) -> Result<bool, Limit> {
        let mut steps = 0;
        let answer = pattern.count_match(name, &mut steps);
        self.charge(steps as usize);
        answer
    }

    /// Counts the memory of a message that was built for one publish, since each in a backlog may have its own.
    pub(crate) fn charge_memory(&mut self, content: &Message, own_headers: Option<&Table>) {
        let keys: usize = content.routing_keys().map(|key| KEY_BYTES + key.len()).sum();
        let headers =
            own_headers.map_or(0, |headers| limits::wire_bytes(headers) + HEADER_BYTES * headers.len());
        let properties =
            content.properties.as_ref().map_or(0, |set| size_of_val(&**set) + set.encoded_bytes());
        let bytes = keys + headers + properties + DEATH_BYTES * content.deaths.len();
        self.budget.built_bytes += bytes as u64;
        self.budget.largest_built = self.budget.largest_built.max(bytes as u64);
        self.charge_background(cost::build(bytes));
        if self.could_fill_memory(
            self.ledger.totals.held() + (self.clock.tasks.len() + self.outbox.len()) as u64,
        ) {
            (self.budget.background_end, self.limit_reached) = (Some(0), Some(Limit::HeldBytes));
        }
    }

    /// Copies share most of their content, and nothing tracks how much. So this goes by two upper bounds.
    #[inline]
    pub(crate) fn could_fill_memory(&self, copies: u64) -> bool {
        self.budget.built_bytes > limits::HELD_BYTES
            && copies * self.budget.largest_built > limits::HELD_BYTES
    }

    /// How many more copies may be held.
    #[inline]
    pub(super) fn room(&self) -> u64 {
        limits::HELD_COPIES.saturating_sub(self.ledger.totals.held() + self.clock.tasks.len() as u64)
    }

    /// Whether one more copy may be held. If not, the limit is reported.
    #[inline]
    pub(super) fn has_room(&mut self) -> bool {
        if self.room() == 0 {
            self.limit_reached = Some(Limit::HeldCopies);
        }
        self.room() > 0
    }
}
