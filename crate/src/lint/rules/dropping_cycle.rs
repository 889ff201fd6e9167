use super::prelude::*;

crate::phrases! {
    problem(cycle) = "Messages can expire or overflow all the way round {cycle}.", "消息可能沿着 {cycle} 一路过期或溢出，绕回起点。";
    consequence() = "RabbitMQ drops a message that comes back to a queue without having been rejected.", "没有被拒绝过就绕回同一个队列的消息，会被 RabbitMQ 丢弃。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for incident in context.incidents(&[Dropped(DropReason::DeadLetterCycle), Stuck]) {
        let Evidence::Cycle { queues, is_whole } = &incident.evidence else { continue };
        // A consumer may well take each message before it dies again.
        let is_certain = queues
            .iter()
            .all(|id| !context.is_read(*id) && context.broker().queue(*id).settings.message_ttl.is_some());
        let problem = problem(context.names_around(queues, *is_whole));
        let consequence = if incident.kind == Stuck { super::kept() } else { consequence() };
        findings.add(if is_certain { Fault } else { Risk }, incident.location.clone(), problem, consequence);
    }
}
