use rustc_hash::FxHashMap;

use super::prelude::*;
use crate::scenario::units::ALWAYS;
use crate::scenario::{Consumer, FailBy, Retry};

crate::phrases! {
    by_dead_letters(cycle) = "A rejected message goes round {cycle} with no limit.", "被拒绝的消息会沿着 {cycle} 无限循环。";
    by_requeue(consumer, queue) = "{consumer} puts failed messages straight back in {queue}.", "{consumer} 会把失败的消息直接放回 {queue}。";
    by_nack(consumer, queue) = "{consumer} requeues with basic.nack, which on RabbitMQ 4.3 does not use up the delivery limit of {queue}.", "{consumer} 用 basic.nack 让消息重新入队，而在 RabbitMQ 4.3 上，这不计入 {queue} 的投递次数上限。";
    by_republish(consumer) = "{consumer} retries with no limit on attempts.", "{consumer} 的重试没有次数上限。";
    count_deaths() = "One that always fails is retried for ever, unless the consumer reads the count in x-death and gives up.", "总是失败的消息会被永远重试，除非消费者读取 x-death 中的次数并主动放弃。";
    for_ever() = "One that always fails is retried for ever, and takes the consumer's time from the rest.", "总是失败的消息会被永远重试，挤占其他消息的处理时间。";
    without_pause(cycle) = "A rejected message goes round {cycle} with no pause and no limit.", "被拒绝的消息会沿着 {cycle} 无限循环，中间没有任何等待。";
    passed_on(cycle) = "Messages are passed on round {cycle}.", "消息会沿着 {cycle} 被不断转发。";
    never_done() = "They go round for ever, even when nothing fails.", "即使没有任何失败，它们也会永远循环。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let consumers: FxHashMap<_, _> =
        context.scenario.consumers.iter().map(|consumer| (consumer.line, consumer)).collect();
    for incident in context.incidents(&[Looping, Retried]) {
        let (at, is_hot) = (incident.location.clone(), incident.kind == Looping);
        let consumer = consumers.get(&at.line).copied();
        match (&incident.evidence, consumer) {
            (Evidence::Settings(id), Some(consumer)) => {
                let (name, queue) = (&consumer.key.name, context.queue_name(*id));
                let has_limit = context.broker().queue(*id).settings.delivery_limit.is_some();
                let problem = if has_limit { by_nack(name, queue) } else { by_requeue(name, queue) };
                let by_reject =
                    || fixes::set(context, consumer.line, FieldName::FailBy, FailBy::Reject.word());
                findings
                    .add(if is_hot { Fault } else { Advice }, at, problem, for_ever())
                    .fix(|| by_reject().filter(|_| has_limit))
                    .fix(|| fixes::set(context, consumer.line, FieldName::OnFail, OnFail::Reject.word()));
            }
            (Evidence::Cycle { .. }, Some(consumer))
                if consumer.retry.as_ref().is_some_and(Retry::is_endless) =>
            {
                let severity = if is_certain(consumer) { Fault } else { Advice };
                findings.add(severity, at, by_republish(&consumer.key.name), for_ever());
            }
            (Evidence::Cycle { queues, is_whole }, _) => {
                let cycle = context.names_around(queues, *is_whole);
                match at.item.node().and_then(|node| context.queue_named(node)) {
                    Some(_) if !is_hot => findings.add(Advice, at, by_dead_letters(cycle), count_deaths()),
                    Some(queue) => {
                        let is_rejected = queue
                            .consumers
                            .iter()
                            .any(|one| is_certain(one) && one.on_fail == OnFail::Reject);
                        findings.add(
                            if is_rejected { Fault } else { Risk },
                            at,
                            without_pause(cycle),
                            for_ever(),
                        )
                    }
                    None => findings.add(Fault, at, passed_on(cycle), never_done()),
                };
            }
            _ => {}
        }
    }
}

/// Whether some message fails every time.
fn is_certain(consumer: &Consumer) -> bool {
    consumer.fail == ALWAYS || !consumer.poison.is_empty()
}
