use std::fmt::{self, Write};

use super::cursor::{MISTAKEN_QUOTES, word_length};
use crate::scenario::NodeKind;
use crate::value::{Table, Value};

/// A value as it is written. `Display` prints it so that it reads back the same.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Word(String),
    Quoted(String),
    List(Vec<Literal>),
    Table(Vec<(String, Literal)>),
    /// `queue billing`
    Node(NodeKind, String),
}

impl Literal {
    /// A name or key, in quotes only if it needs them.
    pub fn text(text: &str) -> Self {
        if is_bare(text) { Self::Word(text.to_owned()) } else { Self::Quoted(text.to_owned()) }
    }

    /// What a flag that is set holds.
    pub fn flag() -> Self {
        Self::text("true")
    }

    /// Several items as a list, one as itself, and none as nothing.
    pub fn list(mut items: Vec<Literal>) -> Option<Self> {
        if items.len() > 1 { Some(Self::List(items)) } else { items.pop() }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Word(text) | Self::Quoted(text) | Self::Node(_, text) => Some(text),
            Self::List(_) | Self::Table(_) => None,
        }
    }

    /// A list's items, or else this alone.
    pub fn items(&self) -> &[Literal] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// Every text in it, in the order written, with its literal unless it is the name of a member or a node.
    pub(in crate::scenario) fn leaves(&self) -> Vec<(&str, Option<&Self>)> {
        match self {
            Self::Word(text) | Self::Quoted(text) => vec![(text, Some(self))],
            Self::Node(_, name) => vec![(name, None)],
            Self::List(items) => items.iter().flat_map(Self::leaves).collect(),
            Self::Table(members) => members
                .iter()
                .flat_map(|(name, value)| [vec![(name.as_str(), None)], value.leaves()].concat())
                .collect(),
        }
    }

    pub(in crate::scenario) fn leaf_count(&self) -> usize {
        match self {
            Self::List(items) => items.iter().map(Self::leaf_count).sum(),
            Self::Table(members) => members.iter().map(|(_, value)| 1 + value.leaf_count()).sum(),
            _ => 1,
        }
    }

    /// Replaces one of the [leaves](Self::leaves).
    pub(in crate::scenario) fn set_leaf(&mut self, mut leaf: usize, text: &str, spell: fn(&str) -> Self) {
        let children: Vec<(Option<&mut String>, &mut Self)> = match self {
            Self::Word(_) | Self::Quoted(_) => return *self = self.replaced(text, spell),
            Self::Node(_, name) => return text.clone_into(name),
            Self::List(items) => items.iter_mut().map(|item| (None, item)).collect(),
            Self::Table(members) => members.iter_mut().map(|(name, value)| (Some(name), value)).collect(),
        };
        for (name, value) in children {
            match name {
                Some(name) if leaf == 0 => return text.clone_into(name),
                Some(_) => leaf -= 1,
                None => {}
            }
            match leaf.checked_sub(value.leaf_count()) {
                Some(later) => leaf = later,
                None => return value.set_leaf(leaf, text, spell),
            }
        }
    }

    /// `text` in place of this. Quotes that the author chose without need are kept.
    pub(super) fn replaced(&self, text: &str, spell: fn(&str) -> Self) -> Self {
        match self {
            Self::Quoted(old) if spell(old) != *self => Self::Quoted(text.to_owned()),
            _ => spell(text),
        }
    }

    /// The AMQP value that this spells, unless it holds a number too large for one.
    pub fn to_value(&self) -> Option<Value> {
        Some(match self {
            Self::Word(word) => return word_value(word),
            Self::Quoted(text) | Self::Node(_, text) => text.as_str().into(),
            Self::List(items) => Value::List(items.iter().map(Self::to_value).collect::<Option<_>>()?),
            Self::Table(entries) => Value::Table(
                entries
                    .iter()
                    .map(|(name, item)| Some((name.clone(), item.to_value()?)))
                    .collect::<Option<_>>()?,
            ),
        })
    }
}

impl From<&Value> for Literal {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::text("null"),
            Value::Bool(truth) => Self::Word(truth.to_string()),
            Value::Integer(integer) => Self::Word(integer.to_string()),
            Value::Float(number) if number.fract() == 0.0 => Self::Word(format!("{number}.0")),
            Value::Float(number) => Self::Word(number.to_string()),
            Value::Text(text) if matches!(word_value(text), Some(Value::Text(_))) => Self::text(text),
            Value::Text(text) => Self::Quoted(text.clone()),
            Value::List(items) => Self::List(items.iter().map(Self::from).collect()),
            Value::Table(table) => table.into(),
            Value::Typed(typed) => Self::from(&typed.plain()),
        }
    }
}

impl From<&Table> for Literal {
    fn from(table: &Table) -> Self {
        Self::Table(table.iter().map(|(name, value)| (name.to_owned(), value.into())).collect())
    }
}

/// Numbers are spelled as in JSON, so `007` and `1.2.3` stay text.
fn word_value(word: &str) -> Option<Value> {
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    if digits(whole) && digits(fraction) && (whole == "0" || !whole.starts_with('0')) {
        return if whole == unsigned {
            word.parse().ok().map(Value::Integer)
        } else {
            word.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::Float)
        };
    }
    Some(match word {
        "null" => Value::Null,
        "true" | "false" => Value::Bool(word == "true"),
        _ => word.into(),
    })
}

/// Characters that nobody could see, or that would end the line, are written as escapes.
pub fn is_hidden(letter: char) -> bool {
    letter.is_control()
        || (letter.is_whitespace() && letter != ' ')
        || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

fn is_bare(text: &str) -> bool {
    !text.is_empty()
        && word_length(text) == text.len()
        && !text.starts_with(MISTAKEN_QUOTES)
        && !text.contains(is_hidden)
}

fn write_quoted(out: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for letter in text.chars() {
        match letter {
            '"' => out.write_str("\\\"")?,
            '\\' => out.write_str("\\\\")?,
            '\n' => out.write_str("\\n")?,
            '\r' => out.write_str("\\r")?,
            '\t' => out.write_str("\\t")?,
            _ if is_hidden(letter) => write!(out, "\\u{{{:x}}}", u32::from(letter))?,
            _ => out.write_char(letter)?,
        }
    }
    out.write_char('"')
}

impl fmt::Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = |index| if index == 0 { "" } else { ", " };
        match self {
            Self::Word(word) => out.write_str(word),
            Self::Quoted(text) => write_quoted(out, text),
            Self::Node(kind, name) => write!(out, "{} {}", kind.keyword(), Self::text(name)),
            Self::List(items) => {
                out.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(out, "{}{item}", separator(index))?;
                }
                out.write_char(']')
            }
            Self::Table(entries) => {
                out.write_char('{')?;
                for (index, (name, item)) in entries.iter().enumerate() {
                    write!(out, "{}{}={item}", separator(index), Self::text(name))?;
                }
                out.write_char('}')
            }
        }
    }
}
