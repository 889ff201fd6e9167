//! Classic queues, after `rabbit_amqqueue_process` and `rabbit_queue_consumers`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::machine::{
    ChannelId, Clients, Consumers, Context, Departure, Effect, Operation, QueueMachine, Redelivery, Settled,
};
use super::rotation::Rotation;
use super::{Entry, Overflow, Queue, Settings, Size};
use crate::broker::refusal::Resource;
use crate::broker::{
    ClientId, Consume, Consumer, ConsumerId, CopyId, DeathReason, DropReason, Message, Refusal, Settlement,
};

const UNLIMITED_CREDIT: u64 = u64::MAX / 2;

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Classic {
    max_priority: u8,
    /// By priority.
    lanes: Vec<VecDeque<Entry>>,
    /// A returned message takes its old place, which is ahead of its priority's lane.
    #[borsh(
        serialize_with = "crate::snapshot::write_by_priority",
        deserialize_with = "crate::snapshot::read_by_priority"
    )]
    returned: BTreeMap<(Reverse<u8>, CopyId), Entry>,
    size: Size,
    rotation: Rotation,
    exclusive_consumer: Option<ConsumerId>,
    /// New messages go straight to the active consumer, but the backlog waits for a requeue, a consumer that comes or
    /// is lost, or the active one filling up.
    is_stalled: bool,
}

impl Classic {
    fn priority(&self, entry: &Entry) -> u8 {
        entry.content.priority.unwrap_or(0).min(self.max_priority)
    }

    fn put_back(&mut self, entry: Entry) {
        self.size.add(&entry);
        self.returned.insert((Reverse(self.priority(&entry)), entry.copy), entry);
    }

    /// The lane whose front is the head of the queue. `None` if the head is a returned message, or there is none.
    #[inline]
    fn head_lane(&self) -> Option<usize> {
        let lane = self.lanes.iter().rposition(|lane| !lane.is_empty())?;
        self.returned
            .keys()
            .next()
            .is_none_or(|(Reverse(priority), _)| usize::from(*priority) < lane)
            .then_some(lane)
    }

    #[inline]
    fn head(&self) -> Option<&Entry> {
        self.head_lane().map_or_else(|| self.returned.values().next(), |lane| self.lanes[lane].front())
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry> {
        let entry = match self.head_lane() {
            Some(lane) => self.lanes[lane].pop_front()?,
            None => self.returned.pop_first()?.1,
        };
        self.size.remove(&entry);
        Some(entry)
    }

    fn take_all(&mut self) -> Vec<Entry> {
        std::iter::from_fn(|| self.pop()).collect()
    }

    /// A full consumer leaves the rotation only when its turn comes, so an early ack keeps its place.
    #[inline(always)]
    fn next_consumer(&mut self, consumers: &mut Consumers, clients: &Clients) -> Option<ConsumerId> {
        let has_room = |consumer: &Consumer| {
            consumer.credit > 0
                && (!clients[consumer.client].channel.is_globally_full() || consumer.takes_direct_replies)
        };
        if self.rotation.single_active {
            return self.rotation.active.filter(|&active| has_room(&consumers[active]));
        }
        loop {
            let next = self.rotation.take_first()?;
            let consumer = &mut consumers[next];
            if has_room(consumer) {
                self.rotation.join(consumer.priority, next);
                return Some(next);
            }
            consumer.in_rotation = false;
        }
    }

    /// Brings a `drop-head` queue within these limits, and tells whether that took anything.
    #[inline]
    fn drop_head(&mut self, limits: &Settings, context: &mut Context) -> bool {
        let before = self.size.messages;
        while limits.overflow == Overflow::DropHead
            && self.size.exceeds(limits)
            && let Some(entry) = self.pop()
        {
            context.emit(Effect::DeadLetter(entry, DeathReason::MaxLength));
        }
        self.size.messages < before
    }

    #[inline]
    fn drop_expired(&mut self, context: &mut Context) {
        while self.head().is_some_and(|head| context.has_expired(head))
            && let Some(entry) = self.pop()
        {
            context.emit(Effect::DeadLetter(entry, DeathReason::Expired));
        }
        context.watch_expiry(self.head());
    }

    #[inline]
    fn return_credit(&mut self, id: ConsumerId, consumer: &mut Consumer) {
        if consumer.credit > 0 && !consumer.in_rotation {
            // A global prefetch holds it back, and the channel lifts that only after the queue has acted.
            consumer.credit += 1;
        } else {
            self.rotation.add_credit(id, 1, consumer);
        }
    }

    fn release(&mut self, entry: &Entry, context: &mut Context) {
        if let Some(id) = entry.consumer {
            self.return_credit(id, &mut context.consumers[id]);
        }
    }

    /// Whether room at a consumer could lead to a delivery, or to a new active consumer.
    #[inline]
    fn may_serve(&self) -> bool {
        self.size.messages > 0 || self.rotation.single_active
    }

    fn requeue(&mut self, mut entry: Entry, client: ClientId, context: &mut Context) {
        entry.returns = entry.returns.saturating_add(1);
        self.is_stalled = false;
        context.requeued(&entry, client);
        self.put_back(entry);
    }
}

/// Where classic queues count failures, a dead letter that has failed elsewhere and waited here is redelivered too.
#[inline]
fn redelivery(entry: &Entry, context: &Context) -> Redelivery {
    let redelivered = entry.returns > 0 || (context.rules.tells_nack_from_reject && entry.failures > 0);
    Redelivery { redelivered, ..Redelivery::default() }
}

impl QueueMachine for Classic {
    fn check(&self, operation: Operation, queue: &Queue, resource: Resource) -> Result<(), Refusal> {
        let has_consumers = !queue.consumers.is_empty();
        Err(match operation {
            Operation::Consume(consume, _)
                if self.exclusive_consumer.is_some()
                    || (consume.exclusive && (queue.single_active || has_consumers)) =>
            {
                Refusal::ExclusiveUse { resource: resource.owned() }
            }
            Operation::Delete { if_empty: true, .. } if self.size.messages > 0 => {
                Refusal::NotEmpty { resource: resource.owned() }
            }
            Operation::Delete { if_unused: true, .. } if has_consumers => {
                Refusal::InUse { resource: resource.owned() }
            }
            _ => return Ok(()),
        })
    }

