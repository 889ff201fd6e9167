//! A run's numbers, the same for the page, the command line and JavaScript.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Consumer, Latency, Producer, RequestCounts, Simulation};
use crate::scenario::DEFAULT_VHOST;
use crate::time::{MILLISECOND, milliseconds};

/// At every instant, `copies` is the sum of `ready`, `unacked`, `delayed`, `acked`, `returned`,
/// `dead_lettered` and `dropped`. Names are written `vhost/name` where two vhosts share one.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct Stats {
    /// Milliseconds since the start.
    pub time: u64,
    pub published: u64,
    /// A message or dead letter counts as one copy for each queue that it reached, or as one if it reached none.
    pub copies: u64,
    pub ready: u64,
    pub unacked: u64,
    /// Messages that wait in a delayed-message exchange.
    pub delayed: u64,
    pub acked: u64,
    /// The part of `acked` that was acknowledged automatically, then failed or lost in a crash.
    pub lost: u64,
    pub requeued: u64,
    pub returned: u64,
    pub dead_lettered: u64,
    /// Copies that the broker discarded, for any reason.
    pub dropped: u64,
    /// `dropped`, by reason.
    #[cfg_attr(feature = "js", tsify(type = "Record<string, number>"))]
    pub drops: BTreeMap<String, u64>,
    #[cfg_attr(feature = "js", tsify(type = "Record<string, QueueStats>"))]
    pub queues: BTreeMap<String, QueueStats>,
    #[cfg_attr(feature = "js", tsify(type = "Record<string, ProducerStats>"))]
    pub producers: BTreeMap<String, ProducerStats>,
    #[cfg_attr(feature = "js", tsify(type = "Record<string, ConsumerStats>"))]
    pub consumers: BTreeMap<String, ConsumerStats>,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct QueueStats {
    pub ready: u64,
    pub unacked: u64,
    pub enqueued: u64,
    pub delivered: u64,
    pub acked: u64,
    pub requeued: u64,
    pub dead_lettered: u64,
    pub dropped: u64,
    pub consumers: u64,
    /// Messages whose work succeeded, which are those that `latency` covers.
    pub finished: u64,
    pub latency: LatencyStats,
    /// The most messages that it has held at once, ready or unacked.
    pub peak_backlog: u64,
    /// Milliseconds from that peak until nothing waited, once the consumers have got so far.
    #[cfg_attr(feature = "js", tsify(type = "number | null"))]
    pub catch_up: Option<f64>,
    /// Messages that were finished after one that entered the queue later.
    pub out_of_order: u64,
}

/// Milliseconds from entering the queue to the end of the work. All are 0 until a message is finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct LatencyStats {
    pub mean: f64,
    pub p50: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
}

impl From<Latency> for LatencyStats {
    fn from(Latency { mean, p50, p95, p99, max }: Latency) -> Self {
        let [mean, p50, p95, p99, max] = [mean, p50, p95, p99, max].map(milliseconds);
        Self { mean, p50, p95, p99, max }
    }
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct ProducerStats {
    pub instances: usize,
    pub published: u64,
    pub confirmed: u64,
    /// Publishes that a full queue nacked.
    pub nacked: u64,
    pub returned: u64,
    /// Publishes that the broker refused with an error.
    pub refused: u64,
    /// Publishes that a full queue refused, of which a producer without confirms was not told.
    pub missed_nacks: u64,
    /// The part of `published` that were further tries.
    pub resent: u64,
    /// Requests that got their reply in time. Each other one is in `timeouts`, `abandoned` or `unanswered`.
    pub replies: u64,
    pub timeouts: u64,
    /// Requests whose instance crashed or was stopped while it waited.
    pub abandoned: u64,
    /// Requests that it is waiting on now.
    pub unanswered: u64,
    /// Replies to its own requests that it no longer waited for.
    pub late_replies: u64,
    /// Replies that it had never asked for.
    pub stray_replies: u64,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify))]
