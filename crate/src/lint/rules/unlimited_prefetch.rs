use super::prelude::*;

crate::phrases! {
    problem(consumer, queue) = "{consumer} shares {queue} with others, and has no prefetch limit.", "{consumer} 与其他消费者共用 {queue}，却没有预取上限。";
    consequence() = "It takes its turn however busy it is, so messages wait behind it while others are idle.", "它再忙也照样轮到消息，于是消息在它手里排队，别的消费者却闲着。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let is_shared = |queue: &QueueView| {
        let instances: usize = queue.consumers.iter().map(|consumer| context.most_instances(consumer)).sum();
        instances > 1
            && !queue.spec.exclusive
            && !queue.live.single_active
            && queue.live.kind != QueueType::Stream
    };
    for queue in context.queues().filter(is_shared) {
        for consumer in queue.consumers.iter().filter(|consumer| {
            consumer.prefetch == 0 && consumer.global_prefetch == 0 && consumer.ack != AckMode::Auto
        }) {
            findings
                .add(
                    Risk,
                    Location::node(consumer.line, &consumer.key),
                    problem(&consumer.key.name, queue.name),
                    consequence(),
                )
                .fix(|| fixes::least_prefetch(context, consumer));
        }
    }
}
