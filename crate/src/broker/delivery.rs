//! Handing a copy to a client, and settling it.

use std::cmp::Reverse;
use std::rc::Rc;

use super::clock::Task;
use super::queue::{Operation, Redelivery, Settled};
use super::unacked::Held;
use super::{
    Broker, Client, ClientId, Consumer, ConsumerId, CopyId, Entry, EventKind, Message, MessageId, Publish,
    Queue, Refusal, ShovelId,
};
use crate::time::Micros;
use crate::value::{Table, Value};

/// What the broker sends a client without being asked.
#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum Notice {
    Delivery(ConsumerId, Delivery),
    /// Its queue was deleted, or it has [timed out](Consumer::timed_out).
    Cancelled(ConsumerId),
    /// A mandatory message of a transaction that the client has just committed reached no queue.
    Returned(ClientId, Rc<Message>),
    /// A consumer timeout has closed the client's channel.
    ChannelClosed(ClientId, Box<Refusal>),
}

#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct Delivery {
    pub tag: u64,
    pub copy: CopyId,
    pub message: MessageId,
    pub redelivered: bool,
    pub content: Rc<Message>,
    /// A quorum queue's `x-delivery-count`, or zero.
    pub delivery_count: u32,
    /// A quorum queue's `x-acquired-count`, or zero.
    pub acquired_count: u32,
    pub stream_offset: Option<u64>,
    /// When the copy first entered its queue.
    pub enqueued_at: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum Settlement {
    Ack,
    /// `basic.nack` with requeue.
    Requeue,
    /// `basic.reject` with requeue.
    RejectRequeue,
    /// `basic.nack` without requeue: the message is dead-lettered or dropped.
    Nack,
    /// `basic.reject` without requeue: the message is dead-lettered or dropped.
    Reject,
}

/// The two AMQP methods that turn a delivery down. Only RabbitMQ 4.3 tells them apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub enum NegativeAck {
    Nack,
    #[default]
    Reject,
}

impl Notice {
    /// The channel that it is for.
    #[inline]
    pub fn client(&self, broker: &Broker) -> ClientId {
        match *self {
            Self::Delivery(id, _) | Self::Cancelled(id) => broker.consumer(id).client,
            Self::ChannelClosed(client, _) | Self::Returned(client, _) => client,
        }
    }
}

impl Settlement {
    pub fn negative(method: NegativeAck, requeue: bool) -> Self {
        match (method, requeue) {
            (NegativeAck::Nack, true) => Self::Requeue,
            (NegativeAck::Nack, false) => Self::Nack,
            (NegativeAck::Reject, true) => Self::RejectRequeue,
            (NegativeAck::Reject, false) => Self::Reject,
        }
    }

    /// The same outcome by this method. An ack stays an ack.
    pub fn by(self, method: NegativeAck) -> Self {
        if self == Self::Ack { self } else { Self::negative(method, self.requeues()) }
    }

    pub fn requeues(self) -> bool {
        matches!(self, Self::Requeue | Self::RejectRequeue)
    }

    pub(super) fn is_reject(self) -> bool {
        matches!(self, Self::Reject | Self::RejectRequeue)
    }
}

impl Delivery {
    /// Every header that the client sees.
    pub fn headers(&self) -> Table {
        self.with_queue_headers(self.content.headers_with_deaths())
    }

    /// The message as AMQP carries it to the client.
    pub fn to_publish(&self) -> Publish {
        let mut publish = self.content.to_publish_with(self.with_queue_headers(self.content.wire_headers()));
        if self.stream_offset.is_some() {
            // A stream keeps it as AMQP 1.0, which has only a flag for durability, and no cluster id.
            publish.delivery_mode = Some(1 + u8::from(publish.persistent));
            publish.properties.cluster_id = None;
        }
        publish
    }

    fn with_queue_headers(&self, mut headers: Table) -> Table {
        for (name, count) in
            [("x-delivery-count", self.delivery_count), ("x-acquired-count", self.acquired_count)]
        {
            if count > 0 {
                headers.insert(name, Value::Integer(count.into()));
            }
        }
        if let Some(offset) = self.stream_offset {
            headers.insert("x-stream-offset", Value::Integer(offset as i64));
        }
        headers
    }
}

impl Broker {
    #[inline]
    pub fn has_notices(&self) -> bool {
        !self.outbox.is_empty()
    }

    /// The oldest notice not yet taken.
    #[inline(always)]
    pub fn next_notice(&mut self) -> Option<Notice> {
        self.outbox.pop_front()
    }

