use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::probe::BacklogKind;
use crate::scenario::units::print_duration;

crate::phrases! {
    problem(queue, depth, time) = "{queue} gets messages faster than its consumers finish them, and holds {depth} after {time}.", "{queue} 收到消息的速度超过了消费者处理的速度，{time} 之后积压了 {depth} 条。";
    waits_for_network(problem, consumer, prefetch, trip) =
        "{problem} With a prefetch of {prefetch}, {consumer} stands idle for part of each {trip} round trip.",
        "{problem}预取为 {prefetch} 时，{consumer} 在每次 {trip} 的往返中都有一段时间无事可做。";
    consequence() = "While this traffic lasts, the backlog grows and messages wait longer and longer.", "只要这样的流量持续，积压就会增长，消息也会等得越来越久。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    // Other rules name the cause where a consumer holds messages, or gets the same ones for ever.
    let explained: FxHashSet<_> = (context.incidents(&[Stuck, Looping]))
        .flat_map(|incident| match &incident.evidence {
            Evidence::Settings(queue) => std::slice::from_ref(queue),
            Evidence::Cycle { queues, .. } => queues,
            _ => &[],
        })
        .collect();
    for (queue, backlog) in context.backlogs() {
        let BacklogKind::Growing { depth } = backlog.kind else { continue };
        let levels_off = queue.live.settings.message_ttl.is_some() || queue.overflows();
        if !levels_off && !explained.contains(&queue.id) {
            let mut problem = problem(queue.name, depth, print_duration(backlog.at));
            let idle = || queue.consumers.iter().filter(|consumer| consumer.waits_for_network());
            if let Some((first, window)) = idle().find_map(|consumer| Some((consumer, consumer.window()?))) {
                problem =
                    waits_for_network(problem, &first.key.name, window, print_duration(first.round_trip.0));
            }
            findings.add(Advice, queue.location(), problem, consequence()).fix(|| {
                let parts: Option<Vec<_>> =
                    idle().map(|consumer| fixes::least_prefetch(context, consumer)).collect();
                parts.filter(|parts| !parts.is_empty()).map(|parts| Candidate::joined(&parts))
            });
        }
    }
}
