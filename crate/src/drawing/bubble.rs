//! The box of text that a callout is drawn as.

use super::{Anchor, Font, Item, Shape, Text, Typesetter};
use crate::layout::{Curve, Rect, Size, point, size};

const PADDING: Size = size(10.0, 6.0);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bubble {
    pub size: Size,
    paragraphs: Vec<(&'static str, Vec<String>)>,
}

impl Bubble {
    /// Each paragraph is a class and its words.
    pub fn new(paragraphs: &[(&'static str, &str)], widest: f64, typesetter: Typesetter) -> Self {
        let wrap = |&(class, words): &(_, &str)| {
            (class, typesetter.wrap(words, Font::NOTE, widest - 2.0 * PADDING.width))
        };
        let paragraphs: Vec<_> = paragraphs.iter().filter(|(_, words)| !words.is_empty()).map(wrap).collect();
        let lines: Vec<String> = paragraphs.iter().flat_map(|(_, lines)| lines.clone()).collect();
        let Size { width, height } = typesetter.size(&lines, Font::NOTE);
        Self { size: size(width + 2.0 * PADDING.width, height + 2.0 * PADDING.height), paragraphs }
    }

    /// With a line to the card that it is about, if that is given.
    pub fn items(&self, place: Rect, card: Option<Rect>) -> Vec<Item> {
        let leader = card.map(|card| {
            let mut line = Curve::starting_at(place.grown(-12.0).nearest(card.centre()));
            line.line_to(card.grown(-14.0).nearest(line.end()));
            Item::shape("leader", Shape::Line(line))
        });
        let mut corner = place.corner() + point(PADDING.width, PADDING.height);
        let texts = self.paragraphs.iter().cloned().map(|(class, lines)| {
            let row = Rect::from_corner(
                corner,
                size(self.size.width - 2.0 * PADDING.width, lines.len() as f64 * Font::NOTE.line_height()),
            );
            corner.y = row.bottom;
            Item::Text(Text::new(class, row, Anchor::Start, Font::NOTE, lines))
        });
        leader.into_iter().chain([Item::rect("bubble", place, 9.0)]).chain(texts).collect()
    }
}
