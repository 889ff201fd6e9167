//! Copies nodes, with the bindings and pins that belong to them.

use rustc_hash::FxHashSet;

use super::Rewrite;
use super::follow::{fields_naming, renamed};
use crate::scenario::node::unused;
use crate::scenario::{Kind, Literal, NodeKey, Statement};

/// From a pinned node down to a row that clears it.
const ROW: i32 = 150;

pub fn duplicate(rewrite: &mut Rewrite, nodes: &[NodeKey]) {
    let scenario = rewrite.document.scenario();
    let mut taken: FxHashSet<&str> = scenario.nodes().map(|(node, _)| node.name.as_str()).collect();
    taken.extend(nodes.iter().map(|node| node.name.as_str()));
    let mut copies: Vec<(&NodeKey, String)> = Vec::new();
    for node in nodes.iter().filter(|node| scenario.line_of(node).is_some()) {
        let is_taken = |name: &str| {
            taken.contains(name) || copies.iter().any(|(other, copy)| other.kind == node.kind && copy == name)
        };
        copies.push((node, unused(&node.name, &is_taken)));
    }
    let heights = scenario.pins.iter().filter(|pin| nodes.contains(&pin.node)).map(|pin| pin.position.y);
    let span = heights.clone().max().unwrap_or(0).saturating_sub(heights.min().unwrap_or(0));

    for (_, statement) in rewrite.document.statements() {
        if let Some(mut copy) = copy_of(statement, &copies) {
            if let Some(y) = copy.text("y").and_then(|y| y.parse::<i32>().ok()) {
                copy.set("y", Some(Literal::Word(y.saturating_add(span).saturating_add(ROW).to_string())));
            }
            rewrite.add(copy);
        }
    }
}

/// The statement with the copies' names in it, if it declares, binds or pins one of the originals.
fn copy_of(statement: &Statement, copies: &[(&NodeKey, String)]) -> Option<Statement> {
    let mut copy = statement.clone();
    let own = copies.iter().find(|(node, _)| {
        statement.declared() == Some((node.kind, &node.name)) && statement.vhost() == node.vhost
    });
    match own {
        Some((_, name)) => copy.set("name", Some(Literal::text(name))),
        None if matches!(statement.kind, Kind::Bind | Kind::Pin) => {}
        None => return None,
    }
    for (node, name) in copies {
        for field in fields_naming(statement, node) {
            copy.set(field, copy.get(field).map(|value| renamed(value, &node.name, name)));
        }
    }
    (copy != *statement).then_some(copy)
}
