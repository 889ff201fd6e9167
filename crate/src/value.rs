//! AMQP field values: what headers, arguments and policy definitions are made of.

mod json;
mod typed;

use std::borrow::Cow;

pub use json::Lossless;
pub use typed::Typed;

/// How deep tables and lists may nest.
pub const MAX_DEPTH: usize = 32;

/// Two numbers that differ only in width are equal, as they are to the broker.
#[derive(Clone, Debug, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum Value {
    Null,
    Bool(bool),
    Integer(i64),
    Float(
        #[borsh(
            serialize_with = "crate::snapshot::write_f64",
            deserialize_with = "crate::snapshot::read_f64"
        )]
        f64,
    ),
    Text(String),
    List(Vec<Value>),
    Table(Table),
    /// Only clients send these.
    Typed(Typed),
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Table(a), Self::Table(b)) => a == b,
            (Self::Typed(a), Self::Typed(b)) if a == b => true,
            (Self::Typed(typed), value) | (value, Self::Typed(typed)) => {
                typed.as_number().is_some_and(|number| number == *value)
            }
            _ => false,
        }
    }
}

impl Value {
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_integer(&self) -> Option<i64> {
        match self {
            Self::Integer(integer) => Some(*integer),
            Self::Typed(typed) => typed.as_integer(),
            _ => None,
        }
    }

    /// Itself or, if it is [`Typed`], the nearest value that is not.
    pub fn plain(&self) -> Cow<'_, Self> {
        if let Self::Typed(typed) = self { Cow::Owned(typed.plain()) } else { Cow::Borrowed(self) }
    }

    /// Whether `test` holds for this value or for any inside it.
    pub fn any(&self, test: &impl Fn(&Value) -> bool) -> bool {
        test(self)
            || match self {
                Self::List(items) => items.iter().any(|item| item.any(test)),
                Self::Table(table) => table.iter().any(|(_, value)| value.any(test)),
                _ => false,
            }
    }

    pub fn holds_null(&self) -> bool {
        self.any(&|value| *value == Self::Null)
    }

    pub fn as_table(&self) -> Option<&Table> {
        if let Self::Table(table) = self { Some(table) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

/// Named values, kept sorted by name so that equal tables compare equal.
#[derive(Clone, Debug, Default, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Table(Vec<(String, Value)>);

impl Table {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.position(name).ok().map(|index| &self.0[index].1)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_text()
    }

    pub fn insert(&mut self, name: impl Into<String>, value: Value) {
        let name = name.into();
        match self.position(&name) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (name, value)),
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.position(name).ok().map(|index| self.0.remove(index).1)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&str, &mut Value) -> bool) {
        self.0.retain_mut(|(name, value)| keep(name, value));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn position(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.as_str().cmp(name))
    }
}

impl IntoIterator for Table {
    type Item = (String, Value);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<Name: Into<String>> FromIterator<(Name, Value)> for Table {
    fn from_iter<Fields: IntoIterator<Item = (Name, Value)>>(fields: Fields) -> Self {
        let mut table = Self::new();
        for (name, value) in fields {
            table.insert(name, value);
        }
        table
    }
}
