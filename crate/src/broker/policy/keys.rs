//! What a policy's definition may hold.

use crate::broker::queue::Check;
use crate::broker::{Policy, QueueType, Refusal};

pub(in crate::broker) const TARGETS: [&str; 6] =
    ["all", "exchanges", "queues", "classic_queues", "quorum_queues", "streams"];

/// Each key, whether an operator policy may have it, and its values.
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
    ("queue-leader-locator", false, Check::LOCATOR),
    ("queue-master-locator", false, Check::LOCATOR),
    ("queue-mode", false, Check::Mode),
    ("queue-version", true, Check::Version),
    ("stream-filter-size-bytes", false, Check::Priority),
    ("stream-max-segment-size-bytes", false, Check::Count),
    ("target-group-size", true, Check::PositiveCount),
];

impl QueueType {
    /// A policy with a key that this type does not take does not apply to it at all.
    pub fn takes_policy_key(self, key: &str) -> bool {
        let lists = |kind: Self| kind.capabilities().policy_keys.contains(&key);
        lists(self) || !Self::ALL.into_iter().any(lists)
    }
}

pub(super) fn check(policy: &Policy) -> Result<(), Refusal> {
    if !TARGETS.contains(&policy.apply_to.as_str()) {
        return Err(Refusal::UnknownPolicyTarget { apply_to: policy.apply_to.clone() });
    }
    if policy.definition.is_empty() {
        return Err(Refusal::EmptyPolicy);
    }
    for (key, value) in policy.definition.iter() {
        let known =
            KEYS.iter().find(|&&(name, for_operators, _)| name == key && (for_operators || !policy.operator));
        let Some(&(key, _, check)) = known else {
            return Err(Refusal::UnknownPolicyKey { key: key.to_owned(), value: value.clone().into() });
        };
        check.run(value).map_err(|_| Refusal::InvalidPolicyValue { key, value: value.clone() })?;
    }
    if policy.definition.iter().filter(|(key, _)| key.starts_with("federation-upstream")).count() > 1 {
        return Err(Refusal::SeveralUpstreamKeys);
    }
    Ok(())
}
