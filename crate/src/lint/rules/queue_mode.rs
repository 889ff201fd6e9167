use super::prelude::*;

crate::phrases! {
    problem(queue) = "{queue} has x-queue-mode, which no longer changes anything.", "{queue} 设置了 x-queue-mode，而它已不再有任何作用。";
}

const ARGUMENT: &str = "x-queue-mode";

pub fn check(context: &LintContext, findings: &mut Findings) {
    for queue in context.queues().filter(|queue| queue.spec.arguments.get(ARGUMENT).is_some()) {
        findings.add(Risk, queue.location(), problem(queue.name), super::refused_by_next_version()).fix(
            || {
                Some(Candidate::new(
                    fixes::clearing(ARGUMENT),
                    fixes::remove_argument(context, queue.spec.line, ARGUMENT)?,
                ))
            },
        );
    }
}
