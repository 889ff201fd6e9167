//! A report as a comment for a pull request.
//!
//! Whatever came from the user is in a code span, where it cannot become markup, a link or a mention.

use super::{text, words};
use crate::commands::{CheckReport, Gaps, Subject};
use crate::text::{Language, Phrase, Piece};

pub fn report(report: &CheckReport, summary: &Phrase, language: Language) -> String {
    let say = |phrase: &Phrase| sentence(phrase, language);
    let mut lines = vec!["## Warren".to_owned(), String::new(), say(summary), String::new()];
    for problem in &report.problems {
        lines.push(format!(
            "- **{}** {}: {}",
            problem.severity.code(),
            code(problem.rule),
            say(&problem.problem.phrase)
        ));
        lines.extend(problem.detail.iter().map(|detail| format!("  - {}", say(&detail.phrase))));
        lines.extend(problem.fix.iter().map(|fix| format!("  - {}", say(&words::fix(fix.phrase.clone())))));
        lines.extend(subject_items(&problem.file, &problem.subjects, language));
    }
    lines.extend(gap_items(&report.gaps, language));
    text::join_lines(lines).trim_end().to_owned() + "\n"
}

pub fn gap_items(gaps: &Gaps, language: Language) -> Vec<String> {
    let mut lines = Vec::new();
    for (title, gap) in text::titled(gaps) {
        lines.push(format!("- {}", sentence(&words::in_file(&gap.file, title), language)));
        lines.extend(subject_items(&gap.file, &gap.subjects, language));
    }
    lines
}

fn subject_items(file: &str, subjects: &[Subject], language: Language) -> impl Iterator<Item = String> {
    let (listed, more) = text::first_subjects(subjects);
    let listed = listed
        .iter()
        .map(move |subject| format!("{} {}", code(&text::place(file, subject.line)), code(&subject.name)));
    listed.chain(more.map(|more| sentence(&more, language))).map(|item| format!("  - {}", item.trim_end()))
}

pub fn sentence(phrase: &Phrase, language: Language) -> String {
    // Values that touch share one span, since the backticks of two would run together.
    let (mut markdown, mut values) = (String::new(), String::new());
    phrase.pieces(language, &mut |piece| match piece {
        Piece::Value(value) => values.push_str(value),
        Piece::Words(words) => {
            for letter in words.chars() {
                markdown += &code(&std::mem::take(&mut values));
                markdown.extend("\\`*_[]<>#|~&$".contains(letter).then_some('\\'));
                markdown.push(letter);
            }
        }
    });
    markdown + &code(&values)
}

fn code(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 || text.starts_with(' ') { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}
