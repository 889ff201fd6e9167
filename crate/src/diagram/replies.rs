//! The way back: from each consumer that replies to where the requests that can reach it ask for their replies.

use super::edges::sibling;
use super::{Diagram, MOST_EDGES, words};
use crate::broker::{Place, RandomPicks};
use crate::scenario::{Action, DIRECT_REPLY_TO, LinkKind, Messages, NodeKey, NodeKind};
use crate::simulation::{Actor, Simulation};

/// The pairs of key and headers of one sender that are routed.
const MOST_ROUTED: usize = 64;

impl Diagram {
    pub(super) fn add_replies(&mut self, simulation: &Simulation) {
        let scenario = simulation.scenario();
        for producer in &scenario.producers {
            let Some(reply_to) = &producer.messages.reply_to else { continue };
            let (queue, is_direct) =
                (sibling(&producer.key, NodeKind::Queue, reply_to), reply_to == DIRECT_REPLY_TO);
            if !is_direct && scenario.awaits_replies(producer) {
                self.join(LinkKind::Consume, &queue, &producer.key, None).idle =
                    simulation.find(&queue).is_none();
            }
            for exchange in &producer.exchanges {
                let exchange = sibling(&producer.key, NodeKind::Exchange, exchange);
                let to = if is_direct { &producer.key } else { &queue };
                self.add_reply_edges(simulation, &exchange, &producer.messages, to);
            }
        }
        for timed in &scenario.timeline {
            if let Action::Publish { exchange, messages, .. } = &timed.action
                && let Some(reply_to) = messages.reply_to.as_ref().filter(|name| *name != DIRECT_REPLY_TO)
            {
                self.add_reply_edges(
                    simulation,
                    exchange,
                    messages,
                    &sibling(exchange, NodeKind::Queue, reply_to),
                );
            }
        }
    }

    fn add_reply_edges(
        &mut self,
        simulation: &Simulation,
        exchange: &NodeKey,
        messages: &Messages,
        to: &NodeKey,
    ) {
        if self.edges.len() > MOST_EDGES {
            return;
        }
        for node in self.downstream(self.first_stops(simulation, exchange, messages)) {
            let Some(Actor::Consumer(consumer)) =
                self.nodes[node].client.and_then(|client| simulation.actor(client))
            else {
                continue;
            };
            let is_drawn = self.find(to).and_then(|to| self.edge(LinkKind::Reply, node, to)).is_some();
            // A reply goes by the default exchange of the consumer's own vhost.
            if consumer.spec.reply.is_some() && consumer.spec.key.vhost == to.vhost && !is_drawn {
                self.join(LinkKind::Reply, &consumer.spec.key, to, None).words =
                    (to.kind == NodeKind::Producer).then(words::direct_replies);
            }
        }
    }

    /// The nodes at which the routing of `messages` ends. The router is asked, since clients of different services
    /// often share an exchange.
    fn first_stops(&self, simulation: &Simulation, exchange: &NodeKey, messages: &Messages) -> Vec<usize> {
        let broker = simulation.broker();
        let pairs = (messages.routing_key.choices.iter())
            .flat_map(|key| messages.headers.choices.iter().map(move |headers| (key, headers)));
        let mut stops = Vec::new();
        for (key, headers) in pairs.take(MOST_ROUTED) {
            let route = broker
                .with_picks(RandomPicks::All, || broker.route(&exchange.vhost, &exchange.name, key, headers));
            let Ok(route) = route else { continue };
            let holders = route.delayed.iter().chain(&route.federated).map(|&id| Place::Exchange(id));
            let places = route.queues.iter().map(|&id| Place::Queue(id)).chain(holders);
            stops.extend(places.filter_map(|place| self.find(&simulation.node_at(place)?)));
        }
        stops
    }

    /// `start`, and every node that a request can go on to from there.
    fn downstream(&self, mut start: Vec<usize>) -> Vec<usize> {
        let (mut reached, mut is_reached) = (Vec::new(), vec![false; self.nodes.len()]);
        while let Some(node) = start.pop() {
            if self.nodes[node].key.kind != NodeKind::Producer
                && !std::mem::replace(&mut is_reached[node], true)
            {
                reached.push(node);
                let onward = self.edges_from(node).filter(|(_, edge)| edge.kind != LinkKind::Reply);
                start.extend(onward.map(|(_, edge)| edge.to));
            }
        }
        reached
    }
}
