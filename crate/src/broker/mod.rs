//! RabbitMQ as a state machine: commands and time go in; replies, deliveries and events come out.
//!
//! [`Broker::apply`] speaks the protocol of the recorded cases. A simulation uses the same logic through
//! [`Broker::execute`], [`Broker::publish`], [`Broker::settle`] and [`Broker::advance_to`], and collects
//! deliveries with [`Broker::next_notice`]. Each call runs until nothing more can happen at that instant.

mod body;
mod budget;
mod capabilities;
mod channel;
mod check;
mod client;
mod clock;
mod command;
mod consumer;
pub(crate) mod cost;
mod counters;
mod dead_letter;
mod delivery;
mod direct_reply;
mod edit;
mod erlang;
mod event;
mod exchange;
mod execute;
mod ids;
mod ledger;
pub mod limits;
mod link;
mod losses;
mod message;
mod name;
mod not_simulated;
mod outcome;
mod pattern;
mod policy;
mod preview;
mod properties;
mod publish;
mod queue;
mod refusal;
mod route_cache;
mod timeout;
mod transaction;
mod unacked;
mod version;
mod vhost;
mod view;
mod words;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

pub use body::Body;
pub(crate) use capabilities::Priorities;
pub use check::ArgumentError;
pub use client::Client;
pub use command::{
    Bind, Command, Consume, DestinationType, ExchangeDeclare, Parameter, Permission, Policy, Publish,
    QueueDeclare, Request,
};
pub use consumer::Consumer;
pub use counters::{Counters, DropReason};
pub(crate) use dead_letter::drop_reason;
pub use delivery::{Delivery, NegativeAck, Notice, Settlement};
pub use direct_reply::REPLY_TO;
pub use edit::EditError;
pub use event::{Event, EventKind, Hop, Place, ReplyMatch, Via};
pub(crate) use exchange::RandomPicks;
pub use exchange::{Binding, BindingIdentity, Destination, Exchange, ExchangeType, Route, headers, topic};
pub use execute::Reply;
pub use ids::{BindingId, ClientId, ConsumerId, CopyId, ExchangeId, MessageId, QueueId, ShovelId, VhostId};
pub use limits::Limit;
pub(crate) use link::local_vhost;
pub use link::{FederationLink, Shovel, ShovelEnd};
pub use losses::{Loss, Losses};
pub use message::{Death, DeathReason, Message};
pub use not_simulated::{Feature, NotSimulated};
pub use outcome::{Confirm, Outcome, Received};
pub(crate) use pattern::BytePairs;
pub use pattern::Pattern;
pub use policy::AppliedPolicy;
pub use preview::{Carrier, Routing};
pub use properties::Properties;
pub use publish::{NO_ROUTE, Receipt};
pub use queue::{DelayedRetry, Entry, Origin, Overflow, Queue, QueueType, Settings};
pub use refusal::{Mismatch, Refusal, ResourceKind, ResourceName};
pub(crate) use route_cache::RouteCache;
pub use timeout::DEFAULT_CONSUMER_TIMEOUT;
pub(crate) use version::Rules;
pub use version::Version;
pub(crate) use vhost::is_standard_exchange;
pub use vhost::{DEFAULT_VHOST, Right, Vhost};

use ids::{Id, Names, Registry};

/// What a queue, exchange or client is called once it has been freed. No client can declare this name.
const FREED_NAME: &str = "amq.deleted";

/// A clone is an independent broker that shares message content and binding indexes with the original.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Broker {
    version: Version,
    /// Whether the exchange types of optional plugins can be declared.
    has_plugins: bool,
    waives_default_timeout: bool,
    vhosts: Registry<VhostId, Vhost>,
    vhost_names: Names<VhostId>,
    exchanges: Registry<ExchangeId, Exchange>,
    queues: Registry<QueueId, Queue>,
    bindings: Rc<exchange::Bindings>,
    clients: Registry<ClientId, Client>,
    client_names: Names<ClientId>,
    consumers: Registry<ConsumerId, Consumer>,
    federation: link::Federation,
    shovels: Registry<ShovelId, Shovel>,
    delayed: exchange::Delayed,
    histories: exchange::Histories,
    reply_queues_made: u64,
    /// How long after 1970 time zero is.
    epoch: crate::time::Micros,
    clock: clock::Clock,
    ledger: ledger::Ledger,
    pub(crate) budget: budget::Budget,
    /// What the running command of a queue has yet to bring about.
    effects: VecDeque<queue::Effect>,
    outbox: VecDeque<Notice>,
    #[borsh(skip)]
    router: RefCell<exchange::Router>,
    /// Tells a [`RouteCache`] that the topology has changed.
    routes_generation: u64,
    limit_reached: Option<Limit>,
    /// While an edit is applied, nothing is auto-deleted.
    editing: bool,
    /// How many objects will have been created when deleted ones are next freed.
    next_sweep: u64,
}

