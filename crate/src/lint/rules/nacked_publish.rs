use super::prelude::*;
use crate::probe::BacklogKind;
use crate::scenario::units::print_duration;

crate::phrases! {
    problem(time, queue) = "At {time}, {queue} is full and refuses a message.", "在 {time}，{queue} 已满，拒收了一条消息。";
    consequence() = "The publisher gets a nack if it uses confirms. Unless it publishes the message again, the queue never gets it.", "生产者若启用了发布确认，会收到 nack。除非它重新发布，否则队列永远收不到这条消息。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for (queue, backlog) in context.backlogs() {
        if backlog.kind == BacklogKind::Nacked && !queue.is_temporary() {
            let problem = problem(print_duration(backlog.at), queue.name);
            findings.add(Advice, queue.location(), problem, consequence());
        }
    }
}
