//! What the scenario's own traffic does to queues that cannot keep up with it.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::broker::{QueueId, QueueType};
use crate::simulation::Simulation;
use crate::time::Micros;

/// The samples are cut into so many stretches, whose low points must rise. Bursts that drain are then not growth.
const STRETCHES: usize = 4;
/// A smaller gain, in messages or as one in so many arrivals, may be chance.
const LEAST_GAIN: u64 = 10;
const ARRIVALS_PER_GAIN: u64 = 50;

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
    enqueued: u64,
}

/// The depths over time of the queues that have consumers.
#[derive(Default)]
pub struct Depths(IndexMap<QueueId, Vec<Sample>, FxBuildHasher>);

impl Depths {
    pub fn sample(&mut self, run: &Simulation) {
        for (id, queue) in run.broker().queues() {
            if !queue.consumers.is_empty() && queue.kind != QueueType::Stream {
                let counters = &queue.counters;
                let (depth, enqueued) = (counters.ready + counters.unacked, counters.enqueued);
                self.0.entry(id).or_default().push(Sample { at: run.now(), depth, enqueued });
            }
        }
    }

    /// Each queue that was still growing at the end of `run`, with its depth.
    pub fn growing(&self, run: &Simulation) -> impl Iterator<Item = (QueueId, u64)> {
        self.0.iter().filter_map(|(id, samples)| {
            let last = samples.last().filter(|last| last.at == run.now())?;
            only_grows(samples).then_some((*id, last.depth))
        })
    }
}

fn only_grows(samples: &[Sample]) -> bool {
    if samples.len() < 2 * STRETCHES {
        return false;
    }
    let stretches = samples.chunks(samples.len().div_ceil(STRETCHES));
    let lows: Vec<_> = stretches.filter_map(|part| part.iter().min_by_key(|sample| sample.depth)).collect();
    let (first, last) = (lows[0], lows[lows.len() - 1]);
    let least = LEAST_GAIN.max(last.enqueued.saturating_sub(first.enqueued) / ARRIVALS_PER_GAIN);
    lows.is_sorted_by(|a, b| a.at < b.at && a.depth < b.depth) && last.depth - first.depth >= least
}
