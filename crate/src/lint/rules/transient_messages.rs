use rustc_hash::FxHashSet;

use super::prelude::*;

crate::phrases! {
    problem(queue) = "Transient messages go to the durable queue {queue}.", "非持久化的消息被送进了持久化队列 {queue}。";
    consequence() = "After a restart the queue is back, and they are not.", "重启之后队列还在，这些消息却没了。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let mut told = FxHashSet::default();
    for publication in
        context.outcome.publications.iter().filter(|publication| !publication.messages.persistent)
    {
        let (sender, mut queues) =
            (&publication.sender, publication.queues.iter().filter_map(|id| context.queue(*id)));
        if let Some(queue) = queues.find(|queue| {
            queue.live.kind == QueueType::Classic && queue.spec.durable && !queue.is_temporary()
        }) && told.insert(sender.line)
        {
            findings
                .add(Risk, Location::clone(sender), problem(queue.name), consequence())
                .fix(|| fixes::clear(context, sender.line, FieldName::Transient));
        }
    }
}
