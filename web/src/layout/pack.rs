//! Lays out each connected part alone, so that an edit to one leaves the others' shapes as they were.

use super::{Edge, Graph, Layout, Rect, Route, point, route, sort_by};

const PART_GAP: f64 = 56.0;
const COLUMN_GAP: f64 = 110.0;
const GROUP_GAP: f64 = 130.0;
/// Parts stack downwards to at least this height before a second column starts.
const COLUMN_HEIGHT: f64 = 1100.0;

#[derive(Default)]
struct Part {
    graph: Graph,
    nodes: Vec<usize>,
    edges: Vec<usize>,
}

pub fn side_by_side(graph: &Graph, lay_out: fn(&Graph) -> Layout) -> Layout {
    let mut whole = Layout {
        nodes: vec![Rect::default(); graph.nodes.len()],
        routes: vec![Route::default(); graph.edges.len()],
    };
    let parts: Vec<_> = split(graph).into_iter().map(|part| (lay_out(&part.graph), part)).collect();
    let mut band_top = 0.0;
    for band in parts.chunk_by(|a, b| a.1.graph.nodes[0].group == b.1.graph.nodes[0].group) {
        let sizes = band.iter().map(|(layout, _)| layout.bounds().grown(PART_GAP / 2.0).size());
        let area: f64 = sizes.map(|size| size.width * size.height).sum();
        let floor = band_top + (area * 0.7).sqrt().max(COLUMN_HEIGHT);
        let mut corner = point(0.0, band_top);
        let mut covered = Rect::at(corner);
        for (layout, part) in band {
            let bounds = layout.bounds();
            if corner.y > band_top && corner.y + bounds.size().height / 2.0 > floor {
                corner = point(covered.right + COLUMN_GAP, band_top);
            }
            let by = corner - point(bounds.left, bounds.top);
            for (&node, rect) in part.nodes.iter().zip(&layout.nodes) {
                whole.nodes[node] = rect.moved(by);
            }
            for (&edge, route) in part.edges.iter().zip(&layout.routes) {
                whole.routes[edge] =
                    Route { curve: route.curve.clone(), label: route.label.map(|label| label.moved(by)) };
                whole.routes[edge].curve.shift(by);
            }
            covered = covered.union(bounds.moved(by));
            corner.y += bounds.size().height + PART_GAP;
        }
        band_top = covered.bottom + GROUP_GAP;
    }
    for (index, edge) in graph.edges.iter().enumerate().filter(|(_, edge)| !within_group(graph, edge)) {
        whole.routes[index] = route::direct(edge, &whole.nodes);
    }
    whole
}

fn within_group(graph: &Graph, edge: &Edge) -> bool {
    graph.nodes[edge.from].group == graph.nodes[edge.to].group
}

/// Connected parts by group, then by their first node. Nodes with no edges come last in their group,
/// so that adding one pushes nothing aside.
fn split(graph: &Graph) -> Vec<Part> {
    let inner = || graph.edges.iter().enumerate().filter(|(_, edge)| within_group(graph, edge));
    let mut neighbours = vec![Vec::new(); graph.nodes.len()];
    for (_, edge) in inner() {
        neighbours[edge.from].push(edge.to);
        neighbours[edge.to].push(edge.from);
    }
    let mut firsts: Vec<usize> = (0..graph.nodes.len()).collect();
    sort_by(&mut firsts, &|node| {
        (graph.nodes[node].group * 2 + usize::from(neighbours[node].is_empty())) as f64
    });

    let mut parts = Vec::new();
    let mut part_of = vec![usize::MAX; graph.nodes.len()];
    for first in firsts {
        if part_of[first] != usize::MAX {
            continue;
        }
        let mut pending = vec![first];
        while let Some(node) = pending.pop() {
            if part_of[node] == usize::MAX {
                part_of[node] = parts.len();
                pending.extend(&neighbours[node]);
            }
        }
        parts.push(Part::default());
    }

    let mut local = Vec::new();
    for (index, &node) in graph.nodes.iter().enumerate() {
        let part = &mut parts[part_of[index]];
        local.push(part.nodes.len());
        part.nodes.push(index);
        part.graph.nodes.push(node);
    }
    for (index, edge) in inner() {
        let part = &mut parts[part_of[edge.from]];
        part.edges.push(index);
        part.graph.edges.push(Edge { from: local[edge.from], to: local[edge.to], ..*edge });
    }
    parts
}
