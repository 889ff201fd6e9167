//! Time, and the work that RabbitMQ's processes would do in the background.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::rc::Rc;

use dary_heap::QuaternaryHeap;

use super::ids::Registry;
use super::{
    Broker, Client, ClientId, ConsumerId, Delivery, Limit, Message, MessageId, Queue, QueueId, Shovel,
    ShovelId, cost, limits,
};
use crate::time::{Micros, NEVER};

/// The clock stops here, so that adding any TTL to it cannot overflow.
const END_OF_TIME: Micros = Micros::MAX / 2;

/// An instant, and a place among the things due at it. On a real broker no two publishes share an instant,
/// so equal TTLs run out in the order of publishing, even across queues.
pub(super) type Moment = (Micros, MessageId);
/// After every message due at the same instant.
pub(super) const LAST: MessageId = MessageId(u64::MAX);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) enum Timer {
    /// Also ends a delayed retry.
    MessageExpiry(QueueId),
    QueueExpiry(QueueId),
    RetryDeadLetters(QueueId),
    /// The slot of a delayed message.
    Release(u32),
    Shovel(ShovelId),
    ConsumerTimeout(ClientId),
}

/// What one Erlang process would send to another. Doing these in turn, not by recursion, keeps their order.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) enum Task {
    Enqueue {
        queue: QueueId,
        message: MessageId,
        content: Rc<Message>,
    },
    /// A quorum queue hears of automatic acknowledgements only after the deliveries.
    ReturnCredit(ConsumerId),
    /// An at-least-once queue has pending dead letters to try.
    ForwardDeadLetters(QueueId),
    Shovel(ShovelId, ConsumerId, Box<Delivery>),
    ShovelCancelled(ShovelId, QueueId),
    /// A federated queue has changed, so its links may have to run or pause.
    FollowDemand(QueueId),
    CrossLink {
        link: usize,
        message: MessageId,
        content: Rc<Message>,
    },
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Clock {
    pub moment: Moment,
    pub tasks: VecDeque<Task>,
    #[borsh(serialize_with = "crate::snapshot::write_heap", deserialize_with = "crate::snapshot::read_heap")]
    timers: QuaternaryHeap<Reverse<(Moment, Timer)>>,
    /// The time of the first timer, which every command asks for.
    first_due: Micros,
    timers_fired: u64,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            moment: (0, LAST),
            tasks: VecDeque::new(),
            timers: QuaternaryHeap::new(),
            first_due: NEVER,
            timers_fired: 0,
        }
    }
}

impl Clock {
    pub fn forget_freed(
        &mut self,
        queues: &Registry<QueueId, Queue>,
        clients: &Registry<ClientId, Client>,
        shovels: &Registry<ShovelId, Shovel>,
    ) {
        self.timers.retain(|Reverse((_, timer))| match *timer {
            Timer::MessageExpiry(id) | Timer::QueueExpiry(id) | Timer::RetryDeadLetters(id) => {
                queues.get(id).is_some()
            }
            Timer::Shovel(id) => shovels.get(id).is_some(),
            Timer::ConsumerTimeout(id) => clients.get(id).is_some(),
            Timer::Release(_) => true,
        });
        self.note_first_timer();
    }

    pub fn set(&mut self, moment: Moment, timer: Timer) {
        self.timers.push(Reverse((moment, timer)));
        self.note_first_timer();
    }

    fn note_first_timer(&mut self) {
        self.first_due = self.timers.peek().map_or(NEVER, |Reverse(((at, _), _))| *at);
    }
}

impl Broker {
    #[inline]
    pub fn now(&self) -> Micros {
        self.clock.moment.0
    }

    /// Says how long after 1970 the broker's time zero is, for the timestamps that clients send and see.
    pub fn set_epoch(&mut self, epoch: Micros) {
        self.epoch = epoch.min(END_OF_TIME);
    }

    /// Nothing happens by itself before this time. It is always later than now, and may be [`NEVER`].
    #[inline]
    pub fn next_deadline(&self) -> Micros {
        self.clock.first_due
    }

    /// Moves the clock forward, firing each timer at its own time.
    #[inline]
    pub fn advance_to(&mut self, time: Micros) {
        let time = time.min(END_OF_TIME);
        while self.next_deadline() <= time {
            self.clock.moment.0 = self.next_deadline();
            self.finish_instant();
        }
        self.clock.moment.0 = self.now().max(time);
    }

    /// As `advance_to`, but gives up on messages that go round for ever.
    pub(super) fn wait(&mut self, length: Micros) -> Result<(), Limit> {
        let end = self.now().saturating_add(length).min(END_OF_TIME);
        let timers = |broker: &Self| broker.clock.timers_fired + broker.budget.background / cost::TIMER;
        let most_timers = timers(self) + limits::TIMERS;
        while self.now() < end {
            if let Some(limit) = self.take_limit_reached() {
                return Err(limit);
            }
            if timers(self) > most_timers {
                return Err(Limit::Timers);
            }
            self.advance_to(self.next_deadline().min(end));
        }
        Ok(())
    }

    /// Does all the background work that is due now.
    #[inline]
    pub(super) fn finish_instant(&mut self) {
        if !self.clock.tasks.is_empty() || self.federation.stale || self.next_deadline() <= self.now() {
            self.run_background();
        }
        self.budget.end_command();
    }

    #[inline(never)]
    fn run_background(&mut self) {
        loop {
            while let Some(task) = self.clock.tasks.pop_front() {
                self.run_task(task);
            }
            // An edit declares queues in no useful order, so links wait for its end.
            if self.federation.are_queues_stale && !self.editing {
                self.refresh_queue_links();
                continue;
            }
            let Some(&Reverse((due, timer))) = self.clock.timers.peek() else { break };
            if due.0 > self.now() {
                break;
            }
            self.clock.timers.pop();
            self.clock.note_first_timer();
            self.clock.timers_fired += 1;
            self.clock.moment.1 = if due.0 == self.now() { due.1 } else { LAST };
            match timer {
                Timer::MessageExpiry(queue) => self.on_message_expiry(queue, due),
                Timer::RetryDeadLetters(queue) => self.retry_pending(queue),
                Timer::Release(slot) => self.release_delayed(slot),
                Timer::Shovel(shovel) => self.on_shovel_timer(shovel, due.0),
                Timer::ConsumerTimeout(client) => self.on_consumer_timeout(client, due.0),
                Timer::QueueExpiry(queue) => self.on_queue_expiry(queue, due.0),
            }
        }
        self.clock.moment.1 = LAST;
        self.sweep();
        self.refresh_federation();
    }

    fn run_task(&mut self, task: Task) {
        match task {
            Task::Enqueue { queue, message, content } => {
                self.enqueue(queue, message, &content, None);
            }
            Task::CrossLink { link, message, content } => self.cross_link(link, message, &content),
            Task::ForwardDeadLetters(queue) => self.forward_pending(queue),
            Task::Shovel(shovel, consumer, delivery) => self.shovel(shovel, consumer, &delivery),
            Task::ShovelCancelled(shovel, queue) => self.on_shovel_cancelled(shovel, queue),
            Task::FollowDemand(queue) => self.follow_demand(queue),
            Task::ReturnCredit(consumer) => {
                self.on_queue(self.consumers[consumer].queue, |machine, context| {
                    let due = std::mem::take(&mut context.consumers[consumer].credit_due);
                    machine.add_credit(consumer, due, context);
                    machine.serve(context);
                })
            }
        }
    }
}
