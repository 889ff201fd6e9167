//! The walk from an exchange to queues, which publishing, dead-lettering and the key tester share.

use std::cell::Ref;

use super::marks::Marks;
use super::trie::Search;
use super::{Destination, Envelope, ExchangeType, Target};
use crate::broker::ids::Id;
use crate::broker::message::{check_routing, extra_keys};
use crate::broker::{
    Broker, EventKind, ExchangeId, Hop, Limit, Message, QueueId, Refusal, VhostId, Via, cost, limits,
};
use crate::value::Table;

/// Where a message would go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    pub queues: Vec<QueueId>,
    pub hops: Vec<Hop>,
    /// The exchanges where it would go no further.
    pub dead_ends: Vec<ExchangeId>,
    /// The exchanges that federation links would publish it to.
    pub federated: Vec<ExchangeId>,
    /// The delayed-message exchanges that would hold it.
    pub delayed: Vec<ExchangeId>,
    /// An exchange on the way whose type is not simulated. On RabbitMQ it may lead to more queues.
    pub not_simulated: Option<ExchangeId>,
}

impl Route {
    /// Whether the message reaches no queue, and nothing holds it or carries it on.
    pub fn leads_nowhere(&self) -> bool {
        self.queues.is_empty() && self.federated.is_empty() && self.delayed.is_empty()
    }
}

/// Which bindings of a random exchange a walk follows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum RandomPicks {
    /// The one that the next message would take.
    #[default]
    Drawn,
    All,
    /// None, unless they all have the same destination.
    Certain,
}

/// The result of the latest walk, in memory that the next one uses again.
#[derive(Clone, Default)]
pub(in crate::broker) struct Router {
    pub queues: Vec<QueueId>,
    /// The federation links that it crosses, as indexes into the list of all links.
    pub links: Vec<usize>,
    /// The delayed-message exchanges that hold it.
    pub delays: Vec<ExchangeId>,
    pub not_simulated: Option<ExchangeId>,
    pub steps: Vec<EventKind>,
    pub effort: usize,
    pub random_picks: RandomPicks,
    tracing: bool,
    exchanges: Vec<ExchangeId>,
    seen_queues: Marks,
    seen_exchanges: Marks,
    search: Option<Box<Search>>,
}

impl Router {
    pub fn visited(&self) -> &[ExchangeId] {
        &self.exchanges
    }

    pub fn leads_elsewhere(&self) -> bool {
        !self.links.is_empty() || !self.delays.is_empty() || self.not_simulated.is_some()
    }

    #[inline]
    fn follow(&mut self, from: ExchangeId, targets: &[Target]) {
        match *targets {
            _ if self.tracing => self.hop_along(from, targets),
            [Target { destination: Destination::Queue(queue), .. }] => {
                if self.seen_queues.insert(queue.index()) {
                    self.queues.push(queue);
                }
            }
            _ => self.follow_many(from, targets),
        }
    }

    /// Writes every queue and keeps only the new ones, since a branch on that could not be predicted.
    fn follow_many(&mut self, from: ExchangeId, targets: &[Target]) {
        let start = self.queues.len();
        self.queues.resize(start + targets.len(), Id::none());
        let (places, mut kept, mut has_exchange) = (&mut self.queues[start..], 0, false);
        let mut is_new = self.seen_queues.inserter();
        for target in targets {
            match target.destination {
                Destination::Queue(queue) => {
                    places[kept] = queue;
                    kept += usize::from(is_new(queue.index()));
                }
                Destination::Exchange(_) => has_exchange = true,
            }
        }
        drop(is_new);
        self.queues.truncate(start + kept);
        if has_exchange {
            self.hop_along(from, targets);
        }
    }

    #[inline(never)]
    fn hop_along(&mut self, from: ExchangeId, targets: &[Target]) {
        targets.iter().for_each(|target| self.hop(from, Via::Binding(target.binding), target.destination));
    }

    fn hop(&mut self, from: ExchangeId, via: Via, to: Destination) {
        let fresh = match to {
            Destination::Queue(id) => self.seen_queues.insert(id.index()).then(|| self.queues.push(id)),
            Destination::Exchange(id) => {
                self.seen_exchanges.insert(id.index()).then(|| self.exchanges.push(id))
            }
        };
        if self.tracing {
            self.steps.push(EventKind::Routed(Hop { from, via, to, repeat: fresh.is_none() }));
        }
    }
}

impl Broker {
    /// Where a message would go, hop by hop, without publishing it.
    pub fn route(&self, vhost: &str, exchange: &str, key: &str, headers: &Table) -> Result<Route, Refusal> {
        let queues = self.test_key(self.check_login(vhost, None)?, exchange, key, headers, true)?.to_vec();
        Ok(self.latest_route(queues))
    }

    /// The exchange that `route` would start at, unless it would refuse.
    pub fn check_route(
        &self,
        vhost: &str,
        exchange: &str,
        key: &str,
        headers: &Table,
    ) -> Result<ExchangeId, Refusal> {
        self.route_start(self.check_login(vhost, None)?, exchange, key, headers)
    }

    #[inline]
    fn route_start(
        &self,
        vhost: VhostId,
        exchange: &str,
        key: &str,
        headers: &Table,
    ) -> Result<ExchangeId, Refusal> {
        let vhost = &self.vhosts[vhost];
        let start = vhost.exchanges.get(exchange).ok_or_else(|| vhost.exchange(exchange).not_found())?;
        check_routing(key, headers)?;
        Ok(start)
    }

    /// As `route`, for a message that may be a dead letter.
    pub fn route_from(&self, start: ExchangeId, content: &Message) -> Route {
        self.walk(start, content.routing_keys(), Envelope::of(content), true);
        let queues = self.router.borrow().queues.clone();
        self.latest_route(queues)
    }

