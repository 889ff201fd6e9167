//! Gives each node a column.

use super::{Graph, sort_by};

/// Columns such that only the edges that close a cycle point left.
pub fn ranks(graph: &Graph) -> Vec<usize> {
    let after = without_cycles(graph);
    let mut waiting_for = vec![0_usize; after.len()];
    after.iter().flatten().for_each(|&next| waiting_for[next] += 1);
    let mut sorted: Vec<usize> = (0..after.len()).filter(|&node| waiting_for[node] == 0).collect();
    let sources = sorted.len();
    let mut ranks = vec![0; after.len()];
    let mut done = 0;
    while let Some(&node) = sorted.get(done) {
        done += 1;
        for &next in &after[node] {
            ranks[next] = ranks[next].max(ranks[node] + 1);
            waiting_for[next] -= 1;
            if waiting_for[next] == 0 {
                sorted.push(next);
            }
        }
    }
    // A source stands next to what it feeds, not at the far left.
    for &source in &sorted[..sources] {
        ranks[source] = after[source].iter().map(|&next| ranks[next] - 1).min().unwrap_or(0);
    }
    ranks
}

/// For each node, those that must stand to its right. Edges are taken as a message would meet them,
/// main ones first, and one that would close a cycle is turned round.
fn without_cycles(graph: &Graph) -> Vec<Vec<usize>> {
    let met = flow_order(graph);
    let mut edges: Vec<usize> = (0..graph.edges.len()).collect();
    sort_by(&mut edges, |index| {
        let edge = graph.edges[index];
        (usize::from(edge.aside) * met.len() + met[edge.from]) as f64
    });
    let mut after = vec![Vec::new(); met.len()];
    let mut seen_by = vec![usize::MAX; met.len()];
    for index in edges {
        let edge = graph.edges[index];
        let mut pending = vec![edge.to];
        while let Some(node) = pending.pop().filter(|_| seen_by[edge.from] != index) {
            if std::mem::replace(&mut seen_by[node], index) != index {
                pending.extend(&after[node]);
            }
        }
        if seen_by[edge.from] != index {
            after[edge.from].push(edge.to);
        } else if edge.from != edge.to {
            after[edge.to].push(edge.from);
        }
    }
    after
}

/// Each node's turn in a breadth-first walk from the sources.
fn flow_order(graph: &Graph) -> Vec<usize> {
    let count = graph.nodes.len();
    let mut targets = vec![Vec::new(); count];
    let mut fed = vec![false; count];
    for edge in &graph.edges {
        targets[edge.from].push(edge.to);
        fed[edge.to] = true;
    }
    let mut turns = vec![usize::MAX; count];
    let mut walk: Vec<usize> = (0..count).filter(|&node| !fed[node]).collect();
    let (mut done, mut turn) = (0, 0);
    // A cycle that no source feeds is entered at its first node.
    for unfed in 0..=count {
        while let Some(&node) = walk.get(done) {
            done += 1;
            if turns[node] == usize::MAX {
                turns[node] = turn;
                turn += 1;
                walk.extend(&targets[node]);
            }
        }
        walk.push(unfed);
    }
    turns
}
