//! Connects, disconnects and reconnects consumers.

use super::ConsumerState;
use crate::broker::{Command, Consume, Destination, Refusal, Reply};
use crate::scenario::{AckMode, NodeKey, NodeKind};
use crate::simulation::Simulation;
use crate::simulation::scheduler::{Task, TaskId};
use crate::time::{Micros, SECOND};

/// A refused consumer waits at least this long before it tries again, even with `recover=0s`.
const MIN_RETRY: Micros = SECOND / 10;

impl Simulation {
    /// Connects the consumer now if its `start` time has come, and otherwise schedules the connection.
    pub(in crate::simulation) fn start_consumer(&mut self, index: usize) {
        let start = self.consumers[index].spec.start;
        if start <= self.now() { self.connect(index) } else { self.plan_connect(index, start) }
    }

    /// The consumer's exclusive queues pass to the operator client, and keep their messages for their next consumer.
    pub(in crate::simulation) fn disconnect_for_edit(&mut self, index: usize, state: ConsumerState) {
        let consumer = &self.consumers[index];
        let (client, spec) = (consumer.client, consumer.spec.clone());
        for subscription in consumer.subscriptions.clone() {
            let queue = self.broker.consumer(subscription).queue;
            if self.broker.queue(queue).owner == Some(client)
                && let Ok(operator) = self.operator(&spec.key.vhost, None)
            {
                self.broker.set_queue_owner(queue, Some(operator));
            }
        }
        self.close_connection(index, state);
    }

    pub(in crate::simulation) fn on_connect_due(&mut self, index: usize, task_id: TaskId) {
        if self.consumers[index].next_connect == Some(task_id) {
            self.close_connection(index, ConsumerState::Waiting);
            self.connect(index);
        }
    }

    pub(in crate::simulation) fn crash_consumer(&mut self, index: usize) {
        if self.consumers[index].state == ConsumerState::Connected {
            self.close_connection(index, ConsumerState::Crashed);
            self.plan_connect(index, self.now() + self.consumers[index].spec.recover);
        }
    }

    /// Handles a restart of the broker, after which every consumer connects again.
    pub(in crate::simulation) fn lose_connections(&mut self) {
        for index in 0..self.consumers.len() {
            if self.consumers[index].state == ConsumerState::Connected {
                self.close_connection(index, ConsumerState::Waiting);
                self.lose_subscription(index);
            }
        }
    }

    /// Handles a cancel by the broker, after a deletion or a timeout. The consumer finishes its jobs and subscribes again later.
    pub(in crate::simulation) fn lose_subscription(&mut self, index: usize) {
        self.plan_connect(index, self.now() + self.consumers[index].spec.recover.max(MIN_RETRY));
    }

    pub(in crate::simulation) fn refuse_consumer(&mut self, index: usize, refusal: Refusal) {
        self.stop_if_limit(&refusal);
        self.close_connection(index, ConsumerState::Refused(refusal));
        self.lose_subscription(index);
    }

    /// Closes the connection. The consumer keeps its automatically acknowledged messages, unless it crashed.
    pub(super) fn close_connection(&mut self, index: usize, state: ConsumerState) {
        // Deliveries already sent must arrive first, or they would be taken for the next connection's.
        self.dispatch_notices();
        let consumer = &mut self.consumers[index];
        let held = consumer.jobs.len();
        consumer.jobs.retain(|job| job.auto_acked);
        if state == ConsumerState::Crashed {
            std::mem::take(&mut consumer.jobs).iter().for_each(|job| self.lose_if_auto_acked(index, job));
        }
        let consumer = &mut self.consumers[index];
        self.guard.jobs -= (held - consumer.jobs.len()) as u64;
        (consumer.state, consumer.working, consumer.next_connect) = (state, None, None);
        let client = consumer.client;
        self.log_out(client);
        self.start_job(index);
    }

    pub(super) fn is_subscribed_as_written(&self, index: usize) -> bool {
        let consumer = &self.consumers[index];
        let subscriptions = consumer.subscriptions.iter().map(|id| self.broker.consumer(*id));
        let live = subscriptions.filter(|subscription| !subscription.cancelled);
        let written = consumer
            .spec
            .queues
            .iter()
            .map(|name| self.find(&NodeKey::new(NodeKind::Queue, &consumer.spec.key.vhost, name)));
        live.map(|subscription| Some(Destination::Queue(subscription.queue))).eq(written)
    }

    fn plan_connect(&mut self, index: usize, at: Micros) {
        self.consumers[index].next_connect = Some(self.scheduler.schedule(at, Task::Connect(index as u32)));
    }

    fn connect(&mut self, index: usize) {
        self.consumers[index].state = ConsumerState::Connected;
        if let Err(refusal) = self.subscribe(index) {
            self.refuse_consumer(index, refusal);
        }
    }

    fn subscribe(&mut self, index: usize) -> Result<(), Refusal> {
        let consumer = &mut self.consumers[index];
        consumer.subscriptions.clear();
        let (spec, client) = (consumer.spec.clone(), consumer.client);
        self.log_in(client, &spec.key.vhost, spec.user.as_deref())?;
        self.execute(client, Command::Qos { prefetch: spec.prefetch, global: false })?;
        if spec.global_prefetch > 0 {
            self.execute(client, Command::Qos { prefetch: spec.global_prefetch, global: true })?;
        }
        for (number, name) in spec.queues.iter().enumerate() {
            let queue = NodeKey::new(NodeKind::Queue, &spec.key.vhost, name);
            self.restore_temporary_queue(client, &queue)?;
            let consume = Consume {
                consumer: number.to_string(),
                queue: self.broker_name(&queue).to_owned(),
                auto_ack: spec.ack == AckMode::Auto,
                exclusive: spec.exclusive,
                arguments: spec.arguments.clone(),
            };
            if let Reply::Consumer(id) = self.execute(client, Command::Consume(consume))? {
                self.consumers[index].subscriptions.push(id);
            }
        }
        Ok(())
    }
}
