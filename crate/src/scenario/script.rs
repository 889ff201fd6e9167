//! The lines from a `lesson`, `incident` or `myth` line on. They are checked here, but are no part of
//! the scenario: [`teaching`](crate::teaching) gives them their meaning.

use super::diagnostic::LineError;
use super::{Expectation, Scenario, Statement, lower};

#[derive(Clone, Debug)]
pub struct Script {
    /// The byte of the text at which it starts.
    pub start: usize,
    /// The script's lines that have no mistake.
    pub lines: Vec<ScriptLine>,
    /// The script's lines are lowered into this scenario, because lowering checks their values.
    lowered: Scenario,
}

#[derive(Clone, Debug)]
pub struct ScriptLine {
    pub number: usize,
    /// Whether it starts with `-`.
    pub removes: bool,
    pub statement: Statement,
}

impl Script {
    pub(super) fn at(start: usize) -> Self {
        Self { start, lines: Vec::new(), lowered: Scenario::default() }
    }

    pub(super) fn add(&mut self, line: ScriptLine) -> Result<(), LineError> {
        lower::add(&mut self.lowered, &line.statement, line.number)?;
        self.lines.push(line);
        Ok(())
    }

    pub fn expectation(&self, line: usize) -> Option<&Expectation> {
        self.lowered.expectations.iter().find(|expectation| expectation.line == line)
    }
}
