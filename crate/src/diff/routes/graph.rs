//! Every way that a message can go on either of two brokers, with those marked that only one of them has.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::topology::{Name, Topology};
use crate::broker::{Binding, BindingIdentity, Destination, Exchange, ExchangeId, ExchangeType, QueueId};
use crate::value::Table;

/// An index into [`Graph::nodes`].
pub type NodeId = usize;

/// What a message needs in order to take an edge, or what the edge does to it.
#[derive(Clone, Copy)]
pub enum Rule<'a> {
    Always,
    Key(&'a str),
    Pattern(&'a str),
    Headers(&'a Table),
    /// A binding of this consistent-hash exchange, with its weight.
    Hash(&'a Exchange, &'a str),
    /// A binding of a random exchange.
    Chance,
    Alternate,
    /// A link of at most so many hops, which matches by the rules of this upstream type.
    Federation(i64, ExchangeType),
    /// With the key that it is given, unless it keeps its own.
    DeadLetter(Option<&'a str>),
    Shovel {
        key: Option<&'a str>,
        keeps_exchange: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Edge<'a> {
    pub to: NodeId,
    pub rule: Rule<'a>,
    pub is_changed: bool,
}

pub struct Node<'a> {
    pub name: Name<'a>,
    /// What it is on each broker.
    pub sides: [Option<Destination>; 2],
    /// The first `relevant` are those that are changed or lead to a change.
    pub edges: Vec<Edge<'a>>,
    pub relevant: usize,
}

pub struct Graph<'a> {
    pub topologies: [Topology<'a>; 2],
    pub nodes: Vec<Node<'a>>,
    /// For each broker, the node of each of its exchanges and queues.
    ids: [FxHashMap<Destination, NodeId>; 2],
}

impl<'a> Graph<'a> {
    pub fn of(topologies: [Topology<'a>; 2]) -> Self {
        let mut graph = Self { topologies, nodes: Vec::new(), ids: Default::default() };
        graph.add_nodes();
        let mut by_name = [0, 1].map(|side| graph.default_exchange_edges(side));
        for id in 0..graph.nodes.len() {
            let edges = [0, 1].map(|side| match graph.nodes[id].sides[side] {
                Some(Destination::Exchange(exchange)) => {
                    by_name[side].remove(&exchange).unwrap_or_else(|| graph.exchange_edges(side, exchange))
                }
                Some(Destination::Queue(queue)) => graph.queue_edges(side, queue),
                None => Vec::new(),
            });
            graph.nodes[id].edges = merged(edges);
        }
        graph.put_relevant_edges_first();
        graph
    }

    pub fn id(&self, side: usize, destination: Destination) -> NodeId {
        self.ids[side][&destination]
    }

    /// The exchange that a client would publish to, unless that broker has none or it is internal.
    pub fn entrance(&self, side: usize, node: NodeId) -> Option<ExchangeId> {
        match self.nodes[node].sides[side]? {
            Destination::Exchange(id) if !self.topologies[side].broker.exchange(id).internal => Some(id),
            _ => None,
        }
    }

    fn add_nodes(&mut self) {
        let mut by_name = FxHashMap::default();
        for (side, topology) in self.topologies.iter().enumerate() {
            let exchanges = topology.broker.exchanges().map(|(id, _)| Destination::Exchange(id));
            for destination in exchanges.chain(topology.broker.queues().map(|(id, _)| Destination::Queue(id)))
            {
                let name = topology.name(destination);
                let id = *by_name.entry(name).or_insert_with(|| {
                    self.nodes.push(Node { name, sides: [None; 2], edges: Vec::new(), relevant: 0 });
                    self.nodes.len() - 1
                });
                self.nodes[id].sides[side] = Some(destination);
                self.ids[side].insert(destination, id);
            }
        }
    }

    fn edge(&self, side: usize, to: Destination, rule: Rule<'a>) -> Edge<'a> {
        Edge { to: self.id(side, to), rule, is_changed: true }
    }

    fn default_exchange_edges(&self, side: usize) -> FxHashMap<ExchangeId, Vec<Edge<'a>>> {
        let (topology, mut edges) = (&self.topologies[side], FxHashMap::<_, Vec<_>>::default());
        for (id, queue) in topology.broker.queues().filter(|(id, _)| !topology.has_made_up_name(*id)) {
            if let Some(exchange) = topology.broker.exchange_id(&topology.broker.vhost(queue.vhost).name, "")
            {
                edges.entry(exchange).or_default().push(self.edge(
                    side,
                    Destination::Queue(id),
                    Rule::Key(&queue.name),
                ));
            }
        }
        edges
    }

    fn exchange_edges(&self, side: usize, id: ExchangeId) -> Vec<Edge<'a>> {
        let broker = self.topologies[side].broker;
        let (exchange, vhost) = (broker.exchange(id), &broker.vhost(broker.exchange(id).vhost).name);
        let bound =
            broker.bindings_from(id).map(|(_, binding)| (binding.destination, rule_of(exchange, binding)));
        let alternate = exchange.alternate.as_ref().and_then(|name| broker.exchange_id(vhost, name));
        let federated = broker
            .federation_links_from(id)
            .map(|link| (link.downstream, Rule::Federation(link.max_hops, exchange.matcher())));
        // A link matches the downstream bindings by the upstream's rules, which matters if the two types differ.
        let unlike = broker
            .federation_links_from(id)
            .filter(|link| broker.exchange(link.downstream).matcher() != exchange.matcher());
        let carried = unlike.flat_map(|link| {
            broker
                .bindings_from(link.downstream)
                .map(|(_, binding)| (link.downstream, rule_of(exchange, binding)))
        });
        let onward = federated.chain(carried).chain(alternate.map(|to| (to, Rule::Alternate)));
        let all = bound.chain(onward.map(|(to, rule)| (Destination::Exchange(to), rule)));
        all.map(|(to, rule)| self.edge(side, to, rule)).collect()
    }

    fn queue_edges(&self, side: usize, id: QueueId) -> Vec<Edge<'a>> {
        let broker = self.topologies[side].broker;
        let (settings, vhost) = (&broker.queue(id).settings, &broker.vhost(broker.queue(id).vhost).name);
        let dead_letters =
            settings.dead_letter_exchange.as_ref().and_then(|name| broker.exchange_id(vhost, name));
        let mut onward = Vec::from_iter(
            dead_letters.map(|to| (to, Rule::DeadLetter(settings.dead_letter_routing_key.as_deref()))),
        );
        for shovel in broker.shovels_of(id) {
            let (vhost, exchange, key) = shovel.address();
            // One that keeps each message's own exchange could publish to any.
            let targets: Vec<_> = match exchange {
                Some(name) => Vec::from_iter(broker.exchange_id(vhost, name)),
                None => {
                    let all = broker
                        .exchanges()
                        .filter(|(_, exchange)| *broker.vhost(exchange.vhost).name == *vhost);
                    all.map(|(id, _)| id).collect()
                }
            };
            let open = targets.into_iter().filter(|&to| !broker.exchange(to).internal);
            onward.extend(open.map(|to| (to, Rule::Shovel { key, keeps_exchange: exchange.is_none() })));
        }
        onward.into_iter().map(|(to, rule)| self.edge(side, Destination::Exchange(to), rule)).collect()
    }

    fn put_relevant_edges_first(&mut self) {
        let mut feeders = vec![Vec::new(); self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate() {
            node.edges.iter().for_each(|edge| feeders[edge.to].push(id));
        }
        let mut leads_to_change: Vec<_> =
            self.nodes.iter().map(|node| node.edges.iter().any(|edge| edge.is_changed)).collect();
        let mut open: Vec<_> = (0..self.nodes.len()).filter(|&id| leads_to_change[id]).collect();
        while let Some(id) = open.pop() {
            open.extend(
                feeders[id].iter().filter(|&&feeder| !std::mem::replace(&mut leads_to_change[feeder], true)),
            );
        }
        let is_relevant = |edge: &Edge| edge.is_changed || leads_to_change[edge.to];
        for node in &mut self.nodes {
            node.edges.sort_by_key(|edge| (!edge.is_changed, !is_relevant(edge)));
            node.relevant = node.edges.partition_point(is_relevant);
        }
    }
}

fn rule_of<'a>(source: &'a Exchange, binding: &'a Binding) -> Rule<'a> {
    match source.matcher() {
        ExchangeType::Direct => Rule::Key(&binding.routing_key),
        ExchangeType::Topic => Rule::Pattern(&binding.routing_key),
        ExchangeType::Headers => Rule::Headers(&binding.arguments),
        ExchangeType::ConsistentHash | ExchangeType::ModulusHash => Rule::Hash(source, &binding.routing_key),
        kind if kind.is_random() => Rule::Chance,
        _ => Rule::Always,
    }
}

impl<'a> Edge<'a> {
    /// Equal for two edges of one node that treat every message alike.
    fn identity(&self) -> impl Eq + std::hash::Hash + use<'a> {
        let none = Table::new();
        let (key, number, table) = match self.rule {
            Rule::Always | Rule::Chance | Rule::Alternate => (None, 0, &none),
            Rule::Key(key) | Rule::Pattern(key) => (Some(key), 0, &none),
            Rule::Headers(arguments) => (None, 0, arguments),
            Rule::Hash(exchange, weight) => (Some(weight), 0, &*exchange.arguments),
            Rule::Federation(hops, kind) => (Some(kind.name()), hops, &none),
            Rule::DeadLetter(key) => (key, 0, &none),
            Rule::Shovel { key, keeps_exchange } => (key, keeps_exchange.into(), &none),
        };
        BindingIdentity::new((std::mem::discriminant(&self.rule), number), self.to, key, table)
    }
}

/// The edges of one node on both brokers, each once.
fn merged<'a>([before, after]: [Vec<Edge<'a>>; 2]) -> Vec<Edge<'a>> {
    let is_hash = |edge: &&Edge| matches!(edge.rule, Rule::Hash(..));
    // Which binding a key hashes to depends on all of them, and on their order.
    let [old_ring, new_ring] =
        [&before, &after].map(|edges| edges.iter().filter(is_hash).map(Edge::identity));
    let is_ring_changed = !old_ring.eq(new_ring);
    let mut all = IndexMap::<_, (Edge, [bool; 2]), FxBuildHasher>::default();
    for (side, edges) in [before, after].into_iter().enumerate() {
        edges
            .into_iter()
            .for_each(|edge| all.entry(edge.identity()).or_insert((edge, [false; 2])).1[side] = true);
    }
    let marked = all.into_values().map(|(edge, sides)| Edge {
        is_changed: sides != [true; 2] || (is_ring_changed && is_hash(&&edge)),
        ..edge
    });
    let mut edges: Vec<_> = marked.collect();
    // What a changed binding matches goes to the alternate exchange on the broker that lacks the binding.
    let alternates: Vec<_> =
        edges.iter().filter(|edge| matches!(edge.rule, Rule::Alternate)).map(|edge| edge.to).collect();
    let changed = edges.iter().filter(|edge| edge.is_changed && !matches!(edge.rule, Rule::Alternate));
    let diverted: Vec<_> =
        changed.flat_map(|edge| alternates.iter().map(|&to| Edge { to, ..*edge })).collect();
    edges.extend(diverted);
    edges.shrink_to_fit();
    edges
}
