//! Moves nodes to where people put them, and mends only what that disturbs.

use super::free_route::FreeRouter;
use super::pack::group_border;
use super::{Graph, Layout, Point, Rect};

const CLEARANCE: f64 = 12.0;

impl Layout {
    /// This layout with the centres of some nodes fixed. `pins` is by node.
    pub fn pinned(&self, graph: &Graph, pins: &[Option<Point>]) -> Self {
        let mut layout = self.clone();
        let router = FreeRouter::new(graph, f64::NEG_INFINITY..f64::INFINITY);
        let moved = layout.move_nodes(graph, pins, &router);
        if moved.is_empty() {
            return layout;
        }
        let mut disturbed = Vec::new();
        let mut taken: Vec<Rect> = layout.nodes.iter().map(|&node| graph.style.with_badges(node)).collect();
        for (index, (edge, route)) in graph.edges.iter().zip(&mut layout.routes).enumerate() {
            let shift = |node: usize| layout.nodes[node].centre() - self.nodes[node].centre();
            let by = shift(edge.from);
            route.shift(by);
            let obstacles = if by == Point::default() { &moved } else { &layout.nodes };
            let is_blocked = || {
                route.label.is_some_and(|label| router.first_over(label.grown(-0.5), &taken).is_some())
                    || router.hits(&route.curve, edge, &layout.nodes, obstacles)
            };
            if (by - shift(edge.to)).length() > 1.5 || is_blocked() {
                disturbed.push(index);
            } else {
                taken.extend(route.label);
            }
        }
        for index in disturbed {
            layout.routes[index] = router.route(&graph.edges[index], &layout.nodes, &taken);
            taken.extend(layout.routes[index].label);
        }
        layout.fit_groups(graph);
        layout
    }

    /// Places the pinned nodes, then slides any other that they cover down to a free spot.
    fn move_nodes(&mut self, graph: &Graph, pins: &[Option<Point>], router: &FreeRouter) -> Vec<Rect> {
        let mut moved = Vec::new();
        for (node, pin) in self.nodes.iter_mut().zip(pins) {
            if let Some(centre) = *pin {
                *node = Rect::around(centre, node.size());
                moved.push(*node);
            }
        }
        for index in (0..pins.len()).filter(|&index| pins[index].is_none()) {
            if router.first_over(self.nodes[index], &moved).is_some() {
                let node = std::mem::take(&mut self.nodes[index]);
                self.nodes[index] =
                    router.slide_clear(node, &self.nodes, CLEARANCE.max(graph.style.badge_height));
                moved.push(self.nodes[index]);
            }
        }
        moved
    }

    /// Draws each group's border around where its nodes and edges now are.
    fn fit_groups(&mut self, graph: &Graph) {
        let mut contents: Vec<Option<Rect>> = vec![None; self.groups.len()];
        let nodes = graph
            .nodes
            .iter()
            .zip(&self.nodes)
            .map(|(node, &place)| (node.group, graph.style.with_badges(place)));
        let inner = graph.edges.iter().zip(&self.routes).filter(|(edge, _)| graph.is_within_a_group(edge));
        for (group, place) in
            nodes.chain(inner.map(|(edge, route)| (graph.nodes[edge.from].group, route.bounds())))
        {
            if let Some(content) = contents.get_mut(group) {
                *content = Some(content.map_or(place, |content| content.union(place)));
            }
        }
        for ((border, content), &heading) in self.groups.iter_mut().zip(contents).zip(&graph.headings) {
            *border = content.map_or(*border, |content| group_border(content, heading));
        }
    }
}
