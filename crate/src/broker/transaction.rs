//! Transactions. A publish is checked and routed at once, and reaches its queues at the commit.

use std::mem;
use std::rc::Rc;

use super::channel::{Mode, Transaction, Uncommitted};
use super::exchange::Envelope;
use super::{
    Broker, ClientId, DropReason, ExchangeId, Message, MessageId, Notice, Place, Refusal, Settlement, limits,
};

impl Broker {
    fn transaction(&mut self, client: ClientId) -> Result<&mut Transaction, Refusal> {
        match &mut self.clients[client].channel.mode {
            Mode::Transaction(transaction) => Ok(transaction),
            _ => Err(Refusal::NotTransactional),
        }
    }

    /// The messages that a channel's transaction holds.
    pub fn uncommitted(&self, client: ClientId) -> impl Iterator<Item = &Rc<Message>> {
        let publishes = match &self.clients[client].channel.mode {
            Mode::Transaction(transaction) => &transaction.publishes[..],
            _ => &[],
        };
        publishes.iter().map(|publish| &publish.content)
    }

    pub(super) fn publish_on_commit(
        &mut self,
        client: ClientId,
        exchange: ExchangeId,
        content: &Rc<Message>,
        parent: Option<MessageId>,
    ) -> Result<(), Refusal> {
        self.walk(exchange, content.routing_keys(), Envelope::of(content), false);
        let queues = self.router.get_mut().queues.clone();
        let publishes = &mut self.transaction(client)?.publishes;
        limits::check_room(publishes.len(), limits::UNCOMMITTED)?;
        publishes.push(Uncommitted { exchange, content: content.clone(), parent, queues });
        Ok(())
    }

    pub(super) fn settle_on_commit(
        &mut self,
        client: ClientId,
        tag: u64,
        multiple: bool,
        settlement: Settlement,
    ) -> Result<(), Refusal> {
        let channel = &mut self.clients[client].channel;
        let is_all = multiple && tag == 0;
        let is_held = channel.unacked.range_mut(tag..=tag).any(|held| !held.is_settled);
        if !(is_all || is_held || channel.timed_out.contains_key(&tag)) {
            return Err(Refusal::UnknownDeliveryTag { tag });
        }
        let range = if multiple { 0 } else { tag }..=if is_all { u64::MAX } else { tag };
        let mut tags: Vec<_> = channel.timed_out.range(range.clone()).map(|(&late, _)| late).collect();
        for held in channel.unacked.range_mut(range).filter(|held| !held.is_settled) {
            held.is_settled = true;
            tags.push(held.tag);
        }
        let runs = &mut self.transaction(client)?.settlements;
        match runs.last_mut() {
            Some((last, earlier)) if *last == settlement => earlier.append(&mut tags),
            _ => runs.push((settlement, tags)),
        }
        Ok(())
    }

    /// If a queue refuses a message, all the rest still takes effect.
    pub(super) fn commit(&mut self, client: ClientId) -> Result<(), Refusal> {
        let Transaction { publishes, settlements } = mem::take(self.transaction(client)?);
        let mut is_complete = true;
        for Uncommitted { exchange, content, parent, mut queues } in publishes {
            let message = self.record_publish(client, Some(exchange), &content, parent);
            queues.retain(|&queue| self.queues.get(queue).is_some());
            let receipt = self.hand_to_queues(client, exchange, message, &content, Some(queues));
            is_complete &= receipt.confirmed;
            if receipt.returned {
                self.outbox.push_back(Notice::Returned(client, content));
            }
        }
        for (settlement, mut tags) in settlements {
            crate::sort::by_key(&mut tags, |&tag| tag);
            self.settle_listed(client, &tags, settlement);
            tags.into_iter().for_each(|tag| self.settle_timed_out(client, tag..=tag));
        }
        if is_complete { Ok(()) } else { Err(Refusal::PartialTransaction) }
    }

    /// Deliveries that it settled are unacknowledged again, and are not requeued.
    pub(super) fn roll_back(&mut self, client: ClientId) -> Result<(), Refusal> {
        let transaction = mem::take(self.transaction(client)?);
        self.clients[client].channel.unacked.held_mut().for_each(|held| held.is_settled = false);
        self.drop_uncommitted(client, transaction);
        Ok(())
    }

    pub(super) fn drop_uncommitted(&mut self, client: ClientId, transaction: Transaction) {
        for Uncommitted { exchange, content, parent, .. } in transaction.publishes {
            let message = self.record_publish(client, Some(exchange), &content, parent);
            self.drop_message(message, &content, Place::Exchange(exchange), DropReason::Uncommitted);
        }
    }
}
