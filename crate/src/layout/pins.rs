//! Moves nodes to where people put them, and mends only what that disturbs.

use super::avoid::Avoider;
use super::{Graph, Layout, Point, Rect};

const CLEARANCE: f64 = 12.0;

impl Layout {
    /// This layout with the centres of some nodes fixed. `pins` is by node.
    pub fn pinned(&self, graph: &Graph, pins: &[Option<Point>]) -> Self {
        let mut layout = self.clone();
        let avoider = Avoider::default();
        let moved = layout.move_nodes(pins, &avoider);
        let mut disturbed = Vec::new();
        let mut taken = layout.nodes.clone();
        for (index, (edge, route)) in graph.edges.iter().zip(&mut layout.routes).enumerate() {
            let shift = |node: usize| layout.nodes[node].centre() - self.nodes[node].centre();
            let by = shift(edge.from);
            route.curve.shift(by);
            route.label = route.label.map(|label| label.moved(by));
            let obstacles = if by == Point::default() { &moved } else { &layout.nodes };
            let covered = |label: Rect| avoider.first_over(label, obstacles).is_some();
            let blocked = || {
                route.label.is_some_and(covered) || avoider.hits(&route.curve, edge, &layout.nodes, obstacles)
            };
            if edge.from != edge.to && (by != shift(edge.to) || blocked()) {
                disturbed.push(index);
            } else {
                taken.extend(route.label);
            }
        }
        for index in disturbed {
            layout.routes[index] = avoider.reroute(&graph.edges[index], &layout.nodes, &taken);
            taken.extend(layout.routes[index].label);
        }
        layout
    }

    /// Places the pinned nodes, then slides any other that they cover down to a free spot.
    fn move_nodes(&mut self, pins: &[Option<Point>], avoider: &Avoider) -> Vec<Rect> {
        let mut moved = Vec::new();
        for (node, pin) in self.nodes.iter_mut().zip(pins) {
            if let Some(centre) = *pin {
                *node = Rect::around(centre, node.size());
                moved.push(*node);
            }
        }
        for index in (0..pins.len()).filter(|&index| pins[index].is_none()) {
            if avoider.first_over(self.nodes[index], &moved).is_some() {
                let node = std::mem::take(&mut self.nodes[index]);
                self.nodes[index] = avoider.slide_clear(node, &self.nodes, CLEARANCE);
                moved.push(self.nodes[index]);
            }
        }
        moved
    }
}
