//! The dead letters that an at-least-once queue keeps until every queue that they are routed to has taken them.

use std::collections::VecDeque;

use super::{Entry, Size};
use crate::broker::{DeathReason, QueueId};
use crate::time::Micros;

/// How many the worker handles at a time. Others wait behind them.
const PREFETCH: usize = 32;

#[derive(Clone, Default)]
pub(in crate::broker) struct PendingDeadLetters {
    letters: VecDeque<PendingDeadLetter>,
    pub size: Size,
    /// How many at the front have been tried, and wait for a retry.
    pub tried: usize,
    pub is_retry_scheduled: bool,
}

#[derive(Clone)]
pub(in crate::broker) struct PendingDeadLetter {
    pub entry: Entry,
    pub reason: DeathReason,
    /// The queues that already have it.
    pub served: Vec<QueueId>,
    pub refused_at: Option<Micros>,
}

impl PendingDeadLetters {
    /// Whether the worker must be woken, having had nothing else to try.
    pub(super) fn push(&mut self, entry: Entry, reason: DeathReason) -> bool {
        self.size.add(&entry);
        self.letters.push_back(PendingDeadLetter { entry, reason, served: Vec::new(), refused_at: None });
        self.letters.len() == self.tried + 1
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (&Entry, DeathReason, bool)> {
        self.letters
            .iter()
            .enumerate()
            .map(|(place, letter)| (&letter.entry, letter.reason, place < self.tried))
    }

    pub fn next_untried(&self) -> Option<&PendingDeadLetter> {
        self.letters.get(self.tried).filter(|_| self.tried < PREFETCH)
    }

    /// Records the attempt at [`next_untried`](Self::next_untried).
    pub fn finish_attempt(&mut self, letter: PendingDeadLetter, is_done: bool) {
        if is_done {
            self.letters.remove(self.tried);
            self.size.remove(&letter.entry);
        } else {
            self.letters[self.tried] = letter;
            self.tried += 1;
        }
    }

    pub(super) fn take_all(&mut self) -> impl Iterator<Item = Entry> {
        (self.size, self.tried) = Default::default();
        self.letters.drain(..).map(|letter| letter.entry)
    }
}
