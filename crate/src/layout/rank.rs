//! Gives each node a rank: its column, or its row if the flow is downwards.

use std::collections::VecDeque;

use super::Graph;
use crate::sort;

/// `later` stands at least `distance` ranks after `earlier`.
#[derive(Clone, Copy)]
struct Constraint {
    earlier: usize,
    later: usize,
    distance: usize,
}

/// Every edge leads to a later rank, except those that close a cycle.
pub fn in_line(graph: &Graph) -> Vec<usize> {
    let walk = Walk::of(graph);
    let edges = walk.edges.iter().map(|&index| graph.edges[index]);
    solve(graph.nodes.len(), edges.map(|edge| Constraint { earlier: edge.from, later: edge.to, distance: 1 }))
}

/// A side route leads to a node of the same rank. From there the flow runs backwards if it returns to the main
/// flow, as a retry loop does, or if it would otherwise add a column. A reply queue is already on the way back.
pub fn with_side_routes_beside(graph: &Graph) -> Vec<usize> {
    let walk = Walk::of(graph);
    let is_main = |node: usize| walk.side_routes_taken[node] == 0;
    let mut feeds_a_source = vec![false; graph.nodes.len()];
    graph.edges.iter().for_each(|edge| feeds_a_source[edge.from] |= graph.nodes[edge.to].is_source);
    let ranks_with = |runs_back: &[bool]| {
        let edges = walk.edges.iter().map(|&index| graph.edges[index]);
        let constraints =
            edges.filter(|edge| !is_main(edge.to) || (is_main(edge.from) && !edge.is_side_route));
        solve(
            graph.nodes.len(),
            constraints.map(|edge| match (edge.is_side_route, runs_back[edge.from]) {
                (true, _) if !feeds_a_source[edge.to] => {
                    Constraint { earlier: edge.from, later: edge.to, distance: 0 }
                }
                (true, _) | (false, true) => Constraint { earlier: edge.to, later: edge.from, distance: 1 },
                (false, false) => Constraint { earlier: edge.from, later: edge.to, distance: 1 },
            }),
        )
    };
    let mut sources = vec![Vec::new(); graph.nodes.len()];
    graph.edges.iter().for_each(|edge| sources[edge.to].push(edge.from));
    let side_nodes_leading_to = |is_goal: &dyn Fn(usize) -> bool| {
        let mut leads = vec![false; graph.nodes.len()];
        let mut pending: Vec<usize> = (0..leads.len()).filter(|&node| is_goal(node)).collect();
        while let Some(node) = pending.pop() {
            for &source in sources[node].iter().filter(|&&source| !is_main(source)) {
                if !std::mem::replace(&mut leads[source], true) {
                    pending.push(source);
                }
            }
        }
        leads
    };
    let ranks = ranks_with(&side_nodes_leading_to(&is_main));
    let last = |ranks: &[usize]| ranks.iter().copied().max();
    let last_main = (0..ranks.len()).filter(|&node| is_main(node)).map(|node| ranks[node]).max();
    if graph.style.is_down() || last(&ranks) == last_main {
        return ranks;
    }
    let turned = ranks_with(&side_nodes_leading_to(&|node| is_main(node) || Some(ranks[node]) > last_main));
    if last(&turned) < last(&ranks) { turned } else { ranks }
}

/// `ranks` with `node` one rank later, and with it whatever must stay after it or beside it.
pub fn pushed(graph: &Graph, ranks: &[usize], node: usize) -> Vec<usize> {
    let (mut later, mut pending) = (ranks.to_vec(), vec![node]);
    while let Some(node) = pending.pop() {
        if later[node] == ranks[node] {
            later[node] += 1;
            let ends = graph.edges.iter().flat_map(|edge| [(edge.from, edge.to), (edge.to, edge.from)]);
            let close = ends
                .filter(|&(own, other)| own == node && (ranks[node]..=later[node]).contains(&ranks[other]));
            pending.extend(close.map(|(_, other)| other));
        }
    }
    without_gaps(&later)
}

