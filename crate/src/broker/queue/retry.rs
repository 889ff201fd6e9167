//! Delayed retry: a quorum queue holds a returned message back for a while before it is ready again.

use std::collections::BTreeMap;

use super::{Entry, Size};
use crate::broker::CopyId;
use crate::time::Micros;

#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct DelayedRetry {
    /// Whether it delays a message after a `basic.reject` or a lost channel.
    pub after_failure: bool,
    /// Whether it delays one after a `basic.nack` or a consumer timeout.
    pub after_return: bool,
    pub min: Micros,
    pub max: Micros,
}

impl DelayedRetry {
    /// `None` unless `kind` is a type that delays and `min` is positive. The maximum defaults to the minimum.
    pub(super) fn new(kind: &str, min: Option<Micros>, max: Option<Micros>) -> Option<Self> {
        let (after_failure, after_return) = match kind {
            "all" => (true, true),
            "failed" => (true, false),
            "returned" => (false, true),
            _ => return None,
        };
        let min = min.filter(|&min| min > 0)?;
        Some(Self { after_failure, after_return, min, max: max.filter(|&max| max > 0).unwrap_or(min) })
    }

    /// The delay grows with the message's failures so far, and not with its mere returns.
    pub(super) fn delay(self, is_failure: bool, failures: u32) -> Option<Micros> {
        let applies = if is_failure { self.after_failure } else { self.after_return };
        applies.then(|| self.min.saturating_mul(failures.max(1).into()).min(self.max))
    }
}

/// Messages that are due at one instant leave in the order of the commands that returned them, since on a real broker
/// no two commands share an instant. Those of one command leave oldest first.
#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct DelayedMessages {
    waiting: BTreeMap<(Micros, u64, CopyId), Entry>,
    command: u64,
    pub size: Size,
}

impl DelayedMessages {
    pub fn push(&mut self, entry: Entry, until: Micros) {
        self.size.add(&entry);
        self.waiting.insert((until, self.command, entry.copy), entry);
    }

    #[inline]
    pub fn end_command(&mut self) {
        self.command += 1;
    }

    #[inline]
    pub fn next_due(&self) -> Option<Micros> {
        self.waiting.first_key_value().map(|(&(until, ..), _)| until)
    }

    pub fn pop_due(&mut self, now: Micros) -> Option<Entry> {
        let entry = self.waiting.first_entry().filter(|first| first.key().0 <= now)?.remove();
        self.size.remove(&entry);
        Some(entry)
    }
}
