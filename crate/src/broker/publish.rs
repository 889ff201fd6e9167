//! Publishing.

use std::mem;
use std::rc::Rc;

use super::clock::Task;
use super::exchange::Envelope;
use super::{
    Broker, ClientId, DropReason, EventKind, ExchangeId, Limit, Message, MessageId, Place, QueueId, Refusal,
    Right, cost, limits,
};

/// The reply code and text of a `basic.return`.
pub const NO_ROUTE: (u16, &str) = (312, "NO_ROUTE");

/// What the publisher hears back. In a transaction it hears nothing, and the message gets its id at the commit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Receipt {
    pub message: MessageId,
    /// False if some queue refused it.
    pub confirmed: bool,
    pub returned: bool,
    /// The delivery tag of the `basic.ack` or `basic.nack`, if the channel is in confirm mode.
    pub confirm_tag: Option<u64>,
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
        self.count_publish(copies);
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
        let addressed = content.properties.as_ref().and_then(|_| self.with_reply_address(client, content));
        let content = addressed.as_ref().unwrap_or(content);
        let checked = self.clients[client].channel.checked_exchange.filter(|&id| {
            let exchange = &self.exchanges[id];
            !exchange.deleted && exchange.name == content.exchange
        });
        let exchange = match checked {
            Some(exchange) if content.needs_no_check(self.version) => exchange,
            _ => self.admit(client, content, parent)?,
        };
        if self.clients[client].channel.is_transactional() && !self.bypasses_transaction(exchange, content) {
            self.publish_on_commit(client, exchange, content, parent)?;
            return Ok(Receipt {
                message: self.next_message_id(),
                confirmed: true,
                returned: false,
                confirm_tag: None,
            });
        }
        let message = self.record_publish(client, Some(exchange), content, parent);
        Ok(self.hand_to_queues(client, exchange, message, content, None))
    }

    /// Finds the exchange and makes every check. A refused message is counted as published and dropped.
    fn admit(
        &mut self,
        client: ClientId,
        content: &Rc<Message>,
        parent: Option<MessageId>,
    ) -> Result<ExchangeId, Refusal> {
        let exchange = self.vhost_of(client).exchanges.get(&content.exchange);
        self.clients[client].channel.checked_exchange = exchange;
        self.check_publish(client, exchange, content).inspect_err(|refusal| {
            let message = self.record_publish(client, exchange, content, parent);
            let reason = match refusal {
                Refusal::NotFound { .. } => DropReason::MissingExchange,
                _ => DropReason::RefusedPublish,
            };
            self.drop_message(
                message,
                content,
                exchange.map_or(Place::Client(client), Place::Exchange),
                reason,
            );
        })
    }

    #[inline]
    pub(super) fn record_publish(
        &mut self,
        client: ClientId,
        exchange: Option<ExchangeId>,
        content: &Rc<Message>,
        parent: Option<MessageId>,
    ) -> MessageId {
        let message = self.next_message_id();
        self.count(exchange.map_or(Place::Client(client), Place::Exchange), |counters| {
            counters.published += 1
        });
        self.trace(message, || EventKind::Published { client, exchange, content: content.clone(), parent });
        message
    }

    /// Routes and enqueues a client's message, or returns or drops it.
    #[inline]
    pub(super) fn hand_to_queues(
        &mut self,
        client: ClientId,
        exchange: ExchangeId,
        message: MessageId,
        content: &Rc<Message>,
        chosen: Option<Vec<QueueId>>,
    ) -> Receipt {
        let place = Place::Exchange(exchange);
        let (reach, confirmed) = self.distribute(exchange, message, content, Some(client), chosen);
        let returned = content.mandatory && self.is_unrouted(exchange, content, reach == Reach::Routed);
        if returned {
            self.make_copy(place);
            self.count(place, |counters| counters.returned += 1);
            self.trace(message, || EventKind::Returned { exchange, client });
        } else if reach == Reach::Nowhere {
            self.drop_message(message, content, place, DropReason::Unroutable);
        }
        Receipt { message, confirmed, returned, confirm_tag: self.clients[client].channel.next_confirm_tag() }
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
            self.drop_message(message, content, place, DropReason::Limit);
            return true;
        }
        let (reach, confirmed) = self.distribute(exchange, message, content, publisher, None);
        let effort = self.router.get_mut().effort;
        self.charge_background(cost::STEP * effort);
        if reach == Reach::Nowhere {
            self.drop_message(message, content, place, DropReason::Unroutable);
        }
        confirmed
    }

    /// How far the message got, and whether every queue took it. A transaction has `chosen` its queues before.
    #[inline]
    fn distribute(
        &mut self,
        exchange: ExchangeId,
        message: MessageId,
        content: &Rc<Message>,
        publisher: Option<ClientId>,
        chosen: Option<Vec<QueueId>>,
    ) -> (Reach, bool) {
        let with_deaths =
            self.version.rules().reads_published_deaths.then(|| content.with_published_deaths()).flatten();
        if let Some(content) = &with_deaths {
            self.charge_memory(content, Some(&content.headers));
        }
        let content = with_deaths.as_ref().unwrap_or(content);
        let (mut queues, mut reach) = self.route_message(exchange, message, content);
        if let Some(chosen) = chosen.filter(|chosen| *chosen != queues) {
            reach = if chosen.is_empty() { Reach::Nowhere } else { Reach::Routed };
            queues = chosen;
        }
        let confirmed = self.enqueue_all(&queues, message, content, publisher);
        self.recycle(queues);
        (reach, confirmed)
    }

    /// Whether every queue took the message.
    #[inline]
    pub(super) fn enqueue_all(
        &mut self,
        queues: &[QueueId],
        message: MessageId,
        content: &Rc<Message>,
        publisher: Option<ClientId>,
    ) -> bool {
        let mut confirmed = true;
        for &queue in queues {
            confirmed &= self.enqueue(queue, message, content, publisher);
        }
        confirmed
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
        self.check_exchange_and_size(exchange, content)?;
        let user_id = content
            .properties()
            .user_id
            .as_ref()
            .map_or(Ok(()), |claimed| self.check_user_id(client, claimed));
        if self.version.rules().checks_user_id_first {
            user_id.clone()?;
        }
        self.check_reply_address(client, content)?;
        content.check().and(user_id).map(|()| exchange)
    }

    /// Whether a client with every permission may publish `content` to the exchange `id`.
    pub fn check_message(&self, id: ExchangeId, content: &Message) -> Result<(), Refusal> {
        self.check_exchange_and_size(id, content).and_then(|()| content.check())
    }

    fn check_exchange_and_size(&self, id: ExchangeId, content: &Message) -> Result<(), Refusal> {
        let exchange = &self.exchanges[id];
        if exchange.internal {
            let resource = self.vhosts[exchange.vhost].exchange(&exchange.name).owned();
            return Err(Refusal::InternalExchange { resource });
        }
        let (size, most) = (content.body.size(), self.version.rules().max_body_bytes);
        if size > most {
            return Err(Refusal::MessageTooLarge { size, most });
        }
        Ok(())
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
        self.walk(exchange, content.routing_keys(), Envelope::of(content), self.ledger.tracing);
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
            self.drop_message(message, content, Place::Exchange(exchange), DropReason::NotSimulated);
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
