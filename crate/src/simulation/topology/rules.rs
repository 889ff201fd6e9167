//! Vhosts, users, policies, federation upstreams and shovels.

use rustc_hash::FxHashMap;

use super::Change;
use crate::broker::{Command, Parameter, Permission, Policy, Refusal};
use crate::scenario::{DEFAULT_VHOST, Rule};
use crate::simulation::Simulation;
use crate::simulation::update::sorted;

/// What a rule sets, in the order in which rules are applied: its rank, vhost, component and name.
fn identity(rule: &Rule) -> (u8, &str, &str, &str) {
    match &rule.command {
        Command::VhostAdd { name, .. } => (0, name, "", ""),
        Command::PermissionSet(permission) => (1, &permission.vhost, "", &permission.user),
        Command::PolicySet(policy) => (2 + u8::from(policy.operator), &policy.vhost, "", &policy.name),
        Command::ParameterSet(parameter) => (4, &parameter.vhost, &parameter.component, &parameter.name),
        _ => (5, DEFAULT_VHOST, "", ""),
    }
}

fn undoing(command: Command) -> Option<Command> {
    Some(match command {
        Command::VhostAdd { name, .. } => Command::VhostAdd { name, default_queue_type: None },
        Command::PermissionSet(Permission { user, vhost, .. }) => Command::PermissionClear { user, vhost },
        Command::PolicySet(Policy { vhost, name, operator, .. }) => {
            Command::PolicyClear { vhost, name, operator }
        }
        Command::ParameterSet(Parameter { vhost, component, name, .. }) => {
            Command::ParameterClear { vhost, component, name }
        }
        _ => return None,
    })
}

impl Simulation {
    /// Returns the federation upstreams and shovels, which are still to be set.
    pub(super) fn update_rules<'a>(&mut self, change: &Change<'a>) -> Vec<&'a Rule> {
        let mut unmatched: FxHashMap<_, _> =
            change.old.rules.iter().map(|rule| (identity(rule), rule)).collect();
        let mut changed: Vec<_> = sorted(&change.new.rules, |a, b| identity(a).cmp(&identity(b))).collect();
        changed.retain(|rule| {
            let was = unmatched.remove(&identity(rule));
            was.is_none_or(|was| was.command != rule.command || change.was_refused.contains(&was.line))
        });
        let gone = change.old.rules.iter().filter(|rule| unmatched.contains_key(&identity(rule)));
        for command in gone.filter_map(|rule| undoing(rule.command.clone())) {
            // It is refused only if the rule never took effect.
            let _ = self.manage(command);
        }
        let links = changed
            .split_off(changed.partition_point(|rule| !matches!(rule.command, Command::ParameterSet(_))));
        changed.into_iter().for_each(|rule| self.set_rule(rule));
        links
    }

    pub(super) fn set_rule(&mut self, rule: &Rule) {
        let outcome = self.operator(identity(rule).1, None).and_then(|_| self.manage(rule.command.clone()));
        outcome.unwrap_or_else(|refusal| self.refuse_line(rule.line, None, refusal));
    }

    pub(in crate::simulation) fn manage(&mut self, command: Command) -> Result<(), Refusal> {
        let client = self.operator(DEFAULT_VHOST, None)?;
        self.execute(client, command).map(drop)
    }
}
