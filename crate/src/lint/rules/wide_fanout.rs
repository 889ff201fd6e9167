use super::prelude::*;

crate::phrases! {
    problem(exchange, queues) = "One message to {exchange} is copied to {queues} queues.", "发往 {exchange} 的一条消息会被复制到 {queues} 个队列。";
    consequence() = "A burst is multiplied as many times. If each queue wants only a part, bind by key.", "突发流量也会被放大这么多倍。如果每个队列只需要一部分，请按路由键绑定。";
}

const WIDE: usize = 20;

pub fn check(survey: &Survey, report: &mut Report) {
    let mut widest_sent = vec![None; survey.exchange_slots()];
    for route in
        survey.sendings.iter().map(|sending| &sending.route).filter(|route| route.queues.len() >= WIDE)
    {
        let widest = &mut widest_sent[route.hops[0].from.index()];
        *widest = Some(route.queues.len()).max(*widest);
    }
    for exchange in survey.exchanges() {
        let matcher = survey.matcher(exchange.id);
        let takes_all =
            |key: &str| matcher == ExchangeType::Fanout || (matcher == ExchangeType::Topic && key == "#");
        let bindings = survey.broker().bindings_from(exchange.id);
        let by_bindings = bindings
            .filter(|(_, binding)| {
                matches!(binding.destination, Destination::Queue(_)) && takes_all(&binding.routing_key)
            })
            .count();
        let widest = widest_sent[exchange.id.index()].unwrap_or(by_bindings);
        if widest >= WIDE {
            report.add(Advice, exchange.spot, problem(exchange.name, widest), consequence());
        }
    }
}
