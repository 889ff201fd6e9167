//! Orders each column so that few edges cross.

use super::layers::{LEFT, Layers, RIGHT, Tie};
use super::sort_by;

const SWEEPS: usize = 8;

/// Starts from the order in which things were written, and leaves it only for fewer crossings: that
/// keeps the picture steady under small edits.
pub fn untangle(layers: &mut Layers) {
    fill_as_written(layers);
    let mut best = (crossings(layers), layers.columns.clone());
    for side in [LEFT, RIGHT].into_iter().cycle().take(SWEEPS) {
        if best.0 == 0 {
            break;
        }
        sweep(layers, side);
        let count = crossings(layers);
        if count < best.0 {
            best = (count, layers.columns.clone());
        }
    }
    layers.columns = best.1;
    // Edges that must cross do so before their labels, which then stand beside what they lead to.
    let Layers { cells, columns, .. } = layers;
    for column in columns.iter_mut().rev() {
        if !column.iter().any(|&cell| cells[cell].is_node) {
            let target = |cell: usize| cells[cell].ties[RIGHT][0];
            sort_by(column, |cell| spot(cells[target(cell).other].row as f64, target(cell).other_port));
        }
        column.iter().enumerate().for_each(|(row, &cell)| cells[cell].row = row);
    }
}

fn fill_as_written(layers: &mut Layers) {
    let Layers { cells, columns, .. } = layers;
    let mut seen = vec![false; cells.len()];
    let mut pending: Vec<usize> =
        (0..cells.len()).rev().filter(|&cell| cells[cell].ties[LEFT].is_empty()).collect();
    while let Some(index) = pending.pop() {
        if std::mem::replace(&mut seen[index], true) {
            continue;
        }
        let cell = &mut cells[index];
        cell.row = columns[cell.column].len();
        columns[cell.column].push(index);
        let ties = &cell.ties[RIGHT];
        let mut lowest_first: Vec<usize> = (0..ties.len()).rev().collect();
        sort_by(&mut lowest_first, |tie| -ties[tie].port);
        pending.extend(lowest_first.into_iter().map(|tie| ties[tie].other));
    }
}

/// A place in a column: the row, and a fraction for a lower port.
fn spot(row: f64, port: f64) -> f64 {
    row + port / 1024.0
}

/// Sorts each column in turn by the mean place of its cells' neighbours on `side`.
fn sweep(layers: &mut Layers, side: usize) {
    let mut places = vec![0.0; layers.cells.len()];
    for column in layers.sweep(side) {
        let (cells, column) = (&mut layers.cells, &mut layers.columns[column]);
        // A cell with no neighbour on this side stays under the one above it.
        let mut mean = -1.0;
        for &cell in column.iter() {
            let ties = &cells[cell].ties[side];
            if !ties.is_empty() {
                let sum: f64 = ties.iter().map(|tie| spot(places[tie.other], tie.other_port)).sum();
                mean = sum / ties.len() as f64;
            }
            places[cell] = mean;
        }
        sort_by(column, |cell| places[cell]);
        // A column of labels only passes places on: its own order among equals means nothing.
        let has_nodes = column.iter().any(|&cell| cells[cell].is_node);
        for (row, &cell) in column.iter().enumerate() {
            cells[cell].row = row;
            if has_nodes {
                places[cell] = row as f64;
            }
        }
    }
}

/// Counts inversions between neighbouring columns with a Fenwick tree.
fn crossings(layers: &Layers) -> u64 {
    let mut total = 0;
    for pair in layers.columns.windows(2) {
        let ties: Vec<(f64, &Tie)> = (pair[0].iter().map(|&cell| &layers.cells[cell]))
            .flat_map(|cell| cell.ties[RIGHT].iter().map(|tie| (spot(cell.row as f64, tie.port), tie)))
            .collect();
        let mut order: Vec<usize> = (0..ties.len()).collect();
        sort_by(&mut order, |tie| spot(layers.cells[ties[tie].1.other].row as f64, ties[tie].1.other_port));
        sort_by(&mut order, |tie| ties[tie].0);
        let mut tree = vec![0_u64; pair[1].len() * 2 + 1];
        for (earlier, tie) in order.into_iter().map(|tie| ties[tie].1).enumerate() {
            let slot = layers.cells[tie.other].row * 2 + usize::from(tie.other_port > 0.0) + 1;
            total += earlier as u64;
            let mut at = slot;
            while at > 0 {
                total -= tree[at];
                at &= at - 1;
            }
            at = slot;
            while at < tree.len() {
                tree[at] += 1;
                at += at & at.wrapping_neg();
            }
        }
    }
    total
}
