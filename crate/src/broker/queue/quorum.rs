//! Quorum queues as a client sees them, after `rabbit_fifo`.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::machine::{ChannelId, Context, Departure, Effect, Operation, QueueMachine, Redelivery, Settled};
use super::quorum_ready::Ready;
use super::retry::DelayedMessages;
use super::rotation::Rotation;
use super::{Entry, Overflow, PendingDeadLetters, Queue, Settings, Size};
use crate::broker::clock::{LAST, Task};
use crate::broker::ids::Registry;
use crate::broker::refusal::Resource;
use crate::broker::version::Rules;
use crate::broker::{
    ClientId, Consume, Consumer, ConsumerId, DeathReason, DropReason, Message, Refusal, Settlement, limits,
};
use crate::time::Micros;

/// What a consumer with no prefetch limit gets.
const DEFAULT_CREDIT: u64 = 2000;

#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(in crate::broker) struct Quorum {
    ready: Ready,
    delayed: DelayedMessages,
    pub pending: PendingDeadLetters,
    rotation: Rotation,
    /// The active consumer gets no more, and gives way to a higher priority once it has settled all.
    handing_over: bool,
    /// The `get`s and cancelled consumers that still hold messages. They count as consumers.
    lingering: u32,
    /// A full queue does not refuse messages itself: it tells its publishers' channels to.
    publishers: BTreeMap<ClientId, Publisher>,
    /// The generation of each client's channel that has read from it.
    readers: BTreeMap<ClientId, u32>,
    /// Whether the last command left it above the size at which publishers are let back in.
    was_above_soft_limit: bool,
}

#[derive(Clone, Copy, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Publisher {
    channel: u32,
    refused: bool,
}

impl Quorum {
    /// Delayed retries and pending dead letters count towards the limits.
    fn size(&self) -> Size {
        self.ready.size.plus(self.delayed.size).plus(self.pending.size)
    }

    fn is_refusing(&self, settings: &Settings) -> bool {
        settings.overflow == Overflow::RejectPublish && self.size().exceeds(settings)
    }

    /// Publishers are let back in when the queue falls to 80% of its limits.
    fn is_above_soft_limit(&self, settings: &Settings) -> bool {
        let above = |limit: Option<u64>, size| limit.is_some_and(|limit| size > limit - limit.div_ceil(5));
        above(settings.max_length, self.size().messages)
            || above(settings.max_bytes, self.size().counted_bytes(settings))
    }

    fn tell_publishers(&mut self, refused: bool) {
        self.publishers.values_mut().for_each(|publisher| publisher.refused = refused);
    }

    fn dead_letter(&mut self, entry: Entry, reason: DeathReason, context: &mut Context) {
        if !context.settings.at_least_once {
            return context.emit(Effect::DeadLetter(entry, reason));
        }
        context.emit(Effect::HoldPending);
        if self.pending.push(entry, reason) {
            context.emit(Effect::Schedule(Task::ForwardDeadLetters(context.queue)));
        }
    }

    fn drop_pending(&mut self, reason: DropReason, context: &mut Context) {
        self.pending.take_all().for_each(|entry| context.emit(Effect::DropPending(entry, reason)));
    }

    /// With `spare_new`, a message with a TTL of zero survives this instant, so a waiting consumer can get it.
    fn drop_expired(&mut self, spare_new: bool, context: &mut Context) {
        while let Some(entry) = self.ready.pop_expired(|entry| is_expired(entry, spare_new, context)) {
            self.dead_letter(entry, DeathReason::Expired, context);
        }
    }

    /// Between timers, only an expired message that is next in line makes the queue look for expired ones.
    #[inline]
    fn expire_before_delivery(&mut self, context: &mut Context) {
        if self.ready.head().is_some_and(|head| is_expired(head, true, context)) {
            self.drop_expired(true, context);
        }
    }

    fn end_delays(&mut self, now: Micros, context: &mut Context) {
        while let Some(entry) = self.delayed.pop_due(now) {
            context.emit(Effect::EndRetryDelay);
            self.ready.push_returned(entry);
        }
    }

    fn next_consumer(&mut self, context: &mut Context) -> Option<ConsumerId> {
        if self.rotation.single_active {
            return self
                .rotation
                .active
                .filter(|&active| !self.handing_over && context.consumers[active].credit > 0);
        }
        let next = self.rotation.take_first()?;
        context.consumers[next].in_rotation = false;
        Some(next)
    }

