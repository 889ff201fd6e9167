mod dependents;

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::diagnostic::LineError;
use super::limits::Size;
use super::references::{Name, Names};
use super::syntax::{parse_line, recover, respell};
use super::{
    Diagnostic, FieldName, Kind, Literal, Scenario, Script, ScriptLine, Statement, limits, lower, units,
    words,
};
use crate::broker::Version;
use crate::text::Phrase;

/// A scenario's text, with what it means and what is wrong with it.
#[derive(Clone, Debug, Default)]
pub struct Document {
    text: String,
    pub(super) lines: Vec<Line>,
    scenario: Scenario,
    script: Option<Script>,
    diagnostics: Vec<Diagnostic>,
}

/// A line that is neither blank nor only a comment.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    /// Bytes of the text, without the line's ending.
    pub span: Range<usize>,
    /// Bytes of the text, without the indent and the comment.
    pub code: Range<usize>,
    pub statement: Option<Statement>,
    /// Whether the statement is only a guess, because the line could not be read.
    guessed: bool,
    in_script: bool,
    /// Whether the statement is in the scenario.
    pub loaded: bool,
}

impl Line {
    /// This line of `text`, changed to say `new`. If only values change, the rest stays as it was typed.
    pub fn rewritten(&self, text: &str, new: &Statement) -> String {
        let printed = || {
            format!("{}{new}{}", &text[self.span.start..self.code.start], &text[self.code.end..self.span.end])
        };
        let Some(old) = &self.statement else { return printed() };
        let respelled = respell(&text[self.span.clone()], old, new);
        let outline = |statement: &Statement| -> Vec<_> {
            statement.entries.iter().map(|entry| (entry.name.clone(), entry.value.leaf_count())).collect()
        };
        let reads_back = || {
            let parsed = parse_line(&respelled, self.in_script);
            parsed.error.is_none() && parsed.statement.as_ref() == Some(new)
        };
        if self.guessed || (outline(old) == outline(new) && reads_back()) { respelled } else { printed() }
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Document {
    /// Never fails: a line with a mistake gives a diagnostic, and the other lines load.
    pub fn parse(text: impl Into<String>) -> Self {
        Self::parse_within(text, Size::FULL)
    }

    /// As [`parse`](Self::parse), but what lies past `size` does not load.
    pub fn parse_within(text: impl Into<String>, size: Size) -> Self {
        let text = text.into();
        let mut reader = Reader { text: &text, most_nodes: size.nodes, ..Reader::default() };
        reader.read_lines(size);
        reader.check_references();
        let Reader { lines, scenario, script, diagnostics, .. } = reader;
        let mut document = Self { text, lines, scenario, script, diagnostics };
        if document.diagnostics.iter().any(|found| !found.loaded) {
            document.scenario.near_mistakes = document.lines_near_mistakes();
        }
        document
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The text and the scenario, without the statements in between.
    pub fn into_parts(self) -> (String, Scenario) {
        (self.text, self.scenario)
    }

    /// The diagnostic which says that the text is too large to be read whole, if it is.
    pub fn excess(&self) -> Option<&Diagnostic> {
        let problems = [words::text_too_long(), words::too_many_lines(), words::too_many_nodes()];
        self.diagnostics.iter().find(|found| problems.contains(&found.problem))
    }

    /// The lesson that follows the scenario, if one does.
    pub fn script(&self) -> Option<&Script> {
        self.script.as_ref()
    }

    /// In the order of their lines.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The scenario, if nothing is wrong with the text.
    pub fn checked(&self) -> Result<&Scenario, &Diagnostic> {
        self.diagnostics.first().map_or(Ok(&self.scenario), Err)
    }

    /// The statement on `line`, if it loaded.
    pub fn statement(&self, line: usize) -> Option<&Statement> {
        self.line(line).filter(|line| line.loaded)?.statement.as_ref()
    }

    /// Every statement that loaded, with its line.
    pub fn statements(&self) -> impl Iterator<Item = (usize, &Statement)> {
        self.lines
            .iter()
            .filter(|line| line.loaded)
            .filter_map(|line| Some((line.number, line.statement.as_ref()?)))
    }

    /// Every statement in the text: also those of the script, and the best guess at each line with a mistake.
    pub(super) fn written(&self) -> impl Iterator<Item = (usize, &Statement)> + Clone {
        self.lines.iter().filter_map(|line| Some((line.number, line.statement.as_ref()?)))
    }

    /// As [`written`](Self::written), without the script.
    pub(super) fn above_script(&self) -> impl Iterator<Item = (usize, &Statement)> {
        above_script(&self.lines)
    }

    /// As [`written`](Self::written), up to the first step that starts from an empty scene.
    pub(super) fn until_fresh_scene(&self) -> impl Iterator<Item = (usize, &Statement)> {
        self.written().take_while(|(_, statement)| !statement.is_on(FieldName::Fresh))
    }

    /// The first line anywhere in the text that declares `name`.
    pub(super) fn declaration_of(&self, name: &Name) -> Option<usize> {
        self.written()
            .find(|(_, statement)| statement.declared_name().as_ref() == Some(name))
            .map(|(line, _)| line)
    }

    /// The document with `statement` in place of the one on `line`, and nothing else changed.
    pub fn with_statement(&self, line: usize, statement: &Statement) -> Self {
        let Some(Line { code, .. }) = self.line(line) else { return self.clone() };
        Self::parse(format!("{}{statement}{}", &self.text[..code.start], &self.text[code.end..]))
    }

    /// The document with its `rabbitmq` line set to `version`. If it has none, that becomes its first line.
    pub fn on_version(&self, version: Version) -> Self {
        let statement =
            Statement::new(Kind::Rabbitmq).with(FieldName::Version, Literal::text(version.name()));
        match self.statements().find(|(_, other)| other.kind == Kind::Rabbitmq) {
            Some((line, _)) => self.with_statement(line, &statement),
            None => Self::parse(format!("{statement}\n{}", self.text.trim_start_matches('\u{feff}'))),
        }
    }

    /// A diagnostic on the whole statement of `line`.
    pub fn diagnostic(&self, line: usize, problem: Phrase, hint: Phrase) -> Diagnostic {
        let (start, code) = self.line(line).map_or((0, 0..0), |line| (line.span.start, line.code.clone()));
        let error = LineError::new(problem, hint).at(code.start - start..code.end - start);
        Diagnostic { loaded: true, ..locate(&self.text, line, start, error) }
    }

    pub(super) fn line(&self, number: usize) -> Option<&Line> {
        self.lines.binary_search_by_key(&number, |line| line.number).ok().map(|index| &self.lines[index])
    }
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    lines: Vec<Line>,
    scenario: Scenario,
    script: Option<Script>,
    diagnostics: Vec<Diagnostic>,
    /// The line of each thing that may be said only once, by kind, `operator`, vhost and name.
    declared: FxHashMap<(Kind, bool, String, String), usize>,
    most_nodes: usize,
    padding: u64,
}

impl Reader<'_> {
    fn read_lines(&mut self, size: Size) {
        if self.text.len() > size.bytes {
            return self.report(
                1,
                0,
                LineError::new(words::text_too_long(), words::at_most_bytes(size.bytes)),
            );
        }
        for (number, span) in (1..).zip(line_spans(self.text)) {
            if number > size.lines {
                return self.report(
                    number,
                    span.start,
                    LineError::new(words::too_many_lines(), words::at_most(size.lines)),
                );
            }
            self.read_line(number, span);
        }
    }

    fn read_line(&mut self, number: usize, span: Range<usize>) {
        if span.len() > limits::LINE_BYTES {
            return self.report(
                number,
                span.start,
                LineError::new(words::line_too_long(), words::at_most_bytes(limits::LINE_BYTES)),
            );
        }
        let parsed = parse_line(&self.text[span.clone()], self.script.is_some());
        let guessed = parsed.error.is_some();
        if !guessed && self.script.is_none() {
            let rest = &self.text[span.start + parsed.code.end..span.end];
            self.scenario.accepted.read(rest, number, parsed.statement.is_some());
        }
        let guess = guessed.then(|| recover(&self.text[span.clone()])).flatten();
        // A misspelt heading counts if it has a title, or every line of its script would be blamed.
        let titled =
            guess.as_ref().filter(|guess| matches!(guess.get(FieldName::Text), Some(Literal::Quoted(_))));
        if self.script.is_none()
            && parsed.statement.as_ref().or(titled).is_some_and(|found| found.kind.opens_script())
        {
            self.script = Some(Script::at(span.start));
        }
        let outcome = match (parsed.error, &parsed.statement, &mut self.script) {
            (Some(error), ..) => Err(error),
            (None, Some(statement), Some(script)) => {
                script.add(ScriptLine { number, removes: parsed.removes, statement: statement.clone() })
            }
            (None, Some(statement), None) => self.load(statement, number),
            (None, None, _) => return,
        };
        let whole_line =
            |error: LineError| if error.span.end == 0 { error.at(parsed.code.clone()) } else { error };
        let loaded = outcome.map_err(|error| self.report(number, span.start, whole_line(error))).is_ok();
        let code = span.start + parsed.code.start..span.start + parsed.code.end;
        let (statement, in_script) = (if guessed { guess } else { parsed.statement }, self.script.is_some());
        self.lines.push(Line {
            number,
            span,
            code,
            statement,
            guessed,
            in_script,
            loaded: loaded && !in_script,
        });
    }

    fn load(&mut self, statement: &Statement, number: usize) -> Result<(), LineError> {
        if statement.kind.is_script() {
            let hint = words::write_like(Kind::Lesson.example());
            return Err(LineError::new(words::outside_script(statement.kind.keyword()), hint));
        }
        self.reserve_padding(statement)?;
        let name = match statement.kind {
            Kind::Title | Kind::Rabbitmq | Kind::Seed => Some(statement.kind.keyword()),
            _ if statement.has(FieldName::At) => None,
            _ => statement.text(FieldName::Name),
        };
        let Some(name) = name else { return lower::add(&mut self.scenario, statement, number) };
        let span = statement.entry(FieldName::Name).map_or(0..0, |entry| entry.span.clone());
        if self.declared.len() >= self.most_nodes {
            return Err(LineError::new(words::too_many_nodes(), words::at_most(self.most_nodes)).at(span));
        }
        match self.declared.entry((
            statement.kind,
            statement.is_on(FieldName::Operator),
            statement.vhost().to_owned(),
            name.to_owned(),
        )) {
            Entry::Occupied(first) => {
                Err(LineError::new(words::declared_twice(name, *first.get()), words::keep_one()).at(span))
            }
            Entry::Vacant(place) => lower::add(&mut self.scenario, statement, number).map(|()| {
                place.insert(number);
            }),
        }
    }

    /// `size` makes a few characters cost a megabyte, so it has a limit over the whole text.
    fn reserve_padding(&mut self, statement: &Statement) -> Result<(), LineError> {
        let Some(entry) = statement.entry(FieldName::Size) else { return Ok(()) };
        let size =
            entry.value.as_text().and_then(units::parse_size).filter(|size| *size <= limits::BODY_BYTES);
        let bodies = match statement.get(FieldName::Body) {
            Some(Literal::Table(weighted)) => weighted.len(),
            body => body.map_or(1, |body| body.items().len()),
        };
        let padding = self.padding + size.unwrap_or(0) * bodies as u64;
        if padding > limits::ALL_BODY_BYTES {
            return Err(LineError::new(
                words::bodies_too_large(),
                words::at_most_bytes(limits::ALL_BODY_BYTES),
            )
            .at(entry.span.clone()));
        }
        self.padding = padding;
        Ok(())
    }

    fn check_references(&mut self) {
        let names = Names::of(above_script(&self.lines).map(|(_, statement)| statement));
        let unknown = self.lines.iter().filter(|line| line.loaded).filter_map(|line| {
            let error = names.first_unknown(line.statement.as_ref()?)?;
            Some(Diagnostic { loaded: true, ..locate(self.text, line.number, line.span.start, error) })
        });
        self.diagnostics.extend(unknown.take(limits::DIAGNOSTICS - self.diagnostics.len()));
        crate::sort::by_key(&mut self.diagnostics, |diagnostic| diagnostic.line);
    }

    fn report(&mut self, line: usize, line_start: usize, error: LineError) {
        if self.diagnostics.len() < limits::DIAGNOSTICS {
            self.diagnostics.push(locate(self.text, line, line_start, error));
        }
    }
}

fn above_script(lines: &[Line]) -> impl Iterator<Item = (usize, &Statement)> {
    let lines = lines.iter().take_while(|line| !line.in_script);
    lines.filter_map(|line| Some((line.number, line.statement.as_ref()?)))
}

pub(super) fn locate(
    text: &str,
    line: usize,
    line_start: usize,
    LineError { span, problem, hint }: LineError,
) -> Diagnostic {
    let span = line_start + span.start..line_start + span.end;
    let column = text[line_start..span.start].chars().count() + 1;
    Diagnostic { line, column, span, problem, hint, loaded: false }
}

/// How many bytes at the start of `text` end a line.
pub(super) fn ending_length(text: &str) -> usize {
    if text.starts_with("\r\n") { 2 } else { usize::from(text.starts_with(['\n', '\r'])) }
}

fn line_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = text.len() - text.trim_start_matches('\u{feff}').len();
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
        let span = start..start + length;
        start = span.end + ending_length(&rest[length..]);
        Some(span)
    })
}
