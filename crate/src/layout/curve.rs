//! The line of an edge: a chain of cubic Bézier segments.

use super::geometry::{Point, Rect, point};

/// A start, then two control points and an end for each segment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Curve(Vec<Point>);

impl Curve {
    pub fn starting_at(start: Point) -> Self {
        Self(vec![start])
    }

    pub fn points(&self) -> &[Point] {
        &self.0
    }

    pub fn end(&self) -> Point {
        self.0.last().copied().unwrap_or_default()
    }

    pub fn bend_to(&mut self, first: Point, second: Point, end: Point) {
        self.0.extend([first, second, end]);
    }

    /// Leaves and arrives level: an S, or a straight line between points at one height.
    pub fn flow_to(&mut self, end: Point) {
        let start = self.end();
        if start != end {
            let middle = (start.x + end.x) / 2.0;
            self.bend_to(point(middle, start.y), point(middle, end.y), end);
        }
    }

    /// A rounded right angle at `corner`.
    pub fn turn_to(&mut self, corner: Point, end: Point) {
        self.bend_to(self.end().towards(corner, 0.6), end.towards(corner, 0.6), end);
    }

    pub fn reverse(&mut self) {
        self.0.reverse();
    }

    pub fn shift(&mut self, by: Point) {
        self.0.iter_mut().for_each(|point| *point = *point + by);
    }

    pub fn bounds(&self) -> Rect {
        self.0.iter().fold(Rect::at(self.end()), |bounds, &point| bounds.union(Rect::at(point)))
    }

    pub fn track(&self) -> Track {
        let mut stops = vec![(0.0, self.0.first().copied().unwrap_or_default())];
        for segment in self.0.windows(4).step_by(3) {
            let steps = if segment.iter().all(|point| point.y == segment[0].y) { 1 } else { 16 };
            for step in 1..=steps {
                let share = f64::from(step) / f64::from(steps);
                let [a, b, c] = [0, 1, 2].map(|index| segment[index].towards(segment[index + 1], share));
                let next = a.towards(b, share).towards(b.towards(c, share), share);
                let (distance, last) = stops[stops.len() - 1];
                stops.push((distance + (next - last).length(), next));
            }
        }
        Track { stops }
    }
}

/// A curve measured along its length, so that things move on it at an even speed.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    stops: Vec<(f64, Point)>,
}

impl Track {
    pub fn length(&self) -> f64 {
        self.stops[self.stops.len() - 1].0
    }

    /// The point at `share` (0 to 1) of the way.
    pub fn at(&self, share: f64) -> Point {
        let distance = share.clamp(0.0, 1.0) * self.length();
        let next = self.stops.partition_point(|stop| stop.0 < distance).min(self.stops.len() - 1);
        let ((from, start), (to, end)) = (self.stops[next.saturating_sub(1)], self.stops[next]);
        if to > from { start.towards(end, (distance - from) / (to - from)) } else { end }
    }

    /// Points about `spacing` apart, without the two ends.
    pub fn samples(&self, spacing: f64) -> impl Iterator<Item = Point> {
        let count = (self.length() / spacing).clamp(2.0, 200.0) as u32;
        (1..count).map(move |index| self.at(f64::from(index) / f64::from(count)))
    }
}
