//! A queue's machine, of whichever type.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use super::classic::Classic;
use super::machine::{ChannelId, Clients, Consumers, Context, QueueMachine, Settled};
use super::quorum::Quorum;
use super::stream::Stream;
use super::{Entry, PendingDeadLetters, QueueType, Settings};
use crate::broker::{Consumer, ConsumerId, Message};

/// The commands that every message takes. They call a classic queue directly, so that its code can be inlined.
macro_rules! call_directly {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline]
        pub fn $name(&mut self, $($argument: $kind),*) $(-> $result)? {
            match self {
                Self::Classic(classic) => classic.$name($($argument),*),
                other => (**other).$name($($argument),*),
            }
        }
    )*};
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) enum Machine {
    Classic(Classic),
    Quorum(Box<Quorum>),
    Stream(Stream),
}

impl Machine {
    pub fn new(kind: QueueType) -> Self {
        match kind {
            QueueType::Classic => Self::Classic(Classic::default()),
            QueueType::Quorum => Self::Quorum(Box::default()),
            QueueType::Stream => Self::Stream(Stream::default()),
        }
    }

    call_directly! {
        fn accepts(content: &Message, publisher: Option<ChannelId>, settings: &Settings) -> bool;
        fn stored_form(content: &Rc<Message>) -> Rc<Message>;
        fn attempt_delivery(consumers: &mut Consumers, clients: &Clients) -> Option<ConsumerId>;
        fn attempt_ack(id: ConsumerId, consumer: &mut Consumer) -> bool;
        fn enqueue(entry: Entry, context: &mut Context);
        fn settle(entry: Entry, settled: Settled, context: &mut Context);
    }

    #[inline]
    pub fn ready_count(&self) -> u64 {
        if let Self::Classic(classic) = self { classic.ready_count() } else { (**self).ready_count() }
    }

    /// For the worker that hands them over, which only a quorum queue has.
    pub fn pending_dead_letters(&mut self) -> Option<&mut PendingDeadLetters> {
        if let Self::Quorum(quorum) = self { Some(&mut quorum.pending) } else { None }
    }
}

impl Deref for Machine {
    type Target = dyn QueueMachine;

    #[inline]
    fn deref(&self) -> &Self::Target {
        match self {
            Self::Classic(classic) => classic,
            Self::Quorum(quorum) => &**quorum,
            Self::Stream(stream) => stream,
        }
    }
}

impl DerefMut for Machine {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Classic(classic) => classic,
            Self::Quorum(quorum) => &mut **quorum,
            Self::Stream(stream) => stream,
        }
    }
}
