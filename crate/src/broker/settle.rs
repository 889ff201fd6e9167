//! Acknowledging, requeueing and rejecting deliveries.

use std::cmp::Reverse;

use super::refusal::refuse;
use super::{Broker, ClientId, DeathReason, DropReason, Entry, EventKind, QueueType, Refusal};
use crate::order::sort;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Settlement {
    Ack,
    Requeue,
    /// Without requeue: the message is dead-lettered or dropped.
    Reject,
}

/// A delivery tag and what it stands for.
type Held = (u64, Entry);

impl Broker {
    /// Settles one delivery. An unknown tag closes the channel.
    pub fn settle(&mut self, client: ClientId, tag: u64, settlement: Settlement) -> Result<(), Refusal> {
        self.on_channel(client, |broker| broker.settle_tags(client, tag, false, settlement))
    }

    #[inline]
    pub(super) fn settle_tags(
        &mut self,
        client: ClientId,
        tag: u64,
        multiple: bool,
        settlement: Settlement,
    ) -> Result<(), Refusal> {
        let channel = &mut self.clients[client].channel;
        let was_full = channel.is_globally_full();
        match channel.unacked.remove(&tag) {
            Some(entry) if !multiple => {
                self.settle_together(client, entry, &mut std::iter::empty(), settlement)
            }
            Some(entry) => self.settle_up_to(client, tag, vec![(tag, entry)], settlement),
            None if multiple && tag == 0 => self.settle_up_to(client, u64::MAX, Vec::new(), settlement),
            None => return refuse!(PreconditionFailed, "unknown delivery tag {tag}"),
        }
        if was_full {
            self.resume_channel(client);
        }
        Ok(())
    }

    /// The channel sends one batch for each queue and consumer tag, in order of their names.
    fn settle_up_to(&mut self, client: ClientId, last: u64, mut held: Vec<Held>, settlement: Settlement) {
        let unacked = &mut self.clients[client].channel.unacked;
        while unacked.first_key_value().is_some_and(|(&tag, _)| tag < last) {
            held.extend(unacked.pop_first());
        }
        let rank = |(tag, entry): &Held| {
            let queue = &self.queues[entry.queue];
            // Within a batch, a priority queue dead-letters its highest priority first.
            let priority =
                entry.consumer.and(queue.settings.max_priority).map(|_| queue.ready.lane_of(entry));
            (&queue.name, entry.consumer.map(|id| &self.consumers[id].tag), Reverse(priority), *tag)
        };
        sort(&mut held, &|a, b| rank(a).cmp(&rank(b)));
        let mut entries = held.into_iter().map(|(_, entry)| entry).peekable();
        while let Some(first) = entries.next() {
            let consumer = first.consumer;
            let mut rest = std::iter::from_fn(|| {
                entries.next_if(|next| consumer.is_some() && next.consumer == consumer)
            });
            self.settle_together(client, first, &mut rest, settlement);
        }
    }

    /// Settles deliveries of one consumer.
    #[inline]
    fn settle_together(
        &mut self,
        client: ClientId,
        first: Entry,
        rest: &mut dyn Iterator<Item = Entry>,
        settlement: Settlement,
    ) {
        let id = first.queue;
        let queue = &self.queues[id];
        // With no delivery limit, a quorum queue enqueues each returned message anew.
        let to_back = settlement == Settlement::Requeue
            && queue.kind == QueueType::Quorum
            && queue.settings.delivery_limit.is_none();
        let mut had_room = queue.is_well_below_limit();
        let mut next = Some(first);
        while let Some(mut entry) = next {
            next = rest.next();
            if entry.consumer.is_some() {
                let used = &mut self.clients[client].channel.global_used;
                *used = used.saturating_sub(1);
            }
            if !self.release(&entry) {
                continue;
            }
            match settlement {
                Settlement::Ack => self.record_ack(client, &entry),
                _ if self.queues[id].kind == QueueType::Stream => {
                    self.discard(&entry, DropReason::NotRedelivered)
                }
                Settlement::Requeue => self.requeue(client, entry, to_back),
                Settlement::Reject => {
                    self.note_failure(&mut entry);
                    self.dead_letter(entry, DeathReason::Rejected);
                }
            }
            if to_back && next.is_some() {
                self.run_queue(id, had_room);
                had_room = self.queues[id].is_well_below_limit();
            }
        }
        match settlement {
            Settlement::Requeue => self.run_queue(id, had_room),
            _ => self.serve(id, had_room),
        }
    }

    /// Returns what a closed channel held. A quorum queue goes consumer by consumer, then through the `get`s
    /// by the text of their tags.
    pub(super) fn take_back(&mut self, client: ClientId, mut held: Vec<Held>) {
        let key = |(tag, entry): &Held| {
            let get = entry.consumer.is_none().then(|| tag.to_string());
            (entry.queue, get, entry.consumer, *tag)
        };
        sort(&mut held, &|a, b| key(a).cmp(&key(b)));
        let mut entries = held.into_iter().map(|(_, entry)| entry).peekable();
        while let Some(queue) = entries.peek().map(|entry| entry.queue) {
            let had_room = self.queues[queue].is_well_below_limit();
            while let Some(mut entry) = entries.next_if(|entry| entry.queue == queue) {
                if !self.release(&entry) {
                    continue;
                }
                if self.queues[queue].kind == QueueType::Stream {
                    self.discard(&entry, DropReason::NotRedelivered);
                } else {
                    self.note_failure(&mut entry);
                    self.requeue(client, entry, false);
                }
            }
            if !self.is_abandoned(queue) {
                self.run_queue(queue, had_room);
            }
        }
    }

    /// Stops counting a copy as unacked. False if it was already dropped with its queue.
    #[inline]
    fn release(&mut self, entry: &Entry) -> bool {
        if self.queues[entry.queue].deleted {
            return false;
        }
        self.count_in(entry.queue, |counters| counters.unacked -= 1);
        let last_of_lingering = entry.consumer.is_none_or(|id| {
            self.consumers[id].unacked -= 1;
            self.give_credit(id, 1);
            self.consumers[id].cancelled && self.consumers[id].unacked == 0
        });
        if last_of_lingering {
            self.queues[entry.queue].lingering -= 1;
            if self.queues[entry.queue].kind == QueueType::Quorum {
                self.touch(entry.queue);
            }
        }
        true
    }

    fn note_failure(&self, entry: &mut Entry) {
        if self.queues[entry.queue].kind == QueueType::Quorum {
            entry.failures = entry.failures.saturating_add(1);
        }
    }

    fn requeue(&mut self, client: ClientId, mut entry: Entry, to_back: bool) {
        let Entry { copy, queue, consumer, .. } = entry;
        entry.returns = entry.returns.saturating_add(1);
        if self.queues[queue].settings.delivery_limit.is_some_and(|limit| u64::from(entry.returns) > limit) {
            return self.dead_letter(entry, DeathReason::DeliveryLimit);
        }
        self.count_in(queue, |counters| {
            counters.requeued += 1;
            counters.ready += 1;
        });
        self.trace(entry.message, || EventKind::Requeued { copy, queue, client, consumer });
        let ready = &mut self.queues[queue].ready;
        if to_back { ready.push_in_lane(0, entry) } else { ready.put_back(entry) }
    }
}
