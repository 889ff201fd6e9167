//! How long each queue's messages take, how far it falls behind, and whether they are finished in order.

use std::io;
use std::rc::Rc;

use borsh::{BorshDeserialize, BorshSerialize};
use hdrhistogram::Histogram;

use super::{Job, Simulation};
use crate::broker::{Broker, CopyId, Queue, QueueId, QueueType};
use crate::scenario;
use crate::time::Micros;

/// Latencies go into the histogram in batches, so a queue with fewer than these never needs one.
const BATCH: usize = 512;
/// A percentile is within 1% of the true one.
const SIGNIFICANT_DIGITS: u8 = 2;
/// A queue's record has grown to about its full size after so many messages.
const FULL_AFTER: u64 = 2_048;
/// So many recorded latencies take about as much memory as one message copy.
const LATENCIES_PER_COPY: u64 = 8;

/// From entering the queue to the end of the work, over the messages whose work succeeded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Latency {
    pub mean: Micros,
    pub p50: Micros,
    pub p95: Micros,
    pub p99: Micros,
    pub max: Micros,
}

/// What has been measured of one queue since it was declared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QueueTimes {
    /// Messages whose work succeeded.
    pub finished: u64,
    /// `None` until one has.
    pub latency: Option<Latency>,
    /// The most messages that it has held at once, ready or unacked. A stream's log is not a backlog.
    pub peak_backlog: u64,
    pub peak_at: Micros,
    /// The time from that peak until nothing waited, once the consumers have got so far.
    pub catch_up: Option<Micros>,
    /// Messages that were finished after one that entered the queue later.
    pub out_of_order: u64,
}

/// The records by queue index. A clone shares each record until one side changes it.
#[derive(Clone, Default, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub(super) struct Recorders {
    by_queue: Vec<Option<Rc<Recorder>>>,
    kept: u64,
}

#[derive(Clone, borsh::BorshSerialize, borsh::BorshDeserialize)]
struct Recorder {
    queue: QueueId,
    #[borsh(serialize_with = "write_histogram", deserialize_with = "read_histogram")]
    histogram: Option<Rc<Histogram<u32>>>,
    /// The latencies that the histogram does not have yet.
    batch: Vec<Micros>,
    finished: u64,
    total: u128,
    min: Micros,
    max: Micros,
    /// Of the finished copies, the one that entered the queue last.
    newest: CopyId,
    out_of_order: u64,
    /// The peak backlog that was last worked off, and when that was.
    caught_up: Option<(u64, Micros)>,
}

impl Recorders {
    /// Their size, counted in message copies.
    pub fn weight(&self) -> u64 {
        self.kept / LATENCIES_PER_COPY
    }

    /// Notes that the work on a copy has succeeded, before the broker hears of it.
    #[inline(always)]
    pub fn record_finish(
        &mut self,
        broker: &Broker,
        consumer: &scenario::Consumer,
        Finished { queue: id, copy, enqueued_at }: Finished,
    ) {
        let (now, queue) = (broker.now(), broker.queue(id));
        if queue.deleted {
            return;
        }
        let recorder = self.of(id);
        recorder.record(now - enqueued_at);
        // Each reader of a stream has copies of its own, and reads them in order.
        recorder.out_of_order += u64::from((copy < recorder.newest) & (queue.kind != QueueType::Stream));
        recorder.newest = recorder.newest.max(copy);
        if recorder.caught_up.is_none_or(|(peak, _)| peak != queue.peak.0) && has_caught_up(queue, consumer) {
            recorder.caught_up = Some((queue.peak.0, now));
        }
    }

    #[inline(always)]
    fn of(&mut self, queue: QueueId) -> &mut Recorder {
        if self.by_queue.len() <= queue.index() {
            self.by_queue.resize(queue.index() + 1, None);
        }
        let slot = &mut self.by_queue[queue.index()];
        slot.take_if(|recorder| recorder.queue != queue);
        let recorder = Rc::make_mut(slot.get_or_insert_with(|| Recorder::new(queue)));
        self.kept += u64::from(recorder.finished < FULL_AFTER);
        recorder
    }
}

impl Recorder {
    #[cold]
    fn new(queue: QueueId) -> Rc<Self> {
        Rc::new(Self {
            queue,
            histogram: None,
            batch: Vec::new(),
            finished: 0,
            total: 0,
            min: Micros::MAX,
            max: 0,
            newest: CopyId(0),
            out_of_order: 0,
            caught_up: None,
        })
    }

