//! Compares two topologies: what was added, removed or changed, and which keys now reach different queues.

mod changes;
mod reroutes;
pub mod words;

pub use changes::{Change, ChangeKind, Setting};
pub use reroutes::Reroute;

use crate::simulation::Simulation;
use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Diff {
    pub changes: Vec<Change>,
    pub reroutes: Vec<Reroute>,
    /// False if there were too many keys to try them all. Those of changed bindings are tried first.
    pub complete: bool,
}

impl Diff {
    /// Of two runs at time zero. Producers, consumers and timelines are no part of a topology.
    pub fn between(before: &Simulation, after: &Simulation) -> Self {
        let (reroutes, complete) = reroutes::find([before.broker(), after.broker()]);
        Self { changes: changes::find(before, after), reroutes, complete }
    }

    /// What the lists do not say by themselves.
    pub fn conclusion(&self) -> Option<Phrase> {
        match (self.complete, self.changes.is_empty(), self.reroutes.is_empty()) {
            (false, ..) => Some(words::incomplete()),
            (true, true, true) => Some(words::same()),
            (true, false, true) => Some(words::same_routes()),
            (true, _, false) => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.reroutes.is_empty()
    }
}
