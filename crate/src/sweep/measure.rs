//! One run of a sweep.

use super::words;
use crate::broker::{DropReason, QueueId, QueueType};
use crate::scenario::{NodeKey, units};
use crate::simulation::{Job, Simulation};
use crate::text::{Language, Phrase};
use crate::time::{Micros, SECOND, from_milliseconds, milliseconds};

/// Consumers keep up if they are behind by no more than one in so many of the messages that came.
const ARRIVALS_PER_STRAGGLER: u64 = 50;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct SweepPoint {
    /// As a scenario writes it.
    pub value: String,
    /// Messages finished in a second, over the whole run.
    pub throughput: f64,
    /// In milliseconds, of the slowest queue. Only finished messages count, and it is 0 if there are none.
    pub p50: f64,
    pub p99: f64,
    /// Messages whose work had not begun at the end: they still waited, had expired, or had found the queue full.
    pub behind: u64,
    /// Whether some were finished, and `behind` is at most 2% of what came.
    pub keeps_up: bool,
    /// Why the run did not start or was cut short, or the broker refused a consumer.
    pub problem: Option<String>,
}

impl SweepPoint {
    pub(super) fn failed(problem: String) -> Self {
        Self { problem: Some(problem), ..Self::default() }
    }

    pub(super) fn labelled(self, value: String) -> Self {
        Self { value, ..self }
    }

    pub fn shown_throughput(&self) -> String {
        let decimals = [100.0, 10.0].into_iter().filter(|size| self.throughput < *size).count();
        let scale = f64::from(10_u32.pow(decimals as u32));
        format!("{}/s", (self.throughput * scale).round() / scale)
    }

    pub fn shown_p99(&self) -> String {
        if self.throughput > 0.0 {
            units::print_measured(from_milliseconds(self.p99))
        } else {
            "–".to_owned()
        }
    }
}

pub fn play(
    mut run: Simulation,
    queues: &[NodeKey],
    duration: Micros,
    steps: u64,
    language: Language,
) -> SweepPoint {
    let is_whole = run.advance_within(duration, steps);
    let problem = problem(&run, queues, is_whole).map(|problem| problem.say(language));
    let mut ids: Vec<_> = queues.iter().filter_map(|queue| run.find_queue(queue)).collect();
    ids.extend(queues.iter().flat_map(|queue| run.extra_queues(queue)));
    crate::sort::by_key(&mut ids, |id| *id);
    let (mut finished, mut p50, mut p99) = (0, 0, 0);
    for times in ids.iter().map(|id| run.queue_times(*id)) {
        let latency = times.latency.unwrap_or_default();
        (finished, p50, p99) = (finished + times.finished, latency.p50.max(p50), latency.p99.max(p99));
    }
    let (arrived, behind) = arrived_and_behind(&run, &ids);
    SweepPoint {
        value: String::new(),
        throughput: finished as f64 * SECOND as f64 / run.now().max(1) as f64,
        p50: milliseconds(p50),
        p99: milliseconds(p99),
        behind,
        keeps_up: problem.is_none() && finished > 0 && behind <= arrived.div_ceil(ARRIVALS_PER_STRAGGLER),
        problem,
    }
}

fn problem(run: &Simulation, queues: &[NodeKey], is_whole: bool) -> Option<Phrase> {
    let cut_short = (!is_whole).then(|| words::too_much_work(units::print_measured(run.now())));
    let refused = || {
        let mut refused = run.consumers().filter_map(|consumer| Some((&consumer.spec, consumer.refusal()?)));
        let (_, refusal) = refused.find(|(spec, _)| {
            queues.iter().any(|queue| queue.vhost == spec.key.vhost && spec.queues.contains(&queue.name))
        })?;
        Some(words::refused(refusal.to_string()))
    };
    run.stop_reason().map(|reason| reason.phrase()).or(cut_short).or_else(refused)
}

/// `queues` is in order.
fn arrived_and_behind(run: &Simulation, queues: &[QueueId]) -> (u64, u64) {
    let is_measured = |job: &&Job| queues.binary_search(&job.queue).is_ok();
    let instances = run.consumers().flat_map(|consumer| consumer.instances.iter());
    let held = instances.flat_map(|instance| instance.unanswered()).filter(is_measured).count();
    let (mut arrived, mut behind) = (0, (held - run.under_way().filter(is_measured).count()) as u64);
    for queue in queues.iter().map(|id| run.broker().queue(*id)) {
        let counters = &queue.counters;
        let turned_away = counters.dropped_for(DropReason::QueueFull);
        arrived += counters.enqueued + turned_away;
        behind += match queue.kind {
            QueueType::Stream => {
                let offsets =
                    queue.consumers.iter().filter_map(|id| run.broker().consumer(*id).stream_offset);
                offsets.map(|offset| (queue.first_offset() + counters.ready).saturating_sub(offset)).sum()
            }
            _ => turned_away + (counters.enqueued + counters.requeued).saturating_sub(counters.delivered),
        };
    }
    (arrived, behind)
}
