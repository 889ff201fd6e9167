//! Most events name only a copy, so its content has to be remembered.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use warren::broker::{Broker, CopyId, DropReason, Event, EventKind, Message, MessageId, QueueId, QueueType};
use warren::simulation::Simulation;

#[derive(Default)]
pub struct Contents {
    by_copy: FxHashMap<u64, Rc<Message>>,
    /// What streams keep, by message, since each delivery from one is a copy that was never enqueued.
    in_streams: FxHashMap<u64, Rc<Message>>,
    /// The message that is being routed.
    routed: Option<Rc<Message>>,
}

impl Contents {
    pub fn of(simulation: &Simulation) -> Self {
        let mut contents = Self::default();
        for entry in simulation.held() {
            contents.hold(simulation.broker(), entry.queue, entry.message, entry.copy, &entry.content);
        }
        contents
    }

    fn hold(
        &mut self,
        broker: &Broker,
        queue: QueueId,
        message: MessageId,
        copy: CopyId,
        content: &Rc<Message>,
    ) {
        self.by_copy.insert(copy.0, content.clone());
        if broker.queue(queue).kind == QueueType::Stream {
            self.in_streams.insert(message.0, content.clone());
        }
    }

    pub fn of_event(&mut self, event: &Event, broker: &Broker) -> Option<Rc<Message>> {
        use EventKind::*;
        let of_copy = match &event.kind {
            Enqueued { copy, queue, content } => {
                self.hold(broker, *queue, event.message, *copy, content);
                Some(content.clone())
            }
            ReplyReceived { content, .. } | GaveUp { content, .. } => Some(content.clone()),
            Delivered { copy, .. }
            | Requeued { copy, .. }
            | DeadLetterPending { copy, .. }
            | TimedOut { copy, .. }
            | RetryDelayed { copy, .. } => self.by_copy.get(&copy.0).cloned(),
            Acked { copy, .. } | DeadLettered { copy, .. } | Dropped { copy: Some(copy), .. } => {
                self.by_copy.remove(&copy.0)
            }
            _ => None,
        };
        match &event.kind {
            Published { content, .. }
            | DeadLettered { content, .. }
            | Released { content, .. }
            | Replayed { content, .. }
            | Forwarded { content, .. } => {
                self.routed = Some(content.clone());
            }
            Dropped { reason: DropReason::Retention, .. } => _ = self.in_streams.remove(&event.message.0),
            Delivered { copy, .. } if of_copy.is_none() => {
                let content = self.in_streams.get(&event.message.0)?.clone();
                return Some(self.by_copy.entry(copy.0).or_insert(content).clone());
            }
            _ => {}
        }
        of_copy.or_else(|| self.routed.clone())
    }
}
