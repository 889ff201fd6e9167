//! Which part of the picture is in view.

use warren::layout::{Point, Rect, point};

const ZOOM_LIMITS: (f64, f64) = (0.01, 4.0);
/// A small topology is not blown up past this to fill the stage, unless the stage is wider than `ROOMY`.
const LARGEST_FIT: f64 = 1.3;
const ROOMY: f64 = 1_100.0;
const READABLE: f64 = 0.9;
/// Below this, a picture is a smudge even as an overview.
const SMUDGE: f64 = 0.12;
/// Names are 11 px high at the first of these, and 8 px at the second.
const LEGIBLE: f64 = 0.62;
const BARELY_LEGIBLE: f64 = 0.46;
/// A stage as narrow as a phone's has no room for an overview.
const NARROW: f64 = 480.0;

/// Maps the picture to the screen: `screen = picture * zoom + origin`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub origin: Point,
    pub zoom: f64,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { origin: Point::default(), zoom: 1.0 }
    }
}

impl Viewport {
    /// Shows all of `picture` in the middle of `screen`.
    pub fn fitting(picture: Rect, screen: Rect) -> Self {
        let (has, needs) = (screen.size(), picture.grown(1.0).size());
        let largest = LARGEST_FIT * (has.width / ROOMY).max(1.0);
        let zoom = (has.width / needs.width).min(has.height / needs.height).min(largest).max(ZOOM_LIMITS.0);
        Self { origin: screen.centre() - picture.centre() * zoom, zoom }
    }

    /// Shows all of `picture` if that is of use, and else the part from `start` on, near enough to read.
    /// A figure is for looking at, so it is of use whole even on a phone.
    pub fn opening(picture: Rect, start: Rect, screen: Rect, is_figure: bool) -> Self {
        let (whole, has) = (Self::fitting(picture, screen), screen.size());
        if whole.is_legible() || (whole.zoom >= SMUDGE && (is_figure || has.width >= NARROW)) {
            return whole;
        }
        // What fits from top to bottom is only ever swiped sideways.
        let zoom = (has.height / picture.size().height).clamp(BARELY_LEGIBLE, LEGIBLE);
        let centred = Self { origin: screen.centre() - picture.centre() * zoom, zoom };
        centred.including(Rect { right: picture.right, ..start }, screen)
    }

    pub fn is_legible(self) -> bool {
        self.zoom >= BARELY_LEGIBLE
    }

    /// Pans as little as brings `part` onto `screen`, or its top left corner if it is too large.
    pub fn including(self, part: Rect, screen: Rect) -> Self {
        let shown = self.showing(screen);
        let x = (shown.right - part.right).min(0.0).max(shown.left - part.left);
        let y = (shown.bottom - part.bottom).min(0.0).max(shown.top - part.top);
        self.panned(point(x, y) * self.zoom)
    }

    /// Zooms so that what is under the screen point `anchor` stays there.
    pub fn zoomed(self, factor: f64, anchor: Point) -> Self {
        let zoom = (self.zoom * factor).clamp(ZOOM_LIMITS.0, ZOOM_LIMITS.1);
        Self { origin: anchor - self.to_picture(anchor) * zoom, zoom }
    }

    /// Puts `at` in the middle of `screen`, zooming in if names are too small to read.
    pub fn centred(self, at: Point, screen: Rect) -> Self {
        let zoom = self.zoom.max(READABLE);
        Self { origin: screen.centre() - at * zoom, zoom }
    }

    pub fn panned(self, by: Point) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    pub fn to_picture(self, screen: Point) -> Point {
        (screen - self.origin) * (1.0 / self.zoom)
    }

    /// The part of the picture that `screen` shows.
    pub fn showing(self, screen: Rect) -> Rect {
        let corner = |x, y| Rect::at(self.to_picture(point(x, y)));
        corner(screen.left, screen.top).union(corner(screen.right, screen.bottom))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use warren::layout::size;

    #[test]
    fn a_fitted_picture_is_wholly_in_view() {
        let picture = Rect::around(point(-300.0, 90.0), size(4000.0, 500.0));
        let screen = Rect { left: 20.0, top: 70.0, right: 900.0, bottom: 600.0 };
        let shown = Viewport::fitting(picture, screen).showing(screen);
        assert_eq!(shown.union(picture), shown);
        assert!(shown.size().width < 4010.0);
    }

    #[test]
    fn a_vast_picture_opens_at_its_start() {
        let picture = Rect::around(point(0.0, 0.0), size(30_000.0, 500.0));
        let screen = Rect { left: 20.0, top: 70.0, right: 900.0, bottom: 600.0 };
        let view = Viewport::opening(picture, Rect::at(point(picture.left, 0.0)), screen, true);
        let shown = view.showing(screen);
        assert_eq!((shown.left.round(), shown.centre().y.round(), view.zoom), (picture.left, 0.0, LEGIBLE));
    }

    #[test]
    fn a_phone_opens_near_enough_to_read_where_a_wide_stage_gives_an_overview() {
        let picture = Rect::around(point(0.0, 0.0), size(2_400.0, 2_000.0));
        let start = Rect::around(point(-1_100.0, 900.0), size(150.0, 70.0));
        let [phone, desk] = [360.0, 1_000.0].map(|right| Rect { left: 0.0, top: 0.0, right, bottom: 500.0 });
        let view = Viewport::opening(picture, start, phone, false);
        assert!(view.is_legible() && view.showing(phone).grown(1.0).holds(start));
        assert_eq!(Viewport::opening(picture, start, desk, false), Viewport::fitting(picture, desk));
        assert_eq!(Viewport::opening(picture, start, phone, true), Viewport::fitting(picture, phone));
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let (before, anchor) = (Viewport { origin: point(40.0, -8.0), zoom: 0.5 }, point(300.0, 200.0));
        assert_eq!(before.zoomed(4.0, anchor).to_picture(anchor), before.to_picture(anchor));
    }
}
