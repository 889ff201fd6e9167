//! Differences that turn on what consumers and publishers do.
//!
//! Where a queue has no consumer in the scenario, as in a definitions file, they are only possible.

use super::Effect;
use super::comparison::{Comparison, Differences};
use super::queues::{as_quorum, without_priority};
use crate::broker::{NegativeAck, QueueType};
use crate::lint::fixes::{self, Candidate};
use crate::probe::{Item, QueueView};
use crate::scenario::{AckMode, Consumer, FailBy, FieldName, OnFail, Spread, units};
use crate::text::Phrase;
use crate::time::Micros;

crate::phrases! {
    nack_loop() = "basic.nack no longer uses up a quorum queue's delivery limit, so a message that is always requeued with it loops for ever. Requeue with basic.reject.", "basic.nack 不再计入仲裁队列的投递次数上限，所以总是用它重新入队的消息会永远循环。请改用 basic.reject。";
    requeue_order() = "A requeued message now goes to the front of a quorum queue, not the back, so one that keeps failing holds up the rest.", "重新入队的消息现在回到仲裁队列的队首，而不是队尾，所以一直失败的消息会挡住其他消息。";
    single_active() = "On a quorum queue with a single active consumer, one with a higher priority now takes over.", "在启用了单一活跃消费者的仲裁队列上，优先级更高的消费者现在会接手。";
    lost_timeout() = "Classic queues and streams no longer have a consumer timeout, so a consumer that hangs keeps its messages until it disconnects.", "经典队列和流不再有消费者超时，所以卡住的消费者会一直占着消息，直到断开连接。";
    timeout() = "A consumer timeout on a quorum queue now cancels the consumer, on time, and does not use up the delivery limit. It used to close the channel, at a check once a minute. Apps must handle basic.cancel.", "仲裁队列的消费者超时现在会准时取消消费者，且不计入投递次数上限。以前是每分钟检查一次并关闭信道。应用必须处理 basic.cancel。";
    global_prefetch() = "A global prefetch is accepted, but now limits each of a channel's consumers, not all of them together.", "全局预取仍会被接受，但现在是分别限制信道上的每个消费者，而不是限制总数。";
    give_prefetch(consumer, count) = "Give {consumer} prefetch={count}", "给 {consumer} 设置 prefetch={count}";
    consumed_by(consumers) = "Consumed by {consumers}.", "消费者：{consumers}。";

    redelivery_headers() = "x-delivery-count now counts only failures, and x-acquired-count counts every return. A dead letter can arrive marked as redelivered.", "x-delivery-count 现在只统计失败次数，x-acquired-count 则统计每一次归还。死信到达时可能带有重新投递标记。";
    published_deaths() = "The broker now ignores an x-death header that a publisher sends, so an app that republishes and counts retries by it never sees the count grow.", "broker 现在会忽略生产者发来的 x-death 消息头，所以靠重新发布并读取它来统计重试次数的应用，看到的次数不会再增长。";
    passive_declare() = "A passive declare now needs a permission on the queue or exchange.", "被动声明现在需要对该队列或交换机拥有权限。";
    message_size(before, after) = "The largest message is now {after} MiB by default, not {before}.", "消息的默认大小上限现在是 {after} MiB，而不是 {before}。";
}

pub fn find(comparison: &Comparison, differences: &mut Differences) {
    for queues in comparison.queues() {
        if queues[0].live.kind == QueueType::Quorum {
            requeues(comparison, queues, differences);
            active_consumer(comparison, queues[1], differences);
        }
        timeouts(comparison, queues, differences);
    }
    if comparison.differ(|rules| rules.global_prefetch) {
        let consumers = &comparison.new.scenario.consumers;
        let shares = |consumer: &&Consumer| {
            consumer.global_prefetch > 0 && (consumer.queues.len() > 1 || consumer.prefetch > 0)
        };
        for consumer in consumers.iter().filter(shares) {
            let fix = fixes::share_prefetch(comparison.new, consumer);
            let item = Item::Node(consumer.key.clone());
            differences.add(("global_prefetch", Effect::Changed, global_prefetch()), item, None, [fix]);
        }
        if consumers.is_empty() {
            differences.add_general("global_prefetch", global_prefetch());
        }
    }
    beyond_scenarios(comparison, differences);
}

