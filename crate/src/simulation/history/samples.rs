//! A run's counters at even intervals, for charts and marks. The interval doubles as the run grows.

use crate::broker::{Origin, QueueId};
use crate::simulation::Simulation;
use crate::time::{MILLISECOND, Micros};

const FIRST_PERIOD: Micros = 100 * MILLISECOND;
const MAX_SAMPLES: usize = 400;
/// A run with many queues keeps fewer samples, down to `MIN_SAMPLES`.
const MAX_QUEUE_SAMPLES: usize = 50_000;
const MIN_SAMPLES: usize = 16;

/// The counters of a run from its start up to and including `at`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub at: Micros,
    pub dropped: u64,
    pub dead_lettered: u64,
    /// The queues' samples, ordered by id.
    queues: Vec<QueueSample>,
    /// What each queue has taken from each origin, in order of the queue's own id.
    inflows: Vec<(QueueId, Origin, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct QueueSample {
    /// The id of the first of the queues that replaced one another. See [`Simulation::queue_totals`].
    pub id: QueueId,
    pub ready: u64,
    pub unacked: u64,
    /// Dead letters that an at-least-once queue has not been able to hand over.
    pub pending: u64,
    pub enqueued: u64,
    pub acked: u64,
    pub dead_lettered: u64,
    pub requeued: u64,
}

impl QueueSample {
    pub fn depth(&self) -> u64 {
        self.ready + self.unacked + self.pending
    }

    /// How many messages have left the queue, for any reason.
    pub fn left(&self) -> u64 {
        self.enqueued.saturating_sub(self.depth())
    }
}

impl Sample {
    pub fn of(simulation: &Simulation) -> Self {
        let broker = simulation.broker();
        let mut queues: Vec<_> = broker.queues().map(|(id, _)| simulation.queue_totals(id)).collect();
        crate::sort::by_key(&mut queues, |queue| queue.id);
        let inflows = broker.queues().flat_map(|(id, queue)| {
            queue.inflow.iter().map(move |(origin, count)| (id, origin.clone(), *count))
        });
        let mut inflows: Vec<_> = inflows.collect();
        crate::sort::by_key(&mut inflows, |(id, ..)| *id);
        Self {
            inflows,
            at: simulation.now(),
            dropped: broker.counters().dropped(),
            dead_lettered: broker.counters().dead_lettered,
            queues,
        }
    }

    /// How many messages the queue `id` has taken from each origin since `earlier`. Idle origins are left out.
    pub fn inflow_since<'a>(
        &'a self,
        earlier: &'a Self,
        id: QueueId,
    ) -> impl Iterator<Item = (&'a Origin, u64)> {
        let counts = self.inflow(id).map(move |(origin, count)| {
            let before = earlier.inflow(id).find(|(other, _)| *other == origin).map_or(0, |(_, count)| count);
            (origin, count - before)
        });
        counts.filter(|(_, count)| *count > 0)
    }

    fn inflow(&self, id: QueueId) -> impl Iterator<Item = (&Origin, u64)> {
        let from = &self.inflows[self.inflows.partition_point(|(other, ..)| *other < id)..];
        from.iter().take_while(move |(other, ..)| *other == id).map(|(_, origin, count)| (origin, *count))
    }

    /// The sample of one queue, or `None` if the queue did not exist at that time.
    pub fn queue(&self, id: QueueId) -> Option<&QueueSample> {
        Some(&self.queues[self.queues.binary_search_by_key(&id, |queue| queue.id).ok()?])
    }
}

/// Sample number `n` is at `start + n * period`.
pub struct Samples {
    taken: Vec<Sample>,
    start: Micros,
    period: Micros,
}

impl Samples {
    pub fn starting_at(start: Micros) -> Self {
        Self { taken: Vec::new(), start, period: FIRST_PERIOD }
    }

    pub fn all(&self) -> &[Sample] {
        &self.taken
    }

    #[inline]
    pub fn next_time(&self) -> Micros {
        self.period.saturating_mul(self.taken.len() as u64).saturating_add(self.start)
    }

    pub fn take(&mut self, simulation: &Simulation) {
        let sample = Sample::of(simulation);
        let most = (MAX_QUEUE_SAMPLES / sample.queues.len().max(1)).clamp(MIN_SAMPLES, MAX_SAMPLES);
        self.taken.push(sample);
        if self.taken.len() > most {
            let period = self.period.saturating_mul(2);
            self.taken.retain(|sample| (sample.at - self.start).is_multiple_of(period));
            self.period = period;
        }
    }

    pub fn cut_from(&mut self, time: Micros) {
        self.taken.retain(|sample| sample.at < time);
    }
}
