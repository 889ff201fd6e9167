//! Walks every route that passes a difference, narrowing down the messages that could take it.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::class::{Class, Keys};
use super::graph::{Edge, Graph, NodeId, Rule};
use super::index::EdgeIndex;
use super::reroute::Reroute;
use super::topology::Kind;
use super::trial::Trials;

/// The effort that any comparison may take, and more for each node and edge, so that time is linear in size.
const BASE_EFFORT: usize = 4_000_000;
const EFFORT_PER_ITEM: usize = 64;
/// The effort of narrowing a class by one edge.
const EDGE_EFFORT: usize = 2;
/// With more edges than this, a node gets an index.
const MOST_UNINDEXED: usize = 16;
/// The retries for a class that an alternate exchange may be masking, and for the whole comparison.
const MOST_UNMASKINGS: [usize; 2] = [64, 20_000];

/// What a route has passed so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Passed {
    NoChange,
    /// A change that shows at the next queue, and beyond any shovel that reads it.
    Change,
    /// A change of dead-lettering or of a shovel. The key may differ from there on, which can show at any later queue.
    KeyChange,
}

/// A class of published messages, at one node of their route.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    node: NodeId,
    class: Class,
    /// The key that a queue or a shovel has given them in place of their own.
    new_key: Option<Keys>,
    passed: Passed,
}

pub struct Search<'a> {
    graph: &'a Graph<'a>,
    trials: Trials<'a>,
    /// By node, and by how many of its edges are indexed.
    indexes: FxHashMap<(NodeId, usize), EdgeIndex>,
    most_effort: usize,
    unmaskings_left: usize,
    is_complete: bool,
}

impl<'a> Search<'a> {
    /// Also says whether every route was followed.
    pub fn run(graph: &'a Graph<'a>) -> (Vec<Reroute>, bool) {
        let size: usize = graph.nodes.iter().map(|node| 1 + node.edges.len()).sum();
        let mut search = Self {
            graph,
            trials: Trials::new(graph),
            indexes: FxHashMap::default(),
            most_effort: BASE_EFFORT + EFFORT_PER_ITEM * size,
            unmaskings_left: MOST_UNMASKINGS[1],
            is_complete: true,
        };
        let mut starts: Vec<_> =
            (0..graph.nodes.len()).filter(|&id| graph.nodes[id].name.kind == Kind::Exchange).collect();
        // A dead letter is shown with the first message that leads to it, and a named exchange makes the better example.
        starts.sort_by_key(|&id| (graph.nodes[id].name.name.is_empty(), graph.nodes[id].name));
        for start in starts {
            match [0, 1].map(|side| graph.entrance(side, start).is_some()) {
                [false, false] => {}
                [true, true] => search.follow_routes(start, Passed::NoChange),
                _ => search.follow_routes(start, Passed::Change),
            }
        }
        (search.trials.finish(), search.is_complete)
    }

    /// Breadth first, so that the shortest routes are tried even if there are too many.
    fn follow_routes(&mut self, start: NodeId, passed: Passed) {
        self.trials.start_at(start);
        let mut open =
            VecDeque::from([State { node: start, class: Class::everything(), new_key: None, passed }]);
        let (mut seen, mut tried) = (FxHashSet::default(), FxHashSet::default());
        // An exchange's own edges have an allowance of their own, so that no other exchange can use it up.
        let mut most_effort = 2 * self.most_effort;
        while let Some(state) = open.pop_front() {
            for edge in self.edges_for(&state) {
                if self.trials.effort > most_effort {
                    self.is_complete = false;
                    return;
                }
                for next in self.across(&state, edge) {
                    let node = &self.graph.nodes[next.node];
                    let is_end = node.name.kind == Kind::Queue && next.passed != Passed::NoChange;
                    if is_end && tried.insert(next.class.clone()) {
                        self.try_class(&next.class);
                    }
                    if !self.all_edges_for(&next).is_empty() && seen.insert(next.clone()) {
                        open.push_back(next);
                    }
                }
            }
            most_effort = self.most_effort;
        }
    }

    /// Until a route has passed a change, only the edges that lead to one matter.
    fn all_edges_for(&self, state: &State) -> &'a [Edge<'a>] {
        let node = &self.graph.nodes[state.node];
        if state.passed == Passed::NoChange { &node.edges[..node.relevant] } else { &node.edges }
    }

    fn edges_for(&mut self, state: &State) -> Vec<Edge<'a>> {
        let (edges, keys) = (self.all_edges_for(state), state.new_key.as_ref().unwrap_or(&state.class.keys));
        if edges.len() <= MOST_UNINDEXED || *keys == Class::everything().keys {
            return edges.to_vec();
        }
        let index = self.indexes.entry((state.node, edges.len())).or_insert_with(|| EdgeIndex::new(edges));
        index.candidates(keys).into_iter().map(|place| edges[place]).collect()
    }

    fn across(&mut self, state: &State, Edge { to, rule, is_changed }: Edge) -> Vec<State> {
        let (mut new_key, mut change) = (state.new_key.clone(), Passed::Change);
        let classes = match (rule, &state.new_key) {
            (Rule::DeadLetter(key) | Rule::Shovel { key, .. }, _) => {
                (new_key, change) = (key.map(|key| Keys::Exactly(key.into())).or(new_key), Passed::KeyChange);
                vec![state.class.clone()]
            }
            (Rule::Hash(exchange, _), _) => {
                vec![state.class.clone().hashed_by(exchange, self.graph.nodes[state.node].edges.len())]
            }
            (Rule::Key(_) | Rule::Pattern(_), Some(key)) => {
                key.narrowed(rule).iter().map(|_| state.class.clone()).collect()
            }
            _ => state.class.narrowed(rule),
        };
        self.trials.effort += EDGE_EFFORT * (1 + classes.len()) + overlap_effort(&state.class.keys, rule);
        // Dead letters are compared only where both brokers bring a message to the queue, by whatever route.
        let is_settled = state.passed == Passed::Change && matches!(rule, Rule::DeadLetter(_));
        let before = if is_settled { Passed::NoChange } else { state.passed };
        let passed = if is_changed { before.max(change) } else { before };
        classes.into_iter().map(|class| State { node: to, class, new_key: new_key.clone(), passed }).collect()
    }

    fn try_class(&mut self, class: &Class) {
        self.trials.send(class.samples());
        self.trials.send_rare(class.rare_samples());
        // An alternate exchange can bring a message to the queue that a change took from it. A message that some
        // other binding matches does not go that way, so each of those bindings is tried as well.
        let graph = self.graph;
        let others = self.trials.take_fallbacks().into_iter().flat_map(|node| &graph.nodes[node].edges);
        for edge in others.take(MOST_UNMASKINGS[0].min(self.unmaskings_left)) {
            self.unmaskings_left -= 1;
            class
                .narrowed(edge.rule)
                .iter()
                .for_each(|narrower| self.trials.send_rare(narrower.rare_samples()));
        }
        self.trials.take_fallbacks();
    }
}

/// Overlapping two patterns takes a step for each pair of their words.
fn overlap_effort(keys: &Keys, rule: Rule) -> usize {
    let (Keys::Matching(own) | Keys::Exactly(own), Rule::Pattern(pattern)) = (keys, rule) else { return 0 };
    own.split('.').count() * pattern.split('.').count() / 4
}
