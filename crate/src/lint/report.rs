//! What a check gives back.

use crate::probe::Item;
use crate::text::Phrase;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The most severe first, and those of one rule together.
    pub findings: Vec<Finding>,
    /// While this has an entry, the lack of a finding proves nothing.
    pub unchecked: Vec<Unchecked>,
    /// Whether the scenario is too large for every fix to be tried. A fix that was not tried is not offered.
    pub has_untried_fixes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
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

/// One cause, with everything that it affects.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// A stable code, one of [`rule_codes`](super::rule_codes).
    pub rule: &'static str,
    pub severity: Severity,
    /// Never empty. The first one's words head the finding.
    pub subjects: Vec<Subject>,
    pub consequence: Phrase,
    pub fix: Option<Fix>,
}

impl Finding {
    /// The line of the first subject.
    pub fn line(&self) -> usize {
        self.subjects[0].line
    }

    /// What is wrong with the first subject.
    pub fn problem(&self) -> &Phrase {
        &self.subjects[0].problem
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub line: usize,
    pub item: Item,
    /// What is wrong with this one, in a sentence that makes sense alone.
    pub problem: Phrase,
}

/// A change that has passed its [trial](crate::probe::try_fix).
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub label: Phrase,
    /// The whole scenario after the change.
    pub text: String,
}

/// A part of the scenario that the checks could not judge.
#[derive(Clone, Debug, PartialEq)]
pub struct Unchecked {
    /// `mistakes`, `not_simulated`, `probes`, `run` or `policies`.
    pub code: &'static str,
    /// The lines concerned, where that is known.
    pub lines: Vec<usize>,
    pub reason: Phrase,
}

impl Unchecked {
    /// The code for lines with mistakes, which a caller may report in its own way.
    pub const MISTAKES: &str = "mistakes";
    /// The same, for what Warren does not simulate.
    pub const NOT_SIMULATED: &str = "not_simulated";
}
