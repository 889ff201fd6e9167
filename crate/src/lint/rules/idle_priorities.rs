use rustc_hash::FxHashMap;

use super::prelude::*;

crate::phrases! {
    not_enabled(queue) = "Messages reach {queue} with different priorities, but it is not a priority queue.", "到达 {queue} 的消息优先级不同，但它不是优先级队列。";
    all_alike(queue) = "{queue} is a priority queue, but all of its messages count as the same priority.", "{queue} 是优先级队列，但它的消息优先级实际上都一样。";
    never_wait(queue, consumer) = "{queue} is a priority queue, but {consumer} takes every message at once.", "{queue} 是优先级队列，但 {consumer} 会立刻取走每条消息。";
    consequence() = "Messages are handled in the order in which they came.", "消息仍按到达的先后顺序处理。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    // The lowest and highest priority published to each queue.
    let mut ranges = FxHashMap::<_, (u8, u8)>::default();
    for publication in &context.outcome.publications {
        let priorities =
            || publication.messages.priority.choices.iter().map(|priority| priority.unwrap_or(0));
        let (low, high) = (priorities().min().unwrap_or(0), priorities().max().unwrap_or(0));
        for id in &publication.queues {
            let range = ranges.entry(*id).or_insert((low, high));
            *range = (range.0.min(low), range.1.max(high));
        }
    }
    for queue in context.queues().filter(|queue| queue.live.kind == QueueType::Classic) {
        let greedy = queue.consumers.iter().find(|consumer| {
            consumer.ack == AckMode::Auto || consumer.prefetch.max(consumer.global_prefetch) == 0
        });
        match (queue.live.settings.max_priority, ranges.get(&queue.id).copied(), greedy) {
            (None, Some((low, high)), _) if low < high => {
                findings
                    .add(Risk, queue.location(), not_enabled(queue.name), consequence())
                    .fix(|| fixes::set(context, queue.spec.line, FieldName::MaxPriority, &high.to_string()));
            }
            (Some(most), Some((low, high)), _) if low.min(most) == high.min(most) => {
                findings.add(Advice, queue.location(), all_alike(queue.name), consequence());
            }
            (Some(_), _, Some(consumer)) => {
                findings
                    .add(Risk, queue.location(), never_wait(queue.name, &consumer.key.name), consequence())
                    .fix(|| fixes::least_prefetch(context, consumer));
            }
            _ => {}
        }
    }
}
