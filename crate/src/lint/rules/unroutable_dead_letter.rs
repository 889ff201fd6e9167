use super::prelude::*;
use crate::lint::survey::Arrival;

crate::phrases! {
    problem(queue, key, exchange) = "Dead letters leave {queue} with the key {key}, which reaches no queue from {exchange}.", "{queue} 的死信带着路由键 {key}，从 {exchange} 到不了任何队列。";
    no_such_queue(queue, key) = "Dead letters leave {queue} for a queue called {key}, which does not exist.", "{queue} 的死信要去的队列 {key} 不存在。";
    dropped() = "They are dropped.", "它们会被丢弃。";
    keeps_key() = "They are dropped: a dead letter keeps its own key unless the queue sets one.", "它们会被丢弃：除非队列另行设置，死信会沿用原来的路由键。";
    cover(queue, key) = "Bind {queue} with {key}", "用 {key} 绑定 {queue}";
}

pub fn check(survey: &Survey, report: &mut Report) {
    let mut by_queue: Vec<Vec<&Arrival>> = vec![Vec::new(); survey.queue_slots()];
    survey.trails.arrivals.iter().for_each(|arrival| by_queue[arrival.queue.index()].push(arrival));
    for queue in survey.queues() {
        let (settings, arrivals) = (&queue.live.settings, &by_queue[queue.id.index()]);
        let Some(name) = settings.dead_letter_exchange.as_deref() else { continue };
        let Some(exchange) =
            survey.broker().exchange_id(&queue.spec.key.vhost, name).filter(|id| !survey.is_dead_end(*id))
        else {
            continue;
        };
        // A key made up from a pattern proves little, unless nothing that the exchange binds could fit the pattern.
        let is_certain = |arrival: &&&Arrival| {
            arrival.is_lost && (arrival.is_exact() || could_never_match(survey, exchange, &arrival.key))
        };
        let Some(Arrival { key, .. }) = arrivals.iter().find(is_certain) else { continue };
        let problem = if name.is_empty() {
            no_such_queue(queue.name, shown(key))
        } else {
            problem(queue.name, shown(key), name)
        };
        let consequence = if settings.dead_letter_routing_key.is_some() { dropped() } else { keeps_key() };
        report.add_fixable(Fault, queue.spot, problem, consequence, || {
            let mut bindings = survey.bindings().filter(|binding| binding.source == exchange);
            let (only, more) = (bindings.next()?, bindings.next());
            let key = if only.matcher == ExchangeType::Topic && settings.dead_letter_routing_key.is_none() {
                "#"
            } else {
                key
            };
            let target = &only.spec.destination;
            (more.is_none() && *target != queue.spec.key && !key.contains('…')).then(|| Fix {
                label: cover(&target.name, shown(key)),
                edits: vec![fixes::bind(name, target, key)],
            })
        });
    }
}

/// Whether every binding differs from `sample` in its first word.
fn could_never_match(survey: &Survey, exchange: ExchangeId, sample: &str) -> bool {
    let first = |key: &str| {
        topic::words(key).next().filter(|word| !["*", "#", "…"].contains(word)).map(str::to_owned)
    };
    let has_wildcards = survey.matcher(exchange) == ExchangeType::Topic;
    first(sample).is_some_and(|word| {
        survey
            .broker()
            .bindings_from(exchange)
            .all(|(_, binding)| first(&binding.routing_key).map_or(!has_wildcards, |other| other != word))
    })
}
