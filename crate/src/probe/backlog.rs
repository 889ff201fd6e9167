//! What the scenario's own traffic does to queues that cannot keep up with it.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::broker::{QueueId, QueueType};
use crate::scenario::{Scenario, Spread, Timing};
use crate::simulation::Simulation;
use crate::time::Micros;

/// The samples are cut into so many stretches, whose low points must rise. Bursts that drain are then not growth.
const STRETCHES: usize = 4;
/// A smaller gain, in messages or as one in so many arrivals, may be chance.
const LEAST_GAIN: u64 = 10;
const ARRIVALS_PER_GAIN: u64 = 50;
/// With random times, chance alone moves the depth by about the square root of the arrivals.
const ROOTS_PER_GAIN: u64 = 3;

/// It depends on the load and may be meant, so unlike an [`Incident`](super::Incident) it does not count against a fix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backlog {
    /// Its id in the outcome's [`Topology`](super::Topology).
    pub queue: QueueId,
    pub kind: BacklogKind,
    pub at: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BacklogKind {
    /// The queue is full, and nacks a publisher.
    Nacked,
    /// A message's own TTL runs out, and there is no dead-letter exchange.
    Expired,
    /// The queue has consumers, and has grown all the way to this depth.
    Growing { depth: u64 },
}

struct Sample {
    at: Micros,
    depth: u64,
    /// The depth, less what is being worked on or is on the network.
    waiting: u64,
    enqueued: u64,
}

/// The depths over time of the queues that have consumers.
#[derive(Default)]
pub struct Depths(IndexMap<QueueId, Vec<Sample>, FxBuildHasher>);

impl Depths {
    pub fn sample(&mut self, run: &Simulation) {
        let mut under_way = FxHashMap::<QueueId, u64>::default();
        run.under_way()
            .filter(|job| !job.auto_acked)
            .for_each(|job| *under_way.entry(job.queue).or_default() += 1);
        for (id, queue) in run.broker().queues() {
            if !queue.consumers.is_empty() && queue.kind != QueueType::Stream {
                let counters = &queue.counters;
                let (depth, enqueued) = (counters.ready + counters.unacked, counters.enqueued);
                let waiting = depth.saturating_sub(under_way.get(&id).copied().unwrap_or(0));
                self.0.entry(id).or_default().push(Sample { at: run.now(), depth, waiting, enqueued });
            }
        }
    }

    /// Each queue that was still growing at the end of `run`, with its depth.
    pub fn growing(&self, run: &Simulation) -> impl Iterator<Item = (QueueId, u64)> {
        let is_random = has_random_times(run.scenario());
        self.0.iter().filter_map(move |(id, samples)| {
            let last = samples.last().filter(|last| last.at == run.now())?;
            only_grows(samples, is_random).then_some((*id, last.depth))
        })
    }
}

fn has_random_times(scenario: &Scenario) -> bool {
    scenario.producers.iter().any(|producer| producer.timing != Timing::Steady)
        || scenario.consumers.iter().any(|consumer| consumer.spread != Spread::Fixed)
}

fn only_grows(samples: &[Sample], is_random: bool) -> bool {
    if samples.len() < 2 * STRETCHES {
        return false;
    }
    let stretches = samples.chunks(samples.len().div_ceil(STRETCHES));
    let lows: Vec<_> = stretches.filter_map(|part| part.iter().min_by_key(|sample| sample.waiting)).collect();
    let (first, last) = (lows[0], lows[lows.len() - 1]);
    let arrivals = last.enqueued.saturating_sub(first.enqueued);
    let by_chance = if is_random { ROOTS_PER_GAIN * arrivals.isqrt() } else { 0 };
    let least = LEAST_GAIN.max(arrivals / ARRIVALS_PER_GAIN).max(by_chance);
    lows.is_sorted_by(|a, b| a.at < b.at && a.waiting < b.waiting) && last.waiting - first.waiting >= least
}
