//! A producer's subscription to its replies: in a queue of the scenario, in one of its own, or by direct reply-to.

use crate::broker::{
    ClientId, Command, Consume, ConsumerId, Notice, Place, QueueDeclare, QueueId, REPLY_TO, Refusal, Reply,
};
use crate::scenario::{self, NodeKey, NodeKind};
use crate::simulation::Simulation;
use crate::simulation::clients::Role;
use crate::simulation::instances::InstanceId;
use crate::simulation::scheduler::Task;

const CONSUMER_TAG: &str = "replies";

impl Simulation {
    /// Subscribes unless the instance is subscribed already, and gives the `reply_to` for its requests.
    pub(super) fn listen(&mut self, id: InstanceId) -> Result<String, Refusal> {
        let subscription = self.subscription(id).map_or_else(|| self.subscribe_to_replies(id), Ok)?;
        let queue = self.broker.queue(self.broker.consumer(subscription).queue);
        Ok(if queue.is_reply_queue() { REPLY_TO } else { &queue.name }.to_owned())
    }

    fn subscription(&self, id: InstanceId) -> Option<ConsumerId> {
        self.producers[id].subscription.filter(|&subscription| !self.broker.consumer(subscription).cancelled)
    }

    fn subscribe_to_replies(&mut self, id: InstanceId) -> Result<ConsumerId, Refusal> {
        let key = reply_node(&self.producers[id.stack()].spec);
        let queue = if key.name == REPLY_TO { key.name } else { self.declare_reply_queue(id, &key)? };
        let consume =
            Consume { consumer: CONSUMER_TAG.to_owned(), queue, auto_ack: true, ..Consume::default() };
        let Reply::Consumer(subscription) =
            self.execute(self.producers[id].client, Command::Consume(consume))?
        else {
            unreachable!("the broker answers a consume with its consumer")
        };
        self.producers[id].subscription = Some(subscription);
        Ok(subscription)
    }

    /// Gives the broker's name for it. Each connection that declares an exclusive, server-named queue gets its own.
    fn declare_reply_queue(&mut self, id: InstanceId, key: &NodeKey) -> Result<String, Refusal> {
        let (client, scenario) = (self.producers[id].client, self.scenario.clone());
        // A refusal closes the channel, and leaves the connection its queue.
        let earlier =
            self.producers[id].subscription.map(|subscription| self.broker.consumer(subscription).queue);
        if let Some(queue) =
            earlier.filter(|&queue| self.is_extra_reply_queue(queue) && !self.broker.queue(queue).deleted)
        {
            return Ok(self.broker.queue(queue).name.to_string());
        }
        let is_taken = self.owner(key).is_some_and(|owner| owner != client && self.role(owner).is_some());
        if is_taken
            && let Some(spec) = scenario.queues.iter().find(|queue| queue.server_named && queue.key == *key)
        {
            self.broker.charge(scenario.queues.len());
            let declare = QueueDeclare { name: String::new(), ..spec.declaration() };
            if let Reply::Queue { id, .. } = self.execute(client, Command::QueueDeclare(declare))? {
                return Ok(self.broker.queue(id).name.to_string());
            }
        }
        self.restore_temporary_queue(client, key)?;
        Ok(self.broker_name(key).to_owned())
    }

    /// The producer's instance that owns a queue.
    fn owning_producer(&self, queue: QueueId) -> Option<InstanceId> {
        if let Role::Producer(id) = self.role(self.broker.queue(queue).owner?)? { Some(id) } else { None }
    }

    /// Whether it is a server-named reply queue beside the one that the scenario's name stands for.
    fn is_extra_reply_queue(&self, queue: QueueId) -> bool {
        self.owning_producer(queue).is_some()
            && self.broker.queue(queue).name.starts_with("amq.gen-")
            && self.server_named_node(queue).is_none()
    }

    /// The node at which an extra reply queue is drawn, together with the first.
    pub(in crate::simulation) fn extra_reply_node(&self, queue: QueueId) -> Option<NodeKey> {
        let owner = self.owning_producer(queue).filter(|_| self.is_extra_reply_queue(queue))?;
        Some(reply_node(&self.producers[owner.stack()].spec))
    }

