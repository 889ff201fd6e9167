//! What there is to draw: a scenario's nodes and edges, with their words.

mod bindings;
mod build;
pub mod callouts;

mod describe;
mod edges;
mod external;
mod filter;
mod fold;
mod links;
mod replies;
#[cfg(test)]
mod tests;
pub mod text;
mod upcoming;
pub mod words;

pub use describe::held_back;
pub use filter::Filter;
pub use fold::{Folded, Folding};
use rustc_hash::FxHashMap;

use crate::broker::{ClientId, Destination, DropReason};
use crate::layout::Point;
use crate::scenario::{LinkKind, NodeKey, Scenario, Target};
use crate::text::Phrase;
use crate::value::Table;

/// Past either of these nothing is drawn, though the simulation still runs.
pub const MOST_NODES: usize = 3_000;
pub const MOST_EDGES: usize = 10_000;

#[derive(Default)]
pub struct Diagram {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub vhosts: Vec<String>,
    pub callouts: Vec<callouts::Callout>,
    pub too_large: bool,
    stamp: u64,
    index: FxHashMap<NodeKey, usize>,
    /// The first edge of each binding.
    bindings: FxHashMap<bindings::Identity, usize>,
}

#[derive(Clone)]
pub struct Node {
    pub key: NodeKey,
    /// With its blanks made visible, and shortened if it is very long.
    pub name: String,
    pub caption: Phrase,
    /// Its limits, beside the caption.
    pub limits: Vec<Phrase>,
    /// All else that sets it apart, along the bottom of its card.
    pub tags: Vec<Tag>,
    /// A queue's length limit, or a consumer's prefetch.
    pub capacity: Option<u64>,
    /// Something names this node, but it does not exist.
    pub is_missing: bool,
    pub is_stream: bool,
    pub pin: Option<Point>,
    /// A producer's or a consumer's connection to the broker.
    pub client: Option<ClientId>,
    /// The last queue or exchange of this name to have been deleted, and what all of those dropped, by reason.
    pub former: Option<Destination>,
    pub former_drops: [u64; DropReason::ALL.len()],
    /// How many nodes it stands for, which is more than one if it is folded.
    pub count: usize,
    /// Whether it is a producer or consumer with several instances.
    pub is_stack: bool,
    /// Its vhost, as an index into the diagram's.
    pub group: usize,
    /// 0 if no line declares it.
    line: usize,
    incoming: Vec<usize>,
    outgoing: Vec<usize>,
}

impl Node {
    /// Its name as drawn. The default exchange has none, so it gets a word.
    pub fn name_in(&self, language: crate::text::Language) -> String {
        if self.key.name.is_empty() { words::nameless().say(language) } else { self.name.clone() }
    }

    /// Its limits and tags, without the live one.
    pub fn facts(&self) -> impl Iterator<Item = &Phrase> {
        self.limits
            .iter()
            .chain(self.tags.iter().filter(|tag| tag.style != TagStyle::Live).map(|tag| &tag.words))
    }
}

#[derive(Clone, PartialEq)]
pub struct Tag {
    pub words: Phrase,
    pub style: TagStyle,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TagStyle {
    Setting,
    Policy,
    /// Its words only keep room for a reading. A node has one at most.
    Live,
}

impl TagStyle {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Setting => "setting",
            Self::Policy => "policy",
            Self::Live => "live",
        }
    }
}

#[derive(Clone)]
pub struct Edge {
    pub kind: LinkKind,
    pub from: usize,
    pub to: usize,
    /// The shovel or the upstream that makes it.
    rule: Option<Target>,
    /// A binding's key, the key that dead letters are given, or the name of a shovel or an upstream.
    pub key: Option<String>,
    arguments: Table,
    /// What is written on the edge in place of words: its key, or the headers that it matches.
    pub code: Option<String>,
    words: Option<Phrase>,
    /// It is in the scenario, but nothing can go this way now.
    pub idle: bool,
}

/// An edge, named so that it can be found again after an edit.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub kind: LinkKind,
    pub from: NodeKey,
    pub to: NodeKey,
    /// The binding, shovel or upstream that makes this edge and nothing else. Any other edge is a field of a node.
    pub statement: Option<Target>,
}

