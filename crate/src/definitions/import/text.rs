//! The scenario's text as it grows: what is simulated, and below that what is only kept.

use std::fmt::Write;

use crate::broker::Version;
use crate::definitions::to_json;
use crate::scenario::{Document, FieldName, Kind, Literal, Statement};
use crate::value::{Table, Value};

#[derive(Default)]
pub struct Text {
    simulated: String,
    kept: String,
    source_lines: SourceLines,
}

/// For each simulated line of an imported scenario, where its entry starts in the file. Zero stands for nowhere.
#[derive(Default)]
pub struct SourceLines(Vec<u32>);

impl SourceLines {
    /// The title, the version and a blank line come before the first entry.
    const FIRST_LINE: usize = 4;

    pub fn get(&self, scenario_line: usize) -> Option<usize> {
        let line = *self.0.get(scenario_line.checked_sub(Self::FIRST_LINE)?)?;
        (line > 0).then_some(line as usize)
    }
}

/// Whether the line is within the language's limits.
pub fn fits(line: &str) -> bool {
    Document::parse(line).statement(1).is_some()
}

impl Text {
    pub fn add(&mut self, line: &str, source_line: Option<usize>) {
        self.source_lines.0.push(source_line.unwrap_or(0) as u32);
        self.simulated.push_str(line);
        self.simulated.push('\n');
    }

    pub fn end_paragraph(&mut self) {
        if !self.simulated.is_empty() && !self.simulated.ends_with("\n\n") {
            self.source_lines.0.push(0);
            self.simulated.push('\n');
        }
    }

    /// Returns false if the entry is too large for a line.
    pub fn keep(&mut self, section: &str, entry: &Table, extra: bool, refused: Option<&str>) -> bool {
        let line = |field: FieldName, value: Literal| {
            let mut keep = Statement::new(Kind::Keep)
                .with(FieldName::Section, Literal::text(section))
                .with(field, value);
            keep.set(FieldName::Extra, extra.then(Literal::flag));
            keep.set(FieldName::Refused, refused.map(Literal::text));
            Some(keep.to_string()).filter(|line| fits(line))
        };
        let as_json = || line(FieldName::Json, Literal::Quoted(to_json(&Value::Table(entry.clone()))));
        line(FieldName::Entry, entry.into())
            .or_else(as_json)
            .is_some_and(|line| writeln!(self.kept, "{line}").is_ok())
    }

    pub fn finish(self, title: &str, version: Version) -> (String, SourceLines) {
        let title = Statement::new(Kind::Title).with(FieldName::Text, Literal::text(title));
        let mut text = format!("{title}\n{} {version}\n\n{}", Kind::Rabbitmq.keyword(), self.simulated);
        if !self.kept.is_empty() {
            let _ = write!(text, "// Not simulated: kept for export\n{}", self.kept);
        }
        text.truncate(text.trim_end_matches('\n').len() + 1);
        (text, self.source_lines)
    }
}
