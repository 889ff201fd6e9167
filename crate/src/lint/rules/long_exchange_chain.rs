use super::prelude::*;

crate::phrases! {
    problem(exchange, length) = "A message to {exchange} can pass through {length} exchanges in a row.", "发往 {exchange} 的消息可能连续经过 {length} 个交换机。";
    consequence() = "Each costs a routing, and is one more place for the message to go missing.", "每一级都要多做一次路由，也多一个丢消息的地方。";
}

const LONG: usize = 6;

/// Chains are measured from the exchanges that no other feeds, by the shortest way to each link.
pub fn check(survey: &Survey, report: &mut Report) {
    let broker = survey.broker();
    let mut onward: Vec<Vec<ExchangeId>> = vec![Vec::new(); survey.exchange_slots()];
    let mut is_seen = vec![false; onward.len()];
    let mut is_fed = is_seen.clone();
    for (_, binding) in broker.bindings() {
        if let Destination::Exchange(next) = binding.destination {
            onward[binding.source.index()].push(next);
            is_fed[next.index()] = true;
        }
    }
    for head in survey.exchanges().filter(|exchange| !is_fed[exchange.id.index()]) {
        let (mut level, mut length) = (vec![head.id], 0_usize);
        while !level.is_empty() {
            length += 1;
            level = level.iter().flat_map(|id| &onward[id.index()]).copied().collect();
            level.retain(|id| !std::mem::replace(&mut is_seen[id.index()], true));
        }
        if length >= LONG {
            report.add(Advice, head.spot, problem(head.name, length), consequence());
        }
    }
}
