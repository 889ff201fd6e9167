//! Moves time forward.

use super::Simulation;
use super::clients::Role;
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
        let last_step = self.steps.saturating_add(steps);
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
        self.next_due().filter(|_| self.stop_reason().is_none()).map(|(at, _)| at)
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
        next
    }

    #[inline]
    fn step(&mut self, at: Micros, source: Source) {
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
        match source {
            Source::Broker => {}
            Source::Timeline => self.perform_next(),
            Source::Scheduler => match self.scheduler.pop() {
                Some((task_id, Task::Emit(index))) => self.emit(index as usize, task_id),
                Some((task_id, Task::Connect(index))) => self.on_connect_due(index as usize, task_id),
                Some((task_id, Task::Finish(index))) => self.finish_job(index as usize, task_id),
                None => {}
            },
        }
        self.dispatch_notices();
        self.check_limits();
        let effort = timers_effort + self.broker.effort() + cost::COPY * (self.moves() - moves);
        self.steps += 1 + effort / STEP_EFFORT;
    }

    /// Copies made and deliveries so far.
    #[inline]
    pub(super) fn moves(&self) -> u64 {
        self.broker.counters().copies + self.broker.counters().delivered
    }

    #[inline]
    pub(super) fn dispatch_notices(&mut self) {
        while let Some(notice) = self.broker.next_notice() {
            let client = match notice {
                Notice::Delivery(id, _) | Notice::Cancelled(id) => self.broker.consumer(id).client,
                Notice::ChannelClosed(client, _) | Notice::Returned(client, _) => client,
            };
            let Some(Role::Consumer(index)) = self.role(client) else { continue };
            match notice {
                Notice::Delivery(id, delivery) => {
                    let subscription = self.broker.consumer(id);
                    self.receive(index, subscription.queue, delivery, subscription.auto_ack)
                }
                Notice::Returned(..) => {}
                Notice::Cancelled(_) => self.lose_subscription(index),
                Notice::ChannelClosed(_, refusal) => self.refuse_consumer(index, *refusal),
            }
        }
    }
}
