use super::prelude::*;

crate::phrases! {
    problem(queue) = "{queue} is neither durable nor exclusive.", "{queue} 既不持久化，也不独占。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for queue in survey.queues().filter(|queue| !queue.spec.durable && !queue.spec.exclusive) {
        report.add_fixable(Risk, queue.spot, problem(queue.name), super::refused_by_next_version(), || {
            fixes::clear(survey, queue.spec.line, FieldName::Transient)
        });
    }
}
