//! Finds what is likely to go wrong in a topology, without playing it.
//!
//! Rules ask the broker where a key goes and which settings apply, so they cannot disagree with a run.

mod fixes;
mod rules;
mod survey;

use crate::scenario::{Edit, NodeKey, Scenario};
use crate::text::Phrase;
use survey::Survey;

/// Findings of one rule past this many are only counted, so that a thousand alike queues stay one screen.
pub const MOST_PER_RULE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Messages are lost or misrouted as things stand.
    Fault,
    /// It goes wrong under load, on a failure or after an upgrade.
    Risk,
    /// Perhaps meant, and worth a look.
    Advice,
}

impl Severity {
    pub fn code(self) -> &'static str {
        match self {
            Self::Fault => "fault",
            Self::Risk => "risk",
            Self::Advice => "advice",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: &'static str,
    pub severity: Severity,
    pub line: usize,
    /// Where to show it on the stage.
    pub node: Option<NodeKey>,
    pub problem: Phrase,
    pub consequence: Phrase,
    pub fix: Option<Fix>,
    /// How many more findings of this rule, none of them more severe, were left out after this one.
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub label: Phrase,
    /// To be made in order.
    pub edits: Vec<Edit>,
}

/// The most severe first, and those of one rule together.
pub fn check(scenario: &Scenario) -> Vec<Finding> {
    let survey = Survey::of(scenario);
    let mut findings: Vec<Finding> = Vec::new();
    for (rule, check) in rules::ALL {
        let mut report = Report { rule, kept: Vec::new(), count: 0 };
        check(&survey, &mut report);
        if let Some(last) = report.kept.last_mut() {
            last.more = report.count.saturating_sub(MOST_PER_RULE);
        }
        findings.extend(report.kept.into_iter().filter(|finding| !scenario.is_near_mistake(finding.line)));
    }
    findings.sort_by_key(|finding| finding.severity);
    findings
}

/// What one rule has found.
struct Report {
    rule: &'static str,
    kept: Vec<Finding>,
    /// Those left out included.
    count: usize,
}

/// Where a finding is: its line, and its node if it has one.
type Spot<'a> = (usize, Option<&'a NodeKey>);

impl Report {
    fn add(&mut self, severity: Severity, spot: Spot, problem: Phrase, consequence: Phrase) {
        self.add_fixable(severity, spot, problem, consequence, || None);
    }

    /// `fix` is worked out only for a finding that is kept.
    fn add_fixable(
        &mut self,
        severity: Severity,
        (line, node): Spot,
        problem: Phrase,
        consequence: Phrase,
        fix: impl Fn() -> Option<Fix>,
    ) {
        let place = self.kept.partition_point(|other| other.severity <= severity);
        if place < MOST_PER_RULE {
            let (rule, node) = (self.rule, node.cloned());
            self.kept.insert(
                place,
                Finding { rule, severity, line, node, problem, consequence, fix: fix(), more: 0 },
            );
            self.kept.truncate(MOST_PER_RULE);
        }
        self.count += 1;
    }
}
