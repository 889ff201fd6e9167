//! What happened to each message, recorded only while tracing is on.

use std::rc::Rc;

use super::{
    BindingId, ClientId, ConsumerId, CopyId, DeathReason, Destination, DropReason, ExchangeId, Message,
    MessageId, QueueId,
};
use crate::time::Micros;

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub at: Micros,
    pub message: MessageId,
    pub kind: EventKind,
}

/// `Published`, `DeadLettered`, `Released`, `Replayed` and `Forwarded` each start a routing, whose hops follow at once.
/// `consumer` is `None` for a `get`.
#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    /// `exchange` is `None` if there is none of that name. `parent` is the message that caused this one.
    Published {
        client: ClientId,
        exchange: Option<ExchangeId>,
        content: Rc<Message>,
        parent: Option<MessageId>,
    },
    Routed(Hop),
    /// No binding of this exchange matched, and no alternate exchange took over.
    DeadEnd {
        exchange: ExchangeId,
    },
    /// Also precedes a delivery that never had to wait.
    Enqueued {
        copy: CopyId,
        queue: QueueId,
        content: Rc<Message>,
    },
    /// A stream keeps its own copy and delivers a new one.
    Delivered {
        copy: CopyId,
        queue: QueueId,
        client: ClientId,
        consumer: Option<ConsumerId>,
        tag: u64,
        redelivered: bool,
        /// `x-acquired-count`, or zero where the queue does not set it.
        acquired_count: u32,
        content: Rc<Message>,
    },
    Acked {
        copy: CopyId,
        queue: QueueId,
        client: ClientId,
        consumer: Option<ConsumerId>,
    },
    /// A consumer failed on a copy that had been acked automatically, or crashed while holding it. The broker does
    /// not know of this, and counts the copy as acked.
    Lost {
        copy: CopyId,
        queue: QueueId,
        client: ClientId,
    },
    /// A consumer answers this request with the message `reply`, which is published next. The broker knows nothing
    /// of requests, so only a simulation reports this and the two that follow.
    Replied {
        client: ClientId,
        reply: MessageId,
    },
    /// This reply has reached a producer.
    ReplyReceived {
        client: ClientId,
        content: Rc<Message>,
        matched: ReplyMatch,
    },
    /// A producer waits no longer for the reply to this request. Without a `timeout`, it has crashed or stopped.
    GaveUp {
        client: ClientId,
        content: Rc<Message>,
        timeout: Option<Micros>,
    },
    Requeued {
        copy: CopyId,
        queue: QueueId,
        client: ClientId,
        consumer: Option<ConsumerId>,
    },
    /// It stayed unacknowledged past the consumer timeout. The broker closes the channel, or cancels the consumer.
    TimedOut {
        copy: CopyId,
        queue: QueueId,
        client: ClientId,
        consumer: Option<ConsumerId>,
        timeout: Micros,
        closes_channel: bool,
    },
    /// Follows `Requeued`: the queue holds the copy back until then.
    RetryDelayed {
        copy: CopyId,
        queue: QueueId,
        until: Micros,
    },
    /// Under `reject-publish-dlx` the copy was never enqueued.
    DeadLettered {
        copy: CopyId,
        queue: QueueId,
        reason: DeathReason,
        exchange: ExchangeId,
        content: Rc<Message>,
    },
    Returned {
        exchange: ExchangeId,
        client: ClientId,
    },
    /// `copy` is `None` if it never entered a queue.
    Dropped {
        copy: Option<CopyId>,
        place: Place,
        reason: DropReason,
    },
    /// An at-least-once queue keeps this dead letter, since it cannot hand it over yet.
    DeadLetterPending {
        copy: CopyId,
        queue: QueueId,
        reason: DeathReason,
    },
    /// A delayed-message exchange holds it.
    Delayed {
        exchange: ExchangeId,
        until: Micros,
    },
    Released {
        exchange: ExchangeId,
        content: Rc<Message>,
    },
    /// A recent-history exchange sends it along a new binding.
    Replayed {
        exchange: ExchangeId,
        content: Rc<Message>,
    },
    /// A shovel took it from a queue, or a federation link from an exchange. `link` is the parameter's name.
    Forwarded {
        link: Rc<str>,
        from: Destination,
        to: ExchangeId,
        content: Rc<Message>,
    },
}

/// What a producer makes of a reply's correlation id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyMatch {
    /// It has waited for this since it sent `request`.
    Awaited { request: MessageId, waited: Micros },
    /// The id is its own, but it has given up on that request or has had a reply to it.
    Late,
    /// It never used the id.
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    pub from: ExchangeId,
    pub via: Via,
    pub to: Destination,
    /// An earlier hop of this routing reached `to`, so this one makes no further copy.
    pub repeat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Via {
    Binding(BindingId),
    Alternate,
    /// The nameless exchange, by the queue's name.
    Default,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Exchange(ExchangeId),
    Queue(QueueId),
    /// The publisher, when the exchange that it named does not exist.
    Client(ClientId),
}

impl From<Destination> for Place {
    fn from(destination: Destination) -> Self {
        match destination {
            Destination::Exchange(id) => Self::Exchange(id),
            Destination::Queue(id) => Self::Queue(id),
        }
    }
}
