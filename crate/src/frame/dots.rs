//! Draws the messages in flight.

use std::ops::Range;

use crate::diagram::text;
use crate::layout::{Point, Rect, point};

use super::painter::{Ink, Painter};
use crate::picture::Picture;
use crate::playback::{Course, Flight, KEY_COLOURS, Moment, Shape};

const RADIUS: f64 = 7.0;
/// Dots stay at least this many screen pixels in radius, however far out the view is.
const LEAST_RADIUS: f64 = 2.0;
/// With more flights than this, dots shrink, and lose their rims and streaks.
const CROWD: usize = 500;
/// A crowd stays one down to this many, or the dots would flicker between their two looks.
const THINNED: usize = 400;
/// How much larger than a dot the cross of a dropped message is.
const CROSS_SCALE: f64 = 1.4;
const RIM: f64 = 1.8;
/// How far outside the view a dot can be and still show.
const REACH: f64 = 80.0;
/// With more than this, nobody reads the letters on them.
const FEW: usize = 100;
/// How far apart the dots of messages that travel side by side are.
const LANES: [f64; 5] = [0.0, 8.0, -8.0, 16.0, -16.0];
/// Where a count's baseline starts, from a dot that travels across and from one that travels up or down.
const COUNT_BELOW: Point = point(-12.0, RADIUS + 14.0);
const COUNT_BESIDE: Point = point(RADIUS + 3.0, 5.0);
/// How far along the way a count stays from each end.
const COUNT_MARGIN: f64 = 24.0;
/// How far from its node a message that is published by hand appears.
const INTO_LENGTH: f64 = 70.0;

#[derive(Clone, Copy)]
pub struct Style {
    pub zoom: f64,
    /// The part of the picture that is in view.
    pub seen: Rect,
    /// Reduced motion: a message is shown at rest in the middle of its edge.
    pub reduces_motion: bool,
    /// Whether each message carries its key's letter.
    pub lettered: bool,
}

/// Where a flight's dot is drawn. One that stays inside a folded node has none.
pub fn place(flight: &Flight, picture: &Picture, now: f64, reduces_motion: bool) -> Option<Point> {
    position(flight, picture, if reduces_motion { 0.5 } else { flight.progress(now) })
}

/// Where a flight is at `share` of its way.
pub fn position(flight: &Flight, picture: &Picture, share: f64) -> Option<Point> {
    let track = |edge: usize| Some(&picture.tracks[picture.folded.edge_of[edge]?]);
    let card = |node: usize| picture.layout.nodes[picture.folded.node_of[node]];
    let at = match flight.course {
        Course::Along(edge) => track(edge)?.at(share),
        Course::Back(edge) => track(edge)?.at(1.0 - share),
        Course::Into(node) => {
            card(node).entrance() + point(-INTO_LENGTH, -50.0 * (1.0 - share)) * (1.0 - share)
        }
        Course::Out(node) => {
            return Some(point(card(node).left, card(node).bottom - 2.0 + 22.0 * share * share));
        }
    };
    let aside = point(0.0, LANES[usize::from(flight.lane) % LANES.len()]);
    Some(at + if picture.graph.style.is_down() { aside.transposed() } else { aside })
}

pub fn paint(
    painter: &mut impl Painter,
    moment: &Moment,
    picture: &Picture,
    style: Style,
    was_crowded: &mut bool,
) {
    // One colour at a time, since changing colour costs more than drawing a dot.
    let mut by_colour: [Vec<(&Flight, Point)>; KEY_COLOURS as usize] = Default::default();
    for flight in moment.flights.begun(moment.now, moment.hop) {
        let Some(at) = place(flight, picture, moment.now, style.reduces_motion) else { continue };
        if style.seen.grown(REACH).contains(at) || flight.trail(moment.now, moment.hop).is_some() {
            by_colour[usize::from(flight.colour)].push((flight, at));
        }
    }
    let flights: usize = by_colour.iter().map(Vec::len).sum();
    let crowded = flights > if *was_crowded { THINNED } else { CROWD };
    *was_crowded = crowded;
    let style = Style { lettered: style.lettered && flights <= FEW, ..style };
    for &(flight, at) in by_colour.iter().flatten() {
        let head = flight.progress(moment.now);
        if let Course::Out(_) = flight.course {
            lost(painter, at, radius(flight, style, crowded), (3.0 - 3.0 * head).min(1.0));
            continue;
        }
        let has_streak = !crowded && !flight.is_stream() && !style.reduces_motion;
        if let Some(tail) = flight.trail(moment.now, moment.hop).filter(|_| has_streak) {
            streak(painter, flight, picture, tail..head, radius(flight, style, crowded));
        }
        if head < 1.0 || style.reduces_motion {
            dot(painter, flight, at, style, crowded);
            let share = if style.reduces_motion { 0.5 } else { head };
            if !crowded
                && has_count(flight)
                && let Some(at) = place_of_count(flight, picture, share)
            {
                count(painter, flight, at);
            }
        }
    }
}

