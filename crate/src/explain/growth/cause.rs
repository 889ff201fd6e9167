//! Which part of a growing queue's balance is to blame.

use super::balance::{Balance, origin_name};
use super::words;
use crate::broker::{self, Place, Queue, QueueId, QueueType};
use crate::explain::{pending, shown};
use crate::scenario::OnFail;
use crate::simulation::{Actor, Consumer, ConsumerState, Simulation};
use crate::text::Phrase;
use crate::time::{Micros, SECOND};

/// A queue that passes each message on within this time is a retry's wait: it levels off, and needs no consumer.
const LONGEST_WAIT: Micros = 60 * SECOND;

/// A label, and a clause that explains it.
type Cause = (Phrase, Phrase);

struct GrowingQueue<'a> {
    simulation: &'a Simulation,
    id: QueueId,
    queue: &'a Queue,
    balance: &'a Balance,
    /// The scenario's consumers that the queue delivers to, which leaves out shovels and those that stand by.
    served: Vec<(&'a broker::Consumer, &'a Consumer)>,
}

/// `None` if the rise is only that of a retry's wait.
pub fn find(simulation: &Simulation, id: QueueId, balance: &Balance) -> Option<Cause> {
    let (broker, queue) = (simulation.broker(), simulation.broker().queue(id));
    let active =
        queue.consumers.iter().filter(|&&id| !queue.single_active || queue.active_consumer() == Some(id));
    let served = active.map(|&id| broker.consumer(id)).filter_map(|subscription| {
        match simulation.actor(subscription.client)? {
            Actor::Consumer(consumer) => Some((subscription, consumer)),
            Actor::Producer(_) | Actor::External(_) => None,
        }
    });
    let growing = GrowingQueue { simulation, id, queue, balance, served: served.collect() };
    if queue.kind == QueueType::Stream {
        return Some((words::stream(), words::stream_keeps()));
    }
    if let Some(cause) = growing.stuck_dead_letters() {
        return Some(cause);
    }
    if queue.consumers.is_empty() {
        let is_a_wait = queue.settings.dead_letter_exchange.is_some()
            && queue.settings.message_ttl.is_some_and(|ttl| ttl <= LONGEST_WAIT);
        return (!is_a_wait).then(|| (words::no_consumer(), growing.why_no_consumer()));
    }
    let cause = growing.pause().or_else(|| growing.missing_acks()).or_else(|| growing.repetition());
    Some(cause.or_else(|| growing.absence()).unwrap_or_else(|| growing.slowness()))
}

fn name(consumer: &Consumer) -> String {
    shown::name(&consumer.spec.key.name)
}

/// The messages a second that a consumer finishes while it has work.
fn capacity(consumer: &Consumer) -> f64 {
    let work = &consumer.spec.work;
    let weight = |index: usize| work.weights.get(index).map_or(1.0, |weight| f64::from(*weight));
    let weighted = work
        .choices
        .iter()
        .enumerate()
        .map(|(index, length)| (weight(index), weight(index) * *length as f64));
    let (count, time) = weighted.fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    count * SECOND as f64 / time
}

fn why_away(consumer: &Consumer) -> Phrase {
    match &consumer.state {
        ConsumerState::Waiting => words::not_started(name(consumer)),
        ConsumerState::Refused(refusal) => words::refused(name(consumer), refusal.to_string()),
        ConsumerState::Crashed | ConsumerState::Connected => words::disconnected(name(consumer)),
    }
}

