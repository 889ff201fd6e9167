use super::prelude::*;

crate::phrases! {
    ttl(queue) = "{queue} has a TTL and no dead-letter exchange.", "{queue} 有 TTL，却没有死信交换机。";
    limit(queue) = "{queue} has a length limit and no dead-letter exchange.", "{queue} 有长度限制，却没有死信交换机。";
    deliveries(queue, limit) = "{queue} gives up on a message after {limit} redeliveries, and has no dead-letter exchange.", "{queue} 在重新投递 {limit} 次后放弃消息，却没有死信交换机。";
    consequence() = "What it gives up on is dropped without a trace.", "它放弃的消息会被直接丢弃，不留痕迹。";
    park(queue) = "Dead-letter to a new queue, {queue}", "把死信送到新队列 {queue}";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for queue in survey.queues().filter(|queue| queue.live.settings.dead_letter_exchange.is_none()) {
        // A queue of dead letters is the end of the road, and a temporary queue or a stream is meant to forget.
        if survey.trails.gets_dead_letters(queue.id)
            || queue.is_temporary()
            || queue.live.kind == QueueType::Stream
        {
            continue;
        }
        let settings = &queue.live.settings;

        let is_chosen = queue
            .live
            .arguments
            .get("x-delivery-limit")
            .or(queue.live.policy.get("delivery-limit"))
            .is_some();
        let (severity, problem) = match settings.delivery_limit {
            _ if settings.message_ttl.is_some() => (Risk, ttl(queue.name)),
            _ if queue.dead_letters_unprompted() => (Risk, limit(queue.name)),
            Some(most) => (if is_chosen { Risk } else { Advice }, deliveries(queue.name, most)),
            None => continue,
        };
        report.add_fixable(severity, queue.spot, problem, consequence(), || {
            let dead = fixes::companion(survey, NodeKind::Queue, &queue.spec.key, ".dead")?;
            let connect =
                Edit::Connect { link: LinkKind::DeadLetter, from: queue.spec.key.clone(), to: dead.clone() };
            Some(Fix { label: park(&dead.name), edits: vec![Edit::Add(fixes::declare(&dead)), connect] })
        });
    }
}
