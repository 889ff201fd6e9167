//! What comes and goes beside a card as a run plays: its losses, and why a queue is growing. The layout keeps
//! room for them, and their words give way until they fit it.

use super::{Anchor, Font, Text, Typesetter, path};
use crate::layout::{Rect, point, size};

const PADDING: f64 = 6.0;
/// Between a card and its badges.
const GAP: f64 = 2.0;

/// A text whose place is also the outline of its pill.
pub type Badge = Text;

impl Badge {
    /// The outline of its pill, as the `d` of an SVG path.
    pub fn pill(&self) -> String {
        path::rounded_rect(self.place.grown(-0.5), 9.0)
    }
}

/// Measured from the card's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BadgeRoom {
    pub area: Rect,
    /// The middle of the card.
    pub centre: f64,
}

impl BadgeRoom {
    /// That of losses, then that of growth.
    pub const FONTS: [Font; 2] = [Font::CAPTION, Font::SMALL];

    /// The height that takes this many lines.
    pub fn height_for(lines: u8) -> f64 {
        GAP + f64::from(lines) * Font::CAPTION.line_height()
    }

    /// The badge of losses, then that of growth. Each comes as wordings from longest to shortest, and gets the first
    /// that fits. A wording is a list of separate statements.
    pub fn fill(self, wordings: [&[Vec<String>]; 2], typesetter: Typesetter) -> [Option<Badge>; 2] {
        let widest = self.area.size().width - 2.0 * PADDING;
        let (mut free, mut taken) = ((self.area.size().height / Font::CAPTION.line_height()) as usize, GAP);
        let [losses, growth] = wordings;
        [(losses, Self::FONTS[0], usize::MAX), (growth, Self::FONTS[1], 1)].map(
            |(wordings, font, most_lines)| {
                let set = |statements: &Vec<String>| {
                    let joined = statements.join(" · ");
                    if typesetter.width(&joined, font) <= widest {
                        return vec![joined];
                    }
                    let apart: Vec<String> =
                        statements.iter().flat_map(|said| typesetter.wrap(said, font, widest)).collect();
                    if apart.len() <= free { apart } else { typesetter.wrap(&joined, font, widest) }
                };
                let lines = wordings.iter().map(set).find(|lines| lines.len() <= free.min(most_lines))?;
                let text = typesetter.size(&lines, font);
                let width = text.width + 2.0 * PADDING;
                let left = (self.centre - width / 2.0).min(self.area.right - width).max(self.area.left);
                let top = if self.area.top > 0.0 {
                    self.area.top + taken
                } else {
                    self.area.bottom - taken - text.height
                };
                (free, taken) = (free - lines.len(), taken + text.height);
                Some(Text::new(
                    "",
                    Rect::from_corner(point(left, top), size(width, text.height)),
                    Anchor::Middle,
                    font,
                    lines,
                ))
            },
        )
    }
}
