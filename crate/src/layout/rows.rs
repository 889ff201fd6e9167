//! Splits the ranks of a downward layout into rows that fit its width.

use rustc_hash::FxHashSet;

use super::Graph;
use super::layers::{LINE_GAP, Layers, ROW_NODE_GAP};

/// Room is kept for at most this many lines to pass a row. Any more run closer together.
const MOST_PASSING: usize = 5;

struct Rows<'a> {
    graph: &'a Graph,
    /// Each rank's nodes, from left to right.
    ranks: Vec<Vec<usize>>,
    /// By node: its neighbours in earlier ranks.
    above: Vec<Vec<usize>>,
    /// By node: its own width, or that of the widest label that leads to it.
    widths: Vec<f64>,
    rows: Vec<Option<usize>>,
    next_row: usize,
}

/// Each node's row. What a row feeds comes straight after it, so that a consumer stays under its queue.
pub fn split_wide_ranks(graph: &Graph, layers: &Layers, ranks: &[usize]) -> Vec<usize> {
    let count = graph.nodes.len();
    let mut rows = Rows {
        graph,
        ranks: vec![Vec::new(); ranks.iter().max().map_or(0, |last| last + 1)],
        above: vec![Vec::new(); count],
        widths: graph.nodes.iter().map(|node| node.size.width).collect(),
        rows: vec![None; count],
        next_row: 0,
    };
    for &node in layers.layers.iter().flatten().filter(|&&cell| cell < count) {
        rows.ranks[ranks[node]].push(node);
    }
    for edge in graph.edges.iter().filter(|edge| ranks[edge.from] != ranks[edge.to]) {
        let (upper, lower) =
            if ranks[edge.from] < ranks[edge.to] { (edge.from, edge.to) } else { (edge.to, edge.from) };
        rows.above[lower].push(upper);
        rows.widths[lower] = rows.widths[lower].max(edge.label.unwrap_or_default().width);
    }
    for rank in 0..rows.ranks.len() {
        let waiting: Vec<usize> = rows.waiting_in(rank).collect();
        rows.add(&waiting, rank, false);
    }
    rows.rows.into_iter().flatten().collect()
}

impl Rows<'_> {
    fn waiting_in(&self, rank: usize) -> impl Iterator<Item = usize> {
        self.ranks.get(rank).into_iter().flatten().copied().filter(|&node| self.rows[node].is_none())
    }

    /// `interrupts` says that these nodes come between two rows of an earlier rank.
    fn add(&mut self, mut nodes: &[usize], rank: usize, interrupts: bool) {
        while !nodes.is_empty() {
            let most = (2..=nodes.len()).take_while(|&count| self.fit(&nodes[..count])).last().unwrap_or(1);
            let (row, rest) = nodes.split_at(nodes.len().div_ceil(nodes.len().div_ceil(most)));
            row.iter().for_each(|&node| self.rows[node] = Some(self.next_row));
            self.next_row += 1;
            nodes = rest;
            if interrupts || !rest.is_empty() {
                let is_ready = |&node: &usize| {
                    !self.above[node].is_empty()
                        && self.above[node].iter().all(|&upper| self.rows[upper].is_some())
                };
                let ready: Vec<usize> = self.waiting_in(rank + 1).filter(is_ready).collect();
                self.add(&ready, rank + 1, true);
            }
        }
    }

    fn fit(&self, row: &[usize]) -> bool {
        let [mut uppers, mut lowers] = [(); 2].map(|()| FxHashSet::default());
        for edge in &self.graph.edges {
            for (upper, lower) in [(edge.from, edge.to), (edge.to, edge.from)] {
                if self.rows[upper].is_some() && self.rows[lower].is_none() && !row.contains(&lower) {
                    uppers.insert(upper);
                    lowers.insert(lower);
                }
            }
        }
        let passing = uppers.len().min(lowers.len()).min(MOST_PASSING);
        let nodes: f64 = row.iter().map(|&node| self.widths[node] + ROW_NODE_GAP).sum();
        nodes - ROW_NODE_GAP + passing as f64 * LINE_GAP <= self.graph.style.width
    }
}
