//! Direct reply-to. RabbitMQ hands a reply straight to the channel that asked. Here it passes through a queue that
//! lasts as long as the channel's reply consumer, so that it is routed, counted and traced as any other message.

use std::rc::Rc;

use super::{
    Broker, ClientId, Consume, Consumer, ConsumerId, ExchangeId, Message, Properties, Queue, QueueDeclare,
    QueueId, QueueType, Refusal, limits,
};

/// The queue to consume direct replies from, and the `reply_to` that asks for one.
pub const REPLY_TO: &str = "amq.rabbitmq.reply-to";

/// What follows the dot in a name such as `amq.rabbitmq.reply-to.1`.
pub(super) fn reply_suffix(name: &str) -> Option<&str> {
    name.strip_prefix(REPLY_TO)?.strip_prefix('.')
}

impl Queue {
    /// Whether it stands for a channel that awaits direct replies. RabbitMQ has no such queue.
    pub fn is_reply_queue(&self) -> bool {
        reply_suffix(&self.name).is_some()
    }
}

impl Broker {
    fn reply_queue(&self, client: ClientId) -> Option<QueueId> {
        self.clients[client].channel.reply_queue.filter(|&id| !self.queues[id].deleted)
    }

    pub(super) fn consume_replies(
        &mut self,
        client: ClientId,
        tag: Rc<str>,
        consume: &Consume,
    ) -> Result<ConsumerId, Refusal> {
        if !consume.auto_ack {
            return Err(Refusal::ReplyConsumerAcknowledges);
        }
        if self.reply_queue(client).is_some() {
            return Err(Refusal::SecondReplyConsumer);
        }
        limits::check_room(self.queues.live_count(), limits::OBJECTS)?;
        self.reply_queues_made += 1;
        let name = format!("{REPLY_TO}.{}", self.reply_queues_made);
        let declare = QueueDeclare { name, auto_delete: true, ..QueueDeclare::default() };
        let (vhost, owner) = (self.clients[client].vhost, self.connection_of(client));
        let queue = self.create_queue(vhost, Some(owner), QueueType::Classic, declare);
        self.clients[client].channel.reply_queue = Some(queue);
        let id = self.consumers.add(Consumer {
            auto_ack: true,
            takes_direct_replies: true,
            ..Consumer::new(tag, client, queue)
        });
        self.subscribe(id, &Consume::default());
        Ok(id)
    }

    /// Refuses to consume from an address, where it counts as a queue.
    pub(super) fn check_not_reply_address(&self, client: ClientId, name: &str) -> Result<(), Refusal> {
        if self.is_routed_address(name) {
            return Err(Refusal::ForeignReplyQueue { resource: self.vhost_of(client).queue(name).owned() });
        }
        Ok(())
    }

    /// Whether this name counts as a queue's, which an address does even after its channel has gone.
    fn is_routed_address(&self, name: &str) -> bool {
        let number = reply_suffix(name).and_then(|number| number.parse().ok());
        self.version.rules().routes_direct_replies
            && number.is_some_and(|number| (1..=self.reply_queues_made).contains(&number))
    }

    /// `content` with the address of the channel's reply consumer, if it asks for a direct reply and there is one.
    pub(super) fn with_reply_address(&self, client: ClientId, content: &Message) -> Option<Rc<Message>> {
        let queue = self.reply_queue(client).filter(|_| asks_for_direct_reply(content))?;
        let reply_to = Some(self.queues[queue].name.to_string());
        Some(content.with_properties(Properties { reply_to, ..content.properties().clone() }))
    }

    pub(super) fn check_reply_address(&self, client: ClientId, content: &Message) -> Result<(), Refusal> {
        if asks_for_direct_reply(content) && self.reply_queue(client).is_none() {
            return Err(Refusal::NoReplyConsumer);
        }
        Ok(())
    }

    pub(super) fn is_direct_reply(&self, exchange: ExchangeId, content: &Message) -> bool {
        self.exchanges[exchange].is_default() && reply_suffix(&content.routing_key).is_some()
    }

    pub(super) fn bypasses_transaction(&self, exchange: ExchangeId, content: &Message) -> bool {
        !self.version.rules().routes_direct_replies
            && self.is_direct_reply(exchange, content)
            && content.extra_keys.is_empty()
    }

    /// Whether only a client's own publish can reach this queue.
    pub(super) fn is_past_routing(&self, queue: QueueId) -> bool {
        !self.version.rules().routes_direct_replies && self.queues[queue].is_reply_queue()
    }

    /// Whether a mandatory message comes back, given whether it reached any queue.
    pub(super) fn is_unrouted(&self, exchange: ExchangeId, content: &Message, is_routed: bool) -> bool {
        if !self.is_direct_reply(exchange, content) {
            return !is_routed;
        }
        let has_other_queue = is_routed && !content.extra_keys.is_empty();
        !has_other_queue && !self.is_routed_address(&content.routing_key)
    }

    /// Declaring a reply address only tells whether its channel still listens.
    pub(super) fn check_reply_listener(&self, client: ClientId, name: &str) -> Result<(), Refusal> {
        let vhost = self.vhost_of(client);
        if name == REPLY_TO || vhost.queues.get(name).is_some() {
            Ok(())
        } else {
            Err(vhost.queue(name).not_found())
        }
    }
}

fn asks_for_direct_reply(content: &Message) -> bool {
    content.properties().reply_to.as_deref() == Some(REPLY_TO)
}
