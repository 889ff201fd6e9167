use rustc_hash::FxHashSet;

use super::prelude::*;

crate::phrases! {
    problem(queue) = "Nobody consumes from {queue}.", "没有消费者从 {queue} 取消息。";
    consequence() = "It has no TTL or limit either, so it grows until the broker runs out of room.", "它也没有 TTL 或长度限制，会一直增长到 broker 耗尽空间。";
    add_consumer() = "Add a consumer", "添加一个消费者";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    // Only what is published counts. What a consumer republishes into a queue that nobody reads is being parked.
    let filling: FxHashSet<_> =
        context.outcome.publications.iter().flat_map(|publication| &publication.queues).collect();
    for queue in context.queues().filter(|queue| filling.contains(&queue.id) && !context.is_read(queue.id)) {
        let settings = &queue.live.settings;
        let limits = [
            settings.message_ttl,
            settings.max_length,
            settings.max_bytes,
            settings.expires,
            settings.max_age,
        ];
        if limits.iter().all(Option::is_none) {
            findings.add(Risk, queue.location(), problem(queue.name), consequence()).fix(|| {
                let consumer = fixes::unused(
                    context,
                    NodeKind::Consumer,
                    &queue.spec.key,
                    &format!("{}.worker", queue.name),
                )?;
                let statement = fixes::declare(&consumer)
                    .with(FieldName::Queues, Literal::text(queue.name))
                    .with(FieldName::Prefetch, Literal::text("1"))
                    .with(FieldName::Work, Literal::text("100ms"));
                Some(Candidate::new(add_consumer(), vec![Edit::Add(statement)]))
            });
        }
    }
}
