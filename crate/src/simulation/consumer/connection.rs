//! Connects, disconnects and reconnects consumers.

use super::{ConsumerInstance, ConsumerState};
use crate::broker::{Command, Consume, Refusal, Reply};
use crate::scenario::{AckMode, NodeKey, NodeKind};
use crate::simulation::Simulation;
use crate::simulation::instances::InstanceId;
use crate::simulation::scheduler::{Task, TaskId};
use crate::time::{Micros, SECOND};

/// A refused consumer waits at least this long before it tries again, even with `recover=0s`.
const MIN_RETRY: Micros = SECOND / 10;

impl Simulation {
    /// Connects the consumer now if its `start` time has come, and otherwise schedules the connection.
    pub(in crate::simulation) fn start_consumer(&mut self, id: InstanceId) {
        let start = self.consumers[id.stack()].spec.start;
        if start <= self.now() { self.connect(id) } else { self.plan_connect(id, start) }
    }

    /// The consumer's exclusive queues pass to the operator client, and keep their messages for their next consumer.
    /// Extra queues go with the connection.
    pub(in crate::simulation) fn disconnect_for_edit(&mut self, id: InstanceId, state: ConsumerState) {
        let consumer = &self.consumers[id];
        let (client, spec) = (consumer.client, self.consumers[id.stack()].spec.clone());
        for subscription in consumer.subscriptions.clone() {
            let queue = self.broker.consumer(subscription).queue;
            if self.broker.queue(queue).owner == Some(client)
                && self.extra_consumer_node(queue).is_none()
                && let Ok(operator) = self.operator(&spec.key.vhost, None)
            {
                self.broker.set_queue_owner(queue, Some(operator));
            }
        }
        self.close_connection(id, state);
    }

    pub(in crate::simulation) fn on_connect_due(&mut self, id: InstanceId, task_id: TaskId) {
        if self.consumers[id].next_connect == Some(task_id) {
            self.flush_answers(id);
            self.close_connection(id, ConsumerState::Waiting);
            self.connect(id);
        }
    }

    /// Crashes so many of the connected instances, or all.
    pub(in crate::simulation) fn crash_consumer(&mut self, index: usize, some: Option<usize>) {
        let crashing = self.consumers[index].instances.pick(index, some, ConsumerInstance::is_connected);
        crashing.iter().for_each(|id| self.flush_answers(*id));
        crashing.into_iter().for_each(|id| self.crash_instance(id));
    }

    pub(super) fn crash_instance(&mut self, id: InstanceId) {
        if self.consumers[id].is_connected() {
            self.close_connection(id, ConsumerState::Crashed);
            self.plan_connect(id, self.now() + self.consumers[id.stack()].spec.recover);
        }
    }

    /// Handles a restart of the broker, after which every consumer connects again.
    pub(in crate::simulation) fn lose_connections(&mut self) {
        for index in 0..self.consumers.len() {
            for id in self.consumers[index].instances.pick(index, None, ConsumerInstance::is_connected) {
                self.close_connection(id, ConsumerState::Waiting);
                self.lose_subscription(id);
            }
        }
    }

    /// Handles a cancel by the broker, after a deletion or a timeout. The consumer finishes its jobs and subscribes again later.
    pub(in crate::simulation) fn lose_subscription(&mut self, id: InstanceId) {
        self.plan_connect(id, self.now() + self.consumers[id.stack()].spec.recover.max(MIN_RETRY));
    }

    pub(in crate::simulation) fn refuse_consumer(&mut self, id: InstanceId, refusal: Refusal) {
        self.stop_if_limit(&refusal);
        self.close_connection(id, ConsumerState::Refused(refusal));
        self.lose_subscription(id);
    }

    /// Closes the connection. The consumer keeps its automatically acknowledged messages, unless it crashed. Acks
    /// that are still on the network are lost.
    pub(super) fn close_connection(&mut self, id: InstanceId, state: ConsumerState) {
        // Deliveries already sent must arrive first, or they would be taken for the next connection's.
        self.dispatch_notices();
        let consumer = &mut self.consumers[id];
        let held = consumer.jobs.len();
        self.guard.jobs -= consumer.answers.retain(|answer| answer.job.auto_acked);
        consumer.jobs.retain(|job| job.auto_acked);
        if state == ConsumerState::Crashed {
            std::mem::take(&mut consumer.jobs).iter().for_each(|job| self.lose_if_auto_acked(id, job));
        }
        let consumer = &mut self.consumers[id];
        self.guard.jobs -= (held - consumer.jobs.len()) as u64;
        (consumer.state, consumer.working, consumer.next_connect) = (state, None, None);
        let client = consumer.client;
        self.log_out(client);
        self.start_job(id);
    }

    pub(super) fn is_subscribed_as_written(&self, id: InstanceId) -> bool {
        let (spec, subscriptions) = (&self.consumers[id.stack()].spec, &self.consumers[id].subscriptions);
        let subscriptions = subscriptions.iter().map(|id| self.broker.consumer(*id));
        let mut live = subscriptions.filter(|subscription| !subscription.cancelled);
        let has_each = spec.queues.iter().all(|name| {
            let key = NodeKey::new(NodeKind::Queue, &spec.key.vhost, name);
            live.next().is_some_and(|subscription| self.is_queue_as_written(id, &key, subscription.queue))
        });
        has_each && live.next().is_none()
    }

    fn plan_connect(&mut self, id: InstanceId, at: Micros) {
        self.consumers[id].next_connect = Some(self.scheduler.schedule(at, Task::Connect(id)));
    }

    fn connect(&mut self, id: InstanceId) {
        self.consumers[id].state = ConsumerState::Connected;
        if let Err(refusal) = self.subscribe(id) {
            self.refuse_consumer(id, refusal);
        }
    }

    fn subscribe(&mut self, id: InstanceId) -> Result<(), Refusal> {
        self.consumers[id].subscriptions.clear();
        let (spec, client) = (self.consumers[id.stack()].spec.clone(), self.consumers[id].client);
        self.log_in(client, &spec.key.vhost, spec.user.as_deref())?;
        self.execute(client, Command::Qos { prefetch: spec.prefetch, global: false })?;
        if spec.global_prefetch > 0 {
            self.execute(client, Command::Qos { prefetch: spec.global_prefetch, global: true })?;
        }
        for (number, name) in spec.queues.iter().enumerate() {
            let queue = NodeKey::new(NodeKind::Queue, &spec.key.vhost, name);
            let consume = Consume {
                consumer: number.to_string(),
                queue: self.prepare_queue(id, &queue)?,
                auto_ack: spec.ack == AckMode::Auto,
                exclusive: spec.exclusive,
                arguments: spec.arguments.clone(),
            };
            if let Reply::Consumer(subscription) = self.execute(client, Command::Consume(consume))? {
                self.consumers[id].subscriptions.push(subscription);
            }
        }
        Ok(())
    }
}
