//! Taking a queue out of the topology and putting it back, with its messages. AMQP has no such thing: it lets
//! an edit change a queue's type, or pass through a declaration that is refused, and lose nothing.

use super::expiry::Timers;
use super::ready::{Order, Ready};
use super::{QueueType, generated_name};
use crate::broker::{Broker, ClientId, DropReason, QueueDeclare, QueueId};

impl Broker {
    /// The queue counts as deleted, but its ready messages are kept, and nothing happens to them.
    pub(crate) fn suspend_queue(&mut self, id: QueueId) {
        self.detach_queue(id);
        self.set_queue_owner(id, None);
        self.queues[id].timers = Timers::default();
        self.finish_instant();
    }

    /// Brings a suspended queue back. `declare` must be complete and valid for `kind`, and its name free.
    pub(crate) fn resume_queue(
        &mut self,
        id: QueueId,
        kind: QueueType,
        owner: Option<ClientId>,
        declare: QueueDeclare,
    ) {
        let timers = Timers::starting_at(self.now());
        let queue = &mut self.queues[id];
        queue.name = match &*declare.name {
            "" => generated_name("amq.gen", id.index()).into(),
            name => name.into(),
        };
        (queue.deleted, queue.timers, queue.exclusive_consumer, queue.lingering) = (false, timers, None, 0);
        if std::mem::replace(&mut queue.kind, kind) != kind {
            let mut waiting: Vec<_> = std::iter::from_fn(|| queue.ready.pop()).collect();
            let order = match kind {
                QueueType::Quorum => Order::Quorum,
                _ => Order::Classic { max_priority: 0 },
            };
            (queue.ready, queue.log, queue.settings) =
                (Ready::new(order), Default::default(), Default::default());
            if kind == QueueType::Stream {
                waiting.sort_by_key(|entry| entry.copy);
                queue.start_log(&mut waiting);
            }
            waiting.into_iter().for_each(|entry| queue.ready.push(entry));
        }
        self.vhosts[queue.vhost].queues.insert(queue.name.clone(), id);
        self.set_queue_owner(id, owner);
        self.redefine_queue(id, declare);
        self.finish_instant();
    }

    /// Drops the messages of a suspended queue that will not come back.
    pub(crate) fn discard_suspended_queue(&mut self, id: QueueId) {
        self.drop_ready(id, DropReason::QueueDeleted);
    }

    /// Hands an exclusive queue to another connection.
    pub(crate) fn set_queue_owner(&mut self, id: QueueId, owner: Option<ClientId>) {
        if let Some(previous) = std::mem::replace(&mut self.queues[id].owner, owner) {
            self.clients[previous].exclusive_queues.retain(|&queue| queue != id);
        }
        if let Some(owner) = owner {
            self.clients[owner].exclusive_queues.push(id);
        }
    }
}
