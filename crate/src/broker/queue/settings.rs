//! What a queue's arguments and policies come to.

use std::rc::Rc;

use super::Queue;
use super::arguments::parse_age;
use crate::broker::policy::lower_limit;
use crate::time::{MILLISECOND, Micros};
use crate::value::Value;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overflow {
    #[default]
    DropHead,
    RejectPublish,
    RejectPublishDlx,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub message_ttl: Option<Micros>,
    /// How long it may go unused.
    pub expires: Option<Micros>,
    pub max_length: Option<u64>,
    pub max_bytes: Option<u64>,
    pub overflow: Overflow,
    /// No exchange of this name need exist.
    pub dead_letter_exchange: Option<Rc<str>>,
    pub dead_letter_routing_key: Option<Rc<str>>,
    /// Whether at-least-once dead-lettering is in effect, which needs `reject-publish` too.
    pub at_least_once: bool,
    pub delivery_limit: Option<u64>,
    pub max_priority: Option<u8>,
    /// A stream's retention by age.
    pub max_age: Option<Micros>,
    pub segment_bytes: Option<u64>,
}

impl Settings {
    pub(super) fn of(queue: &Queue) -> Self {
        let argument = |name: &str| queue.arguments.get(&format!("x-{name}"));
        let capabilities = queue.kind.capabilities();
        let policy_first = |name| queue.policy.get(name).or(argument(name));
        let argument_first = |name| argument(name).or(queue.policy.get(name));
        let policy_wins = |name| capabilities.policy_wins.contains(&name);
        let lower = |name| {
            let [argument, policy] =
                [argument(name), queue.policy.get(name)].map(|value| value?.as_integer());
            argument.zip(policy).map(|(a, b)| lower_limit(a, b)).or(argument).or(policy)
        };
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
        Self {
            message_ttl: duration("message-ttl"),
            expires: duration("expires"),
            max_length: size(lower("max-length")),
            max_bytes: size(if policy_wins("max-length-bytes") {
                policy_first("max-length-bytes").and_then(Value::as_integer)
            } else {
                lower("max-length-bytes")
            }),
            overflow,
            dead_letter_exchange: text("dead-letter-exchange").map(Rc::from),
            dead_letter_routing_key: text("dead-letter-routing-key").map(Rc::from),
            at_least_once: text("dead-letter-strategy") == Some("at-least-once")
                && text("dead-letter-exchange").is_some()
                && overflow == Overflow::RejectPublish,
            delivery_limit: size(lower("delivery-limit").or(capabilities.default_delivery_limit)),
            // Asking for no priorities still gives two.
            max_priority: size(lower("max-priority")).map(|most| most.clamp(1, 255) as u8),
            max_age: policy_first("max-age").and_then(Value::as_text).and_then(parse_age),
            segment_bytes: size(policy_first("stream-max-segment-size-bytes").and_then(Value::as_integer)),
        }
    }
}
