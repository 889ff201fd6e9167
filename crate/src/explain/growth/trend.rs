//! Whether a queue's depth is rising.

use crate::broker::QueueId;
use crate::simulation::{History, Sample};
use crate::time::{Micros, SECOND};

/// How far back growth is judged. A long run's samples are far apart, and then it is further.
const RECENT: Micros = 10 * SECOND;
/// A queue that gains a message only now and then shows its rise only over one of these.
const LONGER: [Micros; 2] = [30 * SECOND, 120 * SECOND];
const FEWEST_SAMPLES: usize = 4;

/// A sample, and the queue's depth in it.
type Point<'a> = (&'a Sample, u64);

/// The first and last samples of the shortest recent stretch over which the queue has grown.
pub fn rising_stretch(history: &History, id: QueueId) -> Option<[&Sample; 2]> {
    let simulation = history.simulation();
    let now = Some(simulation.queue_totals(id)).filter(|now| now.depth() > 1)?;
    let samples = history.samples();
    let past = &samples[..samples.partition_point(|sample| sample.at <= history.now())];
    let end = past.last()?.at;
    let points = |length: Micros| -> Vec<Point> {
        let start = past.partition_point(|sample| sample.at + length < end);
        let stretch = &past[start.min(past.len().saturating_sub(FEWEST_SAMPLES))..];
        stretch.iter().filter_map(|sample| Some((sample, sample.queue(now.id)?.depth()))).collect()
    };
    let ends = |points: &[Point]| Some((points.first()?.1, points.last()?.1));
    let has_risen =
        |points: &[Point]| ends(points).is_some_and(|(first, last)| first < last.min(now.depth()));

    let recent = points(RECENT);
    let first = recent.first()?.0;
    let is_served = !simulation.broker().queue(id).consumers.is_empty()
        && (now.left() > first.queue(now.id)?.left() || end - first.at <= RECENT / 2);
    let stretch = if has_risen(&recent) && (!is_served || rises_fast(&recent, now.depth())) {
        recent
    } else {
        LONGER.into_iter().map(points).find(|points| has_risen(points) && rises_slowly(points))?
    };
    Some([stretch.first()?.0, stretch.last()?.0])
}

fn lowest(points: &[Point]) -> u64 {
    points.iter().map(|(_, depth)| *depth).min().unwrap_or(0)
}

/// Bursts that drain, and one backlog that is shrinking, are not growth: the low points must rise too.
fn rises_fast(points: &[Point], now: u64) -> bool {
    let (early, late) = points.split_at(points.len() / 2);
    lowest(late).min(now) > lowest(early) + 1 && now > late[0].1
}

/// Each third has a higher low point than the one before, and the latest peak is no older than that pace allows.
/// The second test rules out a queue that grew quickly and has since levelled off.
fn rises_slowly(points: &[Point]) -> bool {
    let (third, (first, start), (last, end)) = (points.len() / 3, points[0], points[points.len() - 1]);
    let lows = [&points[..third], &points[third..2 * third], &points[2 * third..]].map(lowest);
    let peak = points.iter().rev().max_by_key(|(_, depth)| *depth).map_or(first.at, |(sample, _)| sample.at);
    let length = last.at - first.at;
    length > RECENT && lows.is_sorted_by(|a, b| a < b) && last.at - peak <= 2 * length / (end - start)
}
