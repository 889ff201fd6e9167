//! How nodes, edges and callouts look, as a display list of shapes and texts. A back end turns that into SVG.
//! Colours are not here: each item has a class, which a style sheet colours.

mod badge;
mod bubble;
mod card;
mod edge;
mod font;
pub mod path;
pub mod words;

pub use badge::{Badge, BadgeRoom};
pub use bubble::Bubble;
pub use card::{Card, Density, Slots, node_classes, node_id};
pub use edge::{Label, describe, edge_line, link_keyword};
pub use font::{EstimatedWidths, Font, TextMeasurer, Typesetter};

use crate::layout::{Curve, Point, Rect, point};
use crate::scenario::NodeKind;

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Shape {
        class: &'static str,
        shape: Shape,
    },
    Text(Text),
    /// One of a node's facts, with its backing.
    Tag {
        style: &'static str,
        items: Vec<Item>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Rect {
        rect: Rect,
        radius: f64,
    },
    Node {
        kind: NodeKind,
        rect: Rect,
    },
    Slots(Slots),
    Line(Curve),
    /// At the end of this curve.
    Arrowhead(Curve),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub class: &'static str,
    /// The room that is kept for it. No other text reaches into that.
    pub place: Rect,
    pub anchor: Anchor,
    pub font: Font,
    pub lines: Vec<String>,
    pub role: TextRole,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextRole {
    Plain,
    /// The unit of a count, which the back end writes in front of it in [`Font::COUNT`].
    Count {
        name: &'static str,
        characters: usize,
    },
    /// It stands in for a live figure, which the back end writes in its place.
    Live,
    /// It belongs to this edge of the source diagram, one of several that are drawn as one.
    Edge(usize),
}

impl Item {
    fn shape(class: &'static str, shape: Shape) -> Self {
        Self::Shape { class, shape }
    }

    pub fn rect(class: &'static str, rect: Rect, radius: f64) -> Self {
        Self::shape(class, Shape::Rect { rect, radius })
    }

    /// The texts in this item, at any depth.
    pub fn texts(&self) -> Vec<&Text> {
        match self {
            Self::Shape { .. } => Vec::new(),
            Self::Text(text) => vec![text],
            Self::Tag { items, .. } => items.iter().flat_map(Self::texts).collect(),
        }
    }
}

impl Text {
    pub fn new(class: &'static str, place: Rect, anchor: Anchor, font: Font, lines: Vec<String>) -> Self {
        Self { class, place, anchor, font, lines, role: TextRole::Plain }
    }

    /// Where the baseline of a line is anchored.
    pub fn baseline(&self, line: usize) -> Point {
        let x = match self.anchor {
            Anchor::Start => self.place.left,
            Anchor::Middle => self.place.centre().x,
            Anchor::End => self.place.right,
        };
        let from_middle = line as f64 - (self.lines.len().max(1) - 1) as f64 / 2.0;
        point(
            x,
            self.place.centre().y + from_middle * self.font.line_height() + 0.36 * f64::from(self.font.size),
        )
    }
}

impl Anchor {
    /// As SVG's `text-anchor` has it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Middle => "middle",
            Self::End => "end",
        }
    }
}

impl Shape {
    /// As the `d` of an SVG path.
    pub fn path(&self) -> String {
        match self {
            Self::Rect { rect, radius } => path::rounded_rect(*rect, *radius),
            Self::Node { kind, rect } => path::outline(*kind, *rect),
            Self::Slots(slots) => {
                slots.iter().map(|slot| path::rounded_rect(slot, slot.size().height / 7.0)).collect()
            }
            Self::Line(curve) => path::curve(curve),
            Self::Arrowhead(curve) => path::arrowhead(curve),
        }
    }
}
