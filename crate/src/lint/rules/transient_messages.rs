use super::prelude::*;

crate::phrases! {
    problem(queue) = "Transient messages go to the durable queue {queue}.", "非持久化的消息被送进了持久化队列 {queue}。";
    consequence() = "After a restart the queue is back, and they are not.", "重启之后队列还在，这些消息却没了。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    let mut last_line = 0;
    for sending in
        survey.sendings.iter().filter(|sending| sending.messages.is_some_and(|messages| !messages.persistent))
    {
        let mut queues = sending.route.queues.iter().filter_map(|id| survey.queue(*id));
        if let Some(queue) = queues.find(|queue| {
            queue.live.kind == QueueType::Classic && queue.spec.durable && !queue.is_temporary()
        }) && std::mem::replace(&mut last_line, sending.line) != sending.line
        {
            report.add_fixable(Risk, sending.spot(), problem(queue.name), consequence(), || {
                fixes::clear(survey, sending.line, FieldName::Transient)
            });
        }
    }
}
