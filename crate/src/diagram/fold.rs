//! Folds nodes of one shape into one node, and parallel edges into one edge.

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Diagram, Edge, Node};
use crate::scenario::NodeKey;
use crate::sort;

/// Nodes that differ only further away than this many edges count as having one shape.
const MOST_ROUNDS: usize = 12;
/// This many names that differ only in their numbers make a series.
const LEAST_SERIES: usize = 6;
/// A folded node whose first and last names are longer than this together is named by how its members begin.
const LONGEST_RANGE: usize = 26;
const SHORTEST_PREFIX: usize = 4;

/// Which nodes fold into one. They are always of one kind, and in one vhost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Folding {
    /// The fewest nodes that make a stack.
    pub least: usize,
    /// Whether they may differ in type and settings.
    pub ignores_settings: bool,
    /// They are linked alike up to this many edges away.
    pub depth: usize,
}

impl Folding {
    /// Sets of at least `least` nodes that look alike and are linked alike.
    pub const fn alike(least: usize) -> Self {
        Self { least, ignores_settings: false, depth: MOST_ROUNDS }
    }

    /// The foldings of an overview, from the one that keeps most apart to one stack of each kind.
    pub const OVERVIEWS: [Self; 4] = [
        Self { least: 3, ignores_settings: true, depth: MOST_ROUNDS },
        Self { least: 2, ignores_settings: true, depth: MOST_ROUNDS },
        Self { least: 2, ignores_settings: true, depth: 1 },
        Self { least: 2, ignores_settings: true, depth: 0 },
    ];
}

/// A diagram as it is drawn, and what each of its parts stands for in the diagram that it was folded from.
#[derive(Default)]
pub struct Folded {
    pub diagram: Rc<Diagram>,
    /// By source node.
    pub node_of: Vec<usize>,
    /// By source edge. One that stays inside a folded node is not drawn.
    pub edge_of: Vec<Option<usize>>,
    /// By drawn node: the source nodes.
    pub node_members: Vec<Vec<usize>>,
    /// By drawn edge: the source edges.
    pub edge_members: Vec<Vec<usize>>,
}

impl Folded {
    /// Without a `folding`, only parallel edges are folded. The nodes in `unfolded` stay apart.
    pub fn of(source: &Diagram, folding: Option<Folding>, unfolded: &FxHashSet<NodeKey>) -> Self {
        let node_of = folding
            .map_or_else(|| (0..source.nodes.len()).collect(), |folding| classes(source, folding, unfolded));
        let node_members = members(node_of.iter().copied().map(Some));
        let mut diagram =
            Diagram { vhosts: source.vhosts.clone(), too_large: source.too_large, ..Diagram::default() };
        diagram.nodes = node_members.iter().map(|members| folded_node(source, members)).collect();
        diagram.index = source.index.iter().map(|(key, &node)| (key.clone(), node_of[node])).collect();
        diagram.callouts = source.callouts.clone();
        diagram.callouts.iter_mut().for_each(|callout| callout.node = callout.node.map(|node| node_of[node]));
        let mut known = FxHashMap::default();
        let edge_of = source.edges.iter().map(|edge| {
            let (from, to) = (node_of[edge.from], node_of[edge.to]);
            if from == to && node_members[from].len() > 1 {
                return None;
            }
            let index = *known.entry((edge.kind as u8, from, to)).or_insert_with(|| {
                diagram.push(Edge { from, to, ..edge.clone() });
                diagram.edges.len() - 1
            });
            diagram.edges[index].idle &= edge.idle;
            Some(index)
        });
        let edge_of: Vec<_> = edge_of.collect();
        Self {
            diagram: Rc::new(diagram),
            edge_members: members(edge_of.iter().copied()),
            node_of,
            edge_of,
            node_members,
        }
    }
}

/// The indices that belong to each class, where classes are numbered from 0 in order of first use.
fn members(classes: impl Iterator<Item = Option<usize>>) -> Vec<Vec<usize>> {
    let mut members = Vec::new();
    for (index, class) in classes.enumerate().filter_map(|(index, class)| Some((index, class?))) {
        members.resize(members.len().max(class + 1), Vec::new());
        members[class].push(index);
    }
    members
}

/// Numbers the distinct keys in order of first use.
fn numbered<Key: Eq + Hash>(keys: impl Iterator<Item = Key>) -> Vec<usize> {
    let mut numbers = FxHashMap::default();
    keys.map(|key| {
        let next = numbers.len();
        *numbers.entry(key).or_insert(next)
    })
    .collect()
}

/// A name without its numbers and the units straight after them: `wait.10s` and `wait.5min` have one stem.
fn stem(name: &str) -> String {
    let mut is_in_number = false;
    let outside = name.chars().filter(|letter| {
        is_in_number = letter.is_ascii_digit() || (is_in_number && letter.is_ascii_alphabetic());
        !is_in_number
    });
    outside.collect()
}

