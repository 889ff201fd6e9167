//! Gives each cell its place across the flow: as level with its neighbours as its layer's order allows.

use super::Style;
use super::layers::{Cell, LEFT, LINE_GAP, Layers, RIGHT, ROW_NODE_GAP, Role};

/// Between two nodes in a column, beside the room for badges.
const COLUMN_NODE_GAP: f64 = 4.0;
/// Lines are kept clear of turns only in a layer of up to this many cells, since the work grows as their square.
const MOST_CLEARED: usize = 100;
/// A rightward layout that is this much taller than its fullest layer is drawn together, though lines then bend.
const MOST_SPRAWL: f64 = 60.0;
const ROUNDS: usize = 4;
/// The weight of a cell that has no wish of its own, and yields to those that have.
const YIELDING: f64 = 1e-6;
/// The weight of a cell on a side route, which bends so that the main flow need not.
const SIDE_ROUTE: f64 = 1e-3;

pub fn place(layers: &mut Layers, style: Style) {
    level(layers, style, None);
    let cells = || layers.layers.iter().flatten().map(|&cell| &layers.cells[cell]);
    let top = cells().map(|cell| cell.y - cell.above).fold(f64::INFINITY, f64::min);
    let bottom = cells().map(|cell| cell.y + cell.below).fold(f64::NEG_INFINITY, f64::max);
    let fullest =
        layers.layers.iter().map(|layer| extent(layers, layer, style).iter().sum()).fold(0.0, f64::max);
    let is_sprawling = !style.is_down() && bottom - top > fullest + MOST_SPRAWL;
    let breadth = if is_sprawling { fullest + MOST_SPRAWL / 2.0 } else { style.breadth() };
    if bottom - top > breadth {
        let start = (top + bottom - breadth) / 2.0;
        level(layers, style, Some((start, start + breadth)));
    }
    if !style.is_down() {
        for layer in 0..layers.layers.len() {
            if layers.layers[layer].len() <= MOST_CLEARED {
                clear_turns(layers, layer, style);
            }
        }
    }
}

/// A turn is drawn as a line from its highest end to its lowest. Lines that start beyond those are kept beyond
/// them until they have passed it.
fn clear_turns(layers: &mut Layers, layer: usize, style: Style) {
    for turn in layers.layers[layer].clone() {
        let cell = &layers.cells[turn];
        let side = if cell.segments[LEFT].is_empty() { RIGHT } else { LEFT };
        let ends = |cell| layers.neighbours(cell, side).map(|(segment, end)| end.y + segment.ports[side]);
        let (top, bottom) = (ends(turn).fold(cell.y, f64::min), ends(turn).fold(cell.y, f64::max));
        let others =
            || layers.layers[layer].iter().filter(|&&other| other != turn).flat_map(|&other| ends(other));
        if cell.role == Role::Turn && others().all(|y| y < top || y > bottom) {
            let cell = &mut layers.cells[turn];
            (cell.above, cell.below) = (cell.above.max(cell.y - top), cell.below.max(bottom - cell.y));
            let wish = |layers: &Layers, cell: usize| {
                (layers.cells[cell].y, if cell == turn { 1.0 } else { YIELDING })
            };
            settle(layers, layer, style, None, &wish);
        }
    }
}

/// Every cell stays between the two `limits`, if there are any.
fn level(layers: &mut Layers, style: Style, limits: Option<(f64, f64)>) {
    for side in [LEFT, RIGHT].into_iter().cycle().take(ROUNDS * 2) {
        for layer in layers.sweep(side) {
            settle(layers, layer, style, limits, &|layers, cell| {
                let anchored = layers.cells[cell].anchor.map(|anchor| layers.cells[anchor].y);
                let wish = anchored.or_else(|| level_with(layers, cell, side));
                wish.map_or((layers.cells[cell].y, YIELDING), |y| (y, weight(layers, cell)))
            });
        }
    }
    // Everything is now centred on what it feeds, where there was room. Straighten what is left.
    for layer in layers.sweep(LEFT) {
        settle(layers, layer, style, limits, &|layers, cell| {
            let straight = level_with(layers, cell, LEFT).filter(|_| continues_a_line(layers, cell));
            (straight.unwrap_or(layers.cells[cell].y), weight(layers, cell))
        });
    }
}

