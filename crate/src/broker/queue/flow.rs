//! What moves messages through a queue of any type: arrivals, consumers and their credit.

use std::rc::Rc;

use super::{Entry, Overflow, Queue, QueueType};
use crate::broker::{
    Broker, ClientId, Consume, ConsumerId, DeathReason, DropReason, EventKind, Message, MessageId, Place,
    QueueId,
};
use crate::time::Micros;

impl Broker {
    /// Offers a message to a queue, and tells whether the queue took it. Dead letters have no publisher.
    #[inline]
    pub(in crate::broker) fn arrive(
        &mut self,
        id: QueueId,
        message: MessageId,
        content: &Rc<Message>,
        publisher: Option<ClientId>,
    ) -> bool {
        let refusal = if self.queues[id].deleted {
            DropReason::QueueDeleted
        } else if !self.has_room() {
            DropReason::Limit
        } else if self.would_refuse(id, content, publisher) {
            let settings = &self.queues[id].settings;
            if settings.overflow == Overflow::RejectPublishDlx && settings.dead_letter_exchange.is_some() {
                let entry = self.new_entry(id, message, content);
                self.dead_letter(entry, DeathReason::MaxLength);
                return false;
            }
            DropReason::QueueFull
        } else {
            match self.queues[id].kind {
                QueueType::Classic => self.classic_arrive(id, message, content),
                QueueType::Quorum => self.quorum_arrive(id, message, content),
                QueueType::Stream => self.stream_arrive(id, message, content),
            }
            return true;
        };
        self.turn_away(message, Place::Queue(id), refusal);
        false
    }

    #[inline]
    pub(super) fn would_refuse(
        &mut self,
        id: QueueId,
        content: &Message,
        publisher: Option<ClientId>,
    ) -> bool {
        let queue = &mut self.queues[id];
        match queue.kind {
            QueueType::Quorum => {
                publisher.is_some_and(|client| queue.refuses(client, self.clients[client].channel.number))
            }
            _ => {
                queue.settings.overflow != Overflow::DropHead
                    && queue.exceeds_limit(1, content.body.len() as u64)
            }
        }
    }

    #[inline]
    fn new_entry(&mut self, queue: QueueId, message: MessageId, content: &Rc<Message>) -> Entry {
        let Queue { kind, settings, .. } = &self.queues[queue];
        let ttl = match kind {
            QueueType::Stream => Micros::MAX,
            _ => settings.message_ttl.unwrap_or(Micros::MAX).min(content.ttl.unwrap_or(Micros::MAX)),
        };
        Entry {
            copy: self.make_copy(Place::Queue(queue)),
            message,
            content: content.clone(),
            queue,
            consumer: None,
            enqueued_at: self.now(),
            returns: 0,
            failures: content.failures,
            deadline: self.now().saturating_add(ttl),
            sequence: 0,
        }
    }

    /// A new copy that the queue has accepted, not yet counted as ready.
    #[inline]
    pub(super) fn admit(&mut self, queue: QueueId, message: MessageId, content: &Rc<Message>) -> Entry {
        let entry = self.new_entry(queue, message, content);
        self.count_in(queue, |counters| counters.enqueued += 1);
        self.trace(message, || EventKind::Enqueued { copy: entry.copy, queue, content: content.clone() });
        entry
    }

    #[inline]
    pub(super) fn keep_ready(&mut self, entry: Entry) {
        self.count_in(entry.queue, |counters| counters.ready += 1);
        self.queues[entry.queue].ready.push(entry);
    }

    /// Sends consumers what they have room for. `had_room` is `is_well_below_limit` before the change.
    #[inline]
    pub(in crate::broker) fn serve(&mut self, id: QueueId, had_room: bool) {
        match self.queues[id].kind {
            QueueType::Quorum => self.quorum_run(id, had_room),
            QueueType::Classic => self.classic_serve(id),
            QueueType::Stream => self.stream_serve(id),
        }
    }

    /// As `serve`, for a change that may also have brought the queue over its limit or an expired head.
    pub(in crate::broker) fn run_queue(&mut self, id: QueueId, had_room: bool) {
        if self.queues[id].kind == QueueType::Classic {
            self.drop_head(id);
            self.drop_expired(id);
        }
        self.serve(id, had_room);
    }

    pub(in crate::broker) fn attach_consumer(&mut self, id: ConsumerId, consume: &Consume) {
        let queue_id = self.consumers[id].queue;
        let queue = &mut self.queues[queue_id];
        queue.consumers.push(id);
        queue.had_consumers = true;
        if consume.exclusive && queue.kind == QueueType::Classic {
            queue.exclusive_consumer = Some(id);
        }
        if queue.kind == QueueType::Stream {
            let wanted = consume.arguments.get("x-stream-offset");
            self.consumers[id].stream_offset = Some(queue.starting_offset(wanted, self.clock.moment.0));
        }
        let had_room = queue.is_well_below_limit();
        self.line_up(id);
        self.serve(queue_id, had_room);
    }

    pub(super) fn line_up(&mut self, id: ConsumerId) {
        let consumer = &mut self.consumers[id];
        let queue = &mut self.queues[consumer.queue];
        consumer.in_rotation = false;
        if queue.single_active {
            queue.rotation.join(consumer.priority, id);
        } else {
            self.give_credit(id, 0);
        }
    }

    /// A consumer that was out of the rotation joins it at the back.
    #[inline]
    pub(in crate::broker) fn give_credit(&mut self, id: ConsumerId, credit: u32) {
        let consumer = &mut self.consumers[id];
        consumer.credit += u64::from(credit);
        if consumer.in_rotation || consumer.cancelled || consumer.credit == 0 {
            return;
        }
        let queue = &mut self.queues[consumer.queue];
        if !queue.single_active {
            consumer.in_rotation = true;
            queue.rotation.join(consumer.priority, id);
        }
    }

    /// Takes a consumer off its queue. `after_consumer_left` must follow.
    pub(in crate::broker) fn stop_consumer(&mut self, id: ConsumerId) {
        let consumer = &mut self.consumers[id];
        if std::mem::replace(&mut consumer.cancelled, true) {
            return;
        }
        let queue = &mut self.queues[consumer.queue];
        if let Some(place) = queue.consumers.iter().position(|&other| other == id) {
            queue.consumers.remove(place);
        }
        queue.rotation.leave(id);
        queue.lingering += u32::from(consumer.unacked > 0);
        queue.exclusive_consumer.take_if(|holder| *holder == id);
        if queue.active_consumer.take_if(|active| *active == id).is_some() {
            queue.quorum.handing_over = false;
        }
        let others = queue.consumers.len();
        self.charge(others / 8);
    }

    /// Whether an auto-delete queue has lost its last consumer.
    pub(in crate::broker) fn is_abandoned(&self, id: QueueId) -> bool {
        let queue = &self.queues[id];
        queue.auto_delete && queue.had_consumers && queue.consumers.is_empty()
    }

    pub(in crate::broker) fn after_consumer_left(&mut self, id: QueueId) {
        if self.is_abandoned(id) && !self.editing {
            self.remove_queue(id);
        } else if !self.queues[id].deleted {
            self.touch(id);
            self.run_queue(id, self.queues[id].is_well_below_limit());
        }
    }
}
