use super::prelude::*;
use crate::scenario::{OnFail, units::ALWAYS};

crate::phrases! {
    by_dead_letters(cycle) = "A rejected message goes round {cycle} with no limit.", "被拒绝的消息会沿着 {cycle} 无限循环。";
    by_requeue(consumer, queue) = "{consumer} puts failed messages straight back in {queue}.", "{consumer} 会把失败的消息直接放回 {queue}。";
    by_republish(consumer) = "{consumer} retries with no limit on attempts.", "{consumer} 的重试没有次数上限。";
    count_deaths() = "One that always fails is retried for ever, unless the consumer reads the count in x-death and gives up.", "总是失败的消息会被永远重试，除非消费者读取 x-death 中的次数并主动放弃。";
    for_ever() = "One that always fails is retried for ever, and takes the consumer's time from the rest.", "总是失败的消息会被永远重试，挤占其他消息的处理时间。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for cycle in survey.cycles() {
        if let Some(queue) = cycle.iter().find(|queue| !queue.dead_letters_unprompted()) {
            report.add(Advice, queue.spot, by_dead_letters(names_around(&cycle)), count_deaths());
        }
    }
    for queue in survey.queues() {
        for consumer in queue.consumers.iter().filter(|consumer| consumer.ack == AckMode::Manual) {
            let spot = (consumer.line, Some(&consumer.key));
            let is_certain = consumer.fail == ALWAYS || !consumer.poison.is_empty();
            let severity = if is_certain { Fault } else { Advice };
            match &consumer.retry {
                _ if consumer.fail == 0 && !is_certain => {}
                Some(retry) if retry.keys.is_empty() && retry.delays.is_empty() => {
                    report.add(severity, spot, by_republish(&consumer.key.name), for_ever());
                }
                _ if consumer.on_fail == OnFail::Requeue && queue.live.settings.delivery_limit.is_none() => {
                    let fix = || {
                        queue
                            .live
                            .settings
                            .dead_letter_exchange
                            .as_ref()
                            .and_then(|_| fixes::set(survey, consumer.line, FieldName::OnFail, "reject"))
                    };
                    report.add_fixable(
                        severity,
                        spot,
                        by_requeue(&consumer.key.name, queue.name),
                        for_ever(),
                        fix,
                    );
                }
                _ => {}
            }
        }
    }
}
