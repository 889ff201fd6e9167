use super::prelude::*;

crate::phrases! {
    problem(consumer) = "{consumer} acknowledges automatically, and can fail or crash with messages in hand.", "{consumer} 使用自动确认，却可能在手里还有消息时失败或崩溃。";
    consequence() = "Those messages are lost, and the broker counts them as acknowledged.", "这些消息会丢失，而 broker 把它们算作已确认。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for incident in context.incidents(&[LostByConsumer]) {
        let Some(consumer) = incident.location.item.node() else { continue };
        let queue = if let Evidence::Settings(id) = incident.evidence { context.queue(id) } else { None };
        let manual = || fixes::set(context, incident.location.line, FieldName::Ack, AckMode::Manual.word());
        findings
            .add(Fault, incident.location.clone(), problem(&consumer.name), consequence())
            .fix(manual)
            .fix(|| Some(manual()?.and(fixes::park(context, queue?, &format!("{}.dead", queue?.name))?)));
    }
}
