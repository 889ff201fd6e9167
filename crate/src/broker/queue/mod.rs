//! Queues. What all types share is here; each type's own rules have a file.

mod arguments;
mod classic;
mod declare;
mod delete;
mod expiry;
mod flow;
mod quorum;
mod ready;
mod retained;
mod rotation;
mod settings;
mod stream;
mod suspend;

use std::rc::Rc;

pub(super) use arguments::{Check, check_consumer_arguments, check_expiry};
pub(super) use declare::generated_name;
pub use settings::{Overflow, Settings};

use super::dead_letter::LastDeath;
use super::exchange::Incoming;
use super::{AppliedPolicy, ClientId, ConsumerId, CopyId, Counters, Message, MessageId, QueueId, VhostId};
use crate::time::Micros;
use crate::value::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

#[derive(Clone)]
pub struct Queue {
    pub vhost: VhostId,
    pub name: Rc<str>,
    pub kind: QueueType,
    pub durable: bool,
    pub auto_delete: bool,
    /// The connection that an exclusive queue belongs to.
    pub owner: Option<ClientId>,
    /// As declared, with `x-queue-type` filled in.
    pub arguments: Rc<Table>,
    pub policy: AppliedPolicy,
    /// What the arguments and the policies come to.
    pub settings: Settings,
    pub single_active: bool,
    /// Oldest first, without cancelled ones.
    pub consumers: Vec<ConsumerId>,
    /// With `single_active`, the one that is served.
    pub active_consumer: Option<ConsumerId>,
    /// Its `ready` and `unacked` are the queue's depth.
    pub counters: Counters,
    pub deleted: bool,
    /// Whether it was deleted for going unused.
    pub expired: bool,
    pub(super) exclusive_consumer: Option<ConsumerId>,
    /// `get`s and cancelled consumers that still hold messages. A quorum queue counts them as consumers.
    pub(super) lingering: u32,
    pub(super) ready: ready::Ready,
    pub(super) incoming: Incoming,
    pub(super) last_death: Option<LastDeath>,
    had_consumers: bool,
    /// Whose turn it is; with `single_active`, who takes over.
    rotation: rotation::Rotation,
    timers: expiry::Timers,
    quorum: quorum::State,
    retained: retained::Retained,
    log: stream::Log,
}

/// A copy in a queue, ready or unacked.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub copy: CopyId,
    pub message: MessageId,
    pub content: Rc<Message>,
    pub queue: QueueId,
    /// Who last received it; `None` for a `get`.
    pub consumer: Option<ConsumerId>,
    pub enqueued_at: Micros,
    /// How often it has come back to this queue.
    pub returns: u32,
    /// Rejections and lost connections in quorum queues, earlier ones included.
    pub(super) failures: u32,
    deadline: Micros,
    /// Orders the heads of a quorum queue's two lanes.
    sequence: u32,
}

impl Entry {
    /// When its TTL runs out. It leaves only once it has reached the head of the queue.
    pub fn expires_at(&self) -> Option<Micros> {
        Some(self.deadline).filter(|&deadline| deadline != Micros::MAX)
    }
}

impl Queue {
    /// The ready messages in the order of delivery. Each step is cheap, however long the queue.
    pub fn ready_messages(&self) -> impl Iterator<Item = &Entry> {
        self.ready.iter()
    }

    /// The dead letters that an at-least-once queue has not been able to hand over.
    pub fn retained(&self) -> u64 {
        self.retained.len()
    }

    /// As `queue.declare` reports it.
    pub(super) fn consumer_count(&self) -> u64 {
        match self.kind {
            QueueType::Classic => self.consumers.len() as u64,
            QueueType::Quorum if self.single_active => {
                u64::from(self.active_consumer.is_some()) + u64::from(self.lingering)
            }
            QueueType::Quorum => self.consumers.len() as u64 + u64::from(self.lingering),
            QueueType::Stream => 0,
        }
    }

    /// Whether it is over a limit, or would be with so many more messages and bytes.
    #[inline]
    fn exceeds_limit(&self, messages: u64, bytes: u64) -> bool {
        self.settings.max_length.is_some_and(|most| self.length() + messages > most)
            || self.settings.max_bytes.is_some_and(|most| self.bytes() + bytes > most)
    }

    /// What counts towards `max_length`.
    #[inline]
    fn length(&self) -> u64 {
        self.counters.ready + self.retained.len()
    }

    #[inline]
    fn bytes(&self) -> u64 {
        self.ready.bytes + self.retained.bytes
    }
}
