//! Where the broker would take a message by itself, worked out without publishing it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::exchange::RandomPicks;
use super::{Broker, DeathReason, Destination, ExchangeId, Message, QueueId, Route, Shovel};
use crate::value::Table;

/// One preview stops after this many routings.
const MOST_ROUTINGS: usize = 10_000;

/// What hands a message from one routing to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Carrier {
    /// This delayed-message exchange, once the delay is over.
    Delay(ExchangeId),
    /// The federation link of this name, from its upstream exchange.
    Federation(Rc<str>, ExchangeId),
    /// The shovel of this name, from its source queue.
    Shovel(Rc<str>, QueueId),
}

/// One walk from an exchange to queues.
#[derive(Clone, Debug, PartialEq)]
pub struct Routing {
    /// `None` for the first of a preview.
    pub carrier: Option<Carrier>,
    pub start: ExchangeId,
    pub content: Rc<Message>,
    pub route: Route,
}

impl Broker {
    /// Calls `route` with random exchanges following these of their bindings.
    pub(crate) fn with_picks<T>(&self, picks: RandomPicks, route: impl FnOnce() -> T) -> T {
        self.router.borrow_mut().random_picks = picks;
        let routed = route();
        self.router.borrow_mut().random_picks = RandomPicks::Drawn;
        routed
    }

    /// As [`preview`](Self::preview), along every binding of a random exchange. Also gives the queues that the
    /// message reaches only by chance.
    pub fn preview_all_picks(
        &self,
        start: ExchangeId,
        content: &Rc<Message>,
    ) -> (Vec<Routing>, FxHashSet<QueueId>) {
        let preview = |picks| self.with_picks(picks, || self.preview(start, content.clone()));
        let (all, mut by_chance) = (preview(RandomPicks::All), FxHashSet::default());
        let mut hops = all.iter().flat_map(|routing| &routing.route.hops);
        if hops.any(|hop| self.exchanges[hop.from].matcher().is_random()) {
            by_chance.extend(all.iter().flat_map(|routing| &routing.route.queues).copied());
            for queue in preview(RandomPicks::Certain).iter().flat_map(|routing| &routing.route.queues) {
                by_chance.remove(queue);
            }
        }
        (all, by_chance)
    }

    /// The routing of `content` from `start`, then those that delays, federation links and shovels would add.
    /// A shovel counts as taking the message even if its queue has other consumers.
    pub fn preview(&self, start: ExchangeId, content: Rc<Message>) -> Vec<Routing> {
        let mut routings = vec![Routing { carrier: None, start, content, route: Route::default() }];
        // Shovels can form a circle, in which the same message comes to the same exchange again.
        let mut seen = FxHashMap::<(ExchangeId, Rc<str>), Vec<Rc<Table>>>::default();
        let mut next = 0;
        while let Some(routing) = routings.get_mut(next) {
            routing.route = self.route_from(routing.start, &routing.content);
            for (carrier, start, content) in self.handovers(routing) {
                let earlier = seen.entry((start, content.routing_key.clone())).or_default();
                if routings.len() < MOST_ROUTINGS && !earlier.contains(&content.headers) {
                    earlier.push(content.headers.clone());
                    routings.push(Routing {
                        carrier: Some(carrier),
                        start,
                        content,
                        route: Route::default(),
                    });
                }
            }
            next += 1;
        }
        routings
    }

    /// What follows from `routing`, which must be the broker's latest.
    fn handovers(&self, Routing { content, route, .. }: &Routing) -> Vec<(Carrier, ExchangeId, Rc<Message>)> {
        let released = route
            .delayed
            .iter()
            .map(|&id| (Carrier::Delay(id), id, self.exchanges[id].released(content.clone())));
        let router = self.router.borrow();
        let federated = router.links.iter().map(|&place| {
            let link = &self.federation.links[place];
            (
                Carrier::Federation(link.name.clone(), link.upstream),
                link.downstream,
                self.federated(link, content),
            )
        });
        let shovelled = route.queues.iter().flat_map(|&queue| {
            self.shovels_of(queue).filter_map(move |shovel| {
                let (to, content) = self.shovelled(shovel, content)?;
                Some((Carrier::Shovel(shovel.name.clone(), queue), to, content))
            })
        });
        released.chain(federated).chain(shovelled).collect()
    }

    /// The running shovels that consume from `queue`.
    pub fn shovels_of(&self, queue: QueueId) -> impl Iterator<Item = &Shovel> {
        let clients = self.queues[queue].consumers.iter().map(|&id| &self.clients[self.consumers[id].client]);
        clients.filter_map(|client| Some(&self.shovels[client.shovel?]))
    }

    /// The exchange that `content` would go to if it died in the queue `id`, and the dead letter.
    /// `None` if the queue has no dead-letter exchange, or that does not exist.
    pub fn dead_letter_of(
        &self,
        id: QueueId,
        content: &Message,
        reason: DeathReason,
    ) -> Option<(ExchangeId, Rc<Message>)> {
        let (queue, exchange) = (&self.queues[id], self.dead_letter_exchange(id)?);
        let mut dead = self.addressed_dead_letter(id, content, reason, exchange);
        dead.headers = content.headers_after_death(&queue.name, reason);
        Some((exchange, Rc::new(dead)))
    }
}

impl Carrier {
    /// The name of a shovel or federation link, and where it takes messages from.
    pub fn link(&self) -> Option<(&Rc<str>, Destination)> {
        match self {
            Self::Delay(_) => None,
            Self::Federation(name, upstream) => Some((name, Destination::Exchange(*upstream))),
            Self::Shovel(name, queue) => Some((name, Destination::Queue(*queue))),
        }
    }
}
