//! Settles predictions and tasks by running them.

use std::rc::Rc;

use super::{Activity, Step, rules};
use crate::scenario::{Claim, Document, Expectation, Metric, NodeKey, Scenario};
use crate::simulation::{Simulation, Verdict, verdicts};
use crate::text::Phrase;
use crate::time::Micros;

/// The work that one run may take, which bounds the wait after each of a reader's edits.
const STEPS: u64 = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Number(u64),
    /// In the order of the scene.
    Queues(Vec<NodeKey>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// Why the change does not count, whatever it achieves.
    pub foul: Option<Phrase>,
    /// For each goal, the first thing that keeps it from being met.
    pub goals: Vec<Option<Phrase>>,
}

impl Judgement {
    pub fn passes(&self) -> bool {
        self.foul.is_none() && self.goals.iter().all(Option::is_none)
    }
}

impl Step {
    /// When a prediction is settled, and what the engine then says.
    pub fn answer(&self) -> Option<(Micros, Answer)> {
        let Expectation { at, node, claims, .. } = self.start.claims.first()?;
        let mut run = Simulation::new(self.start.scene.document().scenario());
        run.advance_within(*at, STEPS);
        let answer = match (self.activity, claims.first()?) {
            (Activity::PredictNumber, Claim::Count(metric, _)) => {
                Answer::Number(run.count(node.as_ref(), *metric).unwrap_or(0))
            }
            (Activity::PredictQueues, _) => {
                let queues = run.scenario().queues.iter().map(|queue| &queue.key);
                Answer::Queues(
                    queues.filter(|key| run.count(Some(key), Metric::Enqueued) > Some(0)).cloned().collect(),
                )
            }
            _ => return None,
        };
        Some((*at, answer))
    }

    /// Runs the reader's scenario from its start against the step's goals, never against its own `expect` lines.
    pub fn judge(&self, attempt: &Document) -> Judgement {
        let claims = self.goals.iter().flat_map(|goal| &goal.claims);
        let judged =
            run(attempt.scenario(), claims.map(|claim| following_moves(claim, attempt.scenario())).collect());
        let failure = |claim: &Expectation| {
            judged.iter().find(|verdict| verdict.line == claim.line)?.failures.first().cloned()
        };
        Judgement {
            foul: rules::foul(&self.start.scene.document(), attempt, &self.locks),
            goals: self.goals.iter().map(|goal| goal.claims.iter().find_map(failure)).collect(),
        }
    }
}

pub(super) fn run(scenario: &Scenario, expectations: Vec<Expectation>) -> Vec<Verdict> {
    verdicts(&Rc::new(Scenario { expectations, ..scenario.clone() }), STEPS)
}

/// Moving a node to another vhost may be the fix, so a goal follows it there.
fn following_moves(claim: &Expectation, attempt: &Scenario) -> Expectation {
    let gone = claim.node.as_ref().filter(|node| attempt.line_of(node).is_none());
    let moved = gone
        .and_then(|gone| attempt.nodes().find(|(key, _)| (key.kind, &key.name) == (gone.kind, &gone.name)));
    Expectation { node: moved.map(|(key, _)| key).or(claim.node.as_ref()).cloned(), ..claim.clone() }
}
