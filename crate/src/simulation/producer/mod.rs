//! Producers.

mod publish;
mod reply_queue;
mod requests;
mod resend;

use std::rc::Rc;

pub use requests::RequestCounts;

use self::requests::Requests;
use self::resend::Attempt;
use super::Simulation;
use super::clients::Role;
use super::instances::{InstanceId, Instances};
use super::message_cache::MessageCache;
use super::network::InFlight;
use super::rate_timer::RateTimer;
use super::rng::Rng;
use super::scheduler::{Task, TaskId};
use super::update::Edit;
use crate::broker::{ClientId, ConsumerId, Receipt, Refusal};
use crate::scenario::{self, Timing};
use crate::time::Micros;

/// A burst is sent in pieces, so that one step stays short and consumers see it arrive.
const BURST_CHUNK: u64 = 64;

/// One `producer` line. Its counts are the sums over its instances.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Producer {
    pub spec: Rc<scenario::Producer>,
    pub instances: Instances<ProducerInstance>,
    /// The publishes that have reached the broker, which are one for each message and exchange.
    pub published: u64,
    pub confirmed: u64,
    /// Publishes that a full queue nacked.
    pub nacked: u64,
    /// Publishes that a full queue refused while it had no confirms to be told by.
    pub missed_nacks: u64,
    pub returned: u64,
    /// The part of `published` that were further tries.
    pub resent: u64,
    pub awaits_replies: bool,
    pub requests: RequestCounts,
    /// Publishes that the broker refused by closing the channel.
    pub refused: u64,
    /// Why its latest message was refused, if it was.
    pub refusal: Option<Refusal>,
    /// The whole stack is paused, and so is any instance that joins it.
    pub paused: bool,
    pub(super) removed: bool,
    message_cache: MessageCache,
    /// How often an edit has changed its messages or its exchanges.
    edition: u32,
    rng: Rng,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct ProducerInstance {
    pub client: ClientId,
    pub paused: bool,
    /// When it is back from its last crash.
    recovers_at: Micros,
    sent: u64,
    left_in_burst: u64,
    next: Option<TaskId>,
    rate_timer: Option<RateTimer>,
    /// Each message on the network, as the number of those that the instance sent before it.
    outgoing: InFlight<u64>,
    receipts: InFlight<Receipt>,
    resends: InFlight<Attempt>,
    requests: Requests,
    /// Its latest subscription to its replies, which may have been cancelled.
    subscription: Option<ConsumerId>,
}

impl Producer {
    /// The first instance's client, by which the whole stack is known.
    pub fn client(&self) -> ClientId {
        self.instances.ever()[0].client
    }

    /// Whether every instance has sent its `count`.
    pub fn is_done(&self) -> bool {
        self.spec.count.is_some_and(|count| self.instances.iter().all(|instance| instance.sent >= count))
    }
}

impl ProducerInstance {
    fn new(client: ClientId) -> Self {
        Self {
            client,
            paused: false,
            recovers_at: 0,
            sent: 0,
            left_in_burst: 0,
            next: None,
            rate_timer: None,
            outgoing: InFlight::default(),
            receipts: InFlight::default(),
            resends: InFlight::default(),
            requests: Requests::default(),
            subscription: None,
        }
    }

    pub fn is_crashed(&self, now: Micros) -> bool {
        now < self.recovers_at
    }

    #[inline]
    fn is_idle(&self, spec: &scenario::Producer) -> bool {
        self.paused
            || spec.count.is_some_and(|count| self.sent >= count)
            || self.rate_timer.is_none()
            || spec.exchanges.is_empty()
    }

    #[inline]
    fn next_gap(&mut self, spec: &scenario::Producer, rng: &mut Rng) -> Micros {
        self.rate_timer.as_mut().map_or(0, |rate_timer| match spec.timing {
            Timing::Steady => rate_timer.next_gap(),
            Timing::Poisson => rate_timer.random_gap(rng),
        })
    }
}

impl Simulation {
    pub(super) fn add_producer(&mut self, spec: &scenario::Producer) {
        let index = self.producers.len();
        let client = self.add_client(Role::Producer(InstanceId::new(index, 0)));
        self.producers.push(Producer {
            spec: Rc::new(spec.clone()),
            instances: Instances::new(ProducerInstance::new(client)),
            published: 0,
            confirmed: 0,
            nacked: 0,
            missed_nacks: 0,
            returned: 0,
            resent: 0,
            awaits_replies: self.scenario.awaits_replies(spec),
            requests: RequestCounts::default(),
            edition: 0,
            refused: 0,
            refusal: None,
            paused: false,
            removed: false,
            message_cache: MessageCache::new(&spec.messages, &spec.exchanges, self.scenario.producers.len()),
            rng: Rng::new(self.scenario.seed, &spec.key),
        });
        self.scale_producer(index, spec.instances);
    }

    /// The last instances leave once their messages are confirmed. One that joins has its whole `count` to send.
    pub(super) fn scale_producer(&mut self, index: usize, count: usize) {
        let before = self.producers[index].instances.len();
        for id in self.producers[index].instances.ids(index).skip(count) {
            while self.take_publish(id, Micros::MAX) || self.take_receipt(id, Micros::MAX) {}
            self.disconnect_producer(id);
        }
        for number in self.producers[index].instances.ever().len()..count {
            if !self.guard.add_instance() {
                break;
            }
            let client = self.add_client(Role::Producer(InstanceId::new(index, number)));
            self.broker.count_as(client, self.producers[index].client());
            self.producers[index].instances.push_spare(ProducerInstance::new(client));
        }
        self.producers[index].instances.set_running(count);
        for id in self.producers[index].instances.ids(index).skip(before) {
            let (paused, client) = (self.producers[index].paused, self.producers[id].client);
            self.producers[id] = ProducerInstance { paused, ..ProducerInstance::new(client) };
            self.restart_timer(id);
        }
    }

