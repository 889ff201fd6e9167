use super::prelude::*;
use crate::lint::survey::is_lost;

crate::phrases! {
    problem(key, queue) = "No key that is published matches {key}, so {queue} stays empty.", "发布的路由键都不匹配 {key}，所以 {queue} 一直是空的。";
    consequence() = "Other queues get these messages, so nothing counts as dropped.", "其他队列收到了这些消息，所以不会计为丢弃。";
}

pub fn check(survey: &Survey, report: &mut Report) {
    if !survey.knows_every_key() {
        return;
    }
    let broker = survey.broker();
    let mut is_settled = vec![false; survey.queue_slots()];
    let mut is_busy = vec![false; survey.exchange_slots()];
    for sending in survey.sendings.iter().filter(|sending| !is_lost(&sending.route)) {
        sending.route.queues.iter().for_each(|id| is_settled[id.index()] = true);
        broker.exchange_id(&sending.sender.vhost, sending.exchange).inspect(|id| is_busy[id.index()] = true);
    }
    for binding in survey.bindings() {
        let queue = &binding.spec.destination;
        let Some(id) = broker.queue_id(&queue.vhost, &queue.name) else { continue };
        if queue.kind == NodeKind::Queue
            && is_busy[binding.source.index()]
            && matches!(broker.exchange(binding.source).kind, ExchangeType::Direct | ExchangeType::Topic)
            && !survey.trails.gets_dead_letters(id)
            && !std::mem::replace(&mut is_settled[id.index()], true)
        {
            report.add(
                Advice,
                binding.spot,
                problem(shown(&binding.spec.routing_key), &queue.name),
                consequence(),
            );
        }
    }
}
