use rustc_hash::FxHashSet;

use super::prelude::*;
use crate::probe::samples::exchange_in;

crate::phrases! {
    problem(exchange) = "{exchange} has no binding and no alternate exchange.", "{exchange} 没有任何绑定，也没有备用交换机。";
    drops() = "Every message sent to it is dropped.", "发给它的每条消息都会被丢弃。";
    may_drop() = "Unless apps bind to it as they run, whatever is published to it is dropped.", "除非应用在运行时再绑定，否则发给它的消息都会被丢弃。";
    add_queue(queue) = "Bind a new queue, {queue}", "绑定一个新队列 {queue}";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    let broker = context.broker();
    let unrouted = context.outcome.incidents.iter().filter_map(|incident| match &incident.evidence {
        Evidence::Unrouted(unrouted) => Some(unrouted.unmatched.iter().copied()),
        _ => None,
    });
    let alternates = context
        .exchanges()
        .filter_map(|exchange| exchange_in(broker, exchange.live.vhost, exchange.live.alternate.as_ref()?));
    let used: FxHashSet<_> = unrouted.flatten().chain(alternates).collect();
    let upstreams: FxHashSet<_> = broker.federation_links().iter().map(|link| link.upstream).collect();
    for exchange in context.exchanges() {
        if exchange.live.alternate.is_some()
            || broker.bindings_from(exchange.id).next().is_some()
            || upstreams.contains(&exchange.id)
            || context.has_outlet(exchange.id)
        {
            continue;
        }
        let added = if used.contains(&exchange.id) {
            findings.add_by_cause(
                exchange.spec.line.to_string(),
                Fault,
                exchange.location(),
                problem(exchange.name),
                drops(),
            )
        } else if is_spare_branch(context, exchange.id) {
            continue;
        } else {
            findings.add(Advice, exchange.location(), problem(exchange.name), may_drop())
        };
        added.explains(exchange.id, "#").fix(|| {
            let key = match context.matcher(exchange.id) {
                ExchangeType::Direct => return None,
                ExchangeType::Topic => "#",
                ExchangeType::ConsistentHash => "1",
                _ => "",
            };
            let queue = fixes::unused(
                context,
                NodeKind::Queue,
                &exchange.spec.key,
                &format!("{}.all", exchange.name),
            )?;
            let edits = vec![Edit::Add(fixes::declare(&queue)), fixes::bind(exchange.name, &queue, key)];
            Some(Candidate::new(add_queue(&queue.name), edits))
        });
    }
}

/// Whether it only gets copies from fanout exchanges that lead elsewhere too, as a topic with no subscriber yet does.
fn is_spare_branch(context: &LintContext, id: ExchangeId) -> bool {
    let mut sources = context.bindings_to(Destination::Exchange(id)).map(|binding| binding.source).peekable();
    sources.peek().is_some()
        && sources.all(|source| {
            context.matcher(source) == ExchangeType::Fanout
                && context.broker().bindings_from(source).nth(1).is_some()
        })
}
