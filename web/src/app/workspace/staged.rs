//! The scenario that is running. It follows the text, but a half-typed line takes nothing away from it.

use std::rc::Rc;

use warren::scenario::{Document, Scenario};

#[derive(Clone, Default)]
pub struct Staged {
    pub scenario: Rc<Scenario>,
    /// Whether the text is ahead because following it would delete a queue.
    pub holding: bool,
    source: Rc<Document>,
    /// Each broken line of `source`, with what it said before it broke.
    stand_ins: Vec<(String, String)>,
}

impl Staged {
    pub fn follow(&mut self, document: &Rc<Document>) {
        self.holding = false;
        if Rc::ptr_eq(&self.source, document) {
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
        let mended = (!stand_ins.is_empty()).then(|| Document::parse(lines.join("\n")));
        self.scenario = Rc::new(mended.as_ref().unwrap_or(document).scenario().clone());
        self.source = document.clone();
        self.stand_ins = stand_ins;
    }

    /// A queue's line may be blank for a moment while it is retyped, which must not cost its messages.
    pub fn follow_unless_a_queue_goes(&mut self, document: &Rc<Document>) {
        let mut next = self.clone();
        next.follow(document);
        let a_queue_goes = next.scenario.queues.len() < self.scenario.queues.len();
        let lines: Vec<&str> = document.text().lines().collect();
        if a_queue_goes && replaced_line(self.source.text(), &lines).is_some() {
            self.holding = true;
        } else {
            *self = next;
        }
    }

    fn stand_in(&self, broken: &str) -> Option<&str> {
        self.stand_ins.iter().find(|(line, _)| line == broken).map(|(_, stand_in)| stand_in.as_str())
    }
}

/// The index and text of the one line of `old` that `new` does not keep, if there is just one.
fn replaced_line<'a>(old: &'a str, new: &[&str]) -> Option<(usize, &'a str)> {
    let old: Vec<&str> = old.lines().collect();
    let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let ends = old[same_start..].iter().rev().zip(new[same_start..].iter().rev());
    let same_end = ends.take_while(|(old, new)| old == new).count();
    (same_start + same_end + 1 == old.len()).then(|| (same_start, old[same_start]))
}
