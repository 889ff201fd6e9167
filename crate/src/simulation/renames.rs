//! Tells a rename from a removal and an addition.

use rustc_hash::FxHashMap;

use crate::scenario::{Action, Binding, NodeKey, NodeKind, Scenario};

/// Maps the nodes of a scenario before an edit to the same nodes after it, and back.
pub struct RenameMap<'a> {
    /// The old key of each renamed node, by its new key.
    predecessors: FxHashMap<&'a NodeKey, &'a NodeKey>,
    /// The new key of each renamed node, by its old key.
    successors: FxHashMap<&'a NodeKey, &'a NodeKey>,
    /// The new key of each node that has gone to another vhost, by its old key.
    moves: FxHashMap<&'a NodeKey, &'a NodeKey>,
}

impl<'a> RenameMap<'a> {
    /// A name that appears on the line where another of its kind vanished is a rename.
    pub fn between(old: &'a Scenario, new: &'a Scenario) -> Self {
        let mut predecessors: FxHashMap<_, _> = FxHashMap::default();
        let mut successors: FxHashMap<_, _> = old.nodes().map(|(key, _)| (key, key)).collect();
        let kept: FxHashMap<_, _> = new.nodes().map(|(key, _)| (key, key)).collect();
        let vanished: FxHashMap<_, _> =
            old.nodes().filter(|(key, _)| !kept.contains_key(key)).map(|(key, line)| (line, key)).collect();
        for (key, line) in new.nodes() {
            let renamed = vanished.get(&line).filter(|was| (was.kind, &was.vhost) == (key.kind, &key.vhost));
            predecessors.extend(successors.get(key).or(renamed).map(|was| (key, *was)));
        }
        successors.clear();
        successors.extend(predecessors.iter().map(|(key, was)| (*was, *key)));
        let mut arrivals: FxHashMap<_, _> = (new.nodes().filter(|(key, _)| !predecessors.contains_key(key)))
            .map(|(key, _)| ((key.kind, &key.name), key))
            .collect();
        let moves = (old.nodes().filter(|(key, _)| !successors.contains_key(key)))
            .filter_map(|(was, _)| Some((was, arrivals.remove(&(was.kind, &was.name))?)))
            .collect();
        Self { predecessors, successors, moves }
    }

    /// Where a node is that has left its vhost, or whose vhost has a new name.
    pub fn moved(&self, key: &NodeKey) -> Option<&'a NodeKey> {
        self.moves.get(key).copied()
    }

    pub fn before(&self, key: &NodeKey) -> Option<&'a NodeKey> {
        self.predecessors.get(key).copied()
    }

    pub fn after(&self, key: &NodeKey) -> Option<&'a NodeKey> {
        self.successors.get(key).copied()
    }

    /// Gives an action that was asked for under the old scenario the new names.
    pub(super) fn rename_in(&self, action: &mut Action) {
        let rename = |node: &mut NodeKey| *node = self.after(node).unwrap_or(node).clone();
        match action {
            Action::Publish { exchange, messages, .. } if exchange.name.is_empty() => {
                for key in &mut messages.routing_key.choices {
                    let mut queue = NodeKey::new(NodeKind::Queue, &exchange.vhost, key);
                    rename(&mut queue);
                    *key = queue.name;
                }
            }
            Action::Bind(binding) | Action::Unbind(binding) => *binding = self.binding_after(binding),
            Action::Publish { exchange: node, .. }
            | Action::Purge(node)
            | Action::Pause(node, _)
            | Action::Resume(node, _)
            | Action::Crash(node, _)
            | Action::Scale(node, _)
            | Action::Delete { node, .. }
            | Action::Settle { consumer: node, .. } => rename(node),
            Action::DeclareExchange(exchange) => rename(&mut exchange.key),
            Action::DeclareQueue(queue) => rename(&mut queue.key),
            Action::Manage(_) => {}
        }
    }

    /// A binding of the old scenario, with the new names of its ends.
    pub(super) fn binding_after(&self, binding: &Binding) -> Binding {
        let source = self.after(&binding.source_key()).map_or(&binding.source, |key| &key.name).clone();
        let destination = self.after(&binding.destination).unwrap_or(&binding.destination).clone();
        Binding { source, destination, ..binding.clone() }
    }
}
