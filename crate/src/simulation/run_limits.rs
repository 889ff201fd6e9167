//! Stops a run that would hang the page or fill its memory.

use std::rc::Rc;

use super::message_cache::CachedMessage;
use super::{Simulation, words};
use crate::broker::{Broker, ClientId, Limit, Message, MessageId, Receipt, Refusal, limits::HELD_COPIES};
use crate::text::Phrase;

/// Failures and republishes allowed at one instant, beyond a share for each message that could take part.
const RETRIES_PER_INSTANT: u64 = 100_000;
const RETRIES_PER_MESSAGE: u64 = 8;
/// The instances that all stacks together may have beyond their first.
const EXTRA_INSTANCES: usize = 100_000;

/// The reason that a run has stopped. Editing the scenario lets it try again.
#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum StopReason {
    Broker(Limit),
    /// This consumer fails or republishes the same messages again and again, and no time passes.
    InstantLoop(String),
    /// Consumers that acknowledge automatically have been sent more than they can hold.
    ConsumerBacklog,
    PublishFlood,
    /// Producers have more on the network than it can hold.
    NetworkBacklog,
    TooManyInstances,
}

impl StopReason {
    pub fn phrase(&self) -> Phrase {
        words::halted(match self {
            Self::Broker(limit) => limit.phrase(),
            Self::InstantLoop(consumer) => words::instant_loop(consumer),
            Self::ConsumerBacklog => words::swamped(HELD_COPIES),
            Self::PublishFlood => words::flood(),
            Self::NetworkBacklog => words::network_full(HELD_COPIES),
            Self::TooManyInstances => words::too_many_instances(EXTRA_INSTANCES),
        })
    }
}

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct LimitGuard {
    pub stop_reason: Option<StopReason>,
    /// The number of jobs that all consumers hold together.
    pub jobs: u64,
    /// The messages and confirms that are on their way between producers and the broker, those that wait to be
    /// sent again, and the requests that wait for replies.
    pub in_flight: u64,
    pub extra_instances: usize,
    retries: u64,
    retries_allowed: u64,
    publishes: u64,
}

impl LimitGuard {
    #[inline]
    pub fn start_instant(&mut self, broker: &mut Broker) {
        (self.retries, self.retries_allowed, self.publishes) = (0, 0, 0);
        broker.budget.start_instant();
    }

    #[inline]
    pub fn is_step_spent(&self, broker: &Broker) -> bool {
        self.stop_reason.is_some() || broker.budget.is_step_spent()
    }

    /// Counts one more instance in a stack, or stops the run and returns false if there is no room.
    pub fn add_instance(&mut self) -> bool {
        let has_room = self.extra_instances < EXTRA_INSTANCES;
        self.extra_instances += usize::from(has_room);
        if !has_room {
            self.stop_reason = Some(StopReason::TooManyInstances);
        }
        has_room
    }

    /// Publishes, and stops the run if that has cost too much.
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
        self.check_publishing(broker);
        receipt
    }

    /// As `publish`, for a message that its producer keeps.
    #[inline(always)]
    pub fn publish_cached(
        &mut self,
        broker: &mut Broker,
        client: ClientId,
        CachedMessage { content, route, .. }: &mut CachedMessage,
    ) -> Result<Receipt, Refusal> {
        let receipt = broker.publish_cached(client, content, route);
        self.publishes += 1;
        self.check_publishing(broker);
        receipt
    }

    #[inline(always)]
    fn check_publishing(&mut self, broker: &Broker) {
        if broker.budget.is_flooded() {
            self.stop_reason = Some(StopReason::PublishFlood);
        } else if broker.is_overworked() {
            self.stop_reason = Some(StopReason::Broker(Limit::Effort));
        }
    }
}

impl Simulation {
    #[inline]
    pub fn stop_reason(&self) -> Option<&StopReason> {
        self.guard.stop_reason.as_ref()
    }

    #[inline(always)]
    pub(super) fn check_limits(&mut self) {
        if let Some(limit) = self.broker.take_limit_reached() {
            self.guard.stop_reason = Some(StopReason::Broker(limit));
        } else if self.guard.jobs > HELD_COPIES {
            self.guard.stop_reason = Some(StopReason::ConsumerBacklog);
        } else if self.guard.in_flight > HELD_COPIES {
            self.guard.stop_reason = Some(StopReason::NetworkBacklog);
        } else if self.broker.could_fill_memory(self.guard.jobs) {
            self.guard.stop_reason = Some(StopReason::Broker(Limit::HeldBytes));
        }
    }

    /// Refuses, and stops the run, once this step or edit has taken too long.
    pub(super) fn check_effort(&mut self) -> Result<(), Refusal> {
        if !self.broker.is_overworked() {
            return Ok(());
        }
        self.guard.stop_reason = Some(StopReason::Broker(Limit::Effort));
        Err(Limit::Effort.into())
    }

    pub(super) fn stop_if_limit(&mut self, refusal: &Refusal) {
        if let Some(limit) = refusal.limit() {
            self.guard.stop_reason = Some(StopReason::Broker(limit));
        }
    }

    /// Only a failure or a republish can bring a message round again, so only those are counted.
    pub(super) fn count_retry(&mut self, consumer: usize, messages: u64) {
        let guard = &mut self.guard;
        if guard.retries == 0 {
            guard.retries_allowed =
                RETRIES_PER_INSTANT + RETRIES_PER_MESSAGE * (self.broker.counters().held() + guard.jobs);
        }
        guard.retries += messages;
        if guard.retries > guard.retries_allowed + RETRIES_PER_MESSAGE * guard.publishes {
            guard.stop_reason = Some(StopReason::InstantLoop(self.consumers[consumer].spec.key.name.clone()));
        }
    }
}
