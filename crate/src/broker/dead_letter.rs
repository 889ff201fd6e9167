//! Dead-lettering: at most once, and at least once after `rabbit_fifo_dlx_worker`.

use std::rc::Rc;

use super::clock::{LAST, Task, Timer};
use super::exchange::Envelope;
use super::publish::Reach;
use super::queue::{LastDeath, PendingDeadLetter, PendingDeadLetters};
use super::{
    Broker, Client, ClientId, DeathReason, DropReason, Entry, EventKind, ExchangeId, Message, Place, QueueId,
    cost,
};
use crate::time::{MINUTE, Micros, SECOND};

/// How long a pending dead letter waits before it is tried again.
const RETRY_AFTER: Micros = 3 * MINUTE;

impl Broker {
    /// Ends a copy that is no longer counted as ready or unacked.
    pub(super) fn dead_letter(&mut self, entry: Entry, reason: DeathReason) {
        let Entry { queue, message, .. } = entry;
        if self.queues[queue].settings.dead_letter_exchange.is_none() {
            return self.drop_copy(&entry, drop_reason(reason));
        }
        let Some(exchange) = self.dead_letter_exchange(queue) else {
            return self.drop_copy(&entry, DropReason::MissingDeadLetterExchange);
        };
        let effort = cost::dead_letter(&entry.content);
        if !self.charge_background(effort) {
            return self.drop_copy(&entry, DropReason::Limit);
        }
        let content = self.dead_content(&entry, reason, exchange);
        self.record_dead_letter(&entry, reason, exchange, &content);

        let (targets, reach) = self.route_message(exchange, message, &content);
        let routing_effort = self.router.get_mut().effort;
        self.charge_background(cost::STEP * routing_effort + targets.len() * effort / 8);
        if reach == Reach::Nowhere {
            self.drop_message(message, &content, Place::Exchange(exchange), DropReason::DeadLetterUnroutable);
        }
        for &target in &targets {
            if content.would_cycle(&self.queues[target].name) {
                self.drop_message(message, &content, Place::Queue(target), DropReason::DeadLetterCycle);
            } else if self.is_past_routing(target) {
                self.drop_message(
                    message,
                    &content,
                    Place::Exchange(exchange),
                    DropReason::DeadLetterUnroutable,
                );
            } else if self.has_room() {
                self.clock.tasks.push_back(Task::Enqueue {
                    queue: target,
                    message,
                    content: content.clone(),
                });
            } else {
                self.drop_message(message, &content, Place::Queue(target), DropReason::Limit);
            }
        }
        self.recycle(targets);
    }

    pub(super) fn dead_letter_exchange(&self, id: QueueId) -> Option<ExchangeId> {
        let queue = &self.queues[id];
        self.vhosts[queue.vhost].exchanges.get(queue.settings.dead_letter_exchange.as_ref()?)
    }

