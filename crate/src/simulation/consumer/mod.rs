//! Consumers. Each instance works on one message at a time, in the order in which they reached it.

mod answer;
mod connection;
mod own_queues;
mod republish;
mod work;

use std::collections::VecDeque;
use std::rc::Rc;

use super::Simulation;
use super::clients::Role;
use super::instances::{InstanceId, Instances};
use super::network::InFlight;
use super::rng::Rng;
use super::scheduler::TaskId;
use super::update::Edit;
use crate::broker::{ClientId, ConsumerId, Delivery, QueueId, Refusal};
use crate::scenario;
use crate::time::Micros;

/// One `consumer` line. Its counts are the sums over its instances.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Consumer {
    pub spec: Rc<scenario::Consumer>,
    pub instances: Instances<ConsumerInstance>,
    /// The whole stack is paused, and so is any instance that joins it.
    pub paused: bool,
    /// Deliveries that the broker has sent it, some of which may still be on the network.
    pub received: u64,
    /// Messages whose work succeeded.
    pub done: u64,
    pub failed: u64,
    /// Messages that were acknowledged automatically and then failed or were lost in a crash. The broker counts them
    /// as acked.
    pub lost: u64,
    pub replies: u64,
    /// Its mandatory forwards, retries and replies that reached no queue.
    pub returned: u64,
    /// Time spent on finished jobs.
    pub busy: Micros,
    /// The time that finished jobs waited at the consumer before their work began.
    pub waited: Micros,
    /// The time that its instances had run for, together, when it was last scaled; and when that was.
    scaled: (Micros, Micros),
    pub(super) removed: bool,
    rng: Rng,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct ConsumerInstance {
    pub client: ClientId,
    pub state: ConsumerState,
    /// A paused instance stays connected and keeps its unacknowledged messages.
    pub paused: bool,
    pub received: u64,
    pub done: u64,
    subscriptions: Vec<ConsumerId>,
    jobs: VecDeque<Job>,
    /// The times at which the work on the first job begins and will end.
    working: Option<(Micros, TaskId)>,
    answers: InFlight<JobAnswer>,
    next_connect: Option<TaskId>,
    turn: u64,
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
    /// This lies ahead while the delivery is on the network.
    pub received_at: Micros,
    /// The message was acknowledged automatically, so the broker no longer has it.
    pub auto_acked: bool,
}

/// The outcome of a job's work. The ack, and whatever the consumer publishes, take effect when it reaches the broker.
#[derive(Clone, Debug, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct JobAnswer {
    pub job: Job,
    pub failed: bool,
    /// The failure has taken the instance down, so it starts no other job.
    is_fatal: bool,
}

impl Consumer {
    /// The first instance's client, by which the whole stack is known.
    pub fn client(&self) -> ClientId {
        self.instances.ever()[0].client
    }

    /// Why the broker has turned an instance away, if it has.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.instances.iter().find_map(|instance| match &instance.state {
            ConsumerState::Refused(refusal) => Some(refusal),
            _ => None,
        })
    }

    /// The deliveries that have reached it by `now`.
    pub fn received_by(&self, now: Micros) -> u64 {
        let on_network = |instance: &ConsumerInstance| {
            instance.jobs.len() - instance.jobs.partition_point(|job| job.received_at <= now)
        };
        self.received - self.instances.iter().map(on_network).sum::<usize>() as u64
    }

    /// The time that its instances have run for, together, since its `start`.
    pub fn instance_time(&self, now: Micros) -> Micros {
        let (earlier, since) = self.scaled;
        let length = now.saturating_sub(since.max(self.spec.start));
        earlier.saturating_add(length.saturating_mul(self.instances.len() as u64))
    }
}

impl ConsumerInstance {
    fn new(client: ClientId) -> Self {
        Self {
            client,
            state: ConsumerState::Waiting,
            paused: false,
            received: 0,
            done: 0,
            subscriptions: Vec::new(),
            jobs: VecDeque::new(),
            working: None,
            answers: InFlight::default(),
            next_connect: None,
            turn: 0,
        }
    }

    /// Its jobs, with the current one first. Deliveries that it has left unanswered are only in
    /// [`Broker::unacked`](crate::broker::Broker::unacked).
    pub fn jobs(&self) -> &VecDeque<Job> {
        &self.jobs
    }

    /// The outcomes that are on their way to the broker, oldest first.
    pub fn answers(&self) -> impl ExactSizeIterator<Item = &JobAnswer> {
        self.answers.iter()
    }

    /// Every job whose outcome the broker has yet to hear, oldest first.
    pub fn unanswered(&self) -> impl Iterator<Item = &Job> {
        self.answers().map(|answer| &answer.job).chain(&self.jobs)
    }

    pub fn unanswered_count(&self) -> usize {
        self.answers().len() + self.jobs.len()
    }

