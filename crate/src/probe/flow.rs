//! Follows probes through a topology, as a graph of which kind of message can be where.
//!
//! Each such state is visited once, however many messages come to it, so the work grows with the topology.

use std::rc::Rc;

use indexmap::IndexSet;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::overlap::KeyIndex;
use super::samples::exchange_in;
use super::topology::overflows;
use super::{Evidence, Incident, IncidentKind, Location, Probe, Topology, Unrouted};
use crate::broker::{
    BindingId, DeathReason, Destination, DropReason, ExchangeId, ExchangeType, NegativeAck, QueueId,
    QueueType, RandomPicks, Route, Via, drop_reason, headers,
};
use crate::scenario::units::ALWAYS;
use crate::scenario::{AckMode, Consumer, NodeKey, NodeKind, OnFail};
use crate::value::Value;

/// The hops that probes may make: so many, and more for each exchange, queue and binding.
const HOPS: usize = 1_000_000;
const HOPS_PER_OBJECT: usize = 16;
/// This much of the broker's effort in searching counts as one hop.
const EFFORT_PER_HOP: usize = 32;

/// How a message gets from one state to the next.
#[derive(Clone, Copy)]
pub enum Step<'t> {
    /// From an exchange to a queue, or over a federation link.
    Route,
    /// From an exchange to a queue that gets the message only if a random exchange picks that way.
    Pick,
    /// A delayed-message exchange lets it go.
    Release,
    Die(DeathReason),
    /// A consumer passes it on, or replies to it, once the work has succeeded.
    Forward(&'t Consumer),
    Retry(&'t Consumer),
    Shovel(&'t Location),
}

pub struct Flow<'t> {
    pub topology: &'t Topology<'t>,
    pub graph: DiGraph<(), Step<'t>>,
    /// In the order of the graph's nodes.
    states: IndexSet<(Destination, Probe), FxBuildHasher>,
    explored: usize,
    /// The bindings that some probe has passed.
    pub crossed: FxHashSet<BindingId>,
    unrouted: FxHashMap<NodeIndex, Rc<Unrouted>>,
    keys: FxHashMap<ExchangeId, KeyIndex<'t>>,
    found: Vec<Incident>,
    noted: FxHashSet<(IncidentKind, usize, QueueId)>,
    /// Whether any binding looks at the headers that tell where a message died. If none does, probes go without.
    routes_by_death: bool,
    /// The queues whose dead letters all end in the same queues, whatever their keys and headers.
    parking: FxHashSet<QueueId>,
    /// What arrives in a queue where it makes no difference.
    blank: Probe,
    budget: Option<usize>,
}

impl<'t> Flow<'t> {
    pub fn new(topology: &'t Topology<'t>) -> Self {
        let names_death = |name: &str| name.starts_with("x-first-death") || name.starts_with("x-last-death");
        let mut arguments = topology.bindings().flat_map(|binding| binding.spec.arguments.iter());
        Self {
            topology,
            graph: DiGraph::default(),
            states: IndexSet::default(),
            explored: 0,
            crossed: FxHashSet::default(),
            unrouted: FxHashMap::default(),
            keys: FxHashMap::default(),
            found: Vec::new(),
            noted: FxHashSet::default(),
            routes_by_death: arguments.any(|(name, _)| names_death(name)),
            parking: parking_queues(topology),
            blank: Probe::default(),
            budget: Some(HOPS + HOPS_PER_OBJECT * topology.size()),
        }
    }

    /// Tells whether the budget allows for so many more hops.
    pub fn spend(&mut self, hops: usize) -> bool {
        self.budget = self.budget.and_then(|left| left.checked_sub(hops));
        self.is_whole()
    }

    pub fn is_whole(&self) -> bool {
        self.budget.is_some()
    }

    pub fn size(&self) -> usize {
        self.graph.node_count() + self.graph.edge_count()
    }

    pub fn place(&self, node: NodeIndex) -> Destination {
        self.states[node.index()].0
    }

    pub fn probe(&self, node: NodeIndex) -> &Probe {
        &self.states[node.index()].1
    }

    pub fn queue_at(&self, node: NodeIndex) -> Option<QueueId> {
        if let Destination::Queue(id) = self.place(node) { Some(id) } else { None }
    }

    /// Whether what becomes of a message in this queue can depend on its key or headers.
    pub fn tells_apart(&self, queue: QueueId) -> bool {
        let has_exchange = self.topology.broker().queue(queue).settings.dead_letter_exchange.is_some();
        (has_exchange && !self.parking.contains(&queue)) || self.topology.is_read(queue)
    }

    /// Puts a message at an exchange or in a queue. [`explore`](Self::explore) follows it from there.
    pub fn enter(&mut self, place: Destination, probe: &Probe) -> NodeIndex {
        let probe = match place {
            Destination::Queue(id) if !self.tells_apart(id) => {
                Probe { is_traffic: probe.is_traffic, ..self.blank.clone() }
            }
            Destination::Queue(id) if !self.topology.is_read(id) => {
                probe.rekeyed_by(self.topology.broker().queue(id))
            }
            _ => probe.clone(),
        };
        let (index, is_new) = self.states.insert_full((place, probe));
        if is_new { self.graph.add_node(()) } else { NodeIndex::new(index) }
    }

    pub fn explore(&mut self) {
        while self.explored < self.states.len() && self.spend(1) {
            let (node, (place, probe)) = (NodeIndex::new(self.explored), self.states[self.explored].clone());
            self.explored += 1;
            match place {
                Destination::Exchange(id) => self.route(node, id, &probe),
                Destination::Queue(id) => self.leave(node, id, &probe),
            }
        }
    }

    fn step(&mut self, from: NodeIndex, step: Step<'t>, place: Destination, probe: &Probe) {
        if self.spend(1 + probe.headers.len() / 4) {
            let to = self.enter(place, probe);
            self.graph.add_edge(from, to, step);
        }
    }

    fn route(&mut self, node: NodeIndex, id: ExchangeId, probe: &Probe) {
        let broker = self.topology.broker();
        let route_from = |id, picks| {
            let exchange = broker.exchange(id);
            let vhost = &broker.vhost(exchange.vhost).name;
            broker.with_picks(picks, || broker.route(vhost, &exchange.name, &probe.key, &probe.headers))
        };
        broker.take_effort();
        let route = match route_from(id, RandomPicks::All) {
            Ok(route) => route,
            Err(refusal) if refusal.limit() == Some(crate::broker::Limit::Effort) => {
                return self.budget = None;
            }
            // The run reports a message that the broker refuses. A sample may also be longer than a key can be.
            Err(_) => return,
        };
        self.spend(route.hops.len() - route.queues.len() + broker.effort() as usize / EFFORT_PER_HOP);
        for hop in &route.hops {
            if let Via::Binding(binding) = hop.via {
                self.crossed.insert(binding);
            }
        }
        let picks: Vec<_> =
            route.hops.iter().filter(|hop| broker.exchange(hop.from).matcher().is_random()).collect();
        let certain = picks.first().and_then(|_| route_from(id, RandomPicks::Certain).ok());
        let certain_queues = certain.as_ref().map(|certain| FxHashSet::from_iter(&certain.queues));
        for &queue in &route.queues {
            let is_picked = certain_queues.as_ref().is_some_and(|queues| !queues.contains(&queue));
            self.step(
                node,
                if is_picked { Step::Pick } else { Step::Route },
                Destination::Queue(queue),
                probe,
            );
        }
        for &holder in &route.delayed {
            let released = probe.clone().without_headers(&["x-delay"]);
            self.step(node, Step::Release, Destination::Exchange(holder), &released);
        }
        for &downstream in &route.federated {
            let links = broker.federation_links().iter().filter(|link| link.downstream == downstream);
            self.spend(broker.federation_links().len() / EFFORT_PER_HOP);
            if links.map(|link| link.max_hops).max() > Some(probe.federation_hops.into())
                && let Some(federation_hops) = probe.federation_hops.checked_add(1)
            {
                let crossed = Probe { federation_hops, ..probe.clone() };
                self.step(node, Step::Route, Destination::Exchange(downstream), &crossed);
            }
        }
        let unrouted = if route.leads_nowhere() {
            self.judge_unrouted(id, probe, &route)
        } else if certain.is_some_and(|certain| certain.leads_nowhere())
            && picks.iter().all(|hop| hop.from == picks[0].from)
        {
            // One pick decides where the message goes, so it is lost whenever that pick leads nowhere.
            picks.iter().find_map(|hop| {
                let Destination::Exchange(picked) = hop.to else { return None };
                let rest = self.is_whole().then(|| route_from(picked, RandomPicks::All))?.ok()?;
                self.spend(1 + rest.hops.len());
                let unrouted = rest.leads_nowhere().then(|| self.judge_unrouted(id, probe, &rest))??;
                Some(Unrouted { is_partial: true, ..unrouted })
            })
        } else {
            None
        };
        self.unrouted.extend(unrouted.map(|unrouted| (node, Rc::new(unrouted))));
    }

    /// `None` if the probe proves nothing, because the messages that it stands for may well reach a queue.
    fn judge_unrouted(&mut self, exchange: ExchangeId, probe: &Probe, route: &Route) -> Option<Unrouted> {
        let (topology, broker) = (self.topology, self.topology.broker());
        let passed_on = route.hops.iter().filter(|hop| hop.via == Via::Alternate).map(|hop| hop.from);
        let unmatched: Vec<_> = passed_on.chain(route.dead_ends.iter().copied()).collect();
        let mut is_partial = false;
        for &id in &unmatched {
            let mut compared = 0;
            let could_match = match (topology.matcher(id), &probe.pattern) {
                (ExchangeType::Headers, _) => broker.bindings_from(id).any(|(_, binding)| {
                    compared += 1;
                    let is_known = |name: &str| {
                        probe.headers.get(name).is_some()
                            || (probe.is_traffic && !name.ends_with("death-exchange"))
                    };
                    let mut best = (*probe.headers).clone();
                    let unknown = headers::conditions(&binding.arguments).filter(|(name, _)| !is_known(name));
                    unknown.for_each(|(name, value)| best.insert(name, value.clone()));
                    headers::matches(&binding.arguments, &best)
                }),
                (matcher @ (ExchangeType::Direct | ExchangeType::Topic), Some(pattern)) => {
                    let index = self.keys.entry(id).or_insert_with(|| KeyIndex::of(broker, id));
                    let overlaps = index.overlaps(pattern, &mut compared);
                    // A direct exchange has only so many keys, and the pattern has no end of them.
                    is_partial |= overlaps && matcher == ExchangeType::Direct;
                    overlaps && matcher == ExchangeType::Topic
                }
                _ => false,
            };
            if !self.spend(compared) || could_match || topology.has_outlet(id) {
                return None;
            }
        }
        Some(Unrouted { exchange, probe: probe.clone(), unmatched, is_partial })
    }

    /// Follows each way in which a message can leave a queue.
    fn leave(&mut self, node: NodeIndex, id: QueueId, probe: &Probe) {
        let topology = self.topology;
        let (queue, consumers) = (topology.broker().queue(id), topology.consumers_of(id));
        let settings = &queue.settings;
        let has_exchange = settings.dead_letter_exchange.is_some();
        if settings.message_ttl.is_some() || (probe.has_ttl && has_exchange) {
            self.dead_letter(node, id, probe, DeathReason::Expired);
        }
        if overflows(settings) {
            self.dead_letter(node, id, probe, DeathReason::MaxLength);
        }
        // Any app may reject a message, but a queue with a TTL and no known consumer is there to be waited in.
        if has_exchange && (!consumers.is_empty() || settings.message_ttl.is_none()) {
            self.dead_letter(node, id, probe, DeathReason::Rejected);
        }
        for consumer in consumers.iter().filter(|consumer| consumer.ack != AckMode::Never) {
            self.spend(1);
            self.consume(node, id, probe, consumer);
        }
        for shovel in topology.shovels_of(id) {
            let Some(exchange) = shovel.exchange else { continue };
            let moved = shovel.key.as_deref().map_or_else(|| probe.clone(), |key| probe.with_key(key));
            self.step(node, Step::Shovel(&shovel.location), Destination::Exchange(exchange), &moved);
        }
    }

    fn dead_letter(&mut self, node: NodeIndex, id: QueueId, probe: &Probe, reason: DeathReason) {
        let (topology, broker) = (self.topology, self.topology.broker());
        let queue = broker.queue(id);
        let Some(view) = topology.queue(id).filter(|_| queue.kind != QueueType::Stream) else { return };
        let kind = match &queue.settings.dead_letter_exchange {
            None => IncidentKind::Dropped(drop_reason(reason)),
            Some(name) => match exchange_in(broker, queue.vhost, name) {
                Some(exchange) => {
                    let dead = Probe { has_ttl: false, ..probe.rekeyed_by(queue) };
                    let dead = if self.routes_by_death { dead.with_death(queue, reason) } else { dead };
                    return self.step(node, Step::Die(reason), Destination::Exchange(exchange), &dead);
                }
                None if topology.is_unsimulated(queue.vhost, name) => return,
                None => self.undeliverable(id, DropReason::MissingDeadLetterExchange),
            },
        };
        self.note(kind, view.spec.line, &view.spec.key, id);
    }

    /// An at-least-once queue keeps the dead letters that another would drop.
    pub fn undeliverable(&self, queue: QueueId, reason: DropReason) -> IncidentKind {
        let keeps_them = self.topology.broker().queue(queue).settings.at_least_once;
        if keeps_them { IncidentKind::Stuck } else { IncidentKind::Dropped(reason) }
    }

    fn consume(&mut self, node: NodeIndex, id: QueueId, probe: &Probe, consumer: &'t Consumer) {
        let broker = self.topology.broker();
        let exchange = |name: &str| broker.exchange_id(&consumer.key.vhost, name).map(Destination::Exchange);
        let is_poison = consumer.poison.iter().any(|key| **key == *probe.key);
        let can_succeed = consumer.fail < ALWAYS && !is_poison;
        if let Some(name) = probe.reply_to.as_ref().filter(|_| consumer.reply.is_some() && can_succeed)
            && let Some(to) = exchange("")
        {
            let queue = self.topology.queue_named(&NodeKey::new(NodeKind::Queue, &consumer.key.vhost, name));
            let key = queue.map_or(name, |queue| &queue.live.name).clone();
            self.step(
                node,
                Step::Forward(consumer),
                to,
                &Probe { key, is_traffic: true, ..Probe::default() },
            );
        }
        if let Some(forward) = consumer.forward.as_ref().filter(|_| can_succeed)
            && let Some(to) = exchange(&forward.exchange)
        {
            let next = forward.key.as_ref().map_or_else(|| probe.clone(), |key| probe.with_key(key));
            self.step(node, Step::Forward(consumer), to, &next.republished());
        }
        let failed = match consumer.poison.first() {
            _ if consumer.fail > 0 || is_poison => probe.clone(),
            Some(key) if !probe.is_traffic => probe.with_key(key),
            _ => return,
        };
        if let Some(retry) = &consumer.retry
            && let Some((key, mut headers)) = retry.next_attempt(&failed.key, &failed.headers)
        {
            if retry.is_endless() {
                // Its attempts are all one state, so that the graph shows the loop.
                headers.insert(&retry.header, Value::Integer(1));
            }
            let next = if retry.keys.is_empty() { failed.clone() } else { failed.with_key(key) };
            let next = Probe { headers: Rc::new(headers), ..next }.republished();
            let to = exchange(&retry.exchange);
            return to.into_iter().for_each(|to| self.step(node, Step::Retry(consumer), to, &next));
        }
        let queue = broker.queue(id);
        let uses_up_limit = consumer.on_fail == OnFail::Crash
            || consumer.fail_by == NegativeAck::Reject
            || broker.version().counts_nacks();
        let kind = match consumer.on_fail {
            _ if consumer.ack == AckMode::Auto => IncidentKind::LostByConsumer,
            OnFail::Hold => IncidentKind::Stuck,
            OnFail::Reject => return self.dead_letter(node, id, &failed, DeathReason::Rejected),
            _ if queue.kind == QueueType::Stream => return,
            _ if queue.settings.delivery_limit.is_some() && uses_up_limit => {
                return self.dead_letter(node, id, &failed, DeathReason::DeliveryLimit);
            }
            _ if consumer.fail == ALWAYS || is_poison || consumer.fail == 0 => IncidentKind::Looping,
            _ => IncidentKind::Retried,
        };
        self.note(kind, consumer.line, &consumer.key, id);
    }

    fn note(&mut self, kind: IncidentKind, line: usize, node: &NodeKey, queue: QueueId) {
        if self.noted.insert((kind, line, queue)) {
            let location = Location::node(line, node);
            self.found.push(Incident { kind, location, evidence: Evidence::Settings(queue) });
        }
    }

    /// Notes an incident if the message that `sender` puts at `node` reaches no queue, at once or after its delay.
    pub fn note_if_unrouted(&mut self, node: NodeIndex, kind: IncidentKind, sender: &Location) {
        self.found.extend(self.unrouted_at(node).map(|unrouted| Incident {
            kind,
            location: sender.clone(),
            evidence: Evidence::Unrouted(unrouted.clone()),
        }));
    }

    fn unrouted_at(&self, node: NodeIndex) -> Option<&Rc<Unrouted>> {
        let mut edges = self.graph.edges(node);
        let only_edge = edges.next().filter(|_| edges.next().is_none());
        let release = only_edge.filter(|edge| matches!(edge.weight(), Step::Release));
        self.unrouted.get(&release.map_or(node, |edge| edge.target()))
    }

    /// Who sends a message on by `step` from the state `from`.
    pub fn sender(&self, from: NodeIndex, step: Step) -> Option<Location> {
        match step {
            Step::Route | Step::Pick | Step::Release => None,
            Step::Die(_) => Some(self.topology.queue(self.queue_at(from)?)?.location()),
            Step::Forward(consumer) | Step::Retry(consumer) => {
                Some(Location::node(consumer.line, &consumer.key))
            }
            Step::Shovel(location) => Some(location.clone()),
        }
    }

    /// Takes the incidents so far, other than those of loops.
    pub fn incidents(&mut self) -> Vec<Incident> {
        let mut incidents = std::mem::take(&mut self.found);
        let mut noted = FxHashSet::default();
        for edge in self.graph.edge_references() {
            let Some(unrouted) = self.unrouted_at(edge.target()) else { continue };
            let Some(location) = self.sender(edge.source(), *edge.weight()) else { continue };
            let kind = match (edge.weight(), self.queue_at(edge.source())) {
                (Step::Die(_), Some(queue)) => self.undeliverable(queue, DropReason::DeadLetterUnroutable),
                (Step::Forward(consumer) | Step::Retry(consumer), _) if consumer.mandatory => {
                    IncidentKind::Returned
                }
                _ => IncidentKind::Dropped(DropReason::Unroutable),
            };
            if noted.insert((location.line, unrouted.exchange, &unrouted.probe.key)) {
                incidents.push(Incident { kind, location, evidence: Evidence::Unrouted(unrouted.clone()) });
            }
        }
        incidents
    }
}

/// The queues that dead-letter to a fanout exchange, all of whose bindings lead to queues where messages stay.
fn parking_queues(topology: &Topology) -> FxHashSet<QueueId> {
    let broker = topology.broker();
    let is_last_stop = |destination| {
        matches!(destination, Destination::Queue(id)
            if broker.queue(id).settings.dead_letter_exchange.is_none() && !topology.is_read(id))
    };
    let parks_all = |id: ExchangeId| {
        let mut bindings = broker.bindings_from(id).peekable();
        broker.exchange(id).kind == ExchangeType::Fanout
            && broker.federation_links_from(id).next().is_none()
            && bindings.peek().is_some()
            && bindings.all(|(_, binding)| is_last_stop(binding.destination))
    };
    let exchanges: FxHashSet<_> = broker.exchanges().map(|(id, _)| id).filter(|&id| parks_all(id)).collect();
    let parking = broker.queues().filter(|(_, queue)| {
        let name = queue.settings.dead_letter_exchange.as_ref();
        name.and_then(|name| exchange_in(broker, queue.vhost, name)).is_some_and(|id| exchanges.contains(&id))
    });
    parking.map(|(id, _)| id).collect()
}
