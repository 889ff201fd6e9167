//! Where a message is while its journey is being built.

use std::collections::VecDeque;
use std::rc::Rc;

use super::tree::StepId;
use crate::broker::{ClientId, CopyId, ExchangeId, Message, QueueId};
use crate::simulation::Simulation;
use crate::time::Micros;

/// A copy that a queue still answers for.
pub struct LiveCopy {
    pub copy: CopyId,
    pub queue: QueueId,
    pub content: Rc<Message>,
    pub state: CopyState,
    pub since: Micros,
    pub step: StepId,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CopyState {
    Ready,
    Unacked(ClientId),
    /// Taken from its consumer by a timeout, and about to be requeued.
    TimedOut,
    /// Held back by delayed retry until then, and ready afterwards.
    RetryDelayed(Micros),
    /// Dead, and kept by its queue until it can be handed over.
    PendingDeadLetter,
}

/// A wait in a delayed-message exchange.
pub struct Delay {
    pub exchange: ExchangeId,
    pub since: Micros,
    pub until: Micros,
    pub step: StepId,
}

/// The latest routing.
#[derive(Default)]
pub struct CurrentRouting {
    pub content: Option<Rc<Message>>,
    pub last_step: Option<StepId>,
    /// The exchanges that it has reached and not left behind, in order.
    pub exchanges: VecDeque<(ExchangeId, StepId)>,
    /// Hops, of earlier routings too, to queues that have not yet taken the message or turned it away.
    pub arrivals: VecDeque<(QueueId, StepId)>,
}

impl CurrentRouting {
    /// The step that brought the message to `exchange`. A routing deals with exchanges in the order reached.
    pub fn step_at(&mut self, exchange: ExchangeId) -> Option<StepId> {
        self.exchanges.drain(..self.exchanges.iter().position(|(id, _)| *id == exchange)?);
        self.exchanges.front().map(|(_, step)| *step)
    }

    /// Takes the oldest hop that waits at `queue`. A dead-letter cycle is detected `at_once`, so it takes the newest.
    pub fn arrive(&mut self, queue: QueueId, at_once: bool) -> Option<StepId> {
        let mut queues = self.arrivals.iter().map(|(id, _)| *id);
        let place =
            if at_once { queues.rposition(|id| id == queue) } else { queues.position(|id| id == queue) };
        place.and_then(|place| self.arrivals.remove(place)).map(|(_, step)| step).or(self.last_step)
    }
}

/// A copy that was acked automatically, whose consumer may yet lose it or republish it.
pub struct AutoAcked {
    pub copy: CopyId,
    pub client: ClientId,
    /// How many deliveries the consumer had received before this one.
    pub ordinal: u64,
    pub step: StepId,
}

impl AutoAcked {
    /// A consumer works through its deliveries in order, so counting tells whether it still has this one.
    pub fn is_held(&self, simulation: &Simulation) -> bool {
        (simulation.consumer_instance(self.client)).is_some_and(|(_, instance)| {
            instance.received - instance.unanswered_count() as u64 <= self.ordinal
        })
    }
}