/// The same, but one rank earlier.
pub fn pulled(graph: &Graph, ranks: &[usize], node: usize) -> Vec<usize> {
    let mirrored = |ranks: &[usize]| Vec::from_iter(ranks.iter().map(|rank| ranks.len() - rank));
    without_gaps(&mirrored(&pushed(graph, &mirrored(ranks), node)))
}

pub fn without_gaps(ranks: &[usize]) -> Vec<usize> {
    let mut used = ranks.to_vec();
    sort::by_key(&mut used, |&rank| rank);
    used.dedup();
    ranks.iter().map(|rank| used.partition_point(|other| other < rank)).collect()
}

/// The lowest ranks that meet the constraints. One that would close a cycle is turned round.
fn solve(count: usize, constraints: impl Iterator<Item = Constraint>) -> Vec<usize> {
    let mut after: Vec<Vec<(usize, usize)>> = vec![Vec::new(); count];
    let mut seen_by = vec![usize::MAX; count];
    for (index, Constraint { earlier, later, distance }) in constraints.enumerate() {
        let mut pending = vec![later];
        while let Some(node) = pending.pop().filter(|_| seen_by[earlier] != index) {
            if std::mem::replace(&mut seen_by[node], index) != index {
                pending.extend(after[node].iter().map(|&(next, _)| next));
            }
        }
        if seen_by[earlier] != index {
            after[earlier].push((later, distance));
        } else if earlier != later {
            after[later].push((earlier, distance));
        }
    }
    let mut waiting_for = vec![0_usize; count];
    after.iter().flatten().for_each(|&(next, _)| waiting_for[next] += 1);
    let inputs = waiting_for.clone();
    let mut sorted: Vec<usize> = (0..count).filter(|&node| waiting_for[node] == 0).collect();
    let (mut ranks, mut done) = (vec![0; count], 0);
    while let Some(&node) = sorted.get(done) {
        done += 1;
        for &(next, distance) in &after[node] {
            ranks[next] = ranks[next].max(ranks[node] + distance);
            waiting_for[next] -= 1;
            if waiting_for[next] == 0 {
                sorted.push(next);
            }
        }
    }
    // Edges get shorter in all if a node with more outputs than inputs stands next to what it feeds.
    for &node in sorted.iter().rev().filter(|&&node| after[node].len() > inputs[node]) {
        ranks[node] = after[node].iter().map(|&(next, distance)| ranks[next] - distance).min().unwrap_or(0);
    }
    without_gaps(&ranks)
}

/// A breadth-first walk from the sources, which takes a side route only when no main edge is left.
struct Walk {
    /// By node: the fewest side routes on a way to it.
    side_routes_taken: Vec<usize>,
    /// The edges in the order in which a message would meet them, main ones first.
    edges: Vec<usize>,
}

impl Walk {
    fn of(graph: &Graph) -> Self {
        let count = graph.nodes.len();
        let (mut leaving, mut is_fed) = (vec![Vec::new(); count], vec![false; count]);
        for edge in graph.edges.iter().filter(|edge| edge.from != edge.to) {
            leaving[edge.from].push(edge);
            is_fed[edge.to] = !graph.nodes[edge.to].is_source;
        }
        let (mut turns, mut side_routes_taken, mut turn) = (vec![usize::MAX; count], vec![0; count], 0);
        let mut main: VecDeque<_> = (0..count).filter(|&node| !is_fed[node]).map(|node| (node, 0)).collect();
        let mut side = VecDeque::new();
        // A cycle that no source feeds is entered at its first node.
        let mut unfed = (0..count).map(|node| (node, 0));
        while let Some((node, taken)) = main.pop_front().or_else(|| side.pop_front()).or_else(|| unfed.next())
        {
            if turns[node] == usize::MAX {
                (turns[node], side_routes_taken[node]) = (turn, taken);
                turn += 1;
                for edge in &leaving[node] {
                    let list = if edge.is_side_route { &mut side } else { &mut main };
                    list.push_back((edge.to, taken + usize::from(edge.is_side_route)));
                }
            }
        }
        let mut edges: Vec<usize> = (0..graph.edges.len()).collect();
        sort::by_key(&mut edges, |&index| (graph.edges[index].is_side_route, turns[graph.edges[index].from]));
        Self { side_routes_taken, edges }
    }
}
