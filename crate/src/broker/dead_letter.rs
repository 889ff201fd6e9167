//! Dead-lettering.

use std::rc::Rc;

use super::clock::Task;
use super::publish::Reach;
use super::{Broker, DeathReason, DropReason, Entry, EventKind, ExchangeId, Message, Place, QueueId};
use crate::time::SECOND;

/// A queue's latest dead letter. Copies that share content and die alike share their dead letter too.
#[derive(Clone)]
pub(super) struct LastDeath {
    original: Rc<Message>,
    circumstances: (DeathReason, u32, u64),
    dead: Rc<Message>,
}

impl Broker {
    /// Ends a copy that is no longer counted as ready or unacked.
    pub(super) fn dead_letter(&mut self, entry: Entry, reason: DeathReason) {
        let Entry { queue, message, .. } = entry;
        let settings = &self.queues[queue].settings;
        if settings.at_least_once {
            return self.retain(entry, reason);
        }
        if settings.dead_letter_exchange.is_none() {
            return self.discard(&entry, undelivered(reason));
        }
        let Some(exchange) = self.dead_letter_exchange(queue) else {
            return self.discard(&entry, DropReason::MissingDeadLetterExchange);
        };
        let effort = 1 + entry.content.deaths.len() + entry.content.headers.len() / 8;
        if !self.spend(effort) {
            return self.discard(&entry, DropReason::Limit);
        }
        let content = self.dead_content(&entry, reason, exchange);
        self.record_dead_letter(&entry, reason, exchange, &content);

        let (targets, reach) = self.route_message(exchange, message, &content);
        let routing_effort = self.router.get_mut().effort;
        self.spend(routing_effort + targets.len() * effort / 8);
        if reach == Reach::Nowhere {
            self.turn_away(message, Place::Exchange(exchange), DropReason::DeadLetterUnroutable);
        }
        for &target in &targets {
            if content.would_cycle(&self.queues[target].name) {
                self.turn_away(message, Place::Queue(target), DropReason::DeadLetterCycle);
            } else if self.has_room() {
                self.clock.tasks.push_back(Task::Arrive { queue: target, message, content: content.clone() });
            } else {
                self.turn_away(message, Place::Queue(target), DropReason::Limit);
            }
        }
        self.recycle(targets);
    }

    pub(super) fn dead_letter_exchange(&self, id: QueueId) -> Option<ExchangeId> {
        let queue = &self.queues[id];
        self.vhosts[queue.vhost].exchanges.get(queue.settings.dead_letter_exchange.as_ref()?)
    }

    pub(super) fn record_dead_letter(
        &mut self,
        entry: &Entry,
        reason: DeathReason,
        exchange: ExchangeId,
        content: &Rc<Message>,
    ) {
        let &Entry { copy, queue, message, .. } = entry;
        self.count_in(queue, |counters| counters.dead_lettered += 1);
        self.trace(message, || EventKind::DeadLettered {
            copy,
            queue,
            reason,
            exchange,
            content: content.clone(),
        });
    }

    pub(super) fn dead_content(
        &mut self,
        entry: &Entry,
        reason: DeathReason,
        exchange: ExchangeId,
    ) -> Rc<Message> {
        let now = self.now();
        let queue = &mut self.queues[entry.queue];
        let circumstances = (reason, entry.failures, now / SECOND);
        if let Some(last) = &queue.last_death
            && Rc::ptr_eq(&last.original, &entry.content)
            && last.circumstances == circumstances
        {
            return last.dead.clone();
        }
        let mut dead = entry.content.after_death(&queue.name, reason, now);
        (dead.exchange, dead.failures) = (self.exchanges[exchange].name.clone(), entry.failures);
        let alike = |last: &&LastDeath| {
            let (earlier, this) = (&last.original, &entry.content);
            last.circumstances.0 == reason
                && earlier.exchange == this.exchange
                && earlier.deaths.is_empty() == this.deaths.is_empty()
                && earlier.headers == this.headers
        };
        let shared = queue.last_death.as_ref().filter(alike).map(|last| last.dead.headers.clone());
        let has_own_headers = shared.is_none();
        dead.headers = shared.unwrap_or_else(|| entry.content.headers_after_death(&queue.name, reason));
        if let Some(key) = &queue.settings.dead_letter_routing_key {
            dead.routing_key = key.clone();
            dead.extra_keys.clear();
        }
        let dead = Rc::new(dead);
        queue.last_death =
            Some(LastDeath { original: entry.content.clone(), circumstances, dead: dead.clone() });
        self.weigh(&dead, has_own_headers.then_some(&dead.headers));
        dead
    }
}

fn undelivered(reason: DeathReason) -> DropReason {
    match reason {
        DeathReason::Rejected => DropReason::Rejected,
        DeathReason::Expired => DropReason::Expired,
        DeathReason::MaxLength => DropReason::Overflow,
        DeathReason::DeliveryLimit => DropReason::DeliveryLimit,
    }
}
