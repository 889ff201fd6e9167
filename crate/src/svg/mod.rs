//! Writes the picture as an SVG file, still or animated. It has no script, so it plays in an `<img>`.
//! See docs/pictures.md.

mod flights;
mod footer;
mod markup;
mod painter;
mod recording;
mod scenery;
mod style;
mod timeline;
mod words;

use std::rc::Rc;

use self::footer::Footer;
use self::markup::escaped;
use self::recording::{MOST_WORK, Recording};
use crate::diagram::{Diagram, MOST_EDGES, MOST_NODES};
use crate::drawing::{EstimatedWidths, Font, Typesetter, describe, path};
use crate::layout::point;
use crate::picture::{LARGEST_FIGURE_ZOOM, LEAST_ZOOM, Room};
use crate::scenario::Scenario;
use crate::text::{Language, Phrase};
use crate::time::Micros;

const LEAST_WIDTH: u32 = 300;
const MOST_WIDTH: u32 = 4_000;
/// That of a column of docs. A wider picture would be scaled down there, and its text with it.
pub const DEFAULT_WIDTH: u32 = 700;
const PADDING: f64 = 8.0;
/// The description for screen readers tells of this many edges.
const MOST_DESCRIBED: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// In pixels. [`width`] checks one that a user gives.
    pub width: u32,
    pub language: Language,
    /// The time in the run that is shown, or that the animation starts from. Without it, nothing has been published.
    pub at: Option<Micros>,
    /// How much of the run is animated. Without it, the picture is still.
    pub duration: Option<Micros>,
}

impl Default for Options {
    fn default() -> Self {
        Self { width: DEFAULT_WIDTH, language: Language::default(), at: None, duration: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Svg {
    pub text: String,
    /// What was sampled or left out, and any other way in which the file is not as asked.
    pub notes: Vec<Phrase>,
}

/// Fails unless `pixels` is a width that a picture can have.
pub fn width(pixels: f64) -> Result<u32, Phrase> {
    let is_allowed = pixels.fract() == 0.0 && (LEAST_WIDTH.into()..=MOST_WIDTH.into()).contains(&pixels);
    if is_allowed { Ok(pixels as u32) } else { Err(words::bad_width(LEAST_WIDTH, MOST_WIDTH)) }
}

/// The same scenario and options give the same bytes on any machine. Fails if there is nothing, or too much, to draw.
pub fn draw(scenario: Rc<Scenario>, options: Options) -> Result<Svg, Phrase> {
    let typesetter = Typesetter { measurer: &EstimatedWidths, language: options.language };
    let room = Room { width: f64::from(options.width) - 2.0 * PADDING, height: None };
    let recording = Recording::of(scenario.clone(), options, room, typesetter, MOST_WORK);
    let (diagram, bounds) = (recording.scenery.picture.source.clone(), recording.scenery.bounds);
    if diagram.too_large {
        return Err(words::too_large(MOST_NODES, MOST_EDGES));
    }
    if recording.scenery.is_blank {
        return Err(words::nothing_to_draw());
    }
    let written = recording.write();

    // Rounding down keeps the picture within its width.
    let thousandths = (room.zoom_for(bounds).clamp(LEAST_ZOOM, LARGEST_FIGURE_ZOOM) * 1e3 + 1e-6).floor();
    let zoom = thousandths / 1e3;
    let width = (bounds.size().width * zoom + 2.0 * PADDING).floor().max(options.width.into());
    let origin = point(width / 2.0 - bounds.centre().x * zoom, PADDING - bounds.top * zoom);
    let footer = Footer::new(
        &recording,
        &written.captions,
        width,
        (recording.bottom() - bounds.top) * zoom + 1.5 * PADDING,
        typesetter,
    );
    let height = (footer.bottom + PADDING).ceil();
    let body = format!(
        "<rect class=\"backing\" width=\"{width}\" height=\"{height}\" rx=\"10\"/>\n\
         <g transform=\"{} scale({zoom})\">\n{}</g>\n{}",
        path::translate(origin),
        written.markup,
        footer.markup
    );

    let title = scenario.title.clone().unwrap_or_else(|| typesetter.say(&words::untitled()));
    let text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"{}\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" xml:lang=\"{}\" font-size=\"{}\" text-rendering=\"geometricPrecision\">\n\
         <title>{}</title>\n<desc>{}</desc>\n<style>{}</style>\n{body}</svg>\n",
        style::ROOT_CLASS,
        options.language.tag(),
        Font::SMALL.size,
        escaped(&title),
        escaped(&description(&diagram, options.language)),
        style::sheet_for(&body),
    );
    let mut notes = written.captions;
    notes.extend((width > options.width.into()).then(|| words::wider(width as u32)));
    notes.extend((options.duration.is_some() && recording.flights.is_empty()).then(words::no_traffic));
    Ok(Svg { text, notes })
}

fn description(diagram: &Diagram, language: Language) -> String {
    let edges = diagram.edges.iter().take(MOST_DESCRIBED).map(|edge| describe(diagram, edge, language));
    let first = Vec::from_iter(edges).join("; ");
    match diagram.edges.len().saturating_sub(MOST_DESCRIBED) {
        0 => first,
        more => crate::drawing::words::and_more(first, more).say(language),
    }
}
