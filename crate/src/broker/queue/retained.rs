//! At-least-once dead-lettering, after `rabbit_fifo_dlx_worker`: a quorum queue keeps each dead letter, and
//! counts it towards its limits, until every queue that it is routed to has taken it.

use std::collections::VecDeque;

use super::Entry;
use crate::broker::clock::{LAST, Task, Timer};
use crate::broker::{Broker, ClientId, DeathReason, DropReason, EventKind, Place, QueueId};
use crate::time::{MINUTE, Micros};

/// How many the worker handles at a time. Others wait behind them.
const PREFETCH: usize = 32;
const RETRY_AFTER: Micros = 3 * MINUTE;

#[derive(Clone, Default)]
pub(super) struct Retained {
    letters: VecDeque<Letter>,
    pub bytes: u64,
    /// How many at the front have been tried.
    tried: usize,
    worker: Option<ClientId>,
    timer_set: bool,
}

#[derive(Clone)]
struct Letter {
    entry: Entry,
    reason: DeathReason,
    /// The queues that already have it.
    served: Vec<QueueId>,
    refused_at: Option<Micros>,
}

impl Retained {
    pub fn len(&self) -> u64 {
        self.letters.len() as u64
    }
}

impl Broker {
    pub(in crate::broker) fn retain(&mut self, entry: Entry, reason: DeathReason) {
        let id = entry.queue;
        self.count_in(id, |counters| counters.unacked += 1);
        let retained = &mut self.queues[id].retained;
        retained.bytes += entry.content.body.len() as u64;
        retained.letters.push_back(Letter { entry, reason, served: Vec::new(), refused_at: None });
        if retained.letters.len() == retained.tried + 1 {
            self.clock.tasks.push_back(Task::HandOver(id));
        }
    }

    pub(in crate::broker) fn on_retry_timer(&mut self, id: QueueId) {
        self.queues[id].retained.timer_set = false;
        self.retry_retained(id);
    }

    pub(in crate::broker) fn retry_retained(&mut self, id: QueueId) {
        let retained = &mut self.queues[id].retained;
        if std::mem::take(&mut retained.tried) > 0 {
            self.clock.tasks.push_back(Task::HandOver(id));
        }
    }

    pub(in crate::broker) fn hand_over_retained(&mut self, id: QueueId) {
        let had_room = self.queues[id].is_well_below_limit();
        // Those that die in this queue meanwhile get a turn of their own, so a loop cannot hold this one.
        for _ in 0..self.queues[id].retained.letters.len() {
            let retained = &mut self.queues[id].retained;
            let place = retained.tried;
            let Some(mut letter) = retained.letters.get(place).filter(|_| place < PREFETCH).cloned() else {
                break;
            };
            let done = self.try_letter(&mut letter);
            let retained = &mut self.queues[id].retained;
            if done {
                retained.letters.remove(place);
                retained.bytes -= letter.entry.content.body.len() as u64;
                self.count_in(id, |counters| counters.unacked -= 1);
            } else {
                let Letter { entry: Entry { copy, message, .. }, reason, .. } = letter;
                retained.letters[place] = letter;
                retained.tried += 1;
                self.trace(message, || EventKind::Retained { copy, queue: id, reason });
            }
        }
        let retry_at = self.now() + RETRY_AFTER;
        let retained = &mut self.queues[id].retained;
        if retained.tried < retained.letters.len().min(PREFETCH) {
            self.clock.tasks.push_back(Task::HandOver(id));
        }
        if retained.tried > 0 && !std::mem::replace(&mut retained.timer_set, true) {
            self.clock.set((retry_at, LAST), Timer::RetryDeadLetters(id));
        }
        self.serve(id, had_room);
    }

    /// Whether the queue may now forget it.
    fn try_letter(&mut self, letter: &mut Letter) -> bool {
        let Entry { queue: id, message, .. } = letter.entry;
        let waiting = letter.refused_at.is_some_and(|at| self.now() < at + RETRY_AFTER);
        let Some(exchange) = self.dead_letter_exchange(id).filter(|_| !waiting) else { return false };
        let worker = self.worker_of(id);
        let content = self.dead_content(&letter.entry, letter.reason, exchange);
        self.walk(exchange, content.routing_keys(), &content.headers, false);
        let router = self.router.get_mut();
        let (mut targets, elsewhere, effort) =
            (router.queues.clone(), router.leads_elsewhere(), router.effort);
        if !self.spend(effort + content.deaths.len() + letter.served.len() * targets.len()) {
            self.discard(&letter.entry, DropReason::Limit);
            return true;
        }
        targets.retain(|&target| {
            !content.would_cycle(&self.queues[target].name) && !letter.served.contains(&target)
        });
        let wanted = targets.len();
        targets.retain(|&target| !self.would_refuse(target, &content, Some(worker)));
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
            self.arrive(target, message, &content, Some(worker));
            letter.served.push(target);
        }
        if !done {
            letter.entry.copy = self.make_copy(Place::Queue(id));
        }
        done
    }

    fn worker_of(&mut self, id: QueueId) -> ClientId {
        let worker = self.queues[id].retained.worker;
        let worker = worker.unwrap_or_else(|| self.add_client("dead-letter worker", self.queues[id].vhost));
        *self.queues[id].retained.worker.insert(worker)
    }

    pub(super) fn drop_retained(&mut self, id: QueueId, reason: DropReason) {
        let retained = &mut self.queues[id].retained;
        (retained.bytes, retained.tried) = (0, 0);
        for Letter { entry, .. } in std::mem::take(&mut retained.letters) {
            self.count_in(id, |counters| counters.unacked -= 1);
            self.discard(&entry, reason);
        }
    }
}
