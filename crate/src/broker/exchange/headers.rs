//! How a headers exchange matches.

use super::Bindings;
use crate::broker::ids::{Names, Registry};
use crate::broker::refusal::refuse;
use crate::broker::{BindingId, Refusal, erlang, limits};
use crate::value::{Table, Value};

const FEW_CONDITIONS: usize = 8;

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

/// A null asks only that the header be present. Any other value must be equal, in type too.
pub fn holds(wanted: &Value, header: Option<&Value>) -> bool {
    header.is_some_and(|header| *wanted == Value::Null || header == wanted)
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
        Some(Value::Text(mode)) => refuse!(
            PreconditionFailed,
            "Invalid x-match field value {}; expected all, any, all-with-x, or any-with-x",
            erlang::binary(mode)
        ),
        Some(other) => refuse!(
            PreconditionFailed,
            "Invalid x-match field type {} (value {}); expected longstr",
            erlang::type_name(other),
            erlang::term(other)
        ),
    }
}

/// Bindings filed under a header that they cannot match without, so that a message meets few of them.
#[derive(Clone, Default)]
pub(in crate::broker) struct Rules {
    /// Those with no condition, which match every message.
    unconditional: Vec<BindingId>,
    names: Names<u32>,
    shelves: Registry<u32, Shelf>,
    lists: Registry<u32, Vec<BindingId>>,
}

/// The bindings filed under one header's name.
#[derive(Clone, Default)]
struct Shelf {
    by_text: Names<u32>,
    others: Vec<BindingId>,
}

impl Rules {
    pub fn insert(&mut self, id: BindingId, arguments: &Table) {
        if !needs_all(arguments) {
            return conditions(arguments).for_each(|condition| self.file(id, condition));
        }
        let mut least_crowded = None;
        for condition in conditions(arguments) {
            let crowd = self.list(condition).len();
            if least_crowded.is_none_or(|(_, least)| crowd < least) {
                least_crowded = Some((condition, crowd));
            }
        }
        match least_crowded {
            Some((condition, _)) => self.file(id, condition),
            None => self.unconditional.push(id),
        }
    }

    fn list(&self, (name, value): (&str, &Value)) -> &[BindingId] {
        let Some(shelf) = self.names.get(name).map(|shelf| &self.shelves[shelf]) else { return &[] };
        match value {
            Value::Text(text) => shelf.by_text.get(text).map_or(&[], |list| &self.lists[list]),
            _ => &shelf.others,
        }
    }

    fn file(&mut self, id: BindingId, (name, value): (&str, &Value)) {
        if self.names.get(name).is_none() {
            self.names.insert(name.into(), self.shelves.add(Shelf::default()));
        }
        let Some(shelf) = self.names.get(name).map(|shelf| &mut self.shelves[shelf]) else { return };
        match value {
            Value::Text(text) => match shelf.by_text.get(text) {
                Some(list) => self.lists[list].push(id),
                None => shelf.by_text.insert(text.as_str().into(), self.lists.add(vec![id])),
            },
            _ => shelf.others.push(id),
        }
    }

    /// Calls `found` with each binding that matches, and returns how many were tried.
    pub fn find(&self, headers: &Table, bindings: &Bindings, found: &mut dyn FnMut(&[BindingId])) -> usize {
        found(&self.unconditional);
        let mut effort = 0;
        for (name, value) in headers.iter() {
            let by_text = if value.as_text().is_some() { self.list((name, value)) } else { &[] };
            for &id in by_text.iter().chain(self.list((name, &Value::Null))) {
                let arguments = &bindings.all[id].arguments;
                // Most bindings have a few conditions, and count as one step.
                effort += if arguments.len() > FEW_CONDITIONS { FEW_CONDITIONS * arguments.len() } else { 1 };
                if effort > limits::SEARCH {
                    return effort;
                }
                // An `any` binding is filed under each condition, and is reported for the first that holds.
                let first_held =
                    || conditions(arguments).find(|&(name, wanted)| holds(wanted, headers.get(name)));
                if matches(arguments, headers)
                    && (needs_all(arguments) || first_held().is_some_and(|(first, _)| first == name))
                {
                    found(&[id]);
                }
            }
        }
        effort
    }
}
