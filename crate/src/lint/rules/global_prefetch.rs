use super::prelude::*;

crate::phrases! {
    problem(consumer) = "{consumer} uses a global prefetch.", "{consumer} 使用了全局预取。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for consumer in survey.scenario.consumers.iter().filter(|consumer| consumer.global_prefetch > 0) {
        report.add_fixable(
            Risk,
            (consumer.line, Some(&consumer.key)),
            problem(&consumer.key.name),
            super::refused_by_next_version(),
            || {
                let share = (usize::from(consumer.global_prefetch) / consumer.queues.len().max(1)).max(1);
                let mut fix = fixes::set(survey, consumer.line, FieldName::Prefetch, &share.to_string())?;
                fix.edits.push(fixes::change(survey, consumer.line, FieldName::GlobalPrefetch, None)?);
                Some(fix)
            },
        );
    }
}
