//! What a queue's arguments and policies come to.

use std::rc::Rc;

use super::arguments::parse_age;
use super::{Queue, QueueType};
use crate::broker::policy::lower_limit;
use crate::broker::{Broker, DropReason, QueueId};
use crate::time::{MILLISECOND, Micros};
use crate::value::Value;

const DEFAULT_DELIVERY_LIMIT: i64 = 20;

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
    /// Asked for, and in effect, which needs `reject-publish` too.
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
        let argument_first = |name| argument(name).or(queue.policy.get(name));
        let policy_first = |name| queue.policy.get(name).or(argument(name));
        let lower = |name| {
            let [argument, policy] =
                [argument(name), queue.policy.get(name)].map(|value| value?.as_integer());
            argument.zip(policy).map(|(a, b)| lower_limit(a, b)).or(argument).or(policy)
        };
        let size = |number: Option<i64>| u64::try_from(number?).ok();
        let duration = |name| size(lower(name)).map(|milliseconds| milliseconds.saturating_mul(MILLISECOND));
        let text = |name| argument_first(name).and_then(Value::as_text);

        let quorum = queue.kind == QueueType::Quorum;
        let overflow = if quorum { policy_first("overflow") } else { argument_first("overflow") };
        let overflow = match overflow.and_then(Value::as_text) {
            Some("reject-publish") => Overflow::RejectPublish,
            Some("reject-publish-dlx") if !quorum => Overflow::RejectPublishDlx,
            _ => Overflow::DropHead,
        };
        Self {
            message_ttl: duration("message-ttl"),
            expires: duration("expires"),
            max_length: size(lower("max-length")),
            max_bytes: size(match queue.kind {
                QueueType::Stream => policy_first("max-length-bytes").and_then(Value::as_integer),
                _ => lower("max-length-bytes"),
            }),
            overflow,
            dead_letter_exchange: text("dead-letter-exchange").map(Rc::from),
            dead_letter_routing_key: text("dead-letter-routing-key").map(Rc::from),
            at_least_once: text("dead-letter-strategy") == Some("at-least-once")
                && text("dead-letter-exchange").is_some()
                && overflow == Overflow::RejectPublish,
            delivery_limit: size(lower("delivery-limit").or(quorum.then_some(DEFAULT_DELIVERY_LIMIT))),
            // Asking for no priorities still gives two.
            max_priority: size(lower("max-priority")).map(|most| most.clamp(1, 255) as u8),
            max_age: policy_first("max-age").and_then(Value::as_text).and_then(parse_age),
            segment_bytes: size(policy_first("stream-max-segment-size-bytes").and_then(Value::as_integer)),
        }
    }
}

impl Broker {
    /// Puts a queue's arguments and policies into effect, on the messages that already wait too.
    pub(in crate::broker) fn refresh_settings(&mut self, id: QueueId) {
        let queue = &mut self.queues[id];
        let had_room = queue.is_well_below_limit();
        let new = Settings::of(queue);
        queue.last_death = None;
        queue.timers.head = None;
        if queue.kind == QueueType::Classic {
            // It takes on the new length, then the new size, while its overflow is still the old one.
            let Settings { overflow, max_bytes, .. } = queue.settings;
            for max_bytes in [max_bytes, new.max_bytes] {
                self.queues[id].settings = Settings { overflow, max_bytes, ..new.clone() };
                self.drop_head(id);
            }
        }
        if new.max_length.is_none() && new.max_bytes.is_none() {
            self.queues[id].tell_publishers(false);
        }
        if new.at_least_once {
            self.retry_retained(id);
        } else {
            self.drop_retained(id, DropReason::DeadLetterUnroutable);
        }
        self.queues[id].settings = new;
        self.apply_retention(id);
        self.touch(id);
        self.run_queue(id, had_room);
    }
}
