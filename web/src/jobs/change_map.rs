//! Lays out both sides of a comparison as one picture, since what was removed is on neither stage.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use warren::diagram::{Diagram, text};
use warren::diff::{ChangeKind, Diff};
use warren::drawing::{EstimatedWidths, Font, TextMeasurer, path};
use warren::layout::{self, Graph, Layout, Rect, Style, point, size};
use warren::scenario::{DEFAULT_VHOST, LinkKind, NodeKey, NodeKind};
use warren::simulation::Simulation;
use warren::text::{Language, Phrase};

use super::message::{ChangeMap, MapEdge, MapNode};
use super::words;

const MOST_NODES: usize = 24;
const MOST_EDGES: usize = 60;
/// A longer chain wraps, so that it fits the dialog.
const WIDTH: f64 = 820.0;
const LABEL_FONT: Font = Font { is_monospace: true, ..Font::NOTE };

struct Node {
    name: String,
    /// The first decides its colour.
    marks: Vec<(&'static str, Phrase)>,
}

struct Edge {
    ends: [NodeKey; 2],
    label: String,
    room: layout::Size,
    is_side_route: bool,
    sides: [bool; 2],
}

/// `None` if nothing that differs can be drawn.
pub fn draw(runs: [&Simulation; 2], diff: &Diff, language: Language) -> Option<ChangeMap> {
    let (mut nodes, mut edges) = both_sides(runs, language);
    mark(&mut nodes, diff);
    let (all_nodes, all_edges) = (nodes.len(), edges.len());
    edges.sort_by_key(|edge| edge.sides == [true; 2]);
    let changed_ends = edges.iter().filter(|edge| edge.sides != [true; 2]).flat_map(|edge| &edge.ends);
    let marked = nodes.iter().filter(|(_, node)| !node.marks.is_empty()).map(|(key, _)| key);
    let affected: Vec<_> = changed_ends.chain(marked).collect();
    let is_affected: FxHashSet<_> = affected.iter().copied().collect();
    let neighbours = edges.iter().filter(|edge| edge.ends.iter().any(|end| is_affected.contains(end)));
    let mut shown = IndexMap::<_, _>::default();
    for key in affected.iter().copied().chain(neighbours.flat_map(|edge| &edge.ends)) {
        if shown.len() < MOST_NODES {
            shown.insert(key, &nodes[key]);
        }
    }
    let placed = edges.iter().filter_map(|edge| {
        let (from, to) = (shown.get_index_of(&edge.ends[0])?, shown.get_index_of(&edge.ends[1])?);
        // Edges with different marks must not share a line.
        let stroke = u8::from(edge.sides[0]) + 2 * u8::from(edge.sides[1]);
        Some((
            edge,
            layout::Edge { from, to, label: Some(edge.room), is_side_route: edge.is_side_route, stroke },
        ))
    });
    let placed: Vec<_> = placed.take(MOST_EDGES).collect();
    let note = |node: &Node| Vec::from_iter(node.marks.iter().map(|(_, words)| words.say(language)));
    let card = |(key, node): (&&NodeKey, &&Node)| {
        let widest =
            note(node).iter().map(|line| EstimatedWidths.width(line, Font::NOTE)).fold(0.0, f64::max);
        let width = widest.max(EstimatedWidths.width(&node.name, Font::NAME)) + 32.0;
        layout::Node {
            size: size(width, 40.0 + 17.0 * node.marks.len() as f64),
            group: 0,
            bevel: path::bevel(key.kind),
            is_source: false,
        }
    };
    let style = Style { flow: layout::Flow::Wrapped, width: WIDTH, badge_height: 0.0, ..Style::default() };
    let graph = Graph {
        nodes: shown.iter().map(card).collect(),
        edges: placed.iter().map(|(_, edge)| *edge).collect(),
        headings: Vec::new(),
        style,
    };
    let layout = Layout::of(&Some(graph).filter(|graph| !graph.nodes.is_empty())?);
    let nodes = shown.iter().zip(&layout.nodes).map(|((key, node), place)| MapNode {
        kind: key.kind.keyword().to_owned(),
        mark: node.marks.first().map(|(mark, _)| (*mark).to_owned()),
        outline: path::outline(key.kind, *place),
        at: path::translate(point(place.centre().x, place.top + 25.0)),
        name: node.name.clone(),
        notes: note(node),
    });
    let edges = placed.iter().zip(&layout.routes).map(|((edge, _), route)| {
        let (mark, sign) = match edge.sides {
            [true, false] => (Some("removed"), "− "),
            [false, true] => (Some("added"), "+ "),
            _ => (None, ""),
        };
        MapEdge {
            mark: mark.map(str::to_owned),
            line: path::curve(&route.curve),
            arrowhead: path::arrowhead(&route.curve),
            label: route.label.map(|place| {
                (path::translate(place.centre() + point(0.0, 4.0)), format!("{sign}{}", edge.label))
            }),
        }
    });
    let Rect { left, top, right, bottom } = layout.bounds(style).grown(12.0);
    Some(ChangeMap {
        view: [left, top, right - left, bottom - top],
        is_partial: shown.len() < all_nodes || placed.len() < all_edges,
        nodes: nodes.collect(),
        edges: edges.collect(),
    })
}

/// The exchanges and queues of both diagrams, and the edges between them, each once.
fn both_sides(runs: [&Simulation; 2], language: Language) -> (IndexMap<NodeKey, Node>, Vec<Edge>) {
    let (mut nodes, mut edges) = (IndexMap::new(), IndexMap::<_, Edge>::new());
    for (side, diagram) in runs.map(Diagram::whole).iter().enumerate() {
        for node in
            diagram.nodes.iter().filter(|node| matches!(node.key.kind, NodeKind::Exchange | NodeKind::Queue))
        {
            let (name, vhost) = (node.name_in(language), &node.key.vhost);
            let name = if vhost == DEFAULT_VHOST { name } else { format!("{name} ({})", text::name(vhost)) };
            let marks =
                Vec::from_iter((side == 1 && node.is_missing).then(|| ("removed", words::does_not_exist())));
            nodes.insert(node.key.clone(), Node { name, marks });
        }
        for edge in &diagram.edges {
            let ends = [edge.from, edge.to].map(|end| diagram.nodes[end].key.clone());
            if ends.iter().all(|end| nodes.contains_key(end)) {
                let label =
                    edge.code.clone().or_else(|| Some(edge.caption()?.say(language))).unwrap_or_default();
                let room = size(EstimatedWidths.width(&label, LABEL_FONT) + 20.0, 20.0);
                let is_side_route = matches!(edge.kind, LinkKind::DeadLetter | LinkKind::Alternate);
                let identity = (ends.clone(), edge.kind as u8, edge.key.clone(), label.clone());
                let new = Edge { ends, label, room, is_side_route, sides: [false; 2] };
                edges.entry(identity).or_insert(new).sides[side] = true;
            }
        }
    }
    (nodes, edges.into_values().collect())
}

fn mark(nodes: &mut IndexMap<NodeKey, Node>, diff: &Diff) {
    let queues = nodes.keys().filter(|key| key.kind == NodeKind::Queue);
    let by_full_name: FxHashMap<_, _> =
        queues.map(|key| (format!("{}/{}", key.vhost, key.name), key.clone())).collect();
    let mut add = |key: Option<&NodeKey>, mark, words: Phrase| {
        if let Some(node) = key.and_then(|key| nodes.get_mut(key))
            && node.marks.iter().all(|(_, other)| *other != words)
        {
            node.marks.push((mark, words));
        }
    };
    for change in &diff.changes {
        let mark = match change.kind {
            ChangeKind::Added => "added",
            ChangeKind::Removed => "removed",
            ChangeKind::Changed => "changed",
        };
        add(change.node.as_ref(), mark, change.kind.title());
    }
    for reroute in diff.notable_reroutes() {
        let queue =
            |name: &String| by_full_name.get(&format!("{}/{name}", reroute.vhost)).or(by_full_name.get(name));
        reroute.lost.iter().for_each(|name| add(queue(name), "lost", words::gets_fewer()));
        reroute
            .gained
            .iter()
            .chain(&reroute.by_chance)
            .for_each(|name| add(queue(name), "added", words::gets_more()));
        let exchange = NodeKey::new(NodeKind::Exchange, &reroute.vhost, &reroute.exchange);
        match reroute.dead_lettered_by.last() {
            _ if !reroute.unroutable => {}
            Some(source) => add(queue(source), "lost", words::dead_letters_go_nowhere()),
            None => add(Some(&exchange), "lost", words::messages_go_nowhere()),
        }
    }
}
