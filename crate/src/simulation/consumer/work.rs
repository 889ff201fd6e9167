//! What a consumer does with a delivery.

use super::{Consumer, Job};
use crate::broker::{Delivery, QueueId, Settlement};
use crate::scenario::OnFail;
use crate::scenario::units::ALWAYS;
use crate::simulation::Simulation;
use crate::simulation::agenda::{Task, Ticket};

impl Consumer {
    #[inline]
    fn fails(&mut self, job: &Job) -> bool {
        let unlucky = self.spec.fail > 0 && self.dice.below(ALWAYS) < self.spec.fail;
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
        let length = work.choices[work.index(consumer.turn, |total| consumer.dice.below(total))];
        consumer.turn += 1;
        consumer.working = Some((now, self.agenda.schedule(now + length, Task::Finish(index as u32))));
    }

    pub(super) fn restart_job(&mut self, index: usize) {
        self.consumers[index].working = None;
        self.start_job(index);
    }

    #[inline]
    pub(in crate::simulation) fn finish_job(&mut self, index: usize, ticket: Ticket) {
        let consumer = &mut self.consumers[index];
        let Some((began, _)) = consumer.working.take_if(|(_, end)| *end == ticket) else { return };
        let Some(job) = consumer.jobs.pop_front() else { return };
        self.guard.jobs -= 1;
        consumer.busy += ticket.at - began;
        consumer.waited = consumer.waited.saturating_add(began - job.received_at);
        if consumer.fails(&job) {
            self.fail_job(index, &job);
        } else {
            consumer.done += 1;
            self.answer(index, &job, Settlement::Ack);
        }
        self.start_job(index);
    }

    fn fail_job(&mut self, index: usize, job: &Job) {
        let consumer = &mut self.consumers[index];
        consumer.failed += 1;
        consumer.lost += u64::from(job.auto_acked);
        let on_fail = consumer.spec.on_fail;
        let others = if on_fail == OnFail::Crash { consumer.jobs.len() as u64 } else { 0 };
        self.count_failure(index, 1 + others);
        match on_fail {
            OnFail::Reject => self.answer(index, job, Settlement::Reject),
            OnFail::Requeue => self.answer(index, job, Settlement::Requeue),
            OnFail::Crash => self.crash_consumer(index),
            OnFail::Hold => {}
        }
    }

    #[inline]
    fn answer(&mut self, index: usize, job: &Job, settlement: Settlement) {
        if !job.auto_acked
            && let Err(refusal) =
                self.broker.settle(self.consumers[index].client, job.delivery.tag, settlement)
        {
            self.turn_away(index, refusal);
        }
    }
}
