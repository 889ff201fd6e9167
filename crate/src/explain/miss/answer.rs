//! Chooses among the three answers: the message arrives, is blocked at a hop, or has no way to the queue.

use super::hop::how;
use super::key_test::KeyTest;
use super::words;
use crate::broker::{Destination, Hop, QueueId, Via};
use crate::explain::explanation::Explanation;
use crate::explain::shown;
use crate::scenario::NodeKey;

impl KeyTest<'_> {
    pub fn explain(&self, queue: &NodeKey) -> Explanation {
        let broker = self.broker;
        match broker.queue_id(&queue.vhost, &queue.name) {
            Some(id) => self.explain_id(id),
            None => Explanation::miss(shown::name(&queue.name), words::no_such_queue()),
        }
    }

    /// The queue that the message comes nearest to without reaching it.
    pub fn nearest_miss(&self) -> Option<NodeKey> {
        self.nearest_queue().map(|(_, queue)| shown::node(self.broker, Destination::Queue(queue)))
    }

    /// For a queue that the scenario calls `node`, though the broker may have made up its own name for it.
    pub fn explain_as(&self, queue: QueueId, node: &NodeKey) -> Explanation {
        self.explain_id(queue).about(node)
    }

    pub(in crate::explain) fn explain_id(&self, queue: QueueId) -> Explanation {
        let mut explanation = match self.hop_to(Destination::Queue(queue)) {
            Some(hop) => self.arrival(hop),
            None => self
                .nearest_obstacle(queue)
                .map_or_else(|| self.unconnected(queue), |obstacle| self.blocked(queue, obstacle)),
        };
        explanation
            .notes
            .extend(self.delayed_by.map(|id| words::after_delay(shown::exchange(self.broker, id))));
        explanation
    }

    fn arrival(&self, hop: Hop) -> Explanation {
        let (broker, content) = (self.broker, &self.content);
        let comparison = if let Via::Binding(id) = hop.via { self.compare(broker.binding(id)) } else { None };
        let cause = words::from_exchange(shown::exchange(broker, hop.from), how(broker, hop, content));
        Explanation { comparison, ..Explanation::hit(shown::destination(broker, hop.to), cause) }
    }
}
