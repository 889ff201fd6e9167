use rustc_hash::{FxHashMap, FxHashSet};

use super::prelude::*;
use crate::explain::{self, KeyTest, Remedy};
use crate::probe::{Item, Unrouted};

crate::phrases! {
    problem(key, exchange) = "The key {key} reaches no queue from {exchange}.", "路由键 {key} 从 {exchange} 到不了任何队列。";
    no_such_queue(key) = "The key {key} names no queue for the default exchange to deliver to.", "路由键 {key} 不是任何队列的名称，默认交换机无处可投。";
    dropped() = "These messages are dropped, and the publisher is still told that all went well.", "这些消息会被丢弃，而生产者仍会收到成功的确认。";
    dropped_unnoticed() = "These messages are dropped, and the publisher is not told.", "这些消息会被丢弃，而生产者不会得到通知。";
    returned() = "These messages come back to the publisher.", "这些消息会被退回给生产者。";
    by_headers(headers, exchange) = "A message with the headers {headers} reaches no queue from {exchange}.", "带有消息头 {headers} 的消息从 {exchange} 到不了任何队列。";
}

/// With more unroutable keys than this, the cause is taken to be the exchange's bindings and not each key.
const MOST_TYPOS: usize = 3;

pub fn check(context: &LintContext, findings: &mut Findings) {
    let incidents = || {
        super::unrouted(context)
            .filter(|(incident, _)| matches!(incident.kind, Dropped(DropReason::Unroutable) | Returned))
    };
    let mut keys = FxHashMap::<_, FxHashSet<_>>::default();
    incidents()
        .for_each(|(_, unrouted)| _ = keys.entry(unrouted.exchange).or_default().insert(&unrouted.probe.key));
    let mut told = FxHashSet::default();
    for (incident, unrouted) in incidents()
        .filter(|(incident, one)| told.insert((incident.location.line, one.exchange, &one.probe.key)))
    {
        let (exchange, key) =
            (&*context.broker().exchange(unrouted.exchange).name, shown(&unrouted.probe.key));
        let problem = match unrouted.unmatched.iter().any(|id| context.matcher(*id) == ExchangeType::Headers)
        {
            _ if exchange.is_empty() => no_such_queue(&key),
            true => by_headers(Literal::from(&*unrouted.probe.headers).to_string(), exchange),
            false => problem(&key, exchange),
        };
        let (severity, consequence) = match incident.kind {
            Returned => (Risk, returned()),
            _ => {
                let mut unconfirmed = context.scenario.producers.iter().filter(|producer| !producer.confirms);
                let is_unconfirmed = unconfirmed.any(|producer| producer.line == incident.location.line);
                (
                    if unrouted.is_partial { Risk } else { Fault },
                    if is_unconfirmed { dropped_unnoticed() } else { dropped() },
                )
            }
        };
        if findings.add_symptom(unrouted, severity, incident, &problem) {
            continue;
        }
        let are_few = keys[&unrouted.exchange].len() <= MOST_TYPOS;
        let cause = format!("{:?} {}", unrouted.exchange, if are_few { &key } else { "" });
        let mut added =
            findings.add_by_cause(cause, severity, incident.location.clone(), problem, consequence);
        if are_few && context.document.is_some() {
            for fix in typo_fixes(context, &incident.location, unrouted).unwrap_or_default() {
                added = added.fix(|| Some(Candidate::new(fix.label, vec![fix.edit])));
            }
        } else if are_few {
            // A fix may exist, and the report has to say that none was tried.
            added.fix(|| None);
        }
    }
}

/// Only a miss that looks like a typo has an obvious fix.
fn typo_fixes(context: &LintContext, sender: &Location, unrouted: &Unrouted) -> Option<Vec<explain::Fix>> {
    let (broker, probe) = (context.broker(), &unrouted.probe);
    let exchange = broker.exchange(unrouted.exchange);
    let test =
        KeyTest::new(broker, &broker.vhost(exchange.vhost).name, &exchange.name, &probe.key, &probe.headers)
            .ok()?;
    let missed = test.nearest_miss()?;
    let mut explanation = Some(test.explain(&missed)).filter(|explanation| explanation.is_typo)?;
    // The side that spells the queue's name is taken to be right. Failing that, a consumer's key is suspected first.
    let is_bound_by_name = explanation.remedies.iter().any(
        |remedy| matches!(remedy, Remedy::Bind { instead_of: Some(old), .. } if old.routing_key == missed.name),
    );
    let is_consumer = sender.item.node().is_some_and(|node| node.kind == NodeKind::Consumer);
    if is_bound_by_name || (is_consumer && *missed.name != *probe.key) {
        crate::sort::by_key(&mut explanation.remedies, |remedy| !matches!(remedy, Remedy::Resend { .. }));
    }
    for remedy in &mut explanation.remedies {
        if let (Remedy::Resend { sender: unknown, .. }, Item::Node(node)) = (remedy, &sender.item) {
            *unknown = Some(node.clone());
        }
    }
    Some(explanation.remedies.iter().flat_map(|remedy| remedy.untried_fixes(context.scenario)).collect())
}
