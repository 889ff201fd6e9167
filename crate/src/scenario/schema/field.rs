use std::fmt;

use super::FieldName;
use crate::scenario::NodeKind;
use crate::text::Argument;

/// One value that a statement takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    pub name: FieldName,
    pub shape: Shape,
    pub place: Place,
    pub arity: Arity,
    pub required: bool,
    /// What applies when the field is left out, as it would be written.
    pub default: Option<&'static str>,
    /// The broker argument that this is a short name for.
    pub argument: Option<&'static str>,
    /// The field that gives the vhost of the node that this one names, if not `vhost`.
    pub vhost_field: FieldName,
    /// The field without which this one would do nothing. The broker checks its own arguments, so they have none.
    pub needs: Option<FieldName>,
    /// Whether a form shows it without being unfolded.
    pub common: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// What a declaration is called.
    Name,
    /// A routing or binding key.
    Key,
    Text,
    Flag,
    Count {
        least: u64,
        most: u64,
    },
    Integer,
    Duration,
    /// A duration that the broker takes in whole milliseconds.
    Milliseconds,
    /// A duration that the broker takes as text, in whole seconds.
    Age,
    /// A number, with `<`, `<=`, `>` or `>=` before it unless it must be equal.
    Comparison,
    /// The same with a duration.
    DurationComparison,
    /// A number or a word, as in a table.
    Scalar,
    Rate,
    Chance,
    Size {
        most: u64,
    },
    Choice(&'static [&'static str]),
    /// A choice that the broker judges: text in quotes reaches it unchecked.
    BrokerChoice(&'static [&'static str]),
    Table,
    /// The name of a node of this kind.
    Reference(NodeKind),
    /// A node of any of these kinds, as a [`Literal::Node`](crate::scenario::Literal::Node).
    Node(&'static [NodeKind]),
}

impl Shape {
    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Comparison | Self::DurationComparison)
    }
}

/// Where a field is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// `at 5s`, before the keyword.
    Time,
    /// After the keyword, without a name.
    Position,
    /// After this arrow.
    Arrow(&'static str),
    /// `name=value`, or a flag's name alone.
    Named,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    /// Any number, all of which count.
    List,
    /// One value, a list taken in turn, or a table of weights drawn from at random.
    Distribution,
}

impl FieldName {
    /// Whether the field's value is the name of a vhost.
    pub fn is_vhost(self) -> bool {
        matches!(self, Self::Vhost | Self::FromVhost | Self::ToVhost)
    }
}

impl fmt::Display for FieldName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

impl From<FieldName> for Argument {
    fn from(name: FieldName) -> Self {
        name.as_str().into()
    }
}

pub(super) const fn named(name: FieldName, shape: Shape) -> Field {
    Field {
        name,
        shape,
        place: Place::Named,
        arity: Arity::One,
        required: false,
        default: None,
        argument: None,
        vhost_field: FieldName::Vhost,
        needs: None,
        common: false,
    }
}

pub(super) const fn unnamed(name: FieldName, shape: Shape, place: Place) -> Field {
    Field { place, required: true, common: true, ..named(name, shape) }
}

pub(super) const fn positional(name: FieldName, shape: Shape) -> Field {
    unnamed(name, shape, Place::Position)
}

impl Field {
    pub(super) const fn optional(self) -> Self {
        Self { required: false, ..self }
    }

    pub(super) const fn required(self) -> Self {
        Self { required: true, common: true, ..self }
    }

    pub(super) const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), required: false, ..self }
    }

    pub(super) const fn sets(self, argument: &'static str) -> Self {
        Self { argument: Some(argument), ..self }
    }

    pub(super) const fn in_vhost(self, vhost_field: FieldName) -> Self {
        Self { vhost_field, ..self }
    }

    pub(super) const fn needs(self, other: FieldName) -> Self {
        Self { needs: Some(other), ..self }
    }

    pub(super) const fn list(self) -> Self {
        Self { arity: Arity::List, ..self }
    }

    pub(super) const fn distribution(self) -> Self {
        Self { arity: Arity::Distribution, ..self }
    }

    pub(super) const fn common(self) -> Self {
        Self { common: true, ..self }
    }

    /// Whether it may be written as `name=value`.
    pub fn is_option(&self) -> bool {
        self.place == Place::Named
            || (self.place == Place::Position && !self.required && !matches!(self.shape, Shape::Node(_)))
    }

    /// The kind of node that needs no keyword here, because it is by far the likeliest.
    pub(in crate::scenario) fn unmarked(&self) -> Option<NodeKind> {
        match self.shape {
            Shape::Node(&[kind] | &[kind, _]) if self.required => Some(kind),
            _ => None,
        }
    }

    /// A value that this field accepts.
    pub fn example(&self) -> &'static str {
        match self.shape {
            Shape::Name | Shape::Reference(_) => "orders",
            Shape::Key => "order.paid",
            Shape::Text => "\"some text\"",
            Shape::Flag => "true",
            Shape::Count { .. } | Shape::Integer | Shape::Comparison => "5",
            Shape::DurationComparison => "250ms",
            Shape::Scalar => "first",
            Shape::Duration | Shape::Milliseconds | Shape::Age => "10s",
            Shape::Rate => "5/s",
            Shape::Chance => "10%",
            Shape::Size { .. } => "2kB",
            Shape::Choice(choices) | Shape::BrokerChoice(choices) => choices[0],
            Shape::Table => "{format=pdf, pages=3}",
            Shape::Node(_) => "queue billing",
        }
    }
}