    fn choose_active_consumer(&mut self, context: &Context) {
        let ranked = context.rules.ranks_waiting_consumers;
        if let Some(id) = self.rotation.active {
            let active = &context.consumers[id];
            self.handing_over |= ranked && self.rotation.highest_priority() > Some(active.priority);
            if !self.handing_over || active.unacked + active.credit_due > 0 {
                return;
            }
            self.rotation.active = None;
            self.rotation.join(active.priority, id);
        }
        self.handing_over = false;
        self.rotation.active = self.rotation.take_successor(ranked, context);
    }

    fn deliver(&mut self, id: ConsumerId, entry: Entry, context: &mut Context) {
        let redelivery = redelivery(&entry, context);
        context.deliver(id, entry, redelivery);
        self.rotation.add_credit(id, 0, &mut context.consumers[id]);
        let consumer = &mut context.consumers[id];
        consumer.credit_due += u32::from(consumer.auto_ack);
        if consumer.credit_due == 1 {
            context.emit(Effect::Schedule(Task::ReturnCredit(id)));
        }
    }

    fn release(&mut self, entry: &Entry, context: &mut Context) {
        let ends_lingering = entry.consumer.is_none_or(|id| {
            self.rotation.add_credit(id, 1, &mut context.consumers[id]);
            context.consumers[id].cancelled && context.consumers[id].unacked == 0
        });
        if ends_lingering {
            self.lingering -= 1;
            context.emit(Effect::Used);
        }
    }

