//! What came into a queue and what left it, between two samples.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::words;
use crate::broker::{Origin, QueueId, QueueType};
use crate::explain::shown;
use crate::scenario::units::print_duration;
use crate::scenario::{NodeKey, NodeKind};
use crate::simulation::{Actor, Consumer, Sample, Simulation};
use crate::text::{Argument, Phrase};
use crate::time::{Micros, SECOND};

/// Origins that a sentence names.
const MOST_NAMED: usize = 3;

/// Counts of messages. The depth rose by `arrived` less [`left`](Self::left).
#[derive(Clone, Debug, PartialEq)]
pub struct Balance {
    pub since: Micros,
    pub until: Micros,
    pub arrived: u64,
    /// Where most of `arrived` came from, largest first.
    pub origins: Vec<(Origin, u64)>,
    /// The part of `origins` that had left this queue before.
    pub returning: Vec<(Origin, u64)>,
    pub acked: u64,
    pub dead_lettered: u64,
    pub dropped: u64,
    /// These never left the queue.
    pub requeued: u64,
    /// The rise in dead letters that the queue cannot hand over.
    pub newly_pending: u64,
}

impl Balance {
    pub(super) fn between(simulation: &Simulation, samples: [&Sample; 2], id: QueueId) -> Option<Self> {
        let ([earlier, later], lineage) = (samples, simulation.queue_totals(id).id);
        let (first, last) = (earlier.queue(lineage)?, later.queue(lineage)?);
        let left = last.left().saturating_sub(first.left());
        // An ack removes nothing from a stream, and a full queue can dead-letter what it never took.
        let is_stream = simulation.broker().queue(id).kind == QueueType::Stream;
        let acked = if is_stream { 0 } else { left.min(last.acked - first.acked) };
        let dead_lettered = (left - acked).min(last.dead_lettered - first.dead_lettered);
        let mut origins: Vec<_> =
            later.inflow_since(earlier, id).map(|(origin, count)| (origin.clone(), count)).collect();
        crate::sort::by_key(&mut origins, |(_, count)| Reverse(*count));
        let returning = origins.iter().filter(|(origin, _)| is_fed_by(simulation, samples, origin, id));
        Some(Self {
            since: earlier.at,
            until: later.at,
            arrived: last.enqueued - first.enqueued,
            returning: returning.cloned().collect(),
            origins,
            acked,
            dead_lettered,
            dropped: left - acked - dead_lettered,
            requeued: last.requeued - first.requeued,
            newly_pending: last.pending.saturating_sub(first.pending),
        })
    }

    pub fn left(&self) -> u64 {
        self.acked + self.dead_lettered + self.dropped
    }

    pub fn per_second(&self, count: u64) -> f64 {
        count as f64 * SECOND as f64 / (self.until - self.since) as f64
    }

    /// A rate for a sentence, with enough decimals to tell what comes in from what leaves.
    pub(super) fn rate(&self, count: u64) -> String {
        let rounded = |count, scale: f64| (self.per_second(count) * scale).round() / scale;
        let coarsest = if self.per_second(count) < 10.0 { 10.0 } else { 1.0 };
        let is_enough = |&scale: &f64| {
            scale >= coarsest
                && rounded(self.arrived, scale) != rounded(self.left(), scale)
                && (count == 0 || rounded(count, scale) > 0.0)
        };
        format!("{}/s", rounded(count, [1.0, 10.0, 100.0].into_iter().find(is_enough).unwrap_or(1_000.0)))
    }

    pub(super) fn phrase(&self, simulation: &Simulation) -> Phrase {
        let named = &self.origins[..self.origins.len().min(MOST_NAMED)];
        let rest = self.arrived.saturating_sub(named.iter().map(|(_, count)| count).sum());
        let sources = named.iter().map(|(origin, count)| {
            let name = origin_name(simulation, origin);
            match origin {
                Origin::Client(_) => words::from_client(*count, name),
                Origin::DeadLetters(_) => words::from_dead_letters(*count, name),
                Origin::Forwarded(_) => words::from_forwarding(*count, name),
            }
        });
        let sources = sources.chain((rest > 0).then(|| words::from_others(rest))).reduce(words::listed);
        let exits = [
            (self.acked, words::acked(self.acked)),
            (self.dead_lettered, words::dead_lettered(self.dead_lettered)),
            (self.dropped, words::dropped(self.dropped)),
        ];
        let exits =
            exits.into_iter().filter(|(count, _)| *count > 0).map(|(_, exit)| exit).reduce(words::listed);
        words::balance(
            print_duration(self.until - self.since),
            self.arrived,
            sources.unwrap_or_else(|| words::from_others(rest)),
            exits.map_or_else(words::none_left, |exits| words::some_left(self.left(), exits)),
        )
    }
}

pub fn origin_name(simulation: &Simulation, origin: &Origin) -> Argument {
    match origin {
        Origin::Client(client) => match simulation.actor(*client) {
            Some(actor) => shown::name(&actor.key().name).into(),
            None => {
                let (broker, name) = (simulation.broker(), &simulation.broker().client(*client).name);
                let is_shovel = broker.shovels().any(|shovel| shovel.name == *name);
                if is_shovel { shown::name(name).into() } else { words::single_publishes().into() }
            }
        },
        Origin::DeadLetters(queue) => shown::name(queue).into(),
        Origin::Forwarded(exchange) => shown::exchange_named(exchange),
    }
}

/// Whether messages that left `target` between the samples made their way to `origin`.
fn is_fed_by(
    simulation: &Simulation,
    [earlier, later]: [&Sample; 2],
    origin: &Origin,
    target: QueueId,
) -> bool {
    let broker = simulation.broker();
    let vhost = &*broker.vhost(broker.queue(target).vhost).name;
    let queues_of = |consumer: &Consumer| -> Vec<QueueId> {
        let nodes = consumer
            .spec
            .queues
            .iter()
            .map(|name| NodeKey::new(NodeKind::Queue, &consumer.spec.key.vhost, name));
        nodes.filter_map(|node| simulation.find_queue(&node)).collect()
    };
    let (mut open, mut seen) = (vec![origin], FxHashSet::default());
    while let Some(origin) = open.pop() {
        let sources = match origin {
            Origin::DeadLetters(name) => Vec::from_iter(broker.queue_id(vhost, name)),
            Origin::Client(client) => match simulation.actor(*client) {
                Some(Actor::Consumer(consumer)) => queues_of(consumer),
                _ => Vec::new(),
            },
            Origin::Forwarded(exchange) => {
                let retrying = simulation.consumers().filter(|consumer| {
                    consumer.failed > 0
                        && consumer.spec.retry.as_ref().is_some_and(|retry| *retry.exchange == **exchange)
                });
                retrying.flat_map(queues_of).collect()
            }
        };
        if sources.contains(&target) {
            return true;
        }
        let new = sources.into_iter().filter(|&source| seen.insert(source));
        open.extend(new.flat_map(|source| later.inflow_since(earlier, source).map(|(origin, _)| origin)));
    }
    false
}
