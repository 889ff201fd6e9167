//! A kind of message, reduced to what decides where it goes.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::samples::Sample;
use crate::broker::{Binding, Broker, DeathReason, ExchangeType, Message, Publish, Queue, topic};
use crate::value::Table;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Probe {
    pub key: Rc<str>,
    /// The topic pattern that `key` is only a sample of.
    pub pattern: Option<Rc<str>>,
    pub headers: Rc<Table>,
    /// Whether the scenario sends it. Otherwise it is drawn from a binding, and real messages may have more headers.
    pub is_traffic: bool,
    pub has_ttl: bool,
    pub federation_hops: u8,
    /// The scenario's name for the queue that gets its reply.
    pub reply_to: Option<Rc<str>>,
}

// No header is NaN: neither a scenario nor JSON can write one.
impl Eq for Probe {}

impl Hash for Probe {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.key, &self.pattern).hash(state);
        self.headers.iter().for_each(|(name, value)| (name, value.as_text(), value.as_integer()).hash(state));
    }
}

impl From<Sample> for Probe {
    fn from(sample: Sample) -> Self {
        Self { key: sample.key.into(), headers: Rc::new(sample.headers), ..Self::default() }
    }
}

impl Probe {
    /// Stands for all the messages that `binding` matches.
    pub(super) fn drawn_from(broker: &Broker, binding: &Binding) -> Self {
        let is_wild = || topic::parts(&binding.routing_key).any(|part| !matches!(part, topic::Part::Word(_)));
        let pattern = match broker.exchange(binding.source).matcher() {
            ExchangeType::Direct => None,
            ExchangeType::Topic => is_wild().then(|| binding.routing_key.clone()),
            _ => Some("#".into()),
        };
        Self { pattern, ..Sample::matching(broker, binding).into_iter().next().unwrap_or_default().into() }
    }

    pub(super) fn with_key(&self, key: &str) -> Self {
        Self { key: key.into(), pattern: None, ..self.clone() }
    }

    pub(super) fn without_headers(mut self, names: &[&str]) -> Self {
        if names.iter().any(|name| self.headers.get(name).is_some()) {
            Rc::make_mut(&mut self.headers).retain(|name, _| !names.contains(&name));
        }
        self
    }

    /// As a client publishes it again, which leaves out its extra keys and its TTL.
    pub(super) fn republished(self) -> Self {
        Self { has_ttl: false, ..self.without_headers(&["CC", "BCC"]) }
    }

    /// This probe with the key that `queue` gives its dead letters.
    pub(super) fn rekeyed_by(&self, queue: &Queue) -> Self {
        match &queue.settings.dead_letter_routing_key {
            Some(key) => self.with_key(key).without_headers(&["CC", "BCC"]),
            None => self.clone(),
        }
    }

    /// This probe with the headers that the broker adds to a dead letter.
    pub(super) fn with_death(mut self, queue: &Queue, reason: DeathReason) -> Self {
        let death = Message::new(Publish::default()).headers_after_death(&queue.name, reason);
        let headers = Rc::make_mut(&mut self.headers);
        // A probe does not remember the exchange that it came by, so those headers stay unknown.
        for (name, value) in death.iter().filter(|(name, _)| !name.ends_with("exchange")) {
            if name.starts_with("x-last") || headers.get(name).is_none() {
                headers.insert(name, value.clone());
            }
        }
        self
    }
}
