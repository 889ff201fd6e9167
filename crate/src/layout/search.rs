//! Tries several ways to rank and order the nodes, and keeps the one in which the fewest edges cross.

use super::junctions::Junctions;
use super::layers::Layers;
use super::{Edge, Graph, order, rank, rows};
use crate::sort;

/// The effort, in cells that are ordered, for a ranking that is tried in earnest.
const THOROUGH: usize = 1_000;
/// The effort for one that only moves a node, and for all of those together.
const QUICK: usize = 150;
const MOST_EFFORT: usize = 4_500;
/// Nodes are moved only in a graph of up to this many cells, and a smaller graph counts as having the least.
const MOST_CELLS: usize = 375;
const LEAST_CELLS: usize = 75;

/// A graph of more edges than this is not laid out a second time with junctions.
const MOST_JOINED: usize = 500;

struct Attempt {
    /// Of the real nodes.
    ranks: Vec<usize>,
    layers: Layers,
    crossings: u64,
    /// Whether the width has split a rank so that a side route no longer stays within it.
    is_split: bool,
}

/// The layers of `graph` or, where fewer edges cross that way, of the junctions that come with them.
pub fn best_layers(graph: &Graph) -> (Layers, Option<Junctions>) {
    let plain = first_attempt(graph, None);
    let junctions =
        (plain.crossings > 0 && graph.edges.len() <= MOST_JOINED).then(|| Junctions::of(graph)).flatten();
    let joined = junctions.as_ref().map(|junctions| first_attempt(graph, Some(junctions)));
    let joined = joined.filter(|joined| joined.crossings < plain.crossings);
    let junctions = junctions.filter(|_| joined.is_some());
    (with_nodes_moved(graph, junctions.as_ref(), joined.unwrap_or(plain)).layers, junctions)
}

/// Side routes stand beside the main flow, unless fewer edges cross with them in line, or the width
/// leaves no room beside.
fn first_attempt(graph: &Graph, junctions: Option<&Junctions>) -> Attempt {
    let beside = Attempt::new(graph, junctions, rank::with_side_routes_beside(graph), THOROUGH);
    let to_beat = beside.crossings + u64::from(beside.is_split);
    let may_differ = to_beat > 0 && graph.edges.iter().any(|edge| edge.is_side_route);
    let in_line = may_differ.then(|| Attempt::new(graph, junctions, rank::in_line(graph), THOROUGH));
    in_line.filter(|in_line| in_line.crossings < to_beat).unwrap_or(beside)
}

/// A node that stands one rank later or earlier lets other edges pass it. Those with the most edges are tried first.
fn with_nodes_moved(graph: &Graph, junctions: Option<&Junctions>, mut best: Attempt) -> Attempt {
    // Downwards, the width decides the rows, whatever the ranks.
    if best.crossings == 0 || graph.style.is_down() {
        return best;
    }
    let mut degrees = vec![0; graph.nodes.len()];
    graph.edges.iter().flat_map(|edge| [edge.from, edge.to]).for_each(|node| degrees[node] += 1);
    let mut nodes = Vec::from_iter((0..degrees.len()).filter(|&node| degrees[node] > 1));
    sort::by_key(&mut nodes, |&node| -degrees[node]);
    let cells = best.layers.cells.len();
    let mut tries = if cells > MOST_CELLS { 0 } else { MOST_EFFORT / cells.max(LEAST_CELLS) };
    let moves = Vec::from_iter(
        [rank::pushed, rank::pulled]
            .into_iter()
            .flat_map(|shift| nodes.iter().map(move |&node| (shift, node))),
    );
    let mut untried = moves.len();
    for &(shift, node) in moves.iter().cycle() {
        if best.crossings == 0 || tries == 0 || untried == 0 {
            break;
        }
        untried -= 1;
        let ranks = shift(graph, &best.ranks, node);
        if ranks != best.ranks {
            tries -= 1;
            let moved = Attempt::new(graph, junctions, ranks, QUICK);
            if moved.crossings < best.crossings {
                (best, untried) = (moved, moves.len());
            }
        }
    }
    best
}

impl Attempt {
    fn new(real: &Graph, junctions: Option<&Junctions>, ranks: Vec<usize>, effort: usize) -> Self {
        let (graph, all) =
            junctions.map_or_else(|| (real, ranks.clone()), |it| (&it.graph, it.ranks(&ranks)));
        let ordered = |ranks: &[usize]| {
            let mut layers = Layers::new(graph, ranks);
            order::reduce_crossings(&mut layers, graph, effort);
            layers
        };
        let (mut layers, mut is_split) = (ordered(&all), false);
        let rows = graph.style.is_down().then(|| rows::split_wide_ranks(graph, &layers, &all));
        if let Some(rows) = rows.filter(|rows| *rows != all) {
            let leaves_its_row =
                |edge: &Edge| all[edge.from] == all[edge.to] && rows[edge.from] != rows[edge.to];
            (layers, is_split) = (ordered(&rows), graph.edges.iter().any(leaves_its_row));
        }
        Self { ranks, crossings: layers.crossings() + layers.crossings_at_turns(), layers, is_split }
    }
}
