//! Writes what changes as a run goes straight into the SVG, and only what did change.

use std::rc::Rc;

use warren::diagram::Folded;
use warren::drawing::path::number;
use warren::drawing::{Badge, BadgeRoom, Item, TextRole, Typesetter};
use warren::frame::status;
use warren::layout::Rect;
use warren::text::{Language, Phrase};
use web_sys::Element;

use super::level_of_detail::Detail;
use super::picture::{Face, ShownPicture};
use crate::player::{Player, Reading};

/// From a distance nobody reads the numbers, so they wait for every nth tick.
const DISTANT_TICKS: u32 = 8;

#[derive(Default)]
pub struct Counters {
    /// That of the picture which the elements show.
    folded: Rc<Folded>,
    language: Language,
    cards: Vec<CardElement>,
    ticks: u32,
}

/// A node's element, and what it shows now.
struct CardElement {
    element: Element,
    look: (Detail, Face, BadgeRoom),
    /// `None` until it is first written.
    reading: Option<Reading>,
    growth: Option<Phrase>,
    /// Where its badges stand, from the card's top left corner.
    badges: [Option<Rect>; 2],
}

impl Counters {
    pub fn attach(&mut self, world: &Element, picture: &ShownPicture, language: Language) {
        let look =
            |node: usize| (picture.detail(node), picture.faces[node].clone(), picture.badge_rooms[node]);
        if !Rc::ptr_eq(&picture.folded, &self.folded) || language != self.language {
            let mut cards = Vec::new();
            for (index, (element, node)) in
                siblings(world, "[data-node]").into_iter().zip(&picture.diagram.nodes).enumerate()
            {
                let mut card = CardElement {
                    element,
                    look: look(index),
                    reading: None,
                    growth: None,
                    badges: [None; 2],
                };
                // Writing a number again, even the same one, makes the browser lay its text out again.
                let kept = self.folded.diagram.find(&node.key).and_then(|old| self.cards.get_mut(old));
                if let Some(kept) =
                    kept.filter(|kept| kept.element == card.element && language == self.language)
                {
                    std::mem::swap(&mut card, kept);
                }
                cards.push(card);
            }
            *self = Self { folded: picture.folded.clone(), language, cards, ticks: 0 };
        }
        for (index, card) in self.cards.iter_mut().enumerate() {
            let look = look(index);
            if card.look != look {
                (card.look, card.reading, card.badges) = (look, None, [None; 2]);
            }
        }
    }

    /// Where the badges that are now shown stand in the picture.
    pub fn badges(&self, picture: &ShownPicture) -> impl Iterator<Item = Rect> {
        let cards = self.cards.iter().zip(&picture.layout.nodes);
        cards.flat_map(|(card, place)| card.badges.iter().flatten().map(|badge| badge.moved(place.corner())))
    }

    /// Any change makes the browser paint the SVG again, so while a large one plays, changes wait for a tick.
    pub fn update(
        &mut self,
        player: &Player,
        picture: &ShownPicture,
        seen: Rect,
        is_tick: bool,
        typesetter: Typesetter,
    ) {
        if !Rc::ptr_eq(&player.diagram(), &picture.source) || !Rc::ptr_eq(&picture.folded, &self.folded) {
            return;
        }
        self.ticks = (self.ticks + u32::from(is_tick)) % DISTANT_TICKS;
        let is_prompt = !(player.is_playing() && picture.source.is_large());
        let is_due = is_tick && (self.ticks == 0 || !picture.level_of_detail().is_distant);
        for (index, card) in self.cards.iter_mut().enumerate() {
            let (detail, is_new) = (card.look.0, card.reading.is_none());
            let is_wanted = is_new || is_prompt || (is_due && picture.layout.nodes[index].overlaps(seen));
            if is_wanted && detail != Detail::Outline {
                let is_growth_due = detail == Detail::Full && (is_new || is_tick);
                let growth = if is_growth_due {
                    player.history(|history| status::growth(history, &picture.diagram.nodes[index]))
                } else {
                    card.growth.clone()
                };
                card.show(player.view(|moment| status::reading(moment, picture, index)), growth, typesetter);
            }
        }
    }
}

impl CardElement {
    fn show(&mut self, reading: Reading, growth: Option<Phrase>, typesetter: Typesetter) {
        let (card, shown) = (&self.element, self.reading.take());
        let has_new_counts = shown.as_ref().is_none_or(|shown| shown.counts != reading.counts);
        let has_new_live = shown.as_ref().is_none_or(|shown| shown.live != reading.live);
        let face = self.look.1.card.face.iter().filter(|_| has_new_counts || has_new_live);
        for text in face.flat_map(Item::texts) {
            let selector = match text.role {
                TextRole::Count { name, .. } if has_new_counts => format!("[data-count={name}]"),
                TextRole::Live if has_new_live => "[data-live]".to_owned(),
                _ => continue,
            };
            let figure = status::figure(&reading, text.role, typesetter.language).unwrap_or_default();
            part(card, &selector).inspect(|element| write(element, &figure));
        }
        let has_same_losses = |shown: Reading| {
            (&shown.losses, shown.trouble, shown.is_bygone)
                == (&reading.losses, reading.trouble, reading.is_bygone)
        };
        if !shown.is_some_and(has_same_losses) || growth != self.growth {
            mark(card, "data-state", status::state(&reading));
            let badges = status::badges(&reading, growth.as_ref(), self.look.2, typesetter);
            self.badges = badges.each_ref().map(|badge| Some(badge.as_ref()?.place));
            for (class, badge) in status::BADGE_CLASSES.into_iter().zip(badges) {
                part(card, &format!(".{class}")).inspect(|element| write_badge(element, badge));
            }
            part(card, ".tally").inspect(|tally| mark(tally, "data-bygone", reading.is_bygone.then_some("")));
        }
        (self.reading, self.growth) = (Some(reading), growth);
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

fn write_badge(element: &Element, badge: Option<Badge>) {
    if badge.is_none() && !element.has_attribute("data-shown") {
        return;
    }
    mark(element, "data-shown", badge.is_some().then_some(""));
    let outline = badge.as_ref().map(Badge::pill);
    element.first_element_child().inspect(|path| mark(path, "d", outline.as_deref()));
    for (index, row) in siblings(element, "text").iter().enumerate() {
        write(row, badge.as_ref().and_then(|badge| badge.lines.get(index)).map_or("", String::as_str));
        if let Some(at) = badge.as_ref().map(|badge| badge.baseline(index)) {
            mark(row, "x", Some(&number(at.x)));
            mark(row, "y", Some(&number(at.y)));
        }
    }
}
