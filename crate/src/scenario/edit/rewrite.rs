//! Collects changes to statements, and splices them into the text.

use std::collections::BTreeMap;

use crate::scenario::diagnostic::LineError;
use crate::scenario::document::{Line, ending_length};
use crate::scenario::{Document, Kind, NodeKey, Statement, Target, words};

pub struct Rewrite<'a> {
    pub document: &'a Document,
    /// The new statement for each changed line, where `None` removes the line.
    changed: BTreeMap<usize, Option<Statement>>,
    added: Vec<Statement>,
}

impl<'a> Rewrite<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, changed: BTreeMap::new(), added: Vec::new() }
    }

    pub fn add(&mut self, statement: Statement) {
        self.added.push(statement);
    }

    pub fn remove(&mut self, line: usize) {
        self.changed.insert(line, None);
    }

    pub fn line_of(&self, target: &Target) -> Result<usize, LineError> {
        self.document
            .line_of(target)
            .ok_or_else(|| LineError::new(words::target_is_gone(), words::look_in_the_text()))
    }

    /// The statement on `line`, to change.
    pub fn statement(&mut self, line: usize) -> Result<&mut Statement, LineError> {
        let statement = self.changed.entry(line).or_insert_with(|| self.document.statement(line).cloned());
        statement.as_mut().ok_or_else(|| LineError::new(words::no_statement(line), words::fix_text_first()))
    }

    /// What `line` says after the changes so far, even if it is in the script or has a mistake.
    pub fn current(&self, line: usize) -> Option<&Statement> {
        self.changed.get(&line).map_or_else(|| self.document.line(line)?.statement.as_ref(), Option::as_ref)
    }

    /// The statement that [`current`](Self::current) gives, for changing it.
    pub fn written(&mut self, line: usize) -> Option<&mut Statement> {
        let statement = self.document.line(line)?.statement.as_ref()?;
        self.changed.entry(line).or_insert_with(|| Some(statement.clone())).as_mut()
    }

    pub fn declaration(&mut self, node: &NodeKey) -> Result<&mut Statement, LineError> {
        self.statement(self.document.scenario().line_of(node).ok_or_else(|| super::not_declared(node))?)
    }

    /// The new text, and the line of the added statement if there is just one.
    pub fn finish(self) -> (String, Option<usize>) {
        let (mut text, mut line) = (self.changed_text(), 0);
        for &kind in Kind::ALL {
            let added: Vec<_> = self.added.iter().filter(|statement| statement.kind == kind).collect();
            if !added.is_empty() {
                let reread = (text != self.document.text()).then(|| Document::parse(text));
                (text, line) = insert(reread.as_ref().unwrap_or(self.document), kind, &added);
            }
        }
        (text, (self.added.len() == 1).then_some(line))
    }

    fn changed_text(&self) -> String {
        let old = self.document.text();
        let mut text = String::with_capacity(old.len());
        let mut copied = 0;
        for (number, statement) in &self.changed {
            let Some(line) = self.document.line(*number) else { continue };
            match statement {
                Some(statement) if Some(statement) == line.statement.as_ref() => {}
                Some(statement) => {
                    text.extend([&old[copied..line.span.start], &line.rewritten(old, statement)]);
                    copied = line.span.end;
                }
                None => {
                    text.push_str(&old[copied..line.span.start]);
                    copied = line.span.end + ending_length(&old[line.span.end..]);
                }
            }
        }
        text + &old[copied..]
    }
}

/// The text with more statements of one kind, and the line of the first.
fn insert(document: &Document, kind: Kind, statements: &[&Statement]) -> (String, usize) {
    let old = document.text();
    let ending = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let lines = |before: &str, after: &str| -> String {
        statements.iter().map(|statement| format!("{before}{statement}{after}")).collect()
    };
    match anchor(document, kind) {
        Some(line) => {
            let (before, after) = old.split_at(line.span.end);
            let added = lines(&[ending, &old[line.span.start..line.code.start]].concat(), "");
            ([before, &added, after].concat(), line.number + 1)
        }
        None => {
            let (old, script) = old.split_at(document.script().map_or(old.len(), |script| script.start));
            let open = if old.is_empty() || old.ends_with(['\n', '\r']) { "" } else { ending };
            let before = format!("{old}{open}");
            let line = before.matches(['\n', '\r']).count() - before.matches("\r\n").count() + 1;
            (before + &lines("", ending) + script, line)
        }
    }
}

/// The last line of the same kind or, failing that, of the nearest kind that belongs above it.
fn anchor(document: &Document, kind: Kind) -> Option<&Line> {
    let loaded = document.lines.iter().filter(|line| line.loaded);
    let ranked = loaded.filter_map(|line| Some((line.statement.as_ref()?.kind as usize, line)));
    ranked.filter(|(rank, _)| *rank <= kind as usize).max_by_key(|(rank, _)| *rank).map(|(_, line)| line)
}
