//! Finds the nearest miss, by walking back from a queue until it meets an exchange that the message passed.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::align::Aligner;
use super::explainer::RouteExplainer;
use super::header;
use super::similarity::{self, HALF_ALIKE, UNRELATED};
use crate::broker::{Binding, Destination, ExchangeId, ExchangeType, Hop, QueueId, Via, topic};

/// What each further mismatch between the obstacle and the queue adds to the distance.
const FURTHER: u32 = 1_000;
/// Pairs of words that one search compares. Bindings past this count as far misses.
const MOST_EFFORT: usize = 8_000_000;

/// A hop that the message did not make, from an exchange that it passed.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub hop: Hop,
    pub distance: u32,
}

/// Measures how far a message is from matching.
pub struct DistanceMeter<'a> {
    routing: &'a RouteExplainer<'a>,
    aligner: Aligner<'a>,
}

impl<'a> DistanceMeter<'a> {
    pub fn new(routing: &'a RouteExplainer) -> Self {
        Self { routing, aligner: Aligner::default() }
    }

    /// Zero for a match. Also gives the nearest of the message's keys.
    pub fn measure(&mut self, binding: &'a Binding) -> (u32, &'a str) {
        let content = &self.routing.content;
        let cost = match self.routing.matcher(binding.source) {
            ExchangeType::Fanout => 0,
            _ if self.aligner.effort > MOST_EFFORT => FURTHER,
            ExchangeType::Headers => header::cost(&binding.arguments, &content.headers),
            kind @ (ExchangeType::Direct | ExchangeType::Topic) => {
                let costs = content.routing_keys().map(|key| (self.key_cost(binding, key, kind), key));
                return costs.min_by_key(|(cost, _)| *cost).unwrap_or_default();
            }
            _ => UNRELATED,
        };
        (cost, &content.routing_key)
    }

    /// How to rank `binding` among those that a message missed. Also gives its distance. A `#` costs nothing, so by
    /// distance alone `user.#` would be as near to `order.paid.us` as `order.*.eu` is.
    fn rank(&mut self, binding: &'a Binding) -> (u32, u32) {
        let (distance, key) = self.measure(binding);
        let is_like =
            |a, b| a == b || (similarity::distance(a, b) <= HALF_ALIKE && similarity::is_typo(a, b));
        let is_in_key = |wanted| topic::words(key).any(|word| is_like(wanted, word));
        let is_unrelated = (1..FURTHER).contains(&distance)
            && self.routing.matcher(binding.source) == ExchangeType::Topic
            && topic::words(&binding.routing_key).any(|word| word == "#")
            && !topic::words(&binding.routing_key).any(is_in_key);
        (distance + if is_unrelated { 2 * UNRELATED } else { 0 }, distance)
    }

    fn key_cost(&mut self, binding: &'a Binding, key: &'a str, kind: ExchangeType) -> u32 {
        let cost = self.aligner.cost(&binding.routing_key, key, true);
        // On a direct exchange, a match by wildcards is the nearest of misses.
        cost.max(u32::from(kind == ExchangeType::Direct && *binding.routing_key != *key))
    }
}

impl RouteExplainer<'_> {
    pub(super) fn nearest_obstacle(&self, queue: QueueId) -> Option<Obstacle> {
        let (broker, mut meter) = (self.broker, DistanceMeter::new(self));
        let mut nearest: Option<Obstacle> = None;
        // By exchange: the fewest mismatches on a way from it to the queue.
        let mut fewest = FxHashMap::<ExchangeId, u32>::default();
        let mut open = VecDeque::from([(Destination::Queue(queue), 0_u32)]);
        while let Some((to, mismatches)) = open.pop_front() {
            let bound = broker.bindings_ever_to(to).iter().filter(|&&id| broker.is_bound(id));
            let bindings = bound.map(|&id| (broker.binding(id).source, Via::Binding(id)));
            for (from, via) in
                bindings.chain(self.with_alternate(to).iter().map(|&from| (from, Via::Alternate)))
            {
                let cost = if let Via::Binding(id) = via { meter.measure(broker.binding(id)).0 } else { 0 };
                let total = mismatches + u32::from(cost > 0);
                if self.route.delayed.contains(&from) {
                    // That exchange has not routed the message yet, so none of its bindings has failed.
                    continue;
                }
                if self.has_passed(from) {
                    let cost = if via == Via::Alternate { UNRELATED } else { cost };
                    let distance = mismatches.saturating_mul(FURTHER).saturating_add(cost);
                    if nearest.is_none_or(|nearest| distance < nearest.distance) {
                        nearest = Some(Obstacle { hop: Hop { from, via, to, repeat: false }, distance });
                    }
                } else if fewest.get(&from).is_none_or(|&known| total < known) {
                    fewest.insert(from, total);
                    let next = (Destination::Exchange(from), total);
                    if cost == 0 { open.push_front(next) } else { open.push_back(next) }
                }
            }
        }
        nearest
    }

    /// The exchanges whose alternate is `to`.
    fn with_alternate(&self, to: Destination) -> &[ExchangeId] {
        let Destination::Exchange(to) = to else { return &[] };
        let alternate_of = self.alternate_of.get_or_init(|| {
            let mut alternate_of = FxHashMap::<_, Vec<_>>::default();
            for (id, exchange) in self.broker.exchanges() {
                let vhost = &self.broker.vhost(exchange.vhost).name;
                if let Some(alternate) =
                    exchange.alternate.as_ref().and_then(|name| self.broker.exchange_id(vhost, name))
                {
                    alternate_of.entry(alternate).or_default().push(id);
                }
            }
            alternate_of
        });
        alternate_of.get(&to).map_or(&[], Vec::as_slice)
    }

    /// The queue that the message comes nearest to without reaching it, and how near.
    pub fn nearest_queue(&self) -> Option<(u32, QueueId)> {
        let broker = self.broker;
        let start = broker.exchange(self.start);
        let mut reached = Vec::new();
        for queue in &self.route.queues {
            reached.resize(reached.len().max(queue.index() + 1), false);
            reached[queue.index()] = true;
        }
        let is_missed = |queue: QueueId| reached.get(queue.index()) != Some(&true);
        if start.is_default() {
            let queues = broker.queues().filter(|(id, queue)| queue.vhost == start.vhost && is_missed(*id));
            return queues
                .map(|(id, queue)| (similarity::distance(&queue.name, &self.content.routing_key), id))
                .min();
        }
        let mut meter = DistanceMeter::new(self);
        let passed = broker.exchanges().filter(|(id, _)| self.has_passed(*id));
        let misses = passed
            .filter(|(id, _)| !self.route.delayed.contains(id))
            .flat_map(|(id, _)| broker.bindings_from(id))
            .filter_map(|(_, binding)| {
                let is_missed = match binding.destination {
                    Destination::Queue(queue) => is_missed(queue),
                    Destination::Exchange(exchange) => !self.has_passed(exchange),
                };
                is_missed.then(|| (meter.rank(binding), binding.destination))
            });
        let ((_, distance), nearest) = misses.min_by_key(|(rank, _)| *rank)?;
        match nearest {
            Destination::Queue(queue) => Some(queue),
            Destination::Exchange(next) => {
                broker.route_from(next, &self.content).queues.into_iter().find(|&queue| is_missed(queue))
            }
        }
        .map(|queue| (distance, queue))
    }
}
