//! Checks predictions and tasks by running them.

use std::cell::LazyCell;
use std::rc::Rc;

use super::each::Attempt;
use super::renames::Renames;
use super::{Activity, Goal, MAX_STEPS, Step, feedback, rules, words};
use crate::fates::Fates;
use crate::scenario::{Claim, Document, Expectation, Metric, NodeKey, Scenario};
use crate::simulation::{Simulation, verdicts_worded};
use crate::text::Phrase;
use crate::time::Micros;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Number(u64),
    /// The queues, in the order of the scene.
    Queues(Vec<NodeKey>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// Why the change does not count, whatever it achieves.
    pub violation: Option<Phrase>,
    /// For each goal, the first thing that keeps it from being met.
    pub goals: Vec<Option<Phrase>>,
}

impl Judgement {
    pub fn passes(&self) -> bool {
        self.violation.is_none() && self.goals.iter().all(Option::is_none)
    }
}

impl Step {
    /// The time at which a prediction is checked, and the simulation's answer at that time.
    pub fn answer(&self) -> Option<(Micros, Answer)> {
        let Expectation { at, node, claims, .. } = self.start.claims.first()?;
        let mut run = Simulation::new(self.start.scene.document().scenario());
        run.advance_within(*at, MAX_STEPS);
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
        let scene = self.start.scene.document();
        let renames = Renames::between(&scene, attempt);
        let plain: Vec<_> = self.goals.iter().filter(|goal| goal.probes.is_empty()).collect();
        let mut plain = failures(&plain, attempt.scenario(), scene.scenario(), &renames).into_iter();
        let failure = |goal: &Goal| {
            if goal.probes.is_empty() {
                return plain.next().flatten();
            }
            let probed = with_probes(goal, &scene, attempt, &renames);
            failures(&[goal], probed.scenario(), scene.scenario(), &renames).pop()?.map(words::in_a_probe)
        };
        let goals = self.goals.iter().map(failure).collect();
        Judgement { violation: rules::violation(self, scene, attempt, &renames), goals }
    }
}

/// For each goal, the first thing that keeps `scenario` from meeting it.
fn failures(
    goals: &[&Goal],
    scenario: &Scenario,
    scene: &Scenario,
    renames: &Renames,
) -> Vec<Option<Phrase>> {
    let followed = |claim: &Expectation| Expectation {
        node: claim.node.as_ref().map(|node| renames.node(node).clone()),
        ..claim.clone()
    };
    let expectations = goals.iter().flat_map(|goal| &goal.claims).map(followed).collect();
    let judged =
        verdicts_worded(&Rc::new(Scenario { expectations, ..scenario.clone() }), MAX_STEPS, &feedback::unmet);
    let unmet = |claim: &Expectation| {
        judged.iter().find(|verdict| verdict.line == claim.line)?.failures.first().cloned()
    };
    let fates = LazyCell::new(|| Fates::of(scenario));
    let failure = |goal: &&Goal| {
        let wrong_fate = goal.fates.iter().find_map(|each| match &*fates {
            Ok(fates) => each.failure(&Attempt { fates, scenario, scene, renames }),
            Err(why) => Some(why.clone()),
        });
        wrong_fate.or_else(|| goal.claims.iter().find_map(unmet))
    };
    goals.iter().map(failure).collect()
}

/// The goal's own lines come first, so that they stand if the reader has used one of their names.
fn with_probes(goal: &Goal, scene: &Document, attempt: &Document, renames: &Renames) -> Document {
    let probes: String = goal.probes.iter().map(|probe| format!("{probe}\n")).collect();
    let renamed = renames.apply(Document::parse(probes + scene.text()));
    let probes = renamed.statements().take_while(|(line, _)| *line <= goal.probes.len());
    Document::parse(
        probes.chain(attempt.statements()).map(|(_, line)| format!("{line}\n")).collect::<String>(),
    )
}
