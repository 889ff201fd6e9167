//! Producers and consumers for a topology that has none.

use std::collections::BTreeMap;
use std::fmt::Write;

use rustc_hash::FxHashSet;

use crate::broker::{Broker, Destination, ExchangeId, Queue, QueueId, VhostId};
use crate::definitions::fits;
use crate::probe::samples::{Sample, downstream, exchange_in, next_exchanges};
use crate::scenario::{FieldName, Kind, Literal, NodeKey, NodeKind, Statement, words::shortened};
use crate::simulation::Simulation;

/// More producers than this would make the diagram unreadable.
const MAX_PRODUCERS: usize = 24;
const MAX_CONSUMERS: usize = 60;
const MAX_KEYS: usize = 8;
/// The number of sample messages that are tried for one producer.
const MAX_TRIES: usize = 400;
/// A name with one of these words suggests a place for retries or dead letters, not for normal traffic.
const HOLDING_WORDS: [&str; 8] = ["retry", "delay", "wait", "backoff", "dead", "dlx", "dlq", "park"];

/// Lines to add to the scenario of `simulation`: producers with keys drawn from the bindings, and consumers
/// for the queues that those reach. Empty if there is nothing to add.
pub fn traffic(simulation: &Simulation) -> String {
    let (broker, scenario) = (simulation.broker(), simulation.scenario());
    let taken = scenario.nodes().map(|(key, _)| key.clone()).collect();
    let mut plan =
        Plan { broker, taken, text: String::new(), reached: Vec::new(), covered: FxHashSet::default() };
    for producer in &scenario.producers {
        let exchanges =
            producer.exchanges.iter().filter_map(|name| broker.exchange_id(&producer.key.vhost, name));
        exchanges.for_each(|exchange| plan.covered.extend(downstream(broker, exchange)));
    }
    let mut producers = 0;
    for exchange in entry_exchanges(broker) {
        if producers < MAX_PRODUCERS && !plan.covered.contains(&exchange) {
            producers += usize::from(plan.feed(exchange));
        }
    }
    plan.feed_unbound(MAX_PRODUCERS - producers);
    let consumed: FxHashSet<_> = scenario
        .consumers
        .iter()
        .flat_map(|consumer| {
            consumer.queues.iter().filter_map(|name| broker.queue_id(&consumer.key.vhost, name))
        })
        .collect();
    let reached = std::mem::take(&mut plan.reached);
    let idle = reached.into_iter().filter(|id| !consumed.contains(id)).map(|id| broker.queue(id));
    let idle: Vec<_> =
        idle.filter(|queue| plan.is_declared(NodeKind::Queue, queue.vhost, &queue.name)).collect();
    idle.into_iter()
        .filter(|queue| !is_delay_queue(queue))
        .take(MAX_CONSUMERS)
        .for_each(|queue| plan.consume(queue));
    plan.text
}

fn has_holding_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    HOLDING_WORDS.iter().any(|word| name.contains(word))
}

/// Whether the queue only delays messages. A consumer would take them before the delay had passed.
fn is_delay_queue(queue: &Queue) -> bool {
    queue.settings.dead_letter_exchange.is_some() && has_holding_name(&queue.name)
}

fn dead_letter_exchange(broker: &Broker, queue: &Queue) -> Option<ExchangeId> {
    exchange_in(broker, queue.vhost, queue.settings.dead_letter_exchange.as_ref()?)
}

/// The exchanges that a producer could publish to, the likeliest first.
fn entry_exchanges(broker: &Broker) -> Vec<ExchangeId> {
    let onward = broker.exchanges().flat_map(|(id, _)| next_exchanges(broker, id));
    let fed: FxHashSet<_> =
        onward.chain(broker.queues().filter_map(|(_, queue)| dead_letter_exchange(broker, queue))).collect();
    let open = broker.exchanges().filter(|(_, exchange)| !exchange.internal && !exchange.is_default());
    let mut entry_exchanges: Vec<_> = open.map(|(id, _)| id).collect();
    entry_exchanges.retain(|id| !(fed.contains(id) && has_holding_name(&broker.exchange(*id).name)));
    entry_exchanges.sort_by_cached_key(|id| (has_holding_name(&broker.exchange(*id).name), fed.contains(id)));
    entry_exchanges
}

struct Plan<'a> {
    broker: &'a Broker,
    taken: FxHashSet<NodeKey>,
    text: String,
    reached: Vec<QueueId>,
    /// The exchanges that the producers so far can already reach.
    covered: FxHashSet<ExchangeId>,
}

