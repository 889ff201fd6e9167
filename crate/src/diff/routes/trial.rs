//! Follows sample messages to their ends on both brokers, and gathers the differences.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::graph::{Graph, NodeId, Rule};
use super::reroute::Reroute;
use super::topology::Kind;
use crate::broker::{DeathReason, Destination, ExchangeId, Message, Publish, Via};
use crate::explain::KeyTest;
use crate::probe::samples::Sample;
use crate::scenario::{Literal, NodeKey, NodeKind};
use crate::value::Table;

/// The effort of one routing, beside that of its hops.
const ROUTING_EFFORT: usize = 4;
const ALL_REASONS: [DeathReason; 4] =
    [DeathReason::Rejected, DeathReason::Expired, DeathReason::MaxLength, DeathReason::DeliveryLimit];

/// The queues that a message can come to.
type Arrivals = BTreeMap<NodeId, Arrival>;

#[derive(Default)]
struct Arrival {
    /// The message as it comes there, once for each key.
    forms: Vec<Rc<Message>>,
    /// False if it takes the pick of a random exchange.
    is_certain: bool,
}

/// The messages of one reroute have this in common.
#[derive(PartialEq, Eq, Hash)]
struct Outcome {
    /// The exchange that they were sent to, or the queue that dead-lettered them.
    from: NodeId,
    gained: Vec<NodeId>,
    lost: Vec<NodeId>,
    by_chance: Vec<NodeId>,
    is_unroutable: bool,
}

/// Messages that were sent to `start` and died in the same queues.
struct Examples {
    start: NodeId,
    died_in: Vec<NodeId>,
    messages: Vec<String>,
}

/// The message that is being followed, as a scenario writes it.
#[derive(Clone, Copy)]
struct Example<'a> {
    written: &'a str,
    is_typical: bool,
}

pub struct Trials<'a> {
    graph: &'a Graph<'a>,
    pub effort: usize,
    /// Why a message died matters only if a binding looks at that.
    reasons: &'static [DeathReason],
    start: NodeId,
    /// For each message that has been sent to `start`, the exchanges that passed it to their alternates.
    tried: FxHashMap<String, Vec<NodeId>>,
    /// The exchanges that have passed a message to their alternates since this was last taken.
    fell_back_at: BTreeSet<NodeId>,
    found: IndexMap<Outcome, Examples, FxBuildHasher>,
}

impl<'a> Trials<'a> {
    pub fn new(graph: &'a Graph<'a>) -> Self {
        let looks_at_reason = graph.nodes.iter().flat_map(|node| &node.edges).any(|edge| {
            matches!(edge.rule, Rule::Headers(arguments) if arguments.iter().any(|(name, _)| name.ends_with("-death-reason")))
        });
        Self {
            graph,
            effort: 0,
            reasons: if looks_at_reason { &ALL_REASONS } else { &ALL_REASONS[..1] },
            start: 0,
            tried: FxHashMap::default(),
            fell_back_at: BTreeSet::new(),
            found: IndexMap::default(),
        }
    }

    pub fn start_at(&mut self, exchange: NodeId) {
        (self.start, self.tried) = (exchange, FxHashMap::default());
    }

    pub fn take_fallbacks(&mut self) -> BTreeSet<NodeId> {
        std::mem::take(&mut self.fell_back_at)
    }

    /// Sends the typical messages of a class, which are all listed with the reroutes that they show.
    pub fn send(&mut self, samples: Vec<Sample>) {
        samples.into_iter().for_each(|sample| self.send_one(sample, true));
    }

    /// Sends further messages, each of which is listed only if it is the first to show a reroute.
    pub fn send_rare(&mut self, samples: Vec<Sample>) {
        samples.into_iter().for_each(|sample| self.send_one(sample, false));
    }

    fn send_one(&mut self, Sample { key, headers }: Sample, is_typical: bool) {
        let mut written = Literal::text(&key).to_string();
        if !headers.is_empty() {
            written = format!("{written} {}", Literal::from(&headers));
        }
        self.effort += 1;
        if !self.tried.contains_key(&written) {
            let exchange = self.graph.nodes[self.start].name.name.to_owned();
            let content = Message::new(Publish { exchange, routing_key: key, headers, ..Publish::default() });
            let earlier = self.take_fallbacks();
            self.follow(&content, Example { written: &written, is_typical });
            let own = std::mem::replace(&mut self.fell_back_at, earlier);
            self.tried.insert(written.clone(), Vec::from_iter(own));
        }
        self.fell_back_at.extend(&self.tried[&written]);
    }

    /// Compares the queues that a publish reaches, and then those that its dead letters would.
    fn follow(&mut self, content: &Rc<Message>, example: Example) {
        let graph = self.graph;
        let published = [0, 1].map(|side| {
            let accepted =
                |&id: &ExchangeId| graph.topologies[side].broker.check_message(id, content).is_ok();
            self.arrivals(
                side,
                graph.entrance(side, self.start).filter(accepted).map(|id| (id, content.clone())),
            )
        });
        let (mut open, mut seen) = (VecDeque::from([(Vec::new(), published)]), FxHashSet::default());
        while let Some((died_in, [before, after])) = open.pop_front() {
            self.record(&died_in, [&before, &after], example);
            for (&queue, Arrival { forms: old, .. }) in &before {
                let Some(Arrival { forms: new, .. }) = after.get(&queue) else { continue };
                let keys =
                    [old, new].map(|forms| Vec::from_iter(forms.iter().map(|form| form.routing_key.clone())));
                let may_differ = graph.nodes[queue].relevant > 0 || keys[0] != keys[1];
                if may_differ && seen.insert((queue, keys)) {
                    self.effort += died_in.len();
                    for &reason in self.reasons {
                        let dead = [(0, old), (1, new)]
                            .map(|(side, forms)| self.dead_letters(side, queue, forms, reason));
                        open.push_back(([&died_in[..], &[queue]].concat(), dead));
                    }
                }
            }
        }
    }

