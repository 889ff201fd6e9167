//! Layered layout (Sugiyama's method). Sizes go in and places come out.
//!
//! It is our own because the picture needs what the general libraries lack: a limit on its width, side routes
//! beside their queue, and pinned nodes that leave the others where they were.

mod beside;
mod curve;
mod free_route;
mod geometry;
mod junctions;
mod layers;
mod order;
mod pack;
mod pins;
mod place;
mod rank;
mod route;
mod rows;
mod search;
#[cfg(test)]
mod tests;
mod wrap;

pub use curve::{Curve, Track};
pub use geometry::{Point, Rect, Size, point, size};

/// The room between a group's border and what is in it.
pub const GROUP_PADDING: f64 = 12.0;
/// How far an arrowhead reaches back from the end of its edge, with its outline.
pub const ARROW_LENGTH: f64 = 10.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The size of each group's heading. Without any, all nodes are in group 0, which has no border.
    pub headings: Vec<Size>,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Node {
    pub size: Size,
    pub group: usize,
    /// How far the left and right sides slope inwards from their middle, as a hexagon's do.
    pub bevel: f64,
    /// The main flow starts here even if an edge leads back to it, as replies do to a producer.
    pub is_source: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: Option<Size>,
    /// A side route gives way to the main flow, and is the one to run backwards in a cycle.
    pub is_side_route: bool,
    /// Edges of one stroke look alike, so those with an end in common may share part of their line.
    pub stroke: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Flow {
    #[default]
    Right,
    /// Rightwards, and on from the left again where the width runs out.
    Wrapped,
    /// Downwards, with as many nodes in a row as the width takes.
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub flow: Flow,
    /// May be infinite. Only a downward layout is sure to stay within it.
    pub width: f64,
    /// The least length of an edge in a rightward layout.
    pub gap: f64,
    /// Whether edges in a downward layout bend as sharply as they can, to save height.
    pub bends_sharply: bool,
    /// The height kept free for badges: above each node, or below it if the flow is downwards.
    pub badge_height: f64,
}

impl Default for Style {
    fn default() -> Self {
        Self { flow: Flow::Right, width: f64::INFINITY, gap: 52.0, bends_sharply: false, badge_height: 38.0 }
    }
}

impl Style {
    pub fn is_down(self) -> bool {
        self.flow == Flow::Down
    }

    /// The room for the badges of a node that stands at `node`.
    pub fn badge_room(self, node: Rect) -> Rect {
        if self.is_down() {
            Rect { top: node.bottom, bottom: node.bottom + self.badge_height, ..node }
        } else {
            Rect { top: node.top - self.badge_height, bottom: node.top, ..node }
        }
    }

    pub fn with_badges(self, node: Rect) -> Rect {
        node.union(self.badge_room(node))
    }

    /// The layers are worked out as if the flow ran to the right, so a downward layout swaps width and height.
    fn in_flow(self, of: Size) -> Size {
        if self.is_down() { size(of.height, of.width) } else { of }
    }

    /// The most that a layer may measure across the flow.
    fn breadth(self) -> f64 {
        if self.is_down() { self.width } else { f64::INFINITY }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub curve: Curve,
    pub label: Option<Rect>,
}

impl Route {
    fn shift(&mut self, by: Point) {
        self.curve.shift(by);
        self.label = self.label.map(|label| label.moved(by));
    }

    fn bounds(&self) -> Rect {
        self.label.into_iter().fold(self.curve.bounds(), Rect::union)
    }
}

/// Places, in the order of the graph's nodes, edges and headings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub nodes: Vec<Rect>,
    pub routes: Vec<Route>,
    pub groups: Vec<Rect>,
}

impl Layout {
    pub fn of(graph: &Graph) -> Self {
        pack::lay_out_parts(graph, Self::of_connected)
    }

    fn of_connected(real: &Graph) -> Self {
        let (mut layers, junctions) = search::best_layers(real);
        let graph = junctions.as_ref().map_or(real, |junctions| &junctions.graph);
        layers.straighten_flat_edges(graph);
        layers.assign_ports(graph);
        place::place(&mut layers, graph.style);
        let mut layout = route::draw(graph, &layers);
        junctions.inspect(|junctions| junctions.resolve(real, &mut layout));
        layout
    }

    /// All that the layout covers, with the room for badges.
    pub fn bounds(&self, style: Style) -> Rect {
        let nodes = self.nodes.iter().map(|&node| style.with_badges(node));
        let all = nodes.chain(self.routes.iter().map(Route::bounds)).chain(self.groups.iter().copied());
        all.reduce(Rect::union).unwrap_or_default()
    }

    /// Where each group's heading stands.
    pub fn headings(&self, graph: &Graph) -> Vec<Rect> {
        let place = |(group, &heading): (&Rect, &Size)| {
            Rect::from_corner(group.corner() + point(GROUP_PADDING, GROUP_PADDING / 2.0), heading)
        };
        self.groups.iter().zip(&graph.headings).map(place).collect()
    }

    pub fn labels(&self) -> impl Iterator<Item = Rect> {
        self.routes.iter().filter_map(|route| route.label)
    }

    /// All that holds text: nodes with their badges, labels and headings.
    pub fn boxes(&self, graph: &Graph) -> Vec<Rect> {
        let nodes = self.nodes.iter().map(|&node| graph.style.with_badges(node));
        nodes.chain(self.labels()).chain(self.headings(graph)).collect()
    }

    /// Whether an edge runs behind a node that is not one of its ends, and so seems to lead there.
    pub fn is_hidden(&self, edge: &Edge, route: &Route) -> bool {
        let bounds = route.curve.bounds();
        let others = (0..self.nodes.len()).filter(|&node| node != edge.from && node != edge.to);
        let near: Vec<Rect> =
            others.map(|node| self.nodes[node]).filter(|node| node.overlaps(bounds)).collect();
        !near.is_empty()
            && route.curve.track().samples(16.0).any(|at| near.iter().any(|node| node.contains(at)))
    }
}
