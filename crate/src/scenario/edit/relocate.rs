//! Moves a node to another vhost. No link crosses vhosts, so all that is wired to it goes along.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Rewrite;
use super::follow::queue_key_fields;
use crate::scenario::diagnostic::Fault;
use crate::scenario::{DEFAULT_VHOST, Kind, Literal, NodeKey, NodeKind, Statement};

type Name<'a> = (NodeKind, &'a str);

pub fn relocate(rewrite: &mut Rewrite, node: &NodeKey, to: &str) -> Result<(), Fault> {
    let document = rewrite.document;
    let wires = document.statements().map(|(_, statement)| statement).filter(|statement| {
        statement.kind.node_kind().is_some()
            || matches!(statement.kind, Kind::Bind | Kind::Unbind | Kind::Publish)
    });
    let moving = wired_to((node.kind, &node.name), wires.map(|statement| mentions(statement, &node.vhost)));
    for (line, statement) in document.statements().filter(|_| to != node.vhost) {
        for (_, field) in
            mentions(statement, &node.vhost).into_iter().filter(|(name, _)| moving.contains(name))
        {
            match statement.kind {
                // Each vhost has a region of its own.
                Kind::Pin => rewrite.remove(line),
                // It is the vhost's, and may serve others there.
                Kind::Policy => {}
                _ => {
                    let is_implied = field == "vhost" && to == DEFAULT_VHOST;
                    rewrite.statement(line)?.set(field, (!is_implied).then(|| Literal::text(to)));
                }
            }
        }
    }
    Ok(())
}

/// The nodes of `vhost` that a statement declares or names, each with the field that gives its vhost.
fn mentions<'a>(statement: &'a Statement, vhost: &str) -> Vec<(Name<'a>, &'static str)> {
    let declared = statement.declared().filter(|_| statement.vhost() == vhost);
    let mut found: Vec<_> = declared.map(|name| (name, "vhost")).into_iter().collect();
    for reference in statement.references().filter(|reference| statement.vhost_of(reference) == vhost) {
        if !reference.name.is_empty() {
            found.push(((reference.kind, reference.name), reference.field.vhost_field));
            continue;
        }
        for keys in queue_key_fields(statement, &reference).iter().filter_map(|field| statement.get(field)) {
            let names: Vec<&str> = match keys {
                Literal::Table(weighted) => weighted.iter().map(|(name, _)| name.as_str()).collect(),
                _ => keys.items().iter().filter_map(Literal::as_text).collect(),
            };
            found.extend(names.into_iter().map(|name| ((NodeKind::Queue, name), "vhost")));
        }
    }
    found
}

fn wired_to<'a>(
    start: Name<'a>,
    wires: impl Iterator<Item = Vec<(Name<'a>, &'static str)>>,
) -> FxHashSet<Name<'a>> {
    let mut neighbours: FxHashMap<Name, Vec<Name>> = FxHashMap::default();
    for wire in wires {
        for [(one, _), (other, _)] in wire.windows(2).map(|pair| [pair[0], pair[1]]) {
            neighbours.entry(one).or_default().push(other);
            neighbours.entry(other).or_default().push(one);
        }
    }
    let (mut reached, mut pending) = (FxHashSet::default(), vec![start]);
    while let Some(name) = pending.pop() {
        reached.insert(name);
        pending.extend(neighbours.remove(&name).unwrap_or_default());
    }
    reached
}
