use super::prelude::*;
use crate::scenario::near_miss;

crate::phrases! {
    problem(queue, key, exchange) = "Dead letters leave {queue} with the key {key}, which reaches no queue from {exchange}.", "{queue} 的死信带着路由键 {key}，从 {exchange} 到不了任何队列。";
    no_such_queue(queue, key) = "Dead letters leave {queue} for a queue called {key}, which does not exist.", "{queue} 的死信要去的队列 {key} 不存在。";
    dropped() = "They are dropped.", "它们会被丢弃。";
    keeps_key() = "They are dropped: a dead letter keeps its own key unless the queue sets one.", "它们会被丢弃：除非队列另行设置，死信会沿用原来的路由键。";
    cover(queue, key) = "Bind {queue} with {key}", "用 {key} 绑定 {queue}";
    by_headers(queue, headers, exchange) = "Dead letters leave {queue} with the headers {headers}, which reach no queue from {exchange}.", "{queue} 的死信带着消息头 {headers}，从 {exchange} 到不了任何队列。";
    by_pattern(queue, pattern, exchange) = "Dead letters leave {queue} with keys that fit {pattern}, and no binding of {exchange} takes those.", "{queue} 的死信带着符合 {pattern} 的路由键，而 {exchange} 没有任何绑定接收它们。";
    partly(queue, pattern, exchange) = "Dead letters leave {queue} with any key that fits {pattern}, and {exchange} routes only some of those.", "{queue} 的死信可能带着任何符合 {pattern} 的路由键，而 {exchange} 只能路由其中一部分。";
}

pub fn check(context: &LintContext, findings: &mut Findings) {
    for (incident, unrouted) in super::unrouted(context) {
        let is_dead_letter = matches!(incident.kind, Dropped(DropReason::DeadLetterUnroutable) | Stuck);
        let Some(queue) = incident
            .location
            .item
            .node()
            .filter(|_| is_dead_letter)
            .and_then(|node| context.queue_named(node))
        else {
            continue;
        };
        let (probe, exchange) = (&unrouted.probe, &*context.broker().exchange(unrouted.exchange).name);
        let key = shown(probe.pattern.as_ref().unwrap_or(&probe.key));
        let is_by_headers = unrouted.unmatched.iter().any(|id| context.matcher(*id) == ExchangeType::Headers);
        let problem = match &probe.pattern {
            _ if is_by_headers => {
                by_headers(queue.name, Literal::from(&*probe.headers).to_string(), exchange)
            }
            Some(_) if unrouted.is_partial => partly(queue.name, key, exchange),
            Some(_) => by_pattern(queue.name, key, shown(exchange)),
            None if exchange.is_empty() => no_such_queue(queue.name, key),
            None => problem(queue.name, key, exchange),
        };
        let has_own_key = queue.live.settings.dead_letter_routing_key.is_some();
        let consequence = match incident.kind {
            Stuck => super::kept(),
            _ if has_own_key || is_by_headers => dropped(),
            _ => keeps_key(),
        };
        let severity = if unrouted.is_partial { Risk } else { Fault };
        if findings.add_symptom(unrouted, severity, incident, &problem) {
            continue;
        }
        let bindings = || context.bindings().filter(|binding| binding.source == unrouted.exchange);
        let set_key = |key: &str| {
            fixes::set(
                context,
                fixes::line_setting(context, queue, "dead-letter-routing-key"),
                FieldName::DlxKey,
                key,
            )
        };
        let only_binding = || bindings().next().filter(|_| !is_by_headers && bindings().nth(1).is_none());
        findings
            .add_by_cause(
                format!("{:?}", unrouted.exchange),
                severity,
                queue.location(),
                problem,
                consequence,
            )
            .fix(|| {
                let names = context.queues().filter(|other| {
                    exchange.is_empty() && other.live.vhost == queue.live.vhost && other.id != queue.id
                });
                let keys =
                    names.map(|other| other.name).chain(bindings().map(|binding| &*binding.spec.routing_key));
                set_key(near_miss(&probe.key, keys).filter(|_| has_own_key)?)
            })
            .fix(|| {
                let only = only_binding()?;
                let takes_all = only.matcher == ExchangeType::Topic && !has_own_key;
                let (target, key) = (&only.spec.destination, if takes_all { "#" } else { &probe.key });
                Some(Candidate::new(
                    cover(&target.name, shown(key)),
                    vec![fixes::bind(exchange, target, key)],
                ))
            })
            .fix(|| {
                set_key(
                    bindings()
                        .map(|binding| &*binding.spec.routing_key)
                        .find(|key| *key == queue.name)
                        .or(only_binding().map(|only| &*only.spec.routing_key))?,
                )
            });
    }
}
