//! Mouse, pen and touch: panning, pinching, and handing a drag to the editor when there is one.

use warren::layout::Point;
use warren::text::{Language, Phrase};
use web_sys::Element;
use yew::prelude::*;

use super::Gesture;
use super::picture::ShownPicture;
use super::scene::Scene;

/// A press that moves less than this many pixels is a click.
const SLOP: f64 = 5.0;

/// Something being dragged. Points are in the picture's units.
pub trait Drag {
    fn move_to(&mut self, scene: &mut Scene, at: Point);
    /// Puts the picture back as it was, and says what letting go here asks for.
    fn finish(&self, scene: &mut Scene) -> Option<Gesture>;
    /// What to draw over the diagram meanwhile.
    fn overlay(&self, scene: &Scene, language: Language) -> Html;
    /// What to tell the user meanwhile.
    fn prompt(&self, _: &ShownPicture) -> Option<Phrase> {
        None
    }
    /// The nodes that the keyboard can take it to.
    fn stops(&self, _: &ShownPicture) -> Vec<usize> {
        Vec::new()
    }
    /// Where a new node is offered.
    fn offer(&self) -> Option<Point> {
        None
    }
}

/// Says what a press starts to drag, if anything.
pub type Grab = fn(&Scene, &PointerEvent) -> Option<Box<dyn Drag>>;

#[derive(Default)]
pub struct Pointers {
    /// Each pointer that is down, and where it last was on the screen.
    down: Vec<(i32, Point)>,
    /// Whether the latest press became a drag or a pan, so that its click means nothing.
    pub travelled: bool,
    pub drag: Option<Box<dyn Drag>>,
    /// Whether the drag goes on with no button held.
    pub armed: bool,
}

impl Pointers {
    pub fn arm(&mut self, drag: Box<dyn Drag>) {
        *self = Self { down: Vec::new(), travelled: true, drag: Some(drag), armed: true };
    }

    pub fn press(&mut self, event: &PointerEvent, scene: &mut Scene, grab: Option<Grab>) {
        // A second finger turns a drag into a pinch.
        self.abandon(scene);
        if event.is_primary() {
            self.down.clear();
            self.travelled = false;
            self.drag = grab.filter(|_| event.button() == 0).and_then(|grab| grab(scene, event));
        }
        if event.button() < 2 {
            self.down.push((event.pointer_id(), scene.locate(event)));
        }
    }

    /// Returns whether anything moved.
    pub fn travel(&mut self, event: &PointerEvent, scene: &mut Scene) -> bool {
        let moving = self.down.iter().position(|(id, _)| *id == event.pointer_id());
        let Some(index) = moving.filter(|_| event.buttons() != 0) else { return false };
        let (from, to) = (self.down[index].1, scene.locate(event));
        if !self.travelled && (to - from).length() < SLOP {
            return false;
        }
        // Captured only now, because a capture would take the click away from the node under it.
        if let Some(root) = scene.elements.root.cast::<Element>() {
            let _ = root.set_pointer_capture(event.pointer_id());
        }
        (self.travelled, self.down[index].1) = (true, to);
        match (&mut self.drag, self.down.iter().find(|(id, _)| *id != event.pointer_id())) {
            (Some(drag), _) => drag.move_to(scene, scene.view.to_picture(to)),
            (None, Some(&(_, other))) => {
                let spread = (to - other).length().max(1.0) / (from - other).length().max(1.0);
                scene.look(scene.view.zoomed(spread, from.towards(other, 0.5)).panned((to - from) * 0.5));
            }
            (None, None) if scene.is_at_rest() => (),
            (None, None) => scene.look(scene.view.panned(to - from)),
        }
        true
    }

    pub fn release(&mut self, event: &PointerEvent, scene: &mut Scene) -> Option<Gesture> {
        self.down.retain(|(id, _)| *id != event.pointer_id());
        self.armed = false;
        self.drag.take().filter(|_| self.travelled)?.finish(scene).filter(|_| event.type_() == "pointerup")
    }

    /// Gives up a drag, with no edit.
    pub fn abandon(&mut self, scene: &mut Scene) {
        self.armed = false;
        if let Some(drag) = self.drag.take() {
            drag.finish(scene);
            self.down.retain(|_| !self.travelled);
        }
    }
}

/// Zooms about the pointer. A trackpad's pinch arrives as a wheel with Ctrl held.
pub fn wheel(event: &WheelEvent, scene: &mut Scene) {
    event.prevent_default();
    let pixels = event.delta_y() * if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { 32.0 };
    let step = (pixels.abs() * if event.ctrl_key() { 0.01 } else { 0.002 }).min(0.25) + 1.0;
    scene.look(scene.view.zoomed(if pixels < 0.0 { step } else { 1.0 / step }, scene.locate(event)));
}