    pub(super) fn change_producer(&mut self, index: usize, spec: &scenario::Producer, edit: &Edit) {
        let producer = &mut self.producers[index];
        let old = std::mem::replace(&mut producer.spec, Rc::new(spec.clone()));
        if edit.reseeds() {
            producer.rng = Rng::new(self.scenario.seed, &spec.key);
        }
        if (&old.messages, &old.exchanges) != (&spec.messages, &spec.exchanges) {
            producer.message_cache =
                MessageCache::new(&spec.messages, &spec.exchanges, self.scenario.producers.len());
            (producer.refusal, producer.edition) = (None, producer.edition.wrapping_add(1));
        }
        producer.awaits_replies = self.scenario.awaits_replies(spec);
        let pace = |spec: &scenario::Producer| (spec.rate, spec.timing, spec.burst, spec.start);
        for id in producer.instances.ids(index) {
            if old.user != spec.user || edit.changes_permissions_of(spec.user.as_deref()) {
                self.stop_listening(id);
                self.log_out(self.producers[id].client);
            }
            if edit.changes_behaviour {
                self.update_listening(id);
            }
            if self.producers[id].next.is_none() || pace(&old) != pace(spec) {
                self.restart_timer(id);
            }
        }
    }

    pub(super) fn remove_producer(&mut self, index: usize) {
        for id in self.producers[index].instances.ids(index) {
            self.stop_listening(id);
            self.disconnect_producer(id);
        }
        self.producers[index].removed = true;
    }

    pub(super) fn pause_producer(&mut self, index: usize, some: Option<usize>, paused: bool) {
        let producer = &mut self.producers[index];
        producer.paused = paused && (producer.paused || some.is_none());
        for id in producer.instances.pick(index, some, |instance| instance.paused != paused) {
            self.producers[id].paused = paused;
            self.plan_first_emit(id);
        }
    }

    /// What a crashed instance had sent still reaches the broker, but it never hears the confirms.
    pub(super) fn crash_producer(&mut self, index: usize, some: Option<usize>) {
        let (now, Producer { spec, instances, .. }) = (self.now(), &self.producers[index]);
        let recovers_at = now.saturating_add(spec.recover);
        for id in instances.pick(index, some, |instance| spec.start <= now && !instance.is_crashed(now)) {
            while self.take_publish(id, Micros::MAX) {}
            self.disconnect_producer(id);
            self.producers[id].recovers_at = recovers_at;
            self.plan_listen(id);
            self.restart_timer(id);
        }
    }

    /// Whatever is still on the network is lost.
    fn disconnect_producer(&mut self, id: InstanceId) {
        // Replies that the broker has already sent must not be taken for those of the next connection.
        self.dispatch_notices();
        self.abandon_requests(id);
        let instance = &mut self.producers[id];
        instance.next = None;
        self.guard.in_flight -= instance.outgoing.retain(|_| false) + instance.receipts.retain(|_| false);
        self.guard.in_flight -= instance.resends.retain(|_| false);
        self.log_out(self.producers[id].client);
    }

    fn restart_timer(&mut self, id: InstanceId) {
        let spec = &self.producers[id.stack()].spec;
        let rate_timer = RateTimer::new(spec.rate, spec.burst);
        (self.producers[id].rate_timer, self.producers[id].left_in_burst) = (rate_timer, 0);
        self.plan_first_emit(id);
    }

    /// Random arrivals begin with a gap, or a whole stack would send at the same instant.
    fn plan_first_emit(&mut self, id: InstanceId) {
        let (now, Producer { spec, instances, rng, .. }) = (self.now(), &mut self.producers[id.stack()]);
        let instance = instances.instance_mut(id);
        let from = spec.start.max(instance.recovers_at).max(now);
        let is_random = spec.timing == Timing::Poisson && !instance.is_idle(spec);
        let at = from.saturating_add(if is_random { instance.next_gap(spec, rng) } else { 0 });
        instance.next = (!instance.is_idle(spec)).then(|| self.scheduler.schedule(at, Task::Emit(id)));
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, id: InstanceId, task_id: TaskId) {
        let Producer { spec, instances, .. } = &mut self.producers[id.stack()];
        let instance = instances.instance_mut(id);
        if instance.next != Some(task_id) {
            return;
        }
        let burst = if instance.left_in_burst == 0 { spec.burst } else { instance.left_in_burst };
        let mut left = spec.count.map_or(burst, |count| burst.min(count.saturating_sub(instance.sent)));
        for _ in 0..left.min(BURST_CHUNK) {
            self.send(id);
            left -= 1;
            if left == 0 || self.guard.is_step_spent(&self.broker) {
                break;
            }
        }
        let Producer { spec, instances, rng, .. } = &mut self.producers[id.stack()];
        let instance = instances.instance_mut(id);
        instance.left_in_burst = left;
        let at = task_id.at.saturating_add(if left == 0 { instance.next_gap(spec, rng) } else { 0 });
        instance.next = (!instance.is_idle(spec)).then(|| self.scheduler.schedule(at, Task::Emit(id)));
    }
}
