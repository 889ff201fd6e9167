//! A consumer's work on its deliveries.

use super::{Consumer, ConsumerInstance, Job, JobAnswer};
use crate::broker::{Delivery, QueueId};
use crate::scenario::units::ALWAYS;
use crate::scenario::{self, AckMode, OnFail};
use crate::simulation::Simulation;
use crate::simulation::instances::InstanceId;
use crate::simulation::rng::Rng;
use crate::simulation::scheduler::{Scheduler, Task, TaskId};
use crate::time::Micros;

impl Consumer {
    #[inline(always)]
    fn fails(&mut self, job: &Job) -> bool {
        let unlucky = self.spec.fail > 0 && self.rng.below(ALWAYS) < self.spec.fail;
        let poison = &self.spec.poison;
        unlucky || (!poison.is_empty() && poison.iter().any(|key| **key == *job.delivery.content.routing_key))
    }

    fn crashes_on_failing(&self, job: &Job) -> bool {
        let message = &job.delivery.content;
        self.spec.on_fail == OnFail::Crash
            && (self.spec.retry.as_ref())
                .is_none_or(|retry| retry.next_attempt(&message.routing_key, &message.headers).is_none())
    }
}

impl ConsumerInstance {
    /// Starts on the first job, if it has one and is free to.
    #[inline(always)]
    fn start_job(
        &mut self,
        id: InstanceId,
        now: Micros,
        spec: &scenario::Consumer,
        rng: &mut Rng,
        scheduler: &mut Scheduler,
    ) {
        let Some(job) = self.jobs.front().filter(|_| self.working.is_none() && !self.paused) else { return };
        if self.answers.iter().next_back().is_some_and(|answer| answer.is_fatal) {
            return;
        }
        let begins = now.max(job.received_at);
        let mean = spec.work.choices[spec.work.index(self.turn, |total| rng.below(total))];
        let ends = begins.saturating_add(rng.spread(mean, spec.spread));
        self.turn += 1;
        self.working = Some((begins, scheduler.schedule(ends, Task::Finish(id))));
    }
}

impl Simulation {
    /// A delivery joins the jobs as soon as it is sent, and its work cannot begin before it has arrived.
    #[inline(always)]
    pub(in crate::simulation) fn receive(
        &mut self,
        id: InstanceId,
        queue: QueueId,
        delivery: Delivery,
        auto_acked: bool,
    ) {
        let (now, Consumer { spec, instances, received, rng, .. }) =
            (self.now(), &mut self.consumers[id.stack()]);
        let instance = instances.instance_mut(id);
        let arrival = now.saturating_add(spec.round_trip.to_client());
        let received_at = instance.jobs.back().map_or(arrival, |last| arrival.max(last.received_at));
        *received += 1;
        instance.received += 1;
        instance.jobs.push_back(Job { delivery, queue, received_at, auto_acked });
        self.guard.jobs += 1;
        instance.start_job(id, now, spec, rng, &mut self.scheduler);
    }

    pub(super) fn start_job(&mut self, id: InstanceId) {
        let (now, Consumer { spec, instances, rng, .. }) = (self.now(), &mut self.consumers[id.stack()]);
        instances.instance_mut(id).start_job(id, now, spec, rng, &mut self.scheduler);
    }

    pub(super) fn restart_job(&mut self, id: InstanceId) {
        self.consumers[id].working = None;
        self.start_job(id);
    }

    #[inline(always)]
    pub(in crate::simulation) fn finish_job(&mut self, id: InstanceId, task_id: TaskId) {
        let consumer = &mut self.consumers[id.stack()];
        let (instance, delay) = (consumer.instances.instance_mut(id), consumer.spec.round_trip.to_broker());
        let Some((began, _)) = instance.working.take_if(|(_, end)| *end == task_id) else { return };
        let Some(job) = instance.jobs.pop_front() else { return };
        let (is_instant, has_more) = (instance.answers.is_instant(delay), !instance.jobs.is_empty());
        self.guard.jobs -= 1;
        consumer.busy = consumer.busy.saturating_add(task_id.at - began);
        consumer.waited = consumer.waited.saturating_add(began - job.received_at);
        if consumer.spec.ack != AckMode::Never {
            let failed = consumer.fails(&job);
            if !failed {
                self.recorders.record_finish(&self.broker, &consumer.spec, (&job).into());
            }
            if is_instant {
                self.answer(id, &job, failed);
            } else {
                let is_fatal = failed && consumer.crashes_on_failing(&job);
                let (answer, at) = (JobAnswer { job, failed, is_fatal }, task_id.at.saturating_add(delay));
                self.consumers[id].answers.send(answer, at, Task::Answer(id), &mut self.scheduler);
                self.guard.jobs += 1;
            }
        }
        if has_more {
            self.start_job(id);
        }
    }
}
