//! Compares two topologies: what was added, removed or changed, and which messages now end elsewhere.

mod changes;
mod gaps;
mod redeclare;
mod routes;
mod unshared;
pub mod words;

pub use changes::{Change, ChangeKind, Setting};
pub use routes::{Reroute, Reroutes, Topology};

use crate::simulation::Simulation;
use crate::text::Phrase;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Diff {
    pub changes: Vec<Change>,
    pub reroutes: Vec<Reroute>,
    /// False if there were too many routes to follow them all. The nearest ones are followed first.
    pub complete: bool,
    #[serde(skip)]
    pub not_compared: Vec<Phrase>,
}

impl Diff {
    /// Compares the topologies of two runs at time zero. Producers, consumers and timelines are no part of a topology.
    pub fn between(before: &Simulation, after: &Simulation) -> Self {
        let changes = changes::find([before, after]);
        let Reroutes { found: reroutes, is_complete: complete } =
            Reroutes::between(before.into(), after.into());
        let not_compared = gaps::find([before, after], &changes, complete);
        Self { changes, reroutes, complete, not_compared }
    }

    /// The reroutes that are worth reading. That a new queue can be reached by its name goes without saying.
    pub fn notable_reroutes(&self) -> impl Iterator<Item = &Reroute> + Clone {
        self.reroutes.iter().filter(|reroute| !reroute.is_new_queue_by_name())
    }

    /// What the lists do not say by themselves.
    pub fn conclusion(&self) -> Option<Phrase> {
        if self.is_empty() {
            return Some(if self.not_compared.is_empty() { words::same() } else { words::same_so_far() });
        }
        (self.complete && self.notable_reroutes().next().is_none()).then(words::same_routes)
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.reroutes.is_empty()
    }
}
