use super::prelude::*;
use crate::scenario::EntryName;

crate::phrases! {
    problem(queue) = "{queue} has x-queue-mode, which no longer changes anything.", "{queue} 设置了 x-queue-mode，而它已不再有任何作用。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for queue in survey.queues().filter(|queue| queue.spec.arguments.get("x-queue-mode").is_some()) {
        report.add_fixable(Risk, queue.spot, problem(queue.name), super::refused_by_next_version(), || {
            fixes::clear(survey, queue.spec.line, EntryName::Raw("x-queue-mode".to_owned()))
        });
    }
}
