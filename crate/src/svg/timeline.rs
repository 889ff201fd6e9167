//! A tree of elements, each with the frames in which it is seen. What stays the same is written once.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::markup::Element;

/// A moment of the loop is counted in this many parts of it.
pub const PARTS: u32 = 10_000;

/// How the run's time maps to the loop's.
#[derive(Clone, Copy)]
pub struct Loop {
    /// The run's time at the start of the loop, and at its end, in microseconds.
    pub start: f64,
    pub end: f64,
    pub speed: f64,
}

impl Loop {
    pub fn part(self, time: f64) -> u32 {
        (((time - self.start) / (self.end - self.start)).clamp(0.0, 1.0) * f64::from(PARTS)).round() as u32
    }

    /// An animation that goes round with the loop, and has a value at each of `parts`.
    pub fn animation(self, tag: &'static str, parts: impl IntoIterator<Item = u32>) -> Element {
        let milliseconds = ((self.end - self.start) / self.speed / 1e3).round();
        Element::new(tag)
            .with("dur", &format!("{}s", milliseconds / 1e3))
            .with("repeatCount", "indefinite")
            .with("keyTimes", &Vec::from_iter(parts.into_iter().map(share)).join(";"))
    }

    /// Shows its parent during `spans`, which are in order and apart.
    pub fn showing(self, spans: &[Range<u32>]) -> String {
        let changes = spans.iter().flat_map(|span| [(span.start, "inline"), (span.end, "none")]);
        let hidden_at_first = spans.first().is_none_or(|span| span.start > 0).then_some((0, "none"));
        let (parts, values): (Vec<_>, Vec<_>) =
            hidden_at_first.into_iter().chain(changes.filter(|&(part, _)| part < PARTS)).unzip();
        self.animation("animate", parts)
            .with("calcMode", "discrete")
            .with("attributeName", "display")
            .with("values", &values.join(";"))
            .markup()
    }
}

/// As a number from 0 to 1.
pub fn share(part: u32) -> String {
    match part {
        0 => "0".to_owned(),
        PARTS.. => "1".to_owned(),
        _ => format!(".{part:04}").trim_end_matches('0').to_owned(),
    }
}

/// The frames that are written, each with the part of the loop at which it starts. Both rise strictly.
pub struct Cut {
    pub frames: Vec<(usize, u32)>,
    pub time: Loop,
}

impl Cut {
    /// The parts of the loop in which any of `frames` is shown.
    fn spans(&self, frames: &[Range<usize>]) -> Vec<Range<u32>> {
        let start = |frame: usize| {
            let next = self.frames.partition_point(|&(kept, _)| kept < frame);
            self.frames.get(next).map_or(PARTS, |&(_, part)| part)
        };
        let mut spans: Vec<Range<u32>> = Vec::new();
        for span in
            frames.iter().map(|frames| start(frames.start)..start(frames.end)).filter(|span| !span.is_empty())
        {
            match spans.last_mut() {
                Some(last) if last.end == span.start => last.end = span.end,
                _ => spans.push(span),
            }
        }
        spans
    }
}

#[derive(Default)]
pub struct Timeline {
    frames: Vec<Range<usize>>,
    /// In the order of their first frames.
    children: IndexMap<Element, Timeline, FxBuildHasher>,
}

impl Timeline {
    /// Has `element` as a child in `frame`, and returns that child's own timeline. Frames come in order.
    pub fn show(&mut self, frame: usize, element: &Element) -> &mut Self {
        let known = self.children.get_index_of(element);
        let index = known.unwrap_or_else(|| self.children.insert_full(element.clone(), Self::default()).0);
        let child = &mut self.children[index];
        match child.frames.last_mut() {
            Some(last) if last.end >= frame => last.end = frame + 1,
            _ => child.frames.push(frame..frame + 1),
        }
        child
    }

    pub fn markup(&self, cut: &Cut) -> String {
        self.children_within(cut, std::slice::from_ref(&(0..PARTS)))
    }

    fn children_within(&self, cut: &Cut, parent: &[Range<u32>]) -> String {
        // Siblings that come and go together share one animation.
        let mut by_spans: IndexMap<_, Vec<_>, FxBuildHasher> = IndexMap::default();
        for (element, child) in &self.children {
            by_spans.entry(cut.spans(&child.frames)).or_default().push((element, child));
        }
        let mut out = String::new();
        for (spans, siblings) in by_spans {
            let Some(last) = spans.last() else { continue };
            let (display, animation) = match (spans == parent, last.end == PARTS) {
                (true, _) => ("", String::new()),
                (false, true) => (" display=\"inline\"", cut.time.showing(&spans)),
                (false, false) => (" display=\"none\"", cut.time.showing(&spans)),
            };
            let whole = |(element, child): &(&Element, &Self)| {
                element.markup_with("", &child.children_within(cut, &spans)) + "\n"
            };
            out += &match siblings[..] {
                _ if animation.is_empty() => siblings.iter().map(whole).collect(),
                [(element, child)] => {
                    element.markup_with(display, &(child.children_within(cut, &spans) + &animation))
                }
                _ => Element::group(siblings.iter().map(whole).collect()).markup_with(display, &animation),
            };
        }
        out
    }
}
