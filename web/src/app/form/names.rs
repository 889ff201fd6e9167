//! The vhosts, users, upstreams and policies that a field can name.

use std::collections::BTreeSet;

use warren::broker::Command;
use warren::scenario::{Action, DEFAULT_VHOST, FieldName, Scenario, Statement};

/// `None` if the field names none of these.
pub fn for_field<'a>(
    field: FieldName,
    statement: &Statement,
    scenario: &'a Scenario,
) -> Option<BTreeSet<&'a str>> {
    Some(match field {
        _ if field.is_vhost() => vhosts(scenario),
        FieldName::User => users(scenario, statement.vhost()),
        FieldName::Upstream => upstreams(scenario, statement.vhost()),
        FieldName::Policy => policies(scenario, statement.vhost()),
        _ => return None,
    })
}

fn commands(scenario: &Scenario) -> impl Iterator<Item = &Command> {
    let timed = scenario.timeline.iter().filter_map(|timed| match &timed.action {
        Action::Manage(command) => Some(command),
        _ => None,
    });
    scenario.rules.iter().map(|rule| &rule.command).chain(timed)
}

pub fn vhosts(scenario: &Scenario) -> BTreeSet<&str> {
    let of_rules = commands(scenario).filter_map(|command| match command {
        Command::VhostAdd { name, .. } => Some(name),
        Command::PermissionSet(permission) => Some(&permission.vhost),
        Command::PolicySet(policy) => Some(&policy.vhost),
        Command::ParameterSet(parameter) => Some(&parameter.vhost),
        _ => None,
    });
    let all = scenario.nodes().map(|(node, _)| &node.vhost).chain(of_rules);
    all.map(String::as_str).chain([DEFAULT_VHOST]).collect()
}

pub fn users<'a>(scenario: &'a Scenario, vhost: &str) -> BTreeSet<&'a str> {
    let name = |command: &'a Command| match command {
        Command::PermissionSet(permission) if permission.vhost == vhost => Some(&*permission.user),
        _ => None,
    };
    commands(scenario).filter_map(name).collect()
}

pub fn upstreams<'a>(scenario: &'a Scenario, vhost: &str) -> BTreeSet<&'a str> {
    let name = |command: &'a Command| match command {
        Command::ParameterSet(set) if set.vhost == vhost && set.component == "federation-upstream" => {
            Some(&*set.name)
        }
        _ => None,
    };
    commands(scenario).filter_map(name).collect()
}

pub fn policies<'a>(scenario: &'a Scenario, vhost: &str) -> BTreeSet<&'a str> {
    let name = |command: &'a Command| match command {
        Command::PolicySet(policy) if policy.vhost == vhost => Some(&*policy.name),
        _ => None,
    };
    commands(scenario).filter_map(name).collect()
}
