//! What can go wrong for a message.

use std::rc::Rc;

use super::{Location, Probe};
use crate::broker::{DropReason, ExchangeId, QueueId, Refusal};
use crate::time::Micros;

#[derive(Clone, Debug, PartialEq)]
pub struct Incident {
    pub kind: IncidentKind,
    /// The sender of a message that is refused or reaches no queue, and otherwise the place where it happens.
    pub location: Location,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IncidentKind {
    Dropped(DropReason),
    Returned,
    Refused,
    /// A consumer failed or crashed with a message that was acknowledged automatically.
    LostByConsumer,
    /// It stays unacknowledged, or waits as a dead letter that cannot be handed over.
    Stuck,
    /// It goes round for ever, either without a pause or without having failed.
    Looping,
    /// It is tried again for as long as it fails, which need not be for ever and does not occupy the consumer.
    Retried,
    /// A queue gets a message that it already had.
    Duplicated,
    /// A producer's request times out, or no consumer replies at all.
    Unanswered,
    /// A producer is given a reply that it never asked for.
    StrayReply,
}

/// Ids are those of the outcome's [`Topology`](super::Topology).
#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    /// It follows from the settings of this queue and its consumers.
    Settings(QueueId),
    Unrouted(Rc<Unrouted>),
    /// The queues on the way round, from the one where it starts. A long way is given only in part.
    Cycle {
        queues: Vec<QueueId>,
        is_whole: bool,
    },
    /// A message that fails in the first of `queues` comes back through `exchange`.
    Resent {
        exchange: ExchangeId,
        queues: Vec<QueueId>,
    },
    Refusal(Refusal),
    /// The run showed it, first at this time and for a message with this key.
    Seen {
        at: Micros,
        key: Option<Rc<str>>,
    },
}

/// A message that reaches no queue.
#[derive(Clone, Debug, PartialEq)]
pub struct Unrouted {
    pub exchange: ExchangeId,
    pub probe: Probe,
    /// The exchanges where no binding matched.
    pub unmatched: Vec<ExchangeId>,
    /// Whether other keys that the probe stands for do reach a queue.
    pub is_partial: bool,
}
