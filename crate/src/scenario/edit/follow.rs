//! Renames or removes a node wherever the text names it.

use super::Rewrite;
use crate::scenario::diagnostic::Fault;
use crate::scenario::references::Reference;
use crate::scenario::{Kind, Literal, NodeKey, NodeKind, Statement, lower};

pub fn rename(rewrite: &mut Rewrite, node: &NodeKey, to: &str) -> Result<(), Fault> {
    rewrite.declaration(node)?.set("name", Some(Literal::text(to)));
    for (line, statement) in rewrite.document.statements() {
        for field in fields_naming(statement, node) {
            let value = statement.get(field).map(|value| renamed(value, &node.name, to));
            rewrite.statement(line)?.set(field, value);
        }
    }
    Ok(())
}

pub fn remove(rewrite: &mut Rewrite, node: &NodeKey) {
    for (line, statement) in rewrite.document.statements() {
        let declares =
            statement.vhost() == node.vhost && statement.declared() == Some((node.kind, &node.name));
        let fields = fields_naming(statement, node);
        if declares
            || fields.iter().any(|name| {
                statement.kind.field(name).is_some_and(|field| field.required || field.name == "node")
            })
        {
            rewrite.remove(line);
            continue;
        }
        for field in fields {
            let Ok(statement) = rewrite.statement(line) else { continue };
            match statement.kind {
                Kind::Queue | Kind::Policy if field != "alternate" => clear_dead_lettering(statement),
                // Messages for a queue that is gone are worth seeing dropped.
                _ if field.contains("key") => {}
                _ => remove_item(statement, field, &node.name),
            }
        }
    }
}

pub fn clear_dead_lettering(queue: &mut Statement) {
    for field in ["dlx", "dlx-key", "x-dead-letter-exchange", "x-dead-letter-routing-key"] {
        queue.set(field, None);
    }
}

pub fn remove_item(statement: &mut Statement, field: &str, name: &str) {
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
pub fn set_with_dependents(statement: &mut Statement, field: &str, value: Option<Literal>) {
    if value.is_none() {
        lower::dependents_of(field).for_each(|dependent| statement.set(dependent, None));
    }
    statement.set(field, value);
}

/// The fields that name `node`. On the default exchange, a routing key is a queue's name.
pub fn fields_naming<'a>(statement: &'a Statement, node: &NodeKey) -> Vec<&'a str> {
    let names_node = |value: &Literal| renamed(value, &node.name, "") != *value;
    let mut fields = Vec::new();
    for reference in statement.references().filter(|reference| statement.vhost_of(reference) == node.vhost) {
        if reference.kind == node.kind && reference.name == node.name {
            fields.push(&*reference.entry.name);
        } else if node.kind == NodeKind::Queue
            && reference.name.is_empty()
            && reference.entry.value.items().len() == 1
        {
            let keys = queue_key_fields(statement, &reference);
            fields.extend(keys.iter().filter(|key| statement.get(key).is_some_and(names_node)));
        }
    }
    fields
}

/// The fields whose keys name queues, if `exchange` is the default one.
pub fn queue_key_fields(statement: &Statement, exchange: &Reference) -> &'static [&'static str] {
    match statement.kind {
        Kind::Consumer if exchange.field.name == "forward" => &["forward-key"],
        Kind::Consumer if exchange.field.name == "retry" => &["retry-keys"],
        Kind::Queue | Kind::Policy => &["dlx-key", "x-dead-letter-routing-key"],
        Kind::Producer | Kind::Publish => &["key"],
        _ => &[],
    }
}

pub fn renamed(value: &Literal, from: &str, to: &str) -> Literal {
    match value {
        Literal::Node(kind, name) if name == from => Literal::Node(*kind, to.to_owned()),
        Literal::Word(name) | Literal::Quoted(name) if name == from => Literal::text(to),
        Literal::List(items) => Literal::List(items.iter().map(|item| renamed(item, from, to)).collect()),
        Literal::Table(weighted) => Literal::Table(
            weighted
                .iter()
                .map(|(name, weight)| ((if name == from { to } else { name }).to_owned(), weight.clone()))
                .collect(),
        ),
        other => other.clone(),
    }
}
