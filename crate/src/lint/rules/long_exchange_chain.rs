use rustc_hash::FxHashSet;

use super::prelude::*;

crate::phrases! {
    problem(exchange, length) = "A message to {exchange} can pass through {length} exchanges in a row.", "发往 {exchange} 的消息可能连续经过 {length} 个交换机。";
    consequence() = "Each costs a routing, and is one more place for the message to go missing.", "每一级都要多做一次路由，也多一个丢消息的地方。";
}

const LONG: usize = 6;

/// Chains are measured from the exchanges that no other feeds, by the shortest way to each link.
pub fn check(context: &LintContext, findings: &mut Findings) {
    let onward = |id: &ExchangeId| {
        let destinations = context.broker().bindings_from(*id).map(|(_, binding)| binding.destination);
        destinations.filter_map(|to| if let Destination::Exchange(next) = to { Some(next) } else { None })
    };
    let mut seen = FxHashSet::default();
    for head in context
        .exchanges()
        .filter(|exchange| context.bindings_to(Destination::Exchange(exchange.id)).next().is_none())
    {
        let (mut level, mut length) = (vec![head.id], 0_usize);
        while !level.is_empty() {
            length += 1;
            level = level.iter().flat_map(onward).filter(|id| seen.insert(*id)).collect();
        }
        if length >= LONG {
            findings.add(Advice, head.location(), problem(head.name, length), consequence());
        }
    }
}
