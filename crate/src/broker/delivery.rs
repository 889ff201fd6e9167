//! Handing a copy to a client.

use std::rc::Rc;

use super::clock::Task;
use super::refusal::refuse;
use super::{
    Broker, ClientId, Consumer, ConsumerId, CopyId, Entry, EventKind, Message, MessageId, QueueId, QueueType,
    Refusal,
};
use crate::value::{Table, Value};

/// What the broker sends a consumer without being asked.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Delivery(ConsumerId, Delivery),
    /// Its queue was deleted.
    Cancelled(ConsumerId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub tag: u64,
    pub copy: CopyId,
    pub message: MessageId,
    pub redelivered: bool,
    pub content: Rc<Message>,
    /// A quorum queue's `x-delivery-count`, or zero.
    pub delivery_count: u32,
    pub stream_offset: Option<u64>,
}

impl Delivery {
    /// Every header that the client sees.
    pub fn headers(&self) -> Table {
        let mut headers = self.content.headers_with_deaths();
        if self.delivery_count > 0 {
            headers.insert("x-delivery-count", Value::Integer(self.delivery_count.into()));
        }
        if let Some(offset) = self.stream_offset {
            headers.insert("x-stream-offset", Value::Integer(offset as i64));
        }
        headers
    }
}

impl Broker {
    /// The oldest notice not yet taken.
    #[inline]
    pub fn next_notice(&mut self) -> Option<Notice> {
        self.outbox.pop_front()
    }

    #[inline]
    pub(super) fn send(&mut self, id: ConsumerId, mut entry: Entry) {
        let consumer = &mut self.consumers[id];
        let Consumer { client, auto_ack, stream_offset, .. } = *consumer;
        consumer.credit -= 1;
        if !auto_ack {
            consumer.unacked += 1;
            self.clients[client].channel.global_used += 1;
        }
        entry.consumer = Some(id);
        let delivery = Delivery { stream_offset, ..self.hand_over(client, entry, auto_ack) };
        match self.clients[client].shovel {
            Some(shovel) => self.clock.tasks.push_back(Task::Shovel(shovel, id, delivery)),
            None => self.outbox.push_back(Notice::Delivery(id, delivery)),
        }
    }

    pub(super) fn get(
        &mut self,
        client: ClientId,
        name: &str,
        auto_ack: bool,
    ) -> Result<Option<Delivery>, Refusal> {
        let id = self.readable_queue(client, name)?;
        let (queue, resource) = (&self.queues[id], self.queue_resource(id));
        if queue.kind == QueueType::Quorum && queue.single_active {
            return refuse!(
                ResourceLocked,
                "cannot obtain access to locked {resource}. basic.get operations are not supported by \
                 <<\"quorum\">> queues with single active consumer"
            );
        }
        if queue.kind == QueueType::Stream {
            return refuse!(NotImplemented, "basic.get not supported by stream queues {resource}");
        }
        self.note_reader(client, id)?;
        self.touch(id);
        let had_room = self.queues[id].is_well_below_limit();
        let delivery = self.take_ready(id).map(|mut entry| {
            entry.consumer = None;
            self.queues[id].lingering += u32::from(!auto_ack);
            self.hand_over(client, entry, auto_ack)
        });
        self.run_queue(id, had_room);
        Ok(delivery)
    }

    #[inline]
    fn hand_over(&mut self, client: ClientId, entry: Entry, auto_ack: bool) -> Delivery {
        let Entry { copy, message, queue, consumer, .. } = entry;
        let delivery_count = match self.queues[queue].kind {
            // Until it is returned here, a dead letter shows the failures that it came with.
            QueueType::Quorum if entry.returns == 0 => entry.failures,
            QueueType::Quorum => entry.returns,
            _ => 0,
        };
        let redelivered = entry.returns > 0 || delivery_count > 0;
        let channel = &mut self.clients[client].channel;
        channel.last_tag += 1;
        let tag = channel.last_tag;
        self.count_in(queue, |counters| counters.delivered += 1);
        self.trace(message, || {
            let content = entry.content.clone();
            EventKind::Delivered { copy, queue, client, consumer, tag, redelivered, content }
        });
        let content = if auto_ack {
            self.record_ack(client, &entry);
            entry.content
        } else {
            self.count_in(queue, |counters| counters.unacked += 1);
            let content = entry.content.clone();
            self.clients[client].channel.unacked.insert(tag, entry);
            content
        };
        Delivery { tag, copy, message, redelivered, content, delivery_count, stream_offset: None }
    }

    #[inline]
    pub(super) fn record_ack(&mut self, client: ClientId, entry: &Entry) {
        let &Entry { copy, queue, consumer, .. } = entry;
        self.count_in(queue, |counters| counters.acked += 1);
        self.trace(entry.message, || EventKind::Acked { copy, queue, client, consumer });
    }

    #[inline]
    pub(super) fn take_ready(&mut self, queue: QueueId) -> Option<Entry> {
        let entry = self.queues[queue].ready.pop()?;
        self.count_in(queue, |counters| counters.ready -= 1);
        Some(entry)
    }
}
