use super::prelude::*;

crate::phrases! {
    problem(queue) = "{queue} has x-queue-mode, which no longer changes anything.", "{queue} 设置了 x-queue-mode，而它已不再有任何作用。";
    consequence() = "The broker accepts it, but a classic queue stores its messages in the same way in either mode.", "broker 会接受它，但经典队列在两种模式下存储消息的方式完全相同。";
}

const ARGUMENT: &str = "x-queue-mode";

pub fn check(context: &LintContext, findings: &mut Findings) {
    for queue in context.queues().filter(|queue| queue.spec.arguments.get(ARGUMENT).is_some()) {
        findings.add(Advice, queue.location(), problem(queue.name), consequence()).fix(|| {
            Some(Candidate::new(
                fixes::clearing(ARGUMENT),
                fixes::remove_argument(context, queue.spec.line, ARGUMENT)?,
            ))
        });
    }
}
