//! Finds each node of a task's scene in the reader's scenario, though it has been renamed or moved.

use rustc_hash::FxHashSet;

use crate::scenario::{Document, Edit, NodeKey, NodeKind};

/// Matching by likeness compares every pair, so only this many nodes on each side take part.
const MAX_COMPARED: usize = 32;

/// The nodes whose name or vhost has changed: each as it was, and as it is.
pub struct Renames(Vec<(NodeKey, NodeKey)>);

impl Renames {
    /// A node that is gone is taken to be the new one of its kind that has its name, or else is most like it.
    pub fn between(scene: &Document, attempt: &Document) -> Self {
        let (gone, mut new) = (only_in(scene, attempt), only_in(attempt, scene));
        let (mut pairs, mut unmatched) = (Vec::new(), Vec::new());
        for old in gone {
            match new.iter().position(|new| (new.kind, &new.name) == (old.kind, &old.name)) {
                Some(index) => pairs.push((old, new.remove(index))),
                None => unmatched.push(old),
            }
        }
        let [unmatched, new] = [(unmatched, scene), (new, attempt)].map(|(nodes, document)| {
            let described = nodes.into_iter().take(MAX_COMPARED);
            described.map(|node| (features(document, &node), node)).collect::<Vec<_>>()
        });
        let mut candidates = Vec::new();
        for (had, old) in &unmatched {
            let same_kind = new.iter().filter(|(_, new)| new.kind == old.kind);
            candidates.extend(same_kind.map(|(has, new)| (had.intersection(has).count(), old, new)));
        }
        // A rename keeps its line, so among equals the order of the lines decides.
        crate::sort::by_key(&mut candidates, |(shared, ..)| std::cmp::Reverse(*shared));
        for (_, old, new) in candidates {
            if pairs.iter().all(|(from, to)| from != old && to != new) {
                pairs.push((old.clone(), new.clone()));
            }
        }
        Self(pairs)
    }

    pub fn node<'a>(&'a self, node: &'a NodeKey) -> &'a NodeKey {
        self.0.iter().find(|(old, _)| old == node).map_or(node, |(_, new)| new)
    }

    /// The new name of a node in any vhost, since a `lock` line does not say which.
    pub fn name<'a>(&'a self, kind: NodeKind, name: &'a str) -> &'a str {
        self.0.iter().find(|(old, _)| old.kind == kind && old.name == name).map_or(name, |(_, new)| &new.name)
    }

    /// `document`, which has the scene's nodes, with the reader's names for them.
    pub fn apply(&self, document: Document) -> Document {
        self.0.iter().filter(|(old, new)| old.name != new.name).fold(document, |document, (old, new)| {
            let rename = Edit::Rename { node: old.clone(), to: new.name.clone() };
            document.edit(&rename).map_or(document, |edited| edited.document)
        })
    }
}

fn only_in(document: &Document, other: &Document) -> Vec<NodeKey> {
    let others: FxHashSet<&NodeKey> = other.scenario().nodes().map(|(node, _)| node).collect();
    document.scenario().nodes().map(|(node, _)| node).filter(|node| !others.contains(node)).cloned().collect()
}

/// A node's settings and bindings, in words that leave out its name.
fn features(document: &Document, node: &NodeKey) -> FxHashSet<String> {
    let scenario = document.scenario();
    let mut features = FxHashSet::default();
    if let Some(line) = scenario.line_of(node).and_then(|line| document.statement(line)) {
        let set = line.kind.fields().iter().filter_map(|field| Some((field.name, line.get(field.name)?)));
        features.extend(set.map(|(field, value)| format!("{field}={value}")));
    }
    for binding in &scenario.bindings {
        if binding.destination == *node {
            features.insert(format!("<- {} {}", binding.source, binding.routing_key));
        } else if binding.source_key() == *node {
            features.insert(format!("-> {} {}", binding.destination.name, binding.routing_key));
        }
    }
    features
}
