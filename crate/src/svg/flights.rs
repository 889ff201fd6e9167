//! The dots of an animated picture. One element flies many flights that look alike, one after another.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::markup::Element;
use super::painter::{self, SvgPainter};
use super::timeline::{Loop, PARTS, share};
use crate::frame::dots;
use crate::layout::{Point, Rect};
use crate::picture::Picture;
use crate::playback::{Course, Flight};

/// Past either of these, only some of the messages get dots. A browser moves every element at every frame.
const MOST_FLIGHTS: usize = 2_000;
const MOST_ELEMENTS: usize = 160;
/// A way is made of straight pieces of about this length, and of no more than this many.
const PIECE: f64 = 16.0;
const MOST_PIECES: f64 = 80.0;

#[derive(Default)]
pub struct Flights {
    /// Each part of each flight with its way, as the `d` of a path.
    flights: Vec<(Flight, Part, Rc<str>)>,
    /// By course, lane and part, in the present picture. A course that stays inside a folded node has none.
    ways: FxHashMap<(Course, u8, Part), Option<Rc<str>>>,
    /// The lowest point that a dropped message falls to.
    pub bottom: Option<f64>,
}

/// What moves for a flight. Its count has a way of its own, which keeps off the cards.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Dot,
    Count,
}

/// The flights of one element: when each is seen, and how far along its way it is at first.
type Schedule = Vec<(Range<u32>, u32)>;

impl Flights {
    pub fn is_empty(&self) -> bool {
        self.flights.is_empty()
    }

    pub fn forget_ways(&mut self) {
        self.ways.clear();
    }

    pub fn add(&mut self, flight: &Flight, hop: f64, picture: &Picture, shift: Point) {
        let fallen = dots::bottom_of_fall(flight, picture).map(|bottom| bottom + shift.y);
        self.bottom = self.bottom.into_iter().chain(fallen).reduce(f64::max);
        // Where a flight is too fast to be seen, the page draws a streak whose tail takes a hop. This is that tail.
        let end = if flight.trail(flight.start, hop).is_some() { flight.start + hop } else { flight.end };
        for part in [Part::Dot].into_iter().chain(dots::has_count(flight).then_some(Part::Count)) {
            let way = self
                .ways
                .entry((flight.course, flight.lane, part))
                .or_insert_with(|| way(flight, part, picture, shift));
            self.flights.extend(way.clone().map(|way| (Flight { end, ..flight.clone() }, part, way)));
        }
    }

    /// Also says whether the dots are only a sample of the messages.
    pub fn markup(&self, time: Loop, lettered: bool) -> (String, bool) {
        // Whole messages are left out, so that each dot that is kept can be followed to its end.
        let rank = |flight: &Flight| flight.message.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48;
        let mut limit = 1 << 16;
        let elements = loop {
            let kept = self.flights.iter().filter(|(flight, ..)| rank(flight) < limit);
            if limit == 1 || kept.clone().count() <= MOST_FLIGHTS {
                let elements = schedule(kept.take(MOST_FLIGHTS), time, lettered);
                if limit == 1 || elements.len() <= MOST_ELEMENTS {
                    break elements;
                }
            }
            limit = (limit * 3 / 4).max(1);
        };
        let is_sampled = limit < 1 << 16 || are_thinned(self.flights.iter().map(|(flight, ..)| flight));
        let element = |(dot, way, flights): (String, Rc<str>, Schedule)| {
            let keys = flights.iter().flat_map(|(span, from)| [(span.start, *from), (span.end, PARTS)]);
            let (parts, points): (Vec<_>, Vec<_>) = [(0, 0)]
                .into_iter()
                .chain(keys)
                .chain([(PARTS, PARTS)])
                .map(|(part, at)| (part, share(at)))
                .unzip();
            let motion = time.animation("animateMotion", parts).with("calcMode", "linear");
            let motion = motion.with("keyPoints", &points.join(";")).with("path", &way).markup();
            let spans = Vec::from_iter(flights.into_iter().map(|(span, _)| span));
            Element::group(dot + &motion + &time.showing(&spans)).with("display", "none").markup() + "\n"
        };
        (painter::layer(elements.into_iter().take(MOST_ELEMENTS).map(element).collect()).markup(), is_sampled)
    }
}

/// Whether more than a few dots stand for several messages each, so that counting them would mislead.
pub fn are_thinned<'a>(flights: impl Iterator<Item = &'a Flight>) -> bool {
    let (all, streams) =
        flights.fold((0, 0), |(all, streams), flight| (all + 1, streams + usize::from(flight.is_stream())));
    10 * streams > all
}

/// Each element's dot, way and flights.
fn schedule<'a>(
    flights: impl Iterator<Item = &'a (Flight, Part, Rc<str>)>,
    time: Loop,
    lettered: bool,
) -> Vec<(String, Rc<str>, Schedule)> {
    let style = dots::Style { zoom: 1.0, seen: Rect::default(), reduces_motion: false, lettered };
    let mut by_look: IndexMap<(String, Rc<str>), Vec<Schedule>, FxBuildHasher> = IndexMap::default();
    for (flight, part, way) in flights {
        let from = (flight.progress(time.start) * f64::from(PARTS)) as u32;
        let new = (time.part(flight.start)..time.part(flight.end), from);
        let dot = SvgPainter::record(|painter| match part {
            Part::Dot => dots::dot(painter, flight, Point::default(), style, false),
            Part::Count => dots::count(painter, flight, Point::default()),
        });
        let schedules = by_look.entry((dot.markup(), way.clone())).or_default();
        // The copies that go into a folded node all fly as one.
        if new.0.is_empty() || schedules.iter().any(|flights| flights.last() == Some(&new)) {
            continue;
        }
        match schedules
            .iter_mut()
            .find(|flights| flights.last().is_some_and(|(last, _)| last.end < new.0.start))
        {
            Some(free) => free.push(new),
            None => schedules.push(vec![new]),
        }
    }
    let elements = by_look.into_iter().flat_map(|((dot, way), schedules)| {
        schedules.into_iter().map(move |flights| (dot.clone(), way.clone(), flights))
    });
    elements.collect()
}

/// The line along which the page moves this part of a flight.
fn way(flight: &Flight, part: Part, picture: &Picture, shift: Point) -> Option<Rc<str>> {
    let place = if part == Part::Dot { dots::position } else { dots::place_of_count };
    let points = |pieces: u32| -> Option<Vec<Point>> {
        let at = |step: u32| place(flight, picture, f64::from(step) / f64::from(pieces));
        (0..=pieces).map(|step| at(step).map(|at| at + shift)).collect()
    };
    let length: f64 = points(8)?.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum();
    let mut points = points((length / PIECE).clamp(2.0, MOST_PIECES) as u32)?;
    // A straight stretch needs only its ends.
    for index in (1..points.len() - 1).rev() {
        let [before, after] = [index - 1, index + 1].map(|other| points[other] - points[index]);
        if (before.x * after.y - before.y * after.x).abs() < 0.01 {
            points.remove(index);
        }
    }
    Some(painter::polyline(&points).into())
}
