//! The interface of a queue type, after `rabbit_queue_type`: a command goes in, and effects come out.
//!
//! A machine owns its messages and decides who gets them. It knows nothing of exchanges, counters or events.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{Entry, Queue, Settings};
use crate::broker::clock::{Moment, Task};
use crate::broker::ids::Registry;
use crate::broker::refusal::Resource;
use crate::broker::version::Rules;
use crate::broker::{
    Client, ClientId, Consume, Consumer, ConsumerId, CopyId, DeathReason, DropReason, Message, MessageId,
    QueueId, Refusal, Settlement,
};
use crate::time::Micros;

/// What a delivery shows of the message's earlier ones. A count of zero is not shown.
#[derive(Clone, Copy, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Redelivery {
    pub redelivered: bool,
    pub delivery_count: u32,
    pub acquired_count: u32,
}

/// What a client asks for, where a type may refuse it.
pub(in crate::broker) enum Operation<'a> {
    /// With the channel's prefetch.
    Consume(&'a Consume, u16),
    Get,
    Purge,
    Delete {
        if_unused: bool,
        if_empty: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::broker) enum Departure {
    Cancel,
    ChannelClosed,
}

/// A client and the generation of its channel.
pub(in crate::broker) type ChannelId = (ClientId, u32);

pub(in crate::broker) type Consumers = Registry<ConsumerId, Consumer>;
pub(in crate::broker) type Clients = Registry<ClientId, Client>;

pub(in crate::broker) trait QueueMachine {
    fn check(&self, operation: Operation, queue: &Queue, resource: Resource) -> Result<(), Refusal>;
    fn ready_count(&self) -> u64;
    /// In the order of delivery.
    fn ready(&self) -> Box<dyn Iterator<Item = &Entry> + '_>;
    /// As `queue.declare` reports it, given how many are subscribed.
    fn consumer_count(&self, subscribed: usize) -> u64;

    fn active_consumer(&self) -> Option<ConsumerId> {
        None
    }

    /// The highest priority among the consumers that it takes to have room.
    fn top_priority_with_room(&self, _: &Consumers) -> Option<i64> {
        None
    }

    /// Whether it has room for a message. Dead letters have no publisher.
    fn accepts(&mut self, content: &Message, publisher: Option<ChannelId>, settings: &Settings) -> bool;

    /// The message as this type would keep it.
    fn stored_form(&self, content: &Rc<Message>) -> Rc<Message> {
        content.clone()
    }

    /// The consumer that takes a new message at once, so that it is never stored, as in `attempt_delivery` of
    /// `rabbit_amqqueue_process`. If there is none, [`enqueue`](Self::enqueue) follows.
    fn attempt_delivery(&mut self, _: &mut Consumers, _: &Clients) -> Option<ConsumerId> {
        None
    }

    fn enqueue(&mut self, entry: Entry, context: &mut Context);
    fn subscribe(&mut self, consumer: ConsumerId, consume: &Consume, context: &mut Context);
    fn unsubscribe(&mut self, consumer: ConsumerId, departure: Departure, context: &mut Context);
    fn add_credit(&mut self, consumer: ConsumerId, credit: u32, context: &mut Context);
    /// Takes the next message for a `get`.
    fn dequeue(&mut self, auto_ack: bool, context: &Context) -> Option<(Entry, Redelivery)>;
    /// Takes an ack if all that follows from it is that the consumer has room again. If not, [`settle`](Self::settle)
    /// follows.
    fn attempt_ack(&mut self, _: ConsumerId, _: &mut Consumer) -> bool {
        false
    }

    fn settle(&mut self, entry: Entry, settled: Settled, context: &mut Context);
    /// Takes back a message whose channel has closed.
    fn take_back(&mut self, entry: Entry, client: ClientId, context: &mut Context);

    /// Takes back a message whose consumer has timed out, and stops serving that consumer.
    fn time_out(&mut self, entry: Entry, client: ClientId, context: &mut Context) {
        self.take_back(entry, client, context);
    }

    /// Serves a consumer again after [`time_out`](Self::time_out).
    fn resume(&mut self, _: ConsumerId, _: &mut Context) {}
    /// Sends consumers what they have room for.
    fn serve(&mut self, context: &mut Context);

    /// As `serve`, after a change that may have left the queue over its limit or with an expired head.
    fn refresh(&mut self, context: &mut Context) {
        self.serve(context);
    }

    /// The timer of [`Effect::WatchExpiry`] has fired.
    fn expire(&mut self, _: &mut Context) {}
    /// The context has the new settings, which apply to the messages that already wait too.
    fn reconfigure(&mut self, old: &Settings, context: &mut Context);
    /// The broker has restarted.
    fn recover(&mut self, _: &mut Context) {}

    /// What `queue.purge` would report.
    fn purge_count(&self, _: &Rules) -> u64 {
        self.ready_count()
    }

    fn purge(&mut self, reason: DropReason, context: &mut Context);

    /// The queue is deleted or suspended. It forgets its clients, and keeps only its ready messages.
    fn detach(&mut self, _name: &Rc<str>, _: &mut Context) {}
    /// Takes over the ready messages of a queue of another type, before it has any of its own.
    fn adopt(&mut self, entries: Vec<Entry>);

    /// Notes that a channel reads from it. False if channels keep no state for this type.
    fn note_reader(&mut self, _: ChannelId) -> bool {
        false
    }

    /// Forgets the clients that no longer exist.
    fn retain_clients(&mut self, _exists: &dyn Fn(ClientId) -> bool) {}
}

#[derive(Clone, Copy)]
pub(in crate::broker) struct Settled {
    pub client: ClientId,
    pub settlement: Settlement,
    /// False if more of the same consumer's deliveries follow in the same command.
    pub ends_batch: bool,
}

/// What the broker must do for a machine, in order.
#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) enum Effect {
    /// With an offset, the entry is a stream's and the consumer gets a copy of its own.
    Deliver {
        entry: Entry,
        consumer: ConsumerId,
        redelivery: Redelivery,
        stream_offset: Option<u64>,
    },
    Requeued {
        copy: CopyId,
        message: MessageId,
        client: ClientId,
        consumer: Option<ConsumerId>,
    },
    /// A requeued copy is held back, and counts as delayed.
    DelayRetry {
        copy: CopyId,
        message: MessageId,
        until: Micros,
    },
    EndRetryDelay,
    DeadLetter(Entry, DeathReason),
    Drop(Entry, DropReason),
    /// A dead letter has become pending, and counts as unacked.
    HoldPending,
    DropPending(Entry, DropReason),
    /// At this moment a message at the head expires, or a delayed retry is due.
    WatchExpiry(Moment),
    /// The queue was used, which puts off `x-expires`.
    Used,
    Schedule(Task),
    /// Work to charge to the budget.
    Charge(usize),
    /// A delivery was held back because the broker holds all the copies that it may.
    OutOfRoom,
}

