//! Consumers. Each works on one message at a time, in the order in which they reached it.

mod connection;
mod republish;
mod work;

use std::collections::VecDeque;
use std::rc::Rc;

use super::Simulation;
use super::clients::Role;
use super::rng::Rng;
use super::scheduler::TaskId;
use super::update::Edit;
use crate::broker::{ClientId, ConsumerId, Delivery, QueueId, Refusal};
use crate::scenario;
use crate::time::Micros;

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Consumer {
    pub spec: Rc<scenario::Consumer>,
    pub client: ClientId,
    pub state: ConsumerState,
    /// A paused consumer stays connected and keeps its unacknowledged messages.
    pub paused: bool,
    pub received: u64,
    /// Messages whose work succeeded.
    pub done: u64,
    pub failed: u64,
    /// Messages that were acknowledged automatically and then failed or were lost in a crash. The broker counts them
    /// as acked.
    pub lost: u64,
    /// Time spent on finished jobs.
    pub busy: Micros,
    /// The time that finished jobs waited at the consumer before their work began.
    pub waited: Micros,
    pub(super) removed: bool,
    subscriptions: Vec<ConsumerId>,
    jobs: VecDeque<Job>,
    /// The times at which the work on the first job began and will end.
    working: Option<(Micros, TaskId)>,
    next_connect: Option<TaskId>,
    turn: u64,
    rng: Rng,
}

#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum ConsumerState {
    /// The consumer's `start` time has not come, or the broker has just restarted.
    Waiting,
    Connected,
    /// The consumer will try to connect again.
    Crashed,
    /// The broker refused the consumer, which will try again.
    Refused(Refusal),
}

/// A delivery that a consumer has not finished with.
#[derive(Clone, Debug, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Job {
    pub delivery: Delivery,
    pub queue: QueueId,
    pub received_at: Micros,
    /// The message was acknowledged automatically, so the broker no longer has it.
    pub auto_acked: bool,
}

impl Consumer {
    /// The consumer's jobs, with the current one first. Deliveries that it has left unanswered are only in
    /// [`Broker::unacked`](crate::broker::Broker::unacked).
    pub fn jobs(&self) -> &VecDeque<Job> {
        &self.jobs
    }

    /// The subscriptions that the consumer made when it last connected, one for each of its queues.
    pub fn subscriptions(&self) -> &[ConsumerId] {
        &self.subscriptions
    }

    /// When the current work began, and when it will end.
    pub fn work_span(&self) -> Option<(Micros, Micros)> {
        self.working.map(|(began, task_id)| (began, task_id.at))
    }
}

/// What a consumer tells the broker when it connects.
fn connection_settings(spec: &scenario::Consumer) -> impl PartialEq {
    (spec.prefetch, spec.global_prefetch, spec.ack, spec.exclusive, &spec.arguments, &spec.user, spec.start)
}

impl Simulation {
    /// Adds a consumer and returns its index. The caller must still [start](Self::start_consumer) it.
    pub(super) fn add_consumer(&mut self, spec: &scenario::Consumer) -> usize {
        let index = self.consumers.len();
        let client = self.add_client(Role::Consumer(index));
        self.consumers.push(Consumer {
            spec: Rc::new(spec.clone()),
            client,
            state: ConsumerState::Waiting,
            paused: false,
            received: 0,
            done: 0,
            failed: 0,
            lost: 0,
            busy: 0,
            waited: 0,
            removed: false,
            subscriptions: Vec::new(),
            jobs: VecDeque::new(),
            working: None,
            next_connect: None,
            turn: 0,
            rng: Rng::new(self.scenario.seed, &spec.key),
        });
        index
    }

    /// AMQP fixes prefetch and the ack mode when a consumer starts, so changing those reconnects it. Returns
    /// whether it must be started again.
    pub(super) fn change_consumer(&mut self, index: usize, spec: &scenario::Consumer, edit: &Edit) -> bool {
        let consumer = &mut self.consumers[index];
        let old = std::mem::replace(&mut consumer.spec, Rc::new(spec.clone()));
        if edit.reseeds() {
            consumer.rng = Rng::new(self.scenario.seed, &spec.key);
        }
        let is_connected = consumer.state == ConsumerState::Connected;
        let is_away = matches!(consumer.state, ConsumerState::Crashed | ConsumerState::Waiting);
        let same_terms = !edit.changes_version()
            && connection_settings(&old) == connection_settings(spec)
            && !edit.changes_permissions_of(spec.user.as_deref());
        let is_up_to_date = if is_connected {
            self.is_subscribed_as_written(index)
        } else {
            is_away && old.queues == spec.queues
        };
        let must_reconnect = edit.changes_behaviour && !(same_terms && is_up_to_date);
        if must_reconnect {
            self.disconnect_for_edit(index, ConsumerState::Waiting);
        } else if old.work != spec.work {
            self.restart_job(index);
        }
        must_reconnect
    }

    pub(super) fn remove_consumer(&mut self, index: usize) {
        self.disconnect_for_edit(index, ConsumerState::Crashed);
        self.consumers[index].removed = true;
    }

    pub(super) fn pause_consumer(&mut self, index: usize, paused: bool) {
        if std::mem::replace(&mut self.consumers[index].paused, paused) != paused {
            self.restart_job(index);
        }
    }
}
