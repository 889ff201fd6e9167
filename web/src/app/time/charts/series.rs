//! One queue's depth and rates over time.

use warren::broker::QueueId;
use warren::simulation::Sample;
use warren::time::{Micros, SECOND};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    pub at: Micros,
    pub ready: u64,
    pub unacked: u64,
    /// Dead letters that the queue cannot hand over.
    pub pending: u64,
    /// Messages a second.
    pub rate_in: f64,
    pub rate_out: f64,
}

/// Rates are averages over this long, so that single messages do not make spikes.
pub fn window(samples: &[Sample]) -> Micros {
    let period = samples.get(1).map_or(0, |second| second.at - samples[0].at);
    (4 * SECOND).max(period.saturating_mul(10))
}

pub fn reading(samples: &[Sample], sample: &Sample, queue: QueueId) -> Reading {
    let Some(now) = sample.queue(queue) else { return Reading { at: sample.at, ..Reading::default() } };
    let window = window(samples);
    let earlier = &samples[..samples.partition_point(|other| other.at.saturating_add(window) <= sample.at)];
    // A history that starts late has counts from before it, which are no part of any rate.
    let earlier = if earlier.is_empty() && samples.first().is_some_and(|first| first.at > 0) {
        &samples[..1]
    } else {
        earlier
    };
    let length = earlier.last().map_or(window, |earlier| sample.at.saturating_sub(earlier.at).max(SECOND));
    // If the queue was gone then, its counts stood where it had left them.
    let before = earlier.iter().rev().find_map(|earlier| earlier.queue(queue));
    let rate = |count: u64| count as f64 * SECOND as f64 / length as f64;
    Reading {
        at: sample.at,
        ready: now.ready,
        unacked: now.unacked,
        pending: now.pending,
        rate_in: rate(now.enqueued.saturating_sub(before.map_or(0, |before| before.enqueued))),
        rate_out: rate(now.left().saturating_sub(before.map_or(0, |before| before.left()))),
    }
}

#[cfg(test)]
mod tests {
    use warren::scenario::Document;
    use warren::simulation::{History, Simulation};
    use warren::time::MINUTE;

    use super::*;

    #[test]
    fn rates_are_what_enters_and_what_leaves() {
        let text = "queue q\nproducer p -> \"\" key=q rate=10/s\nconsumer c <- q prefetch=1 work=250ms";
        let mut history = History::new(Simulation::new(Document::parse(text).scenario()));
        let (queue, _) = history.simulation().broker().queues().next().unwrap();
        for at in [10 * SECOND, 10 * MINUTE] {
            history.advance_to(at);
            let now = reading(history.samples(), &Sample::of(history.simulation()), queue);
            assert_eq!(
                now,
                Reading { at, ready: 6 * at / SECOND, unacked: 1, pending: 0, rate_in: 10.0, rate_out: 4.0 }
            );
        }
    }
}
