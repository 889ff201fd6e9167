use clap::ArgMatches;
use serde::Serialize;
use serde_json::json;
use warren::definitions::NoteKind;
use warren::lint::{self, Severity};
use warren::simulation::Simulation;
use warren::text::{Language, Phrase};

use crate::input::Input;
use crate::{Answer, Outcome, arguments, words};

const ERROR: &str = "error";

#[derive(Serialize)]
struct Problem {
    file: String,
    /// A definitions file has no lines to speak of: there, `subject` says where.
    line: Option<usize>,
    subject: Option<String>,
    severity: &'static str,
    rule: &'static str,
    problem: String,
    /// The consequence of a finding, or the hint for an error.
    detail: Option<String>,
    fix: Option<String>,
}

pub fn check(arguments: &ArgMatches, language: Language) -> Outcome {
    let mut problems = Vec::new();
    for path in arguments::texts(arguments, "file") {
        problems.extend(problems_in(&Input::read(path)?, language));
    }
    let count = |severity: &str| problems.iter().filter(|problem| problem.severity == severity).count();
    let [errors, faults, risks, advice] =
        [ERROR, Severity::Fault.code(), Severity::Risk.code(), Severity::Advice.code()].map(count);
    let passed = errors + faults == 0 && !(arguments.get_flag("strict") && risks > 0);
    let mut lines = Vec::new();
    for Problem { file, line, subject, severity, rule, problem, detail, fix } in &problems {
        let place = line.map_or_else(
            || format!("{file}: {}", subject.as_deref().unwrap_or_default()),
            |line| format!("{file}:{line}"),
        );
        lines.push(format!("{place}: {severity}: {problem} [{rule}]"));
        lines.extend(detail.iter().map(|detail| format!("    {detail}")));
        lines.extend(fix.iter().map(|fix| format!("    {}", words::fix(fix).say(language))));
    }
    let summary = if problems.is_empty() {
        words::nothing_found()
    } else {
        words::found(errors, faults, risks, advice)
    };
    lines.push(summary.say(language));
    Ok(Answer::report(passed, &lines, json!({ "passed": passed, "problems": problems })))
}

fn problems_in(input: &Input, language: Language) -> Vec<Problem> {
    let (document, is_scenario) = (&input.document, input.notes.is_none());
    let at = |line: usize, severity, rule, problem: &Phrase, detail: Option<&Phrase>| Problem {
        file: input.name.clone(),
        line: is_scenario.then_some(line),
        subject: document.statement(line).map(ToString::to_string),
        severity,
        rule,
        problem: problem.say(language),
        detail: detail.map(|detail| detail.say(language)),
        fix: None,
    };
    let mut problems = Vec::new();
    let simulation = Simulation::new(document.scenario());
    let refused = simulation.refused().iter().filter(|refused| refused.at.is_none());
    for mistake in document.diagnostics().iter().cloned().chain(simulation.diagnostics_of(refused, document))
    {
        problems.push(at(mistake.line, ERROR, mistake.problem.code(), &mistake.problem, Some(&mistake.hint)));
    }
    for note in input.notes.iter().flatten().filter(|note| note.kind == NoteKind::Refused) {
        let refused = || at(0, ERROR, "refused", &note.kind.title(), Some(&note.message));
        problems.extend(
            note.subjects.iter().map(|subject| Problem { subject: Some(subject.clone()), ..refused() }),
        );
    }
    for kept in document.scenario().kept.iter().filter(|_| is_scenario) {
        let refused = at(kept.line, ERROR, "refused", &NoteKind::Refused.title(), None);
        problems.extend(kept.refused.clone().map(|why| Problem { detail: Some(why), ..refused }));
    }
    problems.extend(lint::check(document.scenario()).into_iter().map(|finding| Problem {
        fix: finding.fix.map(|fix| fix.label.say(language)),
        ..at(
            finding.line,
            finding.severity.code(),
            finding.rule,
            &finding.problem,
            Some(&finding.consequence),
        )
    }));
    problems
}
