use std::fmt;
use std::ops::Range;

use super::Literal;
use crate::scenario::{DEFAULT_VHOST, Field, FieldName, Keyword, Kind, NodeKey, NodeKind, Place, Shape};

/// One line at the level of syntax: a kind and its named values, in the order written.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub kind: Kind,
    pub(in crate::scenario) entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: EntryName,
    pub value: Literal,
    /// Where the value is in its line.
    pub span: Range<usize>,
}

/// What stands before the `=` of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryName {
    Field(FieldName),
    /// An `x-` argument, which goes to the broker as it is written.
    Raw(String),
}

impl EntryName {
    /// Reads a name that a person wrote.
    pub fn parse(spelling: &str) -> Self {
        FieldName::parse(spelling).map_or_else(|| Self::Raw(spelling.to_owned()), Self::Field)
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Field(name) => name.as_str(),
            Self::Raw(name) => name,
        }
    }

    pub fn field(&self) -> Option<FieldName> {
        if let Self::Field(name) = self { Some(*name) } else { None }
    }
}

impl From<FieldName> for EntryName {
    fn from(name: FieldName) -> Self {
        Self::Field(name)
    }
}

impl PartialEq<FieldName> for EntryName {
    fn eq(&self, name: &FieldName) -> bool {
        self.field() == Some(*name)
    }
}

impl fmt::Display for EntryName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

impl Entry {
    /// The row of `kind`'s table that describes this entry. A raw argument has none.
    pub fn field(&self, kind: Kind) -> Option<&'static Field> {
        kind.field(self.name.field()?)
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.value == other.value
    }
}

impl Statement {
    pub fn new(kind: Kind) -> Self {
        Self { kind, entries: Vec::new() }
    }

    /// `bind source -> destination key`, with no key if that is empty.
    pub fn bind(source: &str, kind: NodeKind, destination: &str, key: &str) -> Self {
        let mut statement = Self::new(Kind::Bind)
            .with(FieldName::Source, Literal::text(source))
            .with(FieldName::Destination, Literal::Node(kind, destination.to_owned()));
        statement.set(FieldName::Key, (!key.is_empty()).then(|| Literal::text(key)));
        statement
    }

    pub fn with(mut self, name: impl Into<EntryName>, value: Literal) -> Self {
        self.set(name, Some(value));
        self
    }

    /// Adds `vhost=` unless it is the default.
    pub fn in_vhost(self, vhost: &str) -> Self {
        if vhost == DEFAULT_VHOST { self } else { self.with(FieldName::Vhost, Literal::text(vhost)) }
    }

    pub fn get(&self, name: FieldName) -> Option<&Literal> {
        self.entry(name).map(|entry| &entry.value)
    }

    pub fn text(&self, name: FieldName) -> Option<&str> {
        self.get(name)?.as_text()
    }

    pub fn has(&self, name: FieldName) -> bool {
        self.entry(name).is_some()
    }

    /// The items of a list, or the one value.
    pub fn texts(&self, name: FieldName) -> impl Iterator<Item = &str> {
        self.get(name).map_or(&[][..], Literal::items).iter().filter_map(Literal::as_text)
    }

    pub fn is_on(&self, flag: FieldName) -> bool {
        self.text(flag).is_some_and(|text| text.eq_ignore_ascii_case("true"))
    }

    pub fn keyword<K: Keyword>(&self, name: FieldName) -> Option<K> {
        K::parse(self.text(name)?)
    }

    pub fn vhost(&self) -> &str {
        self.text(FieldName::Vhost).unwrap_or(DEFAULT_VHOST)
    }

    /// The node in the `node` field, which is the one that the statement is about.
    pub fn node(&self) -> Option<NodeKey> {
        let Literal::Node(kind, name) = self.get(FieldName::Node)? else { return None };
        Some(NodeKey::new(*kind, self.vhost(), name))
    }

    /// Sets a value in its place, or removes it.
    pub fn set(&mut self, name: impl Into<EntryName>, value: Option<Literal>) {
        let name = name.into();
        match (self.entries.iter().position(|entry| entry.name == name), value) {
            (Some(index), Some(value)) => self.entries[index].value = value,
            (Some(index), None) => drop(self.entries.remove(index)),
            (None, Some(value)) => self.entries.push(Entry { name, value, span: 0..0 }),
            (None, None) => {}
        }
    }

    /// The `x-` options, which no field describes.
    pub fn raw_arguments(&self) -> impl Iterator<Item = (&str, &Literal)> {
        self.entries
            .iter()
            .map(|entry| (entry.name.as_str(), &entry.value))
            .filter(|(name, _)| name.starts_with("x-"))
    }

    /// The value of a field that the line sets under the broker's name for it, such as `x-queue-type` for `type`.
    pub fn raw_form(&self, name: FieldName) -> Option<&Literal> {
        let argument = self.kind.field(name)?.argument?;
        self.raw_arguments().find(|(raw, _)| *raw == argument).map(|(_, value)| value)
    }

    pub(in crate::scenario) fn entry(&self, name: FieldName) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    fn write_unnamed(&self, out: &mut fmt::Formatter<'_>, field: &Field, value: &Literal) -> fmt::Result {
        match (field.place, value) {
            (Place::Arrow(arrow), Literal::Node(NodeKind::Queue, name)) if !is_node_keyword(name) => {
                write!(out, " {arrow} {}", Literal::text(name))
            }
            (Place::Arrow(arrow), _) => value.items().iter().enumerate().try_for_each(|(index, item)| {
                if index == 0 { write!(out, " {arrow} {item}") } else { write!(out, ", {item}") }
            }),
            _ => write!(out, " {value}"),
        }
    }
}

pub(super) fn is_node_keyword(name: &str) -> bool {
    NodeKind::ALL.iter().any(|kind| kind.keyword().eq_ignore_ascii_case(name))
}

impl fmt::Display for Statement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(time) = self.get(FieldName::At) {
            write!(out, "at {time} ")?;
        }
        out.write_str(self.kind.keyword())?;
        for field in
            self.kind.fields().iter().filter(|field| matches!(field.place, Place::Position | Place::Arrow(_)))
        {
            if let Some(value) = self.get(field.name) {
                self.write_unnamed(out, field, value)?;
            }
        }
        for entry @ Entry { name, value, .. } in &self.entries {
            match entry.field(self.kind) {
                Some(field) if field.place != Place::Named => {}
                Some(field) if field.shape == Shape::Flag && *value == Literal::flag() => {
                    write!(out, " {name}")?
                }
                _ if matches!(value, Literal::Word(word) if word.starts_with(['<', '>'])) => {
                    write!(out, " {name}{value}")?
                }
                _ => write!(out, " {name}={value}")?,
            }
        }
        Ok(())
    }
}