/// What no scenario can say of its apps.
fn beyond_scenarios(comparison: &Comparison, differences: &mut Differences) {
    let [before, after] = comparison.versions().map(|version| version.rules().max_body_bytes >> 20);
    let general = [
        ("redelivery_headers", comparison.differ(|rules| rules.tells_nack_from_reject), redelivery_headers()),
        ("published_deaths", comparison.differ(|rules| rules.reads_published_deaths), published_deaths()),
        (
            "passive_declare",
            comparison.differ(|rules| rules.passive_declare_needs_permission),
            passive_declare(),
        ),
        ("message_size", before != after, message_size(before, after)),
    ];
    for (code, _, summary) in general.into_iter().filter(|(_, differs, _)| *differs) {
        differences.add_general(code, summary);
    }
}

/// Adds a difference for `queue` if one of its consumers is `affected`, or as a possible one if it has none.
fn add_for(
    differences: &mut Differences,
    (code, summary): (&'static str, Phrase),
    queue: QueueView,
    affected: impl Fn(&Consumer) -> bool,
    alternatives: impl FnOnce(&[&Consumer]) -> Vec<Option<Candidate>>,
) {
    let consumers: Vec<_> = queue.consumers.iter().copied().filter(|consumer| affected(consumer)).collect();
    if queue.consumers.is_empty() {
        differences.add((code, Effect::Possible, summary), queue.location().item, None, []);
    } else if !consumers.is_empty() {
        let names: Vec<_> = consumers.iter().map(|consumer| &*consumer.key.name).collect();
        let detail = Some(consumed_by(names.join(", ")));
        differences.add(
            (code, Effect::Changed, summary),
            queue.location().item,
            detail,
            alternatives(&consumers),
        );
    }
}

/// The same change to each of `consumers`.
fn for_each(consumers: &[&Consumer], fix: impl Fn(usize) -> Option<Candidate>) -> Option<Candidate> {
    let parts: Option<Vec<_>> = consumers.iter().map(|consumer| fix(consumer.line)).collect();
    Some(Candidate::joined(&parts?))
}

fn requeues(comparison: &Comparison, queues @ [_, new]: [QueueView; 2], differences: &mut Differences) {
    let context = comparison.new;
    let requeues =
        |consumer: &Consumer| consumer.ack == AckMode::Manual && consumer.on_fail == OnFail::Requeue;
    let has_limit = queues.map(|queue| queue.live.settings.delivery_limit.is_some());
    if has_limit == [true, true] && comparison.differ(|rules| rules.tells_nack_from_reject) {
        let nacks = |consumer: &Consumer| requeues(consumer) && consumer.fail_by == NegativeAck::Nack;
        add_for(differences, ("nack_loop", nack_loop()), new, nacks, |consumers| {
            vec![for_each(consumers, |line| {
                fixes::set(context, line, FieldName::FailBy, FailBy::Reject.word())
            })]
        });
    }
    let to_back = [0, 1].map(|side| comparison.versions()[side].rules().requeues_at_back && !has_limit[side]);
    if to_back == [true, false] && new.live.settings.delayed_retry.is_none() {
        add_for(differences, ("requeue_order", requeue_order()), new, requeues, |_| {
            let set = |field, value| fixes::set(context, new.spec.line, field, value);
            let delay = set(FieldName::DelayedRetry, "all").zip(set(FieldName::DelayedRetryMin, "1s"));
            let exists = context.scenario.version.has_policy_key("delayed-retry-type");
            vec![delay.filter(|_| exists).map(|(kind, time)| kind.and(time))]
        });
    }
}

fn active_consumer(comparison: &Comparison, queue: QueueView, differences: &mut Differences) {
    let priority = |consumer: &Consumer| {
        consumer.arguments.get("x-priority").and_then(|value| value.as_integer()).unwrap_or(0)
    };
    if queue.live.single_active && comparison.differ(|rules| rules.ranks_waiting_consumers) {
        let is_mixed = queue.consumers.windows(2).any(|pair| priority(pair[0]) != priority(pair[1]));
        add_for(
            differences,
            ("single_active", single_active()),
            queue,
            |one| is_mixed && priority(one) != 0,
            |consumers| {
                let items = consumers.iter().map(|one| (one.line, Item::Node(one.key.clone())));
                vec![without_priority(comparison.new, &items.collect())]
            },
        );
    }
}

/// How long a delivery can stay unacked at the back of a full prefetch. Random work has no longest time, so one job
/// of those is taken to be the slowest in a thousand.
fn longest_hold(consumer: &Consumer, prefetch: u16) -> Micros {
    let slowest = consumer.work.choices.iter().max().copied().unwrap_or(0);
    let worst = match consumer.spread {
        Spread::Fixed => 1,
        Spread::Exponential => 7,
        Spread::LongTail => 23,
    };
    slowest.saturating_mul(u64::from(prefetch) - 1 + worst).max(slowest.saturating_add(consumer.round_trip.0))
}

fn timeouts(comparison: &Comparison, [old, new]: [QueueView; 2], differences: &mut Differences) {
    let Some(limit) =
        old.live.settings.consumer_timeout.filter(|_| comparison.differ(|rules| rules.consumer_timeouts))
    else {
        return;
    };
    let kind = match new.live.settings.consumer_timeout {
        Some(_) => ("consumer_timeout", timeout()),
        None => ("lost_timeout", lost_timeout()),
    };
    let context = comparison.new;
    let set_timeout =
        |time| fixes::set(context, new.spec.line, FieldName::ConsumerTimeout, &units::print_duration(time));
    // Only a quorum queue still has a timeout.
    let by_quorum = || Some(as_quorum(context, new)?.and(set_timeout(limit)?));
    if new.consumers.is_empty() && old.configured("consumer-timeout").is_some() {
        return differences.add((kind.0, Effect::Changed, kind.1), old.location().item, None, [by_quorum()]);
    }
    let hangs = |consumer: &Consumer| consumer.ack == AckMode::Never || consumer.on_fail == OnFail::Hold;
    let new_limit = new.live.settings.consumer_timeout.unwrap_or(limit);
    let overstays = |consumer: &Consumer| {
        consumer.ack != AckMode::Auto
            && (hangs(consumer) || longest_hold(consumer, consumer.prefetch.max(1)) >= new_limit)
    };
    add_for(differences, kind, new, overstays, |consumers| {
        // A lost connection returns what the consumer held and counts as a failure, as the old timeout did.
        let by_crash =
            for_each(consumers, |line| fixes::set(context, line, FieldName::OnFail, OnFail::Crash.word()));
        // Without a prefetch, a consumer holds a backlog for longer than any timeout.
        let by_more_time = || {
            let prefetch = |consumer: &Consumer| match consumer.prefetch {
                0 => consumer.prefetch_to_stay_busy().unwrap_or(1),
                own => own,
            };
            let longest =
                consumers.iter().map(|consumer| longest_hold(consumer, prefetch(consumer))).max()?;
            let longer =
                set_timeout(longest.checked_mul(2)?).filter(|_| new.live.kind == QueueType::Quorum)?;
            consumers.iter().filter(|consumer| consumer.prefetch == 0).try_fold(longer, |fix, consumer| {
                let label = give_prefetch(&consumer.key.name, u32::from(prefetch(consumer)));
                Some(fix.and(Candidate { label, ..fixes::least_prefetch(context, consumer)? }))
            })
        };
        match consumers.iter().any(|consumer| hangs(consumer)) {
            true => vec![by_crash, by_quorum()],
            false => vec![by_more_time(), by_quorum()],
        }
    });
}