/// Each node's class. Two nodes share one if they look alike and are linked alike to the same classes, which is
/// found by colour refinement, or if they are steps of one ladder.
fn classes(source: &Diagram, folding: Folding, unfolded: &FxHashSet<NodeKey>) -> Vec<usize> {
    let Folding { least, ignores_settings, depth } = folding;
    let sort = |node: &Node| {
        let caption = if ignores_settings { String::new() } else { node.caption.to_string() };
        (node.key.kind, node.group, node.is_missing, caption)
    };
    let series = numbered(source.nodes.iter().map(|node| (sort(node), stem(&node.key.name))));
    let series_members = members(series.iter().copied().map(Some));
    let is_ladder: Vec<bool> = series_members.iter().map(|steps| is_ladder(source, steps, &series)).collect();
    let is_unfolded =
        with_their_steps(source, unfolded, &|node| is_ladder[series[node]].then_some(series[node]));
    // In an overview only what was asked for unfolds. Elsewhere, so does what is then no longer linked alike.
    let mut is_apart = if ignores_settings { vec![false; source.nodes.len()] } else { is_unfolded.clone() };
    source.callouts.iter().filter_map(|callout| callout.node).for_each(|node| is_apart[node] = true);
    let facts =
        numbered(source.nodes.iter().map(|node| Vec::from_iter(node.facts().map(ToString::to_string))));
    let has_a_norm: Vec<bool> =
        series_members.iter().map(|members| has_a_majority(members, &facts)).collect();
    let mut classes = numbered(source.nodes.iter().enumerate().map(|(index, node)| {
        // The members of a series may differ in their settings, as the delays of a retry do. But where most are
        // the same, the odd ones are worth seeing.
        let series = Some(series[index]).filter(|&series| {
            if ignores_settings {
                depth > 0 && is_ladder[series]
            } else {
                series_members[series].len() >= LEAST_SERIES && (is_ladder[series] || !has_a_norm[series])
            }
        });
        let facts = Some(facts[index]).filter(|_| series.is_none() && !ignores_settings);
        (is_apart[index].then_some(index), sort(node), series, facts)
    }));
    for round in 0.. {
        let members = members(classes.iter().copied().map(Some));
        let refined = numbered(source.nodes.iter().enumerate().map(|(index, node)| {
            let is_alone = members[classes[index]].len() < least;
            let mut links = Vec::new();
            if !is_alone && !is_ladder[series[index]] && round < depth {
                let edges = node.incoming.iter().chain(&node.outgoing).map(|&edge| &source.edges[edge]);
                links.extend(edges.map(|edge| (edge.kind as u8, classes[edge.from], classes[edge.to])));
                sort::by_key(&mut links, |&link| link);
                links.dedup();
            }
            (classes[index], is_alone.then_some(index), links)
        }));
        if std::mem::replace(&mut classes, refined) == classes {
            break;
        }
    }
    numbered(classes.iter().enumerate().map(|(index, class)| (class, is_unfolded[index].then_some(index))))
}

/// By node: whether it is in `unfolded`, or makes a step of a ladder together with one that is, as an exchange does with its queue.
fn with_their_steps(
    source: &Diagram,
    unfolded: &FxHashSet<NodeKey>,
    ladder_of: &dyn Fn(usize) -> Option<usize>,
) -> Vec<bool> {
    let is_named: Vec<bool> = source.nodes.iter().map(|node| unfolded.contains(&node.key)).collect();
    let mut is_unfolded = is_named.clone();
    for edge in source.edges.iter().filter(|edge| is_named[edge.from] || is_named[edge.to]) {
        if ladder_of(edge.from).zip(ladder_of(edge.to)).is_some_and(|(one, other)| one != other) {
            (is_unfolded[edge.from], is_unfolded[edge.to]) = (true, true);
        }
    }
    is_unfolded
}

/// Whether more than half of `members` are in one class.
fn has_a_majority(members: &[usize], classes: &[usize]) -> bool {
    let mut counts = FxHashMap::<usize, usize>::default();
    members.iter().for_each(|&member| *counts.entry(classes[member]).or_default() += 1);
    counts.values().any(|&count| 2 * count > members.len())
}

/// Whether each step but the last leads to a next one of its own, directly or through one other node.
fn is_ladder(source: &Diagram, steps: &[usize], series: &[usize]) -> bool {
    let targets = |node: usize| source.edges_from(node).map(|(_, edge)| edge.to);
    let next = |&step: &usize| {
        let is_step = |&node: &usize| node != step && series[node] == series[step];
        let mut found: FxHashSet<usize> = targets(step).filter(is_step).collect();
        if found.is_empty() {
            found.extend(targets(step).flat_map(|node| targets(node).take(LEAST_SERIES)).filter(is_step));
        }
        found.iter().next().copied().filter(|_| found.len() == 1)
    };
    steps.len() >= LEAST_SERIES
        && steps.iter().filter_map(next).collect::<FxHashSet<_>>().len() + 1 >= steps.len()
}

/// A folded node is named for its first and last members, and keeps only the facts that all of them share.
fn folded_node(source: &Diagram, members: &[usize]) -> Node {
    let all = || members.iter().map(|&member| &source.nodes[member]);
    let mut node = Node { incoming: Vec::new(), outgoing: Vec::new(), ..source.nodes[members[0]].clone() };
    if members.len() > 1 {
        let names = || all().map(|member| (member.name.len(), &member.name));
        let [first, last] = [names().min(), names().max()].map(|name| name.map_or("", |(_, name)| name));
        let mut common = first.to_owned();
        for member in all() {
            while !member.name.starts_with(&common) {
                common.pop();
            }
        }
        let name = match first.len() + last.len() > LONGEST_RANGE {
            false => format!("{first} … {last}"),
            true if common.len() >= SHORTEST_PREFIX => common.trim_end_matches('.').to_owned() + "…",
            true => format!("{first} …"),
        };
        (node.name, node.count, node.pin, node.capacity) = (name, members.len(), None, None);
        if all().any(|member| member.caption != node.caption) {
            (node.caption, node.is_stream) = (node.key.kind.noun(), false);
        }
        node.limits.retain(|limit| all().all(|member| member.limits.contains(limit)));
        node.tags.retain(|tag| {
            tag.style != super::TagStyle::Live && all().all(|member| member.tags.contains(tag))
        });
    }
    node
}