impl GrowingQueue<'_> {
    fn rise(&self) -> u64 {
        self.balance.arrived.saturating_sub(self.balance.left())
    }

    fn unacked(&self) -> u64 {
        self.queue.counters.unacked - self.queue.pending_dead_letters()
    }

    /// Whether the queue would not grow if these consumers were working too.
    fn would_suffice(&self, idle: &[&Consumer]) -> bool {
        idle.iter().copied().map(capacity).sum::<f64>() >= self.balance.per_second(self.rise())
    }

    fn is_prefetch_full(&self) -> bool {
        !self.served.is_empty()
            && self.served.iter().all(|(subscription, consumer)| {
                let limits = [subscription.prefetch, consumer.spec.global_prefetch];
                !subscription.auto_ack
                    && limits.iter().any(|&limit| limit > 0 && subscription.unacked >= limit.into())
            })
    }

    /// The scenario's consumers of this queue that are not subscribed to it now.
    fn absent_consumers(&self) -> Vec<&Consumer> {
        let Some(node) = self.simulation.node_at(Place::Queue(self.id)) else { return Vec::new() };
        let absent = self.simulation.consumers().filter(|consumer| {
            consumer.spec.key.vhost == node.vhost
                && consumer.spec.queues.contains(&node.name)
                && !consumer.subscriptions().iter().any(|id| self.queue.consumers.contains(id))
        });
        absent.collect()
    }

    fn stuck_dead_letters(&self) -> Option<Cause> {
        let (oldest, reason, _) = self.queue.pending_entries().next()?;
        (2 * self.balance.newly_pending >= self.rise()).then(|| {
            let obstacle = pending::obstacle(self.simulation.broker(), oldest, reason);
            (
                words::dead_letters_stuck(),
                words::keeps_dead_letters(self.queue.pending_dead_letters(), obstacle),
            )
        })
    }

    fn why_no_consumer(&self) -> Phrase {
        let absent = self.absent_consumers();
        absent.first().map_or_else(words::nobody_consumes, |consumer| words::none_because(why_away(consumer)))
    }

    fn pause(&self) -> Option<Cause> {
        let paused = || self.served.iter().filter(|(_, consumer)| consumer.paused);
        let consumers: Vec<_> = paused().map(|(_, consumer)| *consumer).collect();
        let who = name(consumers.first()?);
        let held: u64 = paused().map(|(subscription, _)| u64::from(subscription.unacked)).sum();
        if consumers.len() == self.served.len() {
            return Some((words::consumer_paused(), words::is_paused(who, held)));
        }
        // With no prefetch, a paused consumer goes on taking its share however quick the others are.
        let takes_its_share =
            paused().any(|(subscription, _)| subscription.prefetch == 0 && !subscription.auto_ack);
        if takes_its_share {
            return Some((words::consumer_paused(), words::paused_but_served(who, held)));
        }
        let going = self.balance.rate(self.balance.left());
        let mut cause = words::one_paused(who, going);
        if !self.would_suffice(&consumers) {
            cause = words::too_slow_anyway(cause, self.balance.rate(self.balance.arrived));
        }
        Some((words::consumer_paused(), cause))
    }

    /// A consumer that leaves messages unanswered.
    fn missing_acks(&self) -> Option<Cause> {
        let (subscription, silent) = self
            .served
            .iter()
            .find(|(subscription, consumer)| subscription.unacked as usize > consumer.jobs().len())?;
        if self.is_prefetch_full() {
            let is_stuck =
                self.served.iter().all(|(_, consumer)| consumer.paused || consumer.jobs().is_empty());
            return is_stuck
                .then(|| (words::prefetch_full(), words::is_blocked(name(silent), self.unacked())));
        }
        // A few abandoned messages beside a backlog of work are not what makes the queue grow.
        (subscription.unacked as usize >= 2 * silent.jobs().len())
            .then(|| (words::never_acked(), words::keeps_unacked(name(silent), self.unacked())))
    }

    /// The same messages are handled again and again.
    fn repetition(&self) -> Option<Cause> {
        let balance = self.balance;
        if balance.requeued > balance.left() {
            let cause = words::keeps_requeueing(balance.rate(balance.requeued), balance.rate(balance.left()));
            return Some((words::requeue_loop(), cause));
        }
        let back: u64 = balance.returning.iter().map(|(_, count)| count).sum();
        let via = origin_name(self.simulation, &balance.returning.first()?.0);
        let rejects = |consumer: &Consumer| consumer.failed > 0 && consumer.spec.on_fail == OnFail::Reject;
        let what = if balance.dead_lettered > 0 && self.served.iter().any(|(_, consumer)| rejects(consumer)) {
            words::rejected_messages()
        } else {
            words::the_same_messages()
        };
        let (returning, new) = (balance.rate(back), balance.rate(balance.arrived.saturating_sub(back)));
        (back >= self.rise() && balance.left() > 0)
            .then(|| (words::retry_loop(), words::keep_coming_back(what, via, returning, new)))
    }

    fn absence(&self) -> Option<Cause> {
        let absent = self.absent_consumers();
        let cause = words::one_away(why_away(absent.first()?), self.balance.rate(self.balance.left()));
        (!self.queue.single_active && self.would_suffice(&absent)).then(|| (words::consumer_away(), cause))
    }

    fn slowness(&self) -> Cause {
        let (coming, going) =
            (self.balance.rate(self.balance.arrived), self.balance.rate(self.balance.left()));
        if self.is_prefetch_full() && self.balance.left() == 0 {
            (words::prefetch_full(), words::awaits_acks(self.unacked()))
        } else if self.queue.counters.ready == 0 {
            (words::too_slow(), words::piles_up_unacked(coming, going))
        } else if self.queue.single_active && self.queue.consumers.len() > 1 {
            (words::too_slow(), words::one_active(coming, going))
        } else {
            (words::too_slow(), words::outpaced(coming, going))
        }
    }
}
