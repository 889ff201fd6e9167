//! Writes the broker's arguments as a person would: `ttl=10s` for `x-message-ttl` 10000.

use super::setting::{self, Setting};
use super::{EntryName, Field, FieldName, Literal, Shape, Statement, units};
use crate::time::MILLISECOND;
use crate::value::{Table, Value};

impl Statement {
    /// Adds `arguments`: by a short name where that means exactly the same, and else raw or in the table `rest`.
    pub fn with_arguments(mut self, arguments: &Table, rest: FieldName) -> Self {
        let mut left = arguments.clone();
        for field in self.kind.fields() {
            let Some(argument) = field.argument else { continue };
            if let Some(short) = left.get(argument).and_then(|value| short_form(field, value)) {
                self.set(field.name, Some(short));
                left.remove(argument);
            }
        }
        let is_raw = |name: &str| {
            rest == FieldName::Arguments
                && name.starts_with("x-")
                && matches!(Literal::text(name), Literal::Word(_))
        };
        let (raw, others): (Vec<_>, Vec<_>) = left.into_iter().partition(|(name, _)| is_raw(name));
        for (name, value) in &raw {
            self.set(EntryName::Raw(name.clone()), Some(value.into()));
        }
        if others.is_empty() { self } else { self.with(rest, (&Table::from_iter(others)).into()) }
    }
}

fn short_form(field: &Field, value: &Value) -> Option<Literal> {
    let short = match (field.shape, value) {
        (Shape::Milliseconds, &Value::Integer(milliseconds)) => {
            Literal::Word(units::print_duration(u64::try_from(milliseconds).ok()?.checked_mul(MILLISECOND)?))
        }
        (_, Value::Text(text)) => Literal::text(text),
        _ => value.into(),
    };
    matches!(setting::read(field, &short), Ok(Setting::Value(read)) if read == *value).then_some(short)
}
