//! RabbitMQ 4.2 as a state machine: commands and time go in; replies, deliveries and events come out.
//!
//! [`Broker::apply`] speaks the protocol of the recorded cases. A simulation uses the same logic through
//! [`Broker::execute`], [`Broker::publish`], [`Broker::settle`] and [`Broker::advance_to`], and collects
//! deliveries with [`Broker::next_notice`]. Each call runs until nothing more can happen at that instant.

mod access;
mod client;
mod clock;
mod command;
mod consumer;
mod counters;
mod dead_letter;
mod delivery;
mod edit;
mod erlang;
mod event;
mod exchange;
mod execute;
mod gloss;
mod ids;
mod ledger;
pub mod limits;
mod link;
mod message;
mod meter;
mod outcome;
mod pattern;
mod policy;
mod publish;
mod queue;
mod refusal;
mod restart;
mod settle;
mod vhost;
mod view;
mod words;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

pub use client::Client;
pub use command::{
    Bind, Command, Consume, DestinationType, ExchangeDeclare, Parameter, Permission, Policy, Publish,
    QueueDeclare, Request,
};
pub use consumer::Consumer;
pub use counters::{Counters, DropReason};
pub use delivery::{Delivery, Notice};
pub use edit::EditError;
pub use event::{Event, EventKind, Hop, Place, Via};
pub use exchange::{Binding, Destination, Exchange, ExchangeType, Route, headers, topic};
pub use execute::Reply;
pub use ids::{BindingId, ClientId, ConsumerId, CopyId, ExchangeId, MessageId, QueueId, VhostId};
pub use limits::Limit;
pub(crate) use link::local_vhost;
pub use link::{FederationLink, Shovel, ShovelEnd};
pub use message::{Death, DeathReason, Message};
pub use outcome::{Confirm, Outcome, Received};
pub use pattern::Pattern;
pub use policy::AppliedPolicy;
pub use publish::Receipt;
pub use queue::{Entry, Overflow, Queue, QueueType, Settings};
pub use refusal::Refusal;
pub use settle::Settlement;
pub(crate) use vhost::is_standard_exchange;
pub use vhost::{DEFAULT_VHOST, Vhost};

use ids::{Names, Registry};

/// A clone is an independent broker that shares message content and binding indexes with the original.
#[derive(Clone)]
pub struct Broker {
    vhosts: Registry<VhostId, Vhost>,
    vhost_names: Names<VhostId>,
    exchanges: Registry<ExchangeId, Exchange>,
    queues: Registry<QueueId, Queue>,
    bindings: Rc<exchange::Bindings>,
    clients: Registry<ClientId, Client>,
    client_names: Names<ClientId>,
    consumers: Registry<ConsumerId, Consumer>,
    federation: link::Federation,
    shovels: Registry<u32, Shovel>,
    delayed: exchange::Delayed,
    clock: clock::Clock,
    ledger: ledger::Ledger,
    meter: meter::Meter,
    outbox: VecDeque<Notice>,
    router: RefCell<exchange::Router>,
    limit_reached: Option<Limit>,
    /// While an edit is applied, nothing is auto-deleted.
    editing: bool,
}

impl Broker {
    /// A broker at time zero, with the vhost `/` and its `amq.*` exchanges.
    pub fn new() -> Self {
        let mut broker = Self {
            vhosts: Registry::default(),
            vhost_names: Names::default(),
            exchanges: Registry::default(),
            queues: Registry::default(),
            bindings: Rc::default(),
            clients: Registry::default(),
            client_names: Names::default(),
            consumers: Registry::default(),
            federation: link::Federation::default(),
            shovels: Registry::default(),
            delayed: exchange::Delayed::default(),
            clock: clock::Clock::default(),
            ledger: ledger::Ledger::default(),
            meter: meter::Meter::default(),
            outbox: VecDeque::new(),
            router: RefCell::default(),
            limit_reached: None,
            editing: false,
        };
        broker.create_vhost(DEFAULT_VHOST);
        broker
    }
}

impl Default for Broker {
    fn default() -> Self {
        Self::new()
    }
}
