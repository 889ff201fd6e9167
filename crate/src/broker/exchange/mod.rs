//! Exchanges, their bindings, and routing through them.

mod binding;
mod declare;
mod delay;
mod hash;
pub mod headers;
mod history;
mod index;
mod marks;
mod pick;
mod route;
pub mod topic;
mod trie;
mod vocabulary;

use std::rc::Rc;

pub use binding::{Binding, BindingIdentity};
pub(super) use binding::{Bindings, Incoming};
pub(super) use declare::check_not_default;
pub(super) use delay::Delayed;
pub(super) use history::Histories;
pub(super) use index::{Index, Target};
pub(crate) use route::RandomPicks;
pub use route::Route;
pub(super) use route::Router;

use super::{AppliedPolicy, Counters, ExchangeId, Feature, Message, Properties, QueueId, VhostId};
use crate::value::{Table, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum ExchangeType {
    Direct,
    Fanout,
    Topic,
    Headers,
    ConsistentHash,
    /// Holds a message for its `x-delay`, then routes it as its `x-delayed-type` would.
    Delayed,
    /// Picks one binding by the hash of the routing key, modulo their number.
    ModulusHash,
    Random,
    /// As `Random`, among classic queues on the publisher's node, which in Warren is all of them.
    LocalRandom,
    /// A fanout that also sends its latest messages along each new binding.
    RecentHistory,
    /// Any other plugin's. It takes bindings, and a message that reaches it is followed no further.
    NotSimulated,
}

impl ExchangeType {
    pub const ALL: [Self; 10] = [
        Self::Direct,
        Self::Fanout,
        Self::Topic,
        Self::Headers,
        Self::ConsistentHash,
        Self::Delayed,
        Self::ModulusHash,
        Self::Random,
        Self::LocalRandom,
        Self::RecentHistory,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Direct => "direct",
            Self::Fanout => "fanout",
            Self::Topic => "topic",
            Self::Headers => "headers",
            Self::ConsistentHash => "x-consistent-hash",
            Self::Delayed => "x-delayed-message",
            Self::ModulusHash => "x-modulus-hash",
            Self::Random => "x-random",
            Self::LocalRandom => "x-local-random",
            Self::RecentHistory => "x-recent-history",
            Self::NotSimulated => "x-…",
        }
    }

    /// Whether it comes from a plugin that [can be left off](super::Broker::without_plugins).
    pub fn needs_plugin(self) -> bool {
        matches!(self, Self::Delayed | Self::Random | Self::RecentHistory | Self::NotSimulated)
    }

    /// Whether it sends each message along only one of its bindings.
    pub fn picks_one(self) -> bool {
        matches!(self, Self::ConsistentHash | Self::ModulusHash) || self.is_random()
    }

    pub fn is_random(self) -> bool {
        matches!(self, Self::Random | Self::LocalRandom)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// As `from_name`, and also knows the form of a plugin's name.
    pub fn of(name: &str) -> Option<Self> {
        Self::from_name(name).or(Feature::ExchangeType.includes(name).then_some(Self::NotSimulated))
    }

    /// The type whose rules match the bindings of an exchange with these arguments.
    pub fn matcher(self, arguments: &Table) -> Self {
        let inner = || arguments.get("x-delayed-type").and_then(Value::as_text).and_then(Self::of);
        if self == Self::Delayed { inner().unwrap_or(self) } else { self }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, borsh::BorshSerialize, borsh::BorshDeserialize,
)]
pub enum Destination {
    Exchange(ExchangeId),
    Queue(QueueId),
}

/// What exchanges see of a message, beside its routing keys.
#[derive(Clone, Copy)]
pub(super) struct Envelope<'a> {
    pub headers: &'a Table,
    pub properties: &'a Properties,
}

impl<'a> Envelope<'a> {
    #[inline]
    pub fn of(content: &'a Message) -> Self {
        Self { headers: &content.headers, properties: content.properties() }
    }

    #[inline]
    fn with_headers(headers: &'a Table) -> Self {
        Self { headers, properties: Properties::NONE }
    }
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Exchange {
    pub vhost: VhostId,
    pub name: Rc<str>,
    pub kind: ExchangeType,
    pub durable: bool,
    pub auto_delete: bool,
    pub internal: bool,
    pub arguments: Rc<Table>,
    pub policy: AppliedPolicy,
    /// From the argument or the policy. No exchange of this name need exist.
    pub alternate: Option<Rc<str>>,
    pub counters: Counters,
    pub deleted: bool,
    /// As declared, if the type is not simulated.
    pub(super) plugin_type: Option<Rc<str>>,
    pub(super) outgoing: Rc<binding::Outgoing>,
    pub(super) incoming: Incoming,
    /// The federation links that it is upstream of, as indexes into the list of all links.
    pub(super) links: Vec<usize>,
}

impl Exchange {
    pub(super) fn new(vhost: VhostId, name: &str) -> Self {
        Self {
            vhost,
            name: name.into(),
            kind: ExchangeType::Direct,
            durable: false,
            auto_delete: false,
            internal: false,
            arguments: Rc::default(),
            policy: AppliedPolicy::default(),
            alternate: None,
            counters: Counters::default(),
            deleted: false,
            plugin_type: None,
            outgoing: Rc::default(),
            incoming: Incoming::default(),
            links: Vec::new(),
        }
    }

    pub fn is_default(&self) -> bool {
        self.name.is_empty()
    }

    pub fn type_name(&self) -> &str {
        self.plugin_type.as_deref().unwrap_or(self.kind.name())
    }

    /// The type whose rules match its bindings.
    pub fn matcher(&self) -> ExchangeType {
        self.kind.matcher(&self.arguments)
    }

    pub(super) fn refresh_alternate(&mut self) {
        let value = self.arguments.get("alternate-exchange").or(self.policy.get("alternate-exchange"));
        self.alternate = value.and_then(Value::as_text).map(Rc::from);
    }
}
