//! One node, or the whole selection, being moved.

use warren::layout::{Point, point};
use warren::picture::Pins;
use warren::text::Language;
use yew::prelude::*;

use super::position;
use crate::stage::Gesture;
use crate::stage::picture::ShownPicture;
use crate::stage::pointer::Drag;
use crate::stage::scene::Scene;

/// A dragged node lines up with another that is this near.
const SNAP: f64 = 7.0;

pub struct Moving {
    /// Each node and its centre before the move.
    nodes: Vec<(usize, Point)>,
    /// The centre of the node that is held, before the move.
    origin: Point,
    /// Where it was taken hold of.
    grip: Point,
    by: Point,
}

impl Moving {
    pub fn new(picture: &ShownPicture, held: usize, grip: Point) -> Self {
        let centre = |node: usize| picture.layout.nodes[node].centre();
        let nodes = picture.selected_with(held).into_iter().map(|node| (node, centre(node))).collect();
        Self { nodes, origin: centre(held), grip, by: Point::default() }
    }

    pub fn nudge(picture: &ShownPicture, held: usize, by: Point) -> Gesture {
        Self { by, ..Self::new(picture, held, by) }.gesture(picture)
    }

    fn places(&self) -> Vec<(usize, Point)> {
        self.nodes.iter().map(|&(node, centre)| (node, centre + self.by)).collect()
    }

    /// An arrangement that was chosen for this screen will not come again on another, so there all nodes are pinned.
    fn gesture(&self, picture: &ShownPicture) -> Gesture {
        let mut places = self.places();
        if !picture.arrangement.is_default() && !picture.source.is_large() {
            let has_pin = |node: usize| {
                picture.arrangement.pins == Pins::Exact && picture.diagram.nodes[node].pin.is_some()
            };
            let others =
                (0..picture.cards.len()).filter(|&node| self.nodes.iter().all(|(moved, _)| *moved != node));
            places.extend(
                others
                    .filter(|&node| !has_pin(node) && !picture.is_folded(node))
                    .map(|node| (node, picture.layout.nodes[node].centre())),
            );
        }
        let pin =
            |(node, centre): (usize, Point)| (picture.diagram.nodes[node].key.clone(), position(centre));
        Gesture::Move(places.into_iter().map(pin).collect())
    }
}

impl Drag for Moving {
    fn move_to(&mut self, scene: &mut Scene, at: Point) {
        let wanted = self.origin + at - self.grip;
        let mut still: Vec<_> = scene.picture.layout.nodes.iter().map(|place| Some(place.centre())).collect();
        self.nodes.iter().for_each(|&(node, _)| still[node] = None);
        let snap = |axis: fn(Point) -> f64| {
            let mut lines = still.iter().flatten().map(|&centre| axis(centre));
            lines.find(|line| (line - axis(wanted)).abs() < SNAP).unwrap_or(axis(wanted).round())
        };
        self.by = point(snap(|at| at.x), snap(|at| at.y)) - self.origin;
        scene.picture.pin(&self.places());
    }

    fn finish(&self, scene: &mut Scene) -> Option<Gesture> {
        let gesture = self.gesture(&scene.picture);
        scene.picture.pin(&[]);
        Some(gesture)
    }

    fn overlay(&self, _: &Scene, _: Language) -> Html {
        Html::default()
    }
}
