use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::broker::{Refusal, ResourceKind};
use crate::probe::Item;
use crate::scenario::{Action, Claim};

crate::phrases! {
    publishes(producer) = "The broker refuses what {producer} publishes.", "broker 拒绝了 {producer} 发布的消息。";
    disconnected(consumer) = "The broker refuses {consumer}, which then gets no messages until it connects again.", "broker 拒绝了 {consumer}，它在重新连接之前收不到消息。";
    shovel(name) = "The broker refuses the shovel {name}, which stops.", "broker 拒绝了 Shovel {name}，它因此停止。";
    statement(line) = "The broker refuses {line}.", "broker 拒绝了 {line}。";
    consequence(explanation, text) = "{explanation} The broker says: {text}", "{explanation}broker 的原话：{text}";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let scenario = context.scenario;
    let claims = scenario.expectations.iter().flat_map(|expectation| &expectation.claims);
    let expected: FxHashSet<_> = claims
        .filter_map(|claim| if let Claim::Refusal(words) = claim { Some(words) } else { None })
        .collect();
    let deleted: FxHashSet<_> = (scenario.timeline.iter())
        .filter_map(|timed| if let Action::Delete { node, .. } = &timed.action { Some(node) } else { None })
        .filter(|node| node.kind == NodeKind::Queue)
        .map(|node| &*node.name)
        .collect();
    for incident in context.incidents(&[Refused]) {
        let Evidence::Refusal(refusal) = &incident.evidence else { continue };
        let (text, item) = (refusal.to_string(), &incident.location.item);
        let is_deleted = matches!(refusal, Refusal::NotFound { resource } if resource.kind == ResourceKind::Queue && deleted.contains(&*resource.name));
        if is_deleted || expected.iter().any(|words| text.contains(*words)) {
            continue;
        }
        let problem = match item {
            Item::Node(node) if node.kind == NodeKind::Producer => publishes(&node.name),
            Item::Node(node) if node.kind == NodeKind::Consumer => disconnected(&node.name),
            Item::Rule { name, .. } => shovel(name),
            _ => statement(item.to_string()),
        };
        findings
            .add(Fault, incident.location.clone(), problem, consequence(refusal.explanation(), text))
            .fix(|| {
                let consumer =
                    scenario.consumers.iter().find(|consumer| consumer.line == incident.location.line)?;
                fixes::share_prefetch(context, consumer)
            });
    }
}
