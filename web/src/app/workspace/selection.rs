//! Keeps the selection on the same thing while names and lines change.

use warren::scenario::{Binding, Edit, LinkKind, NodeKey, Scenario};

use crate::stage::{Link, Selection};

fn binding_selection(binding: &Binding) -> Selection {
    let (from, to) = (binding.source_key(), binding.destination.clone());
    Selection::Link(Link { kind: LinkKind::Bind, from, to, line: binding.line })
}

/// The node or binding that `line` declares.
pub fn at_line(scenario: &Scenario, line: usize) -> Option<Selection> {
    let node = scenario.nodes().find(|(_, at)| *at == line).map(|(node, _)| Selection::Node(node.clone()));
    node.or_else(|| scenario.all_bindings().find(|binding| binding.line == line).map(binding_selection))
}

pub fn is_declared(selected: &Selection, scenario: &Scenario) -> bool {
    match selected {
        Selection::Node(node) => node.is_built_in() || scenario.line_of(node).is_some(),
        Selection::Link(Link { kind: LinkKind::Federation | LinkKind::Shovel, line, .. }) => {
            scenario.rules.iter().any(|rule| rule.line == *line)
        }
        Selection::Nodes(nodes) => nodes.iter().any(|node| scenario.line_of(node).is_some()),
        Selection::Link(link) => at_line(scenario, link.line).as_ref() == Some(selected),
    }
}

pub fn after_edit(
    selected: &Selection,
    edit: &Edit,
    before: &Scenario,
    after: &Scenario,
) -> Option<Selection> {
    let changed_line = match edit {
        Edit::MoveNode { node, vhost } if *selected == Selection::Node(node.clone()) => {
            return Some(Selection::Node(NodeKey::new(node.kind, vhost, &node.name)));
        }
        Edit::RemoveLine(line) | Edit::RemoveRule(line) if matches!(selected, Selection::Link(link) if link.line == *line) =>
        {
            return None;
        }
        Edit::Set { line, .. } | Edit::Replace { line, .. } => Some(*line),
        Edit::Rename { node, .. } => before.line_of(node),
        _ => None,
    };
    match changed_line.filter(|line| at_line(before, *line).as_ref() == Some(selected)) {
        Some(line) => at_line(after, line),
        None => is_declared(selected, after).then(|| selected.clone()),
    }
}