    /// Whether a queue is there only for one connection, and so is no part of the topology.
    pub fn is_private_queue(&self, queue: QueueId) -> bool {
        self.broker.queue(queue).is_reply_queue()
            || self.is_extra_reply_queue(queue)
            || self.extra_consumer_node(queue).is_some()
    }

    /// The client whose direct replies pass through `queue`.
    pub fn direct_reply_client(&self, queue: QueueId) -> Option<ClientId> {
        Some(self.broker.queue(queue)).filter(|queue| queue.is_reply_queue())?.owner
    }

    pub(in crate::simulation) fn notify_producer(&mut self, id: InstanceId, notice: Notice) {
        match notice {
            Notice::Delivery(_, delivery) => self.send_reply(id, delivery.message, delivery.content),
            _ => self.plan_listen(id),
        }
    }

    /// An instance that has lost its subscription makes it again after `recover`, or with its next request.
    pub(super) fn plan_listen(&mut self, id: InstanceId) {
        if self.producers[id].requests.has_begun() && self.subscription(id).is_none() {
            let at = self.now().saturating_add(self.producers[id.stack()].spec.recover);
            self.scheduler.schedule(at, Task::Listen(id));
        }
    }

    /// Follows a restart of the broker.
    pub(in crate::simulation) fn lose_reply_subscriptions(&mut self) {
        for index in 0..self.producers.len() {
            self.producers[index].instances.ids(index).for_each(|id| self.plan_listen(id));
        }
    }

    /// Subscribes again, if the instance is running and has made requests.
    pub(in crate::simulation) fn listen_again(&mut self, id: InstanceId) {
        let (producer, instance) = (&self.producers[id.stack()], &self.producers[id]);
        let is_running =
            !producer.removed && id.number() < producer.instances.len() && !instance.is_crashed(self.now());
        if is_running
            && producer.awaits_replies
            && instance.requests.has_begun()
            && self.ensure_logged_in(id, self.producers[id].client)
            && let Err(refusal) = self.listen(id)
        {
            self.stop_if_limit(&refusal);
            self.producers[id.stack()].refusal = Some(refusal);
        }
    }

    /// Brings an instance in line with an edit of its producer or of its reply queue.
    pub(super) fn update_listening(&mut self, id: InstanceId) {
        let producer = &self.producers[id.stack()];
        if !producer.awaits_replies {
            self.abandon_requests(id);
            return self.stop_listening(id);
        }
        let (key, subscription) = (reply_node(&producer.spec), self.subscription(id));
        let is_as_written = |queue| match self.broker.queue(queue).is_reply_queue() {
            true => key.name == REPLY_TO,
            false if self.is_extra_reply_queue(queue) => {
                self.scenario.queues.iter().any(|spec| spec.is_per_connection() && spec.key == key)
            }
            false => self.node_at(Place::Queue(queue)).as_ref() == Some(&key),
        };
        if !subscription.is_some_and(|subscription| is_as_written(self.broker.consumer(subscription).queue)) {
            self.stop_listening(id);
            self.listen_again(id);
        }
        self.plan_timeout(id);
    }

    /// Unsubscribes for an edit. An exclusive queue of the scenario passes to the operator client, and so stays.
    pub(in crate::simulation) fn stop_listening(&mut self, id: InstanceId) {
        let Some(queue) = self.subscription(id).map(|subscription| self.broker.consumer(subscription).queue)
        else {
            return;
        };
        let (client, vhost) = (self.producers[id].client, self.producers[id.stack()].spec.key.vhost.clone());
        self.producers[id].subscription = None;
        // Neither command can be refused to the queue's own connection, but by permissions that an edit took away.
        let _ = self.execute(client, Command::Cancel { consumer: CONSUMER_TAG.to_owned() });
        if self.is_extra_reply_queue(queue) {
            let name = self.broker.queue(queue).name.to_string();
            let _ = self.execute(client, Command::QueueDelete { name, if_unused: false, if_empty: false });
        } else if self.owning_producer(queue) == Some(id)
            && !self.broker.queue(queue).deleted
            && let Ok(operator) = self.operator(&vhost, None)
        {
            self.broker.set_queue_owner(queue, Some(operator));
        }
    }
}

fn reply_node(spec: &scenario::Producer) -> NodeKey {
    NodeKey::new(NodeKind::Queue, &spec.key.vhost, spec.messages.reply_to.as_deref().unwrap_or_default())
}