    fn latest_route(&self, queues: Vec<QueueId>) -> Route {
        let mut route = Route { queues, ..Route::default() };
        let mut router = self.router.borrow_mut();
        route.delayed.clone_from(&router.delays);
        route.not_simulated = router.not_simulated;
        route.dead_ends.extend(router.not_simulated);
        route.federated.extend(router.links.iter().map(|&place| self.federation.links[place].downstream));
        for step in router.steps.drain(..) {
            match step {
                EventKind::Routed(hop) => route.hops.push(hop),
                EventKind::DeadEnd { exchange } => route.dead_ends.push(exchange),
                _ => {}
            }
        }
        route
    }

    /// As `route`, but gives only the queues and allocates nothing. Drop the result before routing again.
    #[inline]
    pub(crate) fn test_key(
        &self,
        vhost: VhostId,
        exchange: &str,
        key: &str,
        headers: &Table,
        tracing: bool,
    ) -> Result<Ref<'_, [QueueId]>, Refusal> {
        let start = self.route_start(vhost, exchange, key, headers)?;
        if headers.is_empty() {
            self.walk(start, std::iter::once(key), Envelope::with_headers(headers), tracing);
        } else {
            self.charge(cost::HEADER_COPY * headers.len());
            let mut visible = headers.clone();
            visible.remove("BCC");
            self.walk(
                start,
                std::iter::once(key).chain(extra_keys(headers)),
                Envelope::with_headers(&visible),
                tracing,
            );
        }
        let router = self.router.borrow();
        if router.effort > limits::SEARCH {
            return Err(Limit::Effort.into());
        }
        Ok(Ref::map(router, |router| &router.queues[..]))
    }

    /// Returns how many bindings the random exchange has.
    fn follow_random(&self, from: ExchangeId, router: &mut Router) -> usize {
        let bindings: Vec<_> =
            self.bindings_from(from).map(|(id, binding)| (id, binding.destination)).collect();
        if router.random_picks == RandomPicks::All || bindings.iter().all(|(_, to)| *to == bindings[0].1) {
            bindings.iter().for_each(|&(id, to)| router.hop(from, Via::Binding(id), to));
        }
        bindings.len()
    }

    /// Visits each exchange at most once, and reaches each queue at most once. Gives up past [`limits::SEARCH`].
    pub(in crate::broker) fn walk<'a>(
        &self,
        start: ExchangeId,
        keys: impl Iterator<Item = &'a str> + Clone,
        envelope: Envelope,
        tracing: bool,
    ) {
        let headers = envelope.headers;
        let router = &mut *self.router.borrow_mut();
        let mut search = router.search.take().unwrap_or_default();
        (router.tracing, router.effort, router.not_simulated) = (tracing, 0, None);
        router.queues.clear();
        router.delays.clear();
        router.links.clear();
        router.exchanges.clear();
        router.seen_queues.reset(self.queues.slot_count());
        router.seen_exchanges.reset(self.exchanges.slot_count());
        router.seen_exchanges.insert(start.index());
        router.exchanges.push(start);

        let vhost = &self.vhosts[self.exchanges[start].vhost];
        let mut visited = 0;
        while let Some(&from) = router.exchanges.get(visited)
            && router.effort <= limits::SEARCH
        {
            let exchange = &self.exchanges[from];
            let (mut matches, mut searched) = (0, 0);
            let delayed = !headers.is_empty() && exchange.delay_for(headers).is_some();
            if delayed {
                router.delays.push(from);
            } else if exchange.is_default() && visited == 0 {
                // As an alternate exchange, the nameless one is only a direct exchange with no bindings.
                for queue in keys.clone().filter_map(|key| vhost.queues.get(key)) {
                    router.hop(from, Via::Default, Destination::Queue(queue));
                    matches += 1;
                }
            } else if router.random_picks != RandomPicks::Drawn && exchange.matcher().is_random() {
                matches = self.follow_random(from, router);
            } else {
                let outgoing = &*exchange.outgoing;
                let has_removed = outgoing.live < outgoing.bindings.len();
                searched = outgoing.index.find(keys.clone(), envelope, self, &mut search, |targets| {
                    if !has_removed {
                        matches += targets.len();
                        return router.follow(from, targets);
                    }
                    for target in targets.iter().filter(|target| self.is_bound(target.binding)) {
                        matches += 1;
                        router.hop(from, Via::Binding(target.binding), target.destination);
                    }
                });
            }
            for &place in exchange.links.iter().filter(|_| !delayed) {
                let link = &self.federation.links[place];
                let mut wanted = false;
                if searched > limits::SEARCH {
                    break;
                }
                searched += 1 + link.index.find(keys.clone(), envelope, self, &mut search, |targets| {
                    wanted |= targets.iter().any(|target| self.is_bound(target.binding))
                });
                matches += usize::from(wanted);
                if wanted && self.may_cross(link, headers) {
                    router.links.push(place);
                }
            }
            if matches == 0 && !delayed && exchange.matcher() == ExchangeType::NotSimulated {
                router.not_simulated = Some(from);
            } else if matches == 0 {
                match exchange.alternate.as_ref().and_then(|name| vhost.exchanges.get(name)) {
                    Some(alternate) => {
                        router.hop(from, Via::Alternate, Destination::Exchange(alternate));
                        router.effort += 1;
                    }
                    None if tracing && !delayed => router.steps.push(EventKind::DeadEnd { exchange: from }),
                    None => {}
                }
            }
            router.effort += matches + searched;
            visited += 1;
        }
        router.search = Some(search);
        self.charge(router.effort);
    }
}
