//! The links of a picture whose nodes have kept their places.

use warren::layout::{Edge, Graph, Layout};

/// The picture before an edit.
pub struct Old {
    pub layout: Layout,
    pub edges: Vec<Edge>,
}

/// Gives each link whose ends have not moved its old route back, unless something new is in the way.
pub fn keep_routes(layout: &mut Layout, graph: &Graph, old: &Old) {
    let nodes = layout.nodes.clone();
    let is_still = |was: usize, node: usize| {
        let (was, place) = (old.layout.nodes[was], nodes[node]);
        was.grown(0.5).holds(place) && place.grown(0.5).holds(was)
    };
    let mut unused: Vec<_> = old.edges.iter().zip(&old.layout.routes).collect();
    for (index, edge) in graph.edges.iter().enumerate() {
        let same = unused.iter().position(|(was, _)| {
            (was.label, was.is_side_route) == (edge.label, edge.is_side_route)
                && is_still(was.from, edge.from)
                && is_still(was.to, edge.to)
        });
        let Some((_, route)) = same.map(|same| unused.remove(same)) else { continue };
        let others = layout.routes.iter().enumerate().filter(|(other, _)| *other != index);
        let mut taken = others.filter_map(|(_, other)| other.label).chain(nodes.iter().copied());
        let is_covered = route.label.is_some_and(|label| taken.any(|other| other.overlaps(label)));
        if !is_covered && !layout.is_hidden(edge, route) {
            layout.routes[index] = route.clone();
        }
    }
}
