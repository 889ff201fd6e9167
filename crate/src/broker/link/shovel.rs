//! Dynamic shovels. Each is a consumer in one vhost and a publisher in another, on clients of its own.
//! The link of a [federated queue](super::queue_federation) is one too.

use std::rc::Rc;

use super::queue_federation::mark_origin;
use super::settings::{DeleteAfter, Endpoint, ShovelSettings};
use crate::broker::clock::{LAST, Timer};
use crate::broker::{
    Bind, Broker, Client, ClientId, Consume, ConsumerId, Delivery, Destination, DropReason, EventKind,
    ExchangeId, Message, Place, Publish, QueueDeclare, QueueId, Refusal, Settlement, ShovelId, VhostId, cost,
};
use crate::time::{Micros, SECOND};
use crate::value::Table;

/// A real shovel offers a refused message again as fast as it can, which would never let time pass.
const OFFER_AGAIN_AFTER: Micros = SECOND;

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Shovel {
    /// Where its parameter is.
    pub vhost: VhostId,
    pub name: Rc<str>,
    /// Set while it runs and, if it is a queue's link, is not paused.
    pub consumer: Option<ConsumerId>,
    /// Why it last stopped, unless it has started since.
    pub failure: Option<Refusal>,
    pub(super) settings: Rc<ShovelSettings>,
    pub(super) reader: ClientId,
    writer: ClientId,
    /// How many more it moves before it deletes itself.
    remaining: Option<u64>,
    refused: Vec<u64>,
    wake_at: Option<Micros>,
}

/// A queue or an exchange that a shovel names, which need not exist.
pub struct ShovelEnd<'a> {
    pub is_queue: bool,
    pub vhost: String,
    pub name: &'a str,
}

impl Shovel {
    pub(in crate::broker) fn new(
        vhost: VhostId,
        name: &str,
        settings: Rc<ShovelSettings>,
        [reader, writer]: [ClientId; 2],
    ) -> Self {
        Self {
            vhost,
            name: name.into(),
            consumer: None,
            failure: None,
            settings,
            reader,
            writer,
            remaining: None,
            refused: Vec::new(),
            wake_at: None,
        }
    }

    /// The downstream queue, if this is a federation link.
    pub fn federated_queue(&self) -> Option<QueueId> {
        self.settings.federated_queue
    }

    /// Its source and its destination. One that keeps each message's own exchange names none.
    pub fn ends(&self) -> [Option<ShovelEnd<'_>>; 2] {
        [&self.settings.source, &self.settings.destination].map(|end| {
            let name = end.queue.as_ref().or(end.exchange.as_ref())?;
            Some(ShovelEnd { is_queue: end.queue.is_some(), vhost: end.vhost.clone(), name })
        })
    }

    /// The vhost, exchange and key that it publishes with. `None` keeps each message's own.
    pub fn address(&self) -> (&str, Option<&str>, Option<&str>) {
        match &self.settings.destination {
            Endpoint { vhost, queue: Some(queue), .. } => (vhost, Some(""), Some(queue)),
            end => (&end.vhost, end.exchange.as_deref(), end.routing_key.as_deref()),
        }
    }

    fn republished(&self, content: &Message, headers: Table) -> Rc<Message> {
        let (own, (_, exchange, key)) = (content.to_publish_with(headers), self.address());
        let overrides = &self.settings.publish_properties;
        let octet = |name| overrides.get(name)?.as_integer()?.try_into().ok();
        let mut publish = Publish {
            exchange: exchange.map_or(own.exchange, str::to_owned),
            routing_key: key.map_or(own.routing_key, str::to_owned),
            persistent: false,
            delivery_mode: octet("delivery_mode").or(own.delivery_mode),
            priority: octet("priority").or(own.priority),
            expiration: overrides.text("expiration").map(str::to_owned).or(own.expiration),
            properties: own.properties.overridden_by(overrides),
            ..own
        };
        publish.properties.user_id.take_if(|_| !self.settings.keeps_user_id);
        content.republished(publish)
    }
}

impl Broker {
    /// The shovels whose two ends are both on this broker.
    pub fn shovels(&self) -> impl Iterator<Item = &Shovel> {
        self.shovels.iter().map(|(_, shovel)| shovel).filter(|shovel| shovel.federated_queue().is_none())
    }

