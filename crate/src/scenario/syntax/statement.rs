use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::Literal;
use crate::scenario::{DEFAULT_VHOST, Field, Kind, NodeKind, Place, Shape};

/// One line at the level of syntax: a kind and its named values, in the order written.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub kind: Kind,
    pub(in crate::scenario) entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// A field's name, or a raw `x-` argument's.
    pub name: Cow<'static, str>,
    pub value: Literal,
    /// Where the value is in its line.
    pub span: Range<usize>,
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
            .with("source", Literal::text(source))
            .with("destination", Literal::Node(kind, destination.to_owned()));
        statement.set("key", (!key.is_empty()).then(|| Literal::text(key)));
        statement
    }

    pub fn with(mut self, name: &str, value: Literal) -> Self {
        self.set(name, Some(value));
        self
    }

    /// Adds `vhost=` unless it is the default.
    pub fn in_vhost(self, vhost: &str) -> Self {
        if vhost == DEFAULT_VHOST { self } else { self.with("vhost", Literal::text(vhost)) }
    }

    pub fn get(&self, name: &str) -> Option<&Literal> {
        self.entry(name).map(|entry| &entry.value)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_text()
    }

    pub fn vhost(&self) -> &str {
        self.text("vhost").unwrap_or(DEFAULT_VHOST)
    }

    /// Sets a value in its place, or removes it.
    pub fn set(&mut self, name: &str, value: Option<Literal>) {
        match (self.entries.iter().position(|entry| entry.name == name), value) {
            (Some(index), Some(value)) => self.entries[index].value = value,
            (Some(index), None) => drop(self.entries.remove(index)),
            (None, Some(value)) => {
                self.entries.push(Entry { name: name.to_owned().into(), value, span: 0..0 })
            }
            (None, None) => {}
        }
    }

    /// The `x-` options, which no field describes.
    pub fn raw_arguments(&self) -> impl Iterator<Item = (&str, &Literal)> {
        self.entries
            .iter()
            .filter(|entry| entry.name.starts_with("x-"))
            .map(|entry| (&*entry.name, &entry.value))
    }

    pub(in crate::scenario) fn entry(&self, name: &str) -> Option<&Entry> {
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
        if let Some(time) = self.get("at") {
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
        for Entry { name, value, .. } in &self.entries {
            match self.kind.field(name) {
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
