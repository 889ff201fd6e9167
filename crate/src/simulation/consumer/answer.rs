//! What a consumer tells the broker about a delivery, as of the moment that the broker hears it.

use super::Job;
use crate::broker::{ClientId, Entry, EventKind, Refusal, Settlement};
use crate::scenario::OnFail;
use crate::simulation::Simulation;
use crate::simulation::instances::InstanceId;
use crate::simulation::latency::Finished;
use crate::time::Micros;

impl Simulation {
    /// Lets the broker have the oldest answer on the network, if that arrives by `time`.
    #[inline]
    pub(in crate::simulation) fn take_answer(&mut self, id: InstanceId, time: Micros) -> bool {
        let Some(answer) = self.consumers[id].answers.take_arrived(time) else { return false };
        self.guard.jobs -= 1;
        self.answer(id, &answer.job, answer.failed);
        self.start_job(id);
        true
    }

    /// What a client has sent reaches the broker before the end of its connection does.
    pub(super) fn flush_answers(&mut self, id: InstanceId) {
        while self.take_answer(id, Micros::MAX) {}
    }

    #[inline(always)]
    pub(super) fn answer(&mut self, id: InstanceId, job: &Job, failed: bool) {
        let outcome = if failed { self.fail_job(id, job) } else { self.complete_job(id, job) };
        if let Err(refusal) = outcome {
            self.lose_if_auto_acked(id, job);
            self.refuse_consumer(id, refusal);
        }
    }

    #[inline(always)]
    fn complete_job(&mut self, id: InstanceId, job: &Job) -> Result<(), Refusal> {
        let spec = &self.consumers[id.stack()].spec;
        if spec.forward.is_some() || spec.reply.is_some() {
            self.pass_on(id, job)?;
        }
        let client = self.count_done(id);
        if job.auto_acked { Ok(()) } else { self.broker.settle(client, job.delivery.tag, Settlement::Ack) }
    }

    #[inline(never)]
    fn pass_on(&mut self, id: InstanceId, job: &Job) -> Result<(), Refusal> {
        let spec = self.consumers[id.stack()].spec.clone();
        spec.forward.iter().try_for_each(|forward| self.forward(id, job, forward))?;
        spec.reply.iter().try_for_each(|reply| self.reply(id, job, reply))
    }

    /// Returns the instance's client.
    #[inline(always)]
    fn count_done(&mut self, id: InstanceId) -> ClientId {
        let consumer = &mut self.consumers[id.stack()];
        let instance = consumer.instances.instance_mut(id);
        consumer.done += 1;
        instance.done += 1;
        instance.client
    }

    #[inline(never)]
    fn fail_job(&mut self, id: InstanceId, job: &Job) -> Result<(), Refusal> {
        self.consumers[id.stack()].failed += 1;
        let spec = self.consumers[id.stack()].spec.clone();
        if let Some(retried) = spec.retry.as_ref().and_then(|retry| self.retry(id, job, retry)) {
            return retried.and_then(|()| self.settle_job(id, job, Settlement::Ack));
        }
        self.lose_if_auto_acked(id, job);
        let others = if spec.on_fail == OnFail::Crash { self.consumers[id].jobs.len() as u64 } else { 0 };
        self.count_retry(id.stack(), 1 + others);
        match spec.on_fail {
            OnFail::Reject => return self.settle_job(id, job, Settlement::Reject),
            OnFail::Requeue => return self.settle_job(id, job, Settlement::Requeue),
            OnFail::Crash => self.crash_instance(id),
            OnFail::Hold => {}
        }
        Ok(())
    }

    /// The broker has forgotten a message that was acked automatically, so it is gone unless its work succeeds.
    pub(super) fn lose_if_auto_acked(&mut self, id: InstanceId, job: &Job) {
        if job.auto_acked {
            self.consumers[id.stack()].lost += 1;
            let (copy, queue, client) = (job.delivery.copy, job.queue, self.consumers[id].client);
            self.broker.trace(job.delivery.message, || EventKind::Lost { copy, queue, client });
        }
    }

    fn settle_job(&mut self, id: InstanceId, job: &Job, settlement: Settlement) -> Result<(), Refusal> {
        if job.auto_acked { Ok(()) } else { self.settle(id, job.delivery.tag, settlement) }
    }

    fn settle(&mut self, id: InstanceId, tag: u64, settlement: Settlement) -> Result<(), Refusal> {
        let method = self.consumers[id.stack()].spec.fail_by;
        self.broker.settle(self.consumers[id].client, tag, settlement.by(method))
    }

    /// The deliveries that an instance holds and has not answered, oldest first.
    fn open_deliveries(&self, id: InstanceId) -> impl Iterator<Item = (u64, &Entry)> {
        let instance = &self.consumers[id];
        // Answers go out in the order of their tags, so those on the network are all that lie between two.
        let mut answered = instance.answers.iter().map(|answer| answer.job.delivery.tag);
        let range = answered.next().map(|first| first..=answered.next_back().unwrap_or(first));
        let held = self.broker.unacked(instance.client);
        held.filter(move |(tag, _)| range.as_ref().is_none_or(|range| !range.contains(tag)))
    }

    /// Settles the delivery `tag`, or the oldest one held, at once and whether or not its work is done.
    pub(in crate::simulation) fn settle_by_hand(
        &mut self,
        index: usize,
        instance: Option<usize>,
        tag: Option<u64>,
        settlement: Settlement,
    ) -> Result<(), Refusal> {
        let number = instance.or(tag.map(|_| 1));
        let candidates = (self.consumers[index].instances.ids(index)).filter(|id| {
            number.is_none_or(|number| id.number() + 1 == number) && self.consumers[*id].is_connected()
        });
        let held = candidates.filter_map(|id| match tag {
            Some(tag) => Some((None, id, tag)),
            None => self.open_deliveries(id).next().map(|(tag, entry)| (Some(entry.copy), id, tag)),
        });
        let Some((_, id, tag)) = held.min() else { return Ok(()) };
        if self.consumers[id].answers().any(|answer| answer.job.delivery.tag == tag) {
            return Ok(());
        }
        let entry = self.open_deliveries(id).find(|(held, _)| *held == tag);
        if let Some((_, &Entry { queue, copy, enqueued_at, .. })) =
            entry.filter(|_| settlement == Settlement::Ack)
        {
            let finished = Finished { queue, copy, enqueued_at };
            self.recorders.record_finish(&self.broker, &self.consumers[index].spec, finished);
        }
        let instance = &mut self.consumers[id];
        if let Some(place) = instance.jobs.iter().position(|job| !job.auto_acked && job.delivery.tag == tag) {
            instance.jobs.remove(place);
            instance.working.take_if(|_| place == 0);
            self.guard.jobs -= 1;
        }
        if let Err(refusal) = self.settle(id, tag, settlement) {
            self.refuse_consumer(id, refusal.clone());
            return Err(refusal);
        }
        match settlement {
            Settlement::Ack => _ = self.count_done(id),
            _ => self.consumers[index].failed += 1,
        }
        self.start_job(id);
        Ok(())
    }
}
