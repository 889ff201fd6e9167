//! Warning signs on nodes. What they warn of is the caller's business.

use warren::layout::point;
use warren::scenario::NodeKey;
use warren::text::{Language, Phrase};

use super::level_of_detail::Detail;
use super::node::{group, label, shape};
use super::picture::Picture;
use crate::markup::{Tag, tag};

const OCTAGON: &str = "M-4.5-11h9l6.5 6.5v9l-6.5 6.5h-9l-6.5-6.5v-9z";
const TRIANGLE: &str = "M0-14l13 23h-26z";

#[derive(Clone, PartialEq)]
pub struct Flag {
    pub node: NodeKey,
    pub is_severe: bool,
    pub words: Phrase,
}

pub fn draw(flags: &[Flag], picture: &Picture, language: Language) -> Tag {
    let mut signs = tag("g");
    for flag in flags {
        let drawn = picture.diagram.find(&flag.node).filter(|&node| picture.detail(node) != Detail::Outline);
        let Some(card) = drawn.map(|node| picture.layout.nodes[node]) else { continue };
        let (severity, outline) = if flag.is_severe { ("fault", OCTAGON) } else { ("risk", TRIANGLE) };
        let sign = group("flag", point(card.left + 2.0, card.top + 2.0))
            .set("role", "img")
            .label("aria-label", flag.words.clone(), language)
            .set("data-severity", severity);
        signs.add(sign.child(shape("", outline.to_owned())).child(label("", point(0.0, 5.0), "!".into())));
    }
    signs
}
