//! What a policy's definition may hold.

use crate::broker::check::Check;
use crate::broker::{Feature, Policy, QueueType, Refusal, Version};
use crate::value::{Table, Value};

pub(in crate::broker) const TARGETS: [&str; 6] =
    ["all", "exchanges", "queues", "classic_queues", "quorum_queues", "streams"];

/// Each key, whether an operator policy may have it, and its values. A version may [differ](Version::rules).
const KEYS: [(&str, bool, Check); 25] = [
    ("alternate-exchange", false, Check::Text),
    ("consumer-timeout", false, Check::Count),
    ("dead-letter-exchange", false, Check::Text),
    ("dead-letter-routing-key", false, Check::Text),
    ("dead-letter-strategy", false, Check::STRATEGY),
    ("delivery-limit", true, Check::Integer),
    ("expires", true, Check::PositiveCount),
    ("federation-upstream", false, Check::Text),
    ("federation-upstream-pattern", false, Check::Text),
    ("federation-upstream-set", false, Check::Text),
    ("initial-cluster-size", false, Check::Count),
    ("max-age", false, Check::Age),
    ("max-in-memory-bytes", true, Check::Count),
    ("max-in-memory-length", true, Check::Count),
    ("max-length", true, Check::Count),
    ("max-length-bytes", true, Check::Count),
    ("message-ttl", true, Check::Count),
    ("overflow", true, Check::OVERFLOW),
    ("queue-leader-locator", false, Check::LEADER_LOCATOR),
    ("queue-master-locator", false, Check::LOCATOR),
    ("queue-mode", false, Check::Mode),
    ("queue-version", true, Check::QUEUE_VERSION),
    ("stream-filter-size-bytes", false, Check::Priority),
    ("stream-max-segment-size-bytes", false, Check::Count),
    ("target-group-size", true, Check::PositiveCount),
];

impl QueueType {
    /// A policy with a key that this type does not take does not apply to it at all.
    pub fn takes_policy_key(self, key: &str, version: Version) -> bool {
        let lists = |kind: Self| version.capabilities(kind).policy_keys.contains(&key);
        (lists(self) || !Self::ALL.into_iter().any(lists))
            && !version.capabilities(self).unsupported_policy_keys.contains(&key)
    }
}

/// The row of [`KEYS`] that holds for `key` on this version.
pub(in crate::broker) fn key_rule(version: Version, key: &str) -> Option<(&'static str, bool, Check)> {
    match version.rules().policy_keys.iter().find(|row| row.0 == key) {
        Some(&(key, for_operators, check)) => Some((key, for_operators, check?)),
        None => KEYS.into_iter().find(|row| row.0 == key),
    }
}

pub(super) fn check(policy: &Policy, version: Version, has_plugins: bool) -> Result<(), Refusal> {
    if !TARGETS.contains(&policy.apply_to.as_str()) {
        return Err(Refusal::UnknownPolicyTarget { apply_to: policy.apply_to.clone() });
    }
    if policy.definition.is_empty() {
        return Err(Refusal::EmptyPolicy);
    }
    let is_from_plugin = |key| has_plugins && !policy.operator && Feature::PolicyKey.includes(key);
    for (key, value) in policy.definition.iter().filter(|(key, _)| !is_from_plugin(key)) {
        let earlier = || key_rule(Version::V3_13, key).filter(|_| policy.from_upgrade);
        let known = key_rule(version, key)
            .or_else(earlier)
            .filter(|&(_, for_operators, _)| for_operators || !policy.operator);
        let Some((key, _, check)) = known else {
            return Err(Refusal::UnknownPolicyKey { key: key.to_owned(), value: value.clone().into() });
        };
        check.run(value).map_err(|_| Refusal::InvalidPolicyValue { key, value: value.clone() })?;
    }
    if policy.definition.iter().filter(|(key, _)| key.starts_with("federation-upstream")).count() > 1 {
        return Err(Refusal::SeveralUpstreamKeys);
    }
    check_mirroring(&policy.definition)?;
    check_delayed_retry(&policy.definition)
}

fn check_mirroring(definition: &Table) -> Result<(), Refusal> {
    let Some(mode) = definition.text("ha-mode") else {
        let mirrors = definition.iter().any(|(key, _)| key.starts_with("ha-"));
        return if mirrors { Err(Refusal::MirroringWithoutMode) } else { Ok(()) };
    };
    let wanted = match (mode, definition.get("ha-params")) {
        ("all", None) | ("exactly", Some(Value::Integer(1..))) => return Ok(()),
        ("nodes", Some(Value::List(nodes)))
            if !nodes.is_empty() && nodes.iter().all(|node| node.as_text().is_some()) =>
        {
            return Ok(());
        }
        ("all", _) => "does not take parameters",
        ("exactly", _) => "takes an integer",
        _ => "takes a list of strings",
    };
    Err(Refusal::InvalidMirroringParameters { mode: mode.to_owned(), wanted })
}

fn check_delayed_retry(definition: &Table) -> Result<(), Refusal> {
    let [min, max] = ["delayed-retry-min", "delayed-retry-max"].map(|key| definition.get(key)?.as_integer());
    match (definition.text("delayed-retry-type"), min, max) {
        (Some(kind), None, _) if kind != "disabled" => {
            Err(Refusal::RetryWithoutMinimum { kind: kind.to_owned() })
        }
        (_, Some(min), Some(max)) if max < min => Err(Refusal::RetryMaximumTooSmall { min, max }),
        _ => Ok(()),
    }
}
