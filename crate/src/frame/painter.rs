//! What messages are drawn with: a canvas on the page, and elements in an SVG file.

use crate::layout::{Point, Rect};
use crate::playback::KEY_COLOURS;

/// A colour of the theme: those of the routing keys, then the named ones.
#[derive(Clone, Copy, PartialEq)]
pub struct Ink(pub u8);

impl Ink {
    pub const SURFACE: Self = Self(KEY_COLOURS);
    pub const TEXT: Self = Self(KEY_COLOURS + 1);
    pub const DANGER: Self = Self(KEY_COLOURS + 2);
    pub const QUEUE: Self = Self(KEY_COLOURS + 3);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::QUEUE.0).map(Self)
    }

    /// The class to which the style sheet gives this `color`.
    pub fn class(self) -> String {
        match self.0.checked_sub(KEY_COLOURS) {
            Some(named) => {
                ["ink-surface", "ink-text", "ink-danger", "ink-queue"][usize::from(named)].to_owned()
            }
            None => format!("key-{}", self.0),
        }
    }
}

/// Goes with each routing key's colour, for those who cannot tell the colours apart.
pub fn letter(colour: usize) -> &'static str {
    &"abcdefgh"[colour..=colour]
}

/// Draws in the picture's units.
pub trait Painter {
    fn set_ink(&mut self, ink: Ink, opacity: f64) -> &mut Self;
    fn rect(&mut self, rect: Rect);
    fn disc(&mut self, centre: Point, radius: f64);
    fn ring(&mut self, centre: Point, radius: f64, width: f64);
    fn diamond(&mut self, centre: Point, reach: f64);
    fn line(&mut self, points: &[Point], width: f64);
    /// In [`Font::COUNT`](crate::drawing::Font::COUNT), from the start of its baseline.
    fn text(&mut self, text: &str, at: Point);
    /// The [`letter`] of a routing key's colour.
    fn letter(&mut self, colour: u8, centre: Point);
}
