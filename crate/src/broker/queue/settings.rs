//! What a queue's arguments and policies come to.

use std::rc::Rc;

use super::{DelayedRetry, Queue};
use crate::broker::DEFAULT_CONSUMER_TIMEOUT;
use crate::broker::check::parse_age;
use crate::broker::policy::lower_limit;
use crate::time::{MILLISECOND, Micros};
use crate::value::Value;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum Overflow {
    #[default]
    DropHead,
    RejectPublish,
    RejectPublishDlx,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Settings {
    pub message_ttl: Option<Micros>,
    /// How long it may go unused.
    pub expires: Option<Micros>,
    pub max_length: Option<u64>,
    pub max_bytes: Option<u64>,
    /// Whether `max_bytes` counts properties and headers as well as bodies.
    pub counts_property_bytes: bool,
    pub overflow: Overflow,
    /// No exchange of this name need exist.
    pub dead_letter_exchange: Option<Rc<str>>,
    pub dead_letter_routing_key: Option<Rc<str>>,
    /// Whether at-least-once dead-lettering is in effect, which needs `reject-publish` too.
    pub at_least_once: bool,
    pub delivery_limit: Option<u64>,
    pub delayed_retry: Option<DelayedRetry>,
    /// How long a delivery may stay unacknowledged, unless its consumer has a timeout of its own.
    pub consumer_timeout: Option<Micros>,
    pub max_priority: Option<u8>,
    /// A stream's retention by age.
    pub max_age: Option<Micros>,
    pub segment_bytes: Option<u64>,
}

impl Settings {
    pub(super) fn of(queue: &Queue) -> Self {
        let argument = |name: &str| queue.arguments.get(&format!("x-{name}"));
        let capabilities = queue.capabilities();
        let rules = queue.version.rules();
        let policy_first = |name| queue.policy.get(name).or(argument(name));
        let argument_first = |name| argument(name).or(queue.policy.get(name));
        let policy_wins = |name| capabilities.policy_wins.contains(&name);
        let integers = |name| [argument(name), queue.policy.get(name)].map(|value| value?.as_integer());
        let combined = |name, combine: fn(i64, i64) -> i64| match integers(name) {
            [Some(_), Some(policy)] if policy_wins(name) => Some(policy),
            [Some(argument), Some(policy)] => Some(combine(argument, policy)),
            [argument, policy] => argument.or(policy),
        };
        let lower = |name| combined(name, i64::min);
        let size = |number: Option<i64>| u64::try_from(number?).ok();
        let duration = |name| size(lower(name)).map(|milliseconds| milliseconds.saturating_mul(MILLISECOND));
        let text = |name| argument_first(name).and_then(Value::as_text);

        let overflow =
            if policy_wins("overflow") { policy_first("overflow") } else { argument_first("overflow") };
        let overflow = match overflow.and_then(Value::as_text) {
            Some("reject-publish") => Overflow::RejectPublish,
            Some("reject-publish-dlx") if capabilities.reject_publish_dlx => Overflow::RejectPublishDlx,
            _ => Overflow::DropHead,
        };
        let delivery_limit = if rules.negative_limit_is_none {
            combined("delivery-limit", lower_limit)
        } else {
            lower("delivery-limit").map(|limit| limit.max(0))
        };
        Self {
            message_ttl: duration("message-ttl"),
            expires: duration("expires"),
            max_length: size(lower("max-length")),
            max_bytes: size(lower("max-length-bytes")),
            counts_property_bytes: capabilities.counts_property_bytes,
            overflow,
            dead_letter_exchange: text("dead-letter-exchange").map(Rc::from),
            dead_letter_routing_key: text("dead-letter-routing-key").map(Rc::from),
            at_least_once: text("dead-letter-strategy") == Some("at-least-once")
                && text("dead-letter-exchange").is_some()
                && overflow == Overflow::RejectPublish,
            delivery_limit: size(delivery_limit.or(capabilities.default_delivery_limit)),
            delayed_retry: policy_first("delayed-retry-type")
                .and_then(Value::as_text)
                .filter(|_| capabilities.takes_argument("x-delayed-retry-type"))
                .and_then(|kind| {
                    DelayedRetry::new(kind, duration("delayed-retry-min"), duration("delayed-retry-max"))
                }),
            consumer_timeout: match (lower("consumer-timeout"), argument("consumer-timeout")) {
                _ if !queue.version.has_consumer_timeout(queue.kind) => None,
                (Some(_), _) => Some(duration("consumer-timeout").unwrap_or(0)),
                // An argument that is no integer switches the timeout off.
                (None, argument) => argument.is_none().then_some(DEFAULT_CONSUMER_TIMEOUT),
            },
            // The broker takes a maximum of 0 as 1.
            max_priority: size(lower("max-priority")).map(|most| most.clamp(1, 255) as u8),
            max_age: policy_first("max-age").and_then(Value::as_text).and_then(parse_age),
            segment_bytes: size(policy_first("stream-max-segment-size-bytes").and_then(Value::as_integer)),
        }
    }
}
