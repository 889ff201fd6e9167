//! Consumers: subscribing to a queue, and leaving it.

use std::mem;
use std::rc::Rc;

use super::ids::Registry;
use super::queue::{self, Departure, Operation};
use super::{Broker, Client, ClientId, Consume, ConsumerId, QueueId, REPLY_TO, Refusal, cost, limits};
use crate::time::{MILLISECOND, Micros};
use crate::value::Value;

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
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
    /// How long it may leave a delivery unacknowledged.
    pub timeout: Option<Micros>,
    /// How many messages were taken from it by that timeout. It gets no more until it has settled them all.
    pub timed_out: u32,
    /// The next offset that a stream's reader gets.
    pub stream_offset: Option<u64>,
    /// How many more messages it may be sent.
    pub(super) credit: u64,
    /// Automatic acknowledgements that its quorum queue has not heard of yet.
    pub(super) credit_due: u32,
    pub(super) in_rotation: bool,
    pub(super) takes_direct_replies: bool,
}

impl Consumer {
    pub(super) fn new(tag: Rc<str>, client: ClientId, queue: QueueId) -> Self {
        Self {
            tag,
            client,
            queue,
            auto_ack: false,
            prefetch: 0,
            priority: 0,
            unacked: 0,
            cancelled: false,
            timeout: None,
            timed_out: 0,
            stream_offset: None,
            credit: 0,
            credit_due: 0,
            in_rotation: false,
            takes_direct_replies: false,
        }
    }

    /// Counts one delivery against its own prefetch and its channel's.
    #[inline]
    pub(super) fn use_credit(&mut self, clients: &mut Registry<ClientId, Client>) {
        self.credit -= 1;
        if !self.auto_ack {
            self.unacked += 1;
            clients[self.client].channel.global_used += 1;
        }
    }
}

impl Broker {
    pub(super) fn consume(&mut self, client: ClientId, consume: Consume) -> Result<ConsumerId, Refusal> {
        limits::check_name(&consume.consumer)?;
        limits::check_table(&consume.arguments)?;
        limits::check_room(self.consumers.live_count(), limits::OBJECTS)?;
        let tag: Rc<str> = match consume.consumer.as_str() {
            "" => queue::generated_name("amq.ctag", self.consumers.created).into(),
            tag => tag.into(),
        };
        let channel = &self.clients[client].channel;
        let (earlier, prefetch) = (channel.consumer_tags.get(&tag), channel.prefetch);
        if earlier.is_some_and(|earlier| !self.consumers[earlier].cancelled) {
            return Err(Refusal::ConsumerTagInUse { tag: tag.to_string() });
        }
        if consume.queue == REPLY_TO {
            return self.consume_replies(client, tag, &consume);
        }
        self.check_not_reply_address(client, &consume.queue)?;
        let queue = self.readable_queue(client, &consume.queue)?;
        let (kind, resource) = (self.queues[queue].kind, self.queue_resource(queue));
        let capabilities = self.version.capabilities(kind);
        queue::check_consumer_arguments(resource, self.version, kind, &consume.arguments)?;
        self.check_operation(queue, Operation::Consume(&consume, prefetch))?;
        if channel.global_prefetch > 0 && !capabilities.global_prefetch {
            return Err(Refusal::UnsupportedGlobalQos { resource: resource.owned() });
        }
        let noted = self.note_reader(client, queue);
        if !self.version.rules().stale_channel_subscribes {
            noted.clone()?;
        }

        let own_timeout = consume.arguments.get("x-consumer-timeout").and_then(Value::as_integer);
        let own_timeout =
            own_timeout.filter(|_| capabilities.consumer_arguments.contains(&"x-consumer-timeout"));
        let id = self.consumers.add(Consumer {
            timeout: own_timeout
                .map(|milliseconds| (milliseconds as Micros).saturating_mul(MILLISECOND))
                .or(self.queues[queue].settings.consumer_timeout),
            auto_ack: consume.auto_ack,
            prefetch,
            priority: consume.arguments.get("x-priority").and_then(Value::as_integer).unwrap_or(0),
            credit: prefetch.into(),
            ..Consumer::new(tag, client, queue)
        });
        // Queues know a consumer by its tag, so one that reuses a tag takes over the tag's unacked messages.
        if let Some(earlier) =
            earlier.filter(|&id| self.consumers[id].queue == queue && self.consumers[id].unacked > 0)
        {
            self.consumers[id].unacked = mem::take(&mut self.consumers[earlier].unacked);
            let inherited = self.clients[client]
                .channel
                .unacked
                .held_mut()
                .filter(|held| held.entry.consumer == Some(earlier));
            inherited.for_each(|held| held.entry.consumer = Some(id));
        }
        let sent = self.outbox.len();
        self.subscribe(id, &consume);
        // A stale channel crashes only after the queue has sent its first messages, which never reach the client.
        noted.map(|()| id).inspect_err(|_| self.outbox.truncate(sent))
    }

    /// Puts a new consumer on its channel and its queue.
    pub(super) fn subscribe(&mut self, id: ConsumerId, consume: &Consume) {
        let Consumer { client, queue, ref tag, .. } = self.consumers[id];
        let channel = &mut self.clients[client].channel;
        channel.consumers.push(id);
        channel.consumer_tags.insert(tag.clone(), id);
        self.queues[queue].consumers.push(id);
        self.queues[queue].had_consumers = true;
        self.on_queue(queue, |machine, context| machine.subscribe(id, consume, context));
    }

    /// A channel keeps its state for a quorum queue by name. If it was not told of the queue's deletion, it
    /// crashes on reading a queue of another type under that name.
    pub(super) fn note_reader(&mut self, client: ClientId, id: QueueId) -> Result<(), Refusal> {
        let (channel, queue) = (&self.clients[client].channel, &mut self.queues[id]);
        if !queue.machine.note_reader((client, channel.generation))
            && channel.stale_queues.contains(&queue.name)
        {
            return Err(Refusal::ChannelCrashed);
        }
        Ok(())
    }

    pub(super) fn cancel(&mut self, client: ClientId, tag: &str) {
        let Some(id) = self.clients[client].channel.consumer_tags.get(tag) else { return };
        if !self.consumers[id].cancelled {
            self.stop_consumer(id, Departure::Cancel);
            self.clients[client].channel.consumers.retain(|&other| other != id);
            self.after_consumer_left(self.consumers[id].queue);
        }
    }

    /// Takes a consumer off its queue. `after_consumer_left` must follow.
    pub(super) fn stop_consumer(&mut self, id: ConsumerId, departure: Departure) {
        if !self.consumers.retire(id) {
            return;
        }
        self.consumers[id].cancelled = true;
        let queue = self.consumers[id].queue;
        let subscribed = &mut self.queues[queue].consumers;
        if let Some(place) = subscribed.iter().position(|&other| other == id) {
            subscribed.remove(place);
        }
        self.charge(cost::unsubscribe(self.queues[queue].consumers.len()));
        self.on_queue(queue, |machine, context| machine.unsubscribe(id, departure, context));
    }

    pub(super) fn after_consumer_left(&mut self, id: QueueId) {
        if self.queues[id].is_abandoned() && (!self.editing || self.queues[id].is_reply_queue()) {
            self.remove_queue(id);
        } else if !self.queues[id].deleted {
            self.touch(id);
            self.on_queue(id, |machine, context| machine.refresh(context));
        }
    }
}
