//! JSON text, in and out.

use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::words;
use crate::scenario::limits;
use crate::text::Phrase;
use crate::value::Value;

pub const MAX_FILE_BYTES: usize = 512 << 20;
/// One entry, or one other value of the top level.
const MAX_PART_BYTES: usize = 4 << 20;
const MAX_TOP_LEVEL_KEYS: usize = 20_000;

/// Why a file cannot be imported. It never quotes the file, which may hold passwords.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportError {
    /// Line and column, counted from 1, if the JSON is broken.
    pub place: Option<(usize, usize)>,
    pub cause: Phrase,
}

impl ImportError {
    pub fn too_large() -> Self {
        words::file_too_large(MAX_FILE_BYTES >> 20).into()
    }

    pub(super) fn too_many_entries() -> Self {
        words::too_many_entries(limits::BINDINGS, limits::NODES).into()
    }

    pub fn phrase(&self) -> Phrase {
        let cause = self.cause.clone();
        match self.place {
            Some((line, column)) => words::broken_json(line, column, cause),
            None => cause,
        }
    }
}

impl From<Phrase> for ImportError {
    fn from(cause: Phrase) -> Self {
        Self { place: None, cause }
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase().fmt(formatter)
    }
}

impl std::error::Error for ImportError {}

/// Writes JSON on one line, keeping whole numbers exact.
pub fn to_json(value: &Value) -> String {
    serde_json::to_string(&Exact(value)).unwrap_or_default()
}

/// A value's own form rounds what JavaScript cannot hold, but the broker reads all 64 bits.
struct Exact<'a>(&'a Value);

impl Serialize for Exact<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Integer(integer) => serializer.serialize_i64(*integer),
            Value::List(items) => serializer.collect_seq(items.iter().map(Exact)),
            Value::Table(table) => {
                serializer.collect_map(table.iter().map(|(name, value)| (name, Exact(value))))
            }
            other => other.serialize(serializer),
        }
    }
}

/// The keys of the outermost object, in order and with any repeats.
pub type Keys = Vec<(String, Value)>;
/// As [`Keys`], with each value still as text.
pub type RawKeys<'a> = Vec<(String, &'a RawValue)>;

pub(super) fn object_to_json(keys: &Keys) -> String {
    let member =
        |(key, value): &(String, Value)| format!("{}:{}", to_json(&key.as_str().into()), to_json(value));
    format!("{{{}}}", keys.iter().map(member).collect::<Vec<_>>().join(","))
}

/// The outermost object of `text`.
pub(super) fn parse<'a, V: Deserialize<'a>>(text: &'a str) -> Result<Vec<(String, V)>, ImportError> {
    let text = text.trim_start_matches('\u{feff}');
    let body = text.trim_start();
    if !body.starts_with('{') {
        if serde_json::from_str::<&RawValue>(body).is_ok() {
            return Err(words::other_json().into());
        }
        let line = 1 + text[..text.len() - body.len()].matches('\n').count();
        let cause = if body.starts_with(['/', '#']) { words::no_comments() } else { words::not_an_object() };
        return Err(ImportError { place: Some((line, 1)), cause });
    }
    serde_json::from_str(text).map(|Object(keys)| keys).map_err(|error| explain(text, &error))
}

/// The value that `part`, a slice of `text`, spells. An error is placed in `text`.
pub(super) fn parse_part(text: &str, part: &str) -> Result<Value, ImportError> {
    let before = || text.get(..offset_in(text, part)).unwrap_or_default();
    let start_line = || 1 + before().matches('\n').count();
    if part.len() > MAX_PART_BYTES {
        return Err(words::part_too_large(start_line(), MAX_PART_BYTES >> 20).into());
    }
    serde_json::from_str(part).map_err(|error| {
        let ImportError { place, cause } = explain(part, &error);
        let indent = before().chars().rev().take_while(|letter| *letter != '\n').count();
        let in_text =
            |(line, column)| (start_line() + line - 1, if line == 1 { indent + column } else { column });
        ImportError { place: place.map(in_text), cause }
    })
}

/// The text of each item of `list`, which is valid JSON, unless there are more than `most`.
pub(super) fn items(list: &str, most: usize) -> Option<Vec<&str>> {
    serde_json::Deserializer::from_str(list).deserialize_seq(Items { most }).ok()
}

struct Items {
    most: usize,
}

impl<'de> Visitor<'de> for Items {
    type Value = Vec<&'de str>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    /// The deserializer fails if items are left over.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let items = std::iter::from_fn(|| list.next_element::<&RawValue>().transpose());
        items.take(self.most).map(|item| item.map(RawValue::get)).collect()
    }
}

/// Finds the line of each of a text's slices, which must be asked for in order.
pub(super) struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    pub fn line_of(&mut self, part: &str) -> usize {
        let offset = offset_in(self.text, part);
        self.line += self.text.as_bytes()[self.offset..offset].iter().filter(|byte| **byte == b'\n').count();
        self.offset = offset;
        self.line
    }
}

fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(text.as_ptr().addr())
}

/// The object that `text` starts with and its length, or how many bytes could be read.
pub(super) fn parse_prefix(text: &str) -> Result<(Keys, usize), usize> {
    let mut objects = serde_json::Deserializer::from_str(text).into_iter();
    match objects.next().ok_or(text.len())? {
        Ok(Object(keys)) => Ok((keys, objects.byte_offset())),
        Err(error) => {
            let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let end = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            Err((0..=end).rev().find(|end| text.is_char_boundary(*end)).unwrap_or_default())
        }
    }
}

/// What is wrong with the JSON that starts at the byte `start`, placed in the whole of `text`.
pub(super) fn error_at(text: &str, start: usize) -> Option<ImportError> {
    let blanked = text[..start].chars().map(|letter| if letter == '\n' { letter } else { ' ' });
    parse::<Value>(&(blanked.collect::<String>() + &text[start..])).err()
}

struct Object<V>(Vec<(String, V)>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Object<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::new()))
    }
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for Object<V> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut keys: A) -> Result<Self, A::Error> {
        while let Some(member) = keys.next_entry()? {
            if self.0.len() == MAX_TOP_LEVEL_KEYS {
                return Err(A::Error::custom(format_args!(
                    "an object has more than {MAX_TOP_LEVEL_KEYS} fields"
                )));
            }
            self.0.push(member);
        }
        Ok(self)
    }
}

fn explain(text: &str, error: &serde_json::Error) -> ImportError {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let offset = error.column().saturating_sub(1);
    let before = line.char_indices().take_while(|(index, _)| *index < offset).count();
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let cause = match line.chars().nth(before) {
        _ if error.is_eof() => words::ends_early(),
        _ if message == "trailing comma" => words::trailing_comma(),
        _ if message.starts_with("recursion limit") => words::too_deep(),
        Some('/' | '#') if !message.contains("escape") => words::no_comments(),
        Some('\'' | '“' | '”') if !message.contains("escape") => words::double_quotes(),
        _ if message.starts_with("expected `,`") => words::missing_comma(),
        _ => words::parser_says(message),
    };
    ImportError { place: Some((error.line(), before + 1)), cause }
}
