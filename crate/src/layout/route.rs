//! Turns cells into rectangles and curves.

use super::layers::{Chain, LANE, LOOP, Layers, exit_port};
use super::{Curve, Edge, Graph, Layout, Rect, Route, point};

/// How far from the middle of a node's underside a backward edge or a loop is attached.
const FOOT: f64 = 14.0;
/// A side route starts this far inside its node, whose outline may curve away from the corner.
const TUCK: f64 = 14.0;

pub fn draw(graph: &Graph, layers: &Layers) -> Layout {
    let extents = layers.extents();
    // A cell as a level line across its column.
    let line = |cell: usize| {
        let cell = &layers.cells[cell];
        Rect { top: cell.y, bottom: cell.y, ..extents[cell.column] }
    };
    let nodes =
        graph.nodes.iter().enumerate().map(|(cell, node)| Rect::around(line(cell).centre(), node.size));
    let nodes: Vec<Rect> = nodes.collect();
    let mut loops = vec![0.0; nodes.len()];
    let routes = graph.edges.iter().zip(&layers.chains).map(|(edge, chain)| match chain {
        Some(chain) => along(edge, chain, &nodes, line),
        None if edge.from == edge.to => {
            loops[edge.from] += LOOP;
            self_loop(edge, nodes[edge.from], loops[edge.from])
        }
        None => direct(edge, &nodes),
    });
    Layout { routes: routes.collect(), nodes }
}

/// Level across each column, and bending only in the gaps between them, where nothing stands.
fn along(edge: &Edge, chain: &Chain, nodes: &[Rect], line: impl Fn(usize) -> Rect) -> Route {
    let backwards = nodes[edge.from].left > nodes[edge.to].left;
    let (first, last) = if backwards { (edge.to, edge.from) } else { (edge.from, edge.to) };
    let mut curve = if backwards { from_underside(nodes[first]) } else { from_side(edge, nodes[first]) };
    curve.flow_to(point(line(first).right, curve.end().y));
    for line in chain.cells.iter().map(|&cell| line(cell)) {
        curve.flow_to(point(line.left, line.top));
        curve.flow_to(point(line.right, line.top));
    }
    let end = nodes[last];
    if backwards {
        curve.flow_to(point(line(last).left, end.bottom + LANE));
        into_underside(&mut curve, end, end.bottom + LANE);
        curve.reverse();
    } else {
        curve.flow_to(point(line(last).left, end.centre().y));
        curve.flow_to(end.entrance());
    }
    Route {
        curve,
        label: chain.label.zip(edge.label).map(|(cell, size)| Rect::around(line(cell).centre(), size)),
    }
}

fn from_side(edge: &Edge, node: Rect) -> Curve {
    let y = node.centre().y + exit_port(edge, node.size());
    let mut curve = Curve::starting_at(point(node.right - if edge.aside { TUCK } else { 0.0 }, y));
    curve.flow_to(point(node.right, y));
    curve
}

fn from_underside(node: Rect) -> Curve {
    down_to(node, node.bottom + LANE)
}

/// Down from a node, and round to the right at the height `lane`.
fn down_to(node: Rect, lane: f64) -> Curve {
    // Left of the middle, where no handle hides an arrowhead.
    let x = node.centre().x - 6.0;
    let mut curve = Curve::starting_at(point(x, node.bottom));
    curve.turn_to(point(x, lane), point(x + LANE, lane));
    curve
}

fn into_underside(curve: &mut Curve, node: Rect, lane: f64) {
    let x = node.centre().x - 6.0 - FOOT;
    curve.flow_to(point(x - LANE, lane));
    curve.turn_to(point(x, lane), point(x, node.bottom));
}

fn self_loop(edge: &Edge, node: Rect, depth: f64) -> Route {
    let (middle, y) = (node.centre().x, node.bottom + depth - LOOP / 2.0 + 2.0);
    let reach =
        (edge.label.unwrap_or_default().width / 2.0 + 22.0).min(node.size().width / 2.0 - 16.0).max(36.0);
    let mut curve = Curve::starting_at(point(middle + reach, node.bottom));
    curve.turn_to(point(middle + reach, y), point(middle + reach - 18.0, y));
    curve.flow_to(point(middle - reach + 18.0, y));
    curve.turn_to(point(middle - reach, y), point(middle - reach, node.bottom));
    Route { curve, label: edge.label.map(|size| Rect::around(point(middle, y), size)) }
}

/// The plainest line between two nodes wherever they are, with its label halfway.
pub fn direct(edge: &Edge, nodes: &[Rect]) -> Route {
    let curve = free(edge, nodes, 0.0);
    Route { label: edge.label.map(|size| Rect::around(curve.track().at(0.5), size)), curve }
}

/// A line that ignores the columns. With a `detour`, its middle runs that much lower.
pub fn free(edge: &Edge, nodes: &[Rect], detour: f64) -> Curve {
    let (from, to) = (nodes[edge.from], nodes[edge.to]);
    if to.right < from.left && edge.aside {
        let lane = from.bottom.max(to.bottom) + LANE + detour.abs();
        let mut curve = down_to(to, lane);
        into_underside(&mut curve, from, lane);
        curve.reverse();
        return curve;
    }
    let mut curve = from_side(edge, from);
    let (start, end) = (curve.end(), to.entrance());
    let y = (start.y + end.y) / 2.0 + detour;
    if end.x < start.x + 12.0 {
        // The target is not to the right: swing out, run back between or under the two, and swing in.
        let apart = from.bottom + LANE < to.top || to.bottom + LANE < from.top;
        let y = if apart { y } else { from.bottom.max(to.bottom) + LANE + detour.abs() };
        let swing = point(48.0, 0.0);
        curve.bend_to(start + swing, point(start.x, y) + swing, point(start.x, y));
        curve.flow_to(point(end.x, y));
        curve.bend_to(point(end.x, y) - swing, end - swing, end);
        return curve;
    }
    if detour != 0.0 {
        let bend = ((end.x - start.x) / 2.0).min(70.0);
        curve.flow_to(point(start.x + bend, y));
        curve.flow_to(point(end.x - bend, y));
    }
    curve.flow_to(end);
    curve
}
