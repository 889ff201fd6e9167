//! Dynamic shovels. Each is a consumer in one vhost and a publisher in another, on clients of its own.

use std::rc::Rc;

use super::fields::local_vhost;
use crate::broker::clock::{LAST, Timer};
use crate::broker::{
    Bind, Broker, ClientId, Consume, ConsumerId, Delivery, Destination, DropReason, EventKind, Message,
    Place, Publish, QueueDeclare, QueueId, Refusal, Settlement, VhostId,
};
use crate::time::{Micros, SECOND};
use crate::value::{Table, Value};

const DEFAULT_PREFETCH: i64 = 1000;
const DEFAULT_RECONNECT_SECONDS: i64 = 5;
/// Steps that connecting and declaring count for.
const RECONNECT_EFFORT: usize = 400;
/// A real shovel offers a refused message again as fast as it can, which would never let time pass.
const OFFER_AGAIN_AFTER: Micros = SECOND;

#[derive(Clone)]
pub struct Shovel {
    /// Where its parameter is.
    pub vhost: VhostId,
    pub name: Rc<str>,
    /// Set while it runs.
    pub consumer: Option<ConsumerId>,
    /// Why it last stopped, unless it has started since.
    pub failure: Option<Refusal>,
    fields: Rc<Table>,
    reader: ClientId,
    writer: ClientId,
    /// How many more it moves before it deletes itself.
    remaining: Option<u64>,
    refused: Vec<u64>,
    wake_at: Option<Micros>,
    deleted: bool,
}

/// A queue or an exchange that a shovel names, which need not exist.
pub struct ShovelEnd<'a> {
    pub is_queue: bool,
    pub vhost: String,
    pub name: &'a str,
}

impl Shovel {
    /// Its source and its destination. One that keeps each message's own exchange names none.
    pub fn ends(&self) -> [Option<ShovelEnd<'_>>; 2] {
        [["src-uri", "src-queue", "src-exchange"], ["dest-uri", "dest-queue", "dest-exchange"]].map(
            |[uri, queue, exchange]| {
                let name = self.text(queue).or(self.text(exchange))?;
                Some(ShovelEnd {
                    is_queue: self.text(queue).is_some(),
                    vhost: local_vhost(self.field(uri)?, "/")?,
                    name,
                })
            },
        )
    }

    /// Some fields have an older name without their `src-` or `dest-`.
    fn field(&self, name: &str) -> Option<&Value> {
        self.fields.get(name).or_else(|| self.fields.get(name.split_once('-')?.1))
    }

    fn text(&self, name: &str) -> Option<&str> {
        self.field(name)?.as_text()
    }

    fn table(&self, name: &str) -> Table {
        if let Some(Value::Table(table)) = self.field(name) { table.clone() } else { Table::new() }
    }

    fn republished(&self, delivery: &Delivery) -> Rc<Message> {
        let mut publish = Publish { headers: delivery.headers(), ..delivery.content.to_publish() };
        let (exchange, key) = match self.text("dest-queue") {
            Some(queue) => (Some(""), Some(queue)),
            None => (self.text("dest-exchange"), self.text("dest-exchange-key")),
        };
        let properties = self.table("dest-publish-properties");
        let number = |name| properties.get(name).and_then(Value::as_integer);
        publish.exchange = exchange.map_or(publish.exchange, str::to_owned);
        publish.routing_key = key.map_or(publish.routing_key, str::to_owned);
        publish.persistent = number("delivery_mode").map_or(publish.persistent, |mode| mode == 2);
        publish.priority =
            number("priority").and_then(|priority| priority.try_into().ok()).or(publish.priority);
        publish.expiration =
            properties.get("expiration").and_then(Value::as_text).map(str::to_owned).or(publish.expiration);
        delivery.content.passed_on(publish)
    }
}

impl Broker {
    /// The shovels whose two ends are both on this broker.
    pub fn shovels(&self) -> impl Iterator<Item = &Shovel> {
        self.shovels.iter().map(|(_, shovel)| shovel).filter(|shovel| !shovel.deleted)
    }

    pub(super) fn add_shovel(&mut self, vhost: VhostId, name: &str, fields: &Table) {
        if ["src-uri", "dest-uri"]
            .iter()
            .any(|end| fields.get(end).and_then(|uri| local_vhost(uri, "/")).is_none())
        {
            return;
        }
        let [reader, writer] = [(); 2].map(|()| self.add_client(name, vhost));
        let id = self.shovels.add(Shovel {
            vhost,
            name: name.into(),
            consumer: None,
            failure: None,
            fields: Rc::new(fields.clone()),
            reader,
            writer,
            remaining: None,
            refused: Vec::new(),
            wake_at: None,
            deleted: false,
        });
        self.clients[reader].shovel = Some(id);
        self.start_shovel(id);
    }

    pub(super) fn remove_shovel(&mut self, vhost: VhostId, name: &str) {
        let found = self
            .shovels
            .iter()
            .find(|(_, shovel)| !shovel.deleted && shovel.vhost == vhost && *shovel.name == *name);
        if let Some((id, _)) = found {
            self.shovels[id].deleted = true;
            self.stop_shovel(id);
        }
    }

    pub(in crate::broker) fn restart_shovels(&mut self) {
        for id in self.shovels.ids() {
            self.stop_shovel(id);
            self.start_shovel(id);
        }
    }

    fn start_shovel(&mut self, id: u32) {
        if !self.shovels[id].deleted {
            self.charge(RECONNECT_EFFORT);
            self.shovels[id].failure = None;
            self.connect_shovel(id).unwrap_or_else(|refusal| self.fail_shovel(id, refusal));
        }
    }

