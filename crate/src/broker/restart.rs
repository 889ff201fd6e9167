//! What survives a restart.

use super::{Broker, DropReason, QueueId, QueueType};

/// For each thing that a restart looks at.
const RESTART_EFFORT: usize = 32;

impl Broker {
    /// Exchanges and bindings all survive, transient ones too: RabbitMQ 4.2 stores them alike.
    pub(super) fn restart(&mut self) {
        let objects = self.consumers.len() + self.clients.len() + self.queues.len();
        self.charge(RESTART_EFFORT * (objects + self.ledger.totals.held() as usize));
        // Every connection goes at once, so none is sent what another gives back.
        for consumer in self.consumers.ids() {
            self.stop_consumer(consumer);
        }
        for client in self.clients.ids() {
            self.disconnect(client);
        }
        self.finish_instant();
        for id in self.queues.ids() {
            let queue = &self.queues[id];
            if queue.deleted || queue.kind != QueueType::Classic {
                self.retry_retained(id);
                continue;
            }
            if queue.durable {
                self.lose_transient_messages(id);
            } else {
                self.drop_ready(id, DropReason::LostOnRestart);
                self.remove_queue(id);
            }
        }
        self.restart_shovels();
    }

    fn lose_transient_messages(&mut self, id: QueueId) {
        let mut kept = Vec::new();
        while let Some(entry) = self.queues[id].ready.pop() {
            if entry.content.persistent {
                kept.push(entry);
            } else {
                self.count_in(id, |counters| counters.ready -= 1);
                self.discard(&entry, DropReason::LostOnRestart);
            }
        }
        self.queues[id].ready.refill(kept);
        self.touch(id);
        self.run_queue(id, true);
    }
}
