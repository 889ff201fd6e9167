use super::prelude::*;

crate::phrases! {
    problem(consumer, queue) = "{consumer} shares {queue} with others, and has no prefetch limit.", "{consumer} 与其他消费者共用 {queue}，却没有预取上限。";
    consequence() = "It takes its turn however busy it is, so messages wait behind it while others are idle.", "它再忙也照样轮到消息，于是消息在它手里排队，别的消费者却闲着。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    let is_shared = |queue: &QueueView| {
        queue.consumers.len() > 1 && !queue.live.single_active && queue.live.kind != QueueType::Stream
    };
    for queue in survey.queues().filter(is_shared) {
        for consumer in queue.consumers.iter().filter(|consumer| {
            consumer.prefetch == 0 && consumer.global_prefetch == 0 && consumer.ack != AckMode::Auto
        }) {
            let fix = || fixes::set(survey, consumer.line, FieldName::Prefetch, "1");
            report.add_fixable(
                Risk,
                (consumer.line, Some(&consumer.key)),
                problem(&consumer.key.name, queue.name),
                consequence(),
                fix,
            );
        }
    }
}
