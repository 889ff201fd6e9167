//! Clients and their consumers. A client is one connection with one channel, in confirm mode.

use std::collections::{BTreeMap, VecDeque};
use std::mem;
use std::rc::Rc;

use super::ids::Names;
use super::queue::{self, Departure, Operation};
use super::timeout::Ticks;
use super::unacked::Unacked;
use super::{
    Broker, ClientId, Consume, ConsumerId, ExchangeId, QueueId, Refusal, ShovelId, Vhost, VhostId, cost,
    limits,
};
use crate::time::{MILLISECOND, Micros};
use crate::value::Value;

#[derive(Clone)]
pub struct Client {
    pub name: Rc<str>,
    pub vhost: VhostId,
    pub user: Option<Rc<str>>,
    pub connected: bool,
    /// The shovel that reads through this client.
    pub(super) shovel: Option<ShovelId>,
    /// The client that a queue's [`Inflow`](super::queue::Inflow) credits with its messages, if not itself.
    pub(super) counted_as: Option<ClientId>,
    /// Whether nobody holds its id, so that it can be freed while it is not connected.
    pub(super) is_temporary: bool,
    pub(super) exclusive_queues: Vec<QueueId>,
    pub(super) channel: Channel,
    /// When its deliveries are next checked for a consumer timeout.
    pub(super) timeout_check: Micros,
}

#[derive(Clone, Default)]
pub(super) struct Channel {
    /// Tells this channel from the client's earlier ones.
    pub number: u32,
    pub last_tag: u64,
    pub unacked: Unacked,
    /// The delivery tags that can still be settled, though their queue has taken the messages back.
    pub timed_out: BTreeMap<u64, ConsumerId>,
    pub ticks: Ticks,
    /// May include some that the broker has cancelled.
    pub consumers: Vec<ConsumerId>,
    pub consumer_tags: Names<ConsumerId>,
    pub prefetch: u16,
    pub global_prefetch: u16,
    pub global_used: usize,
    /// What an empty queue name stands for.
    pub last_declared: Option<Rc<str>>,
    /// The exchange last published to, which has passed the checks.
    pub checked_exchange: Option<ExchangeId>,
    /// The names of quorum queues that it has read, and that were deleted without its being told. Only the
    /// latest [`limits::KEPT_AFTER_DELETION`] are kept.
    pub stale_queues: VecDeque<Rc<str>>,
}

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
}

impl Client {
    pub(super) fn new(name: &str, vhost: VhostId) -> Self {
        Self {
            name: name.into(),
            vhost,
            user: None,
            connected: false,
            shovel: None,
            counted_as: None,
            is_temporary: false,
            exclusive_queues: Vec::new(),
            channel: Channel::default(),
            timeout_check: Micros::MAX,
        }
    }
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
        }
    }
}

impl Channel {
    pub fn is_globally_full(&self) -> bool {
        self.global_prefetch > 0 && self.global_used >= usize::from(self.global_prefetch)
    }
}

impl Broker {
    /// The client of this name, made on first use. It keeps its id for good, and any command reconnects it
    /// to the vhost of its last `Connect`, or to `/`.
    pub fn client_named(&mut self, name: &str) -> ClientId {
        let id = self.temporary_client(name);
        self.clients[id].is_temporary = false;
        id
    }

    /// Makes queues count what `client` publishes as coming from `origin`.
    pub fn count_as(&mut self, client: ClientId, origin: ClientId) {
        self.clients[client].counted_as = Some(origin);
    }

    /// As `client_named`, for one command.
    pub(super) fn temporary_client(&mut self, name: &str) -> ClientId {
        self.client_names.get(name).unwrap_or_else(|| {
            let id = self.clients.add(Client { is_temporary: true, ..Client::new(name, VhostId::DEFAULT) });
            self.client_names.insert(name.into(), id);
            id
        })
    }

    pub(super) fn vhost_of(&self, client: ClientId) -> &Vhost {
        &self.vhosts[self.clients[client].vhost]
    }

    pub(super) fn connect(&mut self, id: ClientId, vhost: &str, user: Option<&str>) -> Result<(), Refusal> {
        let vhost = self.check_login(vhost, user)?;
        self.disconnect(id);
        let client = &mut self.clients[id];
        (client.vhost, client.user, client.connected) = (vhost, user.map(Rc::from), true);
        Ok(())
    }

    pub(super) fn disconnect(&mut self, client: ClientId) {
        self.close_channel(client);
        self.clients[client].connected = false;
        for queue in mem::take(&mut self.clients[client].exclusive_queues) {
            self.remove_queue(queue);
        }
    }