    #[inline(always)]
    fn record(&mut self, latency: Micros) {
        (self.min, self.max) = (self.min.min(latency), self.max.max(latency));
        self.finished += 1;
        self.total += u128::from(latency);
        self.batch.push(latency);
        if self.batch.len() == BATCH {
            self.flush();
        }
    }

    #[inline(never)]
    fn flush(&mut self) -> &Histogram<u32> {
        let histogram = Rc::make_mut(self.histogram.get_or_insert_with(|| Rc::new(new_histogram())));
        for latency in self.batch.drain(..) {
            histogram.record(latency).expect("the histogram grows to hold any value");
        }
        histogram
    }

    fn latency(&self) -> Latency {
        let mut whole = self.clone();
        let histogram = whole.flush();
        let [p50, p95, p99] = [0.5, 0.95, 0.99].map(|quantile| {
            let highest = histogram.value_at_quantile(quantile);
            roundest(histogram.lowest_equivalent(highest), highest).clamp(self.min, self.max)
        });
        Latency { mean: (self.total / u128::from(self.finished)) as Micros, p50, p95, p99, max: self.max }
    }
}

fn new_histogram() -> Histogram<u32> {
    Histogram::new(SIGNIFICANT_DIGITS).expect("the precision is in range")
}

fn write_histogram(histogram: &Option<Rc<Histogram<u32>>>, writer: &mut impl io::Write) -> io::Result<()> {
    let buckets = histogram.iter().flat_map(|histogram| histogram.iter_recorded());
    Vec::from_iter(buckets.map(|bucket| (bucket.value_iterated_to(), bucket.count_at_value())))
        .serialize(writer)
}

fn read_histogram(reader: &mut impl io::Read) -> io::Result<Option<Rc<Histogram<u32>>>> {
    let mut histogram = new_histogram();
    for (latency, count) in Vec::<(u64, u32)>::deserialize_reader(reader)? {
        histogram.record_n(latency, count).map_err(|_| io::ErrorKind::InvalidData)?;
    }
    Ok((!histogram.is_empty()).then(|| Rc::new(histogram)))
}

/// The number in this range that ends in the most zeros. A histogram knows only the range, and so a latency of
/// exactly 100ms reads as that.
fn roundest(lowest: u64, highest: u64) -> u64 {
    let steps = std::iter::successors(Some(1_u64), |step| step.checked_mul(10));
    steps.map(|step| highest - highest % step).take_while(|round| *round >= lowest).last().unwrap_or(highest)
}

/// Whether nothing waits in the queue, and its consumers hold no more than is being worked on or on the network.
fn has_caught_up(queue: &Queue, consumer: &scenario::Consumer) -> bool {
    let counters = &queue.counters;
    let served = if queue.single_active { 1 } else { queue.consumers.len() as u64 };
    let is_on_network =
        |extra: u64| extra as f64 * consumer.mean_work() <= served as f64 * consumer.round_trip.0 as f64;
    counters.ready + counters.delayed == 0 && counters.unacked.checked_sub(served).is_none_or(is_on_network)
}

impl Simulation {
    pub fn queue_times(&self, id: QueueId) -> QueueTimes {
        let queue = self.broker.queue(id);
        let (peak_backlog, peak_at) = if queue.kind == QueueType::Stream { (0, 0) } else { queue.peak };
        let recorder = self.recorders.by_queue.get(id.index()).and_then(Option::as_deref);
        let recorder = recorder.filter(|recorder| recorder.queue == id);
        let caught_up =
            recorder.and_then(|recorder| recorder.caught_up).filter(|(peak, _)| *peak == peak_backlog);
        QueueTimes {
            finished: recorder.map_or(0, |recorder| recorder.finished),
            latency: recorder.map(Recorder::latency),
            peak_backlog,
            peak_at,
            catch_up: if peak_backlog == 0 { Some(0) } else { caught_up.map(|(_, at)| at - peak_at) },
            out_of_order: recorder.map_or(0, |recorder| recorder.out_of_order),
        }
    }
}

/// A copy whose work has succeeded.
pub(super) struct Finished {
    pub queue: QueueId,
    pub copy: CopyId,
    pub enqueued_at: Micros,
}

impl From<&Job> for Finished {
    fn from(job: &Job) -> Self {
        Self { queue: job.queue, copy: job.delivery.copy, enqueued_at: job.delivery.enqueued_at }
    }
}