    fn ready_count(&self) -> u64 {
        self.size.messages
    }

    fn ready(&self) -> Box<dyn Iterator<Item = &Entry> + '_> {
        Box::new((0..=self.max_priority).rev().flat_map(|priority| {
            let places = (Reverse(priority), CopyId(0))..=(Reverse(priority), CopyId(u64::MAX));
            let returned = self.returned.range(places).map(|(_, entry)| entry);
            returned.chain(self.lanes.get(usize::from(priority)).into_iter().flatten())
        }))
    }

    fn consumer_count(&self, subscribed: usize) -> u64 {
        subscribed as u64
    }

    fn active_consumer(&self) -> Option<ConsumerId> {
        self.rotation.active
    }

    fn top_priority_with_room(&self, consumers: &Consumers) -> Option<i64> {
        self.rotation.highest_priority().max(self.rotation.active.map(|active| consumers[active].priority))
    }

    fn accepts(&mut self, content: &Message, _: Option<ChannelId>, settings: &Settings) -> bool {
        settings.overflow == Overflow::DropHead || !self.size.plus(Size::of(content)).exceeds(settings)
    }

    #[inline(always)]
    fn attempt_delivery(&mut self, consumers: &mut Consumers, clients: &Clients) -> Option<ConsumerId> {
        self.next_consumer(consumers, clients)
    }

    fn enqueue(&mut self, entry: Entry, context: &mut Context) {
        self.is_stalled = false;
        let settings = context.settings;
        if settings.message_ttl == Some(0) && settings.dead_letter_exchange.is_none() {
            return context.emit(Effect::Drop(entry, DropReason::Expired));
        }
        let lane = usize::from(self.priority(&entry));
        if self.lanes.len() <= lane {
            self.lanes.resize_with(lane + 1, VecDeque::new);
        }
        self.size.add(&entry);
        self.lanes[lane].push_back(entry);
        // The broker looks at the TTL only if it expects a new head. So a message that jumps the queue by
        // its priority sets no timer.
        if self.drop_head(settings, context) || self.size.messages == 1 {
            self.drop_expired(context);
        }
    }

    fn subscribe(&mut self, id: ConsumerId, consume: &Consume, context: &mut Context) {
        let consumer = &mut context.consumers[id];
        if consumer.prefetch == 0 || consumer.auto_ack {
            consumer.credit = UNLIMITED_CREDIT;
        }
        self.exclusive_consumer = consume.exclusive.then_some(id);
        self.is_stalled = false;
        self.rotation.add(id, context);
        self.serve(context);
    }

