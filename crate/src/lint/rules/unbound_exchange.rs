use super::prelude::*;

crate::phrases! {
    problem(exchange) = "{exchange} has no binding and no alternate exchange.", "{exchange} 没有任何绑定，也没有备用交换机。";
    drops() = "Every message sent to it is dropped.", "发给它的每条消息都会被丢弃。";
    may_drop() = "Unless apps bind to it as they run, whatever is published to it is dropped.", "除非应用在运行时再绑定，否则发给它的消息都会被丢弃。";
    add_queue(queue) = "Bind a new queue, {queue}", "绑定一个新队列 {queue}";
}

pub fn check(survey: &Survey, report: &mut Report) {
    let broker = survey.broker();
    let mut is_used = vec![false; survey.exchange_slots()];
    let dead_letter_exchanges = survey.queues().filter_map(|queue| {
        broker.exchange_id(&queue.spec.key.vhost, queue.live.settings.dead_letter_exchange.as_ref()?)
    });
    let alternates = survey.exchanges().filter_map(|exchange| {
        broker.exchange_id(&exchange.spec.key.vhost, exchange.live.alternate.as_ref()?)
    });
    for id in survey
        .sendings
        .iter()
        .flat_map(|sending| sending.route.dead_ends.iter().copied())
        .chain(dead_letter_exchanges)
        .chain(alternates)
    {
        is_used[id.index()] = true;
    }
    for exchange in survey.exchanges().filter(|exchange| survey.is_dead_end(exchange.id)) {
        let (severity, consequence) =
            if is_used[exchange.id.index()] { (Fault, drops()) } else { (Advice, may_drop()) };
        report.add_fixable(severity, exchange.spot, problem(exchange.name), consequence, || {
            let key = match survey.matcher(exchange.id) {
                ExchangeType::Direct => return None,
                ExchangeType::Topic => "#",
                ExchangeType::ConsistentHash => "1",
                _ => "",
            };
            let queue = fixes::companion(survey, NodeKind::Queue, &exchange.spec.key, ".all")?;
            Some(Fix {
                label: add_queue(&queue.name),
                edits: vec![Edit::Add(fixes::declare(&queue)), fixes::bind(exchange.name, &queue, key)],
            })
        });
    }
}
