//! What kind of text this is, by a look that is quick enough for every paste.

use crate::definitions::line_kind::LineKind;
use crate::definitions::secrets::secret_in_foreign_line;
use crate::definitions::{Section, words};
use crate::text::Phrase;

const LOG_MARKS: [&str; 8] = [
    "[error]",
    "[warning]",
    "[info]",
    "=ERROR REPORT",
    "PRECONDITION_FAILED",
    "NOT_FOUND",
    "ACCESS_REFUSED",
    "NO_ROUTE",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// It may have mistakes.
    Scenario,
    /// Definitions are somewhere in it, though perhaps not whole.
    Definitions,
    /// The headers of a message, with `x-death`.
    DeadLetter,
    Log,
    /// Configuration or a script, with a secret on this line.
    Secret {
        line: usize,
    },
    Json,
    /// Bytes that are not text, or not in an encoding that was recognised.
    Binary,
    Other,
}

impl Content {
    pub fn of(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let is_json = text.trim_start().starts_with(['{', '[']);
        if is_json && has_section(text) {
            return Self::Definitions;
        }
        let (mut statements, mut foreign, mut secret, mut is_binary) = (0, 0, None, false);
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            match LineKind::of(line) {
                LineKind::Blank => {}
                LineKind::Statement(_) => statements += 1,
                LineKind::Foreign if has_section(line) => return Self::Definitions,
                LineKind::Foreign => {
                    // People write comments with `#` by mistake.
                    foreign += usize::from(!line.trim_start().starts_with('#'));
                    secret = secret.or_else(|| secret_in_foreign_line(line).map(|_| number));
                    is_binary |= line.contains('\0');
                }
            }
        }
        match secret {
            None if !is_json && foreign <= statements => Self::Scenario,
            _ if is_binary => Self::Binary,
            _ if text.contains("x-death") || text.contains("x-first-death") => Self::DeadLetter,
            _ if LOG_MARKS.iter().any(|mark| text.contains(mark)) => Self::Log,
            _ if is_json && secret.is_none() => Self::Json,
            Some(line) => Self::Secret { line },
            None => Self::Other,
        }
    }

    /// What to say of such a text, when no definitions can be read from it.
    pub fn refusal(self) -> Phrase {
        match self {
            Self::Scenario => words::is_a_scenario(),
            Self::Definitions => words::definitions_not_whole(),
            Self::DeadLetter => words::is_a_dead_letter(),
            Self::Log => words::is_a_log(),
            Self::Secret { line } => words::holds_a_secret(line),
            Self::Json => words::not_definitions(),
            Self::Binary => words::not_text(),
            Self::Other => words::neither_format(),
        }
    }
}

/// Whether a section of a definitions file starts in `text`, even inside a quoted string.
pub(super) fn has_section(text: &str) -> bool {
    let keys = Section::ALL.map(Section::key);
    keys.into_iter().flat_map(|key| text.match_indices(key)).any(|(start, key)| {
        let after = text[start + key.len()..].trim_start_matches(['\\', '"', '\'', ' ']).strip_prefix(':');
        text[..start].ends_with(['"', '\''])
            && after.is_some_and(|value| value.trim_start().chars().next().is_none_or(|first| first == '['))
    })
}
