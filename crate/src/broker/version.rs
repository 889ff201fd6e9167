//! The releases of RabbitMQ that Warren can be, and every way in which they differ. No other file tests a version.

use std::fmt;

use super::capabilities::{CLASSIC, Capabilities, Priorities, QUORUM, STREAM};
use super::check::Check;
use super::{ExchangeType, QueueType};

/// A release series of RabbitMQ. Older ones compare as less.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    borsh::BorshSerialize,
    borsh::BorshDeserialize,
)]
pub enum Version {
    V3_13,
    /// The default, since scenarios that name no version were written for it.
    #[default]
    V4_2,
    V4_3,
}

impl Version {
    /// Newest first.
    pub const ALL: [Self; 3] = [Self::V4_3, Self::V4_2, Self::V3_13];
    pub const LATEST: Self = Self::V4_3;
    /// In the order of `ALL`.
    pub const NAMES: [&str; 3] = [Self::V4_3.name(), Self::V4_2.name(), Self::V3_13.name()];

    pub const fn name(self) -> &'static str {
        match self {
            Self::V3_13 => "3.13",
            Self::V4_2 => "4.2",
            Self::V4_3 => "4.3",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|version| version.name() == name)
    }

    /// The version that behaves most like a release such as `4.0.9`. `None` if the text is no release number.
    pub fn nearest(release: &str) -> Option<Self> {
        let mut numbers =
            release.trim().trim_start_matches('v').split(['.', '-', '+']).map(str::parse::<u32>);
        Some(match (numbers.next()?.ok()?, numbers.next().and_then(Result::ok).unwrap_or(0)) {
            (..=3, _) => Self::V3_13,
            (4, ..=2) => Self::V4_2,
            _ => Self::V4_3,
        })
    }

    /// The release that the recordings were made on.
    pub fn release(self) -> &'static str {
        self.rules().release
    }

    /// Whether it can have exchanges of this type, with a plugin if need be.
    pub fn has_exchange_type(self, kind: ExchangeType) -> bool {
        !self.rules().missing_exchange_types.contains(&kind)
    }

    /// Whether a policy may be set with this key.
    pub fn has_policy_key(self, key: &str) -> bool {
        super::policy::key_rule(self, key).is_some()
    }

    /// Whether a queue of this type knows the argument. It refuses one of another type's, and ignores the rest.
    pub fn has_queue_argument(self, kind: QueueType, name: &str) -> bool {
        self.capabilities(kind).takes_argument(name)
    }

    pub fn has_consumer_timeout(self, kind: QueueType) -> bool {
        self.rules().consumer_timeouts == ConsumerTimeouts::CloseChannel
            || self.has_queue_argument(kind, "x-consumer-timeout")
    }

    /// The delivery limit of a quorum queue that sets none.
    pub fn default_delivery_limit(self) -> Option<i64> {
        self.rules().quorum.default_delivery_limit
    }

    /// Whether a `basic.nack` that requeues uses up a quorum queue's delivery limit, as a `basic.reject` does.
    pub fn counts_nacks(self) -> bool {
        !self.rules().tells_nack_from_reject
    }

    #[inline]
    pub(crate) fn rules(self) -> &'static Rules {
        match self {
            Self::V3_13 => &V3_13,
            Self::V4_2 => &V4_2,
            Self::V4_3 => &V4_3,
        }
    }

    #[inline]
    pub(super) fn capabilities(self, kind: QueueType) -> &'static Capabilities {
        match kind {
            QueueType::Classic => &self.rules().classic,
            QueueType::Quorum => &self.rules().quorum,
            QueueType::Stream => &self.rules().stream,
        }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

pub(crate) struct Rules {
    release: &'static str,
    classic: Capabilities,
    quorum: Capabilities,
    stream: Capabilities,