impl Broker {
    /// A RabbitMQ 4.2 at time zero, with the vhost `/` and its `amq.*` exchanges.
    pub fn new() -> Self {
        Self::with_version(Version::default())
    }

    /// Turns the [optional plugins](ExchangeType::needs_plugin) off, as on the brokers that were recorded.
    pub fn without_plugins(self) -> Self {
        Self { has_plugins: false, ..self }
    }

    pub fn with_version(version: Version) -> Self {
        let mut broker = Self {
            version,
            has_plugins: true,
            waives_default_timeout: false,
            vhosts: Registry::new(Vhost::new(FREED_NAME)),
            vhost_names: Names::default(),
            exchanges: Registry::new(Exchange {
                deleted: true,
                ..Exchange::new(VhostId::DEFAULT, FREED_NAME)
            }),
            queues: Registry::new(Queue {
                deleted: true,
                ..Queue::new(VhostId::DEFAULT, FREED_NAME, QueueType::Classic, version, 0)
            }),
            bindings: Rc::default(),
            clients: Registry::new(Client::new(FREED_NAME, VhostId::DEFAULT)),
            client_names: Names::default(),
            consumers: Registry::new(Consumer {
                cancelled: true,
                ..Consumer::new(FREED_NAME.into(), Id::none(), Id::none())
            }),
            federation: link::Federation::default(),
            shovels: Registry::new(Shovel::new(VhostId::DEFAULT, FREED_NAME, Rc::default(), [Id::none(); 2])),
            delayed: exchange::Delayed::default(),
            histories: exchange::Histories::new(),
            reply_queues_made: 0,
            epoch: 0,
            clock: clock::Clock::default(),
            ledger: ledger::Ledger::default(),
            budget: budget::Budget::default(),
            effects: VecDeque::new(),
            outbox: VecDeque::new(),
            router: RefCell::default(),
            routes_generation: 0,
            limit_reached: None,
            editing: false,
            next_sweep: 0,
        };
        broker.create_vhost(DEFAULT_VHOST);
        broker
    }

    /// Frees what was deleted long enough ago. It looks at every object, so it waits until many more were created.
    fn sweep(&mut self) {
        let Self { exchanges, queues, bindings, clients, consumers, .. } = self;
        let created =
            exchanges.created + queues.created + bindings.all.created + clients.created + consumers.created;
        // A notice that waits must still find its consumer.
        if created < self.next_sweep || !self.outbox.is_empty() {
            return;
        }
        for id in clients.ids() {
            if clients[id].is_temporary && !clients[id].connected {
                self.client_names.remove(&clients[id].name);
                clients.retire(id);
                for (_, channel) in std::mem::take(&mut clients[id].channels) {
                    clients.retire(channel);
                }
            }
        }
        consumers.free_retired(|consumer| consumer.unacked > 0 && queues.is_live(consumer.queue));
        clients.free_retired(|_| false);
        queues.free_retired(|_| false);
        exchanges.free_retired(|_| false);
        self.shovels.free_retired(|_| false);
        if bindings.all.live_count() < bindings.all.slot_count() {
            Rc::make_mut(bindings).all.free_retired(|_| false);
            // The indexes of federation links shed removed bindings only when they are rebuilt.
            self.federation.stale = true;
        }

        for client in clients.values_mut() {
            client.exclusive_queues.retain(|&id| queues.is_live(id));
            client.channel.consumers.retain(|&id| consumers.get(id).is_some());
            client.channel.consumer_tags.retain(|id| consumers.get(id).is_some());
        }
        for queue in queues.values_mut() {
            queue.incoming.forget_freed(bindings);
            queue.machine.retain_clients(&|id| clients.is_live(id));
        }
        exchanges.values_mut().for_each(|exchange| exchange.incoming.forget_freed(bindings));
        self.clock.forget_freed(queues, clients, &self.shovels);

        let live =
            exchanges.live_count() + queues.live_count() + bindings.all.live_count() + clients.live_count();
        self.next_sweep = created + limits::KEPT_AFTER_DELETION + (live + consumers.live_count()) as u64 / 2;
    }
}

impl Default for Broker {
    fn default() -> Self {
        Self::new()
    }
}
