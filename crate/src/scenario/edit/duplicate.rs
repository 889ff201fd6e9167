//! Copies nodes, with the bindings, pins and `keep` lines that belong to them.

use rustc_hash::FxHashSet;

use super::Rewrite;
use crate::scenario::node::unused;
use crate::scenario::references::{Name, Reference, Role};
use crate::scenario::{FieldName, Kind, Literal, NodeKey, Statement};

/// The vertical distance at which a copy is pinned below the originals.
const ROW: i32 = 150;

pub fn duplicate(rewrite: &mut Rewrite, nodes: &[NodeKey]) {
    let scenario = rewrite.document.scenario();
    let declared = rewrite.document.written().filter_map(|(_, statement)| statement.declared());
    let mut taken: FxHashSet<&str> = declared.map(|(_, name)| name).collect();
    taken.extend(nodes.iter().map(|node| node.name.as_str()));
    let mut copies: Vec<(&NodeKey, String)> = Vec::new();
    for node in nodes.iter().filter(|node| scenario.line_of(node).is_some()) {
        let is_taken = |name: &str| {
            taken.contains(name) || copies.iter().any(|(other, copy)| other.kind == node.kind && copy == name)
        };
        copies.push((node, unused(&node.name, is_taken)));
    }
    let copies: Vec<(Name, String)> = copies.into_iter().map(|(node, copy)| (node.into(), copy)).collect();
    let heights = scenario.pins.iter().filter(|pin| nodes.contains(&pin.node)).map(|pin| pin.position.y);
    let span = heights.clone().max().unwrap_or(0).saturating_sub(heights.min().unwrap_or(0));

    for (_, statement) in rewrite.document.statements() {
        if let Some(mut copy) = copy_of(statement, &copies) {
            if let Some(y) = copy.text(FieldName::Y).and_then(|y| y.parse::<i32>().ok()) {
                copy.set(
                    FieldName::Y,
                    Some(Literal::Word(y.saturating_add(span).saturating_add(ROW).to_string())),
                );
            }
            rewrite.add(copy);
        }
    }
}

/// The statement with the copies' names in it, if it declares, binds, pins or adds to one of the originals.
fn copy_of(statement: &Statement, copies: &[(Name, String)]) -> Option<Statement> {
    let owner = match statement.kind {
        Kind::Bind | Kind::Pin => Role::Subject,
        Kind::Keep if statement.is_on(FieldName::Extra) => Role::Subject,
        _ => Role::Declaration,
    };
    let references = statement.references();
    let is_copied =
        |found: &Reference| found.role == owner && copies.iter().any(|(node, _)| found.may_be(node));
    if !references.iter().any(is_copied) {
        return None;
    }
    let mut copy = statement.clone();
    for (node, name) in copies {
        // A key that other exchanges also route by must not be renamed.
        let leads_there = |found: &&Reference| found.may_be(node) && found.role != Role::Key { shared: true };
        copy.write(
            references.iter().filter(leads_there).map(|found| found.name.location.clone()).collect(),
            name,
        );
    }
    Some(copy)
}
