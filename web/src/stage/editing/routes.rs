//! The links of a picture whose nodes have kept their places.

use warren::layout::{Edge, Graph, Layout, Rect, Route};

/// The picture before an edit.
pub struct Old {
    pub layout: Layout,
    pub edges: Vec<Edge>,
}

/// A link behind a card would seem to lead to it.
pub fn is_hidden(edge: &Edge, route: &Route, nodes: &[Rect]) -> bool {
    let others = || (0..nodes.len()).filter(|&node| node != edge.from && node != edge.to);
    route.curve.track().samples(16.0).any(|at| others().any(|node| nodes[node].contains(at)))
}

/// Gives each link whose ends have not moved its old route back, unless something new is in the way.
pub fn keep_routes(layout: &mut Layout, graph: &Graph, old: &Old) {
    let Layout { nodes, routes } = layout;
    let is_still = |was: usize, node: usize| {
        let (was, place) = (old.layout.nodes[was], nodes[node]);
        was.grown(0.5).holds(place) && place.grown(0.5).holds(was)
    };
    let mut unused: Vec<_> = old.edges.iter().zip(&old.layout.routes).collect();
    for (index, edge) in graph.edges.iter().enumerate() {
        let same = unused.iter().position(|(was, _)| {
            (was.label, was.aside) == (edge.label, edge.aside)
                && is_still(was.from, edge.from)
                && is_still(was.to, edge.to)
        });
        let Some((_, route)) = same.map(|same| unused.remove(same)) else { continue };
        let others = routes.iter().enumerate().filter(|(other, _)| *other != index);
        let mut taken = others.filter_map(|(_, other)| other.label).chain(nodes.iter().copied());
        let is_covered = route.label.is_some_and(|label| taken.any(|other| other.overlaps(label)));
        if !is_covered && !is_hidden(edge, route, nodes) {
            routes[index] = route.clone();
        }
    }
}
