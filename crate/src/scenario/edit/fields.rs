//! Changes to one statement's fields that several edits share.

use crate::scenario::{EntryName, FieldName, Literal, Statement};

pub fn clear_dead_lettering(queue: &mut Statement) {
    queue.unset(FieldName::Dlx);
    queue.unset(FieldName::DlxKey);
}

pub fn remove_item(statement: &mut Statement, field: FieldName, name: &str) {
    let kept = statement.get(field).and_then(|value| match value {
        Literal::Table(weighted) => {
            let kept: Vec<_> = weighted.iter().filter(|(other, _)| other != name).cloned().collect();
            (!kept.is_empty()).then_some(Literal::Table(kept))
        }
        _ => {
            Literal::list(value.items().iter().filter(|item| item.as_text() != Some(name)).cloned().collect())
        }
    });
    set_with_dependents(statement, field, kept);
}

/// Clearing a field also clears those that mean nothing without it.
pub fn set_with_dependents(statement: &mut Statement, field: impl Into<EntryName>, value: Option<Literal>) {
    let field = field.into();
    if let (EntryName::Field(name), None) = (&field, &value) {
        let dependents = statement.kind.fields().iter().filter(|other| other.needs == Some(*name));
        dependents.for_each(|dependent| statement.set(dependent.name, None));
    }
    statement.set(field, value);
}

pub fn add_item(statement: &mut Statement, field: FieldName, name: &str) {
    let value = match statement.get(field) {
        Some(Literal::Table(weighted)) if weighted.iter().all(|(other, _)| other != name) => {
            Some(Literal::Table([&weighted[..], &[(name.to_owned(), Literal::text("1"))]].concat()))
        }
        Some(Literal::Table(_)) => return,
        Some(value) if value.items().iter().any(|item| item.as_text() == Some(name)) => return,
        value => Literal::list([value.map_or(&[][..], Literal::items), &[Literal::text(name)]].concat()),
    };
    statement.set(field, value);
}
