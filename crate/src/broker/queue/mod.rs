//! Queues. What all types share is here. Each type is a [state machine](machine::QueueMachine) in a file of its own.

mod arguments;
mod classic;
mod declare;
mod dispatch;
mod driver;
mod inflow;
mod machine;
mod pending;
mod quorum;
mod quorum_ready;
mod retry;
mod rotation;
mod settings;
mod stream;
mod suspend;

use std::rc::Rc;

pub(super) use arguments::check_consumer_arguments;
pub(super) use declare::generated_name;
use dispatch::Machine;
pub use inflow::{Inflow, Origin};
pub(super) use machine::{Departure, Effect, Operation, Redelivery, Settled};
pub(super) use pending::{PendingDeadLetter, PendingDeadLetters};
pub use retry::DelayedRetry;
pub use settings::{Overflow, Settings};

use super::capabilities::Capabilities;
use super::exchange::Incoming;
use super::{
    AppliedPolicy, ClientId, ConsumerId, CopyId, Counters, DeathReason, Message, MessageId, QueueId,
    ShovelId, Version, VhostId,
};
use crate::time::Micros;
use crate::value::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum QueueType {
    Classic,
    Quorum,
    Stream,
}

impl QueueType {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Quorum, Self::Stream];

    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Quorum => "quorum",
            Self::Stream => "stream",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Queue {
    pub vhost: VhostId,
    pub name: Rc<str>,
    pub kind: QueueType,
    pub durable: bool,
    pub auto_delete: bool,
    /// The connection that an exclusive queue belongs to.
    pub owner: Option<ClientId>,
    /// As declared, with `x-queue-type` filled in where the version does that.
    pub arguments: Rc<Table>,
    pub policy: AppliedPolicy,
    /// What the arguments and the policies come to.
    pub settings: Settings,
    pub single_active: bool,
    /// Oldest first, without cancelled ones.
    pub consumers: Vec<ConsumerId>,
    /// Its `ready` and `unacked` are the queue's depth.
    pub counters: Counters,
    pub inflow: Inflow,
    /// The most copies that it has held at once, and when it first held so many.
    pub peak: (u64, Micros),
    pub deleted: bool,
    /// Whether it was deleted for going unused.
    pub expired: bool,
    /// Whether it was deleted for losing its last consumer.
    pub auto_deleted: bool,
    pub(super) version: Version,
    pub(super) machine: Machine,
    pub(super) incoming: Incoming,
    pub(super) last_death: Option<LastDeath>,
    /// The client that publishes its pending dead letters.
    pub(super) dead_letter_worker: Option<ClientId>,
    /// The federation links that feed it.
    pub(super) links: Vec<ShovelId>,
    pub(super) had_consumers: bool,
    pub(super) timers: driver::Timers,
}

/// A copy in a queue, ready or unacked.
#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Entry {
    pub copy: CopyId,
    pub message: MessageId,
    #[borsh(
        serialize_with = "crate::snapshot::write_shared",
        deserialize_with = "crate::snapshot::read_shared"
    )]
    pub content: Rc<Message>,
    pub queue: QueueId,
    /// Who last received it; `None` for a `get`.
    pub consumer: Option<ConsumerId>,
    pub enqueued_at: Micros,
    /// How often it has come back to this queue.
    pub returns: u32,
    /// Its failed deliveries, here and in earlier queues: rejections and lost channels.
    pub(super) failures: u32,
    pub(super) deadline: Micros,
}

impl Entry {
    #[inline]
    fn new(
        copy: CopyId,
        message: MessageId,
        content: Rc<Message>,
        queue: QueueId,
        settings: &Settings,
        now: Micros,
    ) -> Self {
        let ttl = settings.message_ttl.unwrap_or(Micros::MAX).min(content.ttl.unwrap_or(Micros::MAX));
        Self {
            copy,
            message,
            queue,
            consumer: None,
            enqueued_at: now,
            returns: 0,
            failures: content.failures,
            deadline: now.saturating_add(ttl),
            content,
        }
    }

    fn failed_if(self, is_failure: bool) -> Self {
        Self { failures: self.failures.saturating_add(is_failure.into()), ..self }
    }

