//! A colour for each routing key.

use std::cell::{Cell, RefCell};

use crate::broker::REPLY_TO;
use crate::scenario::{Action, Queue, Scenario};

/// How many `key-N` classes the style sheet has.
pub const KEY_COLOURS: u8 = 8;

/// The names that the broker makes up. Those of one kind share a colour.
const MADE_UP_KEYS: [&str; 2] = [SERVER_NAMED_KEY, DIRECT_REPLY_KEY];
const SERVER_NAMED_KEY: &str = "amq.gen-…";
const DIRECT_REPLY_KEY: &str = "amq.rabbitmq.reply-to.…";

/// The first keys seen get a colour each and keep it through edits. Later ones share by the sum of their bytes.
#[derive(Default)]
pub struct Palette {
    keys: RefCell<[Option<String>; KEY_COLOURS as usize]>,
    overflowed: Cell<bool>,
}

impl Palette {
    pub fn colour(&self, key: &str) -> u8 {
        // Every client has its own reply address, and a few clients would take all the colours.
        let family = MADE_UP_KEYS.iter().find(|family| key.starts_with(family.trim_end_matches('…')));
        let (key, mut keys) = (family.map_or(key, |family| family), self.keys.borrow_mut());
        if let Some(colour) = keys.iter().position(|known| known.as_deref() == Some(key)) {
            return colour as u8;
        }
        if let Some(free) = keys.iter().position(Option::is_none) {
            keys[free] = Some(key.to_owned());
            return free as u8;
        }
        self.overflowed.set(true);
        // A library's hash would differ between 32 and 64 bits, and so between the page and the command line.
        key.bytes().fold(0, u8::wrapping_add) % KEY_COLOURS
    }

    /// Gives the keys their colours now, so that a run which starts midway has the same colours as one from the start.
    pub fn colour_expected_keys(&self, scenario: &Scenario) {
        expected_keys(scenario).into_iter().for_each(|key| _ = self.colour(key));
    }

    /// Frees the colours of keys that an edit has taken away, or every half-typed key would keep one.
    pub fn keep_for(&mut self, scenario: &Scenario) {
        for key in self.keys.get_mut() {
            key.take_if(|key| !named_keys(scenario).any(|named| named == key));
        }
        self.overflowed.set(false);
    }

    /// The keys that have a colour of their own, with that colour.
    pub fn keys(&self) -> impl Iterator<Item = (usize, String)> {
        self.keys.borrow().clone().into_iter().enumerate().filter_map(|(colour, key)| Some((colour, key?)))
    }

    pub fn has_several_keys(&self) -> bool {
        self.keys.borrow().iter().flatten().nth(1).is_some()
    }

    pub fn has_overflowed(&self) -> bool {
        self.overflowed.get()
    }
}

/// The first few routing keys that the scenario gives its messages.
pub fn expected_keys(scenario: &Scenario) -> Vec<&str> {
    let mut keys = Vec::new();
    for key in named_keys(scenario) {
        if keys.len() <= KEY_COLOURS.into() && !keys.contains(&key) {
            keys.push(key);
        }
    }
    keys
}

/// Every routing key that the scenario gives its messages, with repeats.
fn named_keys(scenario: &Scenario) -> impl Iterator<Item = &str> {
    let timed = scenario.timeline.iter().filter_map(|timed| match &timed.action {
        Action::Publish { messages, .. } => Some(&**messages),
        _ => None,
    });
    let messages = scenario.producers.iter().map(|producer| &producer.messages).chain(timed);
    let republished = scenario.consumers.iter().flat_map(|consumer| {
        consumer
            .forward
            .iter()
            .flat_map(|forward| &forward.key)
            .chain(consumer.retry.iter().flat_map(|retry| &retry.keys))
    });
    let is_answered = scenario.consumers.iter().any(|consumer| consumer.reply.is_some());
    let addresses =
        messages.clone().filter_map(move |messages| messages.reply_to.as_deref().filter(|_| is_answered));
    let named =
        messages.flat_map(|messages| &messages.routing_key.choices).chain(republished).map(String::as_str);
    let named = named.chain(addresses.take(KEY_COLOURS.into()).map(|address| reply_key(scenario, address)));
    named.chain(scenario.queues.iter().filter_map(Queue::dead_letter_key))
}

/// The key that replies to `address` have in the legend.
fn reply_key<'a>(scenario: &Scenario, address: &'a str) -> &'a str {
    if address == REPLY_TO {
        DIRECT_REPLY_KEY
    } else if scenario.queues.iter().any(|queue| queue.server_named && queue.key.name == address) {
        SERVER_NAMED_KEY
    } else {
        address
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Document;

    #[test]
    fn an_edit_frees_only_the_colours_of_keys_that_are_gone() {
        let text = "queue q\nat 1s publish \"\" key=timed\nconsumer c <- q forward=\"\" forward-key=onward";
        let mut palette = Palette::default();
        assert_eq!(["gone", "timed", "onward"].map(|key| palette.colour(key)), [0, 1, 2]);
        palette.keep_for(Document::parse(text).scenario());
        assert_eq!(["onward", "timed", "new"].map(|key| palette.colour(key)), [2, 1, 0]);
    }
}
