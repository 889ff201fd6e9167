//! The dead letters that an at-least-once queue keeps until every queue that they are routed to has taken them.

use std::collections::VecDeque;

use super::{Entry, Size};
use crate::broker::{DeathReason, QueueId};
use crate::time::Micros;

/// How many the worker handles at a time. Others wait behind them.
const PREFETCH: usize = 32;

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct PendingDeadLetters {
    letters: VecDeque<PendingDeadLetter>,
    /// Of those that count towards the queue's limits, which purged ones do not.
    pub size: Size,
    /// How many at the front were purged while the worker had them. It still hands them over.
    purged: usize,
    /// How many at the front have been tried, and wait for a retry.
    pub tried: usize,
    pub is_retry_scheduled: bool,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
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

    pub(super) fn len(&self) -> usize {
        self.letters.len()
    }

    pub fn next_untried(&self) -> Option<&PendingDeadLetter> {
        self.letters.get(self.tried).filter(|_| self.tried < self.purged + PREFETCH)
    }

    /// Records the attempt at [`next_untried`](Self::next_untried).
    pub fn finish_attempt(&mut self, letter: PendingDeadLetter, is_done: bool) {
        if is_done {
            self.letters.remove(self.tried);
            if self.tried < self.purged {
                self.purged -= 1;
            } else {
                self.size.remove(&letter.entry);
            }
        } else {
            self.letters[self.tried] = letter;
            self.tried += 1;
        }
    }

    /// Takes those that the worker does not have yet.
    pub(super) fn purge(&mut self) -> impl Iterator<Item = Entry> {
        (self.size, self.purged) = (Size::default(), self.len().min(self.purged + PREFETCH));
        self.letters.drain(self.purged..).map(|letter| letter.entry)
    }

    pub(super) fn take_all(&mut self) -> impl Iterator<Item = Entry> {
        (self.size, self.tried, self.purged) = Default::default();
        self.letters.drain(..).map(|letter| letter.entry)
    }
}
