//! Finds the option that a knob or a sweep names.

use super::{Document, Field, FieldName, Kind, Statement};

pub struct NamedOption<'a> {
    /// The name of the line, as it was asked for.
    pub name: &'a str,
    pub line: usize,
    pub field: &'static Field,
}

impl Document {
    /// Reads `[KIND ]NAME.OPTION`, and finds the first line of that name that takes the option.
    pub fn named_option<'a>(&self, text: &'a str) -> Option<NamedOption<'a>> {
        let (subject, option) = text.rsplit_once('.')?;
        self.statements().find_map(|(line, statement)| {
            let name = statement.name_in(subject)?;
            let field = statement.kind.field_spelled(option).filter(|field| field.name != FieldName::Name)?;
            Some(NamedOption { name, line, field })
        })
    }
}

impl Statement {
    /// The name in `subject`, if it stands for this statement. A binding goes by its destination, after `bind`.
    pub fn name_in<'a>(&self, subject: &'a str) -> Option<&'a str> {
        let after_kind = subject.strip_prefix(self.kind.keyword()).and_then(|rest| rest.strip_prefix(' '));
        match self.kind {
            Kind::Bind => after_kind.filter(|name| Some(*name) == self.text(FieldName::Destination)),
            _ => [after_kind, Some(subject)]
                .into_iter()
                .flatten()
                .find(|name| Some(*name) == self.text(FieldName::Name)),
        }
    }
}
