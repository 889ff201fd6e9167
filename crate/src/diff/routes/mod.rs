//! Which messages end in different queues on two brokers.
//!
//! A [graph](graph) of both topologies shows which routes pass a difference. A [search](search) along those
//! routes gives classes of messages that could take them. Samples of each class are then [tried](trial) on both
//! brokers, so whatever is reported is the brokers' own answer.

mod class;
mod graph;
mod index;
mod pattern;
mod reroute;
mod search;
mod topology;
mod trial;

pub use reroute::Reroute;
pub use topology::Topology;

use graph::Graph;
use search::Search;

pub struct Reroutes {
    /// Those that lose a queue come first.
    pub found: Vec<Reroute>,
    /// False if there were too many routes to follow them all.
    pub is_complete: bool,
}

impl Reroutes {
    pub fn between(before: Topology, after: Topology) -> Self {
        let graph = Graph::of([before, after]);
        let (mut found, is_complete) = Search::run(&graph);
        found.sort_by_key(|reroute| reroute.lost.is_empty());
        Self { found, is_complete }
    }
}
