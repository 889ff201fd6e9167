//! The result of a check, as the worker sends it.

use serde::{Deserialize, Serialize};
use warren::lint::{self, Severity};
use warren::scenario::{Document, NodeKey};
use warren::text::Language;

use super::words;

/// Already in the reader's language.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct CheckResult {
    pub findings: Vec<Finding>,
    /// Why parts of the scenario were not checked.
    pub unchecked: Vec<String>,
    pub has_untried_fixes: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub rule: String,
    pub severity: Severity,
    /// Never empty.
    pub subjects: Vec<Subject>,
    pub consequence: String,
    /// Its label, and the text of the scenario after it.
    pub fix: Option<(String, String)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub line: usize,
    pub node: Option<NodeKey>,
    pub problem: String,
}

pub fn check(text: String, language: Language) -> CheckResult {
    let document = Document::parse(text);
    let report = lint::check(&document);
    let finding = |finding: lint::Finding| {
        let is_open =
            |subject: &&lint::Subject| !document.scenario().accepted.covers(finding.rule, subject.line);
        let subjects = finding.subjects.iter().filter(is_open).map(|subject| Subject {
            line: subject.line,
            node: subject.item.node().cloned(),
            problem: subject.problem.say(language),
        });
        Some(Finding {
            rule: finding.rule.to_owned(),
            severity: finding.severity,
            subjects: Some(subjects.collect::<Vec<_>>()).filter(|subjects| !subjects.is_empty())?,
            consequence: finding.consequence.say(language),
            fix: finding.fix.map(|fix| (fix.label.say(language), fix.text)),
        })
    };
    let unchecked = report.unchecked.into_iter().map(|part| match part.lines.first() {
        Some(line) => words::from_line(part.reason, *line).say(language),
        None => part.reason.say(language),
    });
    CheckResult {
        findings: report.findings.into_iter().filter_map(finding).collect(),
        unchecked: unchecked.collect(),
        has_untried_fixes: report.has_untried_fixes,
    }
}
