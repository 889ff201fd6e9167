//! Lays out each connected part alone, so that an edit to one leaves the others' shapes as they were.

use super::avoid::Avoider;
use super::{Edge, Graph, Layout, Point, Rect, Route, Size, groups, point, sort_by};

const PART_GAP: f64 = 56.0;
const COLUMN_GAP: f64 = 110.0;
/// Parts stack downwards to at least this height before a second column starts.
const COLUMN_HEIGHT: f64 = 800.0;
const ROW_WIDTH: f64 = 1000.0;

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
    let (mut within, mut group_sizes) = (Vec::new(), Vec::new());
    for group in parts.chunk_by(|a, b| a.1.graph.nodes[0].group == b.1.graph.nodes[0].group) {
        let sizes: Vec<Size> = group.iter().map(|(layout, _)| layout.bounds().size()).collect();
        let corners = corners(&sizes, group.iter().take_while(|(_, part)| !part.edges.is_empty()).count());
        group_sizes.push(extent(&corners, &sizes));
        within.extend(corners);
    }
    let group_corners = groups::arrange(graph, &group_sizes);
    for ((layout, part), corner) in parts.iter().zip(within) {
        let bounds = layout.bounds();
        let by = group_corners[part.graph.nodes[0].group] + corner - point(bounds.left, bounds.top);
        for (&node, rect) in part.nodes.iter().zip(&layout.nodes) {
            whole.nodes[node] = rect.moved(by);
        }
        for (&edge, route) in part.edges.iter().zip(&layout.routes) {
            whole.routes[edge] =
                Route { curve: route.curve.clone(), label: route.label.map(|label| label.moved(by)) };
            whole.routes[edge].curve.shift(by);
        }
    }
    let (avoider, mut taken) = (Avoider::default(), whole.nodes.clone());
    taken.extend(whole.routes.iter().filter_map(|route| route.label));
    for (index, edge) in graph.edges.iter().enumerate().filter(|(_, edge)| !within_group(graph, edge)) {
        whole.routes[index] = avoider.reroute(edge, &whole.nodes, &taken);
        taken.extend(whole.routes[index].label);
    }
    whole
}

/// Where each part's top left corner goes. The first `linked` parts stack in columns. The rest are
/// single nodes, and stand in rows underneath, ready to be joined from left to right.
pub fn corners(sizes: &[Size], linked: usize) -> Vec<Point> {
    let area = |sizes: &[Size]| {
        sizes.iter().map(|size| (size.width + COLUMN_GAP) * (size.height + PART_GAP)).sum::<f64>()
    };
    let (linked, single) = sizes.split_at(linked);
    let mut corners = Vec::new();
    let (mut next, mut far) = (Point::default(), Point::default());
    let floor = (area(linked) * 0.4).sqrt().max(COLUMN_HEIGHT);
    for size in linked {
        if next.y > 0.0 && next.y + size.height / 2.0 > floor {
            next = point(far.x, 0.0);
        }
        corners.push(next);
        next.y += size.height + PART_GAP;
        far = point(far.x.max(next.x + size.width + COLUMN_GAP), far.y.max(next.y));
    }
    let wall = (area(single) * 2.0).sqrt().max(far.x).max(ROW_WIDTH);
    let height = single.iter().fold(0.0, |height, size| size.height.max(height));
    next = point(0.0, far.y);
    for size in single {
        if next.x > 0.0 && next.x + size.width > wall {
            next = point(0.0, next.y + height + PART_GAP);
        }
        corners.push(next + point(0.0, (height - size.height) / 2.0));
        next.x += size.width + PART_GAP;
    }
    corners
}

/// What things of these sizes cover, from the origin, when their top left corners are there.
pub fn extent(corners: &[Point], sizes: &[Size]) -> Size {
    let far =
        corners.iter().zip(sizes).map(|(&corner, size)| Rect::at(corner + point(size.width, size.height)));
    far.fold(Rect::default(), Rect::union).size()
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
    sort_by(&mut firsts, |node| {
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