impl Link {
    /// The line of `scenario` that makes the edge.
    pub fn line_in(&self, scenario: &Scenario) -> Option<usize> {
        match &self.statement {
            Some(statement) => statement.line_in(scenario),
            None => scenario.line_of(if self.kind == LinkKind::Consume { &self.to } else { &self.from }),
        }
    }
}

impl Diagram {
    pub fn find(&self, key: &NodeKey) -> Option<usize> {
        self.index.get(key).copied()
    }

    /// A large picture is drawn in full only where it can be read, and its numbers change less often.
    pub fn is_large(&self) -> bool {
        self.nodes.len() > 40 || self.edges.len() > 160
    }

    pub fn edges_between(&self, from: usize, to: usize) -> impl Iterator<Item = (usize, &Edge)> {
        let (out, into) = (&self.nodes[from].outgoing, &self.nodes[to].incoming);
        let fewer = if out.len() < into.len() { out } else { into };
        fewer
            .iter()
            .map(|&edge| (edge, &self.edges[edge]))
            .filter(move |(_, edge)| (edge.from, edge.to) == (from, to))
    }

    /// The first edge of this kind between two nodes.
    pub fn edge(&self, kind: LinkKind, from: usize, to: usize) -> Option<usize> {
        self.edges_between(from, to).find(|(_, edge)| edge.kind == kind).map(|(index, _)| index)
    }

    /// Whether each index means the same node or edge in both.
    pub fn is_numbered_like(&self, other: &Self) -> bool {
        let edge = |edge: &Edge| (edge.kind, edge.from, edge.to);
        self.nodes.iter().map(|node| &node.key).eq(other.nodes.iter().map(|node| &node.key))
            && self.edges.iter().map(edge).eq(other.edges.iter().map(edge))
    }

    /// The edges that leave a node.
    pub fn edges_from(&self, node: usize) -> impl Iterator<Item = (usize, &Edge)> {
        self.nodes[node].outgoing.iter().map(|&edge| (edge, &self.edges[edge]))
    }

    pub fn link(&self, edge: &Edge) -> Link {
        let [from, to] = [edge.from, edge.to].map(|node| self.nodes[node].key.clone());
        let statement = if edge.kind == LinkKind::Bind && !from.name.is_empty() {
            let (key, arguments) = (edge.key.clone().unwrap_or_default(), edge.arguments.clone());
            let alike =
                self.edges_between(edge.from, edge.to).filter(|(_, other)| other.binds(&key, &arguments));
            let repeat = alike.take_while(|(_, other)| !std::ptr::eq(*other, edge)).count();
            Some(Target::Binding {
                source: from.name.clone(),
                destination: to.clone(),
                key,
                arguments,
                repeat,
            })
        } else {
            edge.rule.clone()
        };
        Link { kind: edge.kind, from, to, statement }
    }

    /// The edge that `link` names or, if an edit has changed that, the first of its kind between the same nodes.
    pub fn find_link(&self, link: &Link) -> Option<usize> {
        let (from, to) = (self.find(&link.from)?, self.find(&link.to)?);
        let mut edges = self.edges_between(from, to);
        let same = match &link.statement {
            Some(Target::Binding { key, arguments, repeat, .. }) => {
                edges.filter(|(_, edge)| edge.binds(key, arguments)).nth(*repeat)
            }
            rule => edges.find(|(_, edge)| edge.kind == link.kind && edge.rule == *rule),
        };
        same.map(|(index, _)| index).or_else(|| self.edge(link.kind, from, to))
    }
}

impl Edge {
    fn binds(&self, key: &str, arguments: &Table) -> bool {
        self.kind == LinkKind::Bind && self.key.as_deref() == Some(key) && self.arguments == *arguments
    }

    /// The words on an edge that has no code.
    pub fn caption(&self) -> Option<Phrase> {
        match self.kind {
            LinkKind::DeadLetter => Some(words::dead_letters()),
            LinkKind::Alternate => Some(words::alternate()),
            LinkKind::Forward => Some(words::forwards()),
            LinkKind::Reply => self.words.clone().or_else(|| Some(words::replies())),
            LinkKind::Retry => self.words.clone().or_else(|| Some(words::retries())),
            _ => self.words.clone(),
        }
    }

    /// Whether messages go this way only when the usual way fails, or against its flow.
    pub fn is_side_route(&self) -> bool {
        matches!(self.kind, LinkKind::DeadLetter | LinkKind::Alternate | LinkKind::Retry | LinkKind::Reply)
    }
}
