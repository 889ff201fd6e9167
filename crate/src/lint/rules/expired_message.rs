use super::prelude::*;
use crate::probe::BacklogKind;
use crate::scenario::units::print_duration;

crate::phrases! {
    problem(time, queue) = "At {time}, a message's own TTL runs out in {queue}, which has no dead-letter exchange.", "在 {time}，一条消息自身的 TTL 在 {queue} 中到期，而该队列没有死信交换机。";
    consequence() = "It is dropped without a trace, and its publisher is not told.", "它会被直接丢弃，不留痕迹，生产者也不会得知。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for (queue, backlog) in context.backlogs() {
        if backlog.kind == BacklogKind::Expired && !queue.is_temporary() {
            findings
                .add(Advice, queue.location(), problem(print_duration(backlog.at), queue.name), consequence())
                .fix(|| fixes::park(context, queue, &format!("{}.dead", queue.name)));
        }
    }
}
