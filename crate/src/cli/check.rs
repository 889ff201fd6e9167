//! `warren check`.

use super::context::{Context, display_name};
use super::{CommandResult, Output, Status, markdown, sarif, text, words};
use crate::commands::{CheckReport, KnownProblems, Level, Problem};
use crate::text::{Argument, Language, Phrase};

pub const FORMATS: [&str; 5] = ["text", "json", "sarif", "markdown", "baseline"];

pub fn check(context: &Context) -> CommandResult {
    let (language, strict, known) = (context.language, context.flag("strict"), known_problems(context)?);
    let mut report = CheckReport { passed: true, ..CheckReport::default() };
    for path in context.values("file") {
        report = report.join(CheckReport::new(&context.source(path)?, known.clone(), strict, language));
    }
    let status = match Status::of(report.has_failures(strict), report.gaps.not_checked.is_empty()) {
        Status::Passed if !report.passed => Status::NotSimulated,
        status => status,
    };
    Ok(match context.option("format") {
        Some("sarif") => Output::new(status, text::json(&sarif::log(&report, language))),
        Some("markdown") => Output::new(status, markdown::report(&report, &summary(&report), language)),
        Some("baseline") => baseline(&report, language),
        _ => context.answer(status, &report, || lines(&report, language)),
    })
}

fn known_problems(context: &Context) -> Result<KnownProblems, Phrase> {
    let mut known = KnownProblems::default();
    if let Some(path) = context.option("baseline") {
        known.add_baseline(&context.text(path)?).map_err(|why| words::in_file(display_name(path), why))?;
    }
    if let Some(path) = context.option("since") {
        CheckReport::add_known(&context.source(path)?, &mut known);
    }
    Ok(known)
}

/// Writing a baseline succeeds whatever it accepts, and fails for what it cannot.
fn baseline(report: &CheckReport, language: Language) -> Output {
    let mistakes = report.problems.iter().filter(|problem| !problem.can_be_accepted);
    let mistakes: Vec<_> = mistakes.flat_map(|mistake| problem_lines(mistake, language)).collect();
    Output {
        status: Status::of(!mistakes.is_empty(), report.gaps.not_checked.is_empty()),
        stdout: report.baseline(),
        stderr: text::join_lines(mistakes.into_iter().chain(text::gap_lines(&report.gaps, language))),
    }
}

fn lines(report: &CheckReport, language: Language) -> Vec<String> {
    let problems = report.problems.iter().flat_map(|problem| problem_lines(problem, language));
    problems.chain(text::gap_lines(&report.gaps, language)).chain([summary(report).say(language)]).collect()
}

fn problem_lines(found: &Problem, language: Language) -> Vec<String> {
    let Problem { file, line, subjects, severity, rule, problem, detail, fix, .. } = found;
    let mut lines = vec![format!("{}: {}: {problem} [{rule}]", text::place(file, *line), severity.code())];
    lines.extend(detail.iter().map(|detail| format!("    {detail}")));
    lines.extend(fix.iter().map(|fix| format!("    {}", words::fix(fix.phrase.clone()).say(language))));
    // A finding's own words name its one subject, and an error's may not.
    let is_named =
        subjects.len() == 1 && line.is_some() && (*severity != Level::Error || !found.can_be_accepted);
    if !is_named {
        lines.extend(text::subject_lines(file, subjects, language));
    }
    lines
}

fn summary(report: &CheckReport) -> Phrase {
    let count = |level: Level| -> Argument {
        let problems = report.problems.iter().filter(|problem| problem.severity == level);
        let (count, subjects) =
            (problems.clone().count(), problems.map(|problem| problem.subjects.len()).sum::<usize>());
        if count == subjects { count.into() } else { words::in_places(count, subjects).into() }
    };
    let [errors, faults, risks, advice] = Level::ALL.map(count);
    let mut summary = match (report.problems.is_empty() && report.gaps.is_empty(), report.accepted) {
        (true, 0) => words::nothing_found(),
        (true, _) => words::nothing_new(),
        (false, _) => words::found(errors, faults, risks, advice),
    };
    if report.accepted > 0 {
        summary = words::and_accepted(summary, report.accepted);
    }
    if !report.gaps.not_simulated.is_empty() {
        summary = words::and_not_simulated(summary);
    }
    if !report.gaps.not_checked.is_empty() {
        summary = words::and_not_checked(summary);
    }
    if report.has_untried_fixes {
        summary = words::and_untried_fixes(summary);
    }
    summary
}
