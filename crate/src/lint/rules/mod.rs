//! One file a rule. A rule's name is its file's, and docs/checks.md describes each.

mod dropping_cycle;
mod endless_retry;
mod global_prefetch;
mod idle_policy;
mod idle_priorities;
mod key_on_fanout;
mod long_exchange_chain;
mod long_retry_ladder;
mod lookalike_names;
mod many_hashes;
mod match_outside_headers;
mod missing_exchange;
mod no_dead_letter_exchange;
mod queue_mode;
mod shadowed_policy;
mod skipped_header;
mod space_in_key;
mod tied_policies;
mod transient_messages;
mod transient_queue;
mod unbound_exchange;
mod unconsumed_queue;
mod unlimited_prefetch;
mod unmatched_queue;
mod unreached_queue;
mod unroutable_dead_letter;
mod unroutable_key;
mod unsuited_policy_key;
mod wide_fanout;
mod wildcard_inside_word;
mod wildcard_on_direct;

use super::Report;
use super::survey::Survey;

type Check = fn(&Survey, &mut Report);

macro_rules! rules {
    ($($rule:ident,)*) => {
        /// Causes come before their symptoms.
        pub const ALL: &[(&str, Check)] = &[$((stringify!($rule), $rule::check)),*];
    };
}

rules! {
    missing_exchange,
    unbound_exchange,
    wildcard_on_direct,
    wildcard_inside_word,
    space_in_key,
    match_outside_headers,
    skipped_header,
    unroutable_key,
    unroutable_dead_letter,
    dropping_cycle,
    key_on_fanout,
    unreached_queue,
    unmatched_queue,
    unconsumed_queue,
    no_dead_letter_exchange,
    endless_retry,
    lookalike_names,
    tied_policies,
    unsuited_policy_key,
    shadowed_policy,
    idle_policy,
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
}

crate::phrases! {
    refused_by_next_version() = "RabbitMQ 4.3 refuses this.", "RabbitMQ 4.3 会拒绝这种用法。";
}

mod prelude {
    pub(super) use crate::broker::{Destination, ExchangeId, ExchangeType, QueueType, topic};
    pub(super) use crate::lint::Severity::{Advice, Fault, Risk};
    pub(super) use crate::lint::fixes::{self, shown};
    pub(super) use crate::lint::survey::{QueueView, Survey, names_around};
    pub(super) use crate::lint::{Fix, Report, Spot};
    pub(super) use crate::scenario::{AckMode, Edit, FieldName, Kind, LinkKind, Literal, NodeKey, NodeKind};
}
