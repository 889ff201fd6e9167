use super::prelude::*;
use crate::scenario::{DIRECT_REPLY_TO, Target};

crate::phrases! {
    problem(producer, queue) = "{producer} takes replies from {queue} that it never asked for.", "{producer} 从 {queue} 取到了它从未请求过的回复。";
    consequence() = "A queue gives each message to any one of its consumers. Whoever asked never sees the reply.", "队列把每条消息交给任意一个消费者。发出请求的一方再也收不到这条回复。";
    directly(producer) = "Give {producer} its replies by direct reply-to", "让 {producer} 改用直接回复 (direct reply-to)";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for incident in context.incidents(&[StrayReply]) {
        let mut producers = context.scenario.producers.iter();
        let Some(producer) = producers.find(|producer| producer.line == incident.location.line) else {
            continue;
        };
        let (name, queue) = (&producer.key.name, producer.messages.reply_to.as_deref().unwrap_or_default());
        findings.add(Fault, incident.location.clone(), problem(name, queue), consequence()).fix(|| {
            let (target, value) = (Target::Node(producer.key.clone()), Some(Literal::text(DIRECT_REPLY_TO)));
            Some(Candidate::new(
                directly(name),
                vec![Edit::Set { target, field: FieldName::ReplyTo.into(), value }],
            ))
        });
    }
}
