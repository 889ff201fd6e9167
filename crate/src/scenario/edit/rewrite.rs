//! Collects changes to statements, and splices them into the text.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::scenario::diagnostic::Fault;
use crate::scenario::document::{Line, ending_length};
use crate::scenario::{Document, NodeKey, Statement, words};

pub struct Rewrite<'a> {
    pub document: &'a Document,
    /// By line; `None` removes it.
    changed: BTreeMap<usize, Option<Statement>>,
    added: Option<Statement>,
}

impl<'a> Rewrite<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, changed: BTreeMap::new(), added: None }
    }

    pub fn add(&mut self, statement: Statement) {
        self.added = Some(statement);
    }

    pub fn remove(&mut self, line: usize) {
        self.changed.insert(line, None);
    }

    /// The statement on `line`, to change.
    pub fn statement(&mut self, line: usize) -> Result<&mut Statement, Fault> {
        let statement = self.changed.entry(line).or_insert_with(|| self.document.statement(line).cloned());
        statement.as_mut().ok_or_else(|| Fault::new(words::no_statement(line), words::fix_text_first()))
    }

    pub fn declaration(&mut self, node: &NodeKey) -> Result<&mut Statement, Fault> {
        self.statement(self.document.scenario().line_of(node).ok_or_else(|| super::not_declared(node))?)
    }

    /// The new text, and the line of the added statement.
    pub fn finish(self) -> (String, Option<usize>) {
        let old = self.document.text();
        if let Some(statement) = &self.added {
            let (text, line) = self.insert(statement);
            return (text, Some(line));
        }
        let mut text = String::with_capacity(old.len());
        let mut copied = 0;
        for (number, statement) in &self.changed {
            let Some(line) = self.document.line(*number) else { continue };
            match statement {
                Some(statement) if Some(statement) == line.statement.as_ref() => {}
                Some(statement) => {
                    let _ = write!(text, "{}{statement}", &old[copied..line.code.start]);
                    copied = line.code.end;
                }
                None => {
                    text.push_str(&old[copied..line.span.start]);
                    copied = line.span.end + ending_length(&old[line.span.end..]);
                }
            }
        }
        (text + &old[copied..], None)
    }

    fn insert(&self, statement: &Statement) -> (String, usize) {
        let old = self.document.text();
        let ending = if old.contains("\r\n") { "\r\n" } else { "\n" };
        match self.anchor(statement) {
            Some(line) => {
                let (before, after) = old.split_at(line.span.end);
                let indent = &old[line.span.start..line.code.start];
                (format!("{before}{ending}{indent}{statement}{after}"), line.number + 1)
            }
            None => {
                let (old, script) =
                    old.split_at(self.document.script().map_or(old.len(), |script| script.start));
                let open = if old.is_empty() || old.ends_with(['\n', '\r']) { "" } else { ending };
                let before = format!("{old}{open}");
                let line = before.matches(['\n', '\r']).count() - before.matches("\r\n").count() + 1;
                (format!("{before}{statement}{ending}{script}"), line)
            }
        }
    }

    /// The last line of the same kind or, failing that, of the nearest kind that belongs above it.
    fn anchor(&self, statement: &Statement) -> Option<&'a Line> {
        let rank = |statement: &Statement| statement.kind as usize;
        let ranked = self
            .document
            .lines
            .iter()
            .filter(|line| line.loaded)
            .filter_map(|line| Some((rank(line.statement.as_ref()?), line)));
        ranked
            .filter(|(other, _)| *other <= rank(statement))
            .max_by_key(|(rank, _)| *rank)
            .map(|(_, line)| line)
    }
}
