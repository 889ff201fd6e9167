use super::prelude::*;

crate::phrases! {
    problem(queue) = "{queue} is neither durable nor exclusive.", "{queue} 既不持久化，也不独占。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for queue in context.queues().filter(|queue| !queue.spec.durable && !queue.spec.exclusive) {
        findings
            .add(Risk, queue.location(), problem(queue.name), super::refused_by_next_version())
            .fix(|| fixes::clear(context, queue.spec.line, FieldName::Transient));
    }
}
