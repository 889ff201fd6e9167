//! What each kind of work costs, in units of effort. One unit is about one hop of routing.
//!
//! A search through a list costs one unit for each item, and a pattern one for each of its steps.

use super::{Binding, Message};

/// Making a copy of a message, or delivering one.
pub const COPY: u64 = 8;
/// Copying one header.
pub const HEADER_COPY: usize = 16;
/// One command that a simulation gives the broker.
pub const COMMAND: usize = 100;
/// Each object and each copy that a restart looks at.
pub const RESTART_ITEM: usize = 32;
/// Checking whether a policy suits the type of a queue or an exchange.
pub const POLICY_CHECK: usize = 8;
/// Putting a policy into effect on one queue or exchange.
pub const POLICY_CHANGE: usize = 300;
/// Checking whether a policy picks an upstream, or one member of an upstream set.
pub const UPSTREAM_CHECK: usize = 8;
pub const FEDERATION_LINK: usize = 200;
pub const SHOVEL_START: usize = 400;

/// One step of background work, such as a hop of a dead letter. It is dear because such work can loop.
pub const STEP: usize = 16;
/// Publishing on the broker's own behalf, beside the routing and the message's size.
pub const FORWARD: usize = 8 * STEP;
pub const SHOVEL_RECONNECT: usize = SHOVEL_START * STEP;
/// The background work that counts as one timer against a `wait`.
pub const TIMER: u64 = 16 * STEP as u64;

pub fn dead_letter(content: &Message) -> usize {
    STEP * (1 + content.deaths.len() + content.headers.len() / 8)
}

/// Building so many bytes of headers and keys.
pub fn build(bytes: usize) -> usize {
    STEP * (bytes / 256)
}

/// Looking through so many policies for those whose literal letters are in the name.
pub fn policy_prefilter(name: &str, policies: usize) -> usize {
    name.len() / 4 + policies / 2
}

/// The background share of matching a policy's pattern in so many steps.
pub fn policy_pattern(steps: u64) -> usize {
    STEP * (steps / 32) as usize
}

/// Comparing a message with a headers binding. Most have a few conditions, and cost one hop.
pub fn headers_match(conditions: usize) -> usize {
    if conditions > 8 { 8 * conditions } else { 1 }
}

/// Adding a binding to a federation link's index.
pub fn index_binding(binding: &Binding) -> usize {
    8 * (1 + binding.arguments.len()) + binding.routing_key.len()
}

/// Taking a consumer off a queue that has so many others.
pub fn unsubscribe(others: usize) -> usize {
    others / 8
}
