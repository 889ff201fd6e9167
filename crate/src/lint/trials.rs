//! Gives each finding the first of its fixes that passes a trial.

use rustc_hash::FxHashMap;

use super::context::LintContext;
use super::findings::{Findings, Group};
use super::fixes::Candidate;
use super::{Fix, Severity, rules};
use crate::probe::{Outcome, try_fix};
use crate::scenario::{Document, Edit, Scenario};

/// A trial reads and runs the whole scenario again, so none is made past this many statements.
const MOST_STATEMENTS: usize = 5_000;
/// What all trials may take together, in steps of a run.
const STEPS: u64 = 1_500_000;
const STEPS_PER_STATEMENT: u64 = 16;

fn statements(scenario: &Scenario) -> usize {
    let Scenario { bindings, rules, timeline, kept, .. } = scenario;
    scenario.nodes().count() + bindings.len() + rules.len() + timeline.len() + kept.len()
}

/// Whether a scenario is small enough for fixes to be tried on it.
pub fn can_try_fixes(scenario: &Scenario) -> bool {
    statements(scenario) <= MOST_STATEMENTS
}

/// How many trials there is time for, if each reads `scenario` and runs for `steps`.
pub fn trial_count(scenario: &Scenario, steps: u64) -> u64 {
    STEPS / (steps + STEPS_PER_STATEMENT * statements(scenario) as u64).max(1)
}

/// How many subjects each rule has, and how many of them are in faults.
fn tally(findings: &Findings) -> FxHashMap<&'static str, (usize, usize)> {
    let mut counts = FxHashMap::<_, (usize, usize)>::default();
    for Group { finding, .. } in &findings.groups {
        let (all, faults) = counts.entry(finding.rule).or_default();
        *all += finding.subjects.len();
        *faults += if finding.severity == Severity::Fault { finding.subjects.len() } else { 0 };
    }
    counts
}

/// False if the budget ran out first.
pub fn try_fixes(document: &Document, outcome: &Outcome, findings: &mut Findings) -> bool {
    let before = tally(findings);
    let mut trials = 0..trial_count(document.scenario(), outcome.steps);
    for Group { finding, fixes } in &mut findings.groups {
        for parts in fixes.iter().filter(|parts| !parts.is_empty()) {
            if trials.next().is_none() {
                return false;
            }
            let is_solved = |outcome: &Outcome| {
                let after = tally(&Findings::of(&LintContext::new(outcome, None), rules::ALL));
                let left = after.get(finding.rule).map_or(0, |(all, _)| *all);
                left + finding.subjects.len() <= before[finding.rule].0
                    && after
                        .iter()
                        .all(|(rule, (_, faults))| *faults <= before.get(rule).map_or(0, |old| old.1))
            };
            let Candidate { label, edits, unwanted } = Candidate::joined(parts);
            if let Ok(fixed) = try_fix(document, outcome, &Edit::Together(edits), &unwanted, is_solved) {
                finding.fix = Some(Fix { label, text: fixed.text().to_owned() });
                break;
            }
        }
    }
    true
}