    /// Where `shovel` would publish `content`, and as what. `None` if that would be refused.
    pub fn shovelled(&self, shovel: &Shovel, content: &Message) -> Option<(ExchangeId, Rc<Message>)> {
        let content = shovel.republished(content, content.wire_headers());
        let exchange = self.vhost_of(shovel.writer).exchanges.get(&content.exchange);
        Some((self.check_publish(shovel.writer, exchange, &content).ok()?, content))
    }

    pub(super) fn add_shovel(
        &mut self,
        vhost: VhostId,
        name: &str,
        settings: Rc<ShovelSettings>,
    ) -> ShovelId {
        let [reader, writer] = [(); 2].map(|()| self.clients.add(Client::new(name, vhost)));
        let id = self.shovels.add(Shovel::new(vhost, name, settings, [reader, writer]));
        self.clients[reader].shovel = Some(id);
        self.start_shovel(id);
        id
    }

    pub(super) fn remove_shovel(&mut self, vhost: VhostId, name: &str) {
        let is_it = |shovel: &Shovel| {
            shovel.vhost == vhost && *shovel.name == *name && shovel.federated_queue().is_none()
        };
        let found = self.shovels.iter().find(|(_, shovel)| is_it(shovel));
        if let Some((id, _)) = found {
            self.retire_shovel(id);
        }
    }

    pub(super) fn retire_shovel(&mut self, id: ShovelId) {
        let Shovel { reader, writer, .. } = self.shovels[id];
        self.shovels.retire(id);
        self.stop_shovel(id);
        self.clients.retire(reader);
        self.clients.retire(writer);
    }

    pub(in crate::broker) fn restart_shovels(&mut self) {
        for id in self.shovels.ids() {
            self.stop_shovel(id);
            self.start_shovel(id);
        }
    }

    fn start_shovel(&mut self, id: ShovelId) {
        if self.shovels.is_live(id) {
            self.charge(cost::SHOVEL_START);
            self.shovels[id].failure = None;
            self.connect_shovel(id).unwrap_or_else(|refusal| self.fail_shovel(id, refusal));
        }
    }

    fn connect_shovel(&mut self, id: ShovelId) -> Result<(), Refusal> {
        let Shovel { name, settings, reader, writer, .. } = self.shovels[id].clone();
        let ShovelSettings { source, destination, .. } = &*settings;
        self.connect(reader, &source.vhost, None, true)?;
        self.connect(writer, &destination.vhost, None, true)?;
        if destination.queue.is_some() && settings.federated_queue.is_none() {
            self.shovel_queue(writer, destination)?;
        }
        let queue = self.shovel_queue(reader, source)?;
        if let Some(exchange) = source.exchange.clone() {
            let routing_key = source.routing_key.clone().unwrap_or_default();
            let destination = self.queues[queue].name.to_string();
            self.bind(reader, Bind { source: exchange, destination, routing_key, ..Bind::default() })?;
        }
        self.shovels[id].remaining = match settings.delete_after {
            DeleteAfter::Count(count) => Some(count),
            DeleteAfter::QueueLength => Some(self.queues[queue].counters.ready),
            DeleteAfter::Never => None,
        };
        if self.end_if_finished(id) {
            return Ok(());
        }
        self.set_prefetch(reader, settings.prefetch, false);
        let Some(downstream) = settings.federated_queue else {
            return self.subscribe_shovel(id, name.to_string());
        };
        self.match_demand(id, downstream);
        Ok(())
    }

    /// Consumes from the queue that the shovel has just found or declared.
    pub(super) fn subscribe_shovel(&mut self, id: ShovelId, tag: String) -> Result<(), Refusal> {
        let Shovel { reader, ref settings, .. } = self.shovels[id];
        let consume =
            Consume { consumer: tag, arguments: settings.consumer_arguments.clone(), ..Consume::default() };
        self.shovels[id].consumer = Some(self.consume(reader, consume)?);
        Ok(())
    }

    /// Finds or declares the queue at one end. A shovel that reads an exchange has an exclusive one.
    fn shovel_queue(&mut self, client: ClientId, end: &Endpoint) -> Result<QueueId, Refusal> {
        let name = end.queue.as_deref().unwrap_or_default();
        let declare = QueueDeclare {
            name: name.to_owned(),
            durable: !end.is_transient,
            auto_delete: end.auto_delete,
            exclusive: name.is_empty(),
            passive: !name.is_empty()
                && (end.predeclared || self.vhost_of(client).queues.get(name).is_some()),
            arguments: end.queue_arguments.clone(),
        };
        self.declare_queue(client, declare)
    }

