//! Finds room for a callout near its node, where it covers nothing. Nothing moves to make way.

use super::{Layout, Point, Rect, Size, Track, point};

const GAP: f64 = 16.0;
const STEP: f64 = 24.0;
const RINGS: usize = 4;
/// Where more edges than this pass, there is no room between them anyway.
const MOST_LINES: usize = 200;

impl Layout {
    /// The nearest free place of this size around `node`, if there is one. It avoids the edges and `taken`, and is `allowed`.
    pub fn room_beside(
        &self,
        node: Rect,
        size: Size,
        tracks: &[Track],
        taken: &[Rect],
        allowed: &dyn Fn(Rect) -> bool,
    ) -> Option<Rect> {
        let near = node.grown(GAP + STEP * RINGS as f64 + size.width.max(size.height));
        let crossing =
            self.routes.iter().zip(tracks).filter(|(route, _)| route.curve.bounds().overlaps(near));
        let lines = crossing.take(MOST_LINES).flat_map(|(_, track)| track.samples(STEP)).map(Rect::at);
        let obstacles: Vec<Rect> =
            taken.iter().copied().chain(lines).filter(|rect| rect.overlaps(near)).collect();

        let touching = point(node.size().width + size.width, node.size().height + size.height) * 0.5;
        let mut spots = (0..RINGS).flat_map(|ring| {
            let Point { x, y } = touching + point(1.0, 1.0) * (GAP + STEP * ring as f64);
            let shares = [0.0, 0.3, -0.3, 0.6, -0.6];
            let over_or_under =
                shares.into_iter().flat_map(move |share| [point(x * share, y), point(x * share, -y)]);
            over_or_under
                .chain([point(x, 0.0), point(-x, 0.0)])
                .map(|by| Rect::around(node.centre() + by, size))
        });
        spots.find(|&spot| {
            allowed(spot) && !obstacles.iter().any(|obstacle| obstacle.overlaps(spot.grown(8.0)))
        })
    }
}
