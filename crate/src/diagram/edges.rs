//! The edges within a vhost. Side routes are read off the broker, which knows those in effect.

use super::{Diagram, words};
use crate::broker::Destination;
use crate::scenario::{self, Action, LinkKind, NodeKey, NodeKind};
use crate::simulation::{Consumer, Simulation};

/// Another node in the same vhost.
pub(super) fn sibling(of: &NodeKey, kind: NodeKind, name: &str) -> NodeKey {
    NodeKey::new(kind, &of.vhost, name)
}

impl Diagram {
    pub(super) fn add_edges(&mut self, simulation: &Simulation) {
        let scenario = simulation.scenario();
        scenario.producers.iter().for_each(|producer| self.add_producer(producer));
        self.add_bindings(simulation);
        for timed in &scenario.timeline {
            if let Action::Publish { exchange, messages, .. } = &timed.action {
                self.add_target(exchange, &messages.routing_key.choices);
            } else if let Some(node) = timed.action.declared() {
                self.mention(node);
            }
        }
        // In the order of their lines, which the run's own list does not keep.
        let mut running = vec![None; self.nodes.len()];
        for consumer in simulation.consumers() {
            running[self.mention(&consumer.spec.key)] = Some(consumer);
        }
        running.into_iter().flatten().for_each(|consumer| self.add_consumer(consumer, simulation));
        for producer in simulation.producers() {
            self.node_mut(&producer.spec.key).client = Some(producer.client());
        }
        self.add_links(simulation);
        // A side route may bring in a built-in exchange, to which a policy gives one of its own.
        let mut node = 0;
        while node < self.nodes.len() {
            self.add_side_route(node, simulation);
            node += 1;
        }
        self.add_replies(simulation);
    }

    fn add_producer(&mut self, producer: &scenario::Producer) {
        for exchange in &producer.exchanges {
            let exchange = sibling(&producer.key, NodeKind::Exchange, exchange);
            self.join(LinkKind::Publish, &producer.key, &exchange, None);
            self.add_target(&exchange, &producer.messages.routing_key.choices);
        }
    }

    /// The default exchange is bound to every queue, but only the bindings in use are worth drawing.
    pub(super) fn add_target(&mut self, exchange: &NodeKey, keys: &[String]) {
        let from = self.mention(exchange);
        for key in keys.iter().filter(|key| exchange.name.is_empty() && !key.is_empty()) {
            let queue = sibling(exchange, NodeKind::Queue, key);
            let to = self.mention(&queue);
            if self.edge(LinkKind::Bind, from, to).is_none() {
                self.join(LinkKind::Bind, exchange, &queue, Some(key));
            }
        }
    }

    fn add_side_route(&mut self, node: usize, simulation: &Simulation) {
        let key = self.nodes[node].key.clone();
        match simulation.find(&key).or(self.nodes[node].former) {
            Some(Destination::Exchange(id)) => {
                if let Some(alternate) = &simulation.broker().exchange(id).alternate {
                    self.join(LinkKind::Alternate, &key, &sibling(&key, NodeKind::Exchange, alternate), None);
                }
            }
            Some(Destination::Queue(id)) => {
                let settings = &simulation.broker().queue(id).settings;
                if let Some(exchange) = &settings.dead_letter_exchange {
                    self.add_republish(
                        LinkKind::DeadLetter,
                        &key,
                        exchange,
                        settings.dead_letter_routing_key.as_deref(),
                    );
                }
            }
            None => (),
        }
    }

    /// Through the default exchange, a key names one queue: the edge goes straight there.
    fn add_republish(&mut self, kind: LinkKind, from: &NodeKey, exchange: &str, key: Option<&str>) {
        let named = key.filter(|_| exchange.is_empty()).map(|key| sibling(from, NodeKind::Queue, key));
        let named = named.filter(|named| self.find(named).is_some_and(|node| !self.nodes[node].is_missing));
        let to = named.unwrap_or_else(|| sibling(from, NodeKind::Exchange, exchange));
        let ends = [from, &to].map(|end| self.mention(end));
        if self.edge(kind, ends[0], ends[1]).is_none() {
            // A consumer may have many keys, so its edge says what it is for.
            self.join(kind, from, &to, key.filter(|_| kind == LinkKind::DeadLetter));
        }
        if to.kind == NodeKind::Exchange {
            self.add_target(&to, key.map(str::to_owned).as_slice());
        }
    }

    fn add_consumer(&mut self, consumer: &Consumer, simulation: &Simulation) {
        let (spec, broker) = (&consumer.spec, simulation.broker());
        self.node_mut(&spec.key).client = Some(consumer.client());
        for queue in &spec.queues {
            let queue = sibling(&spec.key, NodeKind::Queue, queue);
            let edge = self.join(LinkKind::Consume, &queue, &spec.key, None);
            match simulation.find(&queue) {
                Some(Destination::Queue(id)) if broker.queue(id).single_active => {
                    let active =
                        broker.queue(id).active_consumer().map(|active| broker.consumer(active).client);
                    edge.idle = consumer.instances.iter().all(|instance| active != Some(instance.client));
                    edge.words = Some(if edge.idle { words::standby() } else { words::active() });
                }
                found => edge.idle = found.is_none(),
            }
        }
        if let Some(forward) = &spec.forward {
            self.add_republish(LinkKind::Forward, &spec.key, &forward.exchange, forward.key.as_deref());
        }
        if let Some(retry) = &spec.retry {
            let keys =
                retry.keys.iter().map(|key| Some(key.as_str())).chain(retry.keys.is_empty().then_some(None));
            for (step, key) in (1_u64..).zip(keys) {
                let next_edge = self.edges.len();
                self.add_republish(LinkKind::Retry, &spec.key, &retry.exchange, key);
                // An edge to an exchange carries every step, so only one straight to a queue is numbered.
                if let Some(edge) = self.edges.get_mut(next_edge)
                    && retry.keys.len() > 1
                    && edge.kind == LinkKind::Retry
                    && self.nodes[edge.to].key.kind == NodeKind::Queue
                {
                    edge.words = Some(words::retry_step(step));
                }
            }
        }
    }
}
