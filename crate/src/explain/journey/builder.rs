//! What is known of a journey so far.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::routings::Routings;
use super::state::{AutoAcked, CurrentRouting, Delay, LiveCopy};
use super::step::{End, Step, StepKind, count_end};
use super::tree::{StepId, Tree};
use crate::broker::{ClientId, DropReason, Message, MessageId, Place, QueueId};
use crate::simulation::Simulation;
use crate::text::Phrase;
use crate::time::Micros;

#[derive(Default)]
pub struct JourneyBuilder {
    /// The message as it was published, and the message that it was republished from.
    pub published: Option<(Rc<Message>, Option<MessageId>)>,
    pub children: Vec<MessageId>,
    pub publisher: Option<ClientId>,
    /// When its producer sends it again, if it is turned down.
    pub resend_due: Option<Micros>,
    /// For a request: its producer's wait, its replies, and the messages that came of it.
    pub wait: Option<Wait>,
    pub replies: Vec<MessageId>,
    pub followers: Vec<Follower>,
    /// For a reply: its request, and the wait for it if the request is being followed.
    pub request: Option<MessageId>,
    pub request_wait: Option<Wait>,
    /// For a reply that the broker has sent to a producer: that producer, and the step of the delivery.
    pub on_network: Option<(ClientId, StepId)>,
    pub tree: Tree,
    /// In order of copy.
    pub copies: VecDeque<LiveCopy>,
    pub delays: VecDeque<Delay>,
    pub auto_acked: Vec<AutoAcked>,
    /// In order of place. Deaths count too, though the message goes on.
    pub ends: Vec<End>,
    pub routings: Routings,
    /// The queues that any routing has led to.
    pub queues: FxHashSet<QueueId>,
    pub current: CurrentRouting,
    /// How far the message has been followed.
    pub now: Micros,
}

/// A message that came of the request.
pub struct Follower {
    pub message: MessageId,
    pub builder: JourneyBuilder,
}

/// How things stand for the producer that sent a request.
#[derive(Clone, Copy, PartialEq)]
pub enum Wait {
    Open { client: ClientId, deadline: Option<Micros> },
    Answered,
    GaveUp(Micros),
}

impl JourneyBuilder {
    pub fn is_over(&self, message: MessageId, simulation: &Simulation) -> bool {
        self.published.is_some()
            && self.copies.is_empty()
            && self.delays.is_empty()
            && !self.auto_acked.iter().any(|copy| copy.is_held(simulation))
            && !simulation.broker().can_replay(message)
            && !self.is_pending(simulation)
    }

    pub fn step(&self, kind: StepKind, place: Place, phrase: Phrase) -> Step {
        Step::new(self.now, kind, place, phrase)
    }

    /// Adds the last step of a copy.
    pub fn finish(&mut self, parent: Option<StepId>, step: Step, drop: Option<DropReason>) -> StepId {
        count_end(&mut self.ends, &step, drop);
        self.tree.add(parent, None, step)
    }
}
