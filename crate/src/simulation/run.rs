//! Moves time forward.

use super::Simulation;
use super::clients::Role;
use super::external::Attachment;
use super::scheduler::Task;
use crate::broker::{Notice, cost};
use crate::time::Micros;

/// The broker's effort that counts as one more step.
pub(super) const STEP_EFFORT: u64 = 64;

/// What can be due next, in the order of handling at one instant. A message that expires at 5s is gone before anyone
/// acts at 5s.
#[derive(Clone, Copy)]
enum Source {
    Broker,
    Timeline,
    Scheduler,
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
        let (time, last_step) = (time.min(self.horizon()), self.steps.saturating_add(steps));
        while self.stop_reason().is_none() {
            match self.next_due() {
                Some((at, _)) if at <= time && self.steps >= last_step => return false,
                Some((at, source)) if at <= time => self.step(at, source),
                _ => {
                    self.started = true;
                    self.broker.advance_to(time);
                    break;
                }
            }
        }
        true
    }

    /// The time of the next step, unless the run has stopped.
    pub fn next_step_time(&self) -> Option<Micros> {
        self.next_due().map(|(at, _)| at).filter(|&at| self.stop_reason().is_none() && at <= self.horizon())
    }

    #[inline]
    fn next_due(&self) -> Option<(Micros, Source)> {
        let mut next = self.scheduler.next_time().map(|at| (at, Source::Scheduler));
        let action = self.timeline.front().map(|pending| pending.at);
        for (time, source) in [(action, Source::Timeline), (self.broker.next_deadline(), Source::Broker)] {
            if let Some(at) = time.filter(|at| next.is_none_or(|(later, _)| *at <= later)) {
                next = Some((at, source));
            }
        }
        if let Some(at) =
            self.attachment.as_ref().and_then(|attachment| attachment.time_of(self.records_played))
            && next.is_none_or(|(other, _)| at < other)
        {
            next = Some((at, Source::External));
        }
        next
    }

    #[inline]
    fn step(&mut self, at: Micros, source: Source) {
        self.step_with(at, |simulation| match source {
            Source::Broker => {}
            Source::Timeline => simulation.perform_next(),
            Source::Scheduler => match simulation.scheduler.pop() {
                Some((task_id, Task::Emit(id))) => simulation.emit(id, task_id),
                Some((_, Task::Publish(id))) => _ = simulation.take_publish(id, at),
                Some((_, Task::Receipt(id))) => _ = simulation.take_receipt(id, at),
                Some((_, Task::Resend(id))) => simulation.take_resend(id, at),
                Some((_, Task::Reply(id))) => _ = simulation.take_reply(id, at),
                Some((task_id, Task::Timeout(id))) => simulation.on_timeout_due(id, task_id),
                Some((_, Task::Listen(id))) => simulation.listen_again(id),
                Some((task_id, Task::Connect(id))) => simulation.on_connect_due(id, task_id),
                Some((task_id, Task::Finish(id))) => simulation.finish_job(id, task_id),
                Some((_, Task::Answer(id))) => _ = simulation.take_answer(id, at),
                None => {}
            },
            Source::External => {
                simulation.with_attachment(|attachment, simulation| attachment.perform_next(simulation))
            }
        })
    }

    #[inline]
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
        self.dispatch_notices();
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

    #[inline]
    pub(super) fn dispatch_notices(&mut self) {
        while let Some(notice) = self.broker.next_notice() {
            let client = notice.client(&self.broker);
            let instance = match self.role(client) {
                Some(Role::Consumer(instance)) => instance,
                Some(Role::Producer(instance)) => {
                    self.notify_producer(instance, notice);
                    continue;
                }
                None => {
                    self.with_attachment(|attachment, simulation| attachment.notify(simulation, notice));
                    continue;
                }
            };
            match notice {
                Notice::Delivery(id, delivery) => {
                    let subscription = self.broker.consumer(id);
                    self.receive(instance, subscription.queue, delivery, subscription.auto_ack)
                }
                Notice::Returned(..) => {}
                Notice::Cancelled(_) => self.lose_subscription(instance),
                Notice::ChannelClosed(_, refusal) => self.refuse_consumer(instance, *refusal),
            }
        }
    }
}
