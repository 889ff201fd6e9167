//! Chooses the probes: the scenario's own messages, and then one for each binding and queue that those miss.

use std::rc::Rc;

use petgraph::graph::NodeIndex;
use petgraph::visit::{DfsPostOrder, EdgeRef};
use rustc_hash::FxHashSet;

use super::flow::{Flow, Step};
use super::samples::exchange_in;
use super::{IncidentKind, Location, Probe};
use crate::broker::{Binding, Destination, DropReason, ExchangeId, QueueId};
use crate::scenario::{Action, DIRECT_REPLY_TO, Messages, Scenario};

/// One kind of message that a producer or an `at` line publishes to one exchange.
pub struct Publication<'a> {
    pub sender: Rc<Location>,
    pub exchange: ExchangeId,
    pub probe: Probe,
    pub messages: &'a Messages,
    /// The queues that it reaches first.
    pub queues: Vec<QueueId>,
    /// How many of them one message reaches. Those behind random exchanges count as one.
    pub copies: usize,
}

/// How messages come to a queue.
#[derive(Clone, Copy, Debug, Default)]
pub struct QueueInput {
    /// Straight from a publisher: the scenario's, or one that a binding implies.
    pub originals: bool,
    pub dead_letters: bool,
    /// Whether any route from an exchange leads here.
    pub routed: bool,
    /// The scenario's own messages, if only after a rejection.
    pub traffic: bool,
    /// The most queues with a TTL that a message can pass from here on, this one included.
    pub waits: usize,
}

pub fn send_all<'a>(flow: &mut Flow, scenario: &'a Scenario) -> (Vec<Publication<'a>>, Vec<QueueInput>) {
    let mut entries = Vec::new();
    let publications = send_traffic(flow, scenario, &mut entries);
    probe_bindings(flow, &mut entries);
    probe_by_name(flow, &mut entries);
    (publications, inputs(flow, &entries))
}

/// The pairs of key and headers that occur. Lists move in step; weights make every pair possible.
fn varieties(messages: &Messages) -> impl Iterator<Item = Probe> {
    let keys = &messages.routing_key.choices;
    let tables: Rc<[_]> = messages.headers.choices.iter().cloned().map(Rc::new).collect();
    let is_in_step = messages.routing_key.weights.is_empty();
    let step = if is_in_step { greatest_common_divisor(keys.len(), tables.len()) } else { 1 };
    let has_ttl = messages.expiration.choices.iter().any(Option::is_some);
    // A direct reply goes to its client alone, and so has no way to follow.
    let reply_to = messages.reply_to.as_deref().filter(|name| *name != DIRECT_REPLY_TO).map(Rc::<str>::from);
    keys.iter().enumerate().flat_map(move |(turn, key)| {
        let (key, tables, reply_to) = (Rc::<str>::from(key.as_str()), tables.clone(), reply_to.clone());
        (turn % step..tables.len()).step_by(step).map(move |index| Probe {
            key: key.clone(),
            pattern: None,
            headers: tables[index].clone(),
            is_traffic: true,
            has_ttl,
            federation_hops: 0,
            reply_to: reply_to.clone(),
        })
    })
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

fn send_traffic<'a>(
    flow: &mut Flow,
    scenario: &'a Scenario,
    entries: &mut Vec<NodeIndex>,
) -> Vec<Publication<'a>> {
    let by_producers =
        scenario.producers.iter().filter(|producer| producer.count != Some(0)).map(|producer| {
            (Location::node(producer.line, &producer.key), &producer.exchanges[..], &producer.messages)
        });
    let by_lines = scenario.timeline.iter().filter_map(|timed| {
        let Action::Publish { exchange, messages, .. } = &timed.action else { return None };
        Some((Location::action(timed), std::slice::from_ref(&exchange.name), &**messages))
    });
    let (broker, mut publications) = (flow.topology.broker(), Vec::new());
    for (sender, names, messages) in by_producers.chain(by_lines) {
        let sender = Rc::new(sender);
        let if_unrouted = if messages.mandatory {
            IncidentKind::Returned
        } else {
            IncidentKind::Dropped(DropReason::Unroutable)
        };
        for exchange in names.iter().filter_map(|name| broker.exchange_id(sender.item.vhost(), name)) {
            for probe in varieties(messages) {
                let node = flow.enter(Destination::Exchange(exchange), &probe);
                flow.explore();
                let queues: Vec<_> =
                    flow.graph.neighbors(node).filter_map(|next| flow.queue_at(next)).collect();
                if !flow.spend(4 + queues.len() / 4) {
                    return publications;
                }
                flow.note_if_unrouted(node, if_unrouted, &sender);
                entries.push(node);
                let picks = flow.graph.edges(node).filter(|edge| matches!(edge.weight(), Step::Pick)).count();
                let (sender, copies) = (sender.clone(), queues.len() - picks.saturating_sub(1));
                publications.push(Publication { sender, exchange, probe, messages, queues, copies });
            }
        }
    }
    publications
}

