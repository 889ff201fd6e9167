//! Orders each layer so that few edges cross.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::Graph;
use super::layers::{LEFT, Layers, RIGHT, Role};
use crate::sort;

const SWEEPS: usize = 6;
/// A small graph is also tried from shuffled orders: at most this many.
const MOST_SHUFFLES: usize = 24;
/// Neighbours are swapped only where there are no more segments than this.
const MOST_SEGMENTS: usize = 2_000;

/// Starts from the order in which things were written, and leaves it only for fewer crossings. That keeps the
/// picture steady under small edits. The shuffled orders have `effort` cells in all.
pub fn reduce_crossings(layers: &mut Layers, graph: &Graph, effort: usize) {
    fill_as_written(layers, graph);
    let flat: Vec<_> = (graph.edges.iter())
        .filter(|edge| edge.from != edge.to && layers.cells[edge.from].layer == layers.cells[edge.to].layer)
        .collect();
    // Of two orders with as many crossings, the better has more side routes between neighbours.
    let cost = |layers: &Layers| {
        let apart =
            flat.iter().filter(|edge| layers.cells[edge.from].row.abs_diff(layers.cells[edge.to].row) > 1);
        (layers.crossings(), apart.count())
    };
    let mut best = (cost(layers), layers.layers.clone());
    let mut random = Pcg32::new(1, 1);
    for attempt in 0..=MOST_SHUFFLES.min(effort / layers.cells.len()) {
        if best.0.0 == 0 {
            break;
        }
        if attempt > 0 {
            layers.layers.iter_mut().for_each(|layer| sort::by_key(layer, |_| random.next_u32()));
            layers.number_rows();
        }
        let mut earlier = [u64::MAX; 2];
        for side in [LEFT, RIGHT].into_iter().cycle().skip(attempt % 2).take(SWEEPS) {
            sweep(layers, side);
            swap_neighbours(layers);
            let cost = cost(layers);
            if cost < best.0 {
                best = (cost, layers.layers.clone());
            }
            // A sweep that does no better than the last one in its direction has found what there is.
            if cost.0 >= std::mem::replace(&mut earlier[side], cost.0) {
                break;
            }
        }
    }
    layers.layers = best.1;
    layers.number_rows();
}

/// Follows the edges depth first. A node that several side routes lead to comes after the last of them.
fn fill_as_written(layers: &mut Layers, graph: &Graph) {
    let count = graph.nodes.len();
    let (mut leaving, mut inputs) = (vec![Vec::new(); count], vec![0; count]);
    for (index, edge) in graph.edges.iter().enumerate() {
        leaving[edge.from].push(index);
        inputs[edge.to] += usize::from(edge.from != edge.to);
    }
    let starts: Vec<usize> = (0..count).filter(|&node| inputs[node] == 0).chain(0..count).collect();
    let mut seen = vec![false; layers.cells.len()];
    for start in starts {
        let mut pending = vec![(None, start)];
        while let Some((edge, node)) = pending.pop() {
            let chain = edge.and_then(|edge: usize| layers.chains[edge].as_ref());
            let cells = chain
                .iter()
                .flat_map(|chain| &chain.segments)
                .flat_map(|&segment| layers.segments[segment].cells);
            inputs[node] -= usize::from(edge.is_some_and(|edge| graph.edges[edge].from != node));
            let enters = !seen[node]
                && (inputs[node] == 0 || edge.is_none_or(|edge| !graph.edges[edge].is_side_route));
            for cell in cells.filter(|&cell| cell >= count).chain(enters.then_some(node)) {
                if !std::mem::replace(&mut seen[cell], true) {
                    layers.layers[layers.cells[cell].layer].push(cell);
                }
            }
            if enters {
                let edges = in_drawing_order(&leaving[node], layers, graph);
                pending.extend(edges.into_iter().rev().map(|edge| (Some(edge), graph.edges[edge].to)));
            }
        }
    }
    layers.number_rows();
}

/// Main edges come first. Downwards, those to later rows run through the middle of the earlier rows.
fn in_drawing_order(edges: &[usize], layers: &Layers, graph: &Graph) -> Vec<usize> {
    let (mut main, side): (Vec<usize>, Vec<usize>) =
        edges.iter().partition(|&&edge| !graph.edges[edge].is_side_route);
    if graph.style.is_down() {
        let layer = |&edge: &usize| layers.cells[graph.edges[edge].to].layer;
        sort::by_key(&mut main, layer);
        let rows = main
            .chunk_by(|one, other| layer(one) == layer(other))
            .map(|row| row.split_at(row.len().div_ceil(2)));
        main = rows
            .clone()
            .map(|(left, _)| left)
            .chain(rows.rev().map(|(_, right)| right))
            .flatten()
            .copied()
            .collect();
    }
    main.extend(side);
    main
}

