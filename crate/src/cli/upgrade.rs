//! `warren upgrade`.

use super::context::{Context, error_in};
use super::{CommandResult, Output, Status, markdown, text, words};
use crate::broker::Version;
use crate::commands::{UpgradeDifference, UpgradeReport};
use crate::text::{Language, Phrase};
use crate::upgrade::{Effect, words as said};

pub const FORMATS: [&str; 4] = ["text", "json", "markdown", "scenario"];

pub fn upgrade(context: &Context) -> CommandResult {
    let (source, language) = (context.source(context.value("file"))?, context.language);
    let to = Version::from_name(context.value("to")).expect("clap accepts no other version");
    let report = UpgradeReport::new(&source, to, language).map_err(|error| error_in(&source, &error))?;
    let fails =
        |difference: &UpgradeDifference| context.flag("strict") || difference.effect != Effect::Possible;
    let status = Status::of(report.differences.iter().any(fails), report.gaps.not_checked.is_empty());
    Ok(match context.option("format") {
        Some("markdown") => Output::new(status, as_markdown(&report, language)),
        Some("scenario") => Output {
            status,
            stderr: text::join_lines(as_text(&report, language)),
            stdout: report.fixed.unwrap_or_else(|| source.document().on_version(to).text().to_owned()),
        },
        _ => context.answer(status, &report, || as_text(&report, language)),
    })
}

/// Each section's heading, and its items with their depths.
fn sections(report: &UpgradeReport) -> Vec<(Phrase, Vec<(usize, Phrase)>)> {
    let of_effect = |effect: Effect| {
        let differences = report.differences.iter().filter(|difference| difference.effect == effect);
        (
            effect.title(report.to),
            differences.flat_map(|difference| items(&report.file, difference)).collect::<Vec<_>>(),
        )
    };
    let mut sections: Vec<_> =
        Effect::ALL.into_iter().map(of_effect).filter(|(_, items)| !items.is_empty()).collect();
    if report.fixed.is_some() {
        let heading = if report.remaining.is_empty() { said::all_fixed() } else { said::partly_fixed() };
        sections.push((heading, report.remaining.iter().map(|left| (0, left.phrase.clone())).collect()));
    }
    sections
}

fn items(file: &str, difference: &UpgradeDifference) -> Vec<(usize, Phrase)> {
    let (listed, more) = text::first_subjects(&difference.subjects);
    let subjects = listed.iter().map(|one| {
        let named = words::in_file(text::place(file, one.subject.line), &one.subject.name);
        one.detail.as_ref().map_or(named.clone(), |detail| said::about(named, detail.phrase.clone()))
    });
    let fix = difference.remedy();
    let heading = words::with_code(difference.summary.phrase.clone(), difference.code);
    [(0, heading)].into_iter().chain(subjects.chain(more).chain(fix).map(|item| (1, item))).collect()
}

fn as_text(report: &UpgradeReport, language: Language) -> Vec<String> {
    let mut lines = Vec::new();
    for (heading, items) in sections(report) {
        lines.push(heading.say(language));
        lines.extend(items.iter().map(|(depth, item)| "  ".repeat(depth + 1) + &item.say(language)));
        lines.push(String::new());
    }
    [lines, text::gap_lines(&report.gaps, language), vec![report.summary.to_string()]].concat()
}

fn as_markdown(report: &UpgradeReport, language: Language) -> String {
    let say = |phrase: &Phrase| markdown::sentence(phrase, language);
    let mut lines = vec!["## Warren".to_owned(), String::new(), say(&report.summary.phrase)];
    for (heading, items) in sections(report) {
        lines.extend([String::new(), format!("**{}**", say(&heading)), String::new()]);
        lines.extend(items.iter().map(|(depth, item)| format!("{}- {}", "  ".repeat(*depth), say(item))));
    }
    if !report.gaps.is_empty() {
        lines.extend([String::new(), format!("**{}**", say(&said::not_checked())), String::new()]);
        lines.extend(markdown::gap_items(&report.gaps, language));
    }
    text::join_lines(lines).trim_end().to_owned() + "\n"
}
