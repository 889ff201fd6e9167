use super::prelude::*;
use crate::probe::Gap;

crate::phrases! {
    problem(queue) = "No binding leads to {queue}.", "没有任何绑定通向 {queue}。";
    stays_empty() = "Nothing publishes to it by name either, so it stays empty.", "也没有谁按名称向它发布，所以它永远是空的。";
    only_by_name() = "It gets only what is published to the default exchange with its name as the key.", "它只能收到以它的名称为路由键、发往默认交换机的消息。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let is_unreached = |queue: &QueueView| {
        !context.input(queue.id).routed
            && context.bindings_to(Destination::Queue(queue.id)).next().is_none()
            && !context.unsimulated.inlets.contains(&queue.spec.key)
    };
    let unreached: Vec<_> = context.queues().filter(is_unreached).collect();
    let (severity, consequence) = match context.has_traffic() {
        // Probes that were cut short may have been on their way.
        _ if context.outcome.gaps.contains(&Gap::Probes) => return,
        true => (Risk, stays_empty()),
        // Where more than a few queues have no binding, publishing by name is the house style.
        false if unreached.len() * 10 <= context.queues().count() => (Advice, only_by_name()),
        false => return,
    };
    for queue in unreached {
        findings.add(severity, queue.location(), problem(queue.name), consequence.clone());
    }
}
