//! Exclusive and auto-delete queues. Each is deleted when its consumers leave and declared again when they return, as
//! an application declares what it uses on connecting.

use super::nodes::Declared;
use crate::broker::{ClientId, Command, Refusal};
use crate::scenario::{NodeKey, Queue, Scenario, in_order};
use crate::simulation::Simulation;

fn is_consumed(scenario: &Scenario, queue: &NodeKey) -> bool {
    scenario
        .consumers
        .iter()
        .any(|consumer| consumer.key.vhost == queue.vhost && consumer.queues.contains(&queue.name))
}

fn temporary<'a>(scenario: &'a Scenario, key: &NodeKey) -> Option<&'a Queue> {
    scenario.queues.iter().find(|queue| (queue.auto_delete || queue.exclusive) && queue.key == *key)
}

impl Simulation {
    fn charge_search(&mut self, lines: usize) -> Result<(), Refusal> {
        self.broker.charge(lines);
        self.check_effort()
    }

    /// Hands exclusive queues over to their consumers. They were declared at the start only so that the broker could
    /// check their lines.
    pub(in crate::simulation) fn leave_exclusive_queues_to_consumers(&mut self) {
        let scenario = self.scenario.clone();
        let subscriptions = scenario.consumers.iter().map(|consumer| 1 + consumer.queues.len()).sum();
        let exclusive: Vec<_> = scenario.queues.iter().filter(|queue| queue.exclusive).collect();
        for queue in in_order(&exclusive, |spec| &spec.key) {
            if self.owner(&queue.key).is_some_and(|owner| self.role(owner).is_none())
                && self.charge_search(subscriptions).is_ok()
                && is_consumed(&scenario, &queue.key)
            {
                self.remove(&queue.key);
            }
        }
    }

    pub(in crate::simulation) fn owner(&self, node: &NodeKey) -> Option<ClientId> {
        self.broker.queue(self.find_queue(node)?).owner
    }

    pub(in crate::simulation) fn restore_temporary_queue(
        &mut self,
        client: ClientId,
        key: &NodeKey,
    ) -> Result<(), Refusal> {
        if let Some(id) = self.find_queue(key) {
            // An edit has left the queue with the operator client.
            if self.broker.queue(id).owner.is_some_and(|owner| self.role(owner).is_none()) {
                self.broker.set_queue_owner(id, Some(client));
            }
            return Ok(());
        }
        let scenario = self.scenario.clone();
        self.charge_search(scenario.queues.len())?;
        temporary(&scenario, key).map_or(Ok(()), |queue| self.restore_queue(client, queue))
    }

    pub(super) fn restore_queue(&mut self, client: ClientId, queue: &Queue) -> Result<(), Refusal> {
        self.declare(client, &Declared::queue(queue))?;
        let name = self.broker_name(&queue.key).to_owned();
        self.restore_bindings(client, &queue.key, &name)
    }

    /// Gives the queue that the broker calls `name` the bindings of `key`, with the auto-delete exchanges that went
    /// with them. A binding that is refused does not keep the others from being made.
    pub(in crate::simulation) fn restore_bindings(
        &mut self,
        client: ClientId,
        key: &NodeKey,
        name: &str,
    ) -> Result<(), Refusal> {
        let scenario = self.scenario.clone();
        let owner = self.broker.queue_id(&key.vhost, name).and_then(|id| self.broker.queue(id).owner);
        let (mut unbound, mut outcome) = (vec![key], Ok(()));
        while let Some(node) = unbound.pop() {
            self.charge_search(scenario.bindings.len())?;
            let bindings: Vec<_> =
                scenario.bindings.iter().filter(|binding| binding.destination == *node).collect();
            for binding in in_order(&bindings, |binding| binding.identity()) {
                self.charge_search(scenario.exchanges.len())?;
                let source = binding.source_key();
                if let Some(exchange) =
                    scenario.exchanges.iter().find(|exchange| exchange.auto_delete && exchange.key == source)
                {
                    let was_gone = self.find(&source).is_none();
                    self.declare(client, &Declared::exchange(exchange))?;
                    unbound.extend(was_gone.then_some(&exchange.key));
                }
                outcome = outcome.and(if node == key {
                    let bind = Command::Bind(binding.declaration(name));
                    self.operate_through(owner, key, binding.user.as_deref(), bind)
                } else {
                    self.bind(binding)
                });
            }
        }
        outcome
    }
}