/// What a machine may see of the broker while it runs one command.
pub(in crate::broker) struct Context<'a> {
    pub queue: QueueId,
    pub moment: Moment,
    /// How long after 1970 time zero is.
    pub epoch: Micros,
    pub rules: &'static Rules,
    pub settings: &'a Settings,
    pub single_active: bool,
    /// The queue's consumers, oldest first.
    pub subscribed: &'a [ConsumerId],
    pub consumers: &'a mut Consumers,
    /// For the state that a channel shares between queues, such as its global prefetch.
    pub clients: &'a mut Clients,
    /// How many more copies the broker may hold.
    pub room: u64,
    pub effects: &'a mut VecDeque<Effect>,
}

impl Context<'_> {
    #[inline]
    pub fn emit(&mut self, effect: Effect) {
        self.effects.push_back(effect);
    }

    /// Uses up one of the consumer's credit at once, so that the machine's next choice sees it.
    #[inline(always)]
    pub fn deliver(&mut self, id: ConsumerId, entry: Entry, redelivery: Redelivery) {
        let consumer = &mut self.consumers[id];
        consumer.use_credit(self.clients);
        let stream_offset = consumer.stream_offset;
        self.emit(Effect::Deliver { entry, consumer: id, redelivery, stream_offset });
    }

    pub fn requeued(&mut self, entry: &Entry, client: ClientId) {
        let &Entry { copy, message, consumer, .. } = entry;
        self.emit(Effect::Requeued { copy, message, client, consumer });
    }

    #[inline]
    pub fn has_expired(&self, entry: &Entry) -> bool {
        (entry.deadline, entry.message) <= self.moment
    }

    #[inline]
    pub fn watch_expiry(&mut self, head: Option<&Entry>) {
        if let Some(due) = head.and_then(|head| Some((head.expires_at()?, head.message))) {
            self.emit(Effect::WatchExpiry(due));
        }
    }
}
