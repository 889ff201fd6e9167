//! Turns cells into rectangles and curves.

use std::ops::Range;

use super::layers::{Chain, LABEL_LIFT, Layers, RIGHT, Role, Segment};
use super::wrap::Bands;
use super::{ARROW_LENGTH, Curve, Edge, Flow, Graph, Layout, Rect, Route, Style, free_route, point};

/// Between a layer of labels and the nodes next to it, with room for an arrowhead.
const LABEL_GAP: f64 = 15.0;
const TURN_GAP: f64 = 28.0;

struct Router<'a> {
    graph: &'a Graph,
    layers: &'a Layers,
    spans: Vec<Range<f64>>,
    bands: Bands,
}

pub fn draw(graph: &Graph, layers: &Layers) -> Layout {
    let (style, spans) = (graph.style, spans(layers, graph.style));
    let bands =
        Bands::of(layers, &spans, if style.flow == Flow::Wrapped { style.width } else { f64::INFINITY });
    let router = Router { graph, layers, spans, bands };
    let upright = |rect: Rect| if style.is_down() { rect.transposed() } else { rect };
    let nodes: Vec<Rect> = (0..graph.nodes.len()).map(|node| upright(router.node(node))).collect();
    let routes = graph.edges.iter().zip(&layers.chains).map(|(edge, chain)| {
        let Some(chain) = chain else { return free_route::direct(graph, edge, &nodes) };
        let mut route = if chain.is_straight { router.straight(edge) } else { router.along(edge, chain) };
        if style.is_down() {
            route.curve.transpose();
        }
        free_route::meet_outlines(&mut route.curve, graph, edge, &nodes);
        Route { label: route.label.map(upright), ..route }
    });
    Layout { routes: routes.collect(), nodes, groups: Vec::new() }
}

/// Each layer's left and right. The gaps between them widen with the climb of the edges there.
fn spans(layers: &Layers, style: Style) -> Vec<Range<f64>> {
    let holds = |layer: usize, role| {
        layers
            .layers
            .get(layer)
            .is_some_and(|cells| cells.iter().any(|&cell| layers.cells[cell].role == role))
    };
    let mut left = 0.0;
    let span = |(index, layer): (usize, &Vec<usize>)| {
        let width = layer.iter().fold(0.0, |width, &cell| layers.cells[cell].width.max(width));
        let segments =
            layer.iter().flat_map(|&cell| layers.neighbours(cell, RIGHT).map(move |next| (cell, next)));
        let (mut climb, mut turns, mut badges) = (0.0_f64, false, style.badge_height);
        for (cell, (segment, other)) in segments {
            let is_turn = other.role == Role::Turn || layers.cells[cell].role == Role::Turn;
            turns |= is_turn;
            if segment.runs_back {
                // Badges stand clear of an arrowhead that comes from their side.
                badges = style.badge_height + ARROW_LENGTH;
            }
            if !is_turn {
                climb =
                    climb.max((layers.cells[cell].y + segment.ports[0] - other.y - segment.ports[1]).abs());
            }
        }
        let is_labelled = |layer| holds(layer, Role::Label) || holds(layer, Role::Turn);
        let least: f64 = match (holds(index, Role::Node), is_labelled(index), is_labelled(index + 1)) {
            (true, _, true) if style.is_down() => badges + 1.0,
            (true, _, false) if style.is_down() => badges + ARROW_LENGTH,
            (true, _, false) => style.gap,
            (false, ..) if holds(index, Role::Junction) => TURN_GAP,
            (false, true, true) => 4.0,
            (false, false, _) => 0.0,
            _ => LABEL_GAP,
        };
        let least = least.max(if turns { TURN_GAP } else { 0.0 });
        let widening = (climb * 0.0018 * style.gap).min(1.5 * style.gap);
        // Lines that all leave one cell, or all reach one, can be steep and still be followed.
        let is_one_fan = layer.len() == 1 || layers.layers.get(index + 1).is_some_and(|next| next.len() == 1);
        let gap = match style.is_down() {
            true if style.bends_sharply => least.max((climb * 0.12).min(36.0)),
            true => least.max((climb * 0.3).min(36.0 + climb * 0.06).min(90.0)),
            false if is_one_fan => least.max((least.min(LABEL_GAP) + widening).min(0.7 * style.gap)),
            false => least.max(least.min(LABEL_GAP) + widening),
        };
        let span = left..left + width;
        left = span.end + gap.round();
        span
    };
    layers.layers.iter().enumerate().map(span).collect()
}

