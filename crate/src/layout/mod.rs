//! Left-to-right layered layout (Sugiyama's method). Pure: sizes in, places out.
//!
//! It is our own because the picture needs what layout libraries lack: dead-letter edges chosen as the ones that
//! run backwards, lanes for them under the nodes, and pinned nodes that leave the others where they were.

mod avoid;
mod beside;
mod curve;
mod geometry;
mod groups;
mod layers;
mod order;
mod pack;
mod pins;
mod place;
mod rank;
mod route;
#[cfg(test)]
mod tests;

pub use curve::{Curve, Track};
pub use geometry::{Point, Rect, Size, point, size};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    pub size: Size,
    /// Groups are numbered from 0 with none left out, and each gets a region of its own.
    pub group: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: Option<Size>,
    /// A side route: it gives way to the main flow, and is the one to run backwards in a cycle.
    pub aside: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub curve: Curve,
    pub label: Option<Rect>,
}

/// Places, in the order of the graph's nodes and edges.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub nodes: Vec<Rect>,
    pub routes: Vec<Route>,
}

impl Layout {
    pub fn of(graph: &Graph) -> Self {
        pack::side_by_side(graph, |part| {
            let mut layers = layers::Layers::new(part, &rank::ranks(part));
            order::untangle(&mut layers);
            place::place(&mut layers);
            route::draw(part, &layers)
        })
    }

    pub fn bounds(&self) -> Rect {
        let routes =
            self.routes.iter().flat_map(|route| route.label.into_iter().chain([route.curve.bounds()]));
        self.nodes.iter().copied().chain(routes).reduce(Rect::union).unwrap_or_default()
    }

    /// The region that a group's nodes and their edges cover, if it has any.
    pub fn group_bounds(&self, graph: &Graph, group: usize) -> Option<Rect> {
        let inside = |node: usize| graph.nodes[node].group == group;
        let nodes = (0..self.nodes.len()).filter(|&node| inside(node)).map(|node| self.nodes[node]);
        let routes =
            graph.edges.iter().zip(&self.routes).filter(|(edge, _)| inside(edge.from) && inside(edge.to));
        nodes.chain(routes.map(|(_, route)| route.curve.bounds())).reduce(Rect::union)
    }
}

/// Sorts indices by a key, keeping ties in order.
fn sort_by(indices: &mut [usize], key: impl Fn(usize) -> f64) {
    let mut keyed: Vec<_> = indices.iter().map(|&index| (key(index), index)).collect();
    keyed.sort_by(by_key);
    indices.iter_mut().zip(keyed).for_each(|(slot, (_, index))| *slot = index);
}

fn by_key(a: &(f64, usize), b: &(f64, usize)) -> std::cmp::Ordering {
    a.0.total_cmp(&b.0)
}
