//! Problems that a team has accepted: those of a baseline file, or of an earlier version of the topology.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::{Level, words};
use crate::text::Phrase;

const HEADING: &str =
    "// Known problems, for warren check --baseline. A line with no subject accepts its rule everywhere.\n";

/// The severity, the rule and one subject of a problem.
type Occurrence<'a> = (Level, &'a str, &'a str);

#[derive(Clone, Default)]
pub struct KnownProblems {
    /// How severe each occurrence was, by rule and subject. An empty subject stands for all.
    levels: FxHashMap<(String, String), Vec<Level>>,
}

impl KnownProblems {
    /// Each line is a severity, a rule and a subject. `//` starts a line of comment.
    pub fn add_baseline(&mut self, text: &str) -> Result<(), Phrase> {
        fn first_word(text: &str) -> (&str, &str) {
            text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
        }
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
        for (number, line) in
            (1_usize..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with("//"))
        {
            let (level, rest) = first_word(line);
            let (rule, subject) = first_word(rest);
            let level = Level::ALL.into_iter().find(|known| known.code().eq_ignore_ascii_case(level));
            let level = level.filter(|_| !rule.is_empty()).ok_or_else(|| words::bad_baseline(number))?;
            self.add(level, &rule.to_ascii_lowercase(), subject);
        }
        Ok(())
    }

    pub(super) fn add_occurrences<'a>(&mut self, occurrences: impl Iterator<Item = Occurrence<'a>>) {
        for (level, rule, subject) in occurrences {
            self.add(level, rule, subject);
        }
    }

    /// The text of a baseline that accepts `occurrences`. It is sorted, so that it changes only where they do.
    pub(super) fn baseline_of<'a>(occurrences: impl Iterator<Item = Occurrence<'a>>) -> String {
        let mut lines: Vec<_> = occurrences.collect();
        lines.sort_unstable();
        lines.into_iter().fold(HEADING.to_owned(), |mut text, (level, rule, subject)| {
            let _ = writeln!(text, "{} {rule} {subject}", level.code());
            text
        })
    }

    fn add(&mut self, level: Level, rule: &str, subject: &str) {
        self.levels.entry((rule.to_owned(), subject.to_owned())).or_default().push(level);
    }

    /// Whether the problem is known, and no more severe than it was. Each known occurrence accepts only one.
    pub(super) fn take(&mut self, level: Level, rule: &str, subject: &str) -> bool {
        if self.levels.is_empty() {
            return false;
        }
        let everywhere = self.levels.get(&(rule.to_owned(), String::new()));
        if everywhere.is_some_and(|levels| levels.iter().any(|known| *known <= level)) {
            return true;
        }
        let Some(levels) = self.levels.get_mut(&(rule.to_owned(), subject.to_owned())) else { return false };
        let mildest =
            (0..levels.len()).filter(|&index| levels[index] <= level).max_by_key(|&index| levels[index]);
        mildest.map(|index| levels.swap_remove(index)).is_some()
    }
}
