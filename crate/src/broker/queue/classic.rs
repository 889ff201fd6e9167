//! Classic queues, after `rabbit_amqqueue_process` and `rabbit_queue_consumers`.

use std::rc::Rc;

use super::{Overflow, QueueType};
use crate::broker::{
    Broker, ClientId, Consumer, ConsumerId, DeathReason, DropReason, Message, MessageId, QueueId,
};

impl Broker {
    #[inline]
    pub(super) fn classic_arrive(&mut self, id: QueueId, message: MessageId, content: &Rc<Message>) {
        let entry = self.admit(id, message, content);
        if let Some(consumer) = self.classic_next_consumer(id) {
            return self.send(consumer, entry);
        }
        let settings = &self.queues[id].settings;
        if settings.message_ttl == Some(0) && settings.dead_letter_exchange.is_none() {
            return self.discard(&entry, DropReason::Expired);
        }
        self.keep_ready(entry);
        // The broker looks at the TTL only if it expects a new head. So a message that jumps the queue by
        // its priority sets no timer.
        if self.drop_head(id) || self.queues[id].counters.ready == 1 {
            self.drop_expired(id);
        }
    }

    #[inline]
    pub(super) fn classic_serve(&mut self, id: QueueId) {
        if self.queues[id].single_active {
            self.classic_activate(id);
        }
        while self.queues[id].counters.ready > 0
            && let Some(consumer) = self.classic_next_consumer(id)
            && let Some(entry) = self.take_ready(id)
        {
            self.send(consumer, entry);
            self.drop_expired(id);
        }
    }

    /// The active consumer keeps its place until it leaves, whatever the priority of those that wait.
    fn classic_activate(&mut self, id: QueueId) {
        let queue = &mut self.queues[id];
        if queue.active_consumer.is_none() {
            queue.active_consumer = queue.rotation.take_first();
        }
    }

    /// A full consumer leaves the rotation only when its turn comes, so an early ack keeps its place.
    #[inline]
    fn classic_next_consumer(&mut self, id: QueueId) -> Option<ConsumerId> {
        let queue = &mut self.queues[id];
        let can_take = |consumer: &Consumer| {
            consumer.credit > 0 && !self.clients[consumer.client].channel.is_globally_full()
        };
        if queue.single_active {
            return queue.active_consumer.filter(|&active| can_take(&self.consumers[active]));
        }
        loop {
            let next = queue.rotation.take_first()?;
            let consumer = &mut self.consumers[next];
            if can_take(consumer) {
                queue.rotation.join(consumer.priority, next);
                return Some(next);
            }
            consumer.in_rotation = false;
        }
    }

    /// Serves the consumers that a channel's global prefetch held back.
    pub(in crate::broker) fn resume_channel(&mut self, client: ClientId) {
        let channel = &self.clients[client].channel;
        if channel.is_globally_full() {
            return;
        }
        let mut consumers = channel.consumers.clone();
        consumers.retain(|&id| self.queues[self.consumers[id].queue].kind == QueueType::Classic);
        for &consumer in &consumers {
            self.give_credit(consumer, 0);
        }
        for consumer in consumers {
            self.classic_serve(self.consumers[consumer].queue);
        }
    }

    /// Brings a `drop-head` queue within its limits, and tells whether that took anything.
    #[inline]
    pub(super) fn drop_head(&mut self, id: QueueId) -> bool {
        let mut dropped = false;
        while self.queues[id].exceeds_limit(0, 0)
            && self.queues[id].settings.overflow == Overflow::DropHead
            && let Some(entry) = self.take_ready(id)
        {
            self.dead_letter(entry, DeathReason::MaxLength);
            dropped = true;
        }
        dropped
    }
}
