//! A diagram, laid out.

use std::rc::Rc;

use warren::diagram::Diagram;
use warren::layout::{Graph, Layout, Point, Rect, Track};

use super::level_of_detail::{Detail, LevelOfDetail};
use super::surroundings::{HEADROOM, Surroundings};

#[derive(Default)]
pub struct Picture {
    pub diagram: Rc<Diagram>,
    pub layout: Layout,
    pub tracks: Vec<Track>,
    pub surroundings: Surroundings,
    /// The selected nodes.
    pub selected: Vec<usize>,
    /// As last rendered.
    pub level_of_detail: LevelOfDetail,
    pub graph: Graph,
    /// The layout before pins, kept so that dragging a node does not lay everything out again.
    pub automatic: Layout,
    /// Whether editing has kept that from being laid out afresh.
    pub is_held: bool,
}

impl Picture {
    /// Returns whether anything but pins changed.
    pub fn show(&mut self, diagram: Rc<Diagram>) -> bool {
        let graph = diagram.graph();
        let changed = graph != self.graph;
        if changed {
            (self.automatic, self.is_held) = (Layout::of(&graph), false);
        }
        (self.diagram, self.graph) = (diagram, graph);
        self.pin(&[]);
        changed
    }

    /// Applies the scenario's pins, and one for each node that is being dragged.
    pub fn pin(&mut self, dragged: &[(usize, Point)]) {
        let mut pins: Vec<_> = self.diagram.nodes.iter().map(|node| node.pin).collect();
        for &(node, centre) in dragged {
            pins[node] = Some(centre);
        }
        self.layout = self.automatic.pinned(&self.graph, &pins);
        self.tracks = self.layout.routes.iter().map(|route| route.curve.track()).collect();
        self.surroundings = Surroundings::of(self, &self.graph);
    }

    pub fn detail(&self, node: usize) -> Detail {
        self.level_of_detail.detail(self.layout.nodes[node])
    }

    pub fn edge_detail(&self, edge: usize) -> Detail {
        self.layout
            .routes
            .get(edge)
            .map_or(Detail::Full, |route| self.level_of_detail.detail(route.curve.bounds()))
    }

    /// What acting on `node` acts on: the whole selection, if it is part of that.
    pub fn selected_with(&self, node: usize) -> Vec<usize> {
        if self.selected.contains(&node) { self.selected.clone() } else { vec![node] }
    }

    pub fn extent(&self) -> Rect {
        self.surroundings.around(self.layout.bounds())
    }

    pub fn bounds(&self) -> Rect {
        let extent = self.extent();
        Rect { top: extent.top - HEADROOM, ..extent.grown(10.0) }
    }
}
