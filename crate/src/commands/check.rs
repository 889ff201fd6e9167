//! Gathers all that is wrong with a source: mistakes in its text, what RabbitMQ would refuse, and findings.

use super::gaps::{add_subject, subjects_of};
use super::{Gap, Gaps, KnownProblems, Level, Sentence, Source, Subject, words};
use crate::definitions::{NoteKind, Section};
use crate::lint;
use crate::scenario::{Diagnostic, limits};
use crate::simulation::Simulation;
use crate::text::{Language, Phrase};

/// The rule of an entry of a definitions file that RabbitMQ would refuse.
const REFUSED: &str = "refused";
/// The rule of a key of such an entry that RabbitMQ ignores.
const IGNORED_KEY: &str = "ignored_key";

reports! {
    #[derive(Default)]
    pub struct CheckReport {
        /// Whether everything was checked and nothing fails.
        pub passed: bool,
        /// The most severe first, in each file.
        pub problems: Vec<Problem>,
        /// How many subjects were left out of `problems` because they are accepted or known.
        pub accepted: usize,
        /// Whether a file is too large for every fix to be tried. A fix that was not tried is not offered.
        pub has_untried_fixes: bool,
        #[serde(flatten)]
        pub gaps: Gaps,
    }

    pub struct Problem {
        pub file: String,
        /// The line and the name of the first subject.
        pub line: Option<usize>,
        pub subject: Option<String>,
        /// Everything that has this problem.
        pub subjects: Vec<Subject>,
        pub severity: Level,
        pub rule: &'static str,
        #[cfg_attr(feature = "js", tsify(type = "string"))]
        pub problem: Sentence,
        /// The consequence of a finding, or the hint for an error.
        #[cfg_attr(feature = "js", tsify(type = "string | null"))]
        pub detail: Option<Sentence>,
        #[cfg_attr(feature = "js", tsify(type = "string | null"))]
        pub fix: Option<Sentence>,
        /// A line that cannot be read was not checked either, so nothing may hide it.
        #[serde(skip)]
        pub can_be_accepted: bool,
    }
}

impl CheckReport {
    /// With `strict`, a risk fails too, and so does anything that is not simulated.
    pub fn new(source: &Source, known: KnownProblems, strict: bool, language: Language) -> Self {
        let report = Self { gaps: Gaps::of(source, language), ..Self::default() };
        let mut checker = Checker { source, known, language, report };
        checker.add_mistakes();
        let simulation = Simulation::new(source.scenario.clone());
        checker.add_refusals(&simulation);
        checker.add_findings(&simulation);
        checker.add_ignored_keys();
        let mut report = checker.report;
        let Gaps { not_simulated, not_checked } = &report.gaps;
        report.passed =
            !report.has_failures(strict) && not_checked.is_empty() && (!strict || not_simulated.is_empty());
        report
    }

    /// Makes the problems of an `earlier` version known. What `known` accepts already does not count twice.
    pub fn add_known(earlier: &Source, known: &mut KnownProblems) {
        known.add_occurrences(Self::new(earlier, known.clone(), false, Language::default()).occurrences());
    }

    /// The text of a baseline that accepts these problems.
    pub fn baseline(&self) -> String {
        KnownProblems::baseline_of(self.occurrences())
    }

    fn occurrences(&self) -> impl Iterator<Item = (Level, &str, &str)> {
        self.problems.iter().filter(|problem| problem.can_be_accepted).flat_map(|problem| {
            let named = problem.subjects.iter().filter(|subject| !subject.name.is_empty());
            named.map(|subject| (problem.severity, problem.rule, &*subject.name))
        })
    }

    /// Adds the report on another file.
    pub fn join(mut self, other: Self) -> Self {
        self.passed &= other.passed;
        self.problems.extend(other.problems);
        self.accepted += other.accepted;
        self.has_untried_fixes |= other.has_untried_fixes;
        self.gaps.extend(other.gaps);
        self
    }

    pub fn has_failures(&self, strict: bool) -> bool {
        let mildest = if strict { Level::Risk } else { Level::Fault };
        self.problems.iter().any(|problem| problem.severity <= mildest)
    }
}

struct Checker<'a> {
    source: &'a Source,
    known: KnownProblems,
    language: Language,
    report: CheckReport,
}

