//! Gathers what the rules report, so that one cause makes one finding.

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::LintContext;
use super::fixes::Candidate;
use super::{Finding, Severity, Subject, words};
use crate::broker::ExchangeId;
use crate::explain::topic_matches;
use crate::probe::{Incident, IncidentKind, Location, Unrouted};
use crate::text::Phrase;

/// An unrouted message is compared with so many suspect bindings of an exchange. Past that it is a finding of its own.
const MOST_SUSPECTS: usize = 64;

/// A rule's code, and the function that adds its findings.
pub type Rule = (&'static str, fn(&LintContext, &mut Findings));

pub struct Findings<'a> {
    context: &'a LintContext<'a>,
    pub groups: Vec<Group>,
    /// Whether any rule has a fix in mind, even if none is worked out.
    pub has_fixes: bool,
    rule: &'static str,
    /// The current rule's groups, by severity, consequence and cause.
    places: FxHashMap<(Severity, String, String), usize>,
    /// The patterns that each exchange would route but for the cause of a group, or of a mistake in the text.
    suspects: FxHashMap<ExchangeId, Vec<(String, Option<usize>)>>,
    suspect_keys: FxHashMap<String, Option<usize>>,
    /// What becomes of the messages that each group explains.
    fates: FxHashSet<(usize, IncidentKind)>,
}

pub struct Group {
    pub finding: Finding,
    /// Ways to fix it, the likeliest first. Each has a part for each subject, or one for them all.
    pub fixes: Vec<Vec<Candidate>>,
}

impl<'a> Findings<'a> {
    /// Applies each rule in turn. The most severe findings come first.
    pub fn of(context: &'a LintContext<'a>, rules: &[Rule]) -> Self {
        let (groups, places, suspects, suspect_keys, fates) = Default::default();
        let mut findings =
            Self { context, groups, has_fixes: false, rule: "", places, suspects, suspect_keys, fates };
        for (rule, check) in rules {
            (findings.rule, findings.places) = (rule, FxHashMap::default());
            check(context, &mut findings);
        }
        findings.groups.sort_by_key(|group| group.finding.severity);
        findings
    }

    /// Subjects of one rule with the same severity and consequence are one finding.
    pub fn add(
        &mut self,
        severity: Severity,
        at: Location,
        problem: Phrase,
        consequence: Phrase,
    ) -> Added<'_, 'a> {
        self.add_by_cause(String::new(), severity, at, problem, consequence)
    }

    /// As [`add`](Self::add), where subjects belong together only if they also have the same `cause`.
    pub fn add_by_cause(
        &mut self,
        cause: String,
        severity: Severity,
        Location { line, item }: Location,
        problem: Phrase,
        consequence: Phrase,
    ) -> Added<'_, 'a> {
        let place = (!self.context.scenario.is_near_mistake(line)).then(|| {
            let place =
                *self.places.entry((severity, consequence.to_string(), cause)).or_insert(self.groups.len());
            if place == self.groups.len() {
                let finding =
                    Finding { rule: self.rule, severity, subjects: Vec::new(), consequence, fix: None };
                self.groups.push(Group { finding, fixes: Vec::new() });
            }
            self.groups[place].finding.subjects.push(Subject { line, item, problem });
            place
        });
        Added { findings: self, place, next_fix: 0 }
    }

    /// Makes `incident` a subject of the finding that explains why its message is `unrouted`. False if none does.
    pub fn add_symptom(
        &mut self,
        unrouted: &Unrouted,
        severity: Severity,
        incident: &Incident,
        problem: &Phrase,
    ) -> bool {
        let (key, at) = (&*unrouted.probe.key, &incident.location);
        let mut suspects = unrouted.unmatched.iter().filter_map(|id| self.suspects.get(id)).flatten();
        let by_binding = suspects.find(|(pattern, _)| topic_matches(pattern, key)).map(|(_, place)| place);
        let Some(&place) = by_binding.or(self.suspect_keys.get(key)) else { return false };
        if let Some(place) = place.filter(|_| !self.context.scenario.is_near_mistake(at.line)) {
            let finding = &mut self.groups[place].finding;
            finding.severity = finding.severity.min(severity);
            if self.fates.insert((place, incident.kind)) {
                let consequence = finding.consequence.clone();
                finding.consequence = match incident.kind {
                    IncidentKind::Stuck => words::but_held(consequence),
                    IncidentKind::Returned => words::but_returned(consequence),
                    _ => consequence,
                };
            }
            finding.subjects.push(Subject { line: at.line, item: at.item.clone(), problem: problem.clone() });
        }
        true
    }
}

/// The subject that was just added. Each fix given to it is an alternative to those before.
pub struct Added<'f, 'a> {
    findings: &'f mut Findings<'a>,
    /// `None` if the subject only looks wrong because of a mistake on another line.
    place: Option<usize>,
    next_fix: usize,
}

impl Added<'_, '_> {
    /// The finding is why `exchange` does not route the keys of `pattern`.
    pub fn explains(self, exchange: ExchangeId, pattern: &str) -> Self {
        let suspects = self.findings.suspects.entry(exchange).or_default();
        if suspects.len() < MOST_SUSPECTS {
            suspects.push((pattern.to_owned(), self.place));
        }
        self
    }

    /// The finding is why no exchange routes `key`.
    pub fn explains_key(self, key: &str) -> Self {
        self.findings.suspect_keys.insert(key.to_owned(), self.place);
        self
    }

    /// This subject's part of a fix.
    pub fn fix(self, make: impl FnOnce() -> Option<Candidate>) -> Self {
        self.offer(false, make)
    }

    /// One change that fixes every subject.
    pub fn shared_fix(self, make: impl FnOnce() -> Option<Candidate>) -> Self {
        self.offer(true, make)
    }

    fn offer(mut self, is_shared: bool, make: impl FnOnce() -> Option<Candidate>) -> Self {
        self.findings.has_fixes |= self.place.is_some();
        if let Some(place) = self.place.filter(|_| self.findings.context.document.is_some()) {
            let Group { finding, fixes } = &mut self.findings.groups[place];
            fixes.resize_with(fixes.len().max(self.next_fix + 1), Vec::new);
            let parts = &mut fixes[self.next_fix];
            // A fix that leaves out the first subject cannot remove the finding.
            if finding.subjects.len() == 1 || !(is_shared || parts.is_empty()) {
                let part = make().filter(|part| parts.iter().all(|other| other.edits != part.edits));
                parts.extend(part);
            }
        }
        self.next_fix += 1;
        self
    }
}
