//! Deleting and purging queues. Neither dead-letters anything.

use super::{Entry, QueueType};
use crate::broker::access::Right;
use crate::broker::clock::Task;
use crate::broker::refusal::refuse;
use crate::broker::vhost::declared_name;
use crate::broker::{Broker, ClientId, DropReason, Notice, QueueId, Refusal};

impl Broker {
    pub(in crate::broker) fn delete_queue(
        &mut self,
        client: ClientId,
        name: &str,
        if_unused: bool,
        if_empty: bool,
    ) -> Result<u64, Refusal> {
        let name = declared_name(self.queue_name_for(client, name)?.to_owned())?;
        let vhost = self.vhost_of(client);
        let resource = vhost.queue(&name);
        self.check_access(client, Right::Configure, resource)?;
        let Some(id) = vhost.queues.get(&name) else { return Ok(0) };
        self.check_owner(client, id)?;
        let queue = &self.queues[id];
        // A stream does not count what it held.
        let ready = if queue.kind == QueueType::Stream { 0 } else { queue.counters.ready };
        match queue.kind {
            QueueType::Classic if if_empty && ready > 0 => {
                refuse!(PreconditionFailed, "{resource} not empty")
            }
            QueueType::Classic if if_unused && !queue.consumers.is_empty() => {
                refuse!(PreconditionFailed, "{resource} in use")
            }
            QueueType::Quorum if if_unused || if_empty => refuse!(
                NotImplemented,
                "cannot delete {resource}. queue.delete operations with {} flag set are not supported by quorum queues",
                if if_unused { "if-unused" } else { "if-empty" }
            ),
            _ => {
                self.remove_queue(id);
                Ok(ready)
            }
        }
    }

    pub(in crate::broker) fn purge_queue(&mut self, client: ClientId, name: &str) -> Result<u64, Refusal> {
        let id = self.readable_queue(client, name)?;
        if self.queues[id].kind == QueueType::Stream {
            return refuse!(
                NotImplemented,
                "queue.purge not supported by stream queues {}",
                self.queue_resource(id)
            );
        }
        let (ready, had_room) = (self.queues[id].counters.ready, self.queues[id].is_well_below_limit());
        self.drop_ready(id, DropReason::Purged);
        self.serve(id, had_room);
        Ok(ready)
    }

    pub(in crate::broker) fn drop_ready(&mut self, id: QueueId, reason: DropReason) {
        while let Some(entry) = self.take_ready(id) {
            self.discard(&entry, reason);
        }
        self.queues[id].ready.clear();
    }

    pub(in crate::broker) fn remove_queue(&mut self, id: QueueId) {
        if self.queues[id].deleted {
            return;
        }
        self.drop_ready(id, DropReason::QueueDeleted);
        self.detach_queue(id);
    }

    /// All of a deletion, except that the ready messages stay where they are.
    pub(super) fn detach_queue(&mut self, id: QueueId) {
        self.announce_deletion(id);
        self.drop_retained(id, DropReason::QueueDeleted);
        // Their delivery tags stay valid, and settling one does nothing.
        for client in self.clients.ids() {
            if self.queues[id].counters.unacked == 0 {
                break;
            }
            let held = self.unacked(client).map(|(_, entry)| entry).filter(|entry| entry.queue == id);
            for entry in held.cloned().collect::<Vec<Entry>>() {
                self.count_in(id, |counters| counters.unacked -= 1);
                self.discard(&entry, DropReason::QueueDeleted);
            }
        }
        let queue = &mut self.queues[id];
        (queue.deleted, queue.rotation, queue.active_consumer) = (true, Default::default(), None);
        self.vhosts[queue.vhost].queues.remove(&queue.name);
        for consumer in std::mem::take(&mut queue.consumers) {
            (self.consumers[consumer].cancelled, self.consumers[consumer].unacked) = (true, 0);
            match self.clients[self.consumers[consumer].client].shovel {
                Some(shovel) => self.clock.tasks.push_back(Task::ShovelCancelled(shovel, id)),
                None => self.outbox.push_back(Notice::Cancelled(consumer)),
            }
        }
        let bindings = queue.incoming.take();
        self.remove_bindings(&bindings);
    }
}
