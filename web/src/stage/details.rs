//! What a small card leaves out, or what a message carries, shown beside it while it is under the pointer or has focus.

use warren::broker::{Message, MessageId};
use warren::diagram::text;
use warren::drawing::{Density, Item};
use warren::explain::{BodyPreview, properties};
use warren::layout::{Point, Rect, point, size};
use web_sys::HtmlElement;

use super::scene::Scene;

const GAP: f64 = 8.0;
/// Screen pixels that are kept clear around the pointer.
const POINTER_ROOM: f64 = 12.0;

impl Scene {
    /// Without a node, or for one whose card says it all, hides what is shown.
    pub fn show_details(&self, node: Option<usize>) -> Option<()> {
        let Some(index) = node.filter(|&node| self.has_more_to_say(node)) else {
            self.elements.details.cast::<HtmlElement>()?.set_hidden(true);
            return None;
        };
        let (node, language) = (&self.picture.diagram.nodes[index], self.fitting.language);
        let facts: Vec<String> =
            [&node.caption].into_iter().chain(node.facts()).map(|fact| fact.say(language)).collect();
        let card = self.shown_at(self.picture.layout.nodes[index]);
        self.show_beside(&format!("{}\n{}", node.name_in(language), facts.join(" · ")), card)
    }

    /// Whether the card is a small one, and the node has more to it than its kind and the name that is drawn.
    fn has_more_to_say(&self, index: usize) -> bool {
        let picture = &self.picture;
        let (Some(node), Some(face)) = (picture.diagram.nodes.get(index), picture.faces.get(index)) else {
            return false;
        };
        let mut lines = face.card.face.iter().flat_map(Item::texts).flat_map(|text| &text.lines);
        picture.arrangement.density != Density::Full
            && face.scale == 1.0
            && (node.count > 1
                || node.caption != node.key.kind.noun()
                || node.facts().next().is_some()
                || lines.any(|line| line.contains('…')))
    }

    fn shown_at(&self, place: Rect) -> Rect {
        let corner = |x, y| Rect::at(self.view.to_screen(point(x, y)));
        corner(place.left, place.top).union(corner(place.right, place.bottom))
    }

    /// `pointer` is in screen pixels.
    pub fn show_message(&self, message: MessageId, content: &Message, pointer: Point) -> Option<()> {
        let mut lines = vec![format!("#{} {}", message.0, text::key(&content.routing_key))];
        lines.extend((!content.body.is_empty()).then(|| BodyPreview::line(&content.body)));
        lines.extend(properties(content).into_iter().map(|(name, value)| format!("{name}: {value}")));
        self.show_beside(&lines.join("\n"), Rect::at(pointer).grown(POINTER_ROOM))
    }

    /// Shows `text` on the side of `subject` where it covers the least of the cards.
    fn show_beside(&self, text: &str, subject: Rect) -> Option<()> {
        let (element, stage): (HtmlElement, _) = (self.elements.details.cast()?, self.screen.size());
        element.set_text_content(Some(text));
        element.set_hidden(false);
        let (width, height) = (f64::from(element.offset_width()), f64::from(element.offset_height()));
        let (around, middle) = (subject.grown(GAP), subject.centre() - point(width, height) * 0.5);
        let places = [
            (middle.x, around.bottom),
            (middle.x, around.top - height),
            (around.right, middle.y),
            (around.left - width, middle.y),
        ]
        .map(|(x, y)| {
            let corner =
                point(x.min(stage.width - width - GAP).max(GAP), y.min(stage.height - height).max(0.0));
            Rect::from_corner(corner, size(width, height))
        });
        let cost = |&place: &Rect| {
            let cards = self.picture.layout.nodes.iter().map(|&card| shared_area(place, self.shown_at(card)));
            (shared_area(place, subject) as u32, cards.sum::<f64>() as u32)
        };
        let Rect { left, top, .. } = places.into_iter().min_by_key(cost)?;
        element.style().set_property("translate", &format!("{left}px {top}px")).ok()
    }
}

fn shared_area(one: Rect, other: Rect) -> f64 {
    let width = one.right.min(other.right) - one.left.max(other.left);
    let height = one.bottom.min(other.bottom) - one.top.max(other.top);
    width.max(0.0) * height.max(0.0)
}
