//! Time, and the work that RabbitMQ's processes would do in the background.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::rc::Rc;

use super::{Broker, ConsumerId, Delivery, Limit, Message, MessageId, QueueId, limits};
use crate::time::Micros;

/// The clock stops here, so that adding any TTL to it cannot overflow.
const END_OF_TIME: Micros = Micros::MAX / 2;
/// Steps allowed at one instant for each copy held, so that a whole backlog can expire at once.
const WORK_PER_COPY: u64 = 16;
/// What one such step is in [effort](Broker::effort).
const STEP_EFFORT: usize = 16;

/// An instant, and a place among the things due at it. On a real broker no two publishes share an instant,
/// so equal TTLs run out in the order of publishing, even across queues.
pub(super) type Moment = (Micros, MessageId);
/// After every message due at the same instant.
pub(super) const LAST: MessageId = MessageId(u64::MAX);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Timer {
    MessageExpiry(QueueId),
    QueueExpiry(QueueId),
    RetryDeadLetters(QueueId),
    /// The slot of a delayed message.
    Release(u32),
    Shovel(u32),
}

/// What one Erlang process would send to another. Doing these in turn, not by recursion, keeps their order.
#[derive(Clone)]
pub(super) enum Task {
    Arrive {
        queue: QueueId,
        message: MessageId,
        content: Rc<Message>,
    },
    /// A quorum queue hears of automatic acknowledgements only after the deliveries.
    ReturnCredit(ConsumerId),
    /// The dead letters that an at-least-once queue keeps.
    HandOver(QueueId),
    Shovel(u32, ConsumerId, Delivery),
    ShovelCancelled(u32, QueueId),
    CrossLink {
        link: usize,
        message: MessageId,
        content: Rc<Message>,
    },
}

#[derive(Clone)]
pub(super) struct Clock {
    pub moment: Moment,
    pub tasks: VecDeque<Task>,
    timers: BinaryHeap<Reverse<(Moment, Timer)>>,
    work_left: Option<u64>,
    /// Timers fired during this `wait`, with a share for the work that they caused.
    fired: u64,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            moment: (0, LAST),
            tasks: VecDeque::new(),
            timers: BinaryHeap::new(),
            work_left: None,
            fired: 0,
        }
    }
}

impl Clock {
    pub fn is_exhausted(&self) -> bool {
        self.work_left == Some(0)
    }

    pub fn set(&mut self, moment: Moment, timer: Timer) {
        self.timers.push(Reverse((moment, timer)));
    }
}

impl Broker {
    #[inline]
    pub fn now(&self) -> Micros {
        self.clock.moment.0
    }

    /// Nothing happens by itself before this time. It is always later than now.
    #[inline]
    pub fn next_deadline(&self) -> Option<Micros> {
        self.clock.timers.peek().map(|Reverse(((at, _), _))| *at)
    }

    /// Moves the clock forward, firing each timer at its own time.
    #[inline]
    pub fn advance_to(&mut self, time: Micros) {
        let time = time.min(END_OF_TIME);
        while let Some(deadline) = self.next_deadline().filter(|&deadline| deadline <= time) {
            self.clock.moment.0 = deadline;
            self.finish_instant();
        }
        self.clock.moment.0 = self.now().max(time);
    }

    /// As `advance_to`, but gives up on messages that go round for ever.
    pub(super) fn wait(&mut self, length: Micros) -> Result<(), Limit> {
        let end = self.now().saturating_add(length).min(END_OF_TIME);
        self.clock.fired = 0;
        while self.now() < end {
            if let Some(limit) = self.take_limit_reached() {
                return Err(limit);
            }
            if self.clock.fired > limits::TIMERS {
                return Err(Limit::Timers);
            }
            self.advance_to(self.next_deadline().map_or(end, |deadline| deadline.min(end)));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn finish_instant(&mut self) {
        if !self.clock.tasks.is_empty()
            || self.federation.stale
            || self.next_deadline().is_some_and(|at| at <= self.now())
        {
            self.run_background();
        }
        self.clock.work_left = None;
    }

    fn run_background(&mut self) {
        loop {
            while let Some(task) = self.clock.tasks.pop_front() {
                self.run_task(task);
            }
            let Some(&Reverse((due, timer))) = self.clock.timers.peek() else { break };
            if due.0 > self.now() {
                break;
            }
            self.clock.timers.pop();
            self.clock.fired += 1;
            self.clock.moment.1 = if due.0 == self.now() { due.1 } else { LAST };
            match timer {
                Timer::MessageExpiry(queue) => self.on_message_expiry(queue, due),
                Timer::RetryDeadLetters(queue) => self.on_retry_timer(queue),
                Timer::Release(slot) => self.release_delayed(slot),
                Timer::Shovel(shovel) => self.on_shovel_timer(shovel, due.0),
                Timer::QueueExpiry(queue) => self.on_queue_expiry(queue, due.0),
            }
        }
        self.clock.moment.1 = LAST;
        self.refresh_federation();
    }

    fn run_task(&mut self, task: Task) {
        match task {
            Task::Arrive { queue, message, content } => {
                self.arrive(queue, message, &content, None);
            }
            Task::CrossLink { link, message, content } => self.cross_link(link, message, &content),
            Task::HandOver(queue) => self.hand_over_retained(queue),
            Task::Shovel(shovel, consumer, delivery) => self.shovel(shovel, consumer, &delivery),
            Task::ShovelCancelled(shovel, queue) => self.on_shovel_cancelled(shovel, queue),
            Task::ReturnCredit(consumer) => self.quorum_return_credit(consumer),
        }
    }

    /// Whether `steps` more are allowed at this instant.
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        let allowance = limits::WORK + WORK_PER_COPY * self.ledger.totals.held();
        let left = self.clock.work_left.get_or_insert(allowance);
        *left = left.saturating_sub(steps as u64);
        self.clock.fired += steps as u64 / WORK_PER_COPY;
        let is_allowed = *left > 0;
        self.charge(steps.saturating_mul(STEP_EFFORT));
        if !is_allowed {
            self.limit_reached.get_or_insert(Limit::Work);
        }
        is_allowed
    }

    /// Allows no more steps at this instant.
    pub(super) fn exhaust(&mut self, limit: Limit) {
        (self.clock.work_left, self.limit_reached) = (Some(0), Some(limit));
    }

    /// Whether one more copy may be held.
    #[inline]
    pub(super) fn has_room(&mut self) -> bool {
        let room = self.ledger.totals.held() + (self.clock.tasks.len() as u64) < limits::HELD_COPIES;
        if !room {
            self.limit_reached = Some(Limit::HeldCopies);
        }
        room
    }
}
