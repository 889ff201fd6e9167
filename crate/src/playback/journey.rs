//! Spreads one instant of routing over the time before it.

use super::flights::Course;

/// No journey starts more than this many hops' time before its event. Longer ones go faster.
pub const LEAD_HOPS: f64 = 2.0;

struct Leg {
    course: Course,
    /// The leg that brought the message to where this one starts.
    after: Option<usize>,
    /// The legs so far, counting this one.
    hops: u32,
    /// The most legs, counting this one, that remain on any branch.
    to_go: u32,
    end: f64,
}

/// The tree of edges that one publish or dead letter passes.
#[derive(Default)]
pub struct Journey {
    legs: Vec<Leg>,
}

impl Journey {
    /// Legs are numbered from 0, as they are added.
    pub fn add(&mut self, course: Course, after: Option<usize>) {
        let hops = after.map_or(0, |earlier| self.legs[earlier].hops) + 1;
        self.legs.push(Leg { course, after, hops, to_go: 1, end: 0.0 });
    }

    /// When the journey would start if nothing held it back.
    pub fn natural_start(&self, event: f64, hop: f64) -> f64 {
        let hops = self.legs.iter().map(|leg| leg.hops).max().unwrap_or(0);
        event - f64::from(hops).min(LEAD_HOPS) * hop
    }

    /// Gives each leg its start and end, and empties the journey. Copies split at one moment, and every
    /// branch ends at `event`.
    pub fn fly(&mut self, start: f64, event: f64, mut each: impl FnMut(Course, f64, f64)) {
        for index in (0..self.legs.len()).rev() {
            if let Leg { after: Some(earlier), to_go, .. } = self.legs[index] {
                self.legs[earlier].to_go = self.legs[earlier].to_go.max(to_go + 1);
            }
        }
        for index in 0..self.legs.len() {
            let from = self.legs[index].after.map_or(start, |earlier| self.legs[earlier].end);
            let leg = &mut self.legs[index];
            leg.end = if leg.to_go == 1 { event } else { from + (event - from) / f64::from(leg.to_go) };
            each(leg.course, from, leg.end);
        }
        self.legs.clear();
    }
}
