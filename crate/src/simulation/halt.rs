//! Stops a run that would hang the page or fill its memory.

use std::rc::Rc;

use super::{Simulation, words};
use crate::broker::{Broker, ClientId, Limit, Message, MessageId, Receipt, Refusal, limits::HELD_COPIES};
use crate::text::Phrase;

/// Failures and republishes allowed at one instant, beyond a share for each message that could take part.
const COMEBACKS_PER_INSTANT: u64 = 100_000;
const COMEBACKS_PER_MESSAGE: u64 = 8;
/// What publishing may cost at one instant: one for each step of routing, and more for each copy made.
const WORK_PER_INSTANT: u64 = 40_000_000;
const WORK_PER_COPY: u64 = 8;
/// One message to several exchanges cannot be split over steps, so it has a limit of its own.
const MOST_WORK_IN_STEP: u64 = 10_000_000;
/// A burst that has cost this much goes on in another step, so that a frame can end between the two.
const WORK_PER_STEP: u64 = 20_000;
/// The same in the broker's effort, which also counts patterns, dead letters and links.
const EFFORT_PER_STEP: u64 = 500_000;
/// The effort that one step or one edit may take, beyond a share for each copy held.
const MOST_EFFORT: u64 = 80_000_000;
const EFFORT_PER_COPY: u64 = 64;

/// Why a run cannot go on. Editing the scenario lets it try again.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    Broker(Limit),
    /// This consumer fails or republishes the same messages again and again, and no time passes.
    InstantLoop(String),
    /// Consumers that acknowledge automatically have been sent more than they can hold.
    Swamped,
    Flood,
}

impl Halt {
    pub fn phrase(&self) -> Phrase {
        words::halted(match self {
            Self::Broker(limit) => limit.phrase(),
            Self::InstantLoop(consumer) => words::instant_loop(consumer),
            Self::Swamped => words::swamped(HELD_COPIES),
            Self::Flood => words::flood(),
        })
    }
}

#[derive(Clone, Default)]
pub(super) struct Guard {
    pub halt: Option<Halt>,
    /// Jobs in all consumers' hands.
    pub jobs: u64,
    comebacks: u64,
    comebacks_allowed: u64,
    publishes: u64,
    work: u64,
    work_before_step: u64,
}

impl Guard {
    #[inline]
    pub fn start_instant(&mut self) {
        (self.comebacks, self.comebacks_allowed, self.publishes, self.work) = (0, 0, 0, 0);
    }

    #[inline]
    pub fn start_step(&mut self) {
        self.work_before_step = self.work;
    }

    #[inline]
    pub fn is_step_spent(&self, broker: &Broker) -> bool {
        self.halt.is_some()
            || self.work - self.work_before_step > WORK_PER_STEP
            || broker.effort() > EFFORT_PER_STEP
    }

    /// Publishes, and counts what that cost.
    #[inline]
    pub fn publish(
        &mut self,
        broker: &mut Broker,
        client: ClientId,
        content: &Rc<Message>,
        parent: Option<MessageId>,
    ) -> Result<Receipt, Refusal> {
        let copies = broker.counters().copies;
        let receipt = broker.publish(client, content, parent);
        self.publishes += u64::from(parent.is_none());
        self.work += broker.routing_effort() as u64 + WORK_PER_COPY * (broker.counters().copies - copies);
        if self.work > WORK_PER_INSTANT || self.work - self.work_before_step > MOST_WORK_IN_STEP {
            self.halt = Some(Halt::Flood);
        } else if is_overworked(broker) {
            self.halt = Some(Halt::Broker(Limit::Effort));
        }
        receipt
    }
}

#[inline]
fn is_overworked(broker: &Broker) -> bool {
    broker.effort() > MOST_EFFORT
        && broker.effort() > MOST_EFFORT + EFFORT_PER_COPY * broker.counters().held()
}

impl Simulation {
    #[inline]
    pub fn halt(&self) -> Option<&Halt> {
        self.guard.halt.as_ref()
    }

    #[inline]
    pub(super) fn check_limits(&mut self) {
        if let Some(limit) = self.broker.take_limit_reached() {
            self.guard.halt = Some(Halt::Broker(limit));
        } else if self.guard.jobs > HELD_COPIES {
            self.guard.halt = Some(Halt::Swamped);
        } else if self.broker.could_fill_memory(self.guard.jobs) {
            self.guard.halt = Some(Halt::Broker(Limit::HeldBytes));
        }
    }

    /// Refuses, and halts the run, once this step or edit has taken too long.
    pub(super) fn check_effort(&mut self) -> Result<(), Refusal> {
        if !is_overworked(&self.broker) {
            return Ok(());
        }
        self.guard.halt = Some(Halt::Broker(Limit::Effort));
        Err(Limit::Effort.into())
    }

    pub(super) fn halt_if_limit(&mut self, refusal: &Refusal) {
        if let Some(limit) = refusal.limit {
            self.guard.halt = Some(Halt::Broker(limit));
        }
    }

    /// Only a failure or a republish can bring a message round again, so only those are counted.
    pub(super) fn count_comeback(&mut self, consumer: usize, messages: u64) {
        let guard = &mut self.guard;
        if guard.comebacks == 0 {
            guard.comebacks_allowed =
                COMEBACKS_PER_INSTANT + COMEBACKS_PER_MESSAGE * (self.broker.counters().held() + guard.jobs);
        }
        guard.comebacks += messages;
        if guard.comebacks > guard.comebacks_allowed + COMEBACKS_PER_MESSAGE * guard.publishes {
            guard.halt = Some(Halt::InstantLoop(self.consumers[consumer].spec.key.name.clone()));
        }
    }
}
