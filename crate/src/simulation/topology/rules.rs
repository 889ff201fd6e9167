//! Vhosts, users, policies, federation upstreams and shovels.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::broker::{Command, Parameter, Permission, Policy, QueueType, Refusal};
use crate::scenario::{DEFAULT_VHOST, NodeKey, NodeKind, Rule, Scenario, in_order};
use crate::simulation::Simulation;

/// The rules that come before the exchanges and queues, and the links, which come after.
pub(super) fn rules_and_links(scenario: &Scenario) -> (Vec<&Rule>, Vec<&Rule>) {
    in_order(&scenario.rules, Rule::identity)
        .into_iter()
        .partition(|rule| !matches!(rule.command, Command::ParameterSet(_)))
}

/// The rules of a scenario that took effect.
pub(super) struct AppliedRules<'a>(FxHashMap<(u8, &'a str, &'a str, &'a str), &'a Command>);

impl<'a> AppliedRules<'a> {
    pub fn of(scenario: &'a Scenario, refused: &FxHashSet<usize>) -> Self {
        let accepted = scenario.rules.iter().filter(|rule| !refused.contains(&rule.line));
        Self(accepted.map(|rule| (rule.identity(), &rule.command)).collect())
    }

    pub fn has(&self, rule: &Rule) -> bool {
        self.0.get(&rule.identity()) == Some(&&rule.command)
    }
}

impl Simulation {
    /// Takes away a permission or a link.
    pub(super) fn clear_rule(&mut self, rule: &Rule) {
        // It is refused only if the rule is gone already, as a shovel that has finished is.
        let _ = match rule.command.clone() {
            Command::PermissionSet(Permission { user, vhost, .. }) => {
                self.manage(Command::PermissionClear { user, vhost })
            }
            Command::ParameterSet(Parameter { vhost, component, name, .. }) => {
                self.manage(Command::ParameterClear { vhost, component, name })
            }
            _ => Ok(()),
        };
    }

    /// A vhost cannot be deleted, so one that `reference` lacks stays, with the default settings.
    pub(super) fn match_vhosts(&mut self, reference: &Self) -> Result<(), Refusal> {
        let default_type = |run: &Self, name: &str| {
            run.broker.vhost_id(name).map(|id| run.broker.vhost(id).default_queue_type)
        };
        let vhosts = reference.broker.vhosts().chain(self.broker.vhosts());
        for name in vhosts.map(|(_, vhost)| vhost.name.to_string()).collect::<Vec<_>>() {
            let wanted = default_type(reference, &name).unwrap_or(QueueType::Classic);
            if default_type(self, &name) != Some(wanted) {
                self.manage(Command::VhostAdd { name, default_queue_type: Some(wanted.name().to_owned()) })?;
            }
        }
        Ok(())
    }

    fn policies(&self) -> impl Iterator<Item = ((&str, &str, bool), &Policy)> {
        let policies = self.broker.vhosts().flat_map(|(id, _)| self.broker.policies(id));
        policies.map(|policy| ((&*policy.vhost, &*policy.name, policy.operator), policy))
    }

    /// The commands that clear the policies which `reference` lacks, and those that set the rest as it has them.
    pub(super) fn policy_changes(&self, reference: &Self) -> (Vec<Command>, Vec<Command>) {
        let [present, wanted] = [self, reference].map(|run| run.policies().collect::<FxHashMap<_, _>>());
        let cleared = self.policies().filter(|(key, _)| !wanted.contains_key(key)).map(
            |((vhost, name, operator), _)| Command::PolicyClear {
                vhost: vhost.to_owned(),
                name: name.to_owned(),
                operator,
            },
        );
        let set = reference.policies().filter(|(key, policy)| present.get(key) != Some(policy));
        (cleared.collect(), set.map(|(_, policy)| Command::PolicySet(policy.clone())).collect())
    }

    /// Whether `rule` is a shovel that has stopped, or that lost its binding when its source was deleted.
    pub(super) fn is_broken_shovel(&self, rule: &Rule, declared_anew: &FxHashSet<&NodeKey>) -> bool {
        let (_, vhost, component, name) = rule.identity();
        let mut shovels = self.broker.shovels().filter(|shovel| {
            component == "shovel" && *shovel.name == *name && *self.broker.vhost(shovel.vhost).name == *vhost
        });
        shovels.any(|shovel| {
            let [source, _] = shovel.ends();
            shovel.consumer.is_none_or(|reader| self.broker.consumer(reader).cancelled)
                || source.is_some_and(|source| {
                    let source = NodeKey::from(source);
                    let read = shovel.consumer.map(|reader| self.broker.consumer(reader).queue);
                    declared_anew.contains(&source)
                        || (source.kind == NodeKind::Queue && self.find_queue(&source) != read)
                })
        })
    }

    pub(super) fn set_rule(&mut self, rule: &Rule) {
        let outcome = self.operator(rule.identity().1, None).and_then(|_| self.manage(rule.command.clone()));
        outcome.unwrap_or_else(|refusal| self.refuse_line(rule.line, None, refusal));
    }

    pub(in crate::simulation) fn manage(&mut self, command: Command) -> Result<(), Refusal> {
        let client = self.operator(DEFAULT_VHOST, None)?;
        self.execute(client, command).map(drop)
    }
}
