use rustc_hash::{FxHashMap, FxHashSet};

use super::prelude::*;

crate::phrases! {
    problem(exchange, queues) = "One message to {exchange} is copied to {queues} queues.", "发往 {exchange} 的一条消息会被复制到 {queues} 个队列。";
    consequence() = "A burst is multiplied as many times. If each queue wants only a part, bind by key.", "突发流量也会被放大这么多倍。如果每个队列只需要一部分，请按路由键绑定。";
}

const WIDE: usize = 20;

pub fn check(context: &LintContext, findings: &mut Findings) {
    let mut widest_sent = FxHashMap::<_, usize>::default();
    for publication in &context.outcome.publications {
        let widest = widest_sent.entry(publication.exchange).or_default();
        *widest = publication.copies.max(*widest);
    }
    for exchange in context.exchanges() {
        let matcher = context.matcher(exchange.id);
        let takes_all =
            |key: &str| matcher == ExchangeType::Fanout || (matcher == ExchangeType::Topic && key == "#");
        let bindings = context.broker().bindings_from(exchange.id).map(|(_, binding)| binding);
        let open = bindings.filter(|binding| {
            matches!(binding.destination, Destination::Queue(_)) && takes_all(&binding.routing_key)
        });
        // A queue gets one copy, however often it is bound.
        let by_bindings = || open.map(|binding| binding.destination).collect::<FxHashSet<_>>().len();
        let widest = widest_sent.get(&exchange.id).copied().unwrap_or_else(by_bindings);
        if widest >= WIDE {
            findings.add(Advice, exchange.location(), problem(exchange.name, widest), consequence());
        }
    }
}
