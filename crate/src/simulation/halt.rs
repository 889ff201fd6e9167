//! Stops a run that would hang the page or fill its memory.

use std::rc::Rc;

use super::{Simulation, words};
use crate::broker::{Broker, ClientId, Limit, Message, MessageId, Receipt, Refusal, limits::HELD_COPIES};
use crate::text::Phrase;

/// Failures and republishes allowed at one instant, beyond a share for each message that could take part.
const COMEBACKS_PER_INSTANT: u64 = 100_000;
const COMEBACKS_PER_MESSAGE: u64 = 8;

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
}

impl Guard {
    #[inline]
    pub fn start_instant(&mut self, broker: &mut Broker) {
        (self.comebacks, self.comebacks_allowed, self.publishes) = (0, 0, 0);
        broker.budget.start_instant();
    }

    #[inline]
    pub fn is_step_spent(&self, broker: &Broker) -> bool {
        self.halt.is_some() || broker.budget.is_step_spent()
    }

    /// Publishes, and halts the run if that has cost too much.
    #[inline]
    pub fn publish(
        &mut self,
        broker: &mut Broker,
        client: ClientId,
        content: &Rc<Message>,
        parent: Option<MessageId>,
    ) -> Result<Receipt, Refusal> {
        let receipt = broker.publish(client, content, parent);
        self.publishes += u64::from(parent.is_none());
        if broker.budget.is_flooded() {
            self.halt = Some(Halt::Flood);
        } else if broker.is_overworked() {
            self.halt = Some(Halt::Broker(Limit::Effort));
        }
        receipt
    }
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
        if !self.broker.is_overworked() {
            return Ok(());
        }
        self.guard.halt = Some(Halt::Broker(Limit::Effort));
        Err(Limit::Effort.into())
    }

    pub(super) fn halt_if_limit(&mut self, refusal: &Refusal) {
        if let Some(limit) = refusal.limit() {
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
