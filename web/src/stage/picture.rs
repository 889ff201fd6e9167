//! The picture as the stage shows it: with a selection, and in as much detail as the view allows.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use warren::drawing::{Card, Density, Slots, Typesetter};
use warren::layout::{Point, point};
use warren::picture::{LEAST_ZOOM, Picture};

use super::Selection;
use super::level_of_detail::{Detail, LevelOfDetail};

#[derive(Default)]
pub struct ShownPicture {
    picture: Picture,
    /// The selected nodes.
    pub selected: Vec<usize>,
    /// The selected edge, in the source diagram.
    pub selected_edge: Option<usize>,
    level_of_detail: LevelOfDetail,
    /// By node.
    pub faces: Vec<Face>,
    /// Whether editing has kept the nodes from being laid out afresh.
    pub is_held: bool,
}

/// What is written inside a node's outline: its own card, or on a close view the full one, scaled down to fit.
#[derive(Clone, PartialEq)]
pub struct Face {
    pub card: Rc<Card>,
    pub corner: Point,
    pub scale: f64,
}

impl Deref for ShownPicture {
    type Target = Picture;
    fn deref(&self) -> &Picture {
        &self.picture
    }
}

impl DerefMut for ShownPicture {
    fn deref_mut(&mut self) -> &mut Picture {
        &mut self.picture
    }
}

impl ShownPicture {
    pub fn replace(&mut self, picture: Picture, typesetter: Typesetter) {
        self.selected = self
            .selected
            .iter()
            .filter_map(|&node| picture.diagram.find(&self.diagram.nodes[node].key))
            .collect();
        self.selected_edge = None;
        self.is_held &= picture.graph == self.graph;
        self.picture = picture;
        self.set_level_of_detail(self.level_of_detail, typesetter);
    }

    pub fn select(&mut self, selection: Option<&Selection>) {
        self.selected = selection
            .into_iter()
            .flat_map(Selection::nodes)
            .filter_map(|key| self.diagram.find(key))
            .collect();
        self.selected_edge =
            if let Some(Selection::Link(link)) = selection { self.source.find_link(link) } else { None };
    }

    pub fn level_of_detail(&self) -> LevelOfDetail {
        self.level_of_detail
    }

    pub fn set_level_of_detail(&mut self, level: LevelOfDetail, typesetter: Typesetter) {
        self.level_of_detail = level;
        let face = |(node, own): (usize, &Rc<Card>)| {
            let is_close = level.magnification > 1.0
                && self.arrangement.density != Density::Full
                && self.detail(node) == Detail::Full;
            let closer = is_close.then(|| self.card_at(node, Density::Full, typesetter)).and_then(|full| {
                let scale = (own.size.width / full.size.width).min(own.size.height / full.size.height);
                let corner = point(
                    own.size.width - full.size.width * scale,
                    own.size.height - full.size.height * scale,
                ) * 0.5;
                (scale * level.magnification >= LEAST_ZOOM).then(|| Face {
                    card: Rc::new(full),
                    corner,
                    scale,
                })
            });
            closer.unwrap_or_else(|| Face { card: own.clone(), corner: Point::default(), scale: 1.0 })
        };
        self.faces = self.cards.iter().enumerate().map(face).collect();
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

    pub fn slots(&self, node: usize) -> Slots {
        let Face { card, corner, scale } = &self.faces[node];
        card.slots.placed(self.layout.nodes[node].corner() + *corner, *scale)
    }

    pub fn is_folded(&self, node: usize) -> bool {
        self.diagram.nodes[node].count > 1
    }

    /// What acting on `node` acts on: the whole selection, if it is part of that.
    pub fn selected_with(&self, node: usize) -> Vec<usize> {
        if self.selected.contains(&node) { self.selected.clone() } else { vec![node] }
    }
}
