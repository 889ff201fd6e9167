//! Which part of the picture is in view.

use warren::layout::{Point, Rect, point};
use warren::picture::LEAST_ZOOM;

const ZOOM_LIMITS: (f64, f64) = (0.01, 4.0);
/// A small topology is not blown up past this to fill the stage, unless the stage is wider than `ROOMY`.
const LARGEST_FIT: f64 = 1.3;
const ROOMY: f64 = 1_100.0;

/// Maps the picture to the screen: `screen = picture * zoom + origin`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub origin: Point,
    pub zoom: f64,
    /// How much larger than usual the reader has made text. The zoom that is legible grows with it.
    pub text_scale: f64,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { origin: Point::default(), zoom: 1.0, text_scale: 1.0 }
    }
}

impl Viewport {
    /// Shows all of `picture` in the middle of `screen`.
    pub fn fitting(self, picture: Rect, screen: Rect) -> Self {
        let (has, needs) = (screen.size(), picture.grown(0.01).size());
        let largest = LARGEST_FIT * (has.width / ROOMY).max(self.text_scale);
        let zoom = (has.width / needs.width).min(has.height / needs.height).min(largest).max(ZOOM_LIMITS.0);
        Self { origin: screen.centre() - picture.centre() * zoom, zoom, ..self }
    }

    /// Shows all of `picture` if it can be read then. Else it shows the top or, if the picture is too wide as well,
    /// the part from `start` on.
    pub fn opening(self, picture: Rect, start: Rect, screen: Rect) -> Self {
        let whole = self.fitting(picture, screen);
        if whole.is_legible() {
            return whole;
        }
        let across = screen.size().width / picture.size().width;
        let zoom = across.clamp(self.least_zoom(), self.text_scale);
        let centred = Self { origin: screen.centre() - picture.centre() * zoom, zoom, ..self };
        centred.including(
            if across >= self.least_zoom() { picture } else { Rect { right: picture.right, ..start } },
            screen,
        )
    }

    fn least_zoom(self) -> f64 {
        LEAST_ZOOM * self.text_scale
    }

    pub fn is_legible(self) -> bool {
        self.zoom >= self.least_zoom() - 0.005
    }

    /// Pans as little as brings `part` onto `screen`, or its top left corner if it is too large.
    pub fn including(self, part: Rect, screen: Rect) -> Self {
        let shown = self.showing(screen);
        let x = (shown.right - part.right).min(0.0).max(shown.left - part.left);
        let y = (shown.bottom - part.bottom).min(0.0).max(shown.top - part.top);
        self.panned(point(x, y) * self.zoom)
    }

    /// Pans as little as leaves no blank on `screen` beyond an edge of `picture`, where that is larger than the screen.
    pub fn within(self, picture: Rect, screen: Rect) -> Self {
        let shown = self.showing(screen);
        let back = |before: f64, after: f64| {
            if before + after < 0.0 { after.max(0.0) - before.max(0.0) } else { 0.0 }
        };
        let x = back(picture.left - shown.left, shown.right - picture.right);
        let y = back(picture.top - shown.top, shown.bottom - picture.bottom);
        self.panned(point(x, y) * self.zoom)
    }

    /// Zooms so that what is under the screen point `anchor` stays there.
    pub fn zoomed(self, factor: f64, anchor: Point) -> Self {
        let zoom = (self.zoom * factor).clamp(ZOOM_LIMITS.0, ZOOM_LIMITS.1);
        Self { origin: anchor - self.to_picture(anchor) * zoom, zoom, ..self }
    }

    /// Puts `at` in the middle of `screen`, zooming in if names are too small to read.
    pub fn centred(self, at: Point, screen: Rect) -> Self {
        let zoom = self.zoom.max(self.text_scale);
        Self { origin: screen.centre() - at * zoom, zoom, ..self }
    }

    pub fn panned(self, by: Point) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    pub fn to_screen(self, picture: Point) -> Point {
        picture * self.zoom + self.origin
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
        let shown = Viewport::default().fitting(picture, screen).showing(screen);
        assert_eq!(shown.union(picture), shown);
        assert!(shown.size().width < 4010.0);
    }

    #[test]
    fn a_vast_picture_opens_at_its_start() {
        let picture = Rect::around(point(0.0, 0.0), size(30_000.0, 500.0));
        let screen = Rect { left: 20.0, top: 70.0, right: 900.0, bottom: 600.0 };
        let view = Viewport::default().opening(picture, Rect::at(point(picture.left, 0.0)), screen);
        let shown = view.showing(screen);
        assert_eq!(
            (shown.left.round(), shown.centre().y.round(), view.zoom),
            (picture.left, 0.0, LEAST_ZOOM)
        );
    }

    #[test]
    fn a_tall_picture_opens_at_its_top() {
        let picture = Rect::around(point(0.0, 0.0), size(300.0, 2_000.0));
        let screen = Rect { left: 0.0, top: 0.0, right: 360.0, bottom: 500.0 };
        let shown = Viewport::default().opening(picture, Rect::at(point(0.0, 900.0)), screen).showing(screen);
        assert_eq!(shown, Rect { left: -180.0, top: -1_000.0, right: 180.0, bottom: -500.0 });
    }

    #[test]
    fn a_view_of_the_end_of_a_tall_picture_is_filled_by_it() {
        let picture = Rect { left: 0.0, top: 0.0, right: 300.0, bottom: 2_000.0 };
        let screen = Rect { left: 0.0, top: 0.0, right: 360.0, bottom: 500.0 };
        let shown = Viewport::default()
            .centred(point(150.0, 1_950.0), screen)
            .within(picture, screen)
            .showing(screen);
        assert_eq!(shown, Rect { left: -30.0, top: 1_500.0, right: 330.0, bottom: 2_000.0 });
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer() {
        let (before, anchor) =
            (Viewport { origin: point(40.0, -8.0), zoom: 0.5, text_scale: 1.0 }, point(300.0, 200.0));
        assert_eq!(before.zoomed(4.0, anchor).to_picture(anchor), before.to_picture(anchor));
    }
}
