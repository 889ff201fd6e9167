//! What a policy's definition may hold.

use crate::broker::queue::Check;
use crate::broker::{Policy, QueueType, erlang};

const TARGETS: [&str; 6] = ["all", "exchanges", "queues", "classic_queues", "quorum_queues", "streams"];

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
        match key {
            "max-age" | "stream-max-segment-size-bytes" | "initial-cluster-size" => self == Self::Stream,
            "delivery-limit" | "dead-letter-strategy" | "target-group-size" => self == Self::Quorum,
            "max-in-memory-length" | "max-in-memory-bytes" => self == Self::Quorum,
            "queue-mode" | "queue-master-locator" => self == Self::Classic,
            "expires" | "message-ttl" | "max-length" | "overflow" => self != Self::Stream,
            "dead-letter-exchange" | "dead-letter-routing-key" => self != Self::Stream,
            _ => true,
        }
    }
}

pub(super) fn check(policy: &Policy) -> Result<(), String> {
    if !TARGETS.contains(&policy.apply_to.as_str()) {
        return Err(format!(
            "apply-to '{}' unrecognised; should be one of: {}",
            policy.apply_to,
            TARGETS.join(", ")
        ));
    }
    if policy.definition.is_empty() {
        return Err("no policy provided".to_owned());
    }
    for (key, value) in policy.definition.iter() {
        let shown = erlang::term(value);
        let known =
            KEYS.iter().find(|&&(name, for_operators, _)| name == key && (for_operators || !policy.operator));
        let Some((_, _, check)) = known else {
            return Err(format!("[{{{},{shown}}}] are not recognised policy settings", erlang::binary(key)));
        };
        check.run(value).map_err(|_| format!("{shown} is not a valid {key} value"))?;
    }
    if policy.definition.iter().filter(|(key, _)| key.starts_with("federation-upstream")).count() > 1 {
        return Err("cannot specify federation-upstream, federation-upstream-set or federation-upstream-pattern together".to_owned());
    }
    Ok(())
}
