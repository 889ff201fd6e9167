//! A queue that is lost and declared again is a new queue to the broker, but the same one to its user.

use rustc_hash::FxHashMap;

use super::{QueueSample, Simulation};
use crate::broker::{Destination, QueueId};
use crate::scenario::NodeKey;

/// For each queue that replaced another, the summed counts of all the queues before it.
pub(super) type ReplacedQueues = FxHashMap<QueueId, QueueSample>;

impl Simulation {
    /// The broker's queue for a node, or the last one that it had if the queue is gone.
    pub fn latest_queue(&self, node: &NodeKey) -> Option<QueueId> {
        self.find_queue(node).or_else(|| {
            let (vhost, name) = (self.broker.vhost_id(&node.vhost)?, self.broker_name(node));
            self.broker.destinations_ever().rev().find_map(|destination| match destination {
                Destination::Queue(id) => {
                    let queue = self.broker.queue(id);
                    (queue.vhost == vhost && *queue.name == *name).then_some(id)
                }
                Destination::Exchange(_) => None,
            })
        })
    }

    /// A queue's counts together with those of the queues that it replaced, under the id of the first.
    pub fn queue_totals(&self, id: QueueId) -> QueueSample {
        let (own, pending) = (&self.broker.queue(id).counters, self.broker.queue(id).pending_dead_letters());
        let earlier = self.replaced_queues.get(&id);
        let total = |count: u64, of: fn(&QueueSample) -> u64| count + earlier.map_or(0, of);
        QueueSample {
            id: earlier.map_or(id, |earlier| earlier.id),
            ready: own.ready,
            unacked: own.unacked - pending,
            pending,
            enqueued: total(own.enqueued, |earlier| earlier.enqueued),
            acked: total(own.acked, |earlier| earlier.acked),
            dead_lettered: total(own.dead_lettered, |earlier| earlier.dead_lettered),
            requeued: total(own.requeued, |earlier| earlier.requeued),
        }
    }

    pub(super) fn carry_over_totals(&mut self, previous: QueueId, next: QueueId) {
        let totals = self.queue_totals(previous);
        self.replaced_queues.remove(&previous);
        self.replaced_queues.insert(next, totals);
    }
}