    fn requeue(&mut self, entry: Entry, client: ClientId, how: Return, context: &mut Context) {
        let entry =
            Entry { returns: entry.returns.saturating_add(1), ..entry.failed_if(how == Return::Failed) };
        let Settings { delivery_limit, delayed_retry, .. } = *context.settings;
        let used = if context.rules.tells_nack_from_reject { entry.failures } else { entry.returns };
        if delivery_limit.is_some_and(|limit| u64::from(used) > limit) {
            return self.dead_letter(entry, DeathReason::DeliveryLimit, context);
        }
        context.requeued(&entry, client);
        match delayed_retry.and_then(|retry| retry.delay(how == Return::Failed, entry.failures)) {
            Some(delay) => {
                let until = context.moment.0.saturating_add(delay);
                context.emit(Effect::DelayRetry { copy: entry.copy, message: entry.message, until });
                self.delayed.push(entry, until);
            }
            None if how == Return::ToBack => self.ready.push_normal(entry),
            None => self.ready.push_returned(entry),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Return {
    Plain,
    Failed,
    /// It is enqueued anew, in a command of its own.
    ToBack,
}

#[inline]
fn is_expired(entry: &Entry, spare_new: bool, context: &Context) -> bool {
    context.has_expired(entry) && !(spare_new && entry.enqueued_at == context.moment.0)
}

#[inline]
fn redelivery(entry: &Entry, context: &Context) -> Redelivery {
    // A dead letter that has not yet been returned to this queue shows the failures that it came with.
    let acquired = if entry.returns == 0 { entry.failures } else { entry.returns };
    let (delivery_count, acquired_count) =
        if context.rules.tells_nack_from_reject { (entry.failures, acquired) } else { (acquired, 0) };
    Redelivery { redelivered: acquired > 0, delivery_count, acquired_count }
}

impl QueueMachine for Quorum {
    fn check(&self, operation: Operation, queue: &Queue, resource: Resource) -> Result<(), Refusal> {
        Err(match operation {
            Operation::Get if queue.single_active => {
                Refusal::QuorumGetWithSingleActive { resource: resource.owned(), version: queue.version }
            }
            Operation::Delete { if_unused, if_empty } if if_unused || if_empty => {
                let flag = if if_unused { "if-unused" } else { "if-empty" };
                Refusal::QuorumConditionalDelete { resource: resource.owned(), flag }
            }
            _ => return Ok(()),
        })
    }

    fn ready_count(&self) -> u64 {
        self.ready.size.messages
    }

    fn ready(&self) -> Box<dyn Iterator<Item = &Entry> + '_> {
        Box::new(self.ready.iter())
    }

    fn consumer_count(&self, subscribed: usize) -> u64 {
        let served = if self.rotation.single_active { self.rotation.active.iter().len() } else { subscribed };
        served as u64 + u64::from(self.lingering)
    }

    fn active_consumer(&self) -> Option<ConsumerId> {
        self.rotation.active
    }

    fn top_priority_with_room(&self, consumers: &Registry<ConsumerId, Consumer>) -> Option<i64> {
        match self.rotation.active.map(|active| &consumers[active]) {
            Some(active) => (active.credit > 0).then_some(active.priority),
            None => self.rotation.highest_priority(),
        }
    }

    /// A channel's first publish registers it with the queue, which from then on tells it when to refuse.
    fn accepts(&mut self, _: &Message, publisher: Option<ChannelId>, settings: &Settings) -> bool {
        let Some((client, channel)) = publisher else { return true };
        let new = Publisher { channel, refused: self.is_refusing(settings) };
        let known = self.publishers.entry(client).or_insert(new);
        if known.channel != channel {
            *known = new;
        }
        !known.refused
    }

    fn enqueue(&mut self, entry: Entry, context: &mut Context) {
        self.ready.push(entry);
        self.serve(context);
    }

    fn subscribe(&mut self, id: ConsumerId, _: &Consume, context: &mut Context) {
        let consumer = &mut context.consumers[id];
        let credit = if consumer.prefetch == 0 { DEFAULT_CREDIT } else { consumer.credit };
        // One that reuses a tag has taken over what the cancelled consumer held.
        consumer.credit = credit.saturating_sub(consumer.unacked.into());
        self.lingering -= u32::from(consumer.unacked > 0);
        self.rotation.add(id, context);
        self.serve(context);
    }

    fn unsubscribe(&mut self, consumer: ConsumerId, _: Departure, context: &mut Context) {
        self.lingering += u32::from(context.consumers[consumer].unacked > 0);
        self.handing_over &= !self.rotation.remove(consumer);
    }

    fn add_credit(&mut self, consumer: ConsumerId, credit: u32, context: &mut Context) {
        self.rotation.add_credit(consumer, credit, &mut context.consumers[consumer]);
    }

    fn dequeue(&mut self, auto_ack: bool, context: &Context) -> Option<(Entry, Redelivery)> {
        let entry = self.ready.pop()?;
        self.lingering += u32::from(!auto_ack);
        let redelivery = redelivery(&entry, context);
        Some((entry, redelivery))
    }

    fn settle(&mut self, entry: Entry, settled: Settled, context: &mut Context) {
        let (Settled { client, settlement, ends_batch }, rules) = (settled, context.rules);
        // Where the two methods are alike, a message has failed if it is not requeued.
        let is_failure =
            if rules.tells_nack_from_reject { settlement.is_reject() } else { !settlement.requeues() };
        let to_back =
            settlement.requeues() && rules.requeues_at_back && context.settings.delivery_limit.is_none();
        self.release(&entry, context);
        match settlement {
            Settlement::Ack => {}
            Settlement::Nack | Settlement::Reject => {
                self.dead_letter(entry.failed_if(is_failure), DeathReason::Rejected, context)
            }
            _ if to_back => self.requeue(entry, client, Return::ToBack, context),
            _ if is_failure => self.requeue(entry, client, Return::Failed, context),
            _ => self.requeue(entry, client, Return::Plain, context),
        }
        if ends_batch || to_back {
            self.serve(context);
        }
    }

    fn take_back(&mut self, entry: Entry, client: ClientId, context: &mut Context) {
        self.release(&entry, context);
        self.requeue(entry, client, Return::Failed, context);
    }

    fn time_out(&mut self, entry: Entry, client: ClientId, context: &mut Context) {
        if let Some(id) = entry.consumer {
            self.handing_over &= !self.rotation.remove(id);
            context.consumers[id].in_rotation = false;
        }
        self.release(&entry, context);
        self.requeue(entry, client, Return::Plain, context);
    }

    fn resume(&mut self, consumer: ConsumerId, context: &mut Context) {
        self.rotation.add(consumer, context);
        self.serve(context);
    }

    /// What follows every change: expire, deliver, then see to the limits.
    fn serve(&mut self, context: &mut Context) {
        if self.rotation.single_active {
            self.choose_active_consumer(context);
        }
        self.delayed.end_command();
        self.expire_before_delivery(context);
        while self.ready.size.messages > 0
            && let Some(consumer) = self.next_consumer(context)
            && let Some(entry) = self.ready.pop()
        {
            self.deliver(consumer, entry, context);
            self.expire_before_delivery(context);
        }
        let settings = context.settings;
        let first_drop = context.effects.len();
        while settings.overflow == Overflow::DropHead
            && self.size().exceeds(settings)
            && let Some(entry) = self.ready.pop()
        {
            self.dead_letter(entry, DeathReason::MaxLength, context);
        }
        if context.rules.reverses_overflow && context.effects.len() > first_drop + 1 {
            context.effects.make_contiguous()[first_drop..].reverse();
        }
        let is_above = self.is_above_soft_limit(settings);
        if self.is_refusing(settings) {
            self.tell_publishers(true);
        } else if settings.overflow == Overflow::RejectPublish && self.was_above_soft_limit && !is_above {
            self.tell_publishers(false);
        }
        self.was_above_soft_limit = is_above;
        context.watch_expiry(self.ready.next_to_expire());
        if let Some(due) = self.delayed.next_due() {
            context.emit(Effect::WatchExpiry((due, LAST)));
        }
    }

    fn expire(&mut self, context: &mut Context) {
        self.end_delays(context.moment.0, context);
        self.drop_expired(false, context);
        self.serve(context);
    }

    fn reconfigure(&mut self, _: &Settings, context: &mut Context) {
        self.ready.set_priorities(context.rules.quorum_priorities);
        self.handing_over &= !self.rotation.reconfigure(context);
        if context.settings.max_length.is_none() && context.settings.max_bytes.is_none() {
            self.tell_publishers(false);
        }
        if context.settings.at_least_once {
            self.recover(context);
        } else {
            self.drop_pending(DropReason::DeadLetterUnroutable, context);
        }
        self.serve(context);
    }

    fn recover(&mut self, context: &mut Context) {
        if std::mem::take(&mut self.pending.tried) > 0 {
            context.emit(Effect::Schedule(Task::ForwardDeadLetters(context.queue)));
        }
    }

    fn purge_count(&self, rules: &Rules) -> u64 {
        self.size().messages - if rules.purges_pending_dead_letters { 0 } else { self.pending.size.messages }
    }

    fn purge(&mut self, reason: DropReason, context: &mut Context) {
        self.end_delays(Micros::MAX, context);
        while let Some(entry) = self.ready.pop() {
            context.emit(Effect::Drop(entry, reason));
        }
        self.ready.restart_turns();
        if context.rules.purges_pending_dead_letters {
            self.pending.purge().for_each(|entry| context.emit(Effect::DropPending(entry, reason)));
        }
        self.serve(context);
    }

    /// Only publishers, consumers and those that hold a message hear of the deletion.
    fn detach(&mut self, name: &Rc<str>, context: &mut Context) {
        for (&client, &number) in &self.readers {
            let channel = &mut context.clients[client].channel;
            let hears =
                channel.consumers.iter().any(|&consumer| context.consumers[consumer].queue == context.queue)
                    || channel.unacked.iter().any(|(_, entry)| entry.queue == context.queue);
            channel.stale_queues.retain(|stale| stale != name);
            if channel.generation == number && !hears {
                if channel.stale_queues.len() as u64 == limits::KEPT_AFTER_DELETION {
                    channel.stale_queues.pop_front();
                }
                channel.stale_queues.push_back(name.clone());
            }
        }
        for (&client, publisher) in &self.publishers {
            let channel = &mut context.clients[client].channel;
            channel.stale_queues.retain(|stale| stale != name || channel.generation != publisher.channel);
        }
        self.end_delays(Micros::MAX, context);
        self.drop_pending(DropReason::QueueDeleted, context);
        *self = Self { ready: std::mem::take(&mut self.ready), ..Self::default() };
    }

    fn adopt(&mut self, entries: Vec<Entry>) {
        entries.into_iter().for_each(|entry| self.ready.push(entry));
    }

    fn note_reader(&mut self, (client, channel): ChannelId) -> bool {
        self.readers.insert(client, channel);
        true
    }

    fn retain_clients(&mut self, exists: &dyn Fn(ClientId) -> bool) {
        self.publishers.retain(|&client, _| exists(client));
        self.readers.retain(|&client, _| exists(client));
    }
}
