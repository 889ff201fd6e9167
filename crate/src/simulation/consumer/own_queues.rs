//! Each instance of a consumer declares an exclusive, server-named queue for itself. The scenario's name stands for
//! the first instance's queue, and the others have extra queues with the same settings and bindings.

use crate::broker::{Command, QueueId, Refusal, Reply};
use crate::scenario::{self, NodeKey, NodeKind};
use crate::simulation::Simulation;
use crate::simulation::clients::Role;
use crate::simulation::instances::InstanceId;
use crate::simulation::topology::Declared;

impl Simulation {
    /// The queue's line, if this instance needs an extra queue in its place.
    fn extra_queue_spec(&self, id: InstanceId, key: &NodeKey) -> Option<&scenario::Queue> {
        if id.number() == 0 || !self.server_named.contains_key(key) {
            return None;
        }
        self.broker.charge(self.scenario.queues.len());
        self.scenario.queues.iter().find(|queue| queue.is_per_connection() && queue.key == *key)
    }

    /// Declares what an instance needs in order to consume from `key`, and gives the broker's name for the queue.
    pub(super) fn prepare_queue(&mut self, id: InstanceId, key: &NodeKey) -> Result<String, Refusal> {
        let client = self.consumers[id].client;
        if let Some(declare) = self.extra_queue_spec(id, key).map(|spec| Declared::queue(spec).command)
            && let Reply::Queue { id: queue, .. } = self.execute(client, declare)?
        {
            let name = self.broker.queue(queue).name.to_string();
            return self.restore_bindings(client, key, &name).map(|()| name);
        }
        self.restore_temporary_queue(client, key)?;
        Ok(self.broker_name(key).to_owned())
    }

    /// Whether `queue` is the one that this instance would consume from for `key`, if it connected now.
    pub(super) fn is_queue_as_written(&self, id: InstanceId, key: &NodeKey, queue: QueueId) -> bool {
        let Some(first) = self.find_queue(key) else { return false };
        if self.extra_queue_spec(id, key).is_none() {
            return queue == first;
        }
        self.extra_consumer_node(queue).as_ref() == Some(key)
            && self.broker.queue(queue).arguments == self.broker.queue(first).arguments
    }

    /// The node at which an extra queue is drawn, or one that went with an earlier connection of any instance.
    pub(in crate::simulation) fn extra_consumer_node(&self, queue: QueueId) -> Option<NodeKey> {
        let declared = self.broker.queue(queue);
        let Role::Consumer(id) = self.role(declared.owner?)? else { return None };
        if (id.number() == 0 && !declared.deleted) || !declared.name.starts_with("amq.gen-") {
            return None;
        }
        let spec = &self.consumers[id.stack()].spec;
        let place =
            self.consumers[id].subscriptions.iter().position(|&one| self.broker.consumer(one).queue == queue);
        // A queue that went with an earlier connection has no subscription left to tell its place.
        let names = spec.queues.iter().skip(place.unwrap_or(0));
        let mut nodes = names.map(|name| NodeKey::new(NodeKind::Queue, &spec.key.vhost, name));
        nodes
            .find(|node| self.server_named.contains_key(node))
            .filter(|_| self.server_named_node(queue).is_none())
    }

    /// The extra queues that a node has now.
    pub fn extra_queues(&self, node: &NodeKey) -> Vec<QueueId> {
        if !self.server_named.contains_key(node) {
            return Vec::new();
        }
        self.broker.charge(self.consumers.len());
        let readers = self.consumers().filter(|consumer| consumer.spec.queues.contains(&node.name));
        let subscriptions =
            readers.flat_map(|consumer| consumer.instances.iter()).flat_map(|one| &one.subscriptions);
        let live = subscriptions.map(|&one| self.broker.consumer(one)).filter(|one| !one.cancelled);
        live.map(|one| one.queue)
            .filter(|&queue| self.extra_consumer_node(queue).as_ref() == Some(node))
            .collect()
    }

    /// Runs the command that `command` makes of a queue's name on a node, and on each of its extra queues.
    pub(in crate::simulation) fn operate_on_each(
        &mut self,
        node: &NodeKey,
        user: Option<&str>,
        command: &dyn Fn(&str) -> Command,
    ) -> Result<(), Refusal> {
        let mut outcome = self.operate_on(node, user, command(self.broker_name(node)));
        for id in self.extra_queues(node) {
            let queue = self.broker.queue(id);
            outcome = outcome.and(self.operate_through(queue.owner, node, user, command(&queue.name)));
        }
        outcome
    }
}
