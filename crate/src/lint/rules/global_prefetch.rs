use super::prelude::*;

crate::phrases! {
    problem(consumer) = "{consumer} uses a global prefetch.", "{consumer} 使用了全局预取。";
    consequence() = "RabbitMQ 4.3 applies it to each queue on its own. Earlier versions share it, and refuse it on quorum queues and streams.", "RabbitMQ 4.3 会对每个队列分别计算。更早的版本是合并计算的，而且在仲裁队列和流上会拒绝它。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for consumer in context.scenario.consumers.iter().filter(|consumer| consumer.global_prefetch > 0) {
        findings
            .add(
                Risk,
                Location::node(consumer.line, &consumer.key),
                problem(&consumer.key.name),
                consequence(),
            )
            .fix(|| fixes::share_prefetch(context, consumer));
    }
}
