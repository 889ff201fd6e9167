//! Makes the broker's topology that of the scenario.

mod bindings;
mod nodes;
mod rules;
mod temporary;

use rustc_hash::FxHashSet;

use super::update::Succession;
use super::{Simulation, words};
use crate::broker::Refusal;
use crate::scenario::{Diagnostic, Document, Scenario};
use crate::time::Micros;

/// Something that the scenario asked for and the broker refused.
#[derive(Clone, Debug, PartialEq)]
pub struct RefusedLine {
    /// `None` for the latest thing done by hand.
    pub line: Option<usize>,
    /// When, if it is part of the story: an `at` line, or a line with a `user`. `None` is a mistake.
    pub at: Option<Micros>,
    pub refusal: Refusal,
}

impl RefusedLine {
    pub fn diagnostic(&self, document: &Document) -> Option<Diagnostic> {
        let (problem, hint) = match self.refusal.limit {
            Some(limit) => (words::past_own_limit(), limit.phrase()),
            None => (words::broker_refuses(), words::broker_words(&self.refusal.text)),
        };
        Some(document.diagnostic(self.line?, problem, hint))
    }
}

/// What one update works from.
struct Change<'a> {
    old: &'a Scenario,
    new: &'a Scenario,
    succession: &'a Succession<'a>,
    /// Lines of `old` that never took effect, and so are tried again.
    was_refused: FxHashSet<usize>,
}

impl Simulation {
    pub(super) fn update_topology(&mut self, old: &Scenario, succession: &Succession) {
        let was_refused = self.refused.drain(..).filter_map(|refused| refused.line).collect();
        let new = self.scenario.clone();
        let change = Change { old, new: &new, succession, was_refused };
        let links = self.update_rules(&change);
        let fresh = self.update_nodes(&change);
        self.update_bindings(&change, &fresh);
        self.leave_exclusive_queues_to_consumers();
        // Last, because a shovel would declare a queue that is still missing.
        links.into_iter().for_each(|rule| self.set_rule(rule));
    }

    fn refuse_line(&mut self, line: usize, user: Option<&str>, refusal: Refusal) {
        self.refused.push(RefusedLine { line: Some(line), at: user.map(|_| self.now()), refusal });
    }
}
