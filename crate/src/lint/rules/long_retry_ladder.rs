use super::prelude::*;

crate::phrases! {
    by_dead_letters(queue, steps) = "A message in {queue} can wait in {steps} TTL queues, one after another.", "{queue} 中的消息可能先后在 {steps} 个 TTL 队列里等待。";
    by_consumer(consumer, steps) = "{consumer} retries in {steps} steps.", "{consumer} 的重试分为 {steps} 级。";
    consequence() = "Each step is a queue to watch, and a failure comes to light only after the last.", "每一级都是一个要监控的队列，而失败要到最后一级之后才会暴露。";
}

const LONG: usize = 6;

pub fn check(context: &LintContext, findings: &mut Findings) {
    // A ladder that starts further down is part of a longer one.
    for queue in context.queues().filter(|queue| !context.input(queue.id).dead_letters) {
        let waits = context.input(queue.id).waits;
        if waits >= LONG && queue.consumers.iter().all(|consumer| consumer.retry.is_none()) {
            findings.add(Advice, queue.location(), by_dead_letters(queue.name, waits), consequence());
        }
    }
    for consumer in &context.scenario.consumers {
        if let Some(steps) =
            consumer.retry.as_ref().map(|retry| retry.keys.len()).filter(|steps| *steps > LONG)
        {
            findings.add(
                Advice,
                Location::node(consumer.line, &consumer.key),
                by_consumer(&consumer.key.name, steps),
                consequence(),
            );
        }
    }
}