    missing_exchange_types: &'static [ExchangeType],
    /// Types that it calls invalid, not unknown, while their plugin is off.
    pub invalid_exchange_types: &'static [&'static str],
    pub most_hash_wildcards: usize,
    /// In the pattern of a policy or a permission.
    pub most_pattern_bytes: usize,
    pub transient_exchanges_survive_restart: bool,

    /// Whether a declaration without `x-queue-type` gets one even if the vhost has no default type.
    pub fills_in_queue_type: bool,
    /// Whether a queue may be neither durable nor exclusive.
    pub transient_queues: bool,
    pub master_locator_argument: bool,
    pub passive_declare_needs_permission: bool,
    /// The queue arguments whose values it checks in its own way.
    pub(super) argument_checks: &'static [(&'static str, Check)],
    /// Policy keys of its own, whether an operator policy may have each, and its values. `None` takes a key away.
    pub(super) policy_keys: &'static [(&'static str, bool, Option<Check>)],

    pub max_body_bytes: usize,
    /// The smallest `frame_max` that a client may choose, and the largest frame before it has.
    #[cfg_attr(any(not(feature = "serve"), target_family = "wasm"), expect(dead_code))]
    pub least_frame_bytes: u32,
    #[cfg_attr(any(not(feature = "serve"), target_family = "wasm"), expect(dead_code))]
    pub anonymous_login: bool,
    /// Whether dead-lettering counts on from the `x-death` that a publisher sent.
    pub reads_published_deaths: bool,
    /// Without it, a global prefetch is taken as one for each consumer.
    pub global_prefetch: bool,
    pub consumer_timeouts: ConsumerTimeouts,
    /// Whether `user_id` is checked before the other properties, and not after.
    pub checks_user_id_first: bool,
    /// Whether a direct reply-to address counts as a queue. If not, a reply is sent past routing and transactions: it
    /// counts as unroutable, and uses up no delivery tag.
    pub routes_direct_replies: bool,
    pub refuses_reply_bindings: bool,

    /// Whether `basic.nack` is a mere return and `basic.reject` a failure, with only failures using up the delivery
    /// limit. Classic queues then count failures too, and quorum queues show both counts.
    pub tells_nack_from_reject: bool,
    /// Whether a dead letter takes its count of failures to its next queue.
    pub dead_letters_keep_failures: bool,

    pub quorum_priorities: Priorities,
    /// Whether a quorum queue with no delivery limit puts a requeued message at the back.
    pub requeues_at_back: bool,
    /// Whether a negative delivery limit means none. If not, every return exceeds it.
    pub negative_limit_is_none: bool,
    /// Whether a quorum queue's single active consumer is chosen by priority and prefetch, and not just by age.
    pub ranks_waiting_consumers: bool,
    /// Whether a quorum queue takes back a closed channel's messages by consumer tag, and not by age of consumer.
    pub returns_by_tag: bool,
    pub purges_pending_dead_letters: bool,
    /// Whether the messages that a quorum queue drops from its head in one command are dead-lettered last first.
    pub reverses_overflow: bool,
    /// Whether a classic queue leaves its backlog unsent when its single active consumer cancels, until something else
    /// makes it look.
    pub stalls_after_cancel: bool,
    /// Whether a channel that crashes on a stale queue does so only after it has subscribed.
    pub stale_channel_subscribes: bool,

    pub(super) wording: Wording,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ConsumerTimeouts {
    /// Once a minute a channel looks at its oldest delivery, from any type of queue, and closes if that is overdue.
    CloseChannel,
    /// A quorum queue takes back each overdue message on time, and cancels its consumer.
    CancelConsumer,
}

