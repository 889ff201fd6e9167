//! Publishing.

use std::mem;
use std::rc::Rc;

use super::access::Right;
use super::refusal::refuse;
use super::{
    Broker, ClientId, DropReason, EventKind, ExchangeId, Message, MessageId, Place, QueueId, Refusal,
};

/// What the publisher hears back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Receipt {
    pub message: MessageId,
    /// False if some queue refused it.
    pub confirmed: bool,
    pub returned: bool,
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
        self.on_channel(client, |broker| broker.publish_on_channel(client, content, parent))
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
            Some(exchange) if content.flaw.is_none() => exchange,
            _ => self.check_publish(client, exchange, content).inspect_err(|refusal| {
                let reason = if refusal.code == 404 {
                    DropReason::MissingExchange
                } else {
                    DropReason::RefusedPublish
                };
                self.turn_away(message, place, reason);
            })?,
        };
        self.clients[client].channel.checked_exchange = Some(exchange);

        let mut receipt = Receipt { message, confirmed: true, returned: false };
        let queues = self.route_message(exchange, message, content);
        for &queue in &queues {
            receipt.confirmed &= self.arrive(queue, message, content, Some(client));
        }
        if queues.is_empty() && content.mandatory {
            receipt.returned = true;
            self.make_copy(place);
            self.count(place, |counters| counters.returned += 1);
            self.trace(message, || EventKind::Returned { exchange, client });
        } else if queues.is_empty() {
            self.turn_away(message, place, DropReason::Unroutable);
        }
        self.recycle(queues);
        Ok(receipt)
    }

    fn check_publish(
        &self,
        client: ClientId,
        exchange: Option<ExchangeId>,
        content: &Message,
    ) -> Result<ExchangeId, Refusal> {
        let resource = self.vhost_of(client).exchange(&content.exchange);
        self.check_access(client, Right::Write, resource)?;
        let exchange = exchange.ok_or_else(|| resource.not_found())?;
        if self.exchanges[exchange].internal {
            return refuse!(AccessRefused, "cannot publish to internal {resource}");
        }
        content.flaw.as_deref().cloned().map_or(Ok(exchange), Err)
    }

    /// Routes a message and traces its hops. Give the list to `recycle`, so that its memory is used again.
    #[inline]
    pub(super) fn route_message(
        &mut self,
        exchange: ExchangeId,
        message: MessageId,
        content: &Message,
    ) -> Vec<QueueId> {
        self.walk(exchange, content.routing_keys(), &content.headers, self.ledger.tracing);
        if self.ledger.tracing {
            for step in mem::take(&mut self.router.get_mut().steps) {
                self.trace(message, || step);
            }
        }
        mem::take(&mut self.router.get_mut().queues)
    }

    #[inline]
    pub(super) fn recycle(&mut self, queues: Vec<QueueId>) {
        self.router.get_mut().queues = queues;
    }
}
