//! What a consumer does with a delivery.

use super::{Consumer, ConsumerState, Job};
use crate::broker::{Delivery, EventKind, QueueId, Refusal, Settlement};
use crate::scenario::units::ALWAYS;
use crate::scenario::{AckMode, OnFail};
use crate::simulation::Simulation;
use crate::simulation::scheduler::{Task, TaskId};

impl Consumer {
    #[inline]
    fn fails(&mut self, job: &Job) -> bool {
        let unlucky = self.spec.fail > 0 && self.rng.below(ALWAYS) < self.spec.fail;
        unlucky || self.spec.poison.iter().any(|key| **key == *job.delivery.content.routing_key)
    }
}

impl Simulation {
    #[inline]
    pub(in crate::simulation) fn receive(
        &mut self,
        index: usize,
        queue: QueueId,
        delivery: Delivery,
        auto_acked: bool,
    ) {
        let received_at = self.now();
        let consumer = &mut self.consumers[index];
        consumer.received += 1;
        consumer.jobs.push_back(Job { delivery, queue, received_at, auto_acked });
        self.guard.jobs += 1;
        self.start_job(index);
    }

    #[inline]
    pub(super) fn start_job(&mut self, index: usize) {
        let now = self.now();
        let consumer = &mut self.consumers[index];
        if consumer.working.is_some() || consumer.paused || consumer.jobs.is_empty() {
            return;
        }
        let work = &consumer.spec.work;
        let length = work.choices[work.index(consumer.turn, |total| consumer.rng.below(total))];
        consumer.turn += 1;
        consumer.working = Some((now, self.scheduler.schedule(now + length, Task::Finish(index as u32))));
    }

    pub(super) fn restart_job(&mut self, index: usize) {
        self.consumers[index].working = None;
        self.start_job(index);
    }

    #[inline]
    pub(in crate::simulation) fn finish_job(&mut self, index: usize, task_id: TaskId) {
        let consumer = &mut self.consumers[index];
        let Some((began, _)) = consumer.working.take_if(|(_, end)| *end == task_id) else { return };
        let Some(job) = consumer.jobs.pop_front() else { return };
        self.guard.jobs -= 1;
        consumer.busy += task_id.at - began;
        consumer.waited = consumer.waited.saturating_add(began - job.received_at);
        if consumer.spec.ack != AckMode::Never {
            let outcome = if consumer.fails(&job) {
                self.fail_job(index, &job)
            } else {
                self.complete_job(index, &job)
            };
            if let Err(refusal) = outcome {
                self.lose_if_auto_acked(index, &job);
                self.refuse_consumer(index, refusal);
            }
        }
        self.start_job(index);
    }

    #[inline]
    fn complete_job(&mut self, index: usize, job: &Job) -> Result<(), Refusal> {
        if self.consumers[index].spec.forward.is_some() {
            let spec = self.consumers[index].spec.clone();
            spec.forward.iter().try_for_each(|forward| self.forward(index, job, forward))?;
        }
        self.consumers[index].done += 1;
        self.answer(index, job, Settlement::Ack)
    }

    fn fail_job(&mut self, index: usize, job: &Job) -> Result<(), Refusal> {
        self.consumers[index].failed += 1;
        let spec = self.consumers[index].spec.clone();
        if let Some(retried) = spec.retry.as_ref().and_then(|retry| self.retry(index, job, retry)) {
            return retried.and_then(|()| self.answer(index, job, Settlement::Ack));
        }
        self.lose_if_auto_acked(index, job);
        let consumer = &self.consumers[index];
        let others = if spec.on_fail == OnFail::Crash { consumer.jobs.len() as u64 } else { 0 };
        self.count_retry(index, 1 + others);
        match spec.on_fail {
            OnFail::Reject => return self.answer(index, job, Settlement::Reject),
            OnFail::Requeue => return self.answer(index, job, Settlement::Requeue),
            OnFail::Crash => self.crash_consumer(index),
            OnFail::Hold => {}
        }
        Ok(())
    }

    /// The broker has forgotten a message that was acked automatically, so it is gone unless its work succeeds.
    pub(super) fn lose_if_auto_acked(&mut self, index: usize, job: &Job) {
        if job.auto_acked {
            let consumer = &mut self.consumers[index];
            consumer.lost += 1;
            let (copy, queue, client) = (job.delivery.copy, job.queue, consumer.client);
            self.broker.trace(job.delivery.message, || EventKind::Lost { copy, queue, client });
        }
    }

    #[inline]
    fn answer(&mut self, index: usize, job: &Job, settlement: Settlement) -> Result<(), Refusal> {
        if job.auto_acked {
            Ok(())
        } else {
            let consumer = &self.consumers[index];
            self.broker.settle(consumer.client, job.delivery.tag, settlement.by(consumer.spec.fail_by))
        }
    }

    /// Settles the delivery `tag`, or the oldest one held, whether or not its work is done.
    pub(in crate::simulation) fn settle_by_hand(
        &mut self,
        index: usize,
        tag: Option<u64>,
        settlement: Settlement,
    ) -> Result<(), Refusal> {
        let consumer = &mut self.consumers[index];
        let oldest = self.broker.unacked(consumer.client).next().map(|(tag, _)| tag);
        let Some(tag) = tag.or(oldest).filter(|_| consumer.state == ConsumerState::Connected) else {
            return Ok(());
        };
        if let Some(place) = consumer.jobs.iter().position(|job| !job.auto_acked && job.delivery.tag == tag) {
            consumer.jobs.remove(place);
            consumer.working.take_if(|_| place == 0);
            self.guard.jobs -= 1;
        }
        if let Err(refusal) = self.broker.settle(consumer.client, tag, settlement.by(consumer.spec.fail_by)) {
            self.refuse_consumer(index, refusal.clone());
            return Err(refusal);
        }
        *if settlement == Settlement::Ack { &mut consumer.done } else { &mut consumer.failed } += 1;
        self.start_job(index);
        Ok(())
    }
}