    #[inline(always)]
    pub(super) fn send(
        &mut self,
        id: ConsumerId,
        mut entry: Entry,
        redelivery: Redelivery,
        stream_offset: Option<u64>,
    ) {
        let Consumer { client, auto_ack, takes_direct_replies, timeout, .. } = self.consumers[id];
        entry.consumer = Some(id);
        let (mut delivery, shovel) = self.deliver(client, entry, redelivery, auto_ack, timeout);
        delivery.stream_offset = stream_offset;
        if takes_direct_replies && !self.version.rules().routes_direct_replies {
            // It shows the channel's next tag, and leaves that for another delivery.
            self.clients[client].channel.last_tag -= 1;
        }
        match shovel {
            Some(shovel) => self.clock.tasks.push_back(Task::Shovel(shovel, id, Box::new(delivery))),
            None => self.outbox.push_back(Notice::Delivery(id, delivery)),
        }
    }

    /// The next message, and how many are left.
    pub(super) fn get(
        &mut self,
        client: ClientId,
        name: &str,
        auto_ack: bool,
    ) -> Result<(Option<Delivery>, u64), Refusal> {
        let id = self.readable_queue(client, name)?;
        self.check_operation(id, Operation::Get)?;
        self.note_reader(client, id)?;
        self.touch(id);
        let next = self.on_queue(id, |machine, context| machine.dequeue(auto_ack, context));
        let delivery = next.map(|(entry, redelivery)| {
            let timeout = self.queues[id].settings.consumer_timeout;
            self.deliver(client, Entry { consumer: None, ..entry }, redelivery, auto_ack, timeout).0
        });
        self.on_queue(id, |machine, context| machine.refresh(context));
        Ok((delivery, self.queues[id].counters.ready))
    }

    /// Also gives the shovel that reads through this client, if one does.
    #[inline(always)]
    fn deliver(
        &mut self,
        client: ClientId,
        entry: Entry,
        redelivery: Redelivery,
        auto_ack: bool,
        timeout: Option<Micros>,
    ) -> (Delivery, Option<ShovelId>) {
        let Entry { copy, message, queue, consumer, enqueued_at, .. } = entry;
        let Redelivery { redelivered, delivery_count, acquired_count } = redelivery;
        let (now, deadline, content) = (self.now(), self.delivery_deadline(timeout), entry.content.clone());
        let Client { ref mut channel, shovel, timeout_check, .. } = self.clients[client];
        channel.wake(now);
        channel.last_tag += 1;
        let tag = channel.last_tag;
        // Warren's shovels never time out.
        let deadline = if shovel.is_some() { Micros::MAX } else { deadline };
        if !auto_ack {
            channel.unacked.push(Held { tag, entry, since: now, deadline, is_settled: false });
            if deadline < timeout_check {
                self.watch_deliveries(client, deadline);
            }
        }
        self.count_in(queue, |counters| {
            counters.delivered += 1;
            *if auto_ack { &mut counters.acked } else { &mut counters.unacked } += 1;
        });
        self.trace(message, || {
            let content = content.clone();
            EventKind::Delivered { copy, queue, client, consumer, tag, redelivered, acquired_count, content }
        });
        if auto_ack {
            self.trace(message, || EventKind::Acked { copy, queue, client, consumer });
        }
        let delivery = Delivery {
            tag,
            copy,
            message,
            redelivered,
            content,
            delivery_count,
            acquired_count,
            stream_offset: None,
            enqueued_at,
        };
        (delivery, shovel)
    }

    /// Settles one delivery. An unknown tag closes the channel.
    pub fn settle(&mut self, client: ClientId, tag: u64, settlement: Settlement) -> Result<(), Refusal> {
        self.on_channel(client, |broker| broker.settle_tag(client, tag, settlement))
    }

    #[inline(always)]
    fn settle_tag(&mut self, client: ClientId, tag: u64, settlement: Settlement) -> Result<(), Refusal> {
        let channel = &mut self.clients[client].channel;
        if channel.is_transactional() {
            return self.settle_on_commit(client, tag, false, settlement);
        }
        let was_full = channel.is_globally_full();
        match channel.unacked.remove(tag) {
            Some(entry) => {
                channel.release_prefetch(&entry);
                self.settle_entry(entry, Settled { client, settlement, ends_batch: true })
            }
            None if channel.timed_out.contains_key(&tag) => self.settle_timed_out(client, tag..=tag),
            None => return Err(Refusal::UnknownDeliveryTag { tag }),
        }
        if was_full {
            self.resume_channel(client);
        }
        Ok(())
    }

    pub(super) fn settle_tags(
        &mut self,
        client: ClientId,
        tag: u64,
        multiple: bool,
        settlement: Settlement,
    ) -> Result<(), Refusal> {
        let channel = &mut self.clients[client].channel;
        if !multiple {
            return self.settle_tag(client, tag, settlement);
        } else if channel.is_transactional() {
            return self.settle_on_commit(client, tag, multiple, settlement);
        }
        let was_full = channel.is_globally_full();
        let entry = channel.unacked.remove(tag);
        if entry.is_none() && tag != 0 && !channel.timed_out.contains_key(&tag) {
            return Err(Refusal::UnknownDeliveryTag { tag });
        }
        let last = if tag == 0 { u64::MAX } else { tag };
        let mut held = channel.unacked.remove_below(last);
        held.extend(entry.map(|entry| (tag, entry)));
        self.settle_in_batches(client, held, settlement);
        self.settle_timed_out(client, 0..=last);
        if was_full {
            self.resume_channel(client);
        }
        Ok(())
    }

