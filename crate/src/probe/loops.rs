//! Finds the ways by which a message comes back to where it was.

use std::collections::VecDeque;

use petgraph::Direction::Incoming;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{EdgeReference, NodeIndex};
use petgraph::visit::{EdgeFiltered, EdgeRef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::{Flow, Step};
use super::{Evidence, Incident, IncidentKind, QueueInput};
use crate::broker::{DeathReason, Destination, DropReason, QueueId};

/// The search for the queues of one cycle, which are only there to be shown, looks at so many steps.
const MOST_SEARCHED: usize = 256;

/// The strongly connected components of the graph, by the steps of some kinds only.
struct Cycles<'f> {
    flow: &'f Flow<'f>,
    allows: fn(Step) -> bool,
    /// The strongly connected component of each node, by node index.
    components: Vec<usize>,
}

impl<'f> Cycles<'f> {
    fn by(flow: &'f Flow<'f>, allows: fn(Step) -> bool) -> Self {
        let mut components = vec![0; flow.graph.node_count()];
        let graph = EdgeFiltered::from_fn(&flow.graph, |edge| allows(*edge.weight()));
        for (number, nodes) in kosaraju_scc(&graph).into_iter().enumerate() {
            nodes.into_iter().for_each(|node| components[node.index()] = number);
        }
        Self { flow, allows, components }
    }

    fn contains(&self, edge: EdgeReference<Step>) -> bool {
        (self.allows)(*edge.weight())
            && self.components[edge.source().index()] == self.components[edge.target().index()]
    }

    /// The queues on the shortest way round that starts with `first`, or `None` if that is too far to look for.
    fn queues_around(&self, first: EdgeReference<Step>) -> Option<Vec<QueueId>> {
        let graph = &self.flow.graph;
        let closing = graph.edges_directed(first.source(), Incoming).take(MOST_SEARCHED);
        let last: FxHashSet<_> =
            closing.filter(|edge| self.contains(*edge)).map(|edge| edge.source()).collect();
        let mut previous = FxHashMap::from_iter([(first.target(), first.source())]);
        let (mut open, mut left) = (VecDeque::from([first.target()]), MOST_SEARCHED);
        while let Some(node) = open.pop_front() {
            if last.contains(&node) {
                let back = std::iter::successors(Some(node), |node| previous.get(node).copied());
                let mut queues: Vec<_> = back.filter_map(|node| self.flow.queue_at(node)).collect();
                queues.reverse();
                return Some(queues);
            }
            for edge in graph.edges(node).take(left) {
                left -= 1;
                if self.contains(edge)
                    && edge.target() != first.source()
                    && !previous.contains_key(&edge.target())
                {
                    previous.insert(edge.target(), node);
                    open.push_back(edge.target());
                }
            }
        }
        None
    }
}

fn is_failure(step: Step) -> bool {
    matches!(step, Step::Die(DeathReason::Rejected) | Step::Retry(_))
}

fn is_wait(step: Step) -> bool {
    matches!(step, Step::Die(DeathReason::Expired | DeathReason::MaxLength) | Step::Release)
}

pub fn incidents<'f>(flow: &'f Flow<'f>, inputs: &[QueueInput]) -> Vec<Incident> {
    let all = Cycles::by(flow, |_| true);
    let edges: Vec<_> = flow.graph.edge_references().filter(|edge| all.contains(*edge)).collect();
    if edges.is_empty() {
        return Vec::new();
    }
    let by_the_broker = Cycles::by(flow, |step| {
        matches!(step, Step::Route | Step::Pick | Step::Release | Step::Die(_)) && !is_failure(step)
    });
    let without_wait = Cycles::by(flow, |step| !is_wait(step));
    let without_failure = Cycles::by(flow, |step| !is_failure(step));

    let (mut incidents, mut noted) = (Vec::new(), FxHashSet::default());
    for &edge in &edges {
        let (step, Some(queue)) = (*edge.weight(), flow.queue_at(edge.source())) else { continue };
        let (kind, cycles) = match step {
            _ if is_failure(step) && without_wait.contains(edge) => (IncidentKind::Looping, &without_wait),
            _ if is_failure(step) => (IncidentKind::Retried, &all),
            Step::Die(_) => (flow.undeliverable(queue, DropReason::DeadLetterCycle), &by_the_broker),
            _ => (IncidentKind::Looping, &without_failure),
        };
        if cycles.contains(edge)
            && let Some(location) = flow.sender(edge.source(), step)
            && noted.insert((kind, location.line))
        {
            let around = cycles.queues_around(edge);
            let evidence =
                Evidence::Cycle { is_whole: around.is_some(), queues: around.unwrap_or(vec![queue]) };
            incidents.push(Incident { kind, location, evidence });
        }
    }
    incidents.extend(duplicates(&all, &edges, inputs));
    incidents
}

/// An exchange that returns a failed message to its queue gives it again to the other queues that had the original.
fn duplicates(cycles: &Cycles, edges: &[EdgeReference<Step>], inputs: &[QueueInput]) -> Vec<Incident> {
    let flow = cycles.flow;
    let failures: FxHashMap<NodeIndex, _> =
        edges.iter().filter(|edge| is_failure(*edge.weight())).map(|edge| (edge.source(), *edge)).collect();
    let (mut incidents, mut noted, mut visited) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
    for node in edges.iter().map(EdgeRef::source).filter(|node| visited.insert(*node)) {
        let Destination::Exchange(exchange) = flow.place(node) else { continue };
        let returns = flow.graph.edges(node).filter(|edge| cycles.contains(*edge));
        let failing: Vec<_> = returns.filter_map(|edge| failures.get(&edge.target())).collect();
        // Each failing queue is blamed for the one before it, so that the evidence names them all.
        let next: FxHashMap<_, _> = (failing.iter().zip(failing.iter().cycle().skip(1)))
            .map(|(own, next)| (own.source(), next))
            .collect();
        let copies = flow.graph.edges(node).filter(|edge| !matches!(edge.weight(), Step::Pick));
        for target in copies.map(|edge| edge.target()) {
            if let Some(&&failure) = next.get(&target).copied().or(failing.first())
                && let Some(failed_in) = flow.queue_at(failure.source())
                && let Some(queue) = flow.queue_at(target).and_then(|id| flow.topology.queue(id))
                && queue.id != failed_in
                && inputs[queue.id.index()].originals
                && noted.insert(queue.id)
            {
                let queues = cycles.queues_around(failure).unwrap_or(vec![failed_in]);
                let evidence = Evidence::Resent { exchange, queues };
                incidents.push(Incident {
                    kind: IncidentKind::Duplicated,
                    location: queue.location(),
                    evidence,
                });
            }
        }
    }
    incidents
}