impl Checker<'_> {
    fn add_mistakes(&mut self) {
        let source = self.source;
        for mistake in &source.diagnostics {
            self.add(Problem { can_be_accepted: false, ..self.error(mistake) });
        }
        if source.diagnostics.len() == limits::DIAGNOSTICS {
            self.add_unchecked(words::more_mistakes(limits::DIAGNOSTICS), Vec::new());
        }
    }

    fn add_refusals(&mut self, simulation: &Simulation) {
        let source = self.source;
        let title = || NoteKind::Refused.title();
        for note in source.notes.iter().filter(|note| note.kind == NoteKind::Refused) {
            self.add(self.problem(Level::Error, REFUSED, title(), note.message.clone(), subjects_of(note)));
        }
        // The import has put each entry of a definitions file to the broker already.
        if source.is_definitions() {
            return;
        }
        for kept in &source.scenario.kept {
            let Some(why) = kept.refused.as_ref().map(words::refused_on_rabbitmq) else { continue };
            let subject = match Section::from_key(&kept.section) {
                Some(section) => Subject { name: section.subject(&kept.entry), line: Some(kept.line) },
                None => source.subject(kept.line),
            };
            self.add(self.problem(Level::Error, REFUSED, title(), why, vec![subject]));
        }
        let (past_limits, refused): (Vec<_>, Vec<_>) =
            simulation.mistakes().partition(|mistake| mistake.refusal.limit().is_some());
        for mistake in past_limits {
            let subjects = mistake.line.map(|line| source.subject(line)).into_iter().collect();
            mistake.refusal.limit().inspect(|limit| self.add_unchecked(limit.phrase(), subjects));
        }
        if !refused.is_empty() {
            for mistake in simulation.diagnostics_of(refused.into_iter(), source.document()) {
                self.add(self.error(&mistake));
            }
        }
    }

    fn add_findings(&mut self, simulation: &Simulation) {
        let source = self.source;
        let document = lint::can_try_fixes(&source.scenario).then(|| source.document());
        let report = lint::check_simulation(simulation, document);
        let earlier = self.report.problems.len();
        report.findings.into_iter().for_each(|finding| self.add_finding(finding));
        self.report.has_untried_fixes = report.has_untried_fixes && self.report.problems.len() > earlier;
        // The report has places of its own for these.
        let told = [lint::Unchecked::MISTAKES, lint::Unchecked::NOT_SIMULATED];
        for part in report.unchecked.into_iter().filter(|part| !told.contains(&part.code)) {
            self.add_unchecked(
                part.reason,
                part.lines.into_iter().map(|line| source.subject(line)).collect(),
            );
        }
    }

    fn add_ignored_keys(&mut self) {
        for note in self.source.notes.iter().filter(|note| note.is_about_ignored_key()) {
            let (problem, subjects) = (note.message.clone(), subjects_of(note));
            self.add(self.problem(Level::Advice, IGNORED_KEY, problem, words::ignored_key(), subjects));
        }
    }

    /// The first subject that is still open heads the problem.
    fn add_finding(&mut self, finding: lint::Finding) {
        let (source, rule, severity) = (self.source, finding.rule, finding.severity.into());
        let (mut heading, mut subjects) = (None, Vec::new());
        for (index, found) in finding.subjects.into_iter().enumerate() {
            let mut subject = source.subject(found.line);
            // Several of these share the policy's line.
            if matches!(found.item, lint::Item::PolicyMatch { .. }) {
                subject.name = found.item.to_string();
            }
            if source.scenario.accepted.covers(rule, found.line)
                || self.known.take(severity, rule, &subject.name)
            {
                self.report.accepted += 1;
            } else {
                heading.get_or_insert((index, found.problem));
                subjects.push(subject);
            }
        }
        let Some((index, heading)) = heading else { return };
        // A fix is worded for the finding's own first subject.
        let fix = finding.fix.filter(|_| index == 0).map(|fix| Sentence::new(fix.label, self.language));
        self.push(Problem { fix, ..self.problem(severity, rule, heading, finding.consequence, subjects) });
    }

    fn error(&self, mistake: &Diagnostic) -> Problem {
        let Diagnostic { line, problem, hint, .. } = mistake.clone();
        self.problem(Level::Error, problem.code(), problem, hint, vec![self.source.subject(line)])
    }

    fn problem(
        &self,
        severity: Level,
        rule: &'static str,
        problem: Phrase,
        detail: Phrase,
        subjects: Vec<Subject>,
    ) -> Problem {
        Problem {
            file: self.source.name.clone(),
            line: None,
            subject: None,
            subjects,
            severity,
            rule,
            problem: Sentence::new(problem, self.language),
            detail: Some(Sentence::new(detail, self.language)),
            fix: None,
            can_be_accepted: true,
        }
    }

    /// Leaves out the subjects that are known, and the whole problem if they all are.
    fn add(&mut self, mut problem: Problem) {
        let count = problem.subjects.len();
        problem.subjects.retain(|subject| {
            !(problem.can_be_accepted && self.known.take(problem.severity, problem.rule, &subject.name))
        });
        self.report.accepted += count - problem.subjects.len();
        self.push(problem);
    }

    fn push(&mut self, problem: Problem) {
        if let Some(Subject { name, line }) = problem.subjects.first().cloned() {
            let subject = Some(name).filter(|name| !name.is_empty());
            self.report.problems.push(Problem { line, subject, ..problem });
        }
    }

    fn add_unchecked(&mut self, reason: Phrase, subjects: Vec<Subject>) {
        add_subject(
            &mut self.report.gaps.not_checked,
            Gap::new(self.source, reason, subjects, self.language),
        );
    }
}
