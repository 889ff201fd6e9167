use super::prelude::*;
use crate::scenario::units::print_duration;
use crate::simulation::words::drop_reason;

crate::phrases! {
    unrouted(time, key, sender) = "At {time}, a message with the key {key} from {sender} reaches no queue.", "在 {time}，来自 {sender}、路由键为 {key} 的消息到不了任何队列。";
    not_bound_then() = "It is dropped: the binding or the queue that would take it is not there at that time.", "它会被丢弃：那一刻，能接收它的绑定或队列并不存在。";
    returned() = "It comes back to the publisher.", "它会被退回给生产者。";
    dropped(time, place) = "At {time}, {place} drops a message.", "在 {time}，{place} 丢弃了一条消息。";
    because(reason) = "The reason: {reason}.", "原因：{reason}。";
    pending(place) = "When the scenario is played, {place} cannot hand over its dead letters.", "运行场景时，{place} 无法送出它的死信。";
    looping(place) = "When the scenario is played, {place} gets the same messages again and again.", "运行场景时，{place} 一再收到同样的消息。";
    for_ever() = "They go round for ever, as fast as the broker can go.", "它们会以 broker 的最快速度永远循环。";
}

/// Whatever the run showed that the probes did not foresee, and that no other rule takes up.
pub fn check(context: &LintContext, findings: &mut Findings) {
    for incident in &context.outcome.incidents {
        let Evidence::Seen { at, key } = &incident.evidence else { continue };
        let (item, at) = (incident.location.item.to_string(), print_duration(*at));
        let key = || shown(key.as_deref().unwrap_or_default());
        let (severity, problem, consequence) = match incident.kind {
            Dropped(DropReason::Unroutable | DropReason::DeadLetterUnroutable) => {
                (Fault, unrouted(at, key(), item), not_bound_then())
            }
            Dropped(DropReason::QueueDeleted) => continue,
            Dropped(reason) => (Fault, dropped(at, item), because(drop_reason(reason))),
            Returned => (Risk, unrouted(at, key(), item), returned()),
            Stuck => (Fault, pending(item), super::kept()),
            Looping => (Fault, looping(item), for_ever()),
            Refused | LostByConsumer | Retried | Duplicated | Unanswered | StrayReply => continue,
        };
        findings.add(severity, incident.location.clone(), problem, consequence);
    }
}
