//! Policies: at most one ordinary and one operator policy apply to each queue or exchange.

mod keys;

use std::rc::Rc;

pub(super) use keys::{TARGETS, key_rule};

use super::pattern::BytePairs;
use super::{Broker, Destination, Pattern, Policy, QueueType, Refusal, Version, VhostId, cost, limits};
use crate::value::{Table, Value};

/// The policies that apply to a queue or an exchange, and their definitions merged.
#[derive(Clone, Debug, Default, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct AppliedPolicy {
    pub name: Option<Rc<str>>,
    pub operator_name: Option<Rc<str>>,
    pub definition: Rc<Table>,
}

impl AppliedPolicy {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.definition.get(key)
    }
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Rule {
    policy: Policy,
    pattern: Pattern,
    /// What it comes to where no other policy applies. Its queues and exchanges all share this.
    alone: AppliedPolicy,
}

impl Policy {
    /// Whether `apply-to` covers a queue of this type or, for `None`, an exchange.
    pub fn is_aimed_at(&self, kind: Option<QueueType>) -> bool {
        matches!(
            (self.apply_to.as_str(), kind),
            ("all", _)
                | ("exchanges", None)
                | ("queues", Some(_))
                | ("classic_queues", Some(QueueType::Classic))
                | ("quorum_queues", Some(QueueType::Quorum))
                | ("streams", Some(QueueType::Stream))
        )
    }

    /// Whether it has `ha-*` keys, and `version` could have it only [from an upgrade](Self::from_upgrade).
    pub fn has_mirroring_keys_unknown_to(&self, version: Version) -> bool {
        self.definition.iter().any(|(key, _)| key.starts_with("ha-") && !version.has_policy_key(key))
    }

    /// A key that this type of queue does not take. With one, the whole policy does not apply.
    pub fn key_unsuited_to(&self, kind: Option<QueueType>, version: Version) -> Option<&str> {
        let kind = kind?;
        self.definition.iter().map(|(key, _)| key).find(|key| !kind.takes_policy_key(key, version))
    }
}

/// The stricter of two limits, where a negative one means none.
pub(super) fn lower_limit(a: i64, b: i64) -> i64 {
    if a < 0 || b < 0 { a.max(b) } else { a.min(b) }
}

impl Broker {
    /// A vhost's policies, highest priority first.
    pub fn policies(&self, vhost: VhostId) -> impl Iterator<Item = &Policy> {
        self.vhosts[vhost].policies.iter().map(|rule| &rule.policy)
    }

    pub(super) fn set_policy(&mut self, policy: Policy) -> Result<(), Refusal> {
        limits::check_name(&policy.name)?;
        limits::check_table(&policy.definition)?;
        let vhost = self.managed_vhost(&policy.vhost)?;
        keys::check(&policy, self.version, self.has_plugins)?;
        let pattern = Pattern::on(self.version, &policy.pattern)?;
        let name = Some(Rc::from(policy.name.as_str()));
        let (name, operator_name) = if policy.operator { (None, name) } else { (name, None) };
        let alone = AppliedPolicy { name, operator_name, definition: Rc::new(policy.definition.clone()) };
        let rule = Rc::new(Rule { policy, pattern, alone });
        limits::check_room(self.vhosts[vhost].policies.len(), limits::RULES)?;
        let replaced = self.take_rule(vhost, &rule.policy.name, rule.policy.operator);
        // Highest priority first. The broker leaves ties undefined; here the earlier name wins.
        let rank = |rule: &Rule| (std::cmp::Reverse(rule.policy.priority), rule.policy.name.clone());
        let policies = &mut self.vhosts[vhost].policies;
        policies.insert(policies.partition_point(|other| rank(other) < rank(&rule)), rule.clone());
        self.reapply_policies(vhost, &[replaced, Some(rule)]);
        Ok(())
    }

    pub(super) fn clear_policy(&mut self, vhost: &str, name: &str, operator: bool) -> Result<(), Refusal> {
        let vhost = self.vhost_id(vhost).ok_or(Refusal::ObjectNotFound)?;
        let rule = self.take_rule(vhost, name, operator).ok_or(Refusal::ObjectNotFound)?;
        self.reapply_policies(vhost, &[Some(rule)]);
        Ok(())
    }

    fn take_rule(&mut self, vhost: VhostId, name: &str, operator: bool) -> Option<Rc<Rule>> {
        let policies = &mut self.vhosts[vhost].policies;
        let place =
            policies.iter().position(|rule| rule.policy.name == name && rule.policy.operator == operator)?;
        Some(policies.remove(place))
    }