    pub(in crate::broker) fn shovel(&mut self, id: ShovelId, consumer: ConsumerId, delivery: &Delivery) {
        let shovel = &self.shovels[id];
        // A shovel that has stopped has given its deliveries back. A link that has only paused still holds them.
        if self.consumers[consumer].unacked == 0 {
            return;
        }
        let (link, reader, writer) = (shovel.name.clone(), shovel.reader, shovel.writer);
        let waits_for_confirm = shovel.settings.waits_for_confirm;
        let mut headers = delivery.to_publish().headers;
        if let (Some(_), Some(queue)) = (shovel.federated_queue(), &shovel.settings.source.queue) {
            mark_origin(&mut headers, delivery, &shovel.settings.source.vhost, queue);
        }
        let (message, content) = (delivery.message, shovel.republished(&delivery.content, headers));
        let exchange = self.vhost_of(writer).exchanges.get(&content.exchange);
        let result = self.check_publish(writer, exchange, &content).map(|to| {
            let from = Destination::Queue(self.consumers[consumer].queue);
            self.trace(message, || EventKind::Forwarded { link, from, to, content: content.clone() });
            self.forward(to, message, &content, Some(writer))
        });
        if let Some(downstream) = self.shovels[id].federated_queue() {
            // It pauses before its ack makes room for another message.
            self.match_demand(id, downstream);
        }
        if result.is_err() && !waits_for_confirm {
            self.drop_message(message, &delivery.content, Place::Client(writer), DropReason::RefusedPublish);
        }
        if result == Ok(true) || !waits_for_confirm {
            // The tag is valid, since the channel is still open.
            _ = self.settle_tags(reader, delivery.tag, false, Settlement::Ack);
            self.shovels[id].remaining = self.shovels[id].remaining.map(|count| count.saturating_sub(1));
            self.end_if_finished(id);
        } else if result.is_ok() {
            self.shovels[id].refused.push(delivery.tag);
            self.wake_shovel_after(id, OFFER_AGAIN_AFTER);
        }
        if let Err(refusal) = result {
            self.fail_shovel(id, refusal);
        }
    }

    fn end_if_finished(&mut self, id: ShovelId) -> bool {
        let Shovel { vhost, name, remaining, .. } = self.shovels[id].clone();
        if remaining == Some(0) {
            self.remove_parameter(vhost, "shovel", &name);
        }
        remaining == Some(0)
    }

    fn stop_shovel(&mut self, id: ShovelId) {
        let shovel = &mut self.shovels[id];
        (shovel.consumer, shovel.wake_at) = (None, None);
        shovel.refused.clear();
        for client in [shovel.reader, shovel.writer] {
            self.disconnect(client);
        }
    }

    /// Its source queue was deleted.
    pub(in crate::broker) fn on_shovel_cancelled(&mut self, id: ShovelId, queue: QueueId) {
        self.fail_shovel(id, self.queue_resource(queue).not_found());
    }

    pub(super) fn fail_shovel(&mut self, id: ShovelId, refusal: Refusal) {
        self.stop_shovel(id);
        self.shovels[id].failure = Some(refusal);
        if let Some(delay) = self.shovels[id].settings.reconnect_delay {
            self.wake_shovel_after(id, delay);
        }
    }

    fn wake_shovel_after(&mut self, id: ShovelId, delay: Micros) {
        let at = self.now().saturating_add(delay);
        if self.shovels[id].wake_at.is_none() {
            self.shovels[id].wake_at = Some(at);
            self.clock.set((at, LAST), Timer::Shovel(id));
        }
    }

    pub(in crate::broker) fn on_shovel_timer(&mut self, id: ShovelId, due: Micros) {
        let shovel = &mut self.shovels[id];
        if shovel.wake_at.take_if(|at| *at == due).is_none() {
            return;
        }
        if !self.clients[shovel.reader].connected {
            self.charge_background(cost::SHOVEL_RECONNECT);
            return self.start_shovel(id);
        }
        let reader = shovel.reader;
        for tag in std::mem::take(&mut shovel.refused) {
            _ = self.settle_tags(reader, tag, false, Settlement::Requeue);
        }
    }
}
