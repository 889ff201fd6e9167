//! A field's value as the text of a form's input box.

use super::diagnostic::LineError;
use super::syntax::{Cursor, blame_unclosed};
use super::{Arity, Field, FieldName, Literal, Shape, setting, words};
use crate::text::Phrase;

impl Field {
    /// The text to put in an input box, which [`read_input`](Self::read_input) reads back.
    pub fn show(&self, value: &Literal) -> String {
        match (value, value.as_text()) {
            (Literal::Node(..), _) => value.to_string(),
            (_, Some(text)) if self.takes_as_typed(text) && !text.contains(char::is_control) => {
                text.to_owned()
            }
            _ => value.to_string(),
        }
    }

    /// Reads an input box. An empty one clears the field.
    ///
    /// Names and keys are taken exactly as typed unless they open with a quote or, where several
    /// are allowed, a bracket. So is a body that is no valid mix. Tables may leave out their braces, and `10 s` reads as `10s`.
    pub fn read_input(&self, input: &str) -> Result<Option<Literal>, Phrase> {
        let value = if self.takes_as_typed(input) {
            Ok(Literal::text(input))
        } else if input.trim().is_empty() {
            return Ok(None);
        } else {
            self.read_source(input.trim())
        };
        let checked = value.and_then(|value| setting::read(self, &value).map(|_| Some(value)));
        checked.map_err(|error| words::with_hint(error.problem, error.hint))
    }

    fn takes_as_typed(&self, input: &str) -> bool {
        let is_source = input.starts_with('"') || (self.arity != Arity::One && input.starts_with(['[', '{']));
        // JSON is the commonest body, and only looks like a mix.
        let is_source = is_source && !(self.name == FieldName::Body && self.is_misread(input));
        matches!(self.shape, Shape::Name | Shape::Key | Shape::Text | Shape::Reference(_))
            && !input.is_empty()
            && !is_source
    }

    fn is_misread(&self, input: &str) -> bool {
        self.read_source(input.trim()).and_then(|value| setting::read(self, &value)).is_err()
    }

    fn read_source(&self, input: &str) -> Result<Literal, LineError> {
        if self.shape.is_comparison() {
            return Ok(Literal::Word(input.trim_start_matches('=').replace(' ', "")));
        }
        let source = match self.shape {
            _ if input.starts_with(['[', '{', '"']) => input.to_owned(),
            Shape::Table => format!("{{{input}}}"),
            Shape::Node(_) => input.to_owned(),
            _ if self.arity != Arity::One && input.contains(", ") => format!("[{input}]"),
            _ => {
                input.replacen(' ', "", usize::from(input.ends_with(|letter: char| !letter.is_ascii_digit())))
            }
        };
        let mut cursor = Cursor::new(&source);
        let node =
            if let Shape::Node(kinds) = self.shape { cursor.node(kinds, Some(kinds[0])) } else { None };
        let value =
            node.unwrap_or_else(|| cursor.literal()).map_err(|error| blame_unclosed(&source, error))?;
        if cursor.at_end() { Ok(value) } else { Err(cursor.unexpected(words::write_like(self.example()))) }
    }
}
