//! The parts of plain and JSON output that the commands share.

use serde::Serialize;

use super::words;
use crate::commands::{Gap, Gaps, Subject};
use crate::text::{Language, Phrase, escape_controls};

/// Subjects listed under one problem for people. JSON and SARIF have them all.
const MAX_LISTED: usize = 50;

pub fn json(data: &impl Serialize) -> String {
    serde_json::to_string_pretty(data).expect("reports have only text keys") + "\n"
}

pub fn join_lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| escape_controls(&line) + "\n").collect()
}

/// As compilers write it, so that editors and terminals make it a link.
pub fn place(file: &str, line: Option<usize>) -> String {
    line.map_or_else(|| file.to_owned(), |line| format!("{file}:{line}"))
}

/// The subjects to list, and what to say of the rest.
pub fn first_subjects<T>(subjects: &[T]) -> (&[T], Option<Phrase>) {
    let (listed, rest) = subjects.split_at(subjects.len().min(MAX_LISTED));
    (listed, (!rest.is_empty()).then(|| words::more_subjects(rest.len())))
}

pub fn subject_lines(file: &str, subjects: &[Subject], language: Language) -> Vec<String> {
    let (listed, more) = first_subjects(subjects);
    let listed = listed.iter().map(|subject| format!("{}: {}", place(file, subject.line), subject.name));
    listed.chain(more.map(|more| more.say(language))).map(|line| format!("    {line}")).collect()
}

/// Each gap, with the words that say which kind it is.
pub fn titled(gaps: &Gaps) -> impl Iterator<Item = (Phrase, &Gap)> {
    let not_checked = gaps.not_checked.iter().map(|gap| (words::not_checked(gap.reason.phrase.clone()), gap));
    let not_simulated =
        gaps.not_simulated.iter().map(|gap| (words::not_simulated(gap.reason.phrase.clone()), gap));
    not_checked.chain(not_simulated)
}

pub fn gap_lines(gaps: &Gaps, language: Language) -> Vec<String> {
    let mut lines = Vec::new();
    for (title, gap) in titled(gaps) {
        lines.push(words::in_file(&gap.file, title).say(language));
        lines.extend(subject_lines(&gap.file, &gap.subjects, language));
    }
    lines
}
