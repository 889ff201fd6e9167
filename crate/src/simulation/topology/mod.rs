//! Makes the broker's topology that of the scenario.

mod bindings;
mod nodes;
mod reconcile;
mod reference;
mod rules;
mod temporary;

pub(super) use nodes::Declared;

use super::{Simulation, words};
use crate::broker::Refusal;
use crate::scenario::{Diagnostic, Document};
use crate::time::Micros;

/// Something that the scenario asked for and the broker refused.
#[derive(Clone, Debug, PartialEq, borsh::BorshSerialize, borsh::BorshDeserialize)]
pub struct RefusedLine {
    /// The line's number, or `None` for the latest manual action.
    pub line: Option<usize>,
    /// The time of a refusal that the scenario may intend, as for an `at` line or a line with a `user`. It is `None`
    /// if the refusal is a mistake in the text.
    pub at: Option<Micros>,
    pub refusal: Refusal,
}

impl RefusedLine {
    pub fn diagnostic(&self, document: &Document) -> Option<Diagnostic> {
        let (problem, hint) = match self.refusal.limit() {
            Some(limit) => (words::past_own_limit(), limit.phrase()),
            None => (words::broker_refuses(), words::broker_words(self.refusal.to_string())),
        };
        Some(document.diagnostic(self.line?, problem, hint))
    }
}

impl Simulation {
    /// Declares the scenario on an empty broker.
    pub(super) fn declare_topology(&mut self) {
        let scenario = self.scenario.clone();
        let (rules, links) = rules::rules_and_links(&scenario);
        rules.into_iter().for_each(|rule| self.set_rule(rule));
        self.declare_nodes(&scenario);
        self.declare_bindings(&scenario);
        self.leave_exclusive_queues_to_consumers();
        // Shovels and upstreams come last, because a shovel would declare a queue that is still missing.
        links.into_iter().for_each(|rule| self.set_rule(rule));
    }

    fn refuse_line(&mut self, line: usize, user: Option<&str>, refusal: Refusal) {
        self.refused.push(RefusedLine { line: Some(line), at: user.map(|_| self.now()), refusal });
    }
}
