//! The real clients of a run, and what they have been seen to do. Every list here has a bound.

use std::collections::VecDeque;
use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::ExternalClient;
use crate::broker::{Broker, ClientId, Command, Message, Notice, Receipt, Refusal, Reply, Settlement};
use crate::scenario::{NodeKey, NodeKind, Scenario};
use crate::simulation::StopReason;
use crate::time::Micros;
use crate::value::Table;

/// Past this many producers and consumers, the one that left first makes room. If none has left, the new ones share
/// the name `OTHERS`.
const MOST_CLIENTS: usize = 100;
const OTHERS: &str = "others";
const UNNAMED: &str = "app";
const MOST_REFUSALS: usize = 5;
const MOST_CHANGES: usize = 200;
const MOST_ROUTING_HEADERS: usize = 32;
/// How many unacknowledged deliveries are searched for the key of one that fails.
const MOST_SEARCHED: usize = 256;

#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct External {
    clients: Vec<ExternalClient>,
    /// By the broker's client index. A closed channel stays until its index is used again, since events name it.
    channels: Vec<Option<Channel>>,
    /// How many connections there have been, and how many are open.
    pub connections: u64,
    pub open_connections: u64,
    /// The latest things that the broker refused, oldest first.
    pub refusals: VecDeque<RefusedRequest>,
    /// The first binds, unbinds, purges and deletes since a client has published.
    pub changes: Vec<TopologyChange>,
    /// The limit at which the scenario's own producers and consumers were paused.
    pub halt: Option<StopReason>,
    /// The headers that can decide where a message goes.
    routing_headers: Vec<String>,
    /// Rises when a client appears, or uses a route or a queue for the first time.
    pub revision: u64,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