/// A probe is only a guess at what passes a binding, so it is not needed where other probes come by. The bindings
/// therefore take turns, from those that apps most likely publish to, to those that wait for dead letters.
fn probe_bindings(flow: &mut Flow, entries: &mut Vec<NodeIndex>) {
    let broker = flow.topology.broker();
    let dead_letter_exchanges: FxHashSet<_> = (broker.queues())
        .filter_map(|(_, queue)| {
            exchange_in(broker, queue.vhost, queue.settings.dead_letter_exchange.as_ref()?)
        })
        .collect();
    let turn = |binding: &Binding| {
        let stage = match binding.destination {
            Destination::Exchange(_) => 0,
            Destination::Queue(id) => 1 + usize::from(broker.queue(id).settings.message_ttl.is_some()),
        };
        stage + 3 * usize::from(dead_letter_exchanges.contains(&binding.source))
    };
    let mut turns: [Vec<_>; 6] = Default::default();
    broker.bindings().for_each(|(id, binding)| turns[turn(binding)].push(id));
    let any = Probe::default();
    for ids in turns {
        for binding in ids.into_iter().filter(|id| !flow.crossed.contains(id)).collect::<Vec<_>>() {
            let binding = broker.binding(binding);
            entries.push(match binding.destination {
                Destination::Queue(id) if !flow.tells_apart(id) => flow.enter(binding.destination, &any),
                _ => flow.enter(binding.destination, &Probe::drawn_from(broker, binding)),
            });
        }
        flow.explore();
    }
}

/// Only its name leads to a queue that no other probe reaches. Queues with a TTL go last, as above.
fn probe_by_name(flow: &mut Flow, entries: &mut Vec<NodeIndex>) {
    let (topology, any) = (flow.topology, Probe::default());
    for has_ttl in [false, true] {
        let reached: FxHashSet<_> =
            flow.graph.node_indices().filter_map(|node| flow.queue_at(node)).collect();
        let in_turn = topology.queues().filter(|queue| queue.live.settings.message_ttl.is_some() == has_ttl);
        for queue in in_turn.filter(|queue| !reached.contains(&queue.id)) {
            entries.push(flow.enter(Destination::Queue(queue.id), &any.with_key(&queue.live.name)));
        }
        flow.explore();
    }
}

fn inputs(flow: &Flow, entries: &[NodeIndex]) -> Vec<QueueInput> {
    let graph = &flow.graph;
    let mut inputs = vec![QueueInput::default(); flow.topology.queue_slots()];
    let (mut is_entry, mut is_dead) = (vec![false; graph.node_count()], vec![false; graph.node_count()]);
    entries.iter().for_each(|node| is_entry[node.index()] = true);
    for edge in graph.edge_references().filter(|edge| matches!(edge.weight(), Step::Die(_))) {
        is_dead[edge.target().index()] = true;
    }
    for edge in graph.edge_references() {
        if let Some(queue) = flow.queue_at(edge.target()) {
            let input = &mut inputs[queue.index()];
            input.routed = true;
            input.originals |= is_entry[edge.source().index()];
            input.dead_letters |= is_dead[edge.source().index()];
        }
    }
    let (mut waits, mut search) = (vec![0; graph.node_count()], DfsPostOrder::empty(graph));
    for &entry in entries {
        search.move_to(entry);
        while let Some(node) = search.next(graph) {
            let further = graph.neighbors(node).map(|next| waits[next.index()]).max();
            waits[node.index()] = further.unwrap_or(0);
            let Some(queue) = flow.queue_at(node) else { continue };
            let has_ttl = flow.topology.broker().queue(queue).settings.message_ttl.is_some();
            waits[node.index()] += usize::from(has_ttl && further.is_some());
            let input = &mut inputs[queue.index()];
            input.originals |= is_entry[node.index()];
            input.traffic |= flow.probe(node).is_traffic;
            input.waits = input.waits.max(waits[node.index()]);
        }
    }
    inputs
}
