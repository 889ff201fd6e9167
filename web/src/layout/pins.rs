//! Moves nodes to where people put them, and mends only what that disturbs.

use super::{Curve, Edge, Graph, Layout, Point, Rect, Route, Size, point, route};

const CLEARANCE: f64 = 12.0;
const SLIDES: usize = 6;
const DETOURS: [f64; 9] = [0.0, 40.0, -40.0, 80.0, -80.0, 130.0, -130.0, 200.0, -200.0];
/// Where along its edge a label is tried, best first.
const LABEL_SHARES: [f64; 7] = [0.5, 0.62, 0.38, 0.74, 0.26, 0.84, 0.16];

impl Layout {
    /// This layout with the centres of some nodes fixed. `pins` is by node.
    pub fn pinned(&self, graph: &Graph, pins: &[Option<Point>]) -> Self {
        let mut layout = self.clone();
        let moved = layout.move_nodes(pins);
        let mut disturbed = Vec::new();
        let mut taken = layout.nodes.clone();
        for (index, (edge, route)) in graph.edges.iter().zip(&mut layout.routes).enumerate() {
            let shift = |node: usize| layout.nodes[node].centre() - self.nodes[node].centre();
            let by = shift(edge.from);
            route.curve.shift(by);
            route.label = route.label.map(|label| label.moved(by));
            let obstacles = if by == Point::default() { &moved } else { &layout.nodes };
            let covered = |label: Rect| obstacles.iter().any(|node| node.overlaps(label));
            let blocked =
                || route.label.is_some_and(covered) || hits(&route.curve, edge, &layout.nodes, obstacles);
            if edge.from != edge.to && (by != shift(edge.to) || blocked()) {
                disturbed.push(index);
            } else {
                taken.extend(route.label);
            }
        }
        for index in disturbed {
            layout.routes[index] = reroute(&graph.edges[index], &layout.nodes, &taken);
            taken.extend(layout.routes[index].label);
        }
        layout
    }

    /// Places the pinned nodes, then slides any other that they cover down to a free spot.
    fn move_nodes(&mut self, pins: &[Option<Point>]) -> Vec<Rect> {
        let mut moved = Vec::new();
        for (node, pin) in self.nodes.iter_mut().zip(pins) {
            if let Some(centre) = *pin {
                *node = Rect::around(centre, node.size());
                moved.push(*node);
            }
        }
        for index in (0..pins.len()).filter(|&index| pins[index].is_none()) {
            if moved.iter().any(|other| other.overlaps(self.nodes[index])) {
                let node = std::mem::take(&mut self.nodes[index]);
                self.nodes[index] = slide_clear(node, &self.nodes, CLEARANCE);
                moved.push(self.nodes[index]);
            }
        }
        moved
    }
}

/// Slides down to the first free spot; if none is near, to under everything in its way, in one move.
fn slide_clear(mut rect: Rect, taken: &[Rect], gap: f64) -> Rect {
    let under = |rect: Rect, bottom: f64| rect.moved(point(0.0, bottom + gap - rect.top));
    for _ in 0..SLIDES {
        let Some(other) = taken.iter().find(|other| other.overlaps(rect)) else { return rect };
        rect = under(rect, other.bottom);
    }
    let in_the_way = taken.iter().filter(|other| other.left < rect.right && rect.left < other.right);
    under(rect, in_the_way.fold(rect.top, |bottom, other| bottom.max(other.bottom)))
}

/// Whether a curve runs through an obstacle. It may touch its own two nodes.
fn hits(curve: &Curve, edge: &Edge, nodes: &[Rect], obstacles: &[Rect]) -> bool {
    let bounds = curve.bounds();
    let margin = |rect| if rect == nodes[edge.from] || rect == nodes[edge.to] { -2.0 } else { 4.0 };
    let near: Vec<Rect> =
        obstacles.iter().filter(|rect| rect.overlaps(bounds)).map(|&rect| rect.grown(margin(rect))).collect();
    !near.is_empty() && curve.track().samples(16.0).any(|at| near.iter().any(|rect| rect.contains(at)))
}

/// The least detour that misses the nodes and has room for the label; failing that, the direct line.
pub fn reroute(edge: &Edge, nodes: &[Rect], taken: &[Rect]) -> Route {
    for detour in DETOURS {
        let curve = route::free(edge, nodes, detour);
        if !hits(&curve, edge, nodes, nodes) {
            let label = edge.label.and_then(|size| label_spot(&curve, size, taken));
            if label.is_some() == edge.label.is_some() {
                return Route { curve, label };
            }
        }
    }
    let Route { curve, label } = route::direct(edge, nodes);
    let label = label.map(|label| {
        label_spot(&curve, label.size(), taken).unwrap_or_else(|| slide_clear(label, taken, 2.0))
    });
    Route { curve, label }
}

fn label_spot(curve: &Curve, size: Size, taken: &[Rect]) -> Option<Rect> {
    let track = curve.track();
    let mut spots = LABEL_SHARES.iter().map(|&share| Rect::around(track.at(share), size));
    spots.find(|spot| !taken.iter().any(|other| other.overlaps(spot.grown(3.0))))
}
