use super::prelude::*;

crate::phrases! {
    resent(failed_in, exchange, queue) = "A message that fails in {failed_in} comes back through {exchange}, which gives it to {queue} again.", "在 {failed_in} 中失败的消息会经 {exchange} 返回，{queue} 因此又收到一次。";
    seen(queue) = "When the scenario is played, {queue} gets a message that it already had.", "运行场景时，{queue} 收到了一条它已经收到过的消息。";
    consequence() = "Its consumers handle the same message more than once.", "它的消费者会重复处理同一条消息。";
    straight_back(wait, queue) = "Make {wait} dead-letter straight to {queue}", "让 {wait} 的死信直接回到 {queue}";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for incident in context.incidents(&[Duplicated]) {
        let Some(queue) = incident.location.item.node() else { continue };
        let Evidence::Resent { exchange, queues } = &incident.evidence else {
            findings.add(Fault, incident.location.clone(), seen(&queue.name), consequence());
            continue;
        };
        let failed_in = context.queue_name(queues[0]);
        let problem = resent(failed_in, &*context.broker().exchange(*exchange).name, &queue.name);
        findings
            .add_by_cause(format!("{exchange:?}"), Fault, incident.location.clone(), problem, consequence())
            .fix(|| {
                let wait = context.queue(*queues[1..].last()?)?;
                let straight = Candidate::new(
                    straight_back(wait.name, failed_in),
                    fixes::dead_letter_to(context, wait, failed_in)?,
                );
                Some(Candidate { unwanted: vec![queue.clone()], ..straight })
            });
    }
}
