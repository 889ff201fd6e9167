//! Clones of a run to replay from, bounded in number and in size.

use std::rc::Rc;

use super::{Point, Replay};

const MAX_CHECKPOINTS: usize = 48;
/// The limit on the size of all checkpoints together, counted in message copies.
const MAX_WEIGHT: u64 = 500_000;
/// A node takes about as much memory as this many copies.
const NODE_WEIGHT: u64 = 10;
/// The work between two checkpoints is at least this much, and at least this share of the run so far.
const MIN_GAP: u64 = 8_192;
const GAPS_IN_RUN: u64 = 32;

struct Checkpoint {
    replay: Replay,
    weight: u64,
}

/// The checkpoints, oldest first. The first is the start of the run and is never removed.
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
        if gap >= MIN_GAP.max(work / GAPS_IN_RUN) {
            self.weigh(replay, gap);
        }
    }

    fn weigh(&mut self, replay: &Replay, gap: u64) {
        let simulation = replay.simulation();
        let scenario = simulation.scenario();
        let nodes = scenario.exchanges.len()
            + scenario.queues.len()
            + simulation.guard.extra_instances
            + simulation.producers.len()
            + simulation.consumers.len();
        let copies = simulation.broker.counters().held() + simulation.guard.jobs + simulation.guard.in_flight;
        let weight = copies + simulation.recorders.weight() + NODE_WEIGHT * nodes as u64;
        // Cloning more than was played since would make checkpoints the main cost of a run.
        if weight > MAX_WEIGHT.min(gap) {
            return;
        }
        // The log is left out, or each checkpoint would keep its own version of it in memory.
        self.0.push(Checkpoint { replay: replay.with_log(Rc::default()), weight });
        while self.0.len() > MAX_CHECKPOINTS || self.footprint().1 > MAX_WEIGHT {
            let gap_without =
                |&index: &usize| self.0[index + 1].replay.work() - self.0[index - 1].replay.work();
            let least_missed = (1..self.0.len() - 1).min_by_key(gap_without);
            self.0.remove(least_missed.unwrap_or(1));
        }
    }

    /// The latest checkpoint that passes `test`, or else the first. Once `test` fails it must fail for all later
    /// ones.
    pub fn last_where(&self, test: impl Fn(&Replay) -> bool) -> &Replay {
        &self.0[self.0.partition_point(|checkpoint| test(&checkpoint.replay)).saturating_sub(1)].replay
    }

    pub fn cut_after(&mut self, point: Point) {
        self.0.retain(|checkpoint| checkpoint.replay.point() <= point);
    }

    pub fn footprint(&self) -> (usize, u64) {
        (self.0.len(), self.0.iter().map(|checkpoint| checkpoint.weight).sum())
    }
}
