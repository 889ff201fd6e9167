//! Keeps the picture where it is on the screen while the form of what was tapped takes part of its room.

use warren::layout::{Point, Rect};

use super::scene::{HANDLES, Scene, client_rect};

/// How the page stood when something was chosen on the stage.
#[derive(Clone, Copy)]
pub struct Hold {
    /// The stage's top left corner, in the window.
    corner: Point,
    /// The window's width and the text's size. The picture is arranged afresh if either changes.
    page: (i32, f64),
    is_in_effect: bool,
}

impl Scene {
    /// Notes where the stage is, before a form opens.
    pub fn prepare_to_hold(&mut self) {
        self.hold = Some(self.present_hold(self.hold.is_some_and(|hold| hold.is_in_effect)));
    }

    /// Follows a resize. Returns whether the view is held, so that the picture must not be fitted again.
    pub fn hold_view(&mut self) -> bool {
        let Some(before) = self.hold.take() else { return false };
        let is_asked_for = self.style("--holds-view").is_some_and(|value| !value.is_empty());
        let (now, moved_by_hand) = (self.present_hold(true), self.moved_by_hand);
        let subject = self.subject().filter(|_| is_asked_for && now.page == before.page);
        if subject.is_some() || before.is_in_effect {
            let view = self.view.panned(before.corner - now.corner);
            self.look(subject.map_or(view, |subject| view.including(subject, self.frame())));
            self.moved_by_hand = moved_by_hand;
        }
        self.hold = subject.and(Some(now));
        self.hold.is_some()
    }

    fn present_hold(&self, is_in_effect: bool) -> Hold {
        let page = (gloo::utils::document_element().client_width(), self.view.text_scale);
        Hold { corner: client_rect(&self.elements.root).corner(), page, is_in_effect }
    }

    /// What the form is about: a node with its corner handle, or an edge's label, or else the edge.
    fn subject(&self) -> Option<Rect> {
        let picture = &self.picture;
        if let Some(&node) = picture.selected.first() {
            let card = picture.layout.nodes[node];
            return Some(Rect { bottom: card.bottom + HANDLES, ..card });
        }
        let route = picture.layout.routes.get((*picture.folded.edge_of.get(picture.selected_edge?)?)?)?;
        Some(route.label.unwrap_or_else(|| route.curve.bounds()))
    }
}
