use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::probe::Gap;

crate::phrases! {
    problem(key, queue) = "No key that is published matches {key}, so {queue} stays empty.", "发布的路由键都不匹配 {key}，所以 {queue} 一直是空的。";
    consequence() = "Other queues get these messages, so nothing counts as dropped.", "其他队列收到了这些消息，所以不会计为丢弃。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    if context.outcome.gaps.contains(&Gap::Probes)
        || context.has_unfollowed_shovel()
        || !context.unsimulated.inlets.is_empty()
    {
        return;
    }
    let routed = context.outcome.publications.iter().filter(|publication| !publication.queues.is_empty());
    let busy: FxHashSet<_> = routed.map(|publication| publication.exchange).collect();
    let mut told = FxHashSet::default();
    for binding in context.bindings().filter(|binding| busy.contains(&binding.source)) {
        if let Some(queue) = context.queue_named(&binding.spec.destination)
            && matches!(
                context.broker().exchange(binding.source).kind,
                ExchangeType::Direct | ExchangeType::Topic
            )
            && !context.input(queue.id).traffic
            && !context.input(queue.id).dead_letters
            && told.insert(queue.id)
        {
            findings.add(
                Advice,
                binding.location(),
                problem(shown(&binding.spec.routing_key), queue.name),
                consequence(),
            );
        }
    }
}
