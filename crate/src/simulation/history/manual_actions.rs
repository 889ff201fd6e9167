//! Applies later renames to manual actions. The log keeps each action under the names of its time, since a replay
//! applies it before any later rename.

use std::rc::Rc;

use super::{Change, Intervention, ManualAction};
use crate::scenario::Scenario;
use crate::simulation::RenameMap;

/// The manual actions in `log`, with the names of its last scenario. The run began with the scenario `first`.
pub fn under_latest_names(first: &Scenario, log: &[Intervention]) -> Vec<Rc<ManualAction>> {
    let (mut manual_actions, mut scenario): (Vec<Rc<ManualAction>>, _) = (Vec::new(), first);
    for made in log {
        match &made.change {
            Change::Act(manual) => manual_actions.push(manual.clone()),
            Change::Edit(next) => {
                if !manual_actions.is_empty() {
                    follow_edit(&mut manual_actions, scenario, next);
                }
                scenario = next;
            }
        }
    }
    manual_actions
}

fn follow_edit(manual_actions: &mut [Rc<ManualAction>], old: &Scenario, new: &Scenario) {
    let renames = RenameMap::between(old, new);
    for manual in manual_actions {
        let statement = manual
            .statement
            .with_nodes_renamed(&|node| renames.after(node).or_else(|| renames.moved(node)).cloned());
        if let Ok(action) = statement.to_action() {
            *manual = Rc::new(ManualAction { at: manual.at, statement, action });
        }
    }
}
