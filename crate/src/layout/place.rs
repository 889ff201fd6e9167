//! Gives each cell its height on the page: as level with its neighbours as the column's order allows.

use super::layers::{Cell, LEFT, Layers, RIGHT};

/// Leaves room for the tally of drops that sits on top of a node.
const NODE_GAP: f64 = 38.0;
const EDGE_GAP: f64 = 10.0;
const ROUNDS: usize = 4;
/// The weight of a cell that has no wish of its own, and yields to those that have.
const YIELDING: f64 = 1e-6;
/// The weight of a cell on a side route, which bends so that the main flow need not.
const ASIDE: f64 = 1e-3;

pub fn place(layers: &mut Layers) {
    for side in [LEFT, RIGHT].into_iter().cycle().take(ROUNDS * 2) {
        for column in layers.sweep(side) {
            settle(layers, column, |layers, cell| {
                level_with(layers, cell, side).map_or((cell.y, YIELDING), |y| (y, weight(cell)))
            });
        }
    }
    // Everything is now centred on what it feeds, where there was room. Straighten what is left.
    for column in layers.sweep(LEFT) {
        settle(layers, column, |layers, cell| {
            let straight = level_with(layers, cell, LEFT).filter(|_| runs_on(layers, cell));
            (straight.unwrap_or(cell.y), weight(cell))
        });
    }
}

fn weight(cell: &Cell) -> f64 {
    if !cell.is_node && cell.ties[LEFT][0].aside { ASIDE } else { 1.0 }
}

/// Whether a cell only continues or ends a main line that does not branch on the way to it.
fn runs_on(layers: &Layers, cell: &Cell) -> bool {
    let [tie] = cell.ties[LEFT][..] else { return false };
    let branches = layers.cells[tie.other].ties[RIGHT].iter().filter(|tie| !tie.aside).count();
    !tie.aside && branches == 1 && (!cell.is_node || cell.ties[RIGHT].is_empty())
}

/// Midway between the neighbours on one side. Side routes count only where there is no main one.
fn level_with(layers: &Layers, cell: &Cell, side: usize) -> Option<f64> {
    let ties = &cell.ties[side];
    let only_asides = ties.iter().all(|tie| tie.aside);
    let heights = (ties.iter().filter(|tie| only_asides || !tie.aside))
        .map(|tie| layers.cells[tie.other].y + tie.other_port - tie.port);
    Some((heights.clone().reduce(f64::min)? + heights.reduce(f64::max)?) / 2.0)
}

/// Cells that have run into each other and move as one.
struct Stack {
    cells: usize,
    weight: f64,
    top: f64,
}

/// Moves a column's cells as near their wishes (a height and a weight) as they can get without
/// touching or changing order: isotonic regression, by pooling adjacent violators.
fn settle(layers: &mut Layers, column: usize, wish: impl Fn(&Layers, &Cell) -> (f64, f64)) {
    let mut offsets = Vec::new();
    let mut stacks: Vec<Stack> = Vec::new();
    let mut upper: Option<&Cell> = None;
    let mut offset = 0.0;
    for cell in layers.columns[column].iter().map(|&cell| &layers.cells[cell]) {
        if let Some(upper) = upper.replace(cell) {
            offset += upper.below + cell.above + if cell.is_node { NODE_GAP } else { EDGE_GAP };
        }
        offsets.push(offset);
        let (y, weight) = wish(layers, cell);
        let mut stack = Stack { cells: 1, weight, top: y - offset };
        while let Some(last) = stacks.pop_if(|last| last.top > stack.top) {
            let weight = last.weight + stack.weight;
            let top = (last.top * last.weight + stack.top * stack.weight) / weight;
            stack = Stack { cells: last.cells + stack.cells, weight, top };
        }
        stacks.push(stack);
    }
    let tops = stacks.iter().flat_map(|stack| std::iter::repeat_n(stack.top, stack.cells));
    for ((&cell, top), offset) in layers.columns[column].iter().zip(tops).zip(offsets) {
        layers.cells[cell].y = (top + offset).round();
    }
}
