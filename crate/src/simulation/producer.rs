//! Producers.

use std::rc::Rc;

use super::Simulation;
use super::clients::Role;
use super::message_cache::MessageCache;
use super::rate_timer::RateTimer;
use super::rng::Rng;
use super::scheduler::{Task, TaskId};
use super::update::Edit;
use crate::broker::{ClientId, Refusal};
use crate::scenario;
use crate::time::Micros;

/// A burst is sent in pieces, so that one step stays short and consumers see it arrive.
const BURST_CHUNK: u64 = 64;

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Producer {
    pub spec: Rc<scenario::Producer>,
    pub client: ClientId,
    /// The number of publishes, which is one for each message and exchange.
    pub published: u64,
    pub confirmed: u64,
    /// Publishes that a full queue nacked.
    pub nacked: u64,
    pub returned: u64,
    /// Publishes that the broker refused by closing the channel.
    pub refused: u64,
    /// Why its latest message was refused, if it was.
    pub refusal: Option<Refusal>,
    pub paused: bool,
    pub(super) removed: bool,
    sent: u64,
    left_in_burst: u64,
    next: Option<TaskId>,
    rate_timer: Option<RateTimer>,
    message_cache: MessageCache,
    rng: Rng,
}

impl Producer {
    /// Whether it has sent its `count`.
    pub fn is_done(&self) -> bool {
        self.spec.count.is_some_and(|count| self.sent >= count)
    }
}

impl Simulation {
    pub(super) fn add_producer(&mut self, spec: &scenario::Producer) {
        let index = self.producers.len();
        let client = self.add_client(Role::Producer(index));
        self.producers.push(Producer {
            spec: Rc::new(spec.clone()),
            client,
            published: 0,
            confirmed: 0,
            nacked: 0,
            returned: 0,
            refused: 0,
            refusal: None,
            paused: false,
            removed: false,
            sent: 0,
            left_in_burst: 0,
            next: None,
            rate_timer: RateTimer::new(spec.rate, spec.burst),
            message_cache: MessageCache::new(&spec.messages, &spec.exchanges, self.scenario.producers.len()),
            rng: Rng::new(self.scenario.seed, &spec.key),
        });
        self.plan_emit(index, spec.start);
    }

    pub(super) fn change_producer(&mut self, index: usize, spec: &scenario::Producer, edit: &Edit) {
        let now = self.now();
        let producer = &mut self.producers[index];
        let old = std::mem::replace(&mut producer.spec, Rc::new(spec.clone()));
        if edit.reseeds() {
            producer.rng = Rng::new(self.scenario.seed, &spec.key);
        }
        if (&old.messages, &old.exchanges) != (&spec.messages, &spec.exchanges) {
            producer.message_cache =
                MessageCache::new(&spec.messages, &spec.exchanges, self.scenario.producers.len());
            producer.refusal = None;
        }
        if old.user != spec.user || edit.changes_permissions_of(spec.user.as_deref()) {
            let client = producer.client;
            self.log_out(client);
        }
        let producer = &mut self.producers[index];
        if producer.next.is_none() || (old.rate, old.burst, old.start) != (spec.rate, spec.burst, spec.start)
        {
            producer.rate_timer = RateTimer::new(spec.rate, spec.burst);
            producer.left_in_burst = 0;
            self.plan_emit(index, spec.start.max(now));
        }
    }

    pub(super) fn remove_producer(&mut self, index: usize) {
        let producer = &mut self.producers[index];
        (producer.removed, producer.next) = (true, None);
        let client = producer.client;
        self.log_out(client);
    }

    pub(super) fn pause_producer(&mut self, index: usize, paused: bool) {
        let producer = &mut self.producers[index];
        if std::mem::replace(&mut producer.paused, paused) != paused {
            self.plan_emit(index, self.producers[index].spec.start);
        }
    }

    fn plan_emit(&mut self, index: usize, at: Micros) {
        let at = at.max(self.now());
        let producer = &mut self.producers[index];
        let idle = producer.paused
            || producer.is_done()
            || producer.rate_timer.is_none()
            || producer.spec.exchanges.is_empty();
        producer.next = (!idle).then(|| self.scheduler.schedule(at, Task::Emit(index as u32)));
    }

    #[inline]
    pub(super) fn emit(&mut self, index: usize, task_id: TaskId) {
        let producer = &mut self.producers[index];
        if producer.next != Some(task_id) {
            return;
        }
        if producer.left_in_burst == 0 {
            producer.left_in_burst = producer.spec.burst;
        }
        let allowed = producer.spec.count.map_or(u64::MAX, |count| count.saturating_sub(producer.sent));
        producer.left_in_burst = producer.left_in_burst.min(allowed);
        for _ in 0..producer.left_in_burst.min(BURST_CHUNK) {
            self.send(index);
            self.producers[index].left_in_burst -= 1;
            if self.guard.is_step_spent(&self.broker) {
                break;
            }
        }
        let producer = &mut self.producers[index];
        let gap = match &mut producer.rate_timer {
            Some(rate_timer) if producer.left_in_burst == 0 => rate_timer.next_gap(),
            _ => 0,
        };
        self.plan_emit(index, task_id.at.saturating_add(gap));
    }

    #[inline]
    fn send(&mut self, index: usize) {
        let producer = &mut self.producers[index];
        let choices = producer.message_cache.choose(producer.sent, &mut producer.rng);
        producer.sent += 1;
        let (client, exchanges) = (producer.client, producer.spec.exchanges.len());
        let logged_in = self.broker.client(client).connected || self.log_producer_in(index);
        if !logged_in {
            return;
        }
        self.producers[index].refusal = None;
        for exchange in 0..exchanges {
            if self.stop_reason().is_some() {
                break;
            }
            let producer = &mut self.producers[index];
            producer.published += 1;
            let message = producer.message_cache.message(exchange, choices, &mut self.broker);
            match self.guard.publish(&mut self.broker, client, message, None) {
                Ok(receipt) => {
                    *if receipt.confirmed { &mut producer.confirmed } else { &mut producer.nacked } += 1;
                    producer.returned += u64::from(receipt.returned);
                }
                Err(refusal) => self.note_refused_publish(index, refusal),
            }
        }
    }

    #[cold]
    fn log_producer_in(&mut self, index: usize) -> bool {
        let Producer { spec, client, .. } = &self.producers[index];
        let (spec, client) = (spec.clone(), *client);
        let login = self.log_in(client, &spec.key.vhost, spec.user.as_deref());
        login.map_err(|refusal| self.note_refused_publish(index, refusal)).is_ok()
    }

    #[cold]
    fn note_refused_publish(&mut self, index: usize, refusal: Refusal) {
        self.stop_if_limit(&refusal);
        let producer = &mut self.producers[index];
        producer.refused += 1;
        producer.refusal = Some(refusal);
    }
}
