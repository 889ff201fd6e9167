use super::prelude::*;

crate::phrases! {
    problem(queue) = "Nobody consumes from {queue}.", "没有消费者从 {queue} 取消息。";
    consequence() = "It has no TTL or limit either, so it grows until the broker runs out of room.", "它也没有 TTL 或长度限制，会一直增长到 broker 耗尽空间。";
    add_consumer() = "Add a consumer", "添加一个消费者";
}

pub fn check(survey: &Survey, report: &mut Report) {
    let mut is_filling = vec![false; survey.queue_slots()];
    // What a consumer republishes into a queue that nobody reads is being parked.
    for sending in survey.sendings.iter().filter(|sending| sending.messages.is_some()) {
        sending.route.queues.iter().for_each(|id| is_filling[id.index()] = true);
    }
    survey.shovel_queues("src").for_each(|id| is_filling[id.index()] = false);
    for queue in survey.queues().filter(|queue| is_filling[queue.id.index()] && queue.consumers.is_empty()) {
        let settings = &queue.live.settings;
        let limits = [
            settings.message_ttl,
            settings.max_length,
            settings.max_bytes,
            settings.expires,
            settings.max_age,
        ];
        if limits.iter().all(Option::is_none) {
            report.add_fixable(Risk, queue.spot, problem(queue.name), consequence(), || {
                let consumer = fixes::companion(survey, NodeKind::Consumer, &queue.spec.key, ".worker")?;
                let statement = fixes::declare(&consumer)
                    .with(FieldName::Queues, Literal::text(queue.name))
                    .with(FieldName::Prefetch, Literal::text("1"))
                    .with(FieldName::Work, Literal::text("100ms"));
                Some(Fix { label: add_consumer(), edits: vec![Edit::Add(statement)] })
            });
        }
    }
}
