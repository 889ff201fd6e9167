use super::prelude::*;

crate::phrases! {
    not_enabled(queue) = "Messages reach {queue} with different priorities, but it is not a priority queue.", "到达 {queue} 的消息优先级不同，但它不是优先级队列。";
    all_alike(queue) = "{queue} is a priority queue, but all of its messages count as the same priority.", "{queue} 是优先级队列，但它的消息优先级实际上都一样。";
    never_wait(queue, consumer) = "{queue} is a priority queue, but {consumer} takes every message at once.", "{queue} 是优先级队列，但 {consumer} 会立刻取走每条消息。";
    consequence() = "Messages are handled in the order in which they came.", "消息仍按到达的先后顺序处理。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    // The lowest and highest priority published to each queue.
    let mut ranges: Vec<Option<(u8, u8)>> = vec![None; survey.queue_slots()];
    for sending in &survey.sendings {
        let Some(priorities) = sending.messages.map(|messages| &messages.priority.choices) else { continue };
        let (low, high) = priorities.iter().fold((u8::MAX, 0), |(low, high), priority| {
            (low.min(priority.unwrap_or(0)), high.max(priority.unwrap_or(0)))
        });
        for id in &sending.route.queues {
            let range = &mut ranges[id.index()];
            *range =
                Some(range.map_or((low, high), |(lowest, highest)| (lowest.min(low), highest.max(high))));
        }
    }
    for queue in survey.queues().filter(|queue| queue.live.kind == QueueType::Classic) {
        let greedy = queue.consumers.iter().find(|consumer| {
            consumer.ack == AckMode::Auto || consumer.prefetch.max(consumer.global_prefetch) == 0
        });
        match (queue.live.settings.max_priority, ranges[queue.id.index()], greedy) {
            (None, Some((low, high)), _) if low < high => {
                let fix = || fixes::set(survey, queue.spec.line, FieldName::MaxPriority, &high.to_string());
                report.add_fixable(Risk, queue.spot, not_enabled(queue.name), consequence(), fix);
            }
            (Some(most), Some((low, high)), _) if low.min(most) == high.min(most) => {
                report.add(Advice, queue.spot, all_alike(queue.name), consequence());
            }
            (Some(_), _, Some(consumer)) => {
                let fix = || {
                    fixes::set(survey, consumer.line, FieldName::Prefetch, "1")
                        .filter(|_| consumer.ack != AckMode::Auto)
                };
                report.add_fixable(
                    Risk,
                    queue.spot,
                    never_wait(queue.name, &consumer.key.name),
                    consequence(),
                    fix,
                );
            }
            _ => {}
        }
    }
}