/// The parts of error texts that differ.
pub(super) struct Wording {
    pub quorum: &'static str,
    /// What stands before and after the stream's name.
    pub stream_without_prefetch: [&'static str; 2],
    pub stream_auto_ack: &'static str,
}

const V4_2: Rules = Rules {
    release: "4.2.5",
    classic: CLASSIC,
    quorum: QUORUM,
    stream: STREAM,

    missing_exchange_types: &[ExchangeType::ModulusHash],
    invalid_exchange_types: &["x-random"],
    most_hash_wildcards: usize::MAX,
    most_pattern_bytes: usize::MAX,
    transient_exchanges_survive_restart: true,

    fills_in_queue_type: true,
    transient_queues: true,
    master_locator_argument: true,
    passive_declare_needs_permission: false,
    argument_checks: &[],
    policy_keys: &[],

    max_body_bytes: 16 << 20,
    least_frame_bytes: 8_192,
    anonymous_login: true,
    reads_published_deaths: false,
    global_prefetch: true,
    consumer_timeouts: ConsumerTimeouts::CloseChannel,
    checks_user_id_first: false,
    routes_direct_replies: true,
    refuses_reply_bindings: false,

    tells_nack_from_reject: false,
    dead_letters_keep_failures: true,

    quorum_priorities: Priorities::TwoLevels,
    requeues_at_back: true,
    negative_limit_is_none: true,
    ranks_waiting_consumers: true,
    purges_pending_dead_letters: false,
    returns_by_tag: false,
    reverses_overflow: false,
    stalls_after_cancel: false,
    stale_channel_subscribes: true,

    wording: Wording {
        quorum: "<<\"quorum\">>",
        stream_without_prefetch: ["stream ", ""],
        stream_auto_ack: "stream",
    },
};

#[rustfmt::skip]
const V4_3: Rules = Rules {
    release: "4.3.5",
    quorum: Capabilities {
        added_arguments: &[
            "x-consumer-disconnected-timeout", "x-consumer-timeout", "x-delayed-retry-type", "x-delayed-retry-min",
            "x-delayed-retry-max",
        ],
        consumer_arguments: &["x-priority", "x-consumer-timeout"],
        counts_property_bytes: true,
        ..QUORUM
    },
    stream: Capabilities { added_arguments: &["x-stream-filter-size-bytes"], ..STREAM },

    missing_exchange_types: &[ExchangeType::Delayed],
    most_hash_wildcards: 2,
    most_pattern_bytes: 1024,

    transient_queues: false,
    master_locator_argument: false,
    passive_declare_needs_permission: true,
    argument_checks: &[("x-queue-mode", Check::Anything), ("x-queue-version", Check::Version(&[2]))],
    policy_keys: &[
        ("consumer-disconnected-timeout", false, Some(Check::Count)),
        ("delayed-retry-max", true, Some(Check::PositiveCount)),
        ("delayed-retry-min", true, Some(Check::PositiveCount)),
        ("delayed-retry-type", true, Some(Check::one_of(&["all", "failed", "returned", "disabled"]))),
        ("queue-master-locator", false, None),
    ],

    global_prefetch: false,
    consumer_timeouts: ConsumerTimeouts::CancelConsumer,
    refuses_reply_bindings: true,
    tells_nack_from_reject: true,

    quorum_priorities: Priorities::Strict,
    requeues_at_back: false,
    purges_pending_dead_letters: true,
    ..V4_2
};

const PROMOTIONS: Check = Check::one_of(&["always", "when-synced"]);

#[rustfmt::skip]
const V3_13: Rules = Rules {
    release: "3.13.7",
    classic: Capabilities {
        added_arguments: &[],
        consumer_arguments: &["x-cancel-on-ha-failover", "x-priority", "x-credit"],
        unsupported_policy_keys: &["queue-leader-locator"],
        ..CLASSIC
    },
    quorum: Capabilities {
        consumer_arguments: &["x-priority", "x-credit"],
        policy_wins: &["overflow", "expires"],
        default_delivery_limit: None,
        ..QUORUM
    },
    stream: Capabilities { consumer_arguments: &["x-stream-offset", "x-credit"], ..STREAM },

    missing_exchange_types: &[ExchangeType::ModulusHash, ExchangeType::LocalRandom],
    invalid_exchange_types: &[],
    transient_exchanges_survive_restart: false,

    fills_in_queue_type: false,
    argument_checks: &[("x-queue-leader-locator", Check::LEADER_LOCATOR)],
    policy_keys: &[
        ("delivery-limit", true, Some(Check::Count)),
        ("ha-mode", true, Some(Check::one_of(&["all", "exactly", "nodes"]))),
        ("ha-params", true, Some(Check::Anything)),
        ("ha-promote-on-failure", false, Some(PROMOTIONS)),
        ("ha-promote-on-shutdown", false, Some(PROMOTIONS)),
        ("ha-sync-batch-size", false, Some(Check::PositiveCount)),
        ("ha-sync-mode", true, Some(Check::one_of(&["automatic", "manual"]))),
        ("queue-master-locator", false, Some(Check::one_of(&["client-local", "min-masters", "random"]))),
    ],

    max_body_bytes: 128 << 20,
    least_frame_bytes: 4_096,
    anonymous_login: false,
    reads_published_deaths: true,
    checks_user_id_first: true,
    routes_direct_replies: false,
    dead_letters_keep_failures: false,

    quorum_priorities: Priorities::Ignored,
    negative_limit_is_none: false,
    ranks_waiting_consumers: false,
    returns_by_tag: true,
    reverses_overflow: true,
    stalls_after_cancel: true,
    stale_channel_subscribes: false,

    wording: Wording { quorum: "quorum", stream_without_prefetch: ["'", "'"], stream_auto_ack: "stream queues" },
    ..V4_2
};
