//! Numbers and outlines as SVG text.

use std::fmt::Write;

use crate::layout::{ARROW_LENGTH, Curve, Point, Rect, point};
use crate::scenario::NodeKind;

/// To a tenth of a pixel.
pub fn number(value: f64) -> String {
    ((value * 10.0).round() / 10.0).to_string()
}

pub fn translate(by: Point) -> String {
    format!("translate({} {})", number(by.x), number(by.y))
}

/// One path command, with its points on whole pixels.
fn command(path: &mut String, letter: char, points: &[Point]) {
    path.push(letter);
    for point in points {
        let _ = write!(path, "{} {} ", point.x.round() as i64, point.y.round() as i64);
    }
}

pub fn curve(curve: &Curve) -> String {
    let mut path = String::new();
    let (start, rest) = curve.points().split_at(1);
    command(&mut path, 'M', start);
    command(&mut path, 'C', rest);
    path
}

pub fn arrowhead_corners(curve: &Curve) -> [Point; 3] {
    let tip = curve.end();
    let behind = curve.points().iter().rev().map(|&at| at - tip).find(|away| away.length() > 0.5);
    let back = behind.map_or(point(-1.0, 0.0), |away| away * (1.0 / away.length()));
    let side = point(-back.y, back.x) * 4.0;
    let base = tip + back * (ARROW_LENGTH - 1.0);
    [tip + back * 2.0, base + side, base - side]
}

pub fn arrowhead(curve: &Curve) -> String {
    let mut path = String::new();
    command(&mut path, 'M', &arrowhead_corners(curve));
    path + "Z"
}

/// A polygon whose corners are rounded off from `radius` along each side.
fn rounded(corners: &[Point], radius: f64) -> String {
    let mut path = String::new();
    for (index, &corner) in corners.iter().enumerate() {
        let [from, to] = [corners.len() - 1, 1].map(|step| {
            let neighbour = corners[(index + step) % corners.len()];
            corner.towards(neighbour, (radius / (neighbour - corner).length()).min(0.5))
        });
        command(&mut path, if index == 0 { 'M' } else { 'L' }, &[from]);
        command(&mut path, 'C', &[from.towards(corner, 0.56), to.towards(corner, 0.56), to]);
    }
    path + "Z"
}

pub fn rounded_rect(Rect { left, top, right, bottom }: Rect, radius: f64) -> String {
    rounded(&[point(left, top), point(right, top), point(right, bottom), point(left, bottom)], radius)
}

/// How far the pointed sides of a node of this kind slope inwards.
pub fn bevel(kind: NodeKind) -> f64 {
    if matches!(kind, NodeKind::Producer | NodeKind::Exchange) { 12.0 } else { 0.0 }
}

/// Each kind of node has a shape of its own, so that colour is never the only sign.
pub fn outline(kind: NodeKind, card: Rect) -> String {
    let Rect { left, top, right, bottom } = card;
    let (middle, bevel) = (card.centre().y, bevel(kind));
    let pointed = |left_side: &[Point]| {
        let right_side =
            [point(right - bevel, top), point(right + 1.0, middle), point(right - bevel, bottom)];
        rounded(&[&right_side, left_side].concat(), 7.0)
    };
    match kind {
        NodeKind::Producer => pointed(&[point(left, bottom), point(left, top)]),
        NodeKind::Exchange => {
            pointed(&[point(left + bevel, bottom), point(left - 1.0, middle), point(left + bevel, top)])
        }
        NodeKind::Queue => rounded_rect(card, 6.0),
        NodeKind::Consumer => rounded_rect(card, 22.0),
    }
}
