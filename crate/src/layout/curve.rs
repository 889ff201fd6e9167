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

    pub fn line_to(&mut self, end: Point) {
        let start = self.end();
        if start != end {
            self.bend_to(start.towards(end, 0.3), start.towards(end, 0.7), end);
        }
    }

    /// Straight lines through `corners`, which are rounded off, to `end`.
    pub fn turn_through(&mut self, corners: &[Point], end: Point) {
        const RADIUS: f64 = 12.0;
        let mut previous = self.end();
        for (&corner, &next) in corners.iter().zip(corners.iter().skip(1).chain([&end])) {
            let radius = RADIUS.min((previous - corner).length() / 2.0).min((next - corner).length() / 2.0);
            if radius > 0.0 {
                let [from, to] =
                    [previous, next].map(|far| corner.towards(far, radius / (far - corner).length()));
                self.line_to(from);
                self.bend_to(from.towards(corner, 0.56), to.towards(corner, 0.56), to);
            }
            previous = corner;
        }
        self.line_to(end);
    }

    /// Goes on along `next`, which starts where this ends.
    pub fn append(&mut self, next: &Self) {
        self.0.extend(&next.0[1..]);
    }

    /// Moves the first point and the last.
    pub fn move_ends(&mut self, start: Point, end: Point) {
        if let [first, .., last] = &mut self.0[..] {
            (*first, *last) = (start, end);
        }
    }

    pub fn shift(&mut self, by: Point) {
        self.0.iter_mut().for_each(|point| *point = *point + by);
    }

    pub fn transpose(&mut self) {
        self.0.iter_mut().for_each(|point| *point = point.transposed());
    }

    pub fn bounds(&self) -> Rect {
        self.0.iter().fold(Rect::at(self.end()), |bounds, &point| bounds.union(Rect::at(point)))
    }

    pub fn track(&self) -> Track {
        let mut stops = vec![(0.0, self.0.first().copied().unwrap_or_default())];
        for segment in self.0.windows(4).step_by(3) {
            let is_straight = segment[0].x == segment[3].x || segment[0].y == segment[3].y;
            let steps = if is_straight { 1 } else { 16 };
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

    /// The corners of the straight pieces that it is measured in. Curves with a stretch in common have the same there.
    pub fn corners(&self) -> impl Iterator<Item = Point> {
        self.stops.iter().map(|&(_, corner)| corner)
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