    /// Runs an AMQP method to its end. A refusal closes the channel or the connection.
    #[inline]
    pub(super) fn on_channel<T>(
        &mut self,
        client: ClientId,
        method: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.clients[client].connected = true;
        self.clients[client].channel.wake(self.clock.moment.0);
        let result = method(self);
        match &result {
            Ok(_) => {}
            Err(refusal) if refusal.closes_connection() => self.disconnect(client),
            Err(_) => self.close_channel(client),
        }
        self.finish_instant();
        result
    }

    /// Each queue loses the channel's consumers and takes back what it held, in one step.
    pub(super) fn close_channel(&mut self, client: ClientId) {
        let channel = &mut self.clients[client].channel;
        let fresh = Channel { number: channel.number.wrapping_add(1), ..Channel::default() };
        let Channel { mut unacked, consumers, .. } = mem::replace(channel, fresh);
        for &consumer in &consumers {
            self.stop_consumer(consumer, Departure::ChannelClosed);
        }
        self.take_back(client, unacked.remove_below(u64::MAX));
        for consumer in consumers {
            self.after_consumer_left(self.consumers[consumer].queue);
        }
    }

    pub(super) fn set_prefetch(&mut self, client: ClientId, prefetch: u16, global: bool) {
        let global = global && self.version.rules().global_prefetch;
        let channel = &mut self.clients[client].channel;
        if channel.global_prefetch == 0 {
            channel.global_used = channel.unacked.len();
        }
        // Setting the per-consumer limit lifts the global one.
        (channel.prefetch, channel.global_prefetch) =
            if global { (channel.prefetch, prefetch) } else { (prefetch, 0) };
        self.resume_channel(client);
    }

    pub(super) fn forget_checked_exchanges(&mut self) {
        self.clients.values_mut().for_each(|client| client.channel.checked_exchange = None);
    }

    /// Serves the consumers that a channel's global prefetch held back.
    pub(super) fn resume_channel(&mut self, client: ClientId) {
        let channel = &self.clients[client].channel;
        if channel.is_globally_full() {
            return;
        }
        let mut consumers: Vec<_> =
            channel.consumers.iter().map(|&id| (id, self.consumers[id].queue)).collect();
        consumers.retain(|&(_, queue)| self.queues[queue].capabilities().global_prefetch);
        for &(consumer, queue) in &consumers {
            self.on_queue(queue, |machine, context| machine.add_credit(consumer, 0, context));
        }
        for (_, queue) in consumers {
            self.on_queue(queue, |machine, context| machine.serve(context));
        }
    }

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
        let queue = self.readable_queue(client, &consume.queue)?;
        let (kind, resource) = (self.queues[queue].kind, self.queue_resource(queue));
        let capabilities = self.version.capabilities(kind);
        queue::check_consumer_arguments(resource, self.version, kind, &consume.arguments)?;
        self.check_operation(queue, Operation::Consume(&consume, channel))?;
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
            ..Consumer::new(tag.clone(), client, queue)
        });
        let channel = &mut self.clients[client].channel;
        channel.consumers.push(id);
        channel.consumer_tags.insert(tag, id);
        // Queues know a consumer by its tag, so one that reuses a tag takes over the tag's unacked messages.
        if let Some(earlier) =
            earlier.filter(|&id| self.consumers[id].queue == queue && self.consumers[id].unacked > 0)
        {
            self.consumers[id].unacked = mem::take(&mut self.consumers[earlier].unacked);
            let inherited = channel.unacked.held_mut().filter(|held| held.entry.consumer == Some(earlier));
            inherited.for_each(|held| held.entry.consumer = Some(id));
        }
        self.queues[queue].consumers.push(id);
        self.queues[queue].had_consumers = true;
        let sent = self.outbox.len();
        self.on_queue(queue, |machine, context| machine.subscribe(id, &consume, context));
        // A stale channel crashes only after the queue has sent its first messages, which never reach the client.
        noted.map(|()| id).inspect_err(|_| self.outbox.truncate(sent))
    }

    /// A channel keeps its state for a quorum queue by name. If it was not told of the queue's deletion, it
    /// crashes on reading a queue of another type under that name.
    pub(super) fn note_reader(&mut self, client: ClientId, id: QueueId) -> Result<(), Refusal> {
        let (channel, queue) = (&self.clients[client].channel, &mut self.queues[id]);
        if !queue.machine.note_reader((client, channel.number)) && channel.stale_queues.contains(&queue.name)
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

    fn after_consumer_left(&mut self, id: QueueId) {
        if self.queues[id].is_abandoned() && !self.editing {
            self.remove_queue(id);
        } else if !self.queues[id].deleted {
            self.touch(id);
            self.on_queue(id, |machine, context| machine.refresh(context));
        }
    }
}
