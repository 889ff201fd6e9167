//! How much of each part is worth drawing. A browser spends its time on every element of an SVG, seen or not.

use warren::layout::Rect;

/// Below this zoom, only the names on a large picture can be made out.
const DISTANT: f64 = 0.3;
/// How far the view can be panned before the picture is drawn again, as a share of its width.
const MARGIN: f64 = 0.2;
const EVERYWHERE: Rect = Rect { left: -1e12, top: -1e12, right: 1e12, bottom: 1e12 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    /// Out of view: only what it takes to have a name and a place, and to take focus.
    Outline,
    /// A node's name and losses, or an edge's line.
    Distant,
    Full,
}

#[derive(Clone, Copy, Default)]
pub struct LevelOfDetail {
    near: Rect,
    pub is_distant: bool,
    /// The zoom, rounded down to a quarter. It is 1 if it is less.
    pub magnification: f64,
}

impl LevelOfDetail {
    /// What a view of `seen` needs. A small picture is always drawn whole.
    pub fn needed(is_large: bool, seen: Rect, zoom: f64) -> Self {
        Self {
            near: if is_large { seen } else { EVERYWHERE },
            is_distant: is_large && zoom < DISTANT,
            magnification: ((zoom * 4.0).floor() / 4.0).max(1.0),
        }
    }

    pub fn with_margin(self) -> Self {
        self.grown(MARGIN)
    }

    fn grown(self, share: f64) -> Self {
        Self { near: self.near.grown(self.near.size().width * share), ..self }
    }

    /// Whether this has all that is needed, and not far more.
    pub fn serves(self, needed: Self) -> bool {
        (self.is_distant, self.magnification) == (needed.is_distant, needed.magnification)
            && self.near.holds(needed.near)
            && needed.grown(3.0 * MARGIN).near.holds(self.near)
    }

    pub fn detail(self, place: Rect) -> Detail {
        match self.near.overlaps(place) {
            false => Detail::Outline,
            true if self.is_distant => Detail::Distant,
            true => Detail::Full,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use warren::layout::{point, size};

    #[test]
    fn a_short_pan_draws_nothing_again() {
        let seen = |x| Rect::around(point(x, 0.0), size(1000.0, 600.0));
        let level = LevelOfDetail::needed(true, seen(0.0), 1.0).with_margin();
        assert_eq!(
            [0.0, 150.0, 250.0].map(|x| level.serves(LevelOfDetail::needed(true, seen(x), 1.0))),
            [true, true, false]
        );
        assert_eq!([0.0, 2000.0].map(|x| level.detail(seen(x))), [Detail::Full, Detail::Outline]);
        let whole = LevelOfDetail::needed(false, seen(0.0), 0.1).with_margin();
        assert_eq!(whole.detail(seen(9e6)), Detail::Full);
        assert!(!whole.serves(LevelOfDetail::needed(true, seen(0.0), 1.0)));
    }
}
