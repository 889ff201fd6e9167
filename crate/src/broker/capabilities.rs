//! How the types of queue differ on RabbitMQ 4.2, as far as that is data. Other versions start from these.

use crate::time::{Micros, SECOND};

/// What a queue type takes and does.
pub(super) struct Capabilities {
    /// In the order in which a redeclaration compares them.
    pub arguments: &'static [&'static str],
    /// Those that only some versions take, compared after the others.
    pub added_arguments: &'static [&'static str],
    pub consumer_arguments: &'static [&'static str],
    /// Of the policy keys that not every type takes, those that this one does.
    pub policy_keys: &'static [&'static str],
    /// The keys that it does not take, though the other types all do.
    pub unsupported_policy_keys: &'static [&'static str],
    /// The keys for which a policy beats the argument, against the usual rule for that key.
    pub policy_wins: &'static [&'static str],
    pub default_delivery_limit: Option<i64>,
    /// Whether it may be transient, exclusive, auto-delete or server-named.
    pub temporary: bool,
    pub global_prefetch: bool,
    pub reject_publish_dlx: bool,
    /// Whether declaring it again puts off `x-expires`.
    pub declare_is_use: bool,
    /// How often it looks whether `x-expires` has passed, if not at the very time.
    pub expiry_tick: Option<Micros>,
    /// Whether `queue.delete` reports how many messages it held.
    pub counts_deleted: bool,
    pub counts_property_bytes: bool,
}

impl Capabilities {
    pub fn all_arguments(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.arguments.iter().chain(self.added_arguments).copied()
    }

    pub fn takes_argument(&self, name: &str) -> bool {
        self.all_arguments().any(|known| known == name)
    }
}

#[rustfmt::skip]
pub(super) const CLASSIC: Capabilities = Capabilities {
    arguments: &[
        "x-expires", "x-message-ttl", "x-dead-letter-exchange", "x-dead-letter-routing-key", "x-max-length",
        "x-max-length-bytes", "x-max-priority", "x-overflow", "x-queue-mode", "x-queue-version",
        "x-single-active-consumer", "x-queue-type", "x-queue-master-locator",
    ],
    added_arguments: &["x-queue-leader-locator"],
    consumer_arguments: &["x-priority"],
    policy_keys: &[
        "queue-mode", "queue-master-locator", "expires", "message-ttl", "max-length", "overflow",
        "dead-letter-exchange", "dead-letter-routing-key", "ha-mode", "ha-params", "ha-sync-mode",
        "ha-promote-on-shutdown", "ha-promote-on-failure",
    ],
    unsupported_policy_keys: &[],
    policy_wins: &[],
    default_delivery_limit: None,
    temporary: true,
    global_prefetch: true,
    reject_publish_dlx: true,
    declare_is_use: true,
    expiry_tick: None,
    counts_deleted: true,
    counts_property_bytes: false,
};

#[rustfmt::skip]
pub(super) const QUORUM: Capabilities = Capabilities {
    arguments: &[
        "x-dead-letter-exchange", "x-dead-letter-routing-key", "x-dead-letter-strategy", "x-expires",
        "x-max-length", "x-max-length-bytes", "x-max-in-memory-length", "x-max-in-memory-bytes", "x-overflow",
        "x-single-active-consumer", "x-queue-type", "x-quorum-initial-group-size", "x-delivery-limit",
        "x-message-ttl", "x-queue-leader-locator",
    ],
    added_arguments: &[],
    consumer_arguments: &["x-priority"],
    policy_keys: &[
        "delivery-limit", "dead-letter-strategy", "target-group-size", "max-in-memory-length",
        "max-in-memory-bytes", "expires", "message-ttl", "max-length", "overflow", "dead-letter-exchange",
        "dead-letter-routing-key",
    ],
    unsupported_policy_keys: &[],
    policy_wins: &["overflow"],
    default_delivery_limit: Some(20),
    temporary: false,
    global_prefetch: false,
    reject_publish_dlx: false,
    declare_is_use: false,
    expiry_tick: Some(5 * SECOND),
    counts_deleted: true,
    counts_property_bytes: false,
};

#[rustfmt::skip]
pub(super) const STREAM: Capabilities = Capabilities {
    arguments: &[
        "x-max-length-bytes", "x-queue-type", "x-max-age", "x-stream-max-segment-size-bytes",
        "x-initial-cluster-size", "x-queue-leader-locator",
    ],
    added_arguments: &[],
    consumer_arguments: &["x-stream-offset", "x-stream-filter", "x-stream-match-unfiltered"],
    policy_keys: &["max-age", "stream-max-segment-size-bytes", "initial-cluster-size"],
    unsupported_policy_keys: &[],
    policy_wins: &["max-length-bytes"],
    default_delivery_limit: None,
    temporary: false,
    global_prefetch: false,
    reject_publish_dlx: false,
    declare_is_use: false,
    expiry_tick: None,
    counts_deleted: false,
    counts_property_bytes: false,
};

/// What a quorum queue makes of priorities.
#[derive(Clone, Copy, Default, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(crate) enum Priorities {
    #[default]
    Ignored,
    /// Normal and high, which share the turns.
    TwoLevels,
    /// From 0 to 31, the highest always first.
    Strict,
}
