//! Spreads one instant of routing over the time before it.

use super::flights::Course;

/// No journey starts more than this many hops' time before its event. Longer ones go faster.
pub const LEAD_HOPS: f64 = 2.0;

struct Leg {
    course: Course,
    /// The leg that brought the message to where this one starts.
    after: Option<usize>,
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
    /// Adds a leg, and returns its number.
    pub fn add(&mut self, course: Course, after: Option<usize>) -> usize {
        self.legs.push(Leg { course, after, to_go: 1, end: 0.0 });
        let mut leg = self.legs.len() - 1;
        while let Some(earlier) =
            self.legs[leg].after.filter(|&earlier| self.legs[earlier].to_go <= self.legs[leg].to_go)
        {
            self.legs[earlier].to_go = self.legs[leg].to_go + 1;
            leg = earlier;
        }
        self.legs.len() - 1
    }

    /// When the journey would start if nothing held it back.
    pub fn natural_start(&self, event: f64, hop: f64) -> f64 {
        let hops = self.legs.iter().map(|leg| leg.to_go).max().unwrap_or(0);
        event - f64::from(hops).min(LEAD_HOPS) * hop
    }

    /// Gives each leg its start and end, and empties the journey. Copies split at one moment, and every
    /// branch ends at `event`.
    pub fn fly(&mut self, start: f64, event: f64, mut each: impl FnMut(Course, f64, f64)) {
        for index in 0..self.legs.len() {
            let from = self.legs[index].after.map_or(start, |earlier| self.legs[earlier].end);
            let leg = &mut self.legs[index];
            leg.end = if leg.to_go == 1 { event } else { from + (event - from) / f64::from(leg.to_go) };
            each(leg.course, from, leg.end);
        }
        self.legs.clear();
    }
}
