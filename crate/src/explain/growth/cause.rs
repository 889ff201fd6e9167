//! Which part of a growing queue's balance is to blame.

use super::balance::{Balance, origin_name};
use super::words;
use crate::broker::{self, Place, Queue, QueueId, QueueType};
use crate::explain::journey::who;
use crate::explain::{pending, shown};
use crate::scenario::OnFail;
use crate::scenario::units::print_duration;
use crate::simulation::{Consumer, ConsumerInstance, ConsumerState, Simulation};
use crate::text::{Argument, Phrase};
use crate::time::{Micros, SECOND};

/// A queue that passes each message on within this time is a retry's wait: it levels off, and needs no consumer.
const LONGEST_WAIT: Micros = 60 * SECOND;

/// A label, and a clause that explains it.
type Cause = (Phrase, Phrase);

/// One instance of a consumer.
type Worker<'a> = (&'a Consumer, &'a ConsumerInstance);

struct GrowingQueue<'a> {
    simulation: &'a Simulation,
    id: QueueId,
    queue: &'a Queue,
    balance: &'a Balance,
    /// The scenario's consumers that the queue delivers to, which leaves out shovels and those that stand by.
    served: Vec<(&'a broker::Consumer, Worker<'a>)>,
}

/// `None` if the rise is only that of a retry's wait, or of work under way.
pub fn find(simulation: &Simulation, id: QueueId, balance: &Balance) -> Option<Cause> {
    let (broker, queue) = (simulation.broker(), simulation.broker().queue(id));
    let active =
        queue.consumers.iter().filter(|&&id| !queue.single_active || queue.active_consumer() == Some(id));
    let served = active
        .map(|&id| broker.consumer(id))
        .filter_map(|subscription| Some((subscription, simulation.consumer_instance(subscription.client)?)));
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
    // Many instances, or a long round trip, take a while to fill up, and nothing waits meanwhile.
    let under_way = simulation.under_way().filter(|job| job.queue == id && !job.auto_acked).count() as u64;
    if under_way > 1 && 2 * queue.counters.held().saturating_sub(under_way) < growing.rise() {
        return None;
    }
    let cause = growing.pause().or_else(|| growing.missing_acks()).or_else(|| growing.repetition());
    Some(
        cause
            .or_else(|| growing.silent_real_consumer())
            .or_else(|| growing.absence())
            .or_else(|| growing.round_trip())
            .unwrap_or_else(|| growing.slowness()),
    )
}

/// The messages a second that one instance finishes while it has work.
fn capacity((consumer, _): &Worker) -> f64 {
    consumer.spec.capacity()
}