pub struct ConsumerStats {
    pub instances: usize,
    pub received: u64,
    /// Messages whose work succeeded.
    pub acked: u64,
    pub failed: u64,
    pub unacked: u64,
    /// Messages that were acknowledged automatically and then failed or were lost in a crash.
    pub lost: u64,
    pub replies: u64,
    /// Its mandatory forwards, retries and replies that reached no queue.
    pub returned: u64,
}

impl Producer {
    fn stats(&self) -> ProducerStats {
        let &Self { published, confirmed, nacked, returned, refused, missed_nacks, resent, .. } = self;
        let RequestCounts { replies, timeouts, abandoned, unanswered, late_replies, stray_replies } =
            self.requests;
        ProducerStats {
            instances: self.instances.len(),
            published,
            confirmed,
            nacked,
            returned,
            refused,
            missed_nacks,
            resent,
            replies,
            timeouts,
            abandoned,
            unanswered,
            late_replies,
            stray_replies,
        }
    }
}

impl Simulation {
    /// The copies that were acknowledged automatically, then failed or lost in a crash.
    pub fn lost(&self) -> u64 {
        self.consumers.iter().map(|consumer| consumer.lost).sum()
    }

    pub fn stats(&self) -> Stats {
        let broker = &self.broker;
        let queues = broker.queues().filter(|(_, queue)| !queue.is_reply_queue()).map(|(id, queue)| {
            let (counters, times) = (&queue.counters, self.queue_times(id));
            let stats = QueueStats {
                ready: counters.ready,
                unacked: counters.unacked,
                enqueued: counters.enqueued,
                delivered: counters.delivered,
                acked: counters.acked,
                requeued: counters.requeued,
                dead_lettered: counters.dead_lettered,
                dropped: counters.dropped(),
                consumers: queue.consumers.len() as u64,
                finished: times.finished,
                latency: times.latency.unwrap_or_default().into(),
                peak_backlog: times.peak_backlog,
                catch_up: times.catch_up.map(milliseconds),
                out_of_order: times.out_of_order,
            };
            let name = self.server_named_node(id).map_or(&*queue.name, |node| &node.name);
            (&*broker.vhost(queue.vhost).name, name, stats)
        });
        let producers = self
            .producers()
            .map(|producer| (&*producer.spec.key.vhost, &*producer.spec.key.name, producer.stats()));
        let consumers = self.consumers().map(|consumer| {
            let &Consumer { done: acked, failed, lost, replies, returned, ref spec, .. } = consumer;
            let (instances, received) = (consumer.instances.len(), consumer.received_by(self.now()));
            let unacked = self.unacked(consumer).count() as u64;
            (
                &*spec.key.vhost,
                &*spec.key.name,
                ConsumerStats { instances, received, acked, failed, unacked, lost, replies, returned },
            )
        });
        let totals = broker.counters();
        Stats {
            time: self.now() / MILLISECOND,
            published: totals.published,
            // A delayed message has been replaced by the copies that its release made.
            copies: totals.copies - totals.released,
            ready: totals.ready,
            unacked: totals.unacked,
            delayed: totals.delayed,
            acked: totals.acked,
            lost: self.lost(),
            requeued: totals.requeued,
            returned: totals.returned,
            dead_lettered: totals.dead_lettered,
            dropped: totals.dropped(),
            drops: totals.drops().map(|(reason, count)| (reason.code().to_owned(), count)).collect(),
            queues: by_name(queues.collect()),
            producers: by_name(producers.collect()),
            consumers: by_name(consumers.collect()),
        }
    }
}

/// Each item comes with its vhost and its name.
fn by_name<T>(items: Vec<(&str, &str, T)>) -> BTreeMap<String, T> {
    let mut uses = FxHashMap::<&str, usize>::default();
    for (_, name, _) in &items {
        *uses.entry(name).or_default() += 1;
    }
    let mut named = BTreeMap::new();
    for (vhost, name, item) in items {
        let is_plain = vhost == DEFAULT_VHOST || uses[name] == 1;
        named.insert(if is_plain { name.to_owned() } else { format!("{vhost}/{name}") }, item);
    }
    named
}
