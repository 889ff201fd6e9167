//! A box that adds the nodes it touches to the selection.

use warren::drawing::path;
use warren::layout::{Point, Rect};
use warren::text::Language;
use yew::prelude::*;

use super::selection_of;
use crate::stage::Gesture;
use crate::stage::items::shape;
use crate::stage::picture::ShownPicture;
use crate::stage::pointer::Drag;
use crate::stage::scene::Scene;

pub struct Marquee {
    start: Point,
    area: Rect,
}

impl Marquee {
    pub fn new(start: Point) -> Self {
        Self { start, area: Rect::at(start) }
    }

    fn caught(&self, picture: &ShownPicture) -> Vec<usize> {
        let is_caught =
            |node: &usize| picture.layout.nodes[*node].overlaps(self.area) || picture.selected.contains(node);
        (0..picture.layout.nodes.len()).filter(is_caught).collect()
    }
}

impl Drag for Marquee {
    fn move_to(&mut self, _: &mut Scene, at: Point) {
        self.area = Rect::at(self.start).union(Rect::at(at));
    }

    fn finish(&self, scene: &mut Scene) -> Option<Gesture> {
        Some(Gesture::Select(selection_of(&scene.picture, &self.caught(&scene.picture))))
    }

    fn overlay(&self, Scene { picture, .. }: &Scene, _: Language) -> Html {
        let outline = |node: usize| {
            path::outline(picture.diagram.nodes[node].key.kind, picture.layout.nodes[node].grown(6.0))
        };
        let caught = self.caught(picture).into_iter().map(|node| shape("target aimed", outline(node)));
        caught.chain([shape("target", path::rounded_rect(self.area, 4.0))]).collect()
    }
}
