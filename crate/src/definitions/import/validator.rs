//! Validates each item by declaring it on Warren's broker, which refuses what RabbitMQ would refuse.

use crate::broker::{Broker, ClientId, Command, DestinationType, ExchangeType, Limit, Refusal, Version};
use crate::definitions::Item;
use crate::scenario::limits::NAME_BYTES;
use crate::value::Table;

/// Salvaging tries one argument at a time, so a table with more than this is refused whole.
const MAX_SALVAGED: usize = 64;

pub struct Validator {
    broker: Broker,
    /// Policies are validated apart, since they refuse no declaration and matching them to every queue is slow.
    policies: Broker,
    /// The limit on a number of objects, once an item has gone past one.
    pub exceeded_count: Option<usize>,
}

impl Validator {
    pub fn new(version: Version) -> Self {
        Self {
            broker: Broker::with_version(version),
            policies: Broker::with_version(version),
            exceeded_count: None,
        }
    }

    pub fn version(&self) -> Version {
        self.broker.version()
    }

    pub fn knows_vhost(&self, name: &str) -> bool {
        self.broker.vhost_id(name).is_some()
    }

    pub fn has_only_exchange(&self, vhost: &str, name: &str) -> bool {
        self.broker.queue_id(vhost, name).is_none() && self.broker.exchange_id(vhost, name).is_some()
    }

    pub fn queue_type(&self, vhost: &str, name: &str) -> Option<&'static str> {
        Some(self.broker.queue(self.broker.queue_id(vhost, name)?).kind.name())
    }

    /// Declares `item`, if the broker takes it.
    pub fn accept(&mut self, item: &Item) -> Result<(), Refusal> {
        if self.is_plain_binding(item) {
            return Ok(());
        }
        let outcome = enter_vhost(&mut self.broker, item.vhost()).and_then(|client| match item {
            Item::Policy(_) => {
                let client = enter_vhost(&mut self.policies, item.vhost())?;
                self.policies.execute(client, item.command())
            }
            _ => self.broker.execute(client, item.command()),
        });
        if let Some(Limit::Objects(most)) = outcome.as_ref().err().and_then(Refusal::limit) {
            self.exceeded_count = Some(most);
        }
        outcome.map(drop)
    }

    /// Declares a refused queue or policy with as many of its arguments as the broker takes.
    /// Also gives the names of the others.
    pub fn salvage(&mut self, item: &Item) -> Option<(Item, Vec<String>)> {
        let mut trial = item.clone();
        let mut all: Vec<_> = std::mem::take(arguments(&mut trial)?).into_iter().collect();
        if all.len() > MAX_SALVAGED {
            return None;
        }
        // The type decides what the other arguments may be.
        all.sort_by_key(|(name, _)| name != "x-queue-type");
        let mut dropped = Vec::new();
        for (name, value) in all {
            arguments(&mut trial)?.insert(&name, value);
            if self.scratch_validator(&trial).accept(&trial).is_err() {
                arguments(&mut trial)?.remove(&name);
                dropped.push(name);
            }
        }
        self.accept(&trial).ok().map(|()| (trial, dropped))
    }

    /// An empty broker with a vhost like `item`'s.
    fn scratch_validator(&self, item: &Item) -> Self {
        let kind =
            self.broker.vhost_id(item.vhost()).map(|id| self.broker.vhost(id).default_queue_type.name());
        let mut scratch_validator = Self::new(self.version());
        // A refusal here can be ignored, because the next declaration is refused for the same reason.
        let _ = scratch_validator.accept(&Item::Vhost {
            name: item.vhost().to_owned(),
            default_queue_type: kind.map(str::to_owned),
        });
        scratch_validator
    }

    /// Most bindings need only their ends to exist, and indexing 100,000 of them here would double the work.
    fn is_plain_binding(&self, item: &Item) -> bool {
        let Item::Binding(vhost, bind) = item else { return false };
        let has_destination = match bind.destination_type {
            DestinationType::Queue => self.broker.queue_id(vhost, &bind.destination).is_some(),
            DestinationType::Exchange => self.broker.exchange_id(vhost, &bind.destination).is_some(),
        };
        let source = self.broker.exchange_id(vhost, &bind.source).map(|id| self.broker.exchange(id).kind);
        has_destination
            && bind.arguments.is_empty()
            && bind.routing_key.matches('#').nth(1).is_none()
            && bind.routing_key.len() <= NAME_BYTES
            && matches!(source, Some(ExchangeType::Direct | ExchangeType::Fanout | ExchangeType::Topic))
    }
}

/// A client that is connected to `vhost`, which is added if need be.
fn enter_vhost(broker: &mut Broker, vhost: &str) -> Result<ClientId, Refusal> {
    let client = broker.client_named(vhost);
    if !broker.client(client).connected {
        broker.execute(client, Command::VhostAdd { name: vhost.to_owned(), default_queue_type: None })?;
        broker.execute(
            client,
            Command::Connect { vhost: vhost.to_owned(), user: None, all_permissions: false },
        )?;
    }
    Ok(client)
}

fn arguments(item: &mut Item) -> Option<&mut Table> {
    match item {
        Item::Queue(_, queue) => Some(&mut queue.arguments),
        Item::Policy(policy) => Some(&mut policy.definition),
        _ => None,
    }
}