struct Channel {
    id: ClientId,
    name: Rc<str>,
    /// Indexes into the clients.
    producer: Option<u16>,
    consumer: Option<u16>,
    /// Since when it has been working on its oldest delivery.
    busy_since: Option<Micros>,
}

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct RefusedRequest {
    pub at: Micros,
    pub connection_name: Rc<str>,
    pub refusal: Refusal,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct TopologyChange {
    pub at: Micros,
    pub vhost: Rc<str>,
    pub command: Command,
    /// How many messages it removed.
    pub removed: u64,
}

impl External {
    pub(super) fn new(broker: &Broker) -> Self {
        let mut external =
            Self { routing_headers: ["CC", "x-delay"].map(str::to_owned).into(), ..Self::default() };
        broker.bindings().for_each(|(_, binding)| external.add_routing_headers(&binding.arguments));
        external
    }

    pub fn clients(&self) -> &[ExternalClient] {
        &self.clients
    }

    #[inline]
    fn channel(&self, id: ClientId) -> Option<&Channel> {
        self.channels.get(id.index())?.as_ref().filter(|channel| channel.id == id)
    }

    #[inline]
    fn channel_mut(&mut self, id: ClientId) -> Option<&mut Channel> {
        self.channels.get_mut(id.index())?.as_mut().filter(|channel| channel.id == id)
    }

    /// A channel's producer or, if it has never published, its consumer.
    pub(in crate::simulation) fn client_of(&self, channel: ClientId) -> Option<&ExternalClient> {
        let channel = self.channel(channel)?;
        self.clients.get(usize::from(channel.producer.or(channel.consumer)?))
    }

    pub(super) fn consumer_of(&self, channel: ClientId) -> Option<&ExternalClient> {
        self.clients.get(usize::from(self.channel(channel)?.consumer?))
    }

    pub(super) fn add_connection(&mut self, broker: &mut Broker, name: Rc<str>) -> ClientId {
        self.connections += 1;
        let id = broker.client_named(&format!("connection {}", self.connections));
        self.register(id, if name.is_empty() { UNNAMED.into() } else { name });
        id
    }

    pub(super) fn add_channel(&mut self, broker: &mut Broker, connection: ClientId, number: u16) -> ClientId {
        let id = broker.channel(connection, number);
        if let (None, Some(name)) = (self.channel(id), self.channel(connection).map(|own| own.name.clone())) {
            self.register(id, name);
        }
        id
    }

    fn register(&mut self, id: ClientId, name: Rc<str>) {
        self.channels.resize(self.channels.len().max(id.index() + 1), None);
        self.channels[id.index()] =
            Some(Channel { id, name, producer: None, consumer: None, busy_since: None });
    }

    /// The producer or the consumer of a channel, which is made on first use.
    #[inline]
    fn client_for(
        &mut self,
        broker: &Broker,
        scenario: &Scenario,
        id: ClientId,
        kind: NodeKind,
    ) -> Option<usize> {
        let channel = self.channel(id)?;
        let known = if kind == NodeKind::Producer { channel.producer } else { channel.consumer };
        known.map(usize::from).or_else(|| self.join(broker, scenario, id, kind))
    }

    #[cold]
    fn join(&mut self, broker: &Broker, scenario: &Scenario, id: ClientId, kind: NodeKind) -> Option<usize> {
        let (name, vhost) = (self.channel(id)?.name.clone(), &*broker.vhost(broker.client(id).vhost).name);
        let find = |clients: &[ExternalClient], name: &str| {
            clients.iter().position(|client| {
                (client.key.kind, &*client.key.vhost, &*client.connection_name) == (kind, vhost, name)
            })
        };
        let first_to_leave = || {
            let departures = self.clients.iter().enumerate();
            departures.filter_map(|(index, client)| Some((client.left_at?, index))).min()
        };
        let (name, index) = match find(&self.clients, &name) {
            Some(index) => (name, Ok(index)),
            None if self.clients.len() < MOST_CLIENTS => (name, Err(self.clients.len())),
            None => match first_to_leave() {
                Some((_, index)) => (name, Err(index)),
                None => (OTHERS.into(), find(&self.clients, OTHERS).ok_or(self.clients.len())),
            },
        };
        let index = index.unwrap_or_else(|vacant| {
            let key = NodeKey::new(kind, vhost, &scenario.unused_like(kind, &name));
            self.put(vacant, key, name, broker.now());
            vacant
        });
        self.clients[index].channels.push(id);
        self.clients[index].left_at = None;
        let channel = self.channel_mut(id)?;
        *if kind == NodeKind::Producer { &mut channel.producer } else { &mut channel.consumer } =
            Some(index as u16);
        Some(index)
    }

    fn put(&mut self, index: usize, key: NodeKey, connection_name: Rc<str>, joined_at: Micros) {
        let (channels, publishing, subscribing) = Default::default();
        self.revision += 1;
        self.clients.push(ExternalClient {
            key,
            connection_name,
            channels,
            joined_at,
            left_at: None,
            publishing,
            subscribing,
        });
        if index + 1 < self.clients.len() {
            self.clients.swap_remove(index);
            for channel in self.channels.iter_mut().flatten() {
                channel.producer.take_if(|own| usize::from(*own) == index);
                channel.consumer.take_if(|own| usize::from(*own) == index);
            }
        }
    }

    pub(super) fn note_departure(&mut self, broker: &Broker, connection: ClientId) {
        self.open_connections = self.open_connections.saturating_sub(1);
        for client in self.clients.iter_mut().filter(|client| client.left_at.is_none()) {
            client.channels.retain(|&channel| broker.connection_of(channel) != connection);
            client.left_at = client.channels.is_empty().then(|| broker.now());
        }
    }

    #[cold]
    pub(super) fn note_refusal(&mut self, broker: &Broker, channel: ClientId, refusal: &Refusal) {
        let Some(channel) = self.channel_mut(channel) else { return };
        channel.busy_since = None;
        let connection_name = channel.name.clone();
        // A client that tries again and again must not push the other refusals out.
        self.refusals.retain(|other| (&other.connection_name, &other.refusal) != (&connection_name, refusal));
        self.refusals.drain(..self.refusals.len().saturating_sub(MOST_REFUSALS - 1));
        self.refusals.push_back(RefusedRequest {
            at: broker.now(),
            connection_name,
            refusal: refusal.clone(),
        });
    }

    #[inline]
    pub(super) fn note_publish(
        &mut self,
        broker: &Broker,
        scenario: &Scenario,
        channel: ClientId,
        message: &Message,
        receipt: Option<&Receipt>,
    ) {
        if let Some(index) = self.client_for(broker, scenario, channel, NodeKind::Producer) {
            let publishing = &mut self.clients[index].publishing;
            self.revision += u64::from(publishing.count(broker, message, receipt, &self.routing_headers));
        }
    }

    /// Returns whether the notice is for a real client.
    #[inline]
    pub(super) fn note_notice(&mut self, broker: &Broker, notice: &Notice) -> bool {
        let channel = notice.client(broker);
        match notice {
            Notice::Delivery(id, _) => self.note_delivery(broker, channel, broker.consumer(*id).auto_ack),
            Notice::ChannelClosed(_, refusal) => self.note_refusal(broker, channel, refusal),
            Notice::Returned(..) => {
                let producer = self.channel(channel).and_then(|channel| channel.producer);
                producer.inspect(|&index| self.clients[usize::from(index)].publishing.returned += 1);
            }
            Notice::Cancelled(_) => {}
        }
        self.channel(channel).is_some()
    }

    #[inline]
    fn note_delivery(&mut self, broker: &Broker, channel: ClientId, auto_ack: bool) {
        let Some(Channel { consumer: Some(index), busy_since, .. }) = self.channel_mut(channel) else {
            return;
        };
        if !auto_ack {
            busy_since.get_or_insert(broker.now());
        }
        let index = usize::from(*index);
        self.clients[index].subscribing.received += 1;
        self.clients[index].subscribing.acked += u64::from(auto_ack);
    }

    #[inline]
    pub(super) fn note_failing_key(
        &mut self,
        broker: &Broker,
        channel: ClientId,
        tag: u64,
        settlement: Settlement,
    ) {
        if settlement != Settlement::Ack
            && let Some(index) = self.channel(channel).and_then(|channel| channel.consumer)
            && let Some((_, entry)) = broker.unacked(channel).take(MOST_SEARCHED).find(|(own, _)| *own == tag)
        {
            self.clients[usize::from(index)].subscribing.count_failing_key(&entry.content.routing_key);
        }
    }

    #[inline]
    pub(super) fn note_settled(&mut self, broker: &Broker, id: ClientId, settlement: Settlement, count: u64) {
        let Some(Channel { consumer: Some(index), busy_since, .. }) = self.channel_mut(id) else { return };
        let (now, index) = (broker.now(), usize::from(*index));
        let since = std::mem::replace(busy_since, (broker.unacked_count(id) > 0).then_some(now));
        self.clients[index].subscribing.busy += now - since.unwrap_or(now);
        self.clients[index].subscribing.count_settled(settlement, count);
    }

    pub(super) fn note_subscription(
        &mut self,
        broker: &Broker,
        scenario: &Scenario,
        channel: ClientId,
        command: &Command,
        reply: &Reply,
    ) -> Option<()> {
        let (queue, auto_ack, prefetch, consume) = match (command, reply) {
            (Command::Consume(consume), Reply::Consumer(id)) => {
                let subscription = broker.consumer(*id);
                (subscription.queue, consume.auto_ack, subscription.prefetch, Some(consume))
            }
            (Command::Get { queue, auto_ack }, _) => {
                (broker.queue_named_by(channel, queue)?, *auto_ack, 0, None)
            }
            (Command::ChannelOpen, _) => return self.channel_mut(channel)?.busy_since.take().map(drop),
            _ => return None,
        };
        let index = self.client_for(broker, scenario, channel, NodeKind::Consumer)?;
        let subscribing = &mut self.clients[index].subscribing;
        let terms = (prefetch, auto_ack, consume.is_none());
        let has_new_terms = terms != (subscribing.prefetch, subscribing.auto_ack, subscribing.polls);
        self.revision += u64::from(subscribing.add_queue(&broker.queue(queue).name) || has_new_terms);
        (subscribing.prefetch, subscribing.auto_ack, subscribing.polls) = terms;
        subscribing.exclusive = consume.is_some_and(|consume| consume.exclusive);
        subscribing.arguments = consume.map(|consume| consume.arguments.clone()).unwrap_or_default();
        matches!(reply, Reply::Got { delivery: Some(_), .. })
            .then(|| self.note_delivery(broker, channel, auto_ack))
    }

    /// `bindings` is how many the broker had before the command.
    pub(super) fn note_change(
        &mut self,
        broker: &Broker,
        channel: ClientId,
        command: &Command,
        reply: &Reply,
        bindings: usize,
    ) {
        let is_change = match command {
            Command::Bind(bind) | Command::Unbind(bind) => {
                self.add_routing_headers(&bind.arguments);
                broker.binding_count() != bindings
            }
            Command::QueuePurge { .. } | Command::QueueDelete { .. } | Command::ExchangeDelete { .. } => true,
            _ => false,
        };
        let has_traffic = || self.clients.iter().any(|client| client.publishing.published > 0);
        if is_change && self.changes.len() < MOST_CHANGES && has_traffic() {
            self.changes.push(TopologyChange {
                at: broker.now(),
                vhost: broker.vhost(broker.client(channel).vhost).name.clone(),
                command: command.clone(),
                removed: if let Reply::Removed(count) = reply { *count } else { 0 },
            });
        }
    }

    fn add_routing_headers(&mut self, binding_arguments: &Table) {
        for (name, _) in binding_arguments.iter().filter(|(name, _)| *name != "x-match") {
            let is_new = !self.routing_headers.iter().any(|known| known == name);
            if is_new && self.routing_headers.len() < MOST_ROUTING_HEADERS {
                self.routing_headers.push(name.to_owned());
            }
        }
    }
}
