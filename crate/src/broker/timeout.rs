//! Consumer timeouts: what happens when a delivery stays unacknowledged for too long.
//!
//! Each client has one timer, set for the earliest time at which anything that it holds can be overdue.

use std::ops::RangeInclusive;

use super::clock::{LAST, Timer};
use super::unacked::Held;
use super::version::ConsumerTimeouts;
use super::{Broker, ClientId, Entry, EventKind, Notice, QueueId, Refusal};
use crate::time::{MILLISECOND, MINUTE, Micros};

/// The broker's `consumer_timeout`.
pub const DEFAULT_CONSUMER_TIMEOUT: Micros = 30 * MINUTE;
/// The broker's `channel_tick_interval`.
const TICK: Micros = MINUTE;

impl Broker {
    /// From now on only a timeout other than the default applies. Otherwise a run in which a consumer holds a message
    /// would never come to rest.
    pub(crate) fn waive_default_timeout(&mut self) {
        self.waives_default_timeout = true;
    }

    /// When a delivery made now will be overdue.
    #[inline]
    pub(super) fn delivery_deadline(&self, timeout: Option<Micros>) -> Micros {
        let timeout =
            timeout.filter(|&timeout| !(self.waives_default_timeout && timeout == DEFAULT_CONSUMER_TIMEOUT));
        timeout.map_or(Micros::MAX, |timeout| self.now().saturating_add(timeout))
    }

    #[inline]
    pub(super) fn watch_deliveries(&mut self, client: ClientId, due: Micros) {
        if due < self.clients[client].timeout_check {
            self.clients[client].timeout_check = due;
            self.clock.set((due, LAST), Timer::ConsumerTimeout(client));
        }
    }

    /// A channel that looks for itself goes by the queue's latest timeout, even for what it already holds.
    pub(super) fn on_timeout_changed(&mut self, queue: QueueId) {
        if self.version.rules().consumer_timeouts != ConsumerTimeouts::CloseChannel {
            return;
        }
        let timeout = self.queues[queue].settings.consumer_timeout;
        for &consumer in &self.queues[queue].consumers {
            self.consumers[consumer].timeout = timeout;
        }
        if self.queues[queue].counters.unacked == 0 {
            return;
        }
        for client in self.clients.ids() {
            self.charge(1 + self.clients[client].channel.unacked.len());
            if self.clients[client].shovel.is_none() {
                let held =
                    self.clients[client].channel.unacked.held_mut().filter(|held| held.entry.queue == queue);
                held.for_each(|held| {
                    held.deadline = held.since.saturating_add(timeout.unwrap_or(Micros::MAX))
                });
                self.watch_channel(client);
            }
        }
    }

    pub(super) fn on_consumer_timeout(&mut self, client: ClientId, due: Micros) {
        if self.clients[client].timeout_check != due {
            return;
        }
        self.clients[client].timeout_check = Micros::MAX;
        self.charge(self.clients[client].channel.unacked.len());
        match self.version.rules().consumer_timeouts {
            ConsumerTimeouts::CloseChannel => self.close_if_overdue(client),
            ConsumerTimeouts::CancelConsumer => self.take_back_overdue(client),
        }
        self.watch_channel(client);
    }

    fn watch_channel(&mut self, client: ClientId) {
        let channel = &self.clients[client].channel;
        let mut due = channel.unacked.held().map(|held| held.deadline).min().unwrap_or(Micros::MAX);
        if due <= self.now() {
            due = self.now() + TICK - (self.now() - channel.ticks.started) % TICK;
        }
        self.watch_deliveries(client, due);
    }

    fn close_if_overdue(&mut self, client: ClientId) {
        let channel = &self.clients[client].channel;
        let is_tick =
            self.now() > channel.ticks.started && (self.now() - channel.ticks.started).is_multiple_of(TICK);
        let oldest = channel.unacked.unsettled().next().filter(|held| is_tick && held.deadline <= self.now());
        let Some(oldest) = oldest.cloned() else { return };
        self.trace_timeout(client, &oldest, true);
        self.close_timed_out(client, ((oldest.deadline - oldest.since) / MILLISECOND) as i64);
    }

    fn take_back_overdue(&mut self, client: ClientId) {
        let now = self.now();
        let mut overdue = Vec::new();
        for held in self.clients[client].channel.unacked.held_mut().filter(|held| held.deadline <= now) {
            if !self.queues[held.entry.queue].deleted {
                overdue.push(held.clone());
            }
            held.deadline = Micros::MAX;
        }
        crate::sort::by_key(&mut overdue, |held| (held.entry.queue, held.entry.consumer));
        let mut closes_channel = false;
        for batch in
            overdue.chunk_by(|a, b| (a.entry.queue, a.entry.consumer) == (b.entry.queue, b.entry.consumer))
        {
            let Entry { queue, consumer, .. } = batch[0].entry;
            // After a `get` or a cancel there is no consumer to tell, so the channel closes.
            let subscribed = consumer.filter(|&id| !self.consumers[id].cancelled);
            closes_channel |= subscribed.is_none();
            if let Some(id) = subscribed {
                self.consumers[id].timed_out += batch.len() as u32;
                self.outbox.push_back(Notice::Cancelled(id));
            }
            for held in batch {
                let channel = &mut self.clients[client].channel;
                channel.unacked.remove(held.tag);
                channel.timed_out.extend(subscribed.map(|id| (held.tag, id)));
                self.trace_timeout(client, held, subscribed.is_none());
                self.release(&held.entry, false);
                self.on_queue(queue, |machine, context| {
                    machine.time_out(held.entry.clone(), client, context)
                });
            }
            self.on_queue(queue, |machine, context| machine.serve(context));
        }
        if closes_channel {
            self.close_timed_out(client, -1);
        }
    }

    /// A consumer is served again once it has settled, too late, every message that was taken from it.
    pub(super) fn settle_timed_out(&mut self, client: ClientId, tags: RangeInclusive<u64>) {
        while let Some((&tag, &id)) = self.clients[client].channel.timed_out.range(tags.clone()).next() {
            self.clients[client].channel.timed_out.remove(&tag);
            if self.consumers.is_live(id) {
                self.consumers[id].timed_out -= 1;
                if self.consumers[id].timed_out == 0 {
                    self.on_queue(self.consumers[id].queue, |machine, context| machine.resume(id, context));
                }
            }
        }
    }

    fn close_timed_out(&mut self, client: ClientId, milliseconds: i64) {
        self.outbox.push_back(Notice::ChannelClosed(
            client,
            Box::new(Refusal::ConsumerTimedOut { channel: self.clients[client].number, milliseconds }),
        ));
        self.close_channel(client);
    }

    fn trace_timeout(&mut self, client: ClientId, held: &Held, closes_channel: bool) {
        let Entry { copy, message, queue, consumer, .. } = held.entry;
        let timeout = held.deadline - held.since;
        if !self.queues[queue].deleted {
            self.trace(message, || EventKind::TimedOut {
                copy,
                queue,
                client,
                consumer,
                timeout,
                closes_channel,
            });
        }
    }
}
