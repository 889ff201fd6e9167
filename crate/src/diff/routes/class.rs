//! A class of messages: all those with a matching key and certain headers.

use std::rc::Rc;

use super::graph::Rule;
use super::pattern::intersect;
use crate::broker::{Exchange, headers};
use crate::explain::topic_matches;
use crate::probe::samples::{ANY_WORD, Sample};
use crate::scenario::Literal;
use crate::value::{Table, Value};

/// Shows a change of alternate exchange.
const UNBOUND_KEY: &str = "matches-no-binding";
/// Stands for a wildcard in case a binding has the usual word in it.
const OTHER_WORD: &str = "other";
/// Keys that are tried for each binding of a consistent-hash exchange, and at least and at most for all of them.
const KEYS_PER_BUCKET: usize = 16;
const HASHED_KEYS: [usize; 2] = [256, 4_096];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Keys {
    Exactly(Rc<str>),
    Matching(Rc<str>),
}

/// Conditions on headers, where a null asks only that the header be there. They compare by how they are written.
#[derive(Clone, Default)]
struct Conditions(Table, String);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Class {
    pub keys: Keys,
    conditions: Rc<Conditions>,
    /// If its route has a consistent-hash exchange: how many keys to try, and the header that is hashed.
    spread: Option<(usize, Option<Rc<str>>)>,
}

impl PartialEq for Conditions {
    fn eq(&self, other: &Self) -> bool {
        self.1 == other.1
    }
}

impl Eq for Conditions {}

impl std::hash::Hash for Conditions {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.1.hash(state);
    }
}

impl Keys {
    /// Those of its keys that can take an edge with this rule.
    pub fn narrowed(&self, rule: Rule) -> Vec<Self> {
        let kept_if = |holds: bool| Vec::from_iter(holds.then(|| self.clone()));
        match (self, rule) {
            (Self::Exactly(own), Rule::Key(key)) => kept_if(**own == *key),
            (Self::Exactly(own), Rule::Pattern(pattern)) => kept_if(topic_matches(pattern, own)),
            (Self::Matching(own), Rule::Key(key)) => {
                Vec::from_iter(topic_matches(own, key).then(|| Self::Exactly(key.into())))
            }
            (Self::Matching(own), Rule::Pattern(pattern)) => {
                intersect(own, pattern).into_iter().map(|both| Self::Matching(both.into())).collect()
            }
            _ => kept_if(true),
        }
    }
}

impl Class {
    pub fn everything() -> Self {
        Self { keys: Keys::Matching("#".into()), conditions: Rc::default(), spread: None }
    }

    /// Its messages that can take an edge with this rule, by their own keys and headers.
    pub fn narrowed(&self, rule: Rule) -> Vec<Self> {
        let Rule::Headers(arguments) = rule else {
            return self.keys.narrowed(rule).into_iter().map(|keys| Self { keys, ..self.clone() }).collect();
        };
        if headers::needs_all(arguments) {
            return Vec::from_iter(self.with_conditions(headers::conditions(arguments)));
        }
        headers::conditions(arguments).filter_map(|one| self.with_conditions([one])).collect()
    }

    pub fn hashed_by(self, exchange: &Exchange, bindings: usize) -> Self {
        let count = (KEYS_PER_BUCKET * bindings).clamp(HASHED_KEYS[0], HASHED_KEYS[1]);
        Self { spread: Some((count, exchange.arguments.text("hash-header").map(Rc::from))), ..self }
    }

    fn with_conditions<'a>(&self, more: impl IntoIterator<Item = (&'a str, &'a Value)>) -> Option<Self> {
        let mut table = self.conditions.0.clone();
        // The broker writes these itself when a message dies.
        let is_the_publishers =
            |name: &str| !name.starts_with("x-first-death-") && !name.starts_with("x-last-death-");
        for (name, wanted) in more.into_iter().filter(|(name, _)| is_the_publishers(name)) {
            match table.get(name) {
                None | Some(Value::Null) => table.insert(name, wanted.clone()),
                known if headers::holds(wanted, known) => {}
                _ => return None,
            }
        }
        let written = if table.is_empty() { String::new() } else { Literal::from(&table).to_string() };
        Some(Self { conditions: Rc::new(Conditions(table, written)), ..self.clone() })
    }

    /// Typical messages. Each has no more than the class asks for, so that it matches few other bindings.
    pub fn samples(&self) -> Vec<Sample> {
        match (&self.keys, &self.spread) {
            (_, Some((count, header))) => {
                let hashed = |number| {
                    let word = format!("key-{number}");
                    let mut sample = self.sample(&word, |_| 1);
                    if let Some(header) =
                        header.as_deref().filter(|name| self.conditions.0.text(name).is_none())
                    {
                        sample.headers.insert(header, word.as_str().into());
                    }
                    sample
                };
                (1..=*count).map(hashed).collect()
            }
            (Keys::Matching(pattern), _) if **pattern == *"#" => {
                let lengths = if self.conditions.0.is_empty() { 0..2 } else { 0..1 };
                lengths.map(|length| self.sample(UNBOUND_KEY, |_| length)).collect()
            }
            _ if self.spans() > 0 => [1, 0, 2].map(|length| self.sample(ANY_WORD, |_| length)).into(),
            _ => vec![self.sample(ANY_WORD, |_| 0)],
        }
    }

    /// More messages, for when other bindings happen to take all the typical ones.
    pub fn rare_samples(&self) -> Vec<Sample> {
        let spans = self.spans().min(4);
        let even = (0..if spans > 0 { 6 } else { 1 }).map(|length| self.sample(OTHER_WORD, |_| length));
        let uneven = (0..if spans > 1 { 1_usize << spans } else { 0 })
            .map(|bits| self.sample(OTHER_WORD, |span| bits >> span.min(spans - 1) & 1));
        even.chain(uneven).collect()
    }

    /// How many `#` its keys have.
    fn spans(&self) -> usize {
        match &self.keys {
            Keys::Exactly(_) => 0,
            Keys::Matching(pattern) => pattern.split('.').filter(|word| *word == "#").count(),
        }
    }

    fn sample(&self, word: &str, length: impl Fn(usize) -> usize) -> Sample {
        let sample = match &self.keys {
            Keys::Exactly(key) => Sample::key(&**key),
            Keys::Matching(pattern) => Sample::filling(pattern, word, length),
        };
        let value = |wanted: &Value| if *wanted == Value::Null { word.into() } else { wanted.clone() };
        Sample {
            headers: self.conditions.0.iter().map(|(name, wanted)| (name, value(wanted))).collect(),
            ..sample
        }
    }
}