    /// The subscriptions that it made when it last connected, one for each of its queues.
    pub fn subscriptions(&self) -> &[ConsumerId] {
        &self.subscriptions
    }

    /// When the current work begins, and when it will end. It has not begun while its message is on the network.
    pub fn work_span(&self) -> Option<(Micros, Micros)> {
        self.working.map(|(began, task_id)| (began, task_id.at))
    }

    pub fn is_connected(&self) -> bool {
        self.state == ConsumerState::Connected
    }
}

/// What a consumer tells the broker when it connects.
fn connection_settings(spec: &scenario::Consumer) -> impl PartialEq {
    (spec.prefetch, spec.global_prefetch, spec.ack, spec.exclusive, &spec.arguments, &spec.user, spec.start)
}

impl Simulation {
    /// Adds a consumer and returns its instances. The caller must still [start](Self::start_consumer) them.
    pub(super) fn add_consumer(&mut self, spec: &scenario::Consumer) -> Vec<InstanceId> {
        let index = self.consumers.len();
        let client = self.add_client(Role::Consumer(InstanceId::new(index, 0)));
        self.consumers.push(Consumer {
            spec: Rc::new(spec.clone()),
            instances: Instances::new(ConsumerInstance::new(client)),
            paused: false,
            received: 0,
            done: 0,
            failed: 0,
            lost: 0,
            replies: 0,
            returned: 0,
            busy: 0,
            waited: 0,
            scaled: (0, 0),
            removed: false,
            rng: Rng::new(self.scenario.seed, &spec.key),
        });
        self.scale_consumer(index, spec.instances)
    }

    /// The last instances leave, or new ones are returned for the caller to [start](Self::start_consumer).
    pub(super) fn scale_consumer(&mut self, index: usize, count: usize) -> Vec<InstanceId> {
        let before = self.consumers[index].instances.len();
        let leaving = (count..before).map(|number| InstanceId::new(index, number));
        leaving.clone().for_each(|id| self.flush_answers(id));
        leaving.rev().for_each(|id| self.disconnect_for_edit(id, ConsumerState::Crashed));
        for number in self.consumers[index].instances.ever().len()..count {
            if !self.guard.add_instance() {
                break;
            }
            let client = self.add_client(Role::Consumer(InstanceId::new(index, number)));
            self.broker.count_as(client, self.consumers[index].client());
            self.consumers[index].instances.push_spare(ConsumerInstance::new(client));
        }
        let (now, consumer) = (self.now(), &mut self.consumers[index]);
        consumer.scaled = (consumer.instance_time(now), now);
        consumer.instances.set_running(count);
        for instance in consumer.instances.iter_mut().skip(before) {
            (instance.state, instance.paused) = (ConsumerState::Waiting, consumer.paused);
        }
        consumer.instances.ids(index).skip(before).collect()
    }

    /// AMQP fixes prefetch and the ack mode when a consumer starts, so changing those reconnects it. Returns the
    /// instances that must be started again.
    pub(super) fn change_consumer(
        &mut self,
        index: usize,
        spec: &scenario::Consumer,
        edit: &Edit,
    ) -> Vec<InstanceId> {
        let consumer = &mut self.consumers[index];
        let old = std::mem::replace(&mut consumer.spec, Rc::new(spec.clone()));
        if edit.reseeds() {
            consumer.rng = Rng::new(self.scenario.seed, &spec.key);
        }
        let same_terms = !edit.changes_version()
            && connection_settings(&old) == connection_settings(spec)
            && !edit.changes_permissions_of(spec.user.as_deref());
        let mut reconnecting = Vec::new();
        for id in consumer.instances.ids(index) {
            let is_up_to_date = match self.consumers[id].state {
                ConsumerState::Connected => self.is_subscribed_as_written(id),
                ConsumerState::Crashed | ConsumerState::Waiting => old.queues == spec.queues,
                ConsumerState::Refused(_) => false,
            };
            if edit.changes_behaviour && !(same_terms && is_up_to_date) {
                self.flush_answers(id);
                self.disconnect_for_edit(id, ConsumerState::Waiting);
                reconnecting.push(id);
            } else if (&old.work, old.spread) != (&spec.work, spec.spread) {
                self.restart_job(id);
            }
        }
        reconnecting
    }

    pub(super) fn remove_consumer(&mut self, index: usize) {
        self.scale_consumer(index, 0);
        self.consumers[index].removed = true;
    }

    pub(super) fn pause_consumer(&mut self, index: usize, some: Option<usize>, paused: bool) {
        let consumer = &mut self.consumers[index];
        consumer.paused = paused && (consumer.paused || some.is_none());
        for id in consumer.instances.pick(index, some, |instance| instance.paused != paused) {
            self.consumers[id].paused = paused;
            self.restart_job(id);
        }
    }
}
