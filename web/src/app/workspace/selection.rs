//! Keeps the selection on the same thing while names and lines change.

use warren::scenario::{Edit, LinkKind, NodeKey, NodeKind, Scenario, Target};

use super::removal;
use crate::stage::{Link, Selection};

/// The node or binding that `line` declares.
pub fn at_line(scenario: &Scenario, line: usize) -> Option<Selection> {
    let target = Target::at(scenario, line)?;
    match &target {
        Target::Node(node) => Some(Selection::Node(node.clone())),
        Target::Binding { source, destination, .. } => {
            let (from, to) =
                (NodeKey::new(NodeKind::Exchange, &destination.vhost, source), destination.clone());
            Some(Selection::Link(Link { kind: LinkKind::Bind, from, to, statement: Some(target) }))
        }
        _ => None,
    }
}

pub fn is_declared(selected: &Selection, scenario: &Scenario) -> bool {
    match selected {
        Selection::Node(node) => node.is_built_in() || scenario.line_of(node).is_some(),
        Selection::Nodes(nodes) => nodes.iter().any(|node| scenario.line_of(node).is_some()),
        Selection::Link(link) => link.statement.is_some() && link.line_in(scenario).is_some(),
    }
}

pub fn after_edit(
    selected: &Selection,
    edit: &Edit,
    before: &Scenario,
    after: &Scenario,
) -> Option<Selection> {
    // These may change what names the selection, but they move no line.
    let is_in_place = matches!(
        edit,
        Edit::Set { .. } | Edit::Replace { .. } | Edit::Rename { .. } | Edit::RenameRule { .. }
    );
    match (selected, edit) {
        (Selection::Node(node), Edit::MoveNode { node: moved, vhost }) if node == moved => {
            Some(Selection::Node(NodeKey::new(node.kind, vhost, &node.name)))
        }
        (Selection::Node(node), _) if is_in_place && before.line_of(node).is_some() => {
            at_line(after, before.line_of(node)?)
        }
        // A twin of a removed binding would otherwise take its place.
        (Selection::Link(_), _) if *edit == removal(selected.clone()) => None,
        (Selection::Link(link @ Link { statement: Some(statement), .. }), _) if is_in_place => {
            let line = statement.line_in(before)?;
            let rule =
                || Some(Selection::Link(Link { statement: Some(Target::at(after, line)?), ..link.clone() }));
            at_line(after, line).or_else(rule)
        }
        _ => is_declared(selected, after).then(|| selected.clone()),
    }
}
