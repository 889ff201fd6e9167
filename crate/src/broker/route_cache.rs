//! A producer publishes the same message again and again, so its route is kept until the topology changes.

use std::cell::OnceCell;
use std::rc::Rc;

use super::exchange::Envelope;
use super::{Broker, ClientId, ExchangeId, ExchangeType, Message, QueueId, Receipt, Refusal, limits};

/// A wider route is not kept. It would take much memory, and finding it is little beside the work of its queues.
const MOST_QUEUES: usize = 32;

/// What is known of where one message goes. It belongs to one broker, and is cloned with it.
#[derive(Clone, Default)]
pub(crate) struct RouteCache {
    /// The broker's `routes_generation` that `route` is for.
    generation: u64,
    /// Found at the second publish, since many messages have only one. `None` if it needs routing each time.
    route: OnceCell<Option<Rc<FixedRoute>>>,
}

#[derive(Debug, PartialEq)]
struct FixedRoute {
    exchange: ExchangeId,
    queues: Vec<QueueId>,
    effort: usize,
}

impl Broker {
    /// Every change to what routing reads must call this.
    pub(super) fn forget_routes(&mut self) {
        self.routes_generation += 1;
    }

    /// Does exactly what [`publish`](Self::publish) does. `cache` must be used for no other content.
    #[inline(always)]
    pub(crate) fn publish_cached(
        &mut self,
        client: ClientId,
        content: &Rc<Message>,
        cache: &mut RouteCache,
    ) -> Result<Receipt, Refusal> {
        if cache.generation != self.routes_generation || self.ledger.tracing {
            *cache = RouteCache { generation: self.routes_generation, route: OnceCell::new() };
            return self.publish(client, content, None);
        }
        let route = cache.route.get_or_init(|| self.fixed_route(client, content));
        debug_assert_eq!(*route, self.fixed_route(client, content));
        let channel = &mut self.clients[client].channel;
        let is_checked = |route: &&FixedRoute| channel.checked_exchange == Some(route.exchange);
        let Some(route) = route.as_deref().filter(is_checked).filter(|_| !channel.is_transactional()) else {
            return self.publish(client, content, None);
        };
        channel.wake(self.clock.moment.0);
        let (confirm_tag, copies) = (channel.next_confirm_tag(), self.ledger.totals.copies);
        let message = self.record_publish(client, Some(route.exchange), content, None);
        self.router.get_mut().effort = route.effort;
        self.charge(route.effort);
        let confirmed = self.enqueue_all(&route.queues, message, content, Some(client));
        self.finish_instant();
        self.count_publish(copies);
        Ok(Receipt { message, confirmed, returned: false, confirm_tag })
    }

    /// The queues of a message that reaches the same ones each time, and to which nothing else happens on the way.
    #[cold]
    fn fixed_route(&self, client: ClientId, content: &Message) -> Option<Rc<FixedRoute>> {
        let exchange = self.vhost_of(client).exchanges.get(&content.exchange)?;
        if !content.needs_no_check(self.version)
            || content.headers.get("x-death").is_some()
            || self.is_direct_reply(exchange, content)
        {
            return None;
        }
        self.free_of_charge(|| self.walk(exchange, content.routing_keys(), Envelope::of(content), false));
        let router = self.router.borrow();
        let is_plain = |&id: &ExchangeId| {
            let exchange = &self.exchanges[id];
            exchange.links.is_empty()
                && exchange.kind != ExchangeType::RecentHistory
                && !exchange.matcher().is_random()
        };
        let is_fixed = router.visited().iter().all(is_plain)
            && !router.leads_elsewhere()
            && router.effort <= limits::SEARCH
            && (1..=MOST_QUEUES).contains(&router.queues.len());
        is_fixed
            .then(|| Rc::new(FixedRoute { exchange, queues: router.queues.clone(), effort: router.effort }))
    }
}
