//! Keeps the picture suited to the stage's size, and a figure's height suited to its picture.

use warren::layout::Rect;
use warren::picture::{Arrangement, LARGEST_FIGURE_ZOOM, Picture, Room, Subject};
use web_sys::HtmlElement;

use super::measurer::CanvasMeasurer;
use super::scene::Scene;

const LEAST_HEIGHT: f64 = 110.0;
/// A browser has no canvas for a figure much taller than this. Such a figure is panned in a window instead.
const MOST_HEIGHT: f64 = 8_000.0;
const WINDOW_HEIGHT: f64 = 640.0;
/// A figure that grows may make its page show a scroll bar, which must not make it shrink again.
const SCROLL_BAR: f64 = 20.0;

fn height_needed(picture: &Picture, room: Room) -> f64 {
    let height = picture.bounds.size().height * room.zoom_for(picture.bounds).min(LARGEST_FIGURE_ZOOM);
    if room.takes(picture) && height <= MOST_HEIGHT { height.ceil().max(LEAST_HEIGHT) } else { WINDOW_HEIGHT }
}

impl Scene {
    /// Chooses an arrangement afresh, if the stage has a size yet.
    pub fn refit(&mut self) {
        self.read_text_scale();
        let (width, root) = (self.room().width, self.elements.root.cast());
        self.fitting.room = None;
        let Some(root) = root.filter(|_| width > 0.0) else { return };
        self.fitting.measurer = CanvasMeasurer::of(&root, self.fitting.language).unwrap_or_default();
        let open = Room { width, height: None };
        let tall = self.fitting.is_figure.then(|| Picture::fitted(self.fitting.subject(), open));
        if let Some(tall) = &tall {
            // Each picture follows from the one before, as it will when the run comes to it.
            let (mut height, mut latest) = (height_needed(tall, open), None);
            for source in &self.fitting.upcoming {
                let next = latest
                    .as_ref()
                    .unwrap_or(tall)
                    .updated(Subject { source, ..self.fitting.subject() }, open);
                height = height.max(height_needed(&next, open));
                latest = Some(next);
            }
            self.ask_for_height(height);
        }
        // The page may have set another height.
        let given = Room { height: Some(self.room().height), ..open };
        let (picture, room) = match tall {
            Some(tall) if given.takes(&tall) && self.has_the_height_asked() => (tall, open),
            _ => (Picture::fitted(self.fitting.subject(), given), given),
        };
        (self.fitting.room, self.picture.is_held, self.steady) = (Some(room), false, Default::default());
        self.replace_picture(picture);
        self.follow();
    }

    /// Follows a change to the diagram. A figure may grow for it, but never shrinks.
    pub fn update(&mut self) {
        let Some(room) = self.fitting.room.filter(|_| !self.picture.is_held) else { return self.refit() };
        let picture = self.picture.updated(self.fitting.subject(), room);
        let is_rearranged = picture.arrangement != self.picture.arrangement;
        let has_changed = picture.graph != self.picture.graph;
        if room.height.is_none() {
            self.ask_for_height(height_needed(&picture, room).max(self.fitting.height_asked));
        }
        self.replace_picture(picture);
        // A node that is dropped in view must not make the view jump.
        if is_rearranged || (!self.moved_by_hand && (has_changed || !self.seen().holds(self.picture.bounds)))
        {
            self.follow();
        }
    }

    /// Follows a change to the diagram in this very arrangement. Returns whether anything but pins changed.
    pub fn update_as(&mut self, arrangement: Arrangement) -> bool {
        let picture = Picture::new(self.fitting.subject(), arrangement, Some(&self.picture));
        let has_changed = picture.graph != self.picture.graph;
        self.replace_picture(picture);
        has_changed
    }

    /// Whether the picture was fitted to the stage at about its present size.
    pub fn is_fitted(&self) -> bool {
        let frame = self.room();
        self.fitting.room.is_some_and(|room| match room.height {
            Some(height) => (room.width, height) == (frame.width, frame.height),
            None => {
                let is_whole = Room { width: frame.width, height: None }.takes(&self.picture);
                (room.width - frame.width).abs() < SCROLL_BAR && is_whole && self.has_the_height_asked()
            }
        })
    }

    /// Unfolds the nodes that a folded one stands for, and shows the one that the flow comes to first.
    pub fn unfold(&mut self, node: usize) {
        let members = self.picture.folded.node_members[node].iter();
        let keys = Vec::from_iter(members.map(|&member| self.picture.source.nodes[member].key.clone()));
        self.fitting.unfolded.extend(keys.iter().cloned());
        self.refit();
        let picture = &self.picture;
        let first = keys.iter().filter_map(|key| picture.diagram.find(key)).min_by_key(|&node| {
            let Rect { left, top, .. } = picture.layout.nodes[node];
            if picture.graph.style.is_down() { (top as i32, left as i32) } else { (left as i32, top as i32) }
        });
        first.inspect(|&node| self.reveal(node));
    }

    pub fn fold_again(&mut self) {
        self.fitting.unfolded.clear();
        self.refit();
    }

    fn replace_picture(&mut self, picture: Picture) {
        self.picture.replace(picture, self.fitting.typesetter());
        self.is_render_due = true;
    }

    fn has_the_height_asked(&self) -> bool {
        self.room().height > self.fitting.height_asked - 1.0
    }

    fn ask_for_height(&mut self, height: f64) {
        self.fitting.height_asked = height;
        if let Some(root) = self.elements.root.cast::<HtmlElement>() {
            let _ = root.style().set_property(
                "--picture-height",
                &format!("{}px", (height * self.view.text_scale).ceil() as u32),
            );
        }
    }
}
