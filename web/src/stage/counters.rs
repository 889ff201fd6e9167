//! Writes the numbers that change as a run goes straight into the SVG, and only those that did change.

use std::rc::Rc;

use warren::text::Language;
use web_sys::Element;

use super::{svg, words};
use crate::diagram::{Diagram, Node, text};
use crate::layout::{Rect, point, size};
use crate::player::{self, Moment, Reading, Trouble};

/// Up to this many nodes, counts follow every frame.
pub const FEW_NODES: usize = 40;
/// Past that, any change makes the browser repaint a large SVG, so changes wait for every nth frame.
const FRAMES_BETWEEN: u32 = 15;
/// Longer still when the view is too distant for anyone to read them.
const FRAMES_BETWEEN_DISTANT: u32 = 120;
const TALLY_FONT: f64 = 13.0;

#[derive(Default)]
pub struct Counters {
    diagram: Rc<Diagram>,
    language: Language,
    /// Each node's element, and what it shows now.
    cards: Vec<(Element, Option<Reading>)>,
    frames_since: u32,
}

impl Counters {
    pub fn attach(&mut self, world: &Element, diagram: &Rc<Diagram>, language: Language) {
        if !Rc::ptr_eq(diagram, &self.diagram) || language != self.language {
            let cards = std::iter::successors(part(world, "[data-node]"), Element::next_element_sibling);
            // Writing a number again, even the same one, makes the browser lay its text out again.
            let shown = |(card, node): (Element, &Node)| {
                let old =
                    self.diagram.find(&node.key).filter(|&old| self.diagram.nodes[old].looks_like(node));
                let kept = old.and_then(|old| self.cards.get_mut(old)).filter(|(old, _)| *old == card);
                (card, kept.filter(|_| language == self.language).and_then(|(_, shown)| shown.take()))
            };
            let cards = cards.zip(&diagram.nodes).map(shown).collect();
            *self = Self { diagram: diagram.clone(), language, cards, frames_since: 0 };
        }
    }

    pub fn update(&mut self, moment: &Moment, distant: bool) {
        let between = if distant { FRAMES_BETWEEN_DISTANT } else { FRAMES_BETWEEN };
        self.frames_since = (self.frames_since + 1) % between;
        if moment.playing && self.cards.len() > FEW_NODES && self.frames_since != 1 {
            return;
        }
        for ((card, shown), node) in self.cards.iter_mut().zip(&self.diagram.nodes) {
            let reading = moment.reading(node);
            if shown.as_ref().is_none_or(|shown| shown.counts != reading.counts) {
                write_counts(card, &reading);
            }
            if shown.as_ref().is_none_or(|shown| shown.live != reading.live) {
                let said = reading.live.as_ref().map(|live| live.say(self.language)).unwrap_or_default();
                part(card, "[data-tag=live] text").inspect(|element| write(element, &said));
            }
            if shown.as_ref().is_none_or(|shown| shown.trouble != reading.trouble) {
                write_trouble(card, &reading);
            }
            if shown.as_ref().is_none_or(|shown| {
                (&shown.losses, shown.trouble, shown.is_bygone)
                    != (&reading.losses, reading.trouble, reading.is_bygone)
            }) {
                write_tally(card, &reading, self.language);
            }
            *shown = Some(reading);
        }
    }
}

pub fn part(of: &Element, selector: &str) -> Option<Element> {
    of.query_selector(selector).ok()?
}

/// Changing a text node's data costs the browser less than replacing the node.
fn write(element: &Element, text: &str) {
    element.first_child().unwrap_or_else(|| element.clone().into()).set_text_content(Some(text));
}

fn write_counts(card: &Element, reading: &Reading) {
    let selectors = ["[data-count]:not([data-count=unacked])", "[data-count=unacked]"];
    for (selector, count) in selectors.into_iter().zip(reading.counts) {
        part(card, selector).inspect(|element| write(element, &text::compact(count)));
    }
}

fn write_trouble(card: &Element, reading: &Reading) {
    let _ = match reading.trouble {
        None => card.remove_attribute("data-state"),
        Some(Trouble::Paused) => card.set_attribute("data-state", "paused"),
        Some(Trouble::Crashed) => card.set_attribute("data-state", "crashed"),
        Some(Trouble::Refused) => card.set_attribute("data-state", "refused"),
        Some(Trouble::Gone) => card.set_attribute("data-state", "gone"),
        Some(Trouble::Away) => card.set_attribute("data-state", "away"),
    };
}

/// Says what is wrong with the node, then each reason for which it has lost messages, and how many.
fn write_tally(card: &Element, reading: &Reading, language: Language) -> Option<()> {
    let trouble = reading.trouble.map(|trouble| match trouble {
        Trouble::Paused => words::paused(),
        Trouble::Crashed => words::crashed(),
        Trouble::Refused => player::words::refused(),
        Trouble::Gone => words::gone(),
        Trouble::Away => words::away(),
    });
    let losses = reading
        .losses
        .iter()
        .map(|(reason, count)| player::words::times(reason.clone(), text::compact(*count)));
    let phrases = trouble.into_iter().chain(losses).chain(reading.is_bygone.then(words::before_the_edit));
    let said: Vec<String> = phrases.map(|phrase| phrase.say(language)).collect();
    // Two rows fit between one card and the next.
    let (first, rest) = said.split_at(said.len().min(1));
    let tally = part(card, ".tally")?;
    let (mut element, mut width) = (tally.first_element_child()?, 0.0_f64);
    for row in [first, rest].map(|row| row.join(" · ")) {
        element = element.next_element_sibling()?;
        write(&element, &row);
        width = width.max(text::width(&row, TALLY_FONT));
    }
    let height = if rest.is_empty() { 22.0 } else { 38.0 };
    let pill = Rect::around(point(0.0, -height / 2.0), size(width + 16.0, height));
    tally.first_element_child()?.set_attribute("d", &svg::rounded_rect(pill, 11.0)).ok()?;
    tally.toggle_attribute_with_force("data-bygone", reading.is_bygone).ok()?;
    tally.toggle_attribute_with_force("data-shown", !said.is_empty()).ok().map(drop)
}
