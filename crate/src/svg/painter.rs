//! Draws messages as SVG elements.

use super::markup::{self, Element};
use crate::drawing::path::number;
use crate::drawing::{Anchor, Font, Text};
use crate::frame::{Ink, Painter};
use crate::layout::{Point, Rect, point};
use crate::playback::KEY_COLOURS;

/// The letters of the routing keys as strokes from their centres, so that they fit a dot whatever fonts a reader has.
const LETTERS: [&str; KEY_COLOURS as usize] = [
    "m2.2-2.5v5m0-2.5a2.2 2.5 0 1 0-4.4 0 2.2 2.5 0 1 0 4.4 0",
    "m-2.2-4v7.5m0-2.5a2.2 2.5 0 1 0 4.4 0 2.2 2.5 0 1 0-4.4 0",
    "m2-1.8a2.5 2.6 0 1 0 0 3.6",
    "m2.2-4v7.5m0-2.5a2.2 2.5 0 1 0-4.4 0 2.2 2.5 0 1 0 4.4 0",
    "m-2.4 0h4.8a2.4 2.6 0 1 0-.7 1.9",
    "m2.2-3.8h-1q-1.7 0-1.7 1.8v5.8m-1.7-4.8h4.2",
    "m2.2-1.2a2.2 2.3 0 1 0-4.4 0 2.2 2.3 0 1 0 4.4 0m0-2.3v5.5q0 3-4 1.7",
    "m-2-4v7.5m0-3q0-2 2-2t2 2v3",
];

pub struct SvgPainter {
    /// The rectangles, which lie under all else.
    pub blocks: Vec<Element>,
    pub marks: Vec<Element>,
    ink: Ink,
    opacity: f64,
}

impl SvgPainter {
    pub fn record(paint: impl FnOnce(&mut Self)) -> Self {
        let mut painter = Self { blocks: Vec::new(), marks: Vec::new(), ink: Ink::TEXT, opacity: 1.0 };
        paint(&mut painter);
        painter
    }

    pub fn markup(&self) -> String {
        self.blocks.iter().chain(&self.marks).map(Element::markup).collect()
    }

    /// The style sheet fills it with its ink or, if it has a `stroke-width`, strokes it.
    fn inked(&self, element: Element) -> Element {
        let opacity = if self.opacity < 1.0 { number(self.opacity) } else { String::new() };
        element.with("class", &self.ink.class()).with("opacity", &opacity)
    }

    fn mark(&mut self, element: Element) {
        self.marks.push(self.inked(element));
    }
}

/// The parent of what a painter has drawn.
pub fn layer(content: String) -> Element {
    Element::group(content).with("class", "messages")
}

/// The `d` of straight lines through `points`.
pub fn polyline(points: &[Point]) -> String {
    let points = Vec::from_iter(points.iter().map(|at| format!("{} {}", number(at.x), number(at.y))));
    format!("M{}", points.join(" "))
}

fn circle(centre: Point, radius: f64) -> Element {
    let unless_zero = |value: f64| if value == 0.0 { String::new() } else { number(value) };
    Element::new("circle")
        .with("cx", &unless_zero(centre.x))
        .with("cy", &unless_zero(centre.y))
        .with("r", &number(radius))
}

impl Painter for SvgPainter {
    fn set_ink(&mut self, ink: Ink, opacity: f64) -> &mut Self {
        (self.ink, self.opacity) = (ink, opacity);
        self
    }

    fn rect(&mut self, rect: Rect) {
        let [right, bottom, left] = [rect.right, rect.bottom, rect.left].map(number);
        let outline = format!("{}H{right}V{bottom}H{left}", polyline(&[rect.corner()]));
        self.blocks.push(self.inked(Element::path("", &outline)));
    }

    fn disc(&mut self, centre: Point, radius: f64) {
        self.mark(circle(centre, radius));
    }

    fn ring(&mut self, centre: Point, radius: f64, width: f64) {
        self.mark(circle(centre, radius).with("stroke-width", &number(width)));
    }

    fn diamond(&mut self, centre: Point, reach: f64) {
        let corners =
            [(-reach, 0.0), (0.0, -reach), (reach, 0.0), (0.0, reach)].map(|(x, y)| centre + point(x, y));
        self.mark(Element::path("", &polyline(&corners)));
    }

    fn line(&mut self, points: &[Point], width: f64) {
        self.mark(Element::path("", &polyline(points)).with("stroke-width", &number(width)));
    }

    fn text(&mut self, text: &str, at: Point) {
        let mut text = Text::new("", Rect::at(at), Anchor::Start, Font::COUNT, vec![text.to_owned()]);
        text.place = text.place.moved(at - text.baseline(0));
        self.mark(markup::text(&text, ""));
    }

    fn letter(&mut self, colour: u8, centre: Point) {
        self.mark(
            Element::path("", &(polyline(&[centre]) + LETTERS[usize::from(colour)]))
                .with("stroke-width", "1.3"),
        );
    }
}