impl Plan<'_> {
    /// A shovel or a federation link declares queues and exchanges of its own, which no line may name.
    fn is_declared(&self, kind: NodeKind, vhost: VhostId, name: &str) -> bool {
        let node = NodeKey::new(kind, &self.broker.vhost(vhost).name, name);
        node.is_built_in() || self.taken.contains(&node)
    }

    /// Adds a producer whose every key reaches a queue that its earlier keys do not, if there is such a key.
    fn feed(&mut self, start: ExchangeId) -> bool {
        let (broker, exchange) = (self.broker, self.broker.exchange(start));
        if !self.is_declared(NodeKind::Exchange, exchange.vhost, &exchange.name) {
            return false;
        }
        let vhost = &broker.vhost(exchange.vhost).name;
        let onward = downstream(broker, start);
        let bindings = onward.iter().flat_map(|&id| broker.bindings_from(id));
        let (mut samples, mut queues) = (Vec::new(), FxHashSet::default());
        for sample in bindings.flat_map(|(_, binding)| Sample::matching(broker, binding)).take(MAX_TRIES) {
            let route = broker.route(vhost, &exchange.name, &sample.key, &sample.headers).unwrap_or_default();
            let new: Vec<_> = route.queues.into_iter().filter(|&id| queues.insert(id)).collect();
            samples.extend((!new.is_empty()).then_some(sample));
            new.into_iter().for_each(|id| self.reach(id));
            if samples.len() == MAX_KEYS {
                break;
            }
        }
        self.covered.extend(onward);
        self.produce(vhost, &exchange.name, &samples)
    }

    /// Queues with no binding are reached by name, through the default exchange.
    fn feed_unbound(&mut self, most: usize) {
        let broker = self.broker;
        let bound: FxHashSet<_> = broker.bindings().map(|(_, binding)| binding.destination).collect();
        let mut by_vhost = BTreeMap::<&str, Vec<QueueId>>::new();
        for (id, queue) in broker.queues().filter(|(id, _)| !bound.contains(&Destination::Queue(*id))) {
            let is_fed =
                exchange_in(broker, queue.vhost, "").is_some_and(|default| self.covered.contains(&default));
            if !is_fed && !has_holding_name(&queue.name) {
                by_vhost.entry(&broker.vhost(queue.vhost).name).or_default().push(id);
            }
        }
        for (vhost, mut queues) in by_vhost.into_iter().take(most) {
            queues.truncate(MAX_KEYS);
            let samples: Vec<_> = queues.iter().map(|&id| Sample::key(&*broker.queue(id).name)).collect();
            self.produce(vhost, "", &samples);
            queues.into_iter().for_each(|id| self.reach(id));
        }
    }

    fn reach(&mut self, queue: QueueId) {
        if self.reached.len() < MAX_CONSUMERS * MAX_KEYS && !self.reached.contains(&queue) {
            self.reached.push(queue);
        }
        let onward = dead_letter_exchange(self.broker, self.broker.queue(queue));
        if let Some(exchange) =
            onward.filter(|id| !self.covered.contains(id) && !self.broker.exchange(*id).is_default())
        {
            self.covered.extend(downstream(self.broker, exchange));
        }
    }

    fn produce(&mut self, vhost: &str, exchange: &str, samples: &[Sample]) -> bool {
        if samples.is_empty() {
            return false;
        }
        let name =
            if exchange.is_empty() { "sender".to_owned() } else { format!("to {}", shortened(exchange)) };
        let mut line = self
            .declare(NodeKind::Producer, vhost, &name)
            .with(FieldName::Exchanges, Literal::text(exchange));
        if samples.iter().any(|sample| !sample.key.is_empty()) {
            line.set(
                FieldName::Key,
                Literal::list(samples.iter().map(|sample| Literal::text(&sample.key)).collect()),
            );
        }
        if samples.iter().any(|sample| !sample.headers.is_empty()) {
            line.set(
                FieldName::Headers,
                Literal::list(samples.iter().map(|sample| (&sample.headers).into()).collect()),
            );
        }
        self.add(line.with(FieldName::Rate, Literal::text("1/s")).in_vhost(vhost))
    }

    fn consume(&mut self, queue: &Queue) {
        let vhost = &self.broker.vhost(queue.vhost).name;
        let mut line = self
            .declare(NodeKind::Consumer, vhost, &format!("from {}", shortened(&queue.name)))
            .with(FieldName::Queues, Literal::text(&queue.name))
            .with(FieldName::Prefetch, Literal::text("5"))
            .with(FieldName::Work, Literal::text("100ms"));
        // Some failures show where dead letters go.
        line.set(FieldName::Fail, queue.settings.dead_letter_exchange.as_ref().map(|_| Literal::text("10%")));
        self.add(line.in_vhost(vhost));
    }

    fn declare(&mut self, kind: NodeKind, vhost: &str, name: &str) -> Statement {
        let mut names =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
        let name = names.find(|name| self.taken.insert(NodeKey::new(kind, vhost, name))).unwrap_or_default();
        Statement::new(Kind::from(kind)).with(FieldName::Name, Literal::text(&name))
    }

    fn add(&mut self, statement: Statement) -> bool {
        let line = statement.to_string();
        fits(&line) && writeln!(self.text, "{line}").is_ok()
    }
}
