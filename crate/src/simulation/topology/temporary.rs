//! Exclusive and auto-delete queues. Each goes with its consumers and comes back with them, as it does
//! when an app declares what it uses on connecting.

use super::bindings::identity;
use super::nodes::Declared;
use crate::broker::{ClientId, Destination, Refusal};
use crate::scenario::{NodeKey, Queue, Scenario};
use crate::simulation::Simulation;
use crate::simulation::update::sorted;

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
    /// They were declared with the rest only so that the broker could judge their lines.
    pub(super) fn leave_exclusive_queues_to_consumers(&mut self) {
        let scenario = self.scenario.clone();
        let exclusive: Vec<_> = scenario.queues.iter().filter(|queue| queue.exclusive).collect();
        for queue in sorted(&exclusive, |a, b| a.key.cmp(&b.key)) {
            if self.owner(&queue.key).is_some_and(|owner| self.role(owner).is_none())
                && is_consumed(&scenario, &queue.key)
            {
                self.remove(&queue.key);
            }
        }
    }

    /// Whether a queue is gone only until a consumer connects.
    pub(super) fn awaits_consumer(&self, queue: &NodeKey) -> bool {
        self.find(queue).is_none() && temporary(&self.scenario, queue).is_some()
    }

    pub(in crate::simulation) fn owner(&self, node: &NodeKey) -> Option<ClientId> {
        if let Destination::Queue(id) = self.find(node)? { self.broker.queue(id).owner } else { None }
    }

    pub(in crate::simulation) fn restore_temporary_queue(
        &mut self,
        client: ClientId,
        key: &NodeKey,
    ) -> Result<(), Refusal> {
        let scenario = self.scenario.clone();
        let Some(queue) = self.find(key).is_none().then(|| temporary(&scenario, key)).flatten() else {
            return Ok(());
        };
        self.declare(client, &Declared::queue(queue))?;
        let bindings: Vec<_> =
            scenario.bindings.iter().filter(|binding| binding.destination == *key).collect();
        for binding in sorted(&bindings, |a, b| identity(a).cmp(&identity(b))) {
            let source = binding.source_key();
            if let Some(exchange) =
                scenario.exchanges.iter().find(|exchange| exchange.auto_delete && exchange.key == source)
            {
                self.declare(client, &Declared::exchange(exchange))?;
            }
            self.bind(binding)?;
        }
        Ok(())
    }
}
