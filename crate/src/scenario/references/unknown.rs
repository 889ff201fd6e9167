//! Finds the names that no line declares.

use rustc_hash::FxHashSet;

use super::Namespace;
use crate::scenario::diagnostic::LineError;
use crate::scenario::node::is_built_in;
use crate::scenario::{FieldName, Kind, Literal, NodeKind, Statement, near_miss, words};

/// Every name that a line declares, even a line with a fault, so that one mistake gives one error.
pub struct Names<'a> {
    in_order: Vec<(NodeKind, &'a str)>,
    known: FxHashSet<(NodeKind, &'a str)>,
}

impl<'a> Names<'a> {
    pub fn of(statements: impl Iterator<Item = &'a Statement>) -> Self {
        let in_order: Vec<_> = statements.filter_map(Statement::declared).collect();
        Self { known: in_order.iter().copied().collect(), in_order }
    }

    /// The first name in `statement` that is declared in no vhost.
    ///
    /// A missing dead-letter or alternate exchange is legal in RabbitMQ, and a name that exists
    /// only in another vhost is a mistake worth watching, so those are left to the run. A shovel
    /// declares the queues that it names, and `reply-to` may be any text.
    pub fn first_unknown(&self, statement: &Statement) -> Option<LineError> {
        let references = statement.field_references();
        let (kind, name, field, entry) = references.iter().find_map(|reference| {
            let Namespace::Node(kind) = reference.namespace else { return None };
            let (name, field) = (&*reference.name.text, reference.field?);
            let exists = is_built_in(kind, name) || self.known.contains(&(kind, name));
            let is_needed = field.argument.is_none()
                && field.name != FieldName::ReplyTo
                && !matches!(statement.kind, Kind::Pin | Kind::Shovel);
            (is_needed && !exists).then_some((
                kind,
                name,
                field,
                &statement.entries[reference.name.location.entry()?],
            ))
        })?;
        let written = Literal::text(name).to_string();
        let same_kind = self.in_order.iter().filter(|(other, _)| *other == kind).map(|(_, name)| *name);
        let hint = if field.name == FieldName::Destination && self.known.contains(&(NodeKind::Exchange, name))
        {
            words::bind_to_exchange(&written)
        } else if let Some(close) = near_miss(name, same_kind) {
            words::did_you_mean(Literal::text(close).to_string())
        } else {
            words::declare_it(format!("{} {written}", kind.keyword()))
        };
        Some(LineError::new(words::not_declared(kind.noun(), written), hint).at(entry.span.clone()))
    }
}
