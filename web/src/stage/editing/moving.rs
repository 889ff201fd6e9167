//! One node, or the whole selection, being moved.

use warren::layout::{Point, point};
use warren::text::Language;
use yew::prelude::*;

use super::position;
use crate::stage::Gesture;
use crate::stage::picture::Picture;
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
    pub fn new(picture: &Picture, held: usize, grip: Point) -> Self {
        let centre = |node: usize| picture.layout.nodes[node].centre();
        let nodes = picture.selected_with(held).into_iter().map(|node| (node, centre(node))).collect();
        Self { nodes, origin: centre(held), grip, by: Point::default() }
    }

    pub fn nudge(picture: &Picture, held: usize, by: Point) -> Gesture {
        Self { by, ..Self::new(picture, held, by) }.gesture(picture)
    }

    fn places(&self) -> Vec<(usize, Point)> {
        self.nodes.iter().map(|&(node, centre)| (node, centre + self.by)).collect()
    }

    fn gesture(&self, picture: &Picture) -> Gesture {
        let pin =
            |(node, centre): (usize, Point)| (picture.diagram.nodes[node].key.clone(), position(centre));
        Gesture::Move(self.places().into_iter().map(pin).collect())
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
        scene.picture.pin(&[]);
        Some(self.gesture(&scene.picture))
    }

    fn overlay(&self, _: &Scene, _: Language) -> Html {
        Html::default()
    }
}