    fn unsubscribe(&mut self, consumer: ConsumerId, departure: Departure, context: &mut Context) {
        let was_active = self.rotation.remove(consumer);
        self.is_stalled = departure == Departure::Cancel
            && context.rules.stalls_after_cancel
            && (was_active || self.is_stalled);
        self.exclusive_consumer.take_if(|holder| *holder == consumer);
    }

    fn add_credit(&mut self, consumer: ConsumerId, credit: u32, context: &mut Context) {
        self.rotation.add_credit(consumer, credit, &mut context.consumers[consumer]);
    }

    fn dequeue(&mut self, _: bool, context: &Context) -> Option<(Entry, Redelivery)> {
        let entry = self.pop()?;
        let redelivery = redelivery(&entry, context);
        Some((entry, redelivery))
    }

    #[inline(always)]
    fn attempt_ack(&mut self, id: ConsumerId, consumer: &mut Consumer) -> bool {
        if self.may_serve() {
            return false;
        }
        self.return_credit(id, consumer);
        true
    }

    fn settle(&mut self, entry: Entry, settled: Settled, context: &mut Context) {
        self.release(&entry, context);
        let entry = entry.failed_if(context.rules.tells_nack_from_reject && settled.settlement.is_reject());
        match settled.settlement {
            Settlement::Ack => {}
            Settlement::Requeue | Settlement::RejectRequeue => self.requeue(entry, settled.client, context),
            Settlement::Nack | Settlement::Reject => {
                context.emit(Effect::DeadLetter(entry, DeathReason::Rejected))
            }
        }
        if settled.ends_batch && self.may_serve() {
            if settled.settlement.requeues() { self.refresh(context) } else { self.serve(context) }
        }
    }

    fn take_back(&mut self, entry: Entry, client: ClientId, context: &mut Context) {
        self.release(&entry, context);
        self.requeue(entry.failed_if(context.rules.tells_nack_from_reject), client, context);
    }

    #[inline]
    fn serve(&mut self, context: &mut Context) {
        // The active consumer keeps its place until it leaves, whatever the priority of those that wait.
        if self.rotation.single_active && self.rotation.active.is_none() {
            self.rotation.active = self.rotation.take_first();
        }
        while self.size.messages > 0
            && !self.is_stalled
            && let Some(consumer) = self.next_consumer(context.consumers, context.clients)
            && let Some(entry) = self.pop()
        {
            let redelivery = redelivery(&entry, context);
            context.deliver(consumer, entry, redelivery);
            self.drop_expired(context);
        }
    }

    fn refresh(&mut self, context: &mut Context) {
        self.drop_head(context.settings, context);
        self.expire(context);
    }

    fn expire(&mut self, context: &mut Context) {
        self.drop_expired(context);
        self.serve(context);
    }

    fn reconfigure(&mut self, old: &Settings, context: &mut Context) {
        let new = context.settings;
        if new.max_priority.unwrap_or(0) != self.max_priority {
            let waiting = self.take_all();
            self.max_priority = new.max_priority.unwrap_or(0);
            waiting.into_iter().for_each(|entry| self.put_back(entry));
        }
        self.rotation.reconfigure(context);
        // The broker applies the new `max-length`, then `max-length-bytes`, and only then the new `overflow`.
        for max_bytes in [old.max_bytes, new.max_bytes] {
            self.drop_head(&Settings { overflow: old.overflow, max_bytes, ..new.clone() }, context);
        }
        self.refresh(context);
    }

    fn recover(&mut self, context: &mut Context) {
        for entry in self.take_all() {
            if entry.content.persistent {
                self.put_back(entry);
            } else {
                context.emit(Effect::Drop(entry, DropReason::LostOnRestart));
            }
        }
        context.emit(Effect::Used);
        self.refresh(context);
    }

    fn purge(&mut self, reason: DropReason, context: &mut Context) {
        while let Some(entry) = self.pop() {
            context.emit(Effect::Drop(entry, reason));
        }
        self.lanes.clear();
    }

    fn detach(&mut self, _: &Rc<str>, _: &mut Context) {
        (self.rotation, self.exclusive_consumer) = Default::default();
    }

    fn adopt(&mut self, entries: Vec<Entry>) {
        entries.iter().for_each(|entry| self.size.add(entry));
        self.lanes = vec![entries.into()];
    }
}
