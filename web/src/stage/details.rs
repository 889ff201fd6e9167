//! What a small card leaves out, shown beside it while it is under the pointer or has focus.

use warren::drawing::Density;
use warren::layout::point;
use web_sys::HtmlElement;

use super::scene::Scene;

const GAP: f64 = 8.0;

impl Scene {
    /// Without a node, hides what is shown.
    pub fn show_details(&self, node: Option<usize>) -> Option<()> {
        let element: HtmlElement = self.elements.details.cast()?;
        let node = node.filter(|&node| {
            node < self.picture.cards.len() && self.picture.arrangement.density != Density::Full
        });
        let Some(index) = node.filter(|&node| self.picture.faces[node].scale == 1.0) else {
            element.set_hidden(true);
            return None;
        };
        let (node, language) = (&self.picture.diagram.nodes[index], self.fitting.language);
        let facts: Vec<String> =
            [&node.caption].into_iter().chain(node.facts()).map(|fact| fact.say(language)).collect();
        element.set_text_content(Some(&format!("{}\n{}", node.name_in(language), facts.join(" · "))));
        element.set_hidden(false);
        let (card, stage) = (self.picture.layout.nodes[index], self.screen.size());
        let [top, bottom] = [card.top, card.bottom].map(|y| self.view.to_screen(point(card.centre().x, y)));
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
