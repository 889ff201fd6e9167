//! The places in a statement where a name is written, and writing another there.

use std::borrow::Cow;
use std::ops::Range;

use crate::scenario::lower::uri_segment;
use crate::scenario::{EntryName, Field, FieldName, Literal, Statement};
use crate::sort;
use crate::value::Value;

/// A name, and where it is written.
#[derive(Clone)]
pub struct Slot<'a> {
    pub text: Cow<'a, str>,
    pub location: Location,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Location {
    /// The name is implied, and has no place in which to be written.
    Nowhere,
    /// The name is implied, because this field is left out.
    Absent(FieldName),
    Leaf {
        entry: usize,
        /// Its place among [`Literal::leaves`].
        leaf: usize,
        /// Whether a bare `1` or `true` would not be text here.
        typed: bool,
        /// The bytes that spell the name, if it is only part of the text.
        within: Option<(usize, usize, Escape)>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Escape {
    None,
    /// A regular expression, in which `separator` stands between two names.
    Pattern {
        separator: &'static str,
        keeps_old: bool,
    },
    Uri,
    Json,
}

impl Escape {
    fn spell(self, old: &str, name: &str) -> String {
        match self {
            Self::None => name.to_owned(),
            Self::Pattern { separator, keeps_old } => {
                let mut pattern = if keeps_old { [old, separator].concat() } else { String::new() };
                for letter in name.chars() {
                    pattern.extend(r"\.^$|?*+()[]{}".contains(letter).then_some('\\'));
                    pattern.push(letter);
                }
                pattern
            }
            Self::Uri => uri_segment(name),
            Self::Json => serde_json::to_string(name).unwrap_or_default(),
        }
    }
}

impl<'a> Slot<'a> {
    pub fn implied(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), location: Location::Nowhere }
    }

    /// The name `text`, which the bytes `range` of this one spell.
    pub fn within(&self, range: Range<usize>, escape: Escape, text: impl Into<Cow<'a, str>>) -> Self {
        let mut location = self.location.clone();
        if let Location::Leaf { within, .. } = &mut location {
            *within = Some((range.start, range.end, escape));
        }
        Self { text: text.into(), location }
    }
}

impl Location {
    pub fn entry(&self) -> Option<usize> {
        if let Self::Leaf { entry, .. } = self { Some(*entry) } else { None }
    }

    /// In a pattern, the place for one more name beside this one.
    pub fn beside(mut self) -> Self {
        if let Self::Leaf { within: Some((.., Escape::Pattern { keeps_old, .. })), .. } = &mut self {
            *keeps_old = true;
        }
        self
    }
}

/// A value in a statement, at any depth.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    entry: usize,
    first_leaf: usize,
    typed: bool,
    pub value: &'a Literal,
}

impl<'a> Part<'a> {
    /// A list's items, or else this alone.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.value.items().iter().scan(self.first_leaf, move |next, value| {
            let first_leaf = std::mem::replace(next, *next + value.leaf_count());
            Some(Self { first_leaf, value, ..self })
        })
    }

    /// A table's names and values.
    pub fn members(self) -> impl Iterator<Item = (Slot<'a>, Self)> {
        let members = if let Literal::Table(members) = self.value { &members[..] } else { &[] };
        members.iter().scan(self.first_leaf, move |next, (name, value)| {
            let leaf = std::mem::replace(next, *next + 1 + value.leaf_count());
            Some((self.slot_at(leaf, name), Self { first_leaf: leaf + 1, typed: true, value, ..self }))
        })
    }

    pub fn get(self, name: &str) -> Option<Self> {
        self.members().find(|(member, _)| member.text == name).map(|(_, value)| value)
    }

    pub fn slot(self) -> Option<Slot<'a>> {
        Some(self.slot_at(self.first_leaf, self.value.as_text()?))
    }

    /// The texts of one value, a list or a table of weights.
    pub fn choices(self) -> impl Iterator<Item = Slot<'a>> {
        self.members().map(|(choice, _)| choice).chain(self.items().filter_map(Self::slot))
    }

    fn slot_at(self, leaf: usize, text: &'a str) -> Slot<'a> {
        let location = Location::Leaf { entry: self.entry, leaf, typed: self.typed, within: None };
        Slot { text: text.into(), location }
    }
}