    fn dead_letters(
        &mut self,
        side: usize,
        queue: NodeId,
        forms: &[Rc<Message>],
        reason: DeathReason,
    ) -> Arrivals {
        let (broker, destination) = (self.graph.topologies[side].broker, self.graph.nodes[queue].sides[side]);
        let Some(Destination::Queue(id)) = destination else { return Arrivals::new() };
        self.arrivals(side, forms.iter().filter_map(|form| broker.dead_letter_of(id, form, reason)))
    }

    fn arrivals(
        &mut self,
        side: usize,
        sent: impl IntoIterator<Item = (ExchangeId, Rc<Message>)>,
    ) -> Arrivals {
        let (graph, mut arrivals) = (self.graph, Arrivals::new());
        for (exchange, content) in sent {
            let (routings, by_chance) = graph.topologies[side].broker.preview_all_picks(exchange, &content);
            for routing in routings {
                self.effort += ROUTING_EFFORT + routing.route.hops.len();
                let fallbacks = routing.route.hops.iter().filter(|hop| hop.via == Via::Alternate);
                self.fell_back_at
                    .extend(fallbacks.map(|hop| graph.id(side, Destination::Exchange(hop.from))));
                let queues =
                    routing.route.queues.iter().map(|&id| (id, graph.id(side, Destination::Queue(id))));
                for (id, queue) in queues.filter(|&(_, queue)| graph.nodes[queue].name.kind == Kind::Queue) {
                    let Arrival { forms, is_certain } = arrivals.entry(queue).or_default();
                    *is_certain |= !by_chance.contains(&id);
                    if forms.iter().all(|form| form.routing_key != routing.content.routing_key) {
                        forms.push(routing.content.clone());
                    }
                }
            }
        }
        arrivals
    }

    /// Notes the difference between two sets of queues, if there is one.
    fn record(&mut self, died_in: &[NodeId], [before, after]: [&Arrivals; 2], example: Example) {
        let newly = |is_certain: bool| {
            let is_so = |side: &Arrivals, queue: &NodeId| {
                side.get(queue).is_some_and(|arrival| arrival.is_certain == is_certain)
            };
            after.keys().copied().filter(|queue| is_so(after, queue) && !is_so(before, queue)).collect()
        };
        let outcome = Outcome {
            from: died_in.last().copied().unwrap_or(self.start),
            gained: newly(true),
            lost: before.keys().copied().filter(|queue| !after.contains_key(queue)).collect(),
            by_chance: newly(false),
            is_unroutable: after.is_empty(),
        };
        if outcome.gained.is_empty() && outcome.lost.is_empty() && outcome.by_chance.is_empty() {
            return;
        }
        let first = || Examples { start: self.start, died_in: died_in.to_vec(), messages: Vec::new() };
        let examples = self.found.entry(outcome).or_insert_with(first);
        let is_alike = examples.start == self.start && examples.died_in == died_in;
        let Example { written, is_typical } = example;
        if is_alike
            && (is_typical || examples.messages.is_empty())
            && examples.messages.last().is_none_or(|last| last != written)
        {
            examples.messages.push(written.to_owned());
        }
    }

    pub fn finish(self) -> Vec<Reroute> {
        let graph = self.graph;
        let reroute = |(outcome, Examples { start, died_in, messages }): (Outcome, Examples)| {
            let exchange = graph.nodes[start].name;
            let names = |queues: Vec<NodeId>| -> Vec<String> {
                let names = queues.into_iter().map(|queue| graph.nodes[queue].name);
                names
                    .map(|name| {
                        NodeKey::new(NodeKind::Queue, name.vhost, name.name).name_from(exchange.vhost)
                    })
                    .collect()
            };
            let sorted = |queues| Vec::from_iter(BTreeSet::from_iter(names(queues)));
            let refusal = graph.entrance(1, start).is_none().then(|| {
                let test = KeyTest::new(
                    graph.topologies[1].broker,
                    exchange.vhost,
                    exchange.name,
                    "",
                    &Table::new(),
                );
                test.map_or_else(Some, |test| test.refusal)
            });
            Reroute {
                vhost: exchange.vhost.to_owned(),
                exchange: exchange.name.to_owned(),
                messages,
                dead_lettered_by: names(died_in),
                gained: sorted(outcome.gained),
                lost: sorted(outcome.lost),
                by_chance: sorted(outcome.by_chance),
                unroutable: outcome.is_unroutable,
                refusal: refusal.flatten().map(|refusal| refusal.to_string()),
            }
        };
        self.found.into_iter().map(reroute).collect()
    }
}
