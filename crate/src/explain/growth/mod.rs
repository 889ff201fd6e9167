//! Why a queue is growing.

mod words;

use super::shown;
use crate::broker::{Destination, QueueId, QueueType};
use crate::simulation::{Actor, Consumer, ConsumerState, History, Sample, Simulation};
use crate::text::Phrase;
use crate::time::{Micros, SECOND};

/// How far back growth is judged. A long run's samples are far apart, and then it is further.
const WINDOW: Micros = 10 * SECOND;
/// A queue that passes each message on within this time is a retry's wait: it levels off, and needs no consumer.
const LONGEST_WAIT: Micros = 60 * SECOND;
const FEWEST_SAMPLES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    /// A few words. Its code names the cause.
    pub label: Phrase,
    pub sentence: Phrase,
    /// Over the last `window`: messages that came in, and that consumers finished.
    pub arrived: u64,
    pub acked: u64,
    pub window: Micros,
}

impl Growth {
    /// `None` unless the queue has grown lately.
    pub fn of(history: &History, id: QueueId) -> Option<Self> {
        let (simulation, broker) = (history.simulation(), history.simulation().broker());
        let (queue, now) = (broker.queue(id), &broker.queue(id).counters);
        let depth = Some(now.ready + now.unacked).filter(|depth| *depth > 1)?;
        let samples = recent_samples(history);
        let mut known = samples.iter().filter_map(|sample| Some((sample.at, sample.queue(id)?)));
        // Rates between two samples hold still from one frame to the next.
        let ((since, first), (until, last)) = (known.next()?, known.clone().next_back()?);
        let (window, arrived, acked) =
            (until - since, last.enqueued - first.enqueued, last.acked - first.acked);
        let requeued = last.requeued - first.requeued;
        let is_growing = if queue.consumers.is_empty() || (acked == 0 && window > WINDOW / 2) {
            depth > first.ready + first.unacked
        } else {
            keeps_rising(&known.map(|(_, sample)| sample.ready + sample.unacked).collect::<Vec<_>>(), depth)
        };
        let is_a_wait = queue.consumers.is_empty()
            && queue.settings.dead_letter_exchange.is_some()
            && queue.settings.message_ttl.is_some_and(|ttl| ttl <= LONGEST_WAIT);
        if !is_growing || is_a_wait {
            return None;
        }
        let (name, coming, going) = (shown::queue(broker, id), rate(arrived, window), rate(acked, window));
        let subscribed = || queue.consumers.iter().map(|&consumer| broker.consumer(consumer));
        let actors = || {
            subscribed().filter_map(|subscription| match simulation.actor(subscription.client)? {
                Actor::Consumer(consumer) => Some((subscription, consumer)),
                Actor::Producer(_) => None,
            })
        };
        let who = |consumer: &Consumer| shown::name(&consumer.spec.key.name);
        let is_full = subscribed().all(|consumer| {
            !consumer.auto_ack && consumer.prefetch > 0 && consumer.unacked >= consumer.prefetch.into()
        });
        let is_stuck = |consumer: &Consumer| consumer.paused || consumer.jobs().is_empty();
        let silent =
            actors().find(|(subscription, consumer)| subscription.unacked as usize > consumer.jobs().len());
        let unacked = queue.counters.unacked;

        let (label, cause) = if queue.kind == QueueType::Stream {
            (words::stream(), words::stream_keeps())
        } else if queue.consumers.is_empty() {
            (words::no_consumer(), absence(simulation, id))
        } else if let Some((_, consumer)) =
            actors().next().filter(|_| actors().all(|(_, consumer)| consumer.paused))
        {
            (words::consumer_paused(), words::is_paused(who(consumer), unacked))
        } else if let Some((_, consumer)) =
            silent.filter(|_| is_full && actors().all(|(_, consumer)| is_stuck(consumer)))
        {
            (words::prefetch_full(), words::is_blocked(who(consumer), unacked))
        } else if let Some((_, consumer)) = silent.filter(|_| !is_full) {
            (words::never_acked(), words::keeps_unacked(who(consumer), unacked))
        } else if requeued > acked {
            (words::requeue_loop(), words::keeps_requeueing(rate(requeued, window), going))
        } else if is_full && acked == 0 {
            (words::prefetch_full(), words::awaits_acks(unacked))
        } else if queue.counters.ready == 0 {
            (words::too_slow(), words::piles_up_unacked(coming, going))
        } else if queue.single_active && queue.consumers.len() > 1 {
            (words::too_slow(), words::one_active(coming, going))
        } else {
            (words::too_slow(), words::outpaced(coming, going))
        };
        Some(Self { label, sentence: words::is_growing(name, cause), arrived, acked, window })
    }
}

fn recent_samples(history: &History) -> &[Sample] {
    let (all, now) = (history.samples(), history.now());
    let past = &all[..all.partition_point(|sample| sample.at <= now)];
    let start = past.partition_point(|sample| sample.at + WINDOW < now);
    &past[start.min(past.len().saturating_sub(FEWEST_SAMPLES))..]
}

/// Bursts that drain, and one backlog that is shrinking, are not growth: the low points must rise too.
fn keeps_rising(depths: &[u64], now: u64) -> bool {
    let (early, late) = depths.split_at(depths.len() / 2);
    let low = |depths: &[u64]| depths.iter().copied().fold(now, u64::min);
    low(late) > low(early) + 1 && late.first().is_some_and(|&middle| now > middle)
}

fn absence(simulation: &Simulation, id: QueueId) -> Phrase {
    let queue = shown::node(simulation.broker(), Destination::Queue(id));
    let is_its_own = |consumer: &&Consumer| {
        consumer.spec.key.vhost == queue.vhost && consumer.spec.queues.contains(&queue.name)
    };
    let Some(consumer) = simulation.consumers().find(is_its_own) else { return words::nobody_consumes() };
    let who = shown::name(&consumer.spec.key.name);
    match &consumer.state {
        ConsumerState::Waiting => words::not_started(who),
        ConsumerState::Refused(refusal) => words::turned_away(who, refusal.to_string()),
        ConsumerState::Crashed | ConsumerState::Connected => words::disconnected(who),
    }
}

/// Messages a second, to one decimal.
fn rate(count: u64, window: Micros) -> String {
    let rate = count as f64 * SECOND as f64 / window as f64;
    let rounded = if rate < 10.0 { (rate * 10.0).round() / 10.0 } else { rate.round() };
    format!("{rounded}/s")
}