fn radius(flight: &Flight, style: Style, crowded: bool) -> f64 {
    if crowded || flight.is_stream() {
        (0.6 * RADIUS).max(LEAST_RADIUS / style.zoom)
    } else {
        RADIUS.max(1.5 * LEAST_RADIUS / style.zoom)
    }
}

/// One message, or several that travel as one.
pub fn dot(painter: &mut impl Painter, flight: &Flight, at: Point, style: Style, crowded: bool) {
    let (ink, radius) = (Ink(flight.colour), radius(flight, style, crowded));
    let plain = crowded || flight.is_stream();
    if let Course::Out(_) = flight.course {
        return lost(painter, at, radius, 1.0);
    }
    if crowded && radius * style.zoom < 2.5 {
        return painter.set_ink(ink, 1.0).rect(Rect::at(at).grown(radius * 0.85));
    }
    // A rim costs as much as its dot, and under half a pixel it is not seen.
    if !plain && RIM * style.zoom > 0.5 {
        mark(painter, flight.shape, at, radius + RIM, Ink::SURFACE, 1.0);
    }
    mark(painter, flight.shape, at, radius, ink, 1.0);
    if style.lettered && !plain {
        let on = if flight.shape == Shape::Ring { Ink::TEXT } else { Ink::SURFACE };
        painter.set_ink(on, 1.0).letter(flight.colour, at);
    }
}

/// How many messages travel as this dot. `at` is the start of the text's baseline.
pub fn count(painter: &mut impl Painter, flight: &Flight, at: Point) {
    painter.set_ink(Ink::TEXT, 1.0).text(&format!("×{}", text::compact(flight.copies.into())), at);
}

pub fn has_count(flight: &Flight) -> bool {
    flight.copies > 1 && !flight.is_stream() && !matches!(flight.course, Course::Out(_))
}

/// A count travels beside its dot, but stops short of the cards and the arrowhead at the ends of the way.
pub fn place_of_count(flight: &Flight, picture: &Picture, share: f64) -> Option<Point> {
    let length = match flight.course {
        Course::Along(edge) | Course::Back(edge) => picture.tracks[picture.folded.edge_of[edge]?].length(),
        Course::Into(_) | Course::Out(_) => INTO_LENGTH,
    };
    let [start, end] = [0.0, 1.0].map(|share| position(flight, picture, share));
    let way = end? - start?;
    let margin = (COUNT_MARGIN / length.max(1.0)).min(0.49);
    let beside = if way.y.abs() > 2.0 * way.x.abs() { COUNT_BESIDE } else { COUNT_BELOW };
    Some(position(flight, picture, share.max(margin).min(1.0 - margin))? + beside)
}

/// What a very fast flight leaves behind. Its tail follows at the usual speed, so the eye can too.
fn streak(painter: &mut impl Painter, flight: &Flight, picture: &Picture, shares: Range<f64>, radius: f64) {
    let (ink, Range { start: tail, end: head }) = (Ink(flight.colour), shares);
    let points: [Point; 17] = std::array::from_fn(|step| {
        position(flight, picture, tail + (head - tail) * step as f64 / 16.0).unwrap_or_default()
    });
    painter.set_ink(ink, 0.45 - 0.3 * tail).line(&points, radius * 1.2);
    mark(painter, flight.shape, points[0], radius * 0.9, ink, 0.9 - 0.3 * tail);
}

fn mark(painter: &mut impl Painter, shape: Shape, at: Point, radius: f64, ink: Ink, opacity: f64) {
    let painter = painter.set_ink(ink, opacity);
    match shape {
        Shape::Dot => painter.disc(at, radius),
        Shape::Ring => painter.ring(at, radius * 0.8, radius * 0.5),
        Shape::Diamond => painter.diamond(at, radius * 1.4),
    }
}

/// How far down the cross of a dropped message comes. It may leave the picture's bounds.
pub fn bottom_of_fall(flight: &Flight, picture: &Picture) -> Option<f64> {
    let Course::Out(_) = flight.course else { return None };
    Some(position(flight, picture, 1.0)?.y + RADIUS * CROSS_SCALE)
}

/// A dropped message falls out of its node, crossed out, and fades.
fn lost(painter: &mut impl Painter, at: Point, radius: f64, opacity: f64) {
    painter.set_ink(Ink::DANGER, opacity).disc(at, radius * CROSS_SCALE);
    let (down, up) = (point(radius, radius) * 0.5, point(radius, -radius) * 0.5);
    painter.set_ink(Ink::SURFACE, opacity).line(&[at - down, at + down, at, at - up, at + up], radius * 0.3);
}
