//! The canvas over the diagram, drawn on in the picture's units and the theme's colours.

use std::f64::consts::TAU;

use warren::frame::{Ink, Painter, letter};
use warren::layout::{Point, Rect, Size, point};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement};
use yew::prelude::*;

use super::viewport::Viewport;

/// Unseen elements that CSS colours, since a canvas cannot use CSS variables.
pub fn swatches() -> Html {
    html! { for ink in Ink::all() { <i class={ink.class()} /> } }
}

pub struct CanvasPainter {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    colours: Vec<String>,
    ink: Ink,
    /// What the context is set to. Setting it again is the dearest part of drawing a dot.
    filling: Option<Ink>,
    stroking: Option<Ink>,
    opacity: f64,
    font: &'static str,
}

impl CanvasPainter {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        Some(Self {
            canvas,
            context,
            colours: Vec::new(),
            ink: Ink::TEXT,
            filling: None,
            stroking: None,
            opacity: 1.0,
            font: "",
        })
    }

    pub fn read_colours(&mut self, swatches: &Element) {
        let colour = |swatch| {
            gloo::utils::window().get_computed_style(&swatch).ok()??.get_property_value("color").ok()
        };
        let swatches = std::iter::successors(swatches.first_element_child(), Element::next_element_sibling);
        self.colours = swatches.filter_map(colour).collect();
    }

    /// Clears the canvas for a new frame.
    pub fn begin(&mut self, screen: Size, view: Viewport) {
        let density = gloo::utils::window().device_pixel_ratio().min(2.0);
        let (width, height) = ((screen.width * density).round(), (screen.height * density).round());
        if (self.canvas.width(), self.canvas.height()) != (width as u32, height as u32) {
            self.canvas.set_width(width as u32);
            self.canvas.set_height(height as u32);
        }
        let (context, scale, origin) = (&self.context, view.zoom * density, view.origin * density);
        let _ = context.reset_transform();
        context.clear_rect(0.0, 0.0, width, height);
        let _ = context.set_transform(scale, 0.0, 0.0, scale, origin.x, origin.y);
        context.set_line_cap("round");
        context.set_line_join("round");
        context.set_global_alpha(1.0);
        (self.filling, self.stroking, self.opacity, self.font) = (None, None, 1.0, "");
    }

    fn colour(&self) -> &str {
        self.colours.get(usize::from(self.ink.0)).map_or("", String::as_str)
    }

    /// The context, set to fill with the ink.
    fn filler(&mut self) -> &CanvasRenderingContext2d {
        if self.filling.replace(self.ink) != Some(self.ink) {
            self.context.set_fill_style_str(self.colour());
        }
        &self.context
    }

    /// Lets the diagram show through again.
    pub fn erase(&self, rect: Rect) {
        self.context.clear_rect(rect.left, rect.top, rect.size().width, rect.size().height);
    }

    fn write(&mut self, font: &'static str, text: &str, at: Point) {
        if std::mem::replace(&mut self.font, font) != font {
            self.context.set_font(font);
        }
        let _ = self.filler().fill_text(text, at.x, at.y);
    }

    fn circle(&self, centre: Point, radius: f64) {
        self.context.begin_path();
        let _ = self.context.arc(centre.x, centre.y, radius, 0.0, TAU);
    }

    fn trace(&self, points: &[Point]) {
        self.context.begin_path();
        points.iter().for_each(|point| self.context.line_to(point.x, point.y));
    }

    fn stroke(&mut self, width: f64) {
        if self.stroking.replace(self.ink) != Some(self.ink) {
            self.context.set_stroke_style_str(self.colour());
        }
        self.context.set_line_width(width);
        self.context.stroke();
    }
}

impl Painter for CanvasPainter {
    fn set_ink(&mut self, ink: Ink, opacity: f64) -> &mut Self {
        self.ink = ink;
        if std::mem::replace(&mut self.opacity, opacity) != opacity {
            self.context.set_global_alpha(opacity);
        }
        self
    }

    fn rect(&mut self, rect: Rect) {
        self.filler().fill_rect(rect.left, rect.top, rect.size().width, rect.size().height);
    }

    fn disc(&mut self, centre: Point, radius: f64) {
        self.circle(centre, radius);
        self.filler().fill();
    }

    fn ring(&mut self, centre: Point, radius: f64, width: f64) {
        self.circle(centre, radius);
        self.stroke(width);
    }

    fn diamond(&mut self, centre: Point, reach: f64) {
        self.trace(
            &[(-reach, 0.0), (0.0, -reach), (reach, 0.0), (0.0, reach)].map(|(x, y)| centre + point(x, y)),
        );
        self.filler().fill();
    }

    fn line(&mut self, points: &[Point], width: f64) {
        self.trace(points);
        self.stroke(width);
    }

    fn text(&mut self, text: &str, at: Point) {
        self.write("700 13px system-ui, sans-serif", text, at);
    }

    fn letter(&mut self, colour: u8, centre: Point) {
        self.write("700 11px monospace", letter(colour.into()), centre + point(-3.3, 3.4));
    }
}
