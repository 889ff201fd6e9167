//! Taking a queue out of the topology and putting it back, with its messages. AMQP has no such thing: it lets
//! an edit change a queue's type, or pass through a declaration that is refused, and lose nothing.

use super::dispatch::Machine;
use super::driver::Timers;
use super::{QueueType, generated_name};
use crate::broker::ids::Id;
use crate::broker::{Broker, ClientId, QueueDeclare, QueueId};

impl Broker {
    /// The queue counts as deleted, but its ready messages are kept, and nothing happens to them.
    pub(crate) fn suspend_queue(&mut self, id: QueueId) {
        self.detach_queue(id);
        self.set_queue_owner(id, None);
        self.queues[id].timers = Timers::default();
        self.finish_instant();
    }

    /// Brings a suspended queue back, in the vhost of `client`. `declare` must be complete and valid for `kind`,
    /// and its name free.
    pub(crate) fn resume_queue(
        &mut self,
        id: QueueId,
        client: ClientId,
        kind: QueueType,
        declare: QueueDeclare,
    ) {
        let timers = Timers::starting_at(self.now());
        let owner = declare.exclusive.then_some(client);
        let queue = &mut self.queues[id];
        queue.vhost = self.clients[client].vhost;
        queue.name = match &*declare.name {
            "" => generated_name("amq.gen", id.age_rank()).into(),
            name => name.into(),
        };
        (queue.deleted, queue.timers, queue.version) = (false, timers, self.version);
        if std::mem::replace(&mut queue.kind, kind) != kind {
            let waiting = queue.ready_messages().cloned().collect();
            (queue.machine, queue.settings) = (Machine::new(kind), Default::default());
            queue.machine.adopt(waiting);
        }
        self.vhosts[queue.vhost].queues.insert(queue.name.clone(), id);
        self.forget_routes();
        self.set_queue_owner(id, owner);
        self.redefine_queue(id, declare);
        self.finish_instant();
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
