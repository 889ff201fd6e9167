use super::prelude::*;
use crate::scenario::Consumer;

crate::phrases! {
    problem(consumer) = "{consumer} uses a global prefetch.", "{consumer} 使用了全局预取。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for consumer in context.scenario.consumers.iter().filter(|consumer| consumer.global_prefetch > 0) {
        findings
            .add(
                Risk,
                Location::node(consumer.line, &consumer.key),
                problem(&consumer.key.name),
                super::refused_by_next_version(),
            )
            .fix(|| share_out(context, consumer));
    }
}

/// Turns the global prefetch into one for each queue.
pub fn share_out(context: &LintContext, consumer: &Consumer) -> Option<Candidate> {
    let share = usize::from(consumer.global_prefetch).div_ceil(consumer.queues.len().max(1));
    let set =
        fixes::set(context, consumer.line, FieldName::Prefetch, &share.to_string()).filter(|_| share > 0)?;
    Some(set.with(fixes::clear(context, consumer.line, FieldName::GlobalPrefetch)?))
}
