//! A consumer's work on its deliveries.

use super::{Consumer, Job, JobAnswer};
use crate::broker::{Delivery, QueueId};
use crate::scenario::units::ALWAYS;
use crate::scenario::{AckMode, OnFail};
use crate::simulation::Simulation;
use crate::simulation::instances::InstanceId;
use crate::simulation::scheduler::{Task, TaskId};

impl Consumer {
    #[inline]
    fn fails(&mut self, job: &Job) -> bool {
        let unlucky = self.spec.fail > 0 && self.rng.below(ALWAYS) < self.spec.fail;
        unlucky || self.spec.poison.iter().any(|key| **key == *job.delivery.content.routing_key)
    }

    fn crashes_on_failing(&self, job: &Job) -> bool {
        let message = &job.delivery.content;
        self.spec.on_fail == OnFail::Crash
            && (self.spec.retry.as_ref())
                .is_none_or(|retry| retry.next_attempt(&message.routing_key, &message.headers).is_none())
    }
}

impl Simulation {
    /// A delivery joins the jobs as soon as it is sent, and its work cannot begin before it has arrived.
    #[inline]
    pub(in crate::simulation) fn receive(
        &mut self,
        id: InstanceId,
        queue: QueueId,
        delivery: Delivery,
        auto_acked: bool,
    ) {
        let (now, consumer) = (self.now(), &mut self.consumers[id.stack()]);
        consumer.received += 1;
        let arrival = now.saturating_add(consumer.spec.round_trip.to_client());
        let instance = &mut self.consumers[id];
        let received_at = instance.jobs.back().map_or(arrival, |last| arrival.max(last.received_at));
        instance.received += 1;
        instance.jobs.push_back(Job { delivery, queue, received_at, auto_acked });
        self.guard.jobs += 1;
        self.start_job(id);
    }

    #[inline]
    pub(super) fn start_job(&mut self, id: InstanceId) {
        let (now, instance) = (self.now(), &mut self.consumers[id]);
        let Some(job) = instance.jobs.front().filter(|_| instance.working.is_none() && !instance.paused)
        else {
            return;
        };
        if instance.answers.iter().next_back().is_some_and(|answer| answer.is_fatal) {
            return;
        }
        let (begins, turn) = (now.max(job.received_at), instance.turn);
        instance.turn += 1;
        let Consumer { spec, rng, .. } = &mut self.consumers[id.stack()];
        let mean = spec.work.choices[spec.work.index(turn, |total| rng.below(total))];
        let ends = begins.saturating_add(rng.spread(mean, spec.spread));
        self.consumers[id].working = Some((begins, self.scheduler.schedule(ends, Task::Finish(id))));
    }

    pub(super) fn restart_job(&mut self, id: InstanceId) {
        self.consumers[id].working = None;
        self.start_job(id);
    }

    #[inline]
    pub(in crate::simulation) fn finish_job(&mut self, id: InstanceId, task_id: TaskId) {
        let instance = &mut self.consumers[id];
        let Some((began, _)) = instance.working.take_if(|(_, end)| *end == task_id) else { return };
        let Some(job) = instance.jobs.pop_front() else { return };
        self.guard.jobs -= 1;
        let consumer = &mut self.consumers[id.stack()];
        consumer.busy = consumer.busy.saturating_add(task_id.at - began);
        consumer.waited = consumer.waited.saturating_add(began - job.received_at);
        if consumer.spec.ack != AckMode::Never {
            let (failed, delay) = (consumer.fails(&job), consumer.spec.round_trip.to_broker());
            if !failed {
                self.record_finish(id.stack(), (&job).into());
            }
            if self.consumers[id].answers.is_instant(delay) {
                self.answer(id, &job, failed);
            } else {
                let is_fatal = failed && self.consumers[id.stack()].crashes_on_failing(&job);
                let (answer, at) = (JobAnswer { job, failed, is_fatal }, task_id.at.saturating_add(delay));
                self.consumers[id].answers.send(answer, at, Task::Answer(id), &mut self.scheduler);
                self.guard.jobs += 1;
            }
        }
        self.start_job(id);
    }
}