    /// `basic.recover`, which does not wait for a commit.
    pub(super) fn recover(&mut self, client: ClientId, requeue: bool) -> Result<(), Refusal> {
        if !requeue {
            return Err(Refusal::RecoverWithoutRequeue);
        }
        let tags: Vec<_> = self.clients[client].channel.unacked.unsettled().map(|held| held.tag).collect();
        self.settle_listed(client, &tags, Settlement::Requeue);
        self.settle_timed_out(client, 0..=u64::MAX);
        Ok(())
    }

    /// Settles these deliveries together, as one command with `multiple` would. The tags are in rising order.
    pub(super) fn settle_listed(&mut self, client: ClientId, tags: &[u64], settlement: Settlement) {
        let channel = &mut self.clients[client].channel;
        let was_full = channel.is_globally_full();
        let held = tags.iter().filter_map(|&tag| Some((tag, channel.unacked.remove(tag)?))).collect();
        self.settle_in_batches(client, held, settlement);
        if was_full {
            self.resume_channel(client);
        }
    }

    /// The channel sends one batch for each queue and consumer tag, in order of their names.
    fn settle_in_batches(&mut self, client: ClientId, mut held: Vec<(u64, Entry)>, settlement: Settlement) {
        crate::sort::by_key(&mut held, |(_, entry)| {
            let queue = &self.queues[entry.queue];
            // Within a batch, a priority queue dead-letters its highest priority first.
            let most = entry.consumer.and(queue.settings.max_priority);
            let priority = most.map(|most| entry.content.priority.unwrap_or(0).min(most));
            (&queue.name, entry.consumer.map(|id| &self.consumers[id].tag), Reverse(priority))
        });
        let mut entries = held.into_iter().map(|(_, entry)| entry).peekable();
        while let Some(entry) = entries.next() {
            let ends_batch =
                entry.consumer.is_none() || entries.peek().is_none_or(|next| next.consumer != entry.consumer);
            self.clients[client].channel.release_prefetch(&entry);
            self.settle_entry(entry, Settled { client, settlement, ends_batch });
        }
    }

    #[inline(always)]
    fn settle_entry(&mut self, entry: Entry, settled: Settled) {
        let (&Entry { copy, queue, consumer, .. }, client) = (&entry, settled.client);
        let is_ack = settled.settlement == Settlement::Ack;
        if !self.release(&entry, is_ack) {
            return;
        }
        if is_ack {
            self.trace(entry.message, || EventKind::Acked { copy, queue, client, consumer });
            let Queue { machine, links, .. } = &mut self.queues[queue];
            if links.is_empty() && consumer.is_some_and(|id| machine.attempt_ack(id, &mut self.consumers[id]))
            {
                return;
            }
        }
        self.on_queue(queue, |machine, context| machine.settle(entry, settled, context));
    }

    /// Returns what a closed channel held. A quorum queue goes consumer by consumer, and takes each `get` for a
    /// consumer whose tag is the delivery tag as text.
    pub(super) fn take_back(&mut self, client: ClientId, mut held: Vec<(u64, Entry)>) {
        let by_tag = self.version.rules().returns_by_tag;
        crate::sort::by_key(&mut held, |(tag, entry)| {
            let name: Option<Rc<str>> = match entry.consumer {
                Some(id) => by_tag.then(|| self.consumers[id].tag.clone()),
                None => Some(tag.to_string().into()),
            };
            (entry.queue, name, entry.consumer)
        });
        let mut entries = held.into_iter().map(|(_, entry)| entry).peekable();
        while let Some(entry) = entries.next() {
            let queue = entry.queue;
            if self.release(&entry, false) {
                self.on_queue(queue, |machine, context| machine.take_back(entry, client, context));
            }
            if entries.peek().is_none_or(|next| next.queue != queue) && !self.queues[queue].is_abandoned() {
                self.on_queue(queue, |machine, context| machine.refresh(context));
            }
        }
    }

    /// Stops counting a copy as unacked. False if it was already dropped with its queue.
    #[inline]
    pub(super) fn release(&mut self, entry: &Entry, is_ack: bool) -> bool {
        let queue = &mut self.queues[entry.queue];
        if queue.deleted {
            return false;
        }
        for counters in [&mut queue.counters, &mut self.ledger.totals] {
            counters.unacked -= 1;
            counters.acked += u64::from(is_ack);
        }
        if let Some(consumer) = entry.consumer {
            self.consumers[consumer].unacked -= 1;
        }
        true
    }
}
