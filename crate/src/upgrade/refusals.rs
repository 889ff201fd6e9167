//! What one version refuses and the other accepts.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::comparison::{Comparison, Differences, locations};
use super::{Effect, delayed_exchange, policies, wildcards};
use crate::broker::{Command, ExchangeType, Refusal};
use crate::lint::context::LintContext;
use crate::lint::fixes::{self, Candidate};
use crate::probe::{Evidence, Item, Location, Outcome};
use crate::scenario::{FieldName, Kind, NodeKind};
use crate::text::Phrase;

crate::phrases! {
    transient_queue() = "A queue must be durable or exclusive.", "队列必须是持久化的或独占的。";
    queue_argument() = "An argument of the queue is no longer accepted.", "队列的某个参数不再被接受。";
    policy_key(name) = "The policy {name} has a key that no longer exists. It cannot be set, and a definitions file that has it cannot be imported. An upgrade in place keeps it until it is removed.", "策略 {name} 含有已不存在的键。它无法再被设置，含有它的 definitions 文件也无法导入。原地升级会保留它，直到它被删除。";
    delayed_plugin() = "The delayed-message plugin cannot run. Wait in queues with a TTL, or use a quorum queue's delayed retry.", "延迟消息插件无法运行。请改用带 TTL 的队列来等待，或使用仲裁队列的延迟重试。";
    accepted(from, to) = "RabbitMQ {from} refuses this, and {to} accepts it.", "RabbitMQ {from} 会拒绝这种用法，而 {to} 会接受。";
    broker_says(text) = "{text}", "{text}";
}

/// The feature that RabbitMQ names when it refuses a transient queue.
const TRANSIENT_QUEUES: &str = "transient_nonexcl_queues";
const MASTER_LOCATOR: &str = "x-queue-master-locator";

pub fn find(comparison: &Comparison, differences: &mut Differences) {
    let ([from, to], new) = (comparison.names(), comparison.new);
    let (before, after) = (refusals(comparison.old), refusals(new.outcome));
    for (line, item, refusal) in only_in(&after, &before) {
        let (summary, alternatives) = explain(new, line, item, refusal);
        differences.add(
            ("refused", Effect::Refused, summary),
            item.clone(),
            Some(said(refusal)),
            alternatives,
        );
    }
    // The simulation takes a policy that an earlier upgrade left, but no broker would take it again.
    for rule in new.scenario.rules.iter().filter(|rule| !after.contains_key(&rule.line)) {
        if let Command::PolicySet(policy) = &rule.command
            && policy.has_mirroring_keys_unknown_to(new.scenario.version)
        {
            differences.add(
                ("refused", Effect::Refused, policy_key(&policy.name)),
                Location::rule(rule.line, Kind::Policy, &policy.vhost, &policy.name).item,
                None,
                policies::without_unknown_keys(new, rule.line).unwrap_or_default(),
            );
        }
    }
    for (_, item, refusal) in only_in(&before, &after) {
        differences.add(
            ("accepted", Effect::Changed, accepted(from, to)),
            item.clone(),
            Some(said(refusal)),
            [],
        );
    }
}

/// The first line says what is wrong. Any others are advice on the broker's configuration.
fn said(refusal: &Refusal) -> Phrase {
    broker_says(refusal.to_string().lines().next().unwrap_or_default())
}

/// What the broker refuses, by line number.
type Refusals<'a> = BTreeMap<usize, (Item, &'a Refusal)>;

fn refusals<'a>(outcome: &'a Outcome) -> Refusals<'a> {
    let items: FxHashMap<_, _> = locations(outcome.topology.scenario).map(|at| (at.line, at.item)).collect();
    let in_the_run = outcome.incidents.iter().filter_map(|incident| match &incident.evidence {
        Evidence::Refusal(refusal) => Some((incident.location.line, refusal)),
        _ => None,
    });
    let declared = outcome.topology.simulation.refused().iter();
    in_the_run
        .chain(declared.filter_map(|refused| Some((refused.line?, &refused.refusal))))
        .filter(|(_, refusal)| !matches!(refusal, Refusal::ConsumerTimedOut { .. }))
        .filter_map(|(line, refusal)| Some((line, (items.get(&line)?.clone(), refusal))))
        .collect()
}

/// Leaves out what is refused only because it needs an exchange or a queue that was.
fn only_in<'a>(own: &'a Refusals, other: &Refusals) -> Vec<(usize, &'a Item, &'a Refusal)> {
    let shared: FxHashSet<_> = other.values().map(|(item, _)| item).collect();
    let own = own.iter().filter(|(_, (item, _))| !shared.contains(item));
    let mut found: Vec<_> = own.map(|(line, (item, refusal))| (*line, item, *refusal)).collect();
    let is_cause = |(_, _, refusal): &(usize, &Item, &Refusal)| !matches!(refusal, Refusal::NotFound { .. });
    if found.iter().any(is_cause) {
        found.retain(is_cause);
    }
    found
}

fn explain(
    new: &LintContext,
    line: usize,
    item: &Item,
    refusal: &Refusal,
) -> (Phrase, Vec<Option<Candidate>>) {
    let removing =
        |argument: &str| match Kind::Queue.fields().iter().find(|field| field.argument == Some(argument)) {
            Some(field) => fixes::clear(new, line, field.name),
            None => {
                Some(Candidate::new(fixes::clearing(argument), fixes::remove_argument(new, line, argument)?))
            }
        };
    let is_queue = matches!(item, Item::Node(node) if node.kind == NodeKind::Queue);
    match (refusal, item) {
        (Refusal::DeprecatedFeature { feature: TRANSIENT_QUEUES }, _) => {
            (transient_queue(), vec![fixes::clear(new, line, FieldName::Transient)])
        }
        (Refusal::DeprecatedFeature { .. }, _) if is_queue => {
            (queue_argument(), vec![removing(MASTER_LOCATOR)])
        }
        (Refusal::InvalidArgument { argument, .. } | Refusal::UnsupportedArgument { argument, .. }, _)
            if is_queue =>
        {
            (queue_argument(), vec![removing(argument)])
        }
        (Refusal::UnknownPolicyKey { .. }, Item::Rule { name, .. }) => {
            (policy_key(name), policies::without_unknown_keys(new, line).unwrap_or_default())
        }
        (Refusal::UnknownExchangeType { name }, Item::Node(exchange))
            if name == ExchangeType::Delayed.name() =>
        {
            (delayed_plugin(), vec![delayed_exchange::replace(new, exchange)])
        }
        (Refusal::TooManyWildcards { key, most, .. }, _) => {
            (refusal.explanation(), vec![wildcards::reduce(new, line, key, *most)])
        }
        _ => (refusal.explanation(), Vec::new()),
    }
}