    fn record_dead_letter(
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

    fn dead_content(&mut self, entry: &Entry, reason: DeathReason, exchange: ExchangeId) -> Rc<Message> {
        let now = self.now();
        let queue = &self.queues[entry.queue];
        let failures = if self.version.rules().dead_letters_keep_failures { entry.failures } else { 0 };
        let circumstances = (reason, failures, (self.epoch + now) / SECOND);
        if let Some(last) = &queue.last_death
            && Rc::ptr_eq(&last.original, &entry.content)
            && last.circumstances == circumstances
        {
            return last.dead.clone();
        }
        let mut dead = self.addressed_dead_letter(entry.queue, &entry.content, reason, exchange);
        dead.failures = failures;
        let alike = |last: &&LastDeath| {
            let (earlier, this) = (&last.original, &entry.content);
            last.circumstances.0 == reason
                && earlier.exchange == this.exchange
                && earlier.has_died == this.has_died
                && earlier.headers == this.headers
        };
        let shared = queue.last_death.as_ref().filter(alike).map(|last| last.dead.headers.clone());
        let has_own_headers = shared.is_none();
        dead.headers = shared.unwrap_or_else(|| entry.content.headers_after_death(&queue.name, reason));
        let dead = Rc::new(dead);
        self.queues[entry.queue].last_death =
            Some(LastDeath { original: entry.content.clone(), circumstances, dead: dead.clone() });
        self.charge_memory(&dead, has_own_headers.then_some(&dead.headers));
        dead
    }

    /// A dead letter with its death, exchange and keys, but with the headers that it had before.
    pub(super) fn addressed_dead_letter(
        &self,
        id: QueueId,
        content: &Message,
        reason: DeathReason,
        exchange: ExchangeId,
    ) -> Message {
        let queue = &self.queues[id];
        let mut dead = content.after_death(&queue.name, reason, self.epoch + self.now());
        dead.exchange = self.exchanges[exchange].name.clone();
        if let Some(key) = &queue.settings.dead_letter_routing_key {
            dead.routing_key = key.clone();
            dead.extra_keys.clear();
        }
        dead
    }

    fn pending(&mut self, id: QueueId) -> Option<&mut PendingDeadLetters> {
        self.queues[id].machine.pending_dead_letters()
    }

    pub(super) fn retry_pending(&mut self, id: QueueId) {
        let Some(pending) = self.pending(id) else { return };
        pending.is_retry_scheduled = false;
        if std::mem::take(&mut pending.tried) > 0 {
            self.clock.tasks.push_back(Task::ForwardDeadLetters(id));
        }
    }

    pub(super) fn forward_pending(&mut self, id: QueueId) {
        // Those that die in this queue meanwhile wait for another task, so a loop cannot keep this one running.
        for _ in 0..self.queues[id].pending_dead_letters() {
            let Some(mut letter) = self.pending(id).and_then(|pending| pending.next_untried().cloned())
            else {
                break;
            };
            let is_done = self.try_pending(&mut letter);
            if is_done {
                self.count_in(id, |counters| counters.unacked -= 1);
            } else {
                let PendingDeadLetter { entry: Entry { copy, message, .. }, reason, .. } = letter;
                self.trace(message, || EventKind::DeadLetterPending { copy, queue: id, reason });
            }
            let Some(pending) = self.pending(id) else { return };
            pending.finish_attempt(letter, is_done);
        }
        let Some(pending) = self.queues[id].machine.pending_dead_letters() else { return };
        if pending.next_untried().is_some() {
            self.clock.tasks.push_back(Task::ForwardDeadLetters(id));
        }
        if pending.tried > 0 && !std::mem::replace(&mut pending.is_retry_scheduled, true) {
            self.clock.set((self.now() + RETRY_AFTER, LAST), Timer::RetryDeadLetters(id));
        }
        self.on_queue(id, |machine, context| machine.serve(context));
    }

    /// Offers a pending dead letter to the queues that lack it, and tells whether its own queue may now forget it.
    fn try_pending(&mut self, letter: &mut PendingDeadLetter) -> bool {
        let Entry { queue: id, message, .. } = letter.entry;
        let waiting = letter.refused_at.is_some_and(|at| self.now() < at + RETRY_AFTER);
        let Some(exchange) = self.dead_letter_exchange(id).filter(|_| !waiting) else { return false };
        let worker = self.worker_of(id);
        let content = self.dead_content(&letter.entry, letter.reason, exchange);
        self.walk(exchange, content.routing_keys(), Envelope::of(&content), false);
        let router = self.router.get_mut();
        let (mut targets, elsewhere, effort) =
            (router.queues.clone(), router.leads_elsewhere(), router.effort);
        if !self.charge_background(
            cost::STEP * (effort + content.deaths.len() + letter.served.len() * targets.len()),
        ) {
            self.drop_copy(&letter.entry, DropReason::Limit);
            return true;
        }
        targets.retain(|&target| {
            !content.would_cycle(&self.queues[target].name) && !letter.served.contains(&target)
        });
        let wanted = targets.len();
        targets.retain(|&target| self.accepts(target, &content, Some(worker)));
        let done = targets.len() == wanted;
        if !done {
            letter.refused_at = Some(self.now());
        }
        let first_time = letter.served.is_empty();
        if targets.is_empty() && (!done || (first_time && !elsewhere)) {
            return false;
        }

        self.record_dead_letter(&letter.entry, letter.reason, exchange, &content);
        if first_time {
            let (all, _) = self.route_message(exchange, message, &content);
            self.recycle(all);
        }
        for target in targets {
            self.enqueue(target, message, &content, Some(worker));
            letter.served.push(target);
        }
        if !done {
            letter.entry.copy = self.make_copy(Place::Queue(id));
        }
        done
    }

    fn worker_of(&mut self, id: QueueId) -> ClientId {
        let queue = &mut self.queues[id];
        *queue
            .dead_letter_worker
            .get_or_insert_with(|| self.clients.add(Client::new("dead-letter worker", queue.vhost)))
    }
}

/// Why a copy is dropped when it dies in a queue that has no dead-letter exchange.
pub(crate) fn drop_reason(reason: DeathReason) -> DropReason {
    match reason {
        DeathReason::Rejected => DropReason::Rejected,
        DeathReason::Expired => DropReason::Expired,
        DeathReason::MaxLength => DropReason::Overflow,
        DeathReason::DeliveryLimit => DropReason::DeliveryLimit,
    }
}
