//! Read-only queries of a running simulation.

use super::clients::Role;
use super::{Consumer, ConsumerInstance, ExternalClient, Job, Producer, RefusedLine, Restart, Simulation};
use crate::broker::{Broker, ClientId, Destination, Entry, Event, Place, QueueId};
use crate::scenario::{Claim, Diagnostic, Document, NodeKey, NodeKind, Scenario, limits};

#[derive(Clone, Copy)]
pub enum Actor<'a> {
    Producer(&'a Producer),
    Consumer(&'a Consumer),
    /// A real connection to `warren serve`.
    External(&'a ExternalClient),
}

impl<'a> Actor<'a> {
    pub fn key(self) -> &'a NodeKey {
        match self {
            Self::Producer(producer) => &producer.spec.key,
            Self::Consumer(consumer) => &consumer.spec.key,
            Self::External(client) => &client.key,
        }
    }
}

impl Simulation {
    pub fn broker(&self) -> &Broker {
        &self.broker
    }

    pub fn scenario(&self) -> &std::rc::Rc<Scenario> {
        &self.scenario
    }

    /// Events are recorded only while this is on.
    pub fn set_tracing(&mut self, on: bool) {
        self.broker.set_tracing(on);
    }

    /// The events since the last call, oldest first.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.broker.drain_events()
    }

    pub fn last_restart(&self) -> Option<Restart> {
        self.last_restart
    }

    /// How many binds, unbinds, deletes, policy changes and restarts the timeline has brought.
    pub fn topology_changes(&self) -> u64 {
        self.topology_changes
    }

    pub fn refused(&self) -> &[RefusedLine] {
        &self.refused
    }

    /// The declarations that the broker refused, except those that an `expect refusal=` line asks for.
    pub fn mistakes(&self) -> impl Iterator<Item = &RefusedLine> {
        let is_expected = |refused: &RefusedLine| {
            let about_any_line =
                self.scenario.expectations.iter().filter(|expectation| expectation.node.is_none());
            about_any_line.flat_map(|expectation| &expectation.claims).any(
                |claim| matches!(claim, Claim::Refusal(part) if refused.refusal.to_string().contains(part)),
            )
        };
        self.refused.iter().filter(move |refused| refused.at.is_none() && !is_expected(refused))
    }

    pub fn first_mistake(&self, document: &Document) -> Option<Diagnostic> {
        self.diagnostics_of(self.mistakes(), document).min_by_key(|found| found.line)
    }

    /// The refused lines as errors in `document`, which this run plays, less those that it reports itself.
    pub fn diagnostics(&self, document: &Document) -> Vec<Diagnostic> {
        self.diagnostics_of(self.refused.iter(), document).take(limits::DIAGNOSTICS).collect()
    }

    /// A line that is refused only because it uses what a faulty line declares is left out too.
    pub fn diagnostics_of<'a>(
        &self,
        refused: impl Iterator<Item = &'a RefusedLine>,
        document: &Document,
    ) -> impl Iterator<Item = Diagnostic> {
        let mistakes = self.refused.iter().filter(|refused| refused.at.is_none());
        let dependents =
            document.dependents_of_mistakes(&mistakes.filter_map(|refused| refused.line).collect());
        let is_new = move |new: &Diagnostic| {
            !dependents.contains(&new.line)
                && document.diagnostics().iter().all(|found| found.line != new.line)
        };
        refused.filter_map(|refused| refused.diagnostic(document)).filter(is_new)
    }

    pub fn producers(&self) -> impl Iterator<Item = &Producer> {
        self.producers.iter().filter(|producer| !producer.removed)
    }

    pub fn consumers(&self) -> impl Iterator<Item = &Consumer> {
        self.consumers.iter().filter(|consumer| !consumer.removed)
    }

    /// This is a linear search. For repeated lookups, keep the result's `client` and call [`actor`](Self::actor).
    pub fn producer(&self, key: &NodeKey) -> Option<&Producer> {
        Some(&self.producers[self.producer_index(key)?])
    }

    /// This is a linear search. For repeated lookups, keep the result's `client` and call [`actor`](Self::actor).
    pub fn consumer(&self, key: &NodeKey) -> Option<&Consumer> {
        Some(&self.consumers[self.consumer_index(key)?])
    }

    /// The copies that wait in a queue or that a consumer has not settled.
    pub fn held(&self) -> impl Iterator<Item = &Entry> {
        let ready = self.broker.queues().flat_map(|(_, queue)| queue.ready_messages());
        let unacked = self.consumers().flat_map(|consumer| self.unacked(consumer));
        ready.chain(unacked)
    }

    /// What all the instances of a consumer have not settled, one instance after another.
    pub fn unacked<'a>(&'a self, consumer: &'a Consumer) -> impl Iterator<Item = &'a Entry> {
        consumer
            .instances
            .iter()
            .flat_map(|instance| self.broker.unacked(instance.client))
            .map(|(_, entry)| entry)
    }

    /// The deliveries that are being worked on or are on the network, and so wait for nothing.
    pub fn under_way(&self) -> impl Iterator<Item = &Job> {
        let instances = self.consumers().flat_map(|consumer| consumer.instances.iter());
        instances.flat_map(|instance| {
            let arrived = instance.jobs().partition_point(|job| job.received_at <= self.now());
            let current = instance.jobs().front().filter(|_| arrived > 0 && !instance.paused);
            let on_network =
                instance.answers().map(|answer| &answer.job).chain(instance.jobs().range(arrived..));
            on_network.chain(current)
        })
    }

    /// The consumer behind a client, and which of its instances that is.
    pub fn consumer_instance(&self, client: ClientId) -> Option<(&Consumer, &ConsumerInstance)> {
        let Role::Consumer(id) = self.role(client)? else { return None };
        Some((&self.consumers[id.stack()], &self.consumers[id]))
    }

    /// Which instance a client is, counted from 1, if its stack has ever had several.
    pub fn instance_number(&self, client: ClientId) -> Option<usize> {
        let (id, size) = match self.role(client)? {
            Role::Producer(id) => (id, self.producers[id.stack()].instances.ever().len()),
            Role::Consumer(id) => (id, self.consumers[id.stack()].instances.ever().len()),
        };
        (size > 1).then(|| id.number() + 1)
    }

    /// The producer or consumer behind a client, even a removed one. Manual actions and `at` lines have none.
    pub fn actor(&self, client: ClientId) -> Option<Actor<'_>> {
        let Some(role) = self.role(client) else {
            return self.external()?.client_of(client).map(Actor::External);
        };
        Some(match role {
            Role::Producer(id) => Actor::Producer(&self.producers[id.stack()]),
            Role::Consumer(id) => Actor::Consumer(&self.consumers[id.stack()]),
        })
    }

    /// The broker's exchange or queue for a node, if it exists now.
    pub fn find(&self, node: &NodeKey) -> Option<Destination> {
        match node.kind {
            NodeKind::Exchange => self.broker.exchange_id(&node.vhost, &node.name).map(Destination::Exchange),
            NodeKind::Queue => {
                self.broker.queue_id(&node.vhost, self.broker_name(node)).map(Destination::Queue)
            }
            NodeKind::Producer | NodeKind::Consumer => None,
        }
    }

    /// How many messages wait for a queue whose line is refused, and return when that is mended.
    pub fn set_aside(&self, node: &NodeKey) -> usize {
        let suspended = self.suspended.iter().find(|(key, _)| key == node);
        suspended.map_or(0, |(_, id)| self.broker.queue(*id).ready_messages().count())
    }

    pub fn find_queue(&self, node: &NodeKey) -> Option<QueueId> {
        if let Destination::Queue(id) = self.find(node)? { Some(id) } else { None }
    }

    /// What the broker calls a node, which differs only for a server-named queue.
    pub fn broker_name<'a>(&'a self, node: &'a NodeKey) -> &'a str {
        self.server_named.get(node).map_or(&node.name, |&id| &self.broker.queue(id).name)
    }

    /// The `reply_to` that reaches the queue which the scenario calls `name`.
    pub(super) fn reply_address(&self, vhost: &str, name: &str) -> String {
        self.broker_name(&NodeKey::new(NodeKind::Queue, vhost, name)).to_owned()
    }

    pub(super) fn server_named_node(&self, queue: QueueId) -> Option<&NodeKey> {
        self.server_named.iter().find(|(_, id)| **id == queue).map(|(key, _)| key)
    }

    /// The node that an event happened at.
    pub fn node_at(&self, place: Place) -> Option<NodeKey> {
        if let Place::Queue(id) = place
            && let Some(key) = self
                .server_named_node(id)
                .cloned()
                .or_else(|| self.extra_reply_node(id))
                .or_else(|| self.extra_consumer_node(id))
        {
            return Some(key);
        }
        let (kind, vhost, name) = match place {
            Place::Exchange(id) => {
                (NodeKind::Exchange, self.broker.exchange(id).vhost, &self.broker.exchange(id).name)
            }
            Place::Queue(id) => (NodeKind::Queue, self.broker.queue(id).vhost, &self.broker.queue(id).name),
            Place::Client(client) => return self.actor(client).map(|actor| actor.key().clone()),
        };
        Some(NodeKey::new(kind, &self.broker.vhost(vhost).name, name))
    }

    pub(super) fn producer_index(&self, key: &NodeKey) -> Option<usize> {
        self.broker.charge(self.producers.len());
        self.producers.iter().position(|producer| !producer.removed && producer.spec.key == *key)
    }

    pub(super) fn consumer_index(&self, key: &NodeKey) -> Option<usize> {
        self.broker.charge(self.consumers.len());
        self.consumers.iter().position(|consumer| !consumer.removed && consumer.spec.key == *key)
    }
}
