use super::prelude::*;

crate::phrases! {
    by_dead_letters(queue, steps) = "A message in {queue} can wait in {steps} TTL queues, one after another.", "{queue} 中的消息可能先后在 {steps} 个 TTL 队列里等待。";
    by_consumer(consumer, steps) = "{consumer} retries in {steps} steps.", "{consumer} 的重试分为 {steps} 级。";
    consequence() = "Each step is a queue to watch, and a failure comes to light only after the last.", "每一级都是一个要监控的队列，而失败要到最后一级之后才会暴露。";
}

const LONG: usize = 6;

pub fn check(survey: &Survey, report: &mut Report) {
    // The ladders that start further down are parts of the longest.
    let longest = survey
        .trails
        .arrivals
        .iter()
        .rev()
        .max_by_key(|arrival| arrival.waits)
        .filter(|arrival| arrival.waits >= LONG);
    if let Some((arrival, queue)) = longest.and_then(|arrival| Some((arrival, survey.queue(arrival.queue)?)))
    {
        report.add(Advice, queue.spot, by_dead_letters(queue.name, arrival.waits), consequence());
    }
    for consumer in &survey.scenario.consumers {
        if let Some(steps) =
            consumer.retry.as_ref().map(|retry| retry.keys.len()).filter(|steps| *steps > LONG)
        {
            report.add(
                Advice,
                (consumer.line, Some(&consumer.key)),
                by_consumer(&consumer.key.name, steps),
                consequence(),
            );
        }
    }
}
