//! A journey, and the steps and ends that it is made of.

use std::rc::Rc;

use crate::broker::{ClientId, Destination, DropReason, ExchangeId, Hop, Message, MessageId, Place, QueueId};
use crate::text::Phrase;
use crate::time::Micros;

#[derive(Clone, Debug, PartialEq)]
pub struct Journey {
    pub message: MessageId,
    /// As it was published.
    pub content: Rc<Message>,
    /// As it was last routed, with its deaths.
    pub latest: Rc<Message>,
    /// The message that a consumer was handling when it published this one.
    pub parent: Option<MessageId>,
    /// The first few that were published while handling this one.
    pub children: Vec<MessageId>,
    /// The message that this one answers, and the first few that answer this one.
    pub request: Option<MessageId>,
    pub replies: Vec<MessageId>,
    /// A tree, each step before those that follow from it. The middle rounds of a loop are folded. For a
    /// request, the steps and ends of its forwards and its reply come after its own.
    pub steps: Vec<Step>,
    /// Events beyond what `steps` holds. `ends` counts them all.
    pub left_out: u64,
    /// Where its copies ended, or are now.
    pub ends: Vec<End>,
    pub is_over: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub enum StepKind {
    Published,
    Routed,
    /// No binding of an exchange matched.
    DeadEnd,
    Delivered,
    Requeued,
    DeadLettered,
    /// By a shovel or a federation link, or by an exchange after a delay.
    Forwarded,
    /// A consumer published a new message on its account, or its producer sent it again.
    Republished,
    /// Stands for rounds of a loop.
    Repeated,
    Acked,
    /// Acked automatically, and then failed or lost in a crash.
    Lost,
    /// A producer matched a reply to its request.
    Answered,
    /// A producer threw away a reply that was late or not its own.
    Discarded,
    /// A producer gave up waiting for a reply.
    TimedOut,
    Returned,
    Dropped,
    /// Now ready in a queue, or held back by the broker.
    Waiting,
    /// Now with a consumer.
    Unacked,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub at: Micros,
    pub kind: StepKind,
    pub phrase: Phrase,
    pub place: Place,
    pub leg: Option<Leg>,
    /// The message as it set out, for a step that starts a routing.
    pub content: Option<Rc<Message>>,
    /// The index of the step that this one follows.
    pub after: Option<usize>,
    /// How often the way has forked before this step.
    pub depth: usize,
}

impl Step {
    pub(super) fn new(at: Micros, kind: StepKind, place: Place, phrase: Phrase) -> Self {
        Self { at, kind, phrase, place, leg: None, content: None, after: None, depth: 0 }
    }
}

/// An edge that a message travelled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Leg {
    Publish(ClientId, ExchangeId),
    Hop(Hop),
    Deliver(QueueId, ClientId),
    DeadLetter(QueueId, ExchangeId),
    /// By the shovel or the federation link of this name.
    Forward(Rc<str>, Destination, ExchangeId),
}

/// What became of some copies at one place.
#[derive(Clone, Debug, PartialEq)]
pub struct End {
    pub kind: StepKind,
    pub place: Place,
    pub copies: u64,
    /// The time and the words are those of the latest.
    pub at: Micros,
    pub phrase: Phrase,
    pub drop: Option<DropReason>,
}

/// Counts `step` among `ends`, which are in order of place and kind.
pub fn count_end(ends: &mut Vec<End>, step: &Step, drop: Option<DropReason>) {
    let order = |end: &End| {
        let place = match end.place {
            Place::Client(id) => (0, id.index()),
            Place::Exchange(id) => (1, id.index()),
            Place::Queue(id) => (2, id.index()),
        };
        (place, end.kind, end.drop)
    };
    let end =
        End { kind: step.kind, place: step.place, copies: 1, at: step.at, phrase: step.phrase.clone(), drop };
    match ends.binary_search_by_key(&order(&end), order) {
        Ok(index) => ends[index] = End { copies: ends[index].copies + 1, ..end },
        Err(index) => ends.insert(index, end),
    }
}