impl Router<'_> {
    /// A cell as a level line across its layer.
    fn line(&self, cell: usize) -> Rect {
        let cell = &self.layers.cells[cell];
        let span = &self.spans[cell.layer];
        Rect { left: span.start, top: cell.y, right: span.end, bottom: cell.y }
            .moved(self.bands.shifts[cell.layer])
    }

    /// Nodes start where their layer does, so that the arrowheads into a layer line up.
    fn node(&self, node: usize) -> Rect {
        let size = self.graph.style.in_flow(self.graph.nodes[node].size);
        Rect::from_corner(self.line(node).corner() - point(0.0, size.height / 2.0), size)
    }

    /// Level across each layer, and bending only in the gaps between them, where nothing stands.
    fn along(&self, edge: &Edge, chain: &Chain) -> Route {
        let ends = |segment: usize| {
            let segment = &self.layers.segments[segment];
            let [left, right] = segment.cells.map(|cell| self.line(cell));
            let ends = [
                point(left.right, left.top + segment.ports[0]),
                point(right.left, right.top + segment.ports[1]),
            ];
            if segment.runs_back { [ends[1], ends[0]] } else { ends }
        };
        let runs_back = |step: usize| self.layers.segments[chain.segments[step]].runs_back;
        let (from, to, last) = (self.node(edge.from), self.node(edge.to), chain.segments.len() - 1);
        let mut curve = Curve::starting_at(point(
            if runs_back(0) { from.left } else { from.right },
            ends(chain.segments[0])[0].y,
        ));
        let mut step = 0;
        while step <= last {
            let [start, end] = ends(chain.segments[step]);
            curve.line_to(start);
            if step < last && runs_back(step) != runs_back(step + 1) {
                let back = ends(chain.segments[step + 1])[1];
                // A longer turn swings wider, so that one inside it stays apart. Edges that share a turn stay together.
                let cells =
                    self.layers.segments[chain.segments[step]].cells.map(|cell| &self.layers.cells[cell]);
                let swing = if cells.iter().any(|cell| cell.is_shared_turn()) {
                    1.0
                } else {
                    (back.y - start.y).abs() / 1_000.0
                };
                let x = start.towards(end, 0.7 + swing.min(0.25)).x;
                curve.turn_through(&[point(x, start.y), point(x, back.y)], back);
                step += 1;
            } else if let Some(&(_, mut corners)) =
                self.bands.corners.iter().find(|(segment, _)| *segment == chain.segments[step])
            {
                if runs_back(step) {
                    corners.reverse();
                }
                curve.turn_through(&corners, end);
            } else {
                // A layer that holds nothing leaves no room to bend in, so one bend takes the gaps on both sides of it.
                while step < last && self.is_plain_continuation(chain, step + 1) {
                    step += 1;
                }
                curve.flow_to(ends(chain.segments[step])[1]);
            }
            step += 1;
        }
        curve.line_to(point(if runs_back(last) { to.right } else { to.left }, curve.end().y));
        let label = chain.label.zip(edge.label).map(|(cell, size)| {
            let (line, size) = (self.line(cell), self.graph.style.in_flow(size));
            let centre = match self.layers.cells[cell].role {
                Role::Turn if runs_back(0) => point(line.right - size.width / 2.0, line.top),
                Role::Turn => point(line.left + size.width / 2.0, line.top),
                _ if self.graph.style.is_down() => line.centre(),
                _ => line.centre() - point(0.0, LABEL_LIFT + size.height / 2.0),
            };
            Rect::around(centre, size)
        });
        Route { curve, label }
    }

    /// Whether the segment at `step` starts in a layer of no width, and goes on as the one before it does.
    fn is_plain_continuation(&self, chain: &Chain, step: usize) -> bool {
        let [before, segment] = [step - 1, step].map(|step| &self.layers.segments[chain.segments[step]]);
        let goes_on = |next: &Segment| next.runs_back == before.runs_back;
        let start = &self.layers.cells[segment.cells[usize::from(segment.runs_back)]];
        self.spans[start.layer].is_empty()
            && goes_on(segment)
            && chain.segments.get(step + 1).is_none_or(|&next| goes_on(&self.layers.segments[next]))
            && self.bands.corners.iter().all(|(wrapped, _)| *wrapped != chain.segments[step])
    }

    /// Across the flow, between two nodes that stand next to each other.
    fn straight(&self, edge: &Edge) -> Route {
        let (style, from, to) = (self.graph.style, self.node(edge.from), self.node(edge.to));
        let (upper, lower) = if from.top < to.top { (from, to) } else { (to, from) };
        let (middle, label) =
            (from.centre().x.min(to.centre().x), style.in_flow(edge.label.unwrap_or_default()));
        let (x, centre) = if style.is_down() {
            let x = middle.max(from.left + label.width + 4.0);
            (x, point(x - 4.0 - label.width / 2.0, (upper.bottom + lower.top) / 2.0))
        } else {
            let clearance = if to == upper { ARROW_LENGTH + 3.0 } else { 4.0 };
            (middle, point(middle, upper.bottom + clearance + label.height / 2.0))
        };
        let [start, end] = if from == upper { [from.bottom, to.top] } else { [from.top, to.bottom] };
        let mut curve = Curve::starting_at(point(x, start));
        curve.line_to(point(x, end));
        Route { curve, label: edge.label.map(|_| Rect::around(centre, label)) }
    }
}
