//! A few dropped messages with their content, for a server to report without the cost of tracing.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{DropReason, Message, MessageId, Place};
use crate::time::Micros;

#[derive(Clone)]
pub struct Loss {
    pub at: Micros,
    pub message: MessageId,
    pub place: Place,
    pub reason: DropReason,
    pub content: Rc<Message>,
}

/// It keeps nothing until it is allowed to.
#[derive(Clone, Default)]
pub struct Losses {
    /// By reason, so that a flood of one kind does not hide another.
    allowed: [u16; DropReason::ALL.len()],
    kept: VecDeque<Loss>,
}

impl Losses {
    pub fn allow(&mut self, count: u16, most: u16) {
        self.allowed.iter_mut().for_each(|allowed| *allowed = allowed.saturating_add(count).min(most));
    }

    #[inline]
    pub fn take(&mut self) -> Option<Loss> {
        self.kept.pop_front()
    }

    #[inline]
    pub(super) fn offer(&mut self, reason: DropReason, loss: impl FnOnce() -> Loss) {
        if let Some(left) = self.allowed[reason as usize].checked_sub(1) {
            self.allowed[reason as usize] = left;
            self.kept.push_back(loss());
        }
    }
}
