//! One message's life, read from the broker's events by playing the run again.

mod copies;
mod fate;
mod hops;
mod present;
mod routings;
mod trail;
mod tree;
mod why_not;
pub(super) mod words;

use std::rc::Rc;

use self::trail::Trail;
use crate::broker::{ClientId, DropReason, ExchangeId, Hop, Message, MessageId, Place, QueueId};
use crate::simulation::{EventReader, History, Point, Simulation};
use crate::text::Phrase;
use crate::time::Micros;

/// How deep in a consumer's backlog a message is looked for.
const MOST_JOBS: usize = 2_000;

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
    /// A tree, each step before those that follow from it. The middle rounds of a loop are folded.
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
    /// A consumer published a new message on its account.
    Republished,
    /// Stands for rounds of a loop.
    Repeated,
    Acked,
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

/// An edge that a message travelled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Leg {
    Publish(ClientId, ExchangeId),
    Hop(Hop),
    Deliver(QueueId, ClientId),
    DeadLetter(QueueId, ExchangeId),
    /// By the shovel or the federation link of this name.
    Forward(Rc<str>, crate::broker::Destination, ExchangeId),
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

/// Follows one message through a history, and can be brought up to date cheaply.
pub struct Inquiry {
    message: MessageId,
    follower: EventReader,
    trail: Trail,
}

impl Inquiry {
    /// Follows `message` up to the present.
    pub fn new(history: &History, message: MessageId) -> Self {
        let mut inquiry = Self::begin(history, message);
        inquiry.update(history, 0, usize::MAX);
        inquiry
    }

    /// Leaves all the work to [`update`](Self::update).
    pub fn begin(history: &History, message: MessageId) -> Self {
        Self { message, follower: history.read_events_of(message), trail: Trail::default() }
    }

    pub fn message(&self) -> MessageId {
        self.message
    }

    /// Catches up with `history`, or returns false after reading about `most_events`. If the message is not
    /// published yet, it looks as far as `ahead` for that.
    pub fn update(&mut self, history: &History, ahead: Micros, mut most_events: usize) -> bool {
        let present = history.present().point();
        if !self.follower.can_reach(history, present) {
            *self = Self::begin(history, self.message());
        }
        let Self { message, follower, trail } = self;
        let is_to_come = ahead > 0 && history.simulation().broker().next_message_id() <= *message;
        let goal = if is_to_come { Point::after(history.now() + ahead) } else { present };
        let is_done = |trail: &Trail, simulation: &Simulation| {
            (trail.is_over() && !is_in_hand(simulation, *message))
                || (is_to_come && trail.published.is_some())
        };
        let is_there = is_done(trail, follower.simulation())
            || follower.run(goal, |simulation, events| {
                trail.observe(*message, simulation, events);
                most_events = most_events.saturating_sub(events.len());
                most_events > 0 && !is_done(trail, simulation)
            });
        trail.now = trail.now.max(history.now());
        is_there || is_done(trail, follower.simulation())
    }

    /// `None` if the message has not been published.
    pub fn journey(&self) -> Option<Journey> {
        self.trail.journey(self.message, self.follower.simulation())
    }

    /// The run in which the ids of the journey have their latest names: `present`, unless this looked past it.
    pub fn names<'a>(&'a self, present: &'a Simulation) -> &'a Simulation {
        let is_published = present.broker().next_message_id() > self.message();
        if is_published { present } else { self.follower.simulation() }
    }
}

/// Whether a consumer that acks automatically may still republish a message that the broker has forgotten.
fn is_in_hand(simulation: &Simulation, message: MessageId) -> bool {
    let mut publishers = simulation
        .consumers()
        .filter(|consumer| consumer.spec.forward.is_some() || consumer.spec.retry.is_some());
    publishers
        .any(|consumer| consumer.jobs().iter().take(MOST_JOBS).any(|job| job.delivery.message == message))
}
