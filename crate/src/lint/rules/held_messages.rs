use super::prelude::*;

crate::phrases! {
    problem(consumer, queue) = "{consumer} never answers for a message from {queue} that fails.", "{consumer} 对来自 {queue} 的失败消息从不作答。";
    consequence() = "Each stays unacked, and once they fill the prefetch nothing more is delivered.", "这些消息会一直处于未确认状态，占满预取之后就不再有新的投递。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for incident in context.incidents(&[Stuck]) {
        let (Evidence::Settings(queue), Some(node)) = (&incident.evidence, incident.location.item.node())
        else {
            continue;
        };
        if node.kind == NodeKind::Consumer {
            findings
                .add(
                    Fault,
                    incident.location.clone(),
                    problem(&node.name, context.queue_name(*queue)),
                    consequence(),
                )
                .fix(|| {
                    fixes::set(context, incident.location.line, FieldName::OnFail, OnFail::Reject.word())
                });
        }
    }
}
