//! The scenario that is running. It follows the text, but never a line that is still being typed: `2` on the
//! way to `200` is valid too, and what it would drop could not be brought back.

use std::rc::Rc;

use warren::scenario::limits::Size;
use warren::scenario::{Document, FieldName, Kind, NodeKey, NodeKind, Scenario};

#[derive(Clone, Default)]
pub struct Staged {
    pub scenario: Rc<Scenario>,
    /// The text when no line was last being typed.
    source: Rc<Document>,
    /// A later text that is shown because it can do no harm.
    previewed: Option<Rc<Document>>,
    /// Each broken line of `source`, with what it said before it broke.
    stand_ins: Vec<(String, String)>,
}

impl Staged {
    pub fn follow(&mut self, document: &Rc<Document>) {
        if self.previewed.take().is_none() && Rc::ptr_eq(&self.source, document) {
            return;
        }
        let mut lines: Vec<&str> = document.text().lines().collect();
        let mut replaced = replaced_line(self.source.text(), &lines);
        let mut stand_ins = Vec::new();
        for index in document.diagnostics().iter().filter(|fault| !fault.loaded).map(|fault| fault.line - 1) {
            let Some(line) = lines.get_mut(index) else { continue };
            let before =
                replaced.take_if(|(at, _)| *at == index).map(|(_, old)| self.stand_in(old).unwrap_or(old));
            if let Some(stand_in) = before.or_else(|| self.stand_in(line)) {
                stand_ins.push(((*line).to_owned(), stand_in.to_owned()));
                *line = stand_in;
            }
        }
        let mended = (!stand_ins.is_empty()).then(|| Document::parse_within(lines.join("\n"), Size::PAGE));
        self.scenario = Rc::new(mended.as_ref().unwrap_or(document).scenario().clone());
        self.source = document.clone();
        self.stand_ins = stand_ins;
    }

    pub fn shows(&self, document: &Document) -> bool {
        **self.previewed.as_ref().unwrap_or(&self.source) == *document
    }

    /// Shows what is being typed if no message could tell: words, places, and new nodes that nothing leads to.
    pub fn preview(&mut self, document: &Rc<Document>) {
        let [old, new] = [&self.source, document].map(|document| document.text().lines().collect::<Vec<_>>());
        let (start, same_end) = common_ends(&old, &new);
        let is_harmless =
            |document: &Document, line: usize, text: &str, is_new: bool| match document.statement(line) {
                Some(statement) => match statement.kind.node_kind() {
                    Some(kind @ (NodeKind::Exchange | NodeKind::Queue)) => {
                        let name = statement.text(FieldName::Name).unwrap_or_default();
                        is_new && !document.mentions(&NodeKey::new(kind, statement.vhost(), name))
                    }
                    _ => matches!(statement.kind, Kind::Title | Kind::Note | Kind::Pin),
                },
                None => text.trim().is_empty() || text.trim_start().starts_with("//"),
            };
        let all_harmless = |document, lines: &[&str], is_new| {
            (start..lines.len() - same_end)
                .all(|index| is_harmless(document, index + 1, lines[index], is_new))
        };
        if all_harmless(&self.source, &old, false) && all_harmless(document, &new, true) {
            let mut ahead = self.clone();
            ahead.follow(document);
            (self.scenario, self.previewed) = (ahead.scenario, Some(document.clone()));
        }
    }

    fn stand_in(&self, broken: &str) -> Option<&str> {
        self.stand_ins.iter().find(|(line, _)| line == broken).map(|(_, stand_in)| stand_in.as_str())
    }
}

/// The index and text of the one line of `old` that `new` does not keep, if there is just one.
fn replaced_line<'a>(old: &'a str, new: &[&str]) -> Option<(usize, &'a str)> {
    let old: Vec<&str> = old.lines().collect();
    let (same_start, same_end) = common_ends(&old, new);
    (same_start + same_end + 1 == old.len()).then(|| (same_start, old[same_start]))
}

/// How many lines the two share at their start, and how many of the rest at their end.
fn common_ends(old: &[&str], new: &[&str]) -> (usize, usize) {
    let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let ends = old[same_start..].iter().rev().zip(new[same_start..].iter().rev());
    (same_start, ends.take_while(|(old, new)| old == new).count())
}
