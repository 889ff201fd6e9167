//! The lines that ask for something that Warren does not simulate.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Action, Scenario};
use crate::broker::{Feature, NotSimulated};
use crate::sort;

impl Scenario {
    /// Each thing that is not simulated, with the lines that have it, in order. These lines are no mistakes, and the
    /// rest of each takes effect. `keep` lines are not looked at.
    pub fn not_simulated(&self) -> Vec<(NotSimulated, Vec<usize>)> {
        let mut found = IndexMap::<_, Vec<usize>, FxBuildHasher>::default();
        let mut add = |line, parts: &mut dyn Iterator<Item = NotSimulated>| {
            parts.for_each(|part| found.entry(part).or_default().push(line));
        };
        for exchange in &self.exchanges {
            add(exchange.line, &mut NotSimulated::in_exchange(&exchange.kind, &exchange.arguments));
        }
        for queue in &self.queues {
            add(queue.line, &mut Feature::QueueArgument.among(&queue.arguments));
        }
        for consumer in &self.consumers {
            add(consumer.line, &mut Feature::ConsumerArgument.among(&consumer.arguments));
        }
        for binding in self.all_bindings() {
            add(binding.line, &mut Feature::SystemExchange.named(&binding.source).into_iter());
        }
        let timed = self.timeline.iter().filter_map(|timed| match &timed.action {
            Action::Manage(command) => Some((timed.line, command)),
            _ => None,
        });
        for (line, command) in self.rules.iter().map(|rule| (rule.line, &rule.command)).chain(timed) {
            add(line, &mut NotSimulated::in_command(command).into_iter());
        }
        let mut found = Vec::from_iter(found);
        for (_, lines) in &mut found {
            sort::by(lines, Ord::cmp);
            lines.dedup();
        }
        sort::by_key(&mut found, |(_, lines)| lines[0]);
        found
    }
}
