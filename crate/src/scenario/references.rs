//! Where statements name nodes, and whether those exist.

use rustc_hash::FxHashSet;

use super::diagnostic::Fault;
use super::node::is_built_in;
use super::syntax::Entry;
use super::{Field, Kind, Literal, NodeKind, Shape, Statement, near_miss, words};

/// One mention of a node.
pub struct Reference<'a> {
    pub kind: NodeKind,
    pub name: &'a str,
    pub field: &'static Field,
    pub entry: &'a Entry,
}

impl Statement {
    /// The node that this statement declares.
    pub(super) fn declared(&self) -> Option<(NodeKind, &str)> {
        Some((self.kind.node_kind()?, self.text("name")?))
    }

    pub(super) fn vhost_of(&self, reference: &Reference) -> &str {
        self.text(reference.field.vhost_field).unwrap_or(self.vhost())
    }

    pub(super) fn references(&self) -> impl Iterator<Item = Reference<'_>> {
        let fields = self.entries.iter().filter_map(|entry| {
            Some((self.kind.field(&entry.name).or_else(|| self.kind.field_for_argument(&entry.name))?, entry))
        });
        fields.flat_map(|(field, entry)| {
            entry.value.items().iter().filter_map(move |item| match (field.shape, item) {
                (_, Literal::Node(kind, name)) => Some(Reference { kind: *kind, name, field, entry }),
                (Shape::Reference(kind), _) => Some(Reference { kind, name: item.as_text()?, field, entry }),
                _ => None,
            })
        })
    }
}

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
    /// declares the queues that it names.
    pub fn first_unknown(&self, statement: &Statement) -> Option<Fault> {
        let unknown = statement.references().find(|reference| {
            let exists = is_built_in(reference.kind, reference.name)
                || self.known.contains(&(reference.kind, reference.name));
            !exists
                && reference.field.argument.is_none()
                && !matches!(statement.kind, Kind::Pin | Kind::Shovel)
        })?;
        let Reference { kind, name, field, entry } = unknown;
        let written = Literal::text(name).to_string();
        let same_kind = self.in_order.iter().filter(|(other, _)| *other == kind).map(|(_, name)| *name);
        let hint = if field.name == "destination" && self.known.contains(&(NodeKind::Exchange, name)) {
            words::bind_to_exchange(&written)
        } else if let Some(close) = near_miss(name, same_kind) {
            words::did_you_mean(Literal::text(close).to_string())
        } else {
            words::declare_it(format!("{} {written}", kind.keyword()))
        };
        Some(Fault::new(words::not_declared(kind.noun(), written), hint).at(entry.span.clone()))
    }
}
