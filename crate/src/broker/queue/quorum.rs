//! Quorum queues as a client sees them, after `rabbit_fifo`.

use std::rc::Rc;

use super::{Overflow, Queue, QueueType};
use crate::broker::clock::Task;
use crate::broker::{Broker, ClientId, ConsumerId, Message, MessageId, QueueId, Refusal};

#[derive(Clone, Default)]
pub(super) struct State {
    /// By client. A full queue does not refuse messages itself: it tells its publishers' channels to.
    publishers: Vec<Publisher>,
    /// The channels that have read from it, as client and number.
    readers: Vec<(ClientId, u32)>,
    /// The active consumer gets no more, and gives way to a higher priority once it has settled all.
    pub handing_over: bool,
}

#[derive(Clone, Copy)]
struct Publisher {
    client: ClientId,
    channel: u32,
    refused: bool,
}

impl Queue {
    /// Publishers are let back in when a quorum queue falls to 80% of its limits.
    #[inline]
    pub(in crate::broker) fn is_well_below_limit(&self) -> bool {
        let within = |limit: Option<u64>, size| limit.is_none_or(|limit| size <= limit - limit.div_ceil(5));
        within(self.settings.max_length, self.length()) && within(self.settings.max_bytes, self.bytes())
    }

    fn is_refusing(&self) -> bool {
        self.settings.overflow == Overflow::RejectPublish && self.exceeds_limit(0, 0)
    }

    pub(super) fn tell_publishers(&mut self, refused: bool) {
        self.quorum.publishers.iter_mut().for_each(|publisher| publisher.refused = refused);
    }

    /// Whether a channel has been told to refuse. Asking makes it known to the queue.
    pub(super) fn refuses(&mut self, client: ClientId, channel: u32) -> bool {
        let newcomer = Publisher { client, channel, refused: self.is_refusing() };
        let publishers = &mut self.quorum.publishers;
        let place = publishers.partition_point(|publisher| publisher.client < client);
        match publishers.get_mut(place).filter(|known| known.client == client) {
            Some(known) if known.channel == channel => return known.refused,
            Some(known) => *known = newcomer,
            None => publishers.insert(place, newcomer),
        }
        newcomer.refused
    }
}

impl Broker {
    pub(super) fn quorum_arrive(&mut self, id: QueueId, message: MessageId, content: &Rc<Message>) {
        let had_room = self.queues[id].is_well_below_limit();
        let entry = self.admit(id, message, content);
        self.keep_ready(entry);
        self.quorum_run(id, had_room);
    }

    /// What follows every change: expire, deliver, then see to the limits.
    pub(super) fn quorum_run(&mut self, id: QueueId, had_room: bool) {
        if self.queues[id].single_active {
            self.quorum_activate(id);
        }
        loop {
            self.expire_head(id, true);
            if self.queues[id].counters.ready == 0 {
                break;
            }
            let Some(consumer) = self.quorum_next_consumer(id) else { break };
            let Some(entry) = self.take_ready(id) else { break };
            self.send(consumer, entry);
            self.give_credit(consumer, 0);
            let receiver = &mut self.consumers[consumer];
            if receiver.auto_ack {
                receiver.credit_due += 1;
                if receiver.credit_due == 1 {
                    self.clock.tasks.push_back(Task::ReturnCredit(consumer));
                }
            }
        }
        self.drop_head(id);
        let queue = &mut self.queues[id];
        if queue.is_refusing() {
            queue.tell_publishers(true);
        } else if !had_room
            && queue.settings.overflow == Overflow::RejectPublish
            && queue.is_well_below_limit()
        {
            queue.tell_publishers(false);
        }
        self.watch_head(id);
    }

    fn quorum_next_consumer(&mut self, id: QueueId) -> Option<ConsumerId> {
        let queue = &mut self.queues[id];
        if queue.single_active {
            return queue
                .active_consumer
                .filter(|&active| !queue.quorum.handing_over && self.consumers[active].credit > 0);
        }
        let next = queue.rotation.take_first()?;
        self.consumers[next].in_rotation = false;
        Some(next)
    }

    fn quorum_activate(&mut self, id: QueueId) {
        let queue = &mut self.queues[id];
        if let Some(active_id) = queue.active_consumer {
            let active = &self.consumers[active_id];
            let outranked =
                queue.rotation.first().is_some_and(|next| self.consumers[next].priority > active.priority);
            queue.quorum.handing_over |= outranked;
            if !queue.quorum.handing_over || active.unacked + active.credit_due > 0 {
                return;
            }
            queue.rotation.join_by_age(active.priority, active_id);
        }
        queue.quorum.handing_over = false;
        queue.active_consumer = queue.rotation.take_first();
    }

    /// A channel keeps its state for a quorum queue by name. If it was not told of the queue's deletion, it
    /// crashes on reading a queue of another type under that name.
    pub(in crate::broker) fn note_reader(&mut self, client: ClientId, id: QueueId) -> Result<(), Refusal> {
        let (channel, queue) = (&self.clients[client].channel, &mut self.queues[id]);
        if queue.kind != QueueType::Quorum {
            return if channel.stale_queues.contains(&queue.name) {
                Err(Refusal::internal_error())
            } else {
                Ok(())
            };
        }
        let readers = &mut queue.quorum.readers;
        match readers.binary_search_by_key(&client, |reader| reader.0) {
            Ok(place) => readers[place].1 = channel.number,
            Err(place) => readers.insert(place, (client, channel.number)),
        }
        Ok(())
    }

    /// Only publishers, consumers and those that hold a message hear that a quorum queue is deleted.
    pub(super) fn announce_deletion(&mut self, id: QueueId) {
        let State { publishers, readers, .. } = std::mem::take(&mut self.queues[id].quorum);
        let queue = &self.queues[id];
        for (client, number) in readers {
            let channel = &mut self.clients[client].channel;
            let consumes = channel.consumers.iter().any(|&consumer| self.consumers[consumer].queue == id);
            channel.stale_queues.retain(|name| *name != queue.name);
            if channel.number == number
                && !consumes
                && channel.unacked.values().all(|entry| entry.queue != id)
            {
                channel.stale_queues.push(queue.name.clone());
            }
        }
        for publisher in publishers {
            let channel = &mut self.clients[publisher.client].channel;
            channel.stale_queues.retain(|name| *name != queue.name || channel.number != publisher.channel);
        }
    }

    pub(in crate::broker) fn quorum_return_credit(&mut self, consumer: ConsumerId) {
        let due = std::mem::take(&mut self.consumers[consumer].credit_due);
        let id = self.consumers[consumer].queue;
        self.give_credit(consumer, due);
        self.quorum_run(id, self.queues[id].is_well_below_limit());
    }
}
