//! The diagram of a run that real clients drive.

use rustc_hash::FxHashSet;

use super::build::stamp;
use super::{Diagram, words};
use crate::broker::{Binding, Destination};
use crate::scenario::{LinkKind, NodeKey, NodeKind};
use crate::simulation::{ExternalClient, Simulation};

const GENERATED_NAME_BYTES: usize = 12;

crate::phrases! {
    real_connection() = "real", "真实连接";
    polls() = "basic.get", "basic.get";
}

impl Diagram {
    /// Has all that `latest` has seen, so that a dot can set off before its exchange is declared, and so that nothing
    /// moves in a rewind. What does not exist in `shown`, an earlier state of the same run, is idle.
    pub fn of_live(latest: &Simulation, shown: &Simulation) -> Self {
        let mut diagram = Self::whole_with(latest, &|diagram| diagram.add_external(latest));
        for node in &mut diagram.nodes {
            (node.former, node.former_drops) = Default::default();
        }
        diagram.add_past(shown);
        diagram.mark_idle(shown);
        Self { stamp: stamp(shown), ..diagram }
    }

    /// Changes whenever the live diagram of `latest` may.
    pub fn live_stamp(latest: &Simulation) -> u64 {
        stamp(latest).wrapping_add(latest.external().map_or(0, |external| external.revision))
    }

    fn add_external(&mut self, simulation: &Simulation) {
        let (broker, seen) = (simulation.broker(), simulation.seen_destinations());
        for (key, _) in seen.iter().filter(|(key, _)| !key.is_built_in()) {
            let node = self.node_mut(key);
            node.is_missing = false;
            // The rest of a name that the broker made up says nothing, and would make its node the largest.
            if let Some(start) =
                key.name.get(..GENERATED_NAME_BYTES).filter(|start| start.starts_with("amq.gen-"))
            {
                node.name = format!("{start}…");
            }
        }
        // Those that the broker has now, and those of the scenario, are added later.
        for (id, source, key) in
            simulation.seen_bindings(&seen).into_iter().filter(|(id, ..)| !broker.is_bound(*id))
        {
            let Binding { routing_key, arguments, .. } = broker.binding(id);
            let is_written = simulation.scenario().all_bindings().any(|written| {
                (&written.destination, &*written.source, &*written.routing_key)
                    == (key, &*source.name, &**routing_key)
            });
            if is_written || !(source.is_built_in() || self.find(&source).is_some()) {
                continue;
            }
            let (from, to) = (self.mention(&source), self.mention(key));
            if self.binding(from, to, routing_key, arguments).is_none() {
                self.add_binding([&source, key], routing_key, arguments, simulation);
            }
        }
        for client in simulation.external().iter().flat_map(|external| external.clients()) {
            self.add_client(client);
        }
    }

    fn add_client(&mut self, ExternalClient { key, publishing, subscribing, .. }: &ExternalClient) {
        let index = self.mention(key);
        let node = &mut self.nodes[index];
        (node.caption, node.is_missing) = (key.kind.noun(), false);
        if key.kind == NodeKind::Consumer {
            node.capacity =
                Some(subscribing.prefetch.into()).filter(|&prefetch| prefetch > 0 && !subscribing.auto_ack);
            let unlimited = match subscribing {
                _ if subscribing.polls => polls,
                _ if subscribing.auto_ack => words::auto_ack,
                _ => words::no_prefetch,
            };
            node.limits.push(node.capacity.map_or_else(unlimited, words::prefetch));
        } else {
            node.limits.push(real_connection());
        }
        for message in publishing.routes.iter().map(|route| &route.sample) {
            let exchange = NodeKey::new(NodeKind::Exchange, &key.vhost, &message.exchange);
            let to = self.mention(&exchange);
            if self.edge(LinkKind::Publish, index, to).is_none() {
                self.join(LinkKind::Publish, key, &exchange, None);
            }
            // A server-named queue that is not drawn has long gone. Any other name may be a mistake, and is shown.
            let queue = NodeKey::new(NodeKind::Queue, &key.vhost, &message.routing_key);
            if self.find(&queue).is_some() || !queue.name.starts_with("amq.") {
                self.add_target(&exchange, &[queue.name]);
            }
        }
        for name in &subscribing.queues {
            let queue = NodeKey::new(NodeKind::Queue, &key.vhost, name);
            if self.find(&queue).is_some() {
                self.join(LinkKind::Consume, &queue, key, None);
            }
        }
    }

    fn mark_idle(&mut self, shown: &Simulation) {
        let broker = shown.broker();
        let node = |destination: Destination| self.find(&shown.node_at(destination.into())?);
        let bound = broker.bindings().filter_map(|(_, binding)| {
            let (from, to) = (node(Destination::Exchange(binding.source))?, node(binding.destination)?);
            self.binding(from, to, &binding.routing_key, &binding.arguments)
        });
        let bound: FxHashSet<_> = bound.collect();
        for index in 0..self.edges.len() {
            let edge = &self.edges[index];
            let [from, to] = [edge.from, edge.to].map(|end| &self.nodes[end].key);
            self.edges[index].idle = match edge.kind {
                LinkKind::Bind if !from.name.is_empty() => {
                    let first = self.binding(
                        edge.from,
                        edge.to,
                        edge.key.as_deref().unwrap_or_default(),
                        &edge.arguments,
                    );
                    first.is_none_or(|first| !bound.contains(&first))
                }
                LinkKind::Consume if self.nodes[edge.to].client.is_none() => {
                    let consumers = shown.find_queue(from).map_or(&[][..], |id| &broker.queue(id).consumers);
                    let is_its = |&id| {
                        shown
                            .external_consumer(broker.consumer(id).client)
                            .is_some_and(|client| client.key == *to)
                    };
                    let polls = shown
                        .external_client(to)
                        .is_some_and(|client| client.subscribing.polls && client.left_at.is_none());
                    !polls && !consumers.iter().any(is_its)
                }
                _ => edge.idle,
            };
        }
    }
}
