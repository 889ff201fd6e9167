//! How a headers exchange matches.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{Bindings, Target};
use crate::broker::{Refusal, cost, limits};
use crate::value::{Table, Typed, Value};

fn mode(arguments: &Table) -> &str {
    arguments.get("x-match").and_then(Value::as_text).unwrap_or("all")
}

/// Whether every condition must hold, or any one.
pub fn needs_all(arguments: &Table) -> bool {
    !mode(arguments).starts_with("any")
}

/// The arguments of a binding that are compared with headers. Those named `x-…` need a `-with-x` mode.
pub fn conditions(arguments: &Table) -> impl Iterator<Item = (&str, &Value)> {
    let with_x = mode(arguments).ends_with("-with-x");
    arguments.iter().filter(move |&(name, _)| name != "x-match" && (with_x || !name.starts_with("x-")))
}

/// A null asks only that the header be present. Any other value must be equal, in type too, but not in width.
pub fn holds(wanted: &Value, header: Option<&Value>) -> bool {
    header.is_some_and(|header| *wanted == Value::Null || routing_value(header) == without_type(wanted))
}

/// A header as exchanges see it, which is in milliseconds for a timestamp.
pub(super) fn routing_value(header: &Value) -> Cow<'_, Value> {
    match header {
        Value::Typed(Typed::Timestamp(seconds)) => {
            Cow::Owned(Value::Integer(seconds.wrapping_mul(1000) as i64))
        }
        other => without_type(other),
    }
}

/// To Erlang, a byte array is the same as a string, and a timestamp as an integer.
fn without_type(value: &Value) -> Cow<'_, Value> {
    match value {
        Value::Typed(Typed::Decimal { .. } | Typed::BinaryText(_)) => Cow::Borrowed(value),
        Value::Typed(Typed::Bytes(bytes)) if str::from_utf8(bytes).is_err() => {
            Cow::Owned(Value::Typed(Typed::BinaryText(bytes.clone())))
        }
        other => other.plain(),
    }
}

fn text_of(value: &Value) -> Option<&str> {
    if let Value::Typed(Typed::Bytes(bytes)) = value { str::from_utf8(bytes).ok() } else { value.as_text() }
}

pub fn matches(arguments: &Table, headers: &Table) -> bool {
    let mut results = conditions(arguments).map(|(name, wanted)| holds(wanted, headers.get(name)));
    if needs_all(arguments) { results.all(|held| held) } else { results.any(|held| held) }
}

pub(super) fn check(arguments: &Table) -> Result<(), Refusal> {
    match arguments.get("x-match") {
        None => Ok(()),
        Some(Value::Text(mode)) if ["all", "any", "all-with-x", "any-with-x"].contains(&mode.as_str()) => {
            Ok(())
        }
        Some(Value::Text(mode)) => Err(Refusal::InvalidMatchMode { mode: mode.clone() }),
        Some(other) => Err(Refusal::InvalidMatchType { value: other.clone() }),
    }
}

/// Bindings by a header that they cannot match without, so that a message is compared with few of them.
#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct HeadersIndex {
    /// Those with no condition, which match every message.
    unconditional: Vec<Target>,
    by_name: FxHashMap<String, ByValue>,
}

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct ByValue {
    by_text: FxHashMap<String, Vec<Target>>,
    others: Vec<Target>,
}

impl HeadersIndex {
    pub fn insert(&mut self, arguments: &Table, target: Target) {
        if !needs_all(arguments) {
            return conditions(arguments).for_each(|condition| self.list_mut(condition).push(target));
        }
        match conditions(arguments).min_by_key(|&condition| self.list(condition).len()) {
            Some(rarest) => self.list_mut(rarest).push(target),
            None => self.unconditional.push(target),
        }
    }

    fn list(&self, (name, value): (&str, &Value)) -> &[Target] {
        let Some(lists) = self.by_name.get(name) else { return &[] };
        text_of(value).map_or(&lists.others, |text| lists.by_text.get(text).map_or(&[], Vec::as_slice))
    }

    fn list_mut(&mut self, (name, value): (&str, &Value)) -> &mut Vec<Target> {
        let lists = self.by_name.entry(name.to_owned()).or_default();
        text_of(value).map_or(&mut lists.others, |text| lists.by_text.entry(text.to_owned()).or_default())
    }

    /// Calls `found` with each binding that matches, and returns the effort of the search.
    pub fn find(&self, headers: &Table, bindings: &Bindings, found: &mut dyn FnMut(&[Target])) -> usize {
        found(&self.unconditional);
        let mut effort = 0;
        for (name, value) in headers.iter() {
            let by_text = if text_of(value).is_some() { self.list((name, value)) } else { &[] };
            for &target in by_text.iter().chain(self.list((name, &Value::Null))) {
                let arguments = &bindings.all[target.binding].arguments;
                effort += cost::headers_match(arguments.len());
                if effort > limits::SEARCH {
                    return effort;
                }
                // An `any` binding is listed under each condition, and is reported for the first that holds.
                let first_held =
                    || conditions(arguments).find(|&(name, wanted)| holds(wanted, headers.get(name)));
                if matches(arguments, headers)
                    && (needs_all(arguments) || first_held().is_some_and(|(first, _)| first == name))
                {
                    found(&[target]);
                }
            }
        }
        effort
    }
}
