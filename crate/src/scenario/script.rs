//! The lines from a `lesson`, `incident` or `myth` line on. They are checked here, but are no part of
//! the scenario: [`teaching`](crate::teaching) gives them their meaning.

use super::diagnostic::Fault;
use super::{Expectation, Scenario, Statement, lower};

#[derive(Clone, Debug)]
pub struct Script {
    /// The byte of the text at which it starts.
    pub start: usize,
    /// Those without a mistake.
    pub lines: Vec<ScriptLine>,
    /// Lowering a line is what checks its values.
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

    pub(super) fn add(&mut self, line: ScriptLine) -> Result<(), Fault> {
        lower::add(&mut self.lowered, &line.statement, line.number)?;
        self.lines.push(line);
        Ok(())
    }

    pub fn expectation(&self, line: usize) -> Option<&Expectation> {
        self.lowered.expectations.iter().find(|expectation| expectation.line == line)
    }
}
