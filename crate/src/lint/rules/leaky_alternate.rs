use super::prelude::*;
use crate::broker::Via;

crate::phrases! {
    leads_back(exchange, alternate) = "The alternate exchange of {exchange}, {alternate}, only leads back to where the message has been.", "{exchange} 的备用交换机 {alternate} 只会把消息送回它已经过的地方。";
    visited_once() = "A message passes each exchange once, so what no binding matches is still dropped.", "每个交换机一条消息只经过一次，所以没有绑定匹配的消息仍会被丢弃。";
    selective(exchange, alternate) = "The alternate exchange of {exchange}, {alternate}, takes only what its own bindings match.", "{exchange} 的备用交换机 {alternate} 只接收与它自己的绑定匹配的消息。";
    still_dropped() = "A message keeps its key there, so a stray one is still dropped.", "消息到那里时路由键不变，所以无法路由的消息仍会被丢弃。";
}

/// No binding is likely to have this key.
const STRAY_KEY: &str = "\u{1}stray";

pub fn check(context: &LintContext, findings: &mut Findings) {
    let broker = context.broker();
    for exchange in context.exchanges() {
        let Some(name) = exchange.live.alternate.as_deref() else { continue };
        let Some(route) = context.route(exchange.id, STRAY_KEY) else { continue };
        let is_handed_over = route.hops.first().is_some_and(|hop| hop.via == Via::Alternate);
        if !is_handed_over || !route.queues.is_empty() || !route.federated.is_empty() {
            continue;
        }
        // An exchange with no binding at all, or with a missing alternate, has a finding of its own.
        let is_selective = |id: &ExchangeId| {
            broker.bindings_from(*id).next().is_some()
                && broker.exchange(*id).alternate.is_none()
                && !context.has_outlet(*id)
        };
        let added = if route.dead_ends.is_empty() {
            findings.add(Fault, exchange.location(), leads_back(exchange.name, shown(name)), visited_once())
        } else if route.dead_ends.iter().all(is_selective) {
            findings.add(Risk, exchange.location(), selective(exchange.name, shown(name)), still_dropped())
        } else {
            continue;
        };
        added.explains(exchange.id, "#").fix(|| {
            let [alternate] = route.dead_ends[..] else { return None };
            fixes::retype(context, alternate, ExchangeType::Fanout)
                .filter(|_| broker.bindings_from(alternate).count() == 1)
        });
    }
}
