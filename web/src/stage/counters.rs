//! Writes what changes as a run goes straight into the SVG, and only what did change.

use std::rc::Rc;

use warren::diagram::{Diagram, Node, text};
use warren::explain::Growth;
use warren::layout::{Rect, point, size};
use warren::text::Language;
use web_sys::Element;

use super::level_of_detail::Detail;
use super::picture::Picture;
use super::{svg, words};
use crate::player::{self, Player, Reading, Trouble};

/// From a distance nobody reads the numbers, so they wait for every nth tick.
const DISTANT_TICKS: u32 = 8;
const TALLY_FONT: f64 = 13.0;
const GROWTH_FONT: f64 = 11.5;

#[derive(Default)]
pub struct Counters {
    diagram: Rc<Diagram>,
    language: Language,
    cards: Vec<Card>,
    ticks: u32,
}

/// A node's element, and what it shows now.
struct Card {
    element: Element,
    detail: Detail,
    /// `None` until it is first written.
    reading: Option<Reading>,
    growth: String,
}

impl Counters {
    pub fn attach(&mut self, world: &Element, picture: &Picture, language: Language) {
        let diagram = &picture.diagram;
        if !Rc::ptr_eq(diagram, &self.diagram) || language != self.language {
            let mut cards = Vec::new();
            for (element, node) in siblings(world, "[data-node]").into_iter().zip(&diagram.nodes) {
                let mut card =
                    Card { element, detail: Detail::Outline, reading: None, growth: String::new() };
                // Writing a number again, even the same one, makes the browser lay its text out again.
                let old =
                    self.diagram.find(&node.key).filter(|&old| self.diagram.nodes[old].looks_like(node));
                let kept =
                    old.and_then(|old| self.cards.get_mut(old)).filter(|old| old.element == card.element);
                if let Some(kept) = kept.filter(|_| language == self.language) {
                    std::mem::swap(&mut card, kept);
                }
                cards.push(card);
            }
            *self = Self { diagram: diagram.clone(), language, cards, ticks: 0 };
        }
        for (index, card) in self.cards.iter_mut().enumerate() {
            if card.detail != picture.detail(index) {
                (card.detail, card.reading) = (picture.detail(index), None);
            }
        }
    }

    /// Any change makes the browser paint the SVG again, so while a large one plays, changes wait for a tick.
    pub fn update(&mut self, player: &Player, picture: &Picture, seen: Rect, is_tick: bool) {
        if !Rc::ptr_eq(&player.diagram(), &self.diagram) || !Rc::ptr_eq(&picture.diagram, &self.diagram) {
            return;
        }
        self.ticks = (self.ticks + u32::from(is_tick)) % DISTANT_TICKS;
        let is_prompt = !(player.is_playing() && self.diagram.is_large());
        let is_due = is_tick && (self.ticks == 0 || !picture.level_of_detail.is_distant);
        for (index, card) in self.cards.iter_mut().enumerate() {
            let (node, is_new) = (&self.diagram.nodes[index], card.reading.is_none());
            let is_wanted = is_new || is_prompt || (is_due && picture.layout.nodes[index].overlaps(seen));
            if is_wanted && card.detail != Detail::Outline {
                card.show(player.view(|moment| moment.reading(node)), self.language);
            }
            if is_wanted && card.detail == Detail::Full && (is_new || is_tick) {
                let words = growth(player, node, self.language).unwrap_or_default();
                if is_new || words != card.growth {
                    write_growth(&card.element, &words);
                    card.growth = words;
                }
            }
        }
    }
}

impl Card {
    fn show(&mut self, reading: Reading, language: Language) {
        let (card, shown) = (&self.element, self.reading.take());
        if shown.as_ref().is_none_or(|shown| shown.counts != reading.counts) {
            write_counts(card, &reading);
        }
        if shown.as_ref().is_none_or(|shown| shown.live != reading.live) {
            let said = reading.live.as_ref().map(|live| live.say(language)).unwrap_or_default();
            part(card, "[data-tag=live] text").inspect(|element| write(element, &said));
        }
        if shown.as_ref().is_none_or(|shown| {
            (&shown.losses, shown.trouble, shown.is_bygone)
                != (&reading.losses, reading.trouble, reading.is_bygone)
        }) {
            write_trouble(card, &reading);
            write_tally(card, &reading, language);
        }
        self.reading = Some(reading);
    }
}

fn part(of: &Element, selector: &str) -> Option<Element> {
    of.query_selector(selector).ok()?
}

/// The first element that matches, and all that follow it in its parent.
pub fn siblings(within: &Element, selector: &str) -> Vec<Element> {
    std::iter::successors(part(within, selector), Element::next_element_sibling).collect()
}

/// Sets an attribute, or takes it away.
pub fn mark(element: &Element, attribute: &str, value: Option<&str>) {
    let _ = match value {
        Some(value) => element.set_attribute(attribute, value),
        None => element.remove_attribute(attribute),
    };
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
    let state = reading.trouble.map(|trouble| match trouble {
        Trouble::Paused => "paused",
        Trouble::Crashed => "crashed",
        Trouble::Refused => "refused",
        Trouble::Gone | Trouble::Expired => "gone",
        Trouble::Away => "away",
    });
    mark(card, "data-state", state);
}

fn growth(player: &Player, node: &Node, language: Language) -> Option<String> {
    let growth =
        player.history(|history| Growth::of(history, history.simulation().find_queue(&node.key)?))?;
    Some(format!("↗ {}", growth.label.say(language)))
}

fn write_growth(card: &Element, words: &str) -> Option<()> {
    let growth = part(card, ".growth")?;
    let pill = Rect { left: 0.0, top: -9.5, right: text::width(words, GROWTH_FONT) + 15.0, bottom: 9.5 };
    mark(&growth.first_element_child()?, "d", Some(&svg::rounded_rect(pill, 9.5)));
    write(&growth.last_element_child()?, words);
    mark(&growth, "data-shown", (!words.is_empty()).then_some(""));
    Some(())
}

/// Says what is wrong with the node, then each reason for which it has lost messages, and how many.
fn write_tally(card: &Element, reading: &Reading, language: Language) -> Option<()> {
    let trouble = reading.trouble.map(|trouble| match trouble {
        Trouble::Paused => words::paused(),
        Trouble::Crashed => words::crashed(),
        Trouble::Refused => player::words::refused(),
        Trouble::Gone => words::gone(),
        Trouble::Expired => player::words::expired(),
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
