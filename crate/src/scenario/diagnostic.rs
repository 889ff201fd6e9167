use std::fmt;
use std::ops::Range;

use super::words;
use crate::text::{Language, Phrase};

/// Something wrong in a scenario's text.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// Bytes of the whole text.
    pub span: Range<usize>,
    pub problem: Phrase,
    pub hint: Phrase,
    /// Whether the line is in the scenario all the same, as one that names a missing queue is.
    pub loaded: bool,
}

impl Diagnostic {
    pub fn phrase(&self) -> Phrase {
        words::located(self.line, self.column, self.problem.clone(), self.hint.clone())
    }

    pub fn say(&self, language: Language) -> String {
        self.phrase().say(language)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.say(Language::English))
    }
}

impl std::error::Error for Diagnostic {}

/// An error within one line. It becomes a [`Diagnostic`] once the line's number is known.
#[derive(Clone, Debug)]
pub(super) struct LineError {
    /// Bytes of the line.
    pub span: Range<usize>,
    pub problem: Phrase,
    pub hint: Phrase,
}

impl LineError {
    pub fn new(problem: Phrase, hint: Phrase) -> Self {
        Self { span: 0..0, problem, hint }
    }

    pub fn at(self, span: Range<usize>) -> Self {
        Self { span, ..self }
    }
}
