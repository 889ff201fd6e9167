//! Publishing.

use std::mem;
use std::rc::Rc;

use super::clock::Task;
use super::{
    Broker, ClientId, DropReason, EventKind, ExchangeId, Limit, Message, MessageId, Place, QueueId, Refusal,
    Right, cost, limits,
};

/// What the publisher hears back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Receipt {
    pub message: MessageId,
    /// False if some queue refused it.
    pub confirmed: bool,
    pub returned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Nowhere,
    /// No further than a delayed-message exchange.
    Delayed,
    Routed,
}

impl Broker {
    /// Publishes to the exchange that `content` names. `parent` is only passed on to the `Published` event.
    /// A refused publish is counted and traced as a drop, and closes the channel.
    pub fn publish(
        &mut self,
        client: ClientId,
        content: &Rc<Message>,
        parent: Option<MessageId>,
    ) -> Result<Receipt, Refusal> {
        let copies = self.ledger.totals.copies;
        let receipt = self.on_channel(client, |broker| broker.publish_on_channel(client, content, parent));
        self.budget.count_publish(self.router.get_mut().effort, self.ledger.totals.copies - copies);
        receipt
    }

    /// The id that the next publish will get.
    pub fn next_message_id(&self) -> MessageId {
        MessageId(self.ledger.totals.published)
    }

    #[inline]
    fn publish_on_channel(
        &mut self,
        client: ClientId,
        content: &Rc<Message>,
        parent: Option<MessageId>,
    ) -> Result<Receipt, Refusal> {
        let message = self.next_message_id();
        let checked = self.clients[client].channel.checked_exchange.filter(|&id| {
            let exchange = &self.exchanges[id];
            !exchange.deleted && exchange.name == content.exchange
        });
        let exchange = checked.or_else(|| self.vhost_of(client).exchanges.get(&content.exchange));
        let place = exchange.map_or(Place::Client(client), Place::Exchange);
        self.count(place, |counters| counters.published += 1);
        self.trace(message, || EventKind::Published { client, exchange, content: content.clone(), parent });
        let exchange = match checked {
            Some(exchange)
                if content.refusal.is_none() && content.body.len() <= self.version.rules().max_body_bytes =>
            {
                exchange
            }
            _ => self.check_publish(client, exchange, content).inspect_err(|refusal| {
                let reason = if matches!(refusal, Refusal::NotFound { .. }) {
                    DropReason::MissingExchange
                } else {
                    DropReason::RefusedPublish
                };
                self.drop_message(message, place, reason);
            })?,
        };
        self.clients[client].channel.checked_exchange = Some(exchange);

        let (reach, confirmed) = self.distribute(exchange, message, content, Some(client));
        let returned = reach != Reach::Routed && content.mandatory;
        if returned {
            self.make_copy(place);
            self.count(place, |counters| counters.returned += 1);
            self.trace(message, || EventKind::Returned { exchange, client });
        } else if reach == Reach::Nowhere {
            self.drop_message(message, place, DropReason::Unroutable);
        }
        Ok(Receipt { message, confirmed, returned })
    }

    /// Publishes on the broker's own behalf, and tells whether every queue took the message.
    pub(super) fn forward(
        &mut self,
        exchange: ExchangeId,
        message: MessageId,
        content: &Rc<Message>,
        publisher: Option<ClientId>,
    ) -> bool {
        let place = Place::Exchange(exchange);
        self.charge_memory(content, Some(&content.headers));
        if !self.charge_background(cost::FORWARD) {
            self.drop_message(message, place, DropReason::Limit);
            return true;
        }
        let (reach, confirmed) = self.distribute(exchange, message, content, publisher);
        let effort = self.router.get_mut().effort;
        self.charge_background(cost::STEP * effort);
        if reach == Reach::Nowhere {
            self.drop_message(message, place, DropReason::Unroutable);
        }
        confirmed
    }

    /// How far the message got, and whether every queue took it.
    #[inline]
    fn distribute(
        &mut self,
        exchange: ExchangeId,
        message: MessageId,
        content: &Rc<Message>,
        publisher: Option<ClientId>,
    ) -> (Reach, bool) {
        let with_deaths =
            self.version.rules().reads_published_deaths.then(|| content.with_published_deaths()).flatten();
        if let Some(content) = &with_deaths {
            self.charge_memory(content, Some(&content.headers));
        }
        let content = with_deaths.as_ref().unwrap_or(content);
        let (queues, reach) = self.route_message(exchange, message, content);
        let mut confirmed = true;
        for &queue in &queues {
            confirmed &= self.enqueue(queue, message, content, publisher);
        }
        self.recycle(queues);
        (reach, confirmed)
    }

    /// Whether `client` may publish `content` to `exchange`, which is the one that it names.
    pub fn check_publish(
        &self,
        client: ClientId,
        exchange: Option<ExchangeId>,
        content: &Message,
    ) -> Result<ExchangeId, Refusal> {
        let resource = self.vhost_of(client).exchange(&content.exchange);
        self.check_access(client, Right::Write, resource)?;
        let exchange = exchange.ok_or_else(|| resource.not_found())?;
        self.check_message(exchange, content).map(|()| exchange)
    }

    /// Whether a client with every permission may publish `content` to the exchange `id`.
    pub fn check_message(&self, id: ExchangeId, content: &Message) -> Result<(), Refusal> {
        let exchange = &self.exchanges[id];
        if exchange.internal {
            let resource = self.vhosts[exchange.vhost].exchange(&exchange.name).owned();
            return Err(Refusal::InternalExchange { resource });
        }
        let (size, most) = (content.body.len(), self.version.rules().max_body_bytes);
        if size > most {
            return Err(Refusal::MessageTooLarge { size, most });
        }
        content.refusal.as_deref().cloned().map_or(Ok(()), Err)
    }

    /// Routes a message, traces its hops and hands it to any links and delays. Pass the list
    /// of queues to `recycle` afterwards, so that the next routing allocates nothing.
    #[inline]
    pub(super) fn route_message(
        &mut self,
        exchange: ExchangeId,
        message: MessageId,
        content: &Rc<Message>,
    ) -> (Vec<QueueId>, Reach) {
        self.walk(exchange, content.routing_keys(), &content.headers, self.ledger.tracing);
        if self.ledger.tracing {
            for step in mem::take(&mut self.router.get_mut().steps) {
                self.trace(message, || step);
            }
        }
        if !self.histories.is_empty() {
            self.remember(message, content);
        }
        let router = self.router.get_mut();
        if router.effort > limits::SEARCH {
            self.limit_reached = Some(Limit::Effort);
        }
        for &link in &router.links {
            self.clock.tasks.push_back(Task::CrossLink { link, message, content: content.clone() });
        }
        let queues = mem::take(&mut router.queues);
        let reach = if !queues.is_empty() || !router.links.is_empty() || router.not_simulated.is_some() {
            Reach::Routed
        } else if !router.delays.is_empty() {
            Reach::Delayed
        } else {
            Reach::Nowhere
        };
        if let Some(exchange) = router.not_simulated {
            self.drop_message(message, Place::Exchange(exchange), DropReason::NotSimulated);
        }
        while let Some(holder) = self.router.get_mut().delays.pop() {
            self.delay(holder, message, content);
        }
        (queues, reach)
    }

    #[inline]
    pub(super) fn recycle(&mut self, queues: Vec<QueueId>) {
        self.router.get_mut().queues = queues;
    }
}
