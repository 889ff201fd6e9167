//! Clones of a run to replay from, bounded in number and in size.

use std::rc::Rc;

use super::{Point, Replay};

const MOST: usize = 48;
/// In all checkpoints together, in copies.
const MOST_WEIGHT: u64 = 500_000;
/// A node takes about as much memory as this many copies.
const NODE_WEIGHT: u64 = 10;
/// The work between two checkpoints is at least this much, and at least this share of the run so far.
const LEAST_GAP: u64 = 8_192;
const GAPS_IN_RUN: u64 = 32;

struct Checkpoint {
    replay: Replay,
    weight: u64,
}

/// Oldest first. The first is the start of the run, and always stays.
pub struct Checkpoints(Vec<Checkpoint>);

impl Checkpoints {
    pub fn new(start: &Replay) -> Self {
        Self(vec![Checkpoint { replay: start.clone(), weight: 0 }])
    }

    /// Keeps a clone of `replay` if enough has been done since the last one.
    #[inline]
    pub fn offer(&mut self, replay: &Replay) {
        let work = replay.work();
        let gap = work.saturating_sub(self.0[self.0.len() - 1].replay.work());
        if gap >= LEAST_GAP.max(work / GAPS_IN_RUN) {
            self.weigh(replay, gap);
        }
    }

    fn weigh(&mut self, replay: &Replay, gap: u64) {
        let simulation = replay.simulation();
        let scenario = simulation.scenario();
        let nodes = scenario.exchanges.len()
            + scenario.queues.len()
            + simulation.producers.len()
            + simulation.consumers.len();
        let weight = simulation.broker.counters().held() + simulation.guard.jobs + NODE_WEIGHT * nodes as u64;
        // Cloning more than was played since would make checkpoints the main cost of a run.
        if weight > MOST_WEIGHT.min(gap) {
            return;
        }
        // Without the log, or each checkpoint would keep its own edition of it alive.
        self.0.push(Checkpoint { replay: replay.with_log(Rc::default()), weight });
        while self.0.len() > MOST || self.footprint().1 > MOST_WEIGHT {
            let gap_without =
                |&index: &usize| self.0[index + 1].replay.work() - self.0[index - 1].replay.work();
            let least_missed = (1..self.0.len() - 1).min_by_key(gap_without);
            self.0.remove(least_missed.unwrap_or(1));
        }
    }

    /// The latest that passes `test`, which must hold up to some point and no further; or else the start.
    pub fn last_where(&self, test: &dyn Fn(&Replay) -> bool) -> &Replay {
        &self.0[self.0.partition_point(|checkpoint| test(&checkpoint.replay)).saturating_sub(1)].replay
    }

    pub fn cut_after(&mut self, point: Point) {
        self.0.retain(|checkpoint| checkpoint.replay.point() <= point);
    }

    pub fn footprint(&self) -> (usize, u64) {
        (self.0.len(), self.0.iter().map(|checkpoint| checkpoint.weight).sum())
    }
}
