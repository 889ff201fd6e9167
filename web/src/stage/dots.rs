//! Draws the messages in flight.

use super::brush::{Brush, Ink};
use super::scene::Picture;
use crate::diagram::{card, text};
use crate::layout::{Point, Rect, point, size};
use crate::player::{Course, Flight, Moment, Shape};

const RADIUS: f64 = 7.0;
/// Dots stay at least this many screen pixels in radius, however far out the view is.
const LEAST_RADIUS: f64 = 2.0;
/// With more flights than this, dots lose their rims and streaks.
const CROWD: usize = 500;
/// How far apart the dots of messages that travel side by side are.
const LANES: [f64; 3] = [0.0, 9.0, -9.0];

#[derive(Clone, Copy)]
pub struct Style {
    pub zoom: f64,
    /// Reduced motion: a message is shown at rest in the middle of its edge.
    pub calm: bool,
}

/// Where a flight is at `share` of its way.
fn position(flight: &Flight, picture: &Picture, share: f64) -> Point {
    let entrance =
        |node: usize| point(picture.layout.nodes[node].left, picture.layout.nodes[node].centre().y);
    let at = match flight.course {
        Course::Along(edge) => picture.tracks[edge].at(share),
        Course::Back(edge) => picture.tracks[edge].at(1.0 - share),
        Course::Into(node) => {
            let to = entrance(node);
            to + point(-70.0, -50.0 * (1.0 - share)) * (1.0 - share)
        }
        Course::Out(node) => {
            let (from, to) = (entrance(node), card::tally_mark(picture.layout.nodes[node]));
            let bend = point(from.x - 26.0, to.y);
            return from.towards(bend, share).towards(bend.towards(to, share), share);
        }
    };
    at + point(0.0, LANES[usize::from(flight.lane) % LANES.len()])
}

pub fn paint(brush: &mut Brush, moment: &Moment, picture: &Picture, style: Style) {
    let begun: Vec<&Flight> = moment.flights.begun(moment.now, moment.hop).collect();
    let crowded = begun.len() > CROWD;
    let radius = (if crowded { 0.7 * RADIUS } else { RADIUS }).max(LEAST_RADIUS / style.zoom);
    let tiny = radius * style.zoom < 3.0;
    for flight in begun {
        let ink = if let Course::Out(_) = flight.course { Ink::DANGER } else { Ink(flight.colour) };
        // A streak's tail moves at the usual speed, however fast its head was.
        let (head, tail) = (flight.progress(moment.now), flight.afterglow(moment.now, moment.hop));
        if style.calm {
            mark(brush, flight.shape, position(flight, picture, 0.5), radius, ink, 1.0);
            continue;
        }
        if let Some(tail) = tail.filter(|_| !crowded) {
            let points: [Point; 17] = std::array::from_fn(|step| {
                position(flight, picture, tail + (head - tail) * step as f64 / 16.0)
            });
            brush.dip(ink, 0.4 * (1.0 - tail)).line(&points, radius * 1.2);
            mark(brush, flight.shape, points[0], radius * 0.85, ink, 0.75 - 0.4 * tail);
        }
        if let Course::Out(_) = flight.course {
            lost(brush, flight, picture, head, radius);
        } else if head < 1.0 {
            let at = position(flight, picture, head);
            if tiny {
                brush.dip(ink, 1.0).rect(Rect::around(at, size(radius, radius * 0.9)).grown(radius * 0.4));
                continue;
            }
            if !crowded {
                mark(brush, flight.shape, at, radius + 1.8, Ink::SURFACE, 1.0);
            }
            mark(brush, flight.shape, at, radius, ink, 1.0);
            if flight.copies > 1 && !crowded {
                let count = format!("×{}", text::compact(flight.copies.into()));
                brush.dip(Ink::TEXT, 1.0).text(&count, at + point(radius, radius + 12.0));
            }
        }
    }
}

fn mark(brush: &mut Brush, shape: Shape, at: Point, radius: f64, ink: Ink, opacity: f64) {
    let brush = brush.dip(ink, opacity);
    match shape {
        Shape::Dot => brush.disc(at, radius),
        Shape::Ring => brush.ring(at, radius * 0.8, radius * 0.5),
        Shape::Diamond => brush.diamond(at, radius * 1.4),
    }
}

/// A dropped message jumps into its node's tally and bursts there, which leads the eye to the reason.
fn lost(brush: &mut Brush, flight: &Flight, picture: &Picture, share: f64, radius: f64) {
    const JUMP: f64 = 0.45;
    let at = position(flight, picture, (share / JUMP).min(1.0));
    if share < JUMP {
        brush.dip(Ink::DANGER, 1.0).disc(at, radius);
    } else {
        let burst = (share - JUMP) / (1.0 - JUMP);
        brush.dip(Ink::DANGER, 1.0 - burst).ring(at, radius + 18.0 * burst, 3.0);
    }
}