fn weight(layers: &Layers, cell: usize) -> f64 {
    let mut segments = layers.neighbours(cell, LEFT).chain(layers.neighbours(cell, RIGHT));
    let is_aside = layers.cells[cell].anchor.is_some() || segments.all(|(segment, _)| segment.is_side_route);
    if is_aside { SIDE_ROUTE } else { 1.0 }
}

/// Whether a cell only continues or ends a main line that does not branch on the way to it, or labels an
/// edge that runs back to the node before it.
fn continues_a_line(layers: &Layers, index: usize) -> bool {
    let cell = &layers.cells[index];
    let [segment] = cell.segments[LEFT][..] else { return cell.role == Role::Turn };
    let segment = &layers.segments[segment];
    let branches =
        layers.neighbours(segment.cells[LEFT], RIGHT).filter(|(other, _)| !other.is_side_route).count();
    let is_main = !segment.is_side_route
        && branches == 1
        && (cell.role != Role::Node || cell.segments[RIGHT].is_empty());
    is_main || (segment.runs_back && cell.role == Role::Label)
}

/// Midway between the neighbours on one side. Side routes count only for a cell that is on no main route.
fn level_with(layers: &Layers, cell: usize, side: usize) -> Option<f64> {
    let is_aside = weight(layers, cell) == SIDE_ROUTE;
    let heights = (layers.neighbours(cell, side))
        .filter(|(segment, other)| other.role != Role::Turn && (is_aside || !segment.is_side_route))
        .map(|(segment, other)| other.y + segment.ports[side] - segment.ports[1 - side]);
    Some((heights.clone().reduce(f64::min)? + heights.reduce(f64::max)?) / 2.0)
}

fn gap(upper: &Cell, lower: &Cell, style: Style) -> f64 {
    match (upper.role, lower.role, style.is_down()) {
        (Role::Node, Role::Node, true) => ROW_NODE_GAP,
        (Role::Node, Role::Node, false) => COLUMN_NODE_GAP,
        _ => LINE_GAP,
    }
}

/// What the cells of a layer take across the flow, and what the gaps between them take.
fn extent(Layers { cells, .. }: &Layers, members: &[usize], style: Style) -> [f64; 2] {
    [
        members.iter().map(|&cell| cells[cell].link_above + cells[cell].above + cells[cell].below).sum(),
        members.windows(2).map(|pair| gap(&cells[pair[0]], &cells[pair[1]], style)).sum(),
    ]
}

/// Cells that have run into each other and move as one.
struct Block {
    cells: usize,
    weight: f64,
    top: f64,
}

/// Moves a layer's cells as near their wishes (a place and a weight) as they can get without touching or
/// changing order: isotonic regression, by pooling adjacent violators.
fn settle(
    layers: &mut Layers,
    layer: usize,
    style: Style,
    limits: Option<(f64, f64)>,
    wish: &dyn Fn(&Layers, usize) -> (f64, f64),
) {
    let (members, cells) = (&layers.layers[layer], &layers.cells);
    let [solid, gaps] = extent(layers, members, style);
    // Where too many lines pass, they close up, so that the layer is never wider than the limit.
    let squeeze =
        if solid + gaps > style.breadth() { (style.breadth() - solid).max(0.0) / gaps.max(1.0) } else { 1.0 };
    let (mut offsets, mut blocks, mut end) = (Vec::new(), Vec::<Block>::new(), 0.0);
    for (row, &index) in members.iter().enumerate() {
        let cell = &cells[index];
        let gap = row.checked_sub(1).map_or(0.0, |upper| gap(&cells[members[upper]], cell, style));
        let offset = end + gap * squeeze + cell.link_above + cell.above;
        end = offset + cell.below;
        offsets.push(offset);
        let (y, weight) = wish(layers, index);
        let mut block = Block { cells: 1, weight, top: y - offset };
        while let Some(last) = blocks.pop_if(|last| last.top > block.top) {
            let weight = last.weight + block.weight;
            let top = (last.top * last.weight + block.top * block.weight) / weight;
            block = Block { cells: last.cells + block.cells, weight, top };
        }
        blocks.push(block);
    }
    let within = |top: f64| limits.map_or(top.round(), |(first, last)| top.min(last - end).max(first));
    let tops = blocks.iter().flat_map(|block| std::iter::repeat_n(within(block.top), block.cells));
    for ((&cell, top), offset) in layers.layers[layer].iter().zip(tops).zip(offsets) {
        layers.cells[cell].y = top + offset;
    }
}
