//! Keeps edges, labels and nodes off each other where no columns do: around pins, and between groups.

use std::cell::Cell;

use super::{Curve, Edge, Rect, Route, Size, point, route};

const SLIDES: usize = 6;
const DETOURS: [f64; 9] = [0.0, 40.0, -40.0, 80.0, -80.0, 130.0, -130.0, 200.0, -200.0];
/// Where along its edge a label is tried, best first.
const LABEL_SHARES: [f64; 7] = [0.5, 0.62, 0.38, 0.74, 0.26, 0.84, 0.16];
/// In rectangles looked at. The work grows as edges times nodes, so past this nothing more is avoided.
const MOST_EFFORT: usize = 30_000_000;
/// What it costs to come by a place to test, in the same unit.
const EFFORT_OF_A_LOOK: usize = 30;

#[derive(Default)]
pub struct Avoider {
    effort: Cell<usize>,
}

impl Avoider {
    /// Every search looks through this, and finds nothing in its way once the effort is spent.
    fn among<'a>(&self, rects: &'a [Rect]) -> &'a [Rect] {
        self.effort.set(MOST_EFFORT.min(self.effort.get() + rects.len() + EFFORT_OF_A_LOOK));
        if self.effort.get() < MOST_EFFORT { rects } else { &[] }
    }

    pub fn first_over(&self, place: Rect, taken: &[Rect]) -> Option<Rect> {
        self.among(taken).iter().copied().find(|other| other.overlaps(place))
    }

    /// Slides down to the first free spot; if none is near, to under everything in its way, in one move.
    pub fn slide_clear(&self, mut rect: Rect, taken: &[Rect], gap: f64) -> Rect {
        let under = |rect: Rect, bottom: f64| rect.moved(point(0.0, bottom + gap - rect.top));
        for _ in 0..SLIDES {
            let Some(other) = self.first_over(rect, taken) else { return rect };
            rect = under(rect, other.bottom);
        }
        let in_the_way =
            self.among(taken).iter().filter(|other| other.left < rect.right && rect.left < other.right);
        under(rect, in_the_way.fold(rect.top, |bottom, other| bottom.max(other.bottom)))
    }

    /// Whether a curve runs through an obstacle. It may touch its own two nodes.
    pub fn hits(&self, curve: &Curve, edge: &Edge, nodes: &[Rect], obstacles: &[Rect]) -> bool {
        let bounds = curve.bounds();
        let margin = |rect| if rect == nodes[edge.from] || rect == nodes[edge.to] { -2.0 } else { 4.0 };
        let near = self.among(obstacles).iter().filter(|rect| rect.overlaps(bounds));
        let near: Vec<Rect> = near.map(|&rect| rect.grown(margin(rect))).collect();
        !near.is_empty()
            && curve.track().samples(16.0).any(|at| self.first_over(Rect::at(at), &near).is_some())
    }

    /// The least detour that misses the nodes and has room for the label; failing that, the direct line.
    pub fn reroute(&self, edge: &Edge, nodes: &[Rect], taken: &[Rect]) -> Route {
        for detour in DETOURS {
            let curve = route::free(edge, nodes, detour);
            if !self.hits(&curve, edge, nodes, nodes) {
                let label = edge.label.and_then(|size| self.label_spot(&curve, size, taken));
                if label.is_some() == edge.label.is_some() {
                    return Route { curve, label };
                }
            }
        }
        let Route { curve, label } = route::direct(edge, nodes);
        let label = label.map(|label| {
            self.label_spot(&curve, label.size(), taken)
                .unwrap_or_else(|| self.slide_clear(label, taken, 2.0))
        });
        Route { curve, label }
    }

    fn label_spot(&self, curve: &Curve, size: Size, taken: &[Rect]) -> Option<Rect> {
        let track = curve.track();
        let mut spots = LABEL_SHARES.iter().map(|&share| Rect::around(track.at(share), size));
        spots.find(|spot| self.first_over(spot.grown(3.0), taken).is_none())
    }
}
