use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::scenario::units::print_duration;

crate::phrases! {
    before_ttl(queue, expires, ttl) = "{queue} expires after {expires}, before its messages have waited their TTL of {ttl}.", "{queue} 在 {expires} 后过期，那时它的消息还没等满 {ttl} 的 TTL。";
    unused(queue, expires) = "{queue} gets messages, and expires after {expires} without a consumer.", "{queue} 会收到消息，但没有消费者满 {expires} 就会过期。";
    consequence() = "Publishing does not count as use. The queue is deleted with what it holds, and nothing is dead-lettered.", "发布不算使用。队列会连同其中的消息一起被删除，不会产生死信。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let seen: FxHashSet<_> = context
        .incidents(&[Dropped(DropReason::QueueDeleted)])
        .map(|incident| incident.location.line)
        .collect();
    for queue in context.queues() {
        let (settings, is_seen) = (&queue.live.settings, seen.contains(&queue.spec.line));
        let Some(expires) = settings.expires.filter(|_| is_seen || !context.is_read(queue.id)) else {
            continue;
        };
        let outlasts =
            settings.message_ttl.filter(|ttl| *ttl >= expires && settings.dead_letter_exchange.is_some());
        let (severity, problem) = match outlasts {
            Some(ttl) => (Fault, before_ttl(queue.name, print_duration(expires), print_duration(ttl))),
            None if is_seen || context.input(queue.id).traffic => {
                (if is_seen { Fault } else { Risk }, unused(queue.name, print_duration(expires)))
            }
            None => continue,
        };
        findings.add(severity, queue.location(), problem, consequence()).fix(|| {
            fixes::clear(context, fixes::line_setting(context, queue, "expires"), FieldName::Expires)
        });
    }
}
