use super::prelude::*;

crate::phrases! {
    problem(cycle) = "Messages can expire or overflow all the way round {cycle}.", "消息可能沿着 {cycle} 一路过期或溢出，绕回起点。";
    consequence() = "RabbitMQ drops a message that comes back to a queue without having been rejected.", "没有被拒绝过就绕回同一个队列的消息，会被 RabbitMQ 丢弃。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    for cycle in survey.cycles().filter(|cycle| cycle.iter().all(QueueView::dead_letters_unprompted)) {
        // A consumer may well take each message before it dies again.
        let is_certain =
            cycle.iter().all(|queue| queue.consumers.is_empty() && queue.live.settings.message_ttl.is_some());
        report.add(
            if is_certain { Fault } else { Risk },
            cycle[0].spot,
            problem(names_around(&cycle)),
            consequence(),
        );
    }
}
