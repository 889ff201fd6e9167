//! What was done by hand, under the names that the nodes have now.
//!
//! The log keeps each deed as it was done, since a replay meets it before any later rename.

use std::rc::Rc;

use super::{Change, Deed, Intervention};
use crate::scenario::{NodeKey, Scenario};
use crate::simulation::RenameMap;

/// The deeds of `log`, a run that began with `first`, as its last scenario would say them.
pub fn under_latest_names(first: &Scenario, log: &[Intervention]) -> Vec<Rc<Deed>> {
    let (mut deeds, mut scenario): (Vec<Rc<Deed>>, _) = (Vec::new(), first);
    for made in log {
        match &made.change {
            Change::Act(deed) => deeds.push(deed.clone()),
            Change::Edit(next) => {
                if !deeds.is_empty() {
                    follow_edit(&mut deeds, scenario, next);
                }
                scenario = next;
            }
        }
    }
    deeds
}

fn follow_edit(deeds: &mut [Rc<Deed>], old: &Scenario, new: &Scenario) {
    let renames = RenameMap::between(old, new);
    let moved = |node: &NodeKey| {
        let is_arrival = |key: &&NodeKey| {
            (key.kind, &key.name) == (node.kind, &node.name) && renames.before(key).is_none()
        };
        new.nodes().map(|(key, _)| key).find(is_arrival).filter(|_| old.line_of(node).is_some())
    };
    for deed in deeds {
        let statement =
            deed.statement.with_nodes_renamed(&|node| renames.after(node).or_else(|| moved(node)).cloned());
        if let Ok(action) = statement.to_action() {
            *deed = Rc::new(Deed { at: deed.at, statement, action });
        }
    }
}