impl GrowingQueue<'_> {
    fn name(&self, (_, instance): Worker) -> Argument {
        who(self.simulation, instance.client)
    }

    fn why_away(&self, worker @ (_, instance): Worker) -> Phrase {
        match &instance.state {
            ConsumerState::Waiting => words::not_started(self.name(worker)),
            ConsumerState::Refused(refusal) => words::refused(self.name(worker), refusal.to_string()),
            ConsumerState::Crashed | ConsumerState::Connected => words::disconnected(self.name(worker)),
        }
    }

    fn rise(&self) -> u64 {
        self.balance.arrived.saturating_sub(self.balance.left())
    }

    fn unacked(&self) -> u64 {
        self.queue.counters.unacked - self.queue.pending_dead_letters()
    }

    /// Whether the queue would not grow if these consumers were working too.
    fn would_suffice(&self, idle: &[Worker]) -> bool {
        idle.iter().map(capacity).sum::<f64>() >= self.balance.per_second(self.rise())
    }

    fn is_prefetch_full(&self) -> bool {
        !self.served.is_empty()
            && self.served.iter().all(|(subscription, (consumer, _))| {
                let limits = [subscription.prefetch, consumer.spec.global_prefetch];
                !subscription.auto_ack
                    && limits.iter().any(|&limit| limit > 0 && subscription.unacked >= limit.into())
            })
    }

    /// The scenario's consumers of this queue.
    fn consumers(&self) -> impl Iterator<Item = &Consumer> {
        let node = self.simulation.node_at(Place::Queue(self.id));
        self.simulation.consumers().filter(move |Consumer { spec, .. }| {
            node.as_ref().is_some_and(|node| spec.key.vhost == node.vhost && spec.queues.contains(&node.name))
        })
    }

    /// Their instances that are not subscribed to it now.
    fn absent_consumers(&self) -> Vec<Worker<'_>> {
        let is_here = |id: &broker::ConsumerId| {
            let subscription = self.simulation.broker().consumer(*id);
            subscription.queue == self.id && !subscription.cancelled
        };
        let all =
            self.consumers().flat_map(|consumer| consumer.instances.iter().map(move |one| (consumer, one)));
        all.filter(|(_, instance)| !instance.subscriptions().iter().any(is_here)).collect()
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
        let scaled_away =
            || Some(words::has_no_instances(shown::name(&self.consumers().next()?.spec.key.name)));
        let reason =
            self.absent_consumers().first().map(|worker| self.why_away(*worker)).or_else(scaled_away);
        reason.map_or_else(words::nobody_consumes, words::none_because)
    }

    fn pause(&self) -> Option<Cause> {
        let paused = || self.served.iter().filter(|(_, (_, instance))| instance.paused);
        let consumers: Vec<_> = paused().map(|(_, consumer)| *consumer).collect();
        let first = *consumers.first()?;
        let who = match first.0.instances.iter().filter(|instance| instance.paused).count() {
            all if all == first.0.instances.len() => shown::name(&first.0.spec.key.name).into(),
            1 => self.name(first),
            some => words::some_instances(shown::name(&first.0.spec.key.name), some).into(),
        };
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
        let (subscription, silent) = self.served.iter().find(|(subscription, (_, instance))| {
            subscription.unacked as usize > instance.unanswered_count()
        })?;
        if self.is_prefetch_full() {
            let is_stuck = self
                .served
                .iter()
                .all(|(_, (_, instance))| instance.paused || instance.unanswered_count() == 0);
            return is_stuck
                .then(|| (words::prefetch_full(), words::is_blocked(self.name(*silent), self.unacked())));
        }
        // A few abandoned messages beside a backlog of work are not what makes the queue grow.
        (subscription.unacked as usize >= 2 * silent.1.unanswered_count())
            .then(|| (words::never_acked(), words::keeps_unacked(self.name(*silent), self.unacked())))
    }

    /// Nothing shows whether a real consumer is at work, so it counts as silent only if no message has left.
    fn silent_real_consumer(&self) -> Option<Cause> {
        let subscriptions = || self.queue.consumers.iter().map(|&id| self.simulation.broker().consumer(id));
        let holder =
            subscriptions().find(|subscription| subscription.unacked > 0 && self.balance.left() == 0)?;
        let who = shown::name(&self.simulation.external_consumer(holder.client)?.key.name);
        Some(match subscriptions().all(|one| one.prefetch > 0 && one.unacked >= one.prefetch.into()) {
            true => (words::prefetch_full(), words::awaits_acks(self.unacked())),
            false => (words::never_acked(), words::keeps_unacked(who, self.unacked())),
        })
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
        let what =
            if balance.dead_lettered > 0 && self.served.iter().any(|(_, (consumer, _))| rejects(consumer)) {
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
        let cause = words::one_away(self.why_away(*absent.first()?), self.balance.rate(self.balance.left()));
        (!self.queue.single_active && self.would_suffice(&absent)).then(|| (words::consumer_away(), cause))
    }

    /// The consumers stand idle while their acks and the next deliveries cross the network.
    fn round_trip(&self) -> Option<Cause> {
        let specs = || self.served.iter().map(|(_, (consumer, _))| &*consumer.spec);
        let spec = specs().find(|spec| spec.waits_for_network()).filter(|_| self.queue.counters.ready > 0)?;
        let going = self.balance.rate(self.balance.left());
        let (who, trip) = (shown::name(&spec.key.name), print_duration(spec.round_trip.0));
        let cause = words::waits_for_network(who, spec.window()?, trip, going);
        let at_best: f64 = specs().map(|spec| spec.capacity_of_work()).sum();
        let cause = match spec.prefetch_to_stay_busy() {
            _ if at_best < self.balance.per_second(self.balance.arrived) => {
                words::too_slow_at_any_prefetch(cause, self.balance.rate(self.balance.arrived))
            }
            Some(prefetch) => words::prefetch_would_do(cause, u32::from(prefetch)),
            None => cause,
        };
        Some((words::round_trip(), cause))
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
