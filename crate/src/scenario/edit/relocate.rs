//! Moves a node to another vhost. No link crosses vhosts, so what is wired to it goes along, unless that vhost has
//! a node of the same name to take its place.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Rewrite;
use crate::scenario::diagnostic::LineError;
use crate::scenario::node::is_built_in;
use crate::scenario::references::{Namespace, Reference, Role};
use crate::scenario::{Document, Kind, NodeKey, NodeKind, Statement};

type Node = (NodeKind, String);

pub fn relocate(rewrite: &mut Rewrite, node: &NodeKey, to: &str) -> Result<(), LineError> {
    let document = rewrite.document;
    let moving = moving_with(document, node, to);
    for (line, statement) in document.until_fresh_scene().filter(|_| to != node.vhost) {
        let moves =
            |found: &Reference| node_in(found, &node.vhost).is_some_and(|node| moving.contains(&node));
        // A policy belongs to its vhost and may apply to other nodes there, so it does not move.
        if statement.kind == Kind::Policy || !statement.references().iter().any(moves) {
            continue;
        }
        if statement.kind == Kind::Pin {
            // Each vhost has its own region of the diagram, so a pin does not carry over.
            rewrite.remove(line);
        } else {
            move_references(rewrite, line, moves, to);
        }
    }
    Ok(())
}

/// If the rule on `line` has been given another vhost, the lines that are only about it go there too.
pub fn follow_rule(rewrite: &mut Rewrite, line: usize) {
    let document = rewrite.document;
    let names = [document.statement(line), rewrite.current(line)].map(|rule| rule?.declared_name());
    let [Some(old), Some(new)] = names else { return };
    let stays =
        |(other, rule): (usize, &Statement)| other != line && rule.declared_name().as_ref() == Some(&old);
    let is_move = old.vhost != new.vhost && old.text == new.text;
    if !is_move || matches!(old.namespace, Namespace::Node(_)) || document.statements().any(stays) {
        return;
    }
    let is_about_it = |found: &Reference| found.role == Role::Subject && found.may_be(&old);
    for (line, statement) in document.until_fresh_scene() {
        if statement.references().iter().any(is_about_it) {
            move_references(rewrite, line, is_about_it, &new.vhost);
        }
    }
}

fn move_references(rewrite: &mut Rewrite, line: usize, moves: impl Fn(&Reference) -> bool, to: &str) {
    let Some(statement) = rewrite.written(line) else { return };
    let vhosts = statement.references().into_iter().filter(moves).filter_map(|found| found.vhost);
    let locations = vhosts.map(|vhost| vhost.location).collect();
    statement.write(locations, to);
}

/// The node of `vhost` that `reference` is wired to. The default exchange joins nothing: its keys do.
fn node_in(reference: &Reference, vhost: &str) -> Option<Node> {
    let Namespace::Node(kind) = reference.namespace else { return None };
    (reference.is_wiring() && reference.vhost.as_ref()?.text == vhost && !reference.name.text.is_empty())
        .then(|| (kind, reference.name.text.to_string()))
}

/// The nodes that `vhost` declares, and the built-in exchanges that are in use there.
fn present_in(document: &Document, vhost: &str) -> FxHashSet<Node> {
    let present = |found: Reference| {
        node_in(&found, vhost)
            .filter(|(kind, name)| found.role == Role::Declaration || is_built_in(*kind, name))
    };
    document.above_script().flat_map(|(_, statement)| statement.references()).filter_map(present).collect()
}

fn moving_with(document: &Document, start: &NodeKey, to: &str) -> FxHashSet<Node> {
    let present = present_in(document, to);
    let mut neighbours: FxHashMap<Node, Vec<Node>> = FxHashMap::default();
    for wire in document.until_fresh_scene().map(|(_, wire)| wire).filter(|wire| Statement::is_wire(wire)) {
        // A node whose own line names a moving one has to move, even if its name is taken there.
        let goes_along = |found: &Reference| {
            node_in(found, &start.vhost)
                .filter(|node| found.role == Role::Declaration || !present.contains(node))
        };
        let nodes: Vec<Node> = wire.references().iter().filter_map(goes_along).collect();
        for pair in nodes.windows(2) {
            neighbours.entry(pair[0].clone()).or_default().push(pair[1].clone());
            neighbours.entry(pair[1].clone()).or_default().push(pair[0].clone());
        }
    }
    let (mut reached, mut pending) = (FxHashSet::default(), vec![(start.kind, start.name.clone())]);
    while let Some(node) = pending.pop() {
        pending.extend(neighbours.remove(&node).unwrap_or_default());
        reached.insert(node);
    }
    reached
}