/// Whether the entry is a table of settings under the broker's names.
fn is_raw_table(name: &EntryName) -> bool {
    matches!(name, EntryName::Field(FieldName::Arguments | FieldName::Definition))
}

impl Statement {
    /// What sets `field`: its own option, the broker's argument, or that argument in a table.
    pub(in crate::scenario) fn parts(&self, field: &'static Field) -> impl Iterator<Item = Part<'_>> {
        self.entries.iter().enumerate().filter_map(move |(index, entry)| {
            let is_own = entry.name == field.name;
            let part = Part { entry: index, first_leaf: 0, typed: !is_own, value: &entry.value };
            if is_own || field.argument == Some(entry.name.as_str()) {
                return Some(part);
            }
            part.get(field.argument.filter(|_| is_raw_table(&entry.name))?)
        })
    }

    pub(in crate::scenario) fn part(&self, field: FieldName) -> Option<Part<'_>> {
        self.parts(self.kind.field(field)?).next()
    }

    pub(in crate::scenario) fn slot(&self, field: FieldName) -> Option<Slot<'_>> {
        self.part(field)?.slot()
    }

    /// The vhost that `field` gives, which is the statement's own if that is left out. `None` if the statement
    /// has no such field, and so is about every vhost.
    pub(in crate::scenario) fn vhost_slot(&self, field: FieldName) -> Option<Slot<'_>> {
        let written = self.parts(self.kind.field(field)?).next().and_then(Part::slot);
        written.or_else(|| Some(Slot { text: self.vhost().into(), location: Location::Absent(field) }))
    }

    /// Takes `field` out, however it is set.
    pub(in crate::scenario) fn unset(&mut self, field: FieldName) {
        let argument = self.kind.field(field).and_then(|field| field.argument);
        self.entries.retain_mut(|entry| match &mut entry.value {
            Literal::Table(members) if is_raw_table(&entry.name) => {
                let removed = members.extract_if(.., |(name, _)| Some(name.as_str()) == argument).count();
                removed == 0 || !members.is_empty()
            }
            _ => entry.name != field && Some(entry.name.as_str()) != argument,
        });
    }

    /// Puts `name` in each of `locations`. A field that comes to say its default is left out.
    pub(in crate::scenario) fn write(&mut self, mut locations: Vec<Location>, name: &str) {
        sort::by(&mut locations, Ord::cmp);
        locations.dedup();
        let kind = self.kind;
        let is_default =
            |field: FieldName| kind.field(field).is_some_and(|field| field.default == Some(name));
        // The changes are made from the end, so that one change does not move the next.
        for location in locations.into_iter().rev() {
            match location {
                Location::Nowhere => {}
                Location::Absent(field) => self.set(field, (!is_default(field)).then(|| Literal::text(name))),
                Location::Leaf { entry, within: None, .. }
                    if self.entries[entry].name.field().is_some_and(is_default) =>
                {
                    self.entries.remove(entry);
                }
                Location::Leaf { entry, leaf, typed, within } => {
                    let value = &mut self.entries[entry].value;
                    let mut text = name.to_owned();
                    if let Some((start, end, escape)) = within {
                        let old = value.leaves()[leaf].0;
                        text = [&old[..start], &escape.spell(&old[start..end], name), &old[end..]].concat();
                    }
                    let as_value = |text: &str| Literal::from(&Value::from(text));
                    value.set_leaf(leaf, &text, if typed { as_value } else { Literal::text });
                }
            }
        }
    }
}