/// Sorts each layer in turn by the mean place of its cells' neighbours on `side`. A cell with none keeps its row.
fn sweep(layers: &mut Layers, side: usize) {
    let mut places = vec![0.0; layers.cells.len()];
    for layer in layers.sweep(side) {
        let Layers { cells, segments, layers: all, .. } = layers;
        let is_led = |cell: &usize| !cells[*cell].segments[side].is_empty();
        let mut led: Vec<usize> = all[layer].iter().copied().filter(is_led).collect();
        for &cell in &led {
            let own = &cells[cell].segments[side];
            places[cell] = own.iter().map(|&segment| places[segments[segment].cells[side]]).sum::<f64>()
                / own.len() as f64;
        }
        sort::by_key(&mut led, |&cell| places[cell]);
        // A layer of labels only passes places on, since its own order among equals means nothing.
        let passes_on =
            led.len() == all[layer].len() && led.iter().all(|&cell| cells[cell].role != Role::Node);
        all[layer].iter_mut().filter(|cell| is_led(cell)).zip(led).for_each(|(slot, cell)| *slot = cell);
        for (row, &cell) in all[layer].iter().enumerate() {
            cells[cell].row = row;
            if !passes_on {
                places[cell] = row as f64;
            }
        }
    }
}

/// Swaps two cells that stand next to each other wherever fewer of their segments then cross.
fn swap_neighbours(layers: &mut Layers) {
    if layers.segments.len() > MOST_SEGMENTS {
        return;
    }
    for layer in 0..layers.layers.len() {
        for row in (1..layers.layers[layer].len()).chain((1..layers.layers[layer].len()).rev()) {
            let (upper, lower) = (layers.layers[layer][row - 1], layers.layers[layer][row]);
            let mut gain = 0;
            for side in [LEFT, RIGHT] {
                for (first, one) in layers.neighbours(upper, side) {
                    gain += layers
                        .neighbours(lower, side)
                        .map(|(second, other)| {
                            one.row.cmp(&other.row) as i64 * (first.edges * second.edges) as i64
                        })
                        .sum::<i64>();
                }
            }
            if gain > 0 {
                layers.layers[layer].swap(row - 1, row);
                (layers.cells[upper].row, layers.cells[lower].row) = (row, row - 1);
            }
        }
    }
}

impl Layers {
    fn number_rows(&mut self) {
        for layer in &self.layers {
            layer.iter().enumerate().for_each(|(row, &cell)| self.cells[cell].row = row);
        }
    }

    /// A turn that passes other nodes is drawn straight across the flow, and so cuts the lines that fan out from its ends.
    pub fn crossings_at_turns(&self) -> u64 {
        let at_turn = |turn: usize| {
            let side = if self.cells[turn].segments[LEFT].is_empty() { RIGHT } else { LEFT };
            let ends = self.neighbours(turn, side).map(|(_, end)| end);
            let rows = ends.clone().map(|end| end.row);
            let passes = rows.clone().max().unwrap_or(0) - rows.min().unwrap_or(0) > 1;
            // Beside the turn, one line can go straight on.
            ends.filter(|_| passes)
                .map(|end| end.segments[1 - side].len().saturating_sub(2) as u64)
                .sum::<u64>()
        };
        (0..self.cells.len()).filter(|&cell| self.cells[cell].role == Role::Turn).map(at_turn).sum()
    }

    /// Counts inversions between neighbouring layers with a Fenwick tree.
    pub fn crossings(&self) -> u64 {
        let mut total = 0;
        for pair in self.layers.windows(2) {
            let (mut tree, mut earlier) = (vec![0_u64; pair[1].len() + 1], 0);
            for &cell in &pair[0] {
                for (segment, other) in self.neighbours(cell, RIGHT) {
                    total += earlier * segment.edges;
                    let mut at = other.row + 1;
                    while at > 0 {
                        total -= tree[at] * segment.edges;
                        at &= at - 1;
                    }
                }
                for (segment, other) in self.neighbours(cell, RIGHT) {
                    earlier += segment.edges;
                    let mut at = other.row + 1;
                    while at < tree.len() {
                        tree[at] += segment.edges;
                        at += at & at.wrapping_neg();
                    }
                }
            }
        }
        total
    }
}