    /// When its TTL runs out. It leaves only once it has reached the head of the queue.
    pub fn expires_at(&self) -> Option<Micros> {
        Some(self.deadline).filter(|&deadline| deadline != Micros::MAX)
    }
}

impl Queue {
    pub(super) fn new(vhost: VhostId, name: &str, kind: QueueType, version: Version, now: Micros) -> Self {
        Self {
            vhost,
            name: name.into(),
            kind,
            durable: false,
            auto_delete: false,
            owner: None,
            arguments: Rc::default(),
            policy: AppliedPolicy::default(),
            settings: Settings::default(),
            single_active: false,
            consumers: Vec::new(),
            counters: Counters::default(),
            inflow: Inflow::default(),
            peak: (0, now),
            deleted: false,
            expired: false,
            auto_deleted: false,
            version,
            machine: Machine::new(kind),
            incoming: Incoming::default(),
            last_death: None,
            dead_letter_worker: None,
            links: Vec::new(),
            had_consumers: false,
            timers: driver::Timers::starting_at(now),
        }
    }

    pub(super) fn capabilities(&self) -> &'static Capabilities {
        self.version.capabilities(self.kind)
    }

    /// The ready messages in the order of delivery. Each step is cheap, however long the queue.
    pub fn ready_messages(&self) -> impl Iterator<Item = &Entry> {
        self.machine.ready()
    }

    /// With `single_active`, the one that is served.
    pub fn active_consumer(&self) -> Option<ConsumerId> {
        self.machine.active_consumer()
    }

    /// How many dead letters an at-least-once queue has not been able to hand over.
    pub fn pending_dead_letters(&self) -> u64 {
        if let Machine::Quorum(quorum) = &self.machine { quorum.pending.len() as u64 } else { 0 }
    }

    /// Those dead letters, oldest first, each with why it died and whether the broker has tried to hand it over.
    pub fn pending_entries(&self) -> impl Iterator<Item = (&Entry, DeathReason, bool)> {
        let pending = if let Machine::Quorum(quorum) = &self.machine { Some(&quorum.pending) } else { None };
        pending.into_iter().flat_map(PendingDeadLetters::entries)
    }

    /// The offset of a stream's oldest message.
    pub fn first_offset(&self) -> u64 {
        if let Machine::Stream(stream) = &self.machine { stream.offset_of(0) } else { 0 }
    }

    /// As `queue.declare` reports it.
    pub(super) fn consumer_count(&self) -> u64 {
        self.machine.consumer_count(self.consumers.len())
    }

    /// Whether an auto-delete queue has lost its last consumer.
    pub(super) fn is_abandoned(&self) -> bool {
        self.auto_delete && self.had_consumers && self.consumers.is_empty()
    }
}

/// A queue's latest dead letter. Copies that share content and die alike share their dead letter too.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct LastDeath {
    pub original: Rc<Message>,
    pub circumstances: (DeathReason, u32, u64),
    pub dead: Rc<Message>,
}

/// What counts towards a queue's length limits.
#[derive(Clone, Copy, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Size {
    messages: u64,
    bytes: u64,
    property_bytes: u64,
}

impl Size {
    fn of(content: &Message) -> Self {
        Self { messages: 1, bytes: content.body.size() as u64, property_bytes: content.property_bytes.into() }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            messages: self.messages + other.messages,
            bytes: self.bytes + other.bytes,
            property_bytes: self.property_bytes + other.property_bytes,
        }
    }

    fn add(&mut self, entry: &Entry) {
        *self = self.plus(Self::of(&entry.content));
    }

    fn remove(&mut self, entry: &Entry) {
        let size = Self::of(&entry.content);
        self.messages -= 1;
        self.bytes -= size.bytes;
        self.property_bytes -= size.property_bytes;
    }

    fn counted_bytes(self, settings: &Settings) -> u64 {
        self.bytes + if settings.counts_property_bytes { self.property_bytes } else { 0 }
    }

    fn exceeds(self, settings: &Settings) -> bool {
        settings.max_length.is_some_and(|most| self.messages > most)
            || settings.max_bytes.is_some_and(|most| self.counted_bytes(settings) > most)
    }
}
