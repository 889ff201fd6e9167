//! Counting and tracing. Every copy is made and ended through this file.

use std::rc::Rc;

use super::{
    Broker, CopyId, Counters, DropReason, Entry, Event, EventKind, Loss, Losses, Message, MessageId, Place,
    QueueId, limits,
};

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Ledger {
    pub totals: Counters,
    pub tracing: bool,
    #[borsh(skip)]
    events: Vec<Event>,
    #[borsh(skip)]
    losses: Losses,
}

impl Ledger {
    /// Makes a copy that enters the queue of these counters.
    #[inline]
    pub fn count_enqueued(&mut self, queue: &mut Counters) -> CopyId {
        for counters in [&mut self.totals, queue] {
            counters.copies += 1;
            counters.enqueued += 1;
        }
        CopyId(self.totals.copies - 1)
    }
}

impl Broker {
    pub(crate) fn is_tracing(&self) -> bool {
        self.ledger.tracing
    }

    pub fn set_tracing(&mut self, on: bool) {
        self.ledger.tracing = on;
    }

    #[inline]
    pub(crate) fn losses_mut(&mut self) -> &mut Losses {
        &mut self.ledger.losses
    }

    /// The events since the last call, oldest first, up to [`limits::EVENTS`].
    pub fn drain_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.ledger.events.drain(..)
    }

    #[inline]
    pub(crate) fn trace(&mut self, message: MessageId, kind: impl FnOnce() -> EventKind) {
        if self.ledger.tracing {
            self.record(message, kind());
        }
    }

    #[inline(never)]
    fn record(&mut self, message: MessageId, kind: EventKind) {
        if self.ledger.events.len() < limits::EVENTS {
            self.ledger.events.push(Event { at: self.now(), message, kind });
        }
    }

    #[inline]
    pub(super) fn count(&mut self, place: Place, change: impl Fn(&mut Counters)) {
        change(&mut self.ledger.totals);
        match place {
            Place::Exchange(exchange) => change(&mut self.exchanges[exchange].counters),
            Place::Queue(queue) => change(&mut self.queues[queue].counters),
            Place::Client(_) => {}
        }
    }

    #[inline]
    pub(super) fn count_in(&mut self, queue: QueueId, change: impl Fn(&mut Counters)) {
        self.count(Place::Queue(queue), change);
    }

    #[inline]
    pub(super) fn make_copy(&mut self, place: Place) -> CopyId {
        self.count(place, |counters| counters.copies += 1);
        CopyId(self.ledger.totals.copies - 1)
    }

    /// Drops a message that never entered a queue, which counts as one copy.
    pub(super) fn drop_message(
        &mut self,
        message: MessageId,
        content: &Rc<Message>,
        place: Place,
        reason: DropReason,
    ) {
        self.make_copy(place);
        self.record_drop(message, content, None, place, reason);
    }

    /// Drops a copy that is no longer counted as ready or unacked.
    pub(super) fn drop_copy(&mut self, entry: &Entry, reason: DropReason) {
        self.record_drop(entry.message, &entry.content, Some(entry.copy), Place::Queue(entry.queue), reason);
    }

    pub(super) fn record_drop(
        &mut self,
        message: MessageId,
        content: &Rc<Message>,
        copy: Option<CopyId>,
        place: Place,
        reason: DropReason,
    ) {
        self.count(place, |counters| counters.drops[reason as usize] += 1);
        self.trace(message, || EventKind::Dropped { copy, place, reason });
        let at = self.now();
        self.ledger.losses.offer(reason, || Loss { at, message, place, reason, content: content.clone() });
    }
}
