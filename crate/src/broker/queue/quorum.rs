//! Quorum queues as a client sees them, after `rabbit_fifo`.

use std::rc::Rc;

use super::{Overflow, Queue};
use crate::broker::clock::Task;
use crate::broker::{Broker, ClientId, ConsumerId, DropReason, Message, MessageId, Place, QueueId};

#[derive(Clone, Default)]
pub(super) struct State {
    /// By client. A full queue does not refuse messages itself: it tells its publishers' channels to.
    publishers: Vec<Publisher>,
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
        within(self.settings.max_length, self.counters.ready)
            && within(self.settings.max_bytes, self.ready.bytes)
    }

    fn is_refusing(&self) -> bool {
        self.settings.overflow == Overflow::RejectPublish && self.exceeds_limit(0, 0)
    }

    pub(super) fn tell_publishers(&mut self, refused: bool) {
        self.quorum.publishers.iter_mut().for_each(|publisher| publisher.refused = refused);
    }

    fn refuses(&mut self, client: ClientId, channel: u32) -> bool {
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
    pub(super) fn quorum_arrive(
        &mut self,
        id: QueueId,
        message: MessageId,
        content: &Rc<Message>,
        publisher: Option<ClientId>,
    ) -> bool {
        if publisher
            .is_some_and(|client| self.queues[id].refuses(client, self.clients[client].channel.number))
        {
            self.turn_away(message, Place::Queue(id), DropReason::QueueFull);
            return false;
        }
        let had_room = self.queues[id].is_well_below_limit();
        let entry = self.admit(id, message, content);
        self.keep_ready(entry);
        self.quorum_run(id, had_room);
        true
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

    pub(in crate::broker) fn quorum_return_credit(&mut self, consumer: ConsumerId) {
        let due = std::mem::take(&mut self.consumers[consumer].credit_due);
        let id = self.consumers[consumer].queue;
        self.give_credit(consumer, due);
        self.quorum_run(id, self.queues[id].is_well_below_limit());
    }
}
