//! One file a rule. A rule's code is its file's name, and docs/checks.md describes each.

mod borrowed_key;
mod doubled_backslash;
mod dropping_cycle;
mod duplicate_delivery;
mod endless_retry;
mod expired_message;
mod expiring_queue;
mod global_prefetch;
mod growing_queue;
mod held_messages;
mod idle_policy;
mod idle_priorities;
mod ignored_setting;
mod key_on_fanout;
mod leaky_alternate;
mod long_exchange_chain;
mod long_retry_ladder;
mod lookalike_names;
mod lost_by_consumer;
mod lost_in_run;
mod many_hashes;
mod match_outside_headers;
mod missing_exchange;
mod nacked_publish;
mod no_dead_letter_exchange;
mod queue_mode;
mod refusal;
mod shadowed_policy;
mod shared_reply_queue;
mod skipped_header;
mod space_in_key;
mod tied_policies;
mod transient_messages;
mod transient_queue;
mod unanswered_request;
mod unbound_exchange;
mod unconsumed_queue;
mod unknown_rule;
mod unknown_user;
mod unlimited_prefetch;
mod unmatched_queue;
mod unreached_queue;
mod unroutable_dead_letter;
mod unroutable_key;
mod unsuited_policy_key;
mod wide_fanout;
mod wildcard_inside_word;
mod wildcard_on_direct;

use super::context::LintContext;
use super::findings::Rule;
use crate::probe::{Evidence, Incident, Unrouted};

macro_rules! rules {
    ($($rule:ident,)*) => {
        /// Causes come before their symptoms.
        pub const ALL: &[Rule] = &[$((stringify!($rule), $rule::check)),*];
    };
}

rules! {
    missing_exchange,
    unbound_exchange,
    leaky_alternate,
    wildcard_on_direct,
    wildcard_inside_word,
    space_in_key,
    borrowed_key,
    match_outside_headers,
    skipped_header,
    refusal,
    unroutable_key,
    unroutable_dead_letter,
    dropping_cycle,
    expiring_queue,
    lost_by_consumer,
    held_messages,
    duplicate_delivery,
    shared_reply_queue,
    unanswered_request,
    key_on_fanout,
    unreached_queue,
    unmatched_queue,
    unconsumed_queue,
    no_dead_letter_exchange,
    endless_retry,
    ignored_setting,
    lost_in_run,
    nacked_publish,
    expired_message,
    growing_queue,
    lookalike_names,
    tied_policies,
    unsuited_policy_key,
    shadowed_policy,
    doubled_backslash,
    idle_policy,
    unknown_user,
    transient_messages,
    unlimited_prefetch,
    idle_priorities,
    wide_fanout,
    long_exchange_chain,
    long_retry_ladder,
    transient_queue,
    queue_mode,
    global_prefetch,
    many_hashes,
    unknown_rule,
}

crate::phrases! {
    refused_by_next_version() = "RabbitMQ 4.3 refuses this.", "RabbitMQ 4.3 会拒绝这种用法。";
    kept() = "With at-least-once dead-lettering they stay in the queue, and block the dead letters behind them.", "在至少一次的死信投递下，它们会留在队列里，并挡住后面的死信。";
}

/// The incidents in which a message reaches no queue.
fn unrouted<'a>(context: &LintContext<'a>) -> impl Iterator<Item = (&'a Incident, &'a Unrouted)> {
    context.outcome.incidents.iter().filter_map(|incident| match &incident.evidence {
        Evidence::Unrouted(unrouted) => Some((incident, &**unrouted)),
        _ => None,
    })
}

mod prelude {
    pub(super) use crate::broker::{Destination, DropReason, ExchangeId, ExchangeType, QueueType, topic};
    pub(super) use crate::lint::Severity::{self, Advice, Fault, Risk};
    pub(super) use crate::lint::context::LintContext;
    pub(super) use crate::lint::findings::Findings;
    pub(super) use crate::lint::fixes::{self, Candidate, shown};
    pub(super) use crate::probe::IncidentKind::*;
    pub(super) use crate::probe::{BindingView, Evidence, Location, QueueView};
    pub(super) use crate::scenario::{AckMode, Edit, FieldName, Literal, NodeKey, NodeKind, OnFail};
    pub(super) use crate::text::Phrase;
}
