//! What a small card leaves out, or what a message carries, shown beside it while it is under the pointer or has focus.

use warren::broker::{Message, MessageId};
use warren::diagram::text;
use warren::drawing::Density;
use warren::explain::{BodyPreview, properties};
use warren::layout::{Point, point};
use web_sys::HtmlElement;

use super::scene::Scene;

const GAP: f64 = 8.0;
/// Screen pixels that are kept clear above and below the pointer.
const POINTER_ROOM: f64 = 12.0;

impl Scene {
    /// Without a node, hides what is shown.
    pub fn show_details(&self, node: Option<usize>) -> Option<()> {
        let node = node.filter(|&node| {
            node < self.picture.cards.len() && self.picture.arrangement.density != Density::Full
        });
        let Some(index) = node.filter(|&node| self.picture.faces[node].scale == 1.0) else {
            self.elements.details.cast::<HtmlElement>()?.set_hidden(true);
            return None;
        };
        let (node, language) = (&self.picture.diagram.nodes[index], self.fitting.language);
        let facts: Vec<String> =
            [&node.caption].into_iter().chain(node.facts()).map(|fact| fact.say(language)).collect();
        let card = self.picture.layout.nodes[index];
        let sides = [card.top, card.bottom].map(|y| self.view.to_screen(point(card.centre().x, y)));
        self.show_beside(&format!("{}\n{}", node.name_in(language), facts.join(" · ")), sides)
    }

    /// `pointer` is in screen pixels.
    pub fn show_message(&self, message: MessageId, content: &Message, pointer: Point) -> Option<()> {
        let mut lines = vec![format!("#{} {}", message.0, text::key(&content.routing_key))];
        lines.extend((!content.body.is_empty()).then(|| BodyPreview::line(&content.body)));
        lines.extend(properties(content).into_iter().map(|(name, value)| format!("{name}: {value}")));
        self.show_beside(
            &lines.join("\n"),
            [-POINTER_ROOM, POINTER_ROOM].map(|by| point(pointer.x, pointer.y + by)),
        )
    }

    /// Shows `text` below `bottom`, or above `top` if there is no room.
    fn show_beside(&self, text: &str, [top, bottom]: [Point; 2]) -> Option<()> {
        let (element, stage): (HtmlElement, _) = (self.elements.details.cast()?, self.screen.size());
        element.set_text_content(Some(text));
        element.set_hidden(false);
        let (width, height) = (f64::from(element.offset_width()), f64::from(element.offset_height()));
        let left = (top.x - width / 2.0).min(stage.width - width - GAP).max(GAP);
        let top = if bottom.y + GAP + height <= stage.height {
            bottom.y + GAP
        } else {
            (top.y - GAP - height).max(0.0)
        };
        element.style().set_property("translate", &format!("{left}px {top}px")).ok()
    }
}
