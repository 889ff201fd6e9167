use super::prelude::*;
use crate::scenario::units::print_duration;

crate::phrases! {
    nobody(producer) = "{producer} waits for replies, and no consumer sends any.", "{producer} 在等待回复，却没有任何消费者回复。";
    needs_reply() = "A consumer answers requests only if it has the option reply.", "消费者只有设置了 reply 选项才会回复请求。";
    times_out(time, producer) = "At {time}, a request from {producer} times out.", "在 {time}，{producer} 的一个请求超时了。";
    not_taken_back() = "The request is not taken back. If it is still worked on, its reply is thrown away.", "请求不会被撤回。即使之后得到处理，它的回复也会被丢弃。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let nobody_replies = !context.scenario.consumers.iter().any(|consumer| consumer.may_reply());
    for incident in context.incidents(&[Unanswered]) {
        let (Some(producer), Evidence::Seen { at, .. }) = (incident.location.item.node(), &incident.evidence)
        else {
            continue;
        };
        let (severity, problem, consequence) = match nobody_replies {
            true => (Fault, nobody(&producer.name), needs_reply()),
            false => (Risk, times_out(print_duration(*at), &producer.name), not_taken_back()),
        };
        findings.add(severity, incident.location.clone(), problem, consequence);
    }
}
