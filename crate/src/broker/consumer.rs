//! Starting and stopping consumers.

use std::rc::Rc;

use super::refusal::refuse;
use super::{Broker, ClientId, Consume, ConsumerId, QueueId, QueueType, Refusal, limits, queue};
use crate::value::Value;

/// What a quorum queue gives a consumer that has no prefetch limit.
const QUORUM_DEFAULT_CREDIT: u64 = 2000;
const UNLIMITED_CREDIT: u64 = u64::MAX / 2;

#[derive(Clone)]
pub struct Consumer {
    pub tag: Rc<str>,
    pub client: ClientId,
    pub queue: QueueId,
    pub auto_ack: bool,
    /// Zero means no limit.
    pub prefetch: u16,
    pub priority: i64,
    pub unacked: u32,
    pub cancelled: bool,
    /// The next offset that a stream's reader gets.
    pub stream_offset: Option<u64>,
    /// How many more messages it may be sent.
    pub(super) credit: u64,
    /// Automatic acknowledgements that its quorum queue has not heard of yet.
    pub(super) credit_due: u32,
    pub(super) in_rotation: bool,
}

impl Broker {
    pub(super) fn consume(&mut self, client: ClientId, consume: Consume) -> Result<ConsumerId, Refusal> {
        limits::check_name(&consume.consumer)?;
        limits::check_table(&consume.arguments)?;
        limits::check_room(self.consumers.len(), limits::OBJECTS)?;
        let tag: Rc<str> = match consume.consumer.as_str() {
            "" => queue::generated_name("amq.ctag", self.consumers.len()).into(),
            tag => tag.into(),
        };
        let earlier = self.clients[client].channel.consumer_tags.get(&tag);
        if earlier.is_some_and(|earlier| !self.consumers[earlier].cancelled) {
            return refuse!(NotAllowed, "attempt to reuse consumer tag '{tag}'");
        }
        let queue = self.readable_queue(client, &consume.queue)?;
        self.check_consumer(client, queue, &consume)?;
        let noted = self.note_reader(client, queue);

        let prefetch = self.clients[client].channel.prefetch;
        let credit = match (self.queues[queue].kind, prefetch) {
            (QueueType::Quorum, 0) => QUORUM_DEFAULT_CREDIT,
            (QueueType::Classic, _) if prefetch == 0 || consume.auto_ack => UNLIMITED_CREDIT,
            _ => prefetch.into(),
        };
        let id = self.consumers.add(Consumer {
            tag: tag.clone(),
            client,
            queue,
            auto_ack: consume.auto_ack,
            prefetch,
            priority: consume.arguments.get("x-priority").and_then(Value::as_integer).unwrap_or(0),
            unacked: 0,
            cancelled: false,
            stream_offset: None,
            credit,
            credit_due: 0,
            in_rotation: false,
        });
        let channel = &mut self.clients[client].channel;
        channel.consumers.push(id);
        channel.consumer_tags.insert(tag, id);
        if let Some(earlier) = earlier.filter(|&earlier| self.consumers[earlier].queue == queue) {
            self.inherit_deliveries(earlier, id);
        }
        let sent = self.outbox.len();
        self.attach_consumer(id, &consume);
        // A channel that crashes does so after the queue has begun to send, and passes none of it on.
        noted.map(|()| id).inspect_err(|_| self.outbox.truncate(sent))
    }

    fn check_consumer(&self, client: ClientId, id: QueueId, consume: &Consume) -> Result<(), Refusal> {
        let (queue, resource) = (&self.queues[id], self.queue_resource(id));
        queue::check_consumer_arguments(resource, queue.kind, &consume.arguments)?;
        let channel = &self.clients[client].channel;
        let taken = queue.exclusive_consumer.is_some()
            || (consume.exclusive && (queue.single_active || !queue.consumers.is_empty()));
        match queue.kind {
            QueueType::Classic if taken => refuse!(AccessRefused, "{resource} in exclusive use"),
            QueueType::Stream if channel.prefetch == 0 => {
                refuse!(PreconditionFailed, "consumer prefetch count is not set for stream {resource}")
            }
            QueueType::Stream if consume.auto_ack => {
                refuse!(NotImplemented, "automatic acknowledgement not supported by stream {resource}")
            }
            QueueType::Quorum | QueueType::Stream if channel.global_prefetch > 0 => {
                refuse!(NotImplemented, "{resource} does not support global qos")
            }
            _ => Ok(()),
        }
    }

    /// Queues know a consumer by its tag, so one that reuses a tag answers for what the tag still holds.
    fn inherit_deliveries(&mut self, earlier: ConsumerId, heir: ConsumerId) {
        let held = std::mem::take(&mut self.consumers[earlier].unacked);
        if held == 0 {
            return;
        }
        let consumer = &mut self.consumers[heir];
        consumer.unacked = held;
        for entry in self.clients[consumer.client].channel.unacked.values_mut() {
            if entry.consumer == Some(earlier) {
                entry.consumer = Some(heir);
            }
        }
        let queue = &mut self.queues[consumer.queue];
        queue.lingering -= 1;
        if queue.kind == QueueType::Quorum {
            consumer.credit = consumer.credit.saturating_sub(held.into());
        }
    }

    pub(super) fn cancel(&mut self, client: ClientId, tag: &str) {
        let Some(id) = self.clients[client].channel.consumer_tags.get(tag) else { return };
        if !self.consumers[id].cancelled {
            self.stop_consumer(id);
            self.clients[client].channel.consumers.retain(|&other| other != id);
            self.after_consumer_left(self.consumers[id].queue);
        }
    }
}
