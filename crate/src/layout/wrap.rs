//! Wraps a long rightward layout into bands, as words wrap into lines.

use std::ops::Range;

use super::layers::{Layers, RIGHT, Role};
use super::{Point, point};
use crate::sort;

/// A band may end only where no more lines than this go on to the next.
const MOST_LINES: usize = 4;
const LINE_GAP: f64 = 8.0;
/// How far from a band the nearest of those lines turns.
const TURN: f64 = 20.0;
/// Cutting a side route costs more than another band, which keeps a queue on one line with its retry loop.
const CUT_SIDE_ROUTE_COST: usize = 3;
const BAND_COST: usize = 2;

#[derive(Default)]
pub struct Bands {
    /// By layer: how far its band is moved.
    pub shifts: Vec<Point>,
    /// By segment that leads from one band to the next: its corners, from left cell to right cell.
    pub corners: Vec<(usize, [Point; 4])>,
}

impl Bands {
    /// `spans` holds each layer's left and right. A part that cannot be cut stays wider than `width`.
    pub fn of(layers: &Layers, spans: &[Range<f64>], width: f64) -> Self {
        let (mut bands, mut first, mut shift) = (Self::default(), 0, Point::default());
        let ends = band_ends(layers, spans, width - 2.0 * (TURN + LINE_GAP));
        while first < spans.len() {
            let last = ends[first];
            let cells = || layers.layers[first..=last].iter().flatten().map(|&cell| &layers.cells[cell]);
            let top = cells().map(|cell| cell.y - cell.above).fold(f64::INFINITY, f64::min);
            let bottom = cells().map(|cell| cell.y + cell.below).fold(top, f64::max);
            if first > 0 {
                shift = bands.connect(layers, spans, first, shift, top);
            }
            bands.shifts.resize(last + 1, shift);
            // Until the next band is connected, `shift.y` holds the bottom of this one.
            (first, shift) = (last + 1, point(shift.x, shift.y + bottom));
        }
        bands
    }

    /// Leads the lines round to the band that starts at layer `first` and whose top is at `top`. Returns its shift.
    fn connect(
        &mut self,
        layers: &Layers,
        spans: &[Range<f64>],
        first: usize,
        above: Point,
        top: f64,
    ) -> Point {
        let mut lines = segments_after(layers, first - 1);
        let height = |segment: usize, end: usize| {
            layers.cells[layers.segments[segment].cells[end]].y + layers.segments[segment].ports[end]
        };
        sort::by_key(&mut lines, |&line| height(line, 0));
        let shift = point(-spans[first].start, above.y + TURN + LINE_GAP * lines.len() as f64 - top);
        for (index, &line) in lines.iter().enumerate() {
            let outer = LINE_GAP * (lines.len() - 1 - index) as f64;
            let (right, left) =
                (spans[first - 1].end + above.x + TURN + outer, -TURN - LINE_GAP * index as f64);
            let (from, lane, to) = (
                height(line, 0) + self.shifts[first - 1].y,
                above.y + TURN + outer,
                height(line, 1) + shift.y,
            );
            self.corners
                .push((line, [point(right, from), point(right, lane), point(left, lane), point(left, to)]));
        }
        shift
    }
}

/// By layer: the last layer of a band that starts there. Of equally cheap ways,
/// the one with the longest first band wins.
fn band_ends(layers: &Layers, spans: &[Range<f64>], room: f64) -> Vec<usize> {
    let count = spans.len();
    let cuts = Vec::from_iter((0..count).filter(|&last| last + 1 == count || can_end_at(layers, last)).map(
        |last| {
            let is_side_route = |&segment: &usize| layers.segments[segment].is_side_route;
            (
                last,
                BAND_COST
                    + CUT_SIDE_ROUTE_COST
                        * segments_after(layers, last).into_iter().filter(is_side_route).count(),
            )
        },
    ));
    let (mut ends, mut costs) = (vec![0; count], vec![0; count + 1]);
    for first in (0..count).rev() {
        let later = &cuts[cuts.partition_point(|&(last, _)| last < first)..];
        let fitting = later.partition_point(|&(last, _)| spans[last].end - spans[first].start <= room);
        let ways = later[..fitting.max(1)].iter().rev().map(|&(last, cost)| (cost + costs[last + 1], last));
        (costs[first], ends[first]) = ways.min_by_key(|&(cost, _)| cost).unwrap_or((0, first));
    }
    ends
}

fn segments_after(layers: &Layers, layer: usize) -> Vec<usize> {
    layers.layers[layer].iter().flat_map(|&cell| &layers.cells[cell].segments[RIGHT]).copied().collect()
}

/// A band ends with nodes or with the turns that belong to them, so that a label stays with what it leads to.
fn can_end_at(layers: &Layers, layer: usize) -> bool {
    let holds = |role| layers.layers[layer].iter().any(|&cell| layers.cells[cell].role == role);
    let segments = segments_after(layers, layer);
    let turns = |&segment: &usize| {
        layers.segments[segment].cells.iter().any(|&cell| layers.cells[cell].role == Role::Turn)
    };
    (holds(Role::Node) || holds(Role::Turn)) && segments.len() <= MOST_LINES && !segments.iter().any(turns)
}
