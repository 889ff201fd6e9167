//! Where a publish would go and why, without publishing it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::explanation::Explanation;
use super::miss::RouteExplainer;
use super::miss::words::no_such_queue;
use super::{shown, words};
use crate::broker::{Broker, Carrier, Destination, ExchangeId, Message, Publish, QueueId, Refusal, Route};
use crate::scenario::NodeKey;
use crate::value::Table;

/// A miss is looked for in only so many of a message's routings.
const MOST_SEARCHED: usize = 16;

/// A message that is not published, followed through delays, federation links and shovels.
pub struct KeyTest<'a> {
    /// All of its routings together, along every binding of a random exchange.
    pub route: Route,
    /// Those of the route's queues that it reaches only if a random exchange picks the way there.
    pub by_chance: FxHashSet<QueueId>,
    /// Why the broker would refuse the publish. Then it goes nowhere.
    pub refusal: Option<Refusal>,
    broker: &'a Broker,
    pub(super) routings: Vec<RouteExplainer<'a>>,
}

impl<'a> KeyTest<'a> {
    /// Fails if there is no such exchange, or the message is past one of Warren's limits.
    pub fn new(
        broker: &'a Broker,
        vhost: &str,
        exchange: &str,
        key: &str,
        headers: &Table,
    ) -> Result<Self, Refusal> {
        let start = broker.check_route(vhost, exchange, key, headers)?;
        let (exchange, routing_key, headers) = (exchange.to_owned(), key.to_owned(), headers.clone());
        let content = Message::new(Publish { exchange, routing_key, headers, ..Publish::default() });
        Ok(match broker.check_message(start, &content) {
            Ok(()) => Self::of(broker, start, content, None),
            Err(refusal) => {
                let (route, by_chance, routings) = Default::default();
                Self { route, by_chance, refusal: Some(refusal), broker, routings }
            }
        })
    }

    /// For a message that the broker has accepted. `sender` published it or dead-lettered it.
    pub(super) fn of(
        broker: &'a Broker,
        start: ExchangeId,
        content: Rc<Message>,
        sender: Option<NodeKey>,
    ) -> Self {
        let (routings, by_chance) = broker.preview_all_picks(start, &content);
        let (mut route, mut reached) = (Route::default(), FxHashSet::default());
        for part in routings.iter().map(|routing| &routing.route) {
            route.queues.extend(part.queues.iter().filter(|&&queue| reached.insert(queue)));
            route.hops.extend(&part.hops);
            route.dead_ends.extend(&part.dead_ends);
            route.federated.extend(&part.federated);
            route.delayed.extend(&part.delayed);
            route.not_simulated = route.not_simulated.or(part.not_simulated);
        }
        let routings =
            routings.into_iter().map(|routing| RouteExplainer::new(broker, routing, sender.clone()));
        Self { route, by_chance, refusal: None, broker, routings: routings.collect() }
    }

    /// The shovels and federation links that the message would cross: each one's name, source and destination.
    pub fn links(&self) -> impl Iterator<Item = (&Rc<str>, Destination, ExchangeId)> {
        self.routings.iter().filter_map(|routing| {
            let (name, from) = routing.carrier.as_ref().and_then(Carrier::link)?;
            Some((name, from, routing.start))
        })
    }

    pub fn explain(&self, queue: &NodeKey) -> Explanation {
        match self.broker.queue_id(&queue.vhost, &queue.name) {
            Some(id) => self.explain_id(id),
            None => Explanation::miss(shown::name(&queue.name), no_such_queue()),
        }
    }

    /// For a queue that the scenario calls `node`, though the broker may have made up its own name for it.
    pub fn explain_as(&self, queue: QueueId, node: &NodeKey) -> Explanation {
        self.explain_id(queue).about(node)
    }

    pub(super) fn explain_id(&self, queue: QueueId) -> Explanation {
        if let Some(routing) = self.routing_to(queue) {
            return self.with_uncertainties(queue, routing.explain(queue));
        }
        // Of equal misses, a routing that only holds the message back says least.
        let is_held = |routing: &RouteExplainer| !routing.route.delayed.is_empty();
        let misses = self
            .routings
            .iter()
            .take(MOST_SEARCHED)
            .map(|routing| (routing.explain(queue), is_held(routing)));
        let nearest = misses.min_by_key(|(miss, is_held)| (miss.distance, *is_held)).map(|(miss, _)| miss);
        nearest.unwrap_or_else(|| {
            let refusal = self.refusal.as_ref().map(Refusal::to_string).unwrap_or_default();
            Explanation::miss(shown::queue(self.broker, queue), words::was_refused(refusal))
        })
    }

    /// Adds what the way to `queue` leaves to chance, and what may take the message on from there.
    fn with_uncertainties(&self, queue: QueueId, mut arrival: Explanation) -> Explanation {
        let broker = self.broker;
        if self.by_chance.contains(&queue) {
            arrival.sentence = words::may_reach(shown::queue(broker, queue), arrival.cause.clone());
            arrival.notes.push(words::one_pick_each());
        }
        let links = broker.queue_links().filter(|link| broker.upstream_queue(link) == Some(queue));
        arrival.notes.extend(links.filter_map(|link| {
            let downstream = link.federated_queue()?;
            let vhost = shown::quoted(&broker.vhost(broker.queue(downstream).vhost).name);
            Some(words::may_move_on(shown::name(&link.name), shown::queue(broker, downstream), vhost))
        }));
        arrival
    }

    /// For a message that has been published, and is known not to have reached `queue`.
    pub(super) fn explain_miss(&self, queue: QueueId) -> Explanation {
        if !self.by_chance.contains(&queue) {
            return self.explain_id(queue);
        }
        Explanation::miss(shown::queue(self.broker, queue), words::picked_another())
    }

    pub(super) fn routing_to(&self, queue: QueueId) -> Option<&RouteExplainer<'a>> {
        self.routings.iter().find(|routing| routing.route.queues.contains(&queue))
    }

    /// The queue that the message comes nearest to without reaching it, and how near.
    pub fn nearest_queue(&self) -> Option<(u32, QueueId)> {
        let nearest = self.routings.iter().take(MOST_SEARCHED).filter_map(RouteExplainer::nearest_queue);
        nearest.filter(|(_, queue)| !self.route.queues.contains(queue)).min_by_key(|(distance, _)| *distance)
    }

    pub fn nearest_miss(&self) -> Option<NodeKey> {
        self.nearest_queue().map(|(_, queue)| shown::node(self.broker, Destination::Queue(queue)))
    }
}
