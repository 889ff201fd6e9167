use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::value::Value;

crate::phrases! {
    ttl(queue) = "{queue} has a TTL and no dead-letter exchange.", "{queue} 有 TTL，却没有死信交换机。";
    limit(queue) = "{queue} has a length limit and no dead-letter exchange.", "{queue} 有长度限制，却没有死信交换机。";
    deliveries(queue, limit) = "{queue} gives up on a message after {limit} redeliveries, and has no dead-letter exchange.", "{queue} 在重新投递 {limit} 次后放弃消息，却没有死信交换机。";
    consequence() = "What it gives up on is dropped without a trace.", "它放弃的消息会被直接丢弃，不留痕迹。";
    rejections(queue) = "A consumer rejects messages of {queue}, which has no dead-letter exchange.", "有消费者会拒绝 {queue} 的消息，而它没有死信交换机。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let dropped: FxHashSet<_> = (context.outcome.incidents.iter())
        .filter_map(|incident| match (incident.kind, &incident.evidence) {
            (Dropped(reason), Evidence::Settings(queue)) => Some((*queue, reason)),
            _ => None,
        })
        .collect();
    let policy_of = |queue: QueueView| queue.live.policy.name.clone().map(|name| (queue.live.vhost, name));
    let has_exchange = |queue: &QueueView| queue.live.settings.dead_letter_exchange.is_some();
    let upstream_policies: FxHashSet<_> =
        context.queues().filter(has_exchange).filter_map(policy_of).collect();
    for queue in context.queues().filter(|queue| !has_exchange(queue)) {
        let drops = |reason| dropped.contains(&(queue.id, reason));
        // A queue of dead letters is the end of the road, unless the policy of the queues before it catches it too.
        let is_last_stop = context.input(queue.id).dead_letters
            && !policy_of(queue).is_some_and(|policy| upstream_policies.contains(&policy));
        let is_drop_head = queue.configured("overflow").and_then(Value::as_text) == Some("drop-head");
        let (severity, problem) = match queue.live.settings.delivery_limit {
            _ if drops(DropReason::Rejected) => (Fault, rejections(queue.name)),
            Some(most) if drops(DropReason::DeliveryLimit) => (Fault, deliveries(queue.name, most)),
            _ if is_last_stop || queue.is_temporary() => continue,
            _ if drops(DropReason::Expired) => (Risk, ttl(queue.name)),
            _ if is_drop_head => continue,
            _ if drops(DropReason::Overflow) => (Risk, limit(queue.name)),
            Some(most) if queue.configured("delivery-limit").is_some() => {
                (Risk, deliveries(queue.name, most))
            }
            Some(most) => (Advice, deliveries(queue.name, most)),
            None => continue,
        };
        // The second name escapes a policy that goes by the start of the first.
        findings
            .add(severity, queue.location(), problem, consequence())
            .fix(|| fixes::park(context, queue, &format!("{}.dead", queue.name)))
            .fix(|| fixes::park(context, queue, &format!("dead.{}", queue.name)));
    }
}