    /// Looks again at whatever the changed rules match. A queue whose policy stays the same is left alone.
    fn reapply_policies(&mut self, vhost: VhostId, changed: &[Option<Rc<Rule>>]) {
        self.charge(self.exchanges.slot_count() + self.queues.slot_count());
        let exchanges = self.exchanges().filter(|(_, exchange)| exchange.vhost == vhost);
        let queues = self.queues().filter(|(_, queue)| queue.vhost == vhost);
        let exchanges = exchanges.map(|(id, _)| Destination::Exchange(id));
        let targets: Vec<_> = exchanges.chain(queues.map(|(id, _)| Destination::Queue(id))).collect();
        for target in targets {
            let candidates = self.candidates(changed.iter().flatten(), target);
            if candidates.iter().any(|rule| self.rule_matches(rule, target)) {
                let policy = self.match_policies(target);
                if !matches!(target, Destination::Queue(id) if self.queues[id].policy == policy) {
                    self.adopt_policy(target, policy);
                }
            }
        }
    }

    pub(super) fn apply_policies(&mut self, target: Destination) {
        let policy = self.match_policies(target);
        self.adopt_policy(target, policy);
    }

    fn adopt_policy(&mut self, target: Destination, policy: AppliedPolicy) {
        self.charge(cost::POLICY_CHANGE);
        match target {
            Destination::Exchange(id) => {
                self.federation.invalidate();
                self.exchanges[id].policy = policy;
                self.exchanges[id].refresh_alternate();
                self.forget_routes();
            }
            Destination::Queue(id) => {
                self.queues[id].policy = policy;
                if self.queues[id].is_federated() || !self.queues[id].links.is_empty() {
                    self.federation.invalidate_queues();
                }
                self.refresh_settings(id);
            }
        }
    }

    /// Those of `rules` that the prefilter does not rule out for the name of `target`.
    fn candidates<'a>(
        &self,
        rules: impl Iterator<Item = &'a Rc<Rule>>,
        target: Destination,
    ) -> Vec<Rc<Rule>> {
        let name = match target {
            Destination::Exchange(id) => &self.exchanges[id].name,
            Destination::Queue(id) => &self.queues[id].name,
        };
        let (pairs, mut count) = (BytePairs::of(name), 0);
        let found =
            rules.inspect(|_| count += 1).filter(|rule| rule.pattern.may_match(pairs)).cloned().collect();
        self.charge(cost::policy_prefilter(name, count));
        found
    }

    fn rule_matches(&mut self, rule: &Rule, target: Destination) -> bool {
        let (name, kind) = match target {
            Destination::Exchange(id) if self.exchanges[id].is_default() => return false,
            Destination::Queue(id) if self.queues[id].is_reply_queue() => return false,
            Destination::Exchange(id) => (&self.exchanges[id].name, None),
            Destination::Queue(id) => (&self.queues[id].name, Some(self.queues[id].kind)),
        };
        self.charge(cost::POLICY_CHECK);
        let suits =
            rule.policy.is_aimed_at(kind) && rule.policy.key_unsuited_to(kind, self.version).is_none();
        if !suits || self.budget.is_background_spent() {
            return false;
        }
        let before = self.effort();
        let answer = self.matches(&rule.pattern, name);
        self.charge_background(cost::policy_pattern(self.effort() - before));
        answer.inspect_err(|&limit| self.limit_reached = Some(limit)) == Ok(true)
    }

    fn match_policies(&mut self, target: Destination) -> AppliedPolicy {
        let vhost = match target {
            Destination::Exchange(id) => self.exchanges[id].vhost,
            Destination::Queue(id) => self.queues[id].vhost,
        };
        let rules = self.candidates(self.vhosts[vhost].policies.iter(), target);
        let [ordinary, operator] = [false, true].map(|operator| {
            let winner =
                rules.iter().find(|rule| rule.policy.operator == operator && self.rule_matches(rule, target));
            winner.map(|rule| &rule.alone)
        });
        let (Some(ordinary), Some(operator)) = (ordinary, operator) else {
            return ordinary.or(operator).cloned().unwrap_or_default();
        };
        let mut definition = Table::clone(&ordinary.definition);
        for (key, cap) in operator.definition.iter() {
            let merged = match (definition.get(key), cap) {
                (Some(&Value::Integer(own)), &Value::Integer(cap)) => Value::Integer(match key {
                    "queue-version" => cap,
                    "delayed-retry-min" | "target-group-size" | "ha-params" => own.max(cap),
                    _ => lower_limit(own, cap),
                }),
                _ => cap.clone(),
            };
            definition.insert(key, merged);
        }
        let (name, operator_name) = (ordinary.name.clone(), operator.operator_name.clone());
        AppliedPolicy { name, operator_name, definition: Rc::new(definition) }
    }
}
