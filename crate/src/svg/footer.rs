//! What stands under the picture: the legend, the clock and the captions.

use super::markup::{self, Element};
use super::painter::{self, SvgPainter};
use super::recording::Recording;
use super::timeline::{Cut, Timeline};
use crate::diagram::text;
use crate::drawing::{Anchor, Font, Text, Typesetter};
use crate::frame::{self, Ink, Painter};
use crate::layout::{Point, Rect, point, size};
use crate::scenario::LinkKind;
use crate::scenario::units::print_duration;
use crate::text::Phrase;
use crate::time::{MILLISECOND, Micros, SECOND};

const INSET: f64 = 14.0;
const GAP: f64 = 14.0;
/// The room for a legend's dot, in front of its words.
const MARK: f64 = 20.0;
const CODE: Font = Font { is_monospace: true, ..Font::SMALL };
/// Around a legend's dot, there is room for a letter.
const RADIUS: f64 = 7.5;

pub struct Footer<'a> {
    pub markup: String,
    pub bottom: f64,
    /// Where the next entry starts, if it fits in that row.
    next: Point,
    right: f64,
    typesetter: Typesetter<'a>,
}

impl<'a> Footer<'a> {
    pub fn new(
        recording: &Recording,
        captions: &[Phrase],
        width: f64,
        top: f64,
        typesetter: Typesetter<'a>,
    ) -> Self {
        let mut footer = Self {
            markup: String::new(),
            bottom: top,
            next: point(INSET, top),
            right: width - INSET,
            typesetter,
        };
        let has_run =
            if recording.is_animated() { !recording.flights.is_empty() } else { recording.times[0] >= 0.0 };
        if has_run {
            footer.add_clock(recording);
            footer.add_legend(recording);
        }
        for caption in captions {
            footer.add(&typesetter.say(caption), Font::SMALL, 0.0);
        }
        footer
    }

    /// Whole seconds of the reader's time, or for a still picture its time.
    fn add_clock(&mut self, recording: &Recording) {
        let (time, last) = (recording.time(), recording.times[recording.times.len() - 1] as Micros);
        let step = time.speed as Micros * SECOND;
        let mut readings = vec![time.start.max(0.0) as Micros];
        readings.extend((readings[0] / step + 1..=last / step).map(|count| count * step));
        let said = Vec::from_iter(readings.iter().map(|at| clock(at - at % MILLISECOND)));
        let place = self.reserve(self.typesetter.size(&said, CODE).width, CODE.line_height());
        let mut timeline = Timeline::default();
        for (frame, said) in said.into_iter().enumerate() {
            timeline.show(
                frame,
                &markup::text(&Text::new("", place, Anchor::Start, Font::SMALL, vec![said]), ""),
            );
        }
        let starts = readings
            .iter()
            .enumerate()
            .map(|(frame, &at)| (frame, if frame == 0 { 0 } else { time.part(at as f64) }));
        let clock = Element::group(timeline.markup(&Cut { frames: starts.collect(), time }));
        self.markup += &clock.with("class", "facts code").with("role", "timer").markup();
    }

    fn add_legend(&mut self, recording: &Recording) {
        let moment = recording.playback.moment(true);
        let marks = SvgPainter::record(|painter| {
            for (colour, key) in moment.palette.keys().filter(|_| moment.palette.has_several_keys()) {
                let at = self.add(&text::key(&key), CODE, MARK);
                painter.set_ink(Ink(colour as u8), 1.0).disc(at, RADIUS);
                painter.set_ink(Ink::SURFACE, 1.0).letter(colour as u8, at);
            }
            if moment.palette.has_overflowed() {
                self.add(&self.typesetter.say(&frame::words::other_keys()), Font::SMALL, 0.0);
            }
            if moment.diagram.edges.iter().any(|edge| edge.kind == LinkKind::DeadLetter) {
                let at = self.add(&self.typesetter.say(&frame::words::dead_letter()), Font::SMALL, MARK);
                painter.set_ink(Ink::TEXT, 0.7).diamond(at, RADIUS);
            }
        });
        self.markup += &painter::layer(marks.markup()).markup();
    }

    /// Adds words after an `indent`, and returns the centre of a dot there.
    fn add(&mut self, words: &str, font: Font, indent: f64) -> Point {
        let lines = self.typesetter.wrap(words, font, self.right - INSET - indent);
        let needed = self.typesetter.size(&lines, font);
        let place = self.reserve(indent + needed.width, needed.height);
        let class = if font.is_monospace { "facts code" } else { "facts" };
        let text = Text::new(class, Rect { left: place.left + indent, ..place }, Anchor::Start, font, lines);
        self.markup += &markup::text(&text, "").markup();
        place.corner() + point(RADIUS, font.line_height() / 2.0)
    }

    fn reserve(&mut self, width: f64, height: f64) -> Rect {
        if self.next.x + width > self.right {
            self.next = point(INSET, self.bottom);
        }
        let place = Rect::from_corner(self.next, size(width, height));
        (self.next.x, self.bottom) = (place.right + GAP, self.bottom.max(place.bottom));
        place
    }
}

/// As in `1:05`, or to the millisecond between two seconds.
fn clock(time: Micros) -> String {
    let seconds = time / SECOND;
    match (time % SECOND, seconds / 3_600) {
        (0, 0) => format!("{}:{:02}", seconds / 60, seconds % 60),
        (0, hours) => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
        _ => print_duration(time),
    }
}
