//! Why headers do not match a binding's conditions.

use super::similarity::{self, UNRELATED};
use super::words;
use crate::broker::headers::{conditions, holds, matches, needs_all};
use crate::explain::explanation::{HeaderCheck, Verdict};
use crate::explain::shown::{self, quoted};
use crate::text::Phrase;
use crate::value::{Table, Value};

/// Headers that are searched for a misspelt name.
const MOST_NAMES: usize = 64;
/// The costs of a header that the message lacks, and of one that it has under a misspelt name.
const MISSING: u32 = UNRELATED + 10;
const MISSPELT: u32 = UNRELATED / 4;

pub struct HeaderMiss {
    pub cause: Phrase,
    /// If it looks like a mistake: arguments that would match, and headers that would.
    pub corrected: Option<(Table, Table)>,
}

pub fn checks(arguments: &Table, headers: &Table) -> Vec<HeaderCheck> {
    let check = |(name, wanted): (&str, &Value)| {
        let found = headers.get(name);
        let verdict = match found {
            None => Verdict::Missing,
            Some(_) if !holds(wanted, found) => Verdict::Differs,
            Some(_) if *wanted == Value::Null => Verdict::Wildcard,
            Some(_) => Verdict::Same,
        };
        HeaderCheck { name: name.to_owned(), wanted: wanted.clone(), found: found.cloned(), verdict }
    };
    conditions(arguments).map(check).collect()
}

/// Zero for a match.
pub fn cost(arguments: &Table, headers: &Table) -> u32 {
    if matches(arguments, headers) {
        return 0;
    }
    let costs = conditions(arguments).map(|(name, wanted)| condition_cost(name, wanted, headers));
    if needs_all(arguments) { costs.sum() } else { costs.min().unwrap_or(2 * UNRELATED) }
}

fn condition_cost(name: &str, wanted: &Value, headers: &Table) -> u32 {
    match (headers.get(name), misspelt(name, headers)) {
        (Some(found), _) => value_cost(wanted, found),
        (None, Some((_, found))) => MISSING.min(MISSPELT + value_cost(wanted, found)),
        (None, None) => MISSING,
    }
}

fn value_cost(wanted: &Value, found: &Value) -> u32 {
    match (wanted, found) {
        _ if holds(wanted, Some(found)) => 0,
        (Value::Text(wanted), Value::Text(found)) => similarity::distance(wanted, found),
        _ if type_of(wanted) != type_of(found) => UNRELATED / 2,
        _ => UNRELATED,
    }
}

/// The header whose name is probably a misspelling of `name`, which the message lacks.
fn misspelt<'a>(name: &str, headers: &'a Table) -> Option<(&'a str, &'a Value)> {
    let is_close =
        |other: &str| similarity::distance(name, other) < UNRELATED && similarity::is_typo(name, other);
    headers
        .iter()
        .take(if headers.get(name).is_none() { MOST_NAMES } else { 0 })
        .find(|(other, _)| is_close(other))
}

pub fn diagnose(arguments: &Table, headers: &Table) -> HeaderMiss {
    let mut miss = None;
    for (name, wanted) in conditions(arguments).filter(|(name, wanted)| !holds(wanted, headers.get(name))) {
        let (cause, intended) = condition_cause(name, wanted, headers);
        let corrected = intended.map(|(own_name, found)| {
            let (mut arguments, mut headers) = (arguments.clone(), headers.clone());
            arguments.remove(name);
            headers.remove(own_name);
            let is_any_value = *wanted == Value::Null;
            arguments.insert(own_name, if is_any_value { wanted } else { found }.clone());
            headers.insert(name, if is_any_value { found } else { wanted }.clone());
            (arguments, headers)
        });
        let corrected = corrected.filter(|(arguments, _)| matches(arguments, headers));
        if corrected.is_some() {
            return HeaderMiss { cause, corrected };
        }
        miss.get_or_insert(cause);
        if needs_all(arguments) {
            break;
        }
    }
    HeaderMiss { cause: miss.unwrap_or_else(words::no_conditions), corrected: None }
}

/// Why one condition fails, and the header that was probably intended to meet it.
fn condition_cause<'a>(
    name: &'a str,
    wanted: &Value,
    headers: &'a Table,
) -> (Phrase, Option<(&'a str, &'a Value)>) {
    let Some(found) = headers.get(name) else {
        let intended = misspelt(name, headers);
        return match intended {
            Some((other, _)) => (words::header_misnamed(quoted(name), quoted(other)), intended),
            None => (words::header_missing(quoted(name)), None),
        };
    };
    let (header, has, wants) = (shown::name(name), shown::value(found), shown::value(wanted));
    let spelling = |shown: &str| {
        let bare = shown.trim_matches('"');
        bare.strip_suffix(".0").unwrap_or(bare).to_owned()
    };
    match (wanted, found) {
        (Value::Text(a), Value::Text(b)) if similarity::is_typo(a, b) => {
            (words::header_near_miss(header, has, wants), Some((name, found)))
        }
        _ if type_of(wanted) != type_of(found) && spelling(&has) == spelling(&wants) => {
            (words::header_type(header, type_of(found), has, type_of(wanted), wants), Some((name, found)))
        }
        _ => (words::header_differs(header, has, wants), None),
    }
}

fn type_of(value: &Value) -> Phrase {
    match value {
        Value::Text(_) => words::the_text(),
        Value::Integer(_) => words::the_integer(),
        Value::Float(_) => words::the_decimal(),
        Value::Bool(_) => words::the_boolean(),
        Value::Typed(typed) => type_of(&typed.plain()),
        Value::Null | Value::List(_) | Value::Table(_) => words::the_value(),
    }
}
