//! Stops a run that would hang the page or fill its memory.

use super::{Simulation, words};
use crate::broker::{Limit, Refusal, limits::HELD_COPIES};
use crate::text::Phrase;

/// Failures and republishes allowed at one instant, beyond a share for each message that could take part.
const COMEBACKS_PER_INSTANT: u64 = 100_000;
const COMEBACKS_PER_MESSAGE: u64 = 8;
/// Publishes by all producers at one instant.
const PUBLISHES_PER_INSTANT: u64 = 2_000_000;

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
            Self::Flood => words::flood(PUBLISHES_PER_INSTANT),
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
    pub fn start_instant(&mut self) {
        (self.comebacks, self.comebacks_allowed, self.publishes) = (0, 0, 0);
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
        }
    }

    pub(super) fn halt_if_limit(&mut self, refusal: &Refusal) {
        if let Some(limit) = refusal.limit {
            self.guard.halt = Some(Halt::Broker(limit));
        }
    }

    #[inline]
    pub(super) fn count_publish(&mut self) {
        self.guard.publishes += 1;
        if self.guard.publishes > PUBLISHES_PER_INSTANT {
            self.guard.halt = Some(Halt::Flood);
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
