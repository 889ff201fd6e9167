//! Tells a line of a scenario from a line of some other language, by its first words.

use crate::scenario::{Kind, near_miss};

pub enum LineKind {
    /// The line is empty, or only a comment.
    Blank,
    /// It starts with this keyword, or a misspelling of it.
    Statement(Kind),
    Foreign,
}

impl LineKind {
    pub fn of(line: &str) -> Self {
        let line = line.trim_start_matches('\u{feff}').trim_start();
        if line.is_empty() || line.starts_with("//") {
            return Self::Blank;
        }
        let mut words = line.strip_prefix("- ").unwrap_or(line).split_whitespace();
        let first = words.next().unwrap_or_default();
        if first.eq_ignore_ascii_case("at") {
            return Self::Statement(words.nth(1).and_then(kind_of).unwrap_or(Kind::Publish));
        }
        let second = words.next().unwrap_or_default();
        let is_setting = first.contains(['=', ':']) || second.starts_with(['=', ':']);
        // Shell commands such as `rabbitmqctl` look like this keyword, which only a version number follows.
        let is_command = |kind: &Kind| {
            *kind == Kind::Rabbitmq && !second.starts_with(|first: char| first.is_ascii_digit())
        };
        kind_of(first).filter(|kind| !is_setting && !is_command(kind)).map_or(Self::Foreign, Self::Statement)
    }
}

fn kind_of(word: &str) -> Option<Kind> {
    let exactly =
        |word: &str| Kind::ALL.iter().copied().find(|kind| kind.keyword().eq_ignore_ascii_case(word));
    let is_a_word = || word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
    exactly(word).or_else(|| {
        exactly(is_a_word().then(|| near_miss(word, Kind::ALL.iter().map(|kind| kind.keyword())))??)
    })
}
