//! Moves time forward.

use super::Simulation;
use super::clients::Role;
use super::external::Attachment;
use super::scheduler::{Lane, Task};
use crate::broker::{Consumer, Notice, cost};
use crate::time::{Micros, NEVER};

/// The broker's effort that counts as one more step.
pub(super) const STEP_EFFORT: u64 = 64;
/// A WebAssembly function changes to optimised code only between calls, so a long run must not be one call.
const STEPS_PER_CALL: u64 = 4_096;

/// What can be due next, in the order of handling at one instant. A message that expires at 5s is gone before anyone
/// acts at 5s.
#[derive(Clone, Copy)]
enum Source {
    Broker,
    Timeline,
    Scheduler(Lane),
    /// A real client's request, as a page plays it again.
    External,
}

impl Simulation {
    pub fn now(&self) -> Micros {
        self.broker.now()
    }

    /// See [`Broker::waive_default_timeout`](crate::broker::Broker::waive_default_timeout).
    pub(crate) fn waive_default_timeout(&mut self) {
        self.broker.waive_default_timeout();
    }

    /// Plays everything up to and including `time`, unless the run [stops](Self::stop_reason).
    pub fn advance_to(&mut self, time: Micros) {
        self.advance_within(time, u64::MAX);
    }

    /// As [`advance_to`](Self::advance_to), but stops after `steps`. False if more is left to do.
    /// A step that is much work counts as many.
    pub fn advance_within(&mut self, time: Micros, steps: u64) -> bool {
        let time = time.min(self.horizon()).min(NEVER - 1);
        let last_step = self.steps.saturating_add(steps);
        while !self.advance_until_step(time, last_step.min(self.steps + STEPS_PER_CALL)) {
            if self.steps >= last_step {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    fn advance_until_step(&mut self, time: Micros, last_step: u64) -> bool {
        while self.stop_reason().is_none() {
            let (at, source) = self.next_due();
            if at > time {
                self.started = true;
                self.broker.advance_to(time);
                break;
            }
            if self.steps >= last_step {
                return false;
            }
            self.step_with(
                at,
                #[inline(always)]
                |simulation| simulation.run_due(at, source),
            );
        }
        true
    }

    /// The time of the next step, unless the run has stopped.
    pub fn next_step_time(&self) -> Option<Micros> {
        Some(self.next_due().0)
            .filter(|&at| self.stop_reason().is_none() && at < NEVER && at <= self.horizon())
    }

    #[inline(always)]
    fn next_due(&self) -> (Micros, Source) {
        let (at, lane) = self.scheduler.next();
        let mut next = (at, Source::Scheduler(lane));
        if let Some(action) = self.timeline.front().filter(|action| action.at <= next.0) {
            next = (action.at, Source::Timeline);
        }
        if self.broker.next_deadline() <= next.0 {
            next = (self.broker.next_deadline(), Source::Broker);
        }
        if let Some(at) =
            self.attachment.as_ref().and_then(|attachment| attachment.time_of(self.records_played))
            && at < next.0
        {
            next = (at, Source::External);
        }
        next
    }

    #[inline(always)]
    fn run_due(&mut self, at: Micros, source: Source) {
        match source {
            Source::Broker => {}
            Source::Timeline => self.perform_next(),
            Source::Scheduler(lane) => match self.scheduler.pop(lane) {
                Some((task_id, Task::Emit(id))) => self.emit(id, task_id),
                Some((_, Task::Publish(id))) => _ = self.take_publish(id, at),
                Some((_, Task::Receipt(id))) => _ = self.take_receipt(id, at),
                Some((_, Task::Resend(id))) => self.take_resend(id, at),
                Some((_, Task::Reply(id))) => _ = self.take_reply(id, at),
                Some((task_id, Task::Timeout(id))) => self.on_timeout_due(id, task_id),
                Some((_, Task::Listen(id))) => self.listen_again(id),
                Some((task_id, Task::Connect(id))) => self.on_connect_due(id, task_id),
                Some((task_id, Task::Finish(id))) => self.finish_job(id, task_id),
                Some((_, Task::Answer(id))) => _ = self.take_answer(id, at),
                None => {}
            },
            Source::External => {
                self.with_attachment(|attachment, simulation| attachment.perform_next(simulation))
            }
        }
    }

    #[inline(always)]
    pub(super) fn step_with<T>(&mut self, at: Micros, work: impl FnOnce(&mut Self) -> T) -> T {
        let moves = self.moves();
        // Queries made of the broker between steps do not count as the run's work.
        self.broker.take_effort();
        if at > self.now() {
            self.guard.start_instant(&mut self.broker);
            self.broker.advance_to(at);
        }
        let timers_effort = self.broker.take_effort();
        self.broker.budget.start_step();
        self.started = true;
        let outcome = work(self);
        if self.broker.has_notices() {
            self.dispatch_notices();
        }
        self.check_limits();
        let effort = timers_effort + self.broker.effort() + cost::COPY * (self.moves() - moves);
        self.steps += 1 + effort / STEP_EFFORT;
        if self.stop_reason().is_some() {
            self.with_attachment(|attachment, simulation| attachment.recover(simulation));
        }
        outcome
    }

    #[inline]
    fn with_attachment(&mut self, work: impl FnOnce(&dyn Attachment, &mut Self)) {
        if let Some(attachment) = self.attachment.clone() {
            work(&*attachment, self);
        }
    }

    /// Copies made and deliveries so far.
    #[inline]
    pub(super) fn moves(&self) -> u64 {
        self.broker.counters().copies + self.broker.counters().delivered
    }

    pub(super) fn dispatch_notices(&mut self) {
        while let Some(notice) = self.broker.next_notice() {
            match notice {
                Notice::Delivery(id, delivery) => {
                    let &Consumer { client, queue, auto_ack, .. } = self.broker.consumer(id);
                    match self.role(client) {
                        Some(Role::Consumer(instance)) => self.receive(instance, queue, delivery, auto_ack),
                        _ => self.dispatch_other(Notice::Delivery(id, delivery)),
                    }
                }
                other => self.dispatch_other(other),
            }
        }
    }

    /// Passes on anything but a delivery to a consumer.
    #[inline(never)]
    fn dispatch_other(&mut self, notice: Notice) {
        match (self.role(notice.client(&self.broker)), notice) {
            (Some(Role::Consumer(instance)), Notice::Cancelled(_)) => self.lose_subscription(instance),
            (Some(Role::Consumer(instance)), Notice::ChannelClosed(_, refusal)) => {
                self.refuse_consumer(instance, *refusal)
            }
            (Some(Role::Consumer(_)), _) => {}
            (Some(Role::Producer(instance)), notice) => self.notify_producer(instance, notice),
            (None, notice) => {
                self.with_attachment(|attachment, simulation| attachment.notify(simulation, notice))
            }
        }
    }
}
