//! A new node on its way from the palette.

use warren::drawing::path;
use warren::layout::{Point, Rect, Size, point, size};
use warren::scenario::NodeKind;
use warren::text::Language;
use yew::prelude::*;

use super::{position, words};
use crate::stage::Gesture;
use crate::stage::items::{label, shape};
use crate::stage::pointer::Drag;
use crate::stage::scene::Scene;

pub const PREVIEW: Size = size(150.0, 68.0);

pub struct Adding {
    kind: NodeKind,
    at: Point,
}

impl Adding {
    pub fn new(keyword: &str, at: Point) -> Option<Self> {
        Some(Self { kind: NodeKind::ALL.into_iter().find(|kind| kind.keyword() == keyword)?, at })
    }
}

/// The outline of a node that is not there yet.
pub fn preview(kind: NodeKind, centre: Point, language: Language) -> Html {
    let name = words::new_node(kind.noun()).say(language);
    Html::from_iter([
        shape("preview", path::outline(kind, Rect::around(centre, PREVIEW))),
        label("label", centre + point(0.0, 5.0), name),
    ])
}

impl Drag for Adding {
    fn move_to(&mut self, scene: &mut Scene, at: Point) {
        self.at = at;
        // Fitting the view again would pull the node from under the pointer.
        scene.look(scene.view);
    }

    fn finish(&self, scene: &mut Scene) -> Option<Gesture> {
        scene.seen().contains(self.at).then(|| Gesture::Add { kind: self.kind, position: position(self.at) })
    }

    fn overlay(&self, _: &Scene, language: Language) -> Html {
        preview(self.kind, self.at, language)
    }
}