    fn connect_shovel(&mut self, id: u32) -> Result<(), Refusal> {
        let shovel = self.shovels[id].clone();
        for (client, end) in [(shovel.reader, "src-uri"), (shovel.writer, "dest-uri")] {
            let vhost = shovel.field(end).and_then(|uri| local_vhost(uri, "/")).unwrap_or_default();
            self.connect(client, &vhost, None)?;
        }
        if shovel.field("dest-queue").is_some() {
            self.shovel_queue(&shovel, shovel.writer, "dest")?;
        }
        let source = self.shovel_queue(&shovel, shovel.reader, "src")?;
        if let Some(exchange) = shovel.text("src-exchange") {
            let routing_key = shovel.text("src-exchange-key").unwrap_or_default().to_owned();
            let destination = self.queues[source].name.to_string();
            self.bind(
                shovel.reader,
                Bind { source: exchange.to_owned(), destination, routing_key, ..Bind::default() },
            )?;
        }
        self.shovels[id].remaining = match shovel.field("src-delete-after") {
            Some(&Value::Integer(count)) => Some(count.max(0) as u64),
            Some(Value::Text(when)) if when == "queue-length" => Some(self.queues[source].counters.ready),
            _ => None,
        };
        if self.end_if_finished(id) {
            return Ok(());
        }
        let prefetch =
            shovel.field("src-prefetch-count").and_then(Value::as_integer).unwrap_or(DEFAULT_PREFETCH);
        self.set_prefetch(shovel.reader, prefetch.clamp(0, u16::MAX.into()) as u16, false);
        let arguments = shovel.table("src-consumer-args");
        let consume = Consume { consumer: shovel.name.to_string(), arguments, ..Consume::default() };
        self.shovels[id].consumer = Some(self.consume(shovel.reader, consume)?);
        Ok(())
    }

    /// Finds or declares the queue at one end. A shovel that reads an exchange has an exclusive one.
    fn shovel_queue(&mut self, shovel: &Shovel, client: ClientId, end: &str) -> Result<QueueId, Refusal> {
        let name = shovel.text(&format!("{end}-queue")).unwrap_or_default();
        let predeclared = shovel.field(&format!("{end}-predeclared")) == Some(&Value::Bool(true));
        let declare = QueueDeclare {
            name: name.to_owned(),
            durable: true,
            exclusive: name.is_empty(),
            passive: !name.is_empty() && (predeclared || self.vhost_of(client).queues.get(name).is_some()),
            arguments: shovel.table(&format!("{end}-queue-args")),
            ..QueueDeclare::default()
        };
        self.declare_queue(client, declare)
    }

    pub(in crate::broker) fn shovel(&mut self, id: u32, consumer: ConsumerId, delivery: &Delivery) {
        let shovel = &self.shovels[id];
        if shovel.consumer != Some(consumer) || self.consumers[consumer].cancelled {
            return;
        }
        let (link, reader, writer) = (shovel.name.clone(), shovel.reader, shovel.writer);
        let careful = shovel.text("ack-mode").is_none_or(|mode| mode == "on-confirm");
        let (message, content) = (delivery.message, shovel.republished(delivery));
        let exchange = self.vhost_of(writer).exchanges.get(&content.exchange);
        let result = self.check_publish(writer, exchange, &content).map(|to| {
            let from = Destination::Queue(self.consumers[consumer].queue);
            self.trace(message, || EventKind::Forwarded { link, from, to, content: content.clone() });
            self.forward(to, message, &content, Some(writer))
        });
        if result.is_err() && !careful {
            self.turn_away(message, Place::Client(writer), DropReason::RefusedPublish);
        }
        if result == Ok(true) || !careful {
            // The tag is valid, since the consumer still runs.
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

    fn end_if_finished(&mut self, id: u32) -> bool {
        let Shovel { vhost, name, remaining, .. } = self.shovels[id].clone();
        if remaining == Some(0) {
            self.take_parameter(vhost, "shovel", &name);
        }
        remaining == Some(0)
    }

    fn stop_shovel(&mut self, id: u32) {
        let shovel = &mut self.shovels[id];
        (shovel.consumer, shovel.wake_at) = (None, None);
        shovel.refused.clear();
        for client in [shovel.reader, shovel.writer] {
            self.disconnect(client);
        }
    }

    /// Its source queue was deleted.
    pub(in crate::broker) fn on_shovel_cancelled(&mut self, id: u32, queue: QueueId) {
        self.fail_shovel(id, self.queue_resource(queue).not_found());
    }

    /// A `reconnect-delay` of zero means never.
    fn fail_shovel(&mut self, id: u32, refusal: Refusal) {
        self.stop_shovel(id);
        self.shovels[id].failure = Some(refusal);
        let delay = self.shovels[id].field("reconnect-delay").and_then(Value::as_integer);
        if let seconds @ 1.. = delay.unwrap_or(DEFAULT_RECONNECT_SECONDS) {
            self.wake_shovel_after(id, (seconds as Micros).saturating_mul(SECOND));
        }
    }

    fn wake_shovel_after(&mut self, id: u32, delay: Micros) {
        let at = self.now().saturating_add(delay);
        if self.shovels[id].wake_at.is_none() {
            self.shovels[id].wake_at = Some(at);
            self.clock.set((at, LAST), Timer::Shovel(id));
        }
    }

    pub(in crate::broker) fn on_shovel_timer(&mut self, id: u32, due: Micros) {
        let shovel = &mut self.shovels[id];
        if shovel.wake_at.take_if(|at| *at == due).is_none() {
            return;
        }
        if shovel.consumer.is_none() {
            self.spend(RECONNECT_EFFORT);
            return self.start_shovel(id);
        }
        let reader = shovel.reader;
        for tag in std::mem::take(&mut shovel.refused) {
            _ = self.settle_tags(reader, tag, false, Settlement::Requeue);
        }
    }
}
