//! Lays out each connected part alone, so that an edit to one leaves the others' shapes as they were. Then packs
//! the parts into their groups, and the groups into the width.

use super::free_route::FreeRouter;
use super::{Edge, GROUP_PADDING, Graph, Layout, Node, Point, Rect, Route, Size, Style, point, rank, size};
use crate::sort;

/// Without a limit, parts are packed into at least this width.
const LEAST_WIDTH: f64 = 1_000.0;
const GROUP_GAP: f64 = 14.0;
/// The width kept free beside the groups for edges that pass from one to another.
const LANE: f64 = 24.0;

/// The height between two groups where an edge may have to pass between them.
const LANE_BETWEEN: f64 = 32.0;

/// Labels are kept off each other's lines for up to this many edges between groups.
const MOST_SORTED_OUT: usize = 24;

struct Part {
    graph: Graph,
    nodes: Vec<usize>,
    edges: Vec<usize>,
}

impl Graph {
    pub(super) fn is_within_a_group(&self, edge: &Edge) -> bool {
        self.nodes[edge.from].group == self.nodes[edge.to].group
    }
}

pub fn group_border(content: Rect, heading: Size) -> Rect {
    let (top, right) = (content.top - heading.height, content.right.max(content.left + heading.width));
    let border = Rect { top, right, ..content }.grown(GROUP_PADDING);
    Rect { bottom: border.bottom - if content.top == content.bottom { GROUP_PADDING } else { 0.0 }, ..border }
}

pub fn lay_out_parts(graph: &Graph, lay_out: fn(&Graph) -> Layout) -> Layout {
    let crossing: Vec<usize> =
        (0..graph.edges.len()).filter(|&edge| !graph.is_within_a_group(&graph.edges[edge])).collect();
    let outer_width = graph.style.width - if crossing.is_empty() { 0.0 } else { LANE };
    let style = Style {
        width: outer_width - if graph.headings.is_empty() { 0.0 } else { 2.0 * GROUP_PADDING },
        ..graph.style
    };
    let mut groups: Vec<Vec<(Part, Layout)>> = (0..graph.headings.len().max(1)).map(|_| Vec::new()).collect();
    for part in split(graph, style) {
        let layout = lay_out(&part.graph);
        groups[part.graph.nodes[0].group].push((part, layout));
    }
    let (mut shifts, mut borders) = (Vec::new(), Vec::new());
    for (group, parts) in groups.iter().enumerate() {
        let bounds: Vec<Rect> = parts.iter().map(|(_, layout)| layout.bounds(style)).collect();
        let linked = parts.iter().take_while(|(part, _)| !part.edges.is_empty()).count();
        let places = pack_parts(&Vec::from_iter(bounds.iter().map(|bounds| bounds.size())), linked, style);
        shifts.push(Vec::from_iter(
            places.iter().zip(bounds).map(|(place, bounds)| place.corner() - bounds.corner()),
        ));
        let content = extent(&places);
        borders.push(graph.headings.get(group).map_or(content, |&heading| group_border(content, heading)));
    }
    let places = pack_groups(
        graph,
        &crossing,
        &Vec::from_iter(borders.iter().map(|border| border.size())),
        outer_width,
    );
    let mut whole = Layout {
        nodes: vec![Rect::default(); graph.nodes.len()],
        routes: vec![Route::default(); graph.edges.len()],
        groups: places[..graph.headings.len()].to_vec(),
    };
    for (group, parts) in groups.into_iter().enumerate() {
        for ((part, layout), &shift) in parts.into_iter().zip(&shifts[group]) {
            let by = places[group].corner() - borders[group].corner() + shift;
            part.nodes
                .into_iter()
                .zip(layout.nodes)
                .for_each(|(node, place)| whole.nodes[node] = place.moved(by));
            for (edge, mut route) in part.edges.into_iter().zip(layout.routes) {
                route.shift(by);
                whole.routes[edge] = route;
            }
        }
    }
    // What the groups leave of the width is a lane on their right and, if there is enough, one on their left.
    let right = extent(&places).right;
    let left = (graph.style.width - right - LANE).clamp(0.0, LANE);
    let router = FreeRouter::new(graph, -left..(right + LANE).max(graph.style.width - left));
    let mut taken = whole.boxes(graph);
    let headings = whole.headings(graph);
    for &index in &crossing {
        whole.routes[index] = router.route_between_groups(&graph.edges[index], &whole, &headings, &taken);
        taken.extend(whole.routes[index].label);
    }
    if crossing.len() <= MOST_SORTED_OUT {
        router.move_labels_off_other_lines(&crossing, &mut whole);
    }
    whole
}

fn extent(places: &[Rect]) -> Rect {
    places.iter().copied().fold(Rect::default(), Rect::union)
}

/// The first `linked` parts have edges. The rest are single nodes, and stand in rows underneath, so that adding
/// one pushes nothing aside.
fn pack_parts(sizes: &[Size], linked: usize, style: Style) -> Vec<Rect> {
    let gap = if style.is_down() { size(14.0, 4.0) } else { size(0.8 * style.gap, 4.0) };
    let width = width_for(sizes, gap, style.width);
    let mut places = pack(&sizes[..linked], gap, width);
    let (mut next, mut bottom) =
        (point(width, 0.0), if linked == 0 { -gap.height } else { extent(&places).bottom });
    for &size in &sizes[linked..] {
        if next.x + size.width > width {
            next = point(0.0, bottom + gap.height);
        }
        places.push(Rect::from_corner(next, size));
        (next.x, bottom) = (next.x + size.width + gap.width, bottom.max(next.y + size.height));
    }
    places
}

/// The limit or, if there is none, a width that makes the whole about as oblong as a screen.
fn width_for(sizes: &[Size], gap: Size, limit: f64) -> f64 {
    let area: f64 = sizes.iter().map(|size| (size.width + gap.width) * (size.height + gap.height)).sum();
    let width = if limit.is_finite() { limit } else { (area * 1.8).sqrt().max(LEAST_WIDTH) };
    sizes.iter().fold(width, |width, size| width.max(size.width))
}

/// Puts each in turn at the highest place where it fits, and of those the leftmost.
fn pack(sizes: &[Size], gap: Size, width: f64) -> Vec<Rect> {
    // The outline of what is placed: from each `x` up to the next, there is room below `y`.
    let mut skyline = vec![Point::default()];
    let place = |&size: &Size| {
        let under = |start: usize| {
            let right = skyline[start].x + size.width + gap.width;
            let covered = skyline[start..].iter().take_while(|step| step.x < right);
            (
                point(skyline[start].x, covered.clone().fold(0.0, |y, step| step.y.max(y))),
                start..start + covered.count(),
            )
        };
        let starts = (0..skyline.len()).filter(|&start| start == 0 || skyline[start].x + size.width <= width);
        let (corner, covered) =
            starts.map(under).min_by(|one, other| one.0.y.total_cmp(&other.0.y)).unwrap_or_default();
        let after = point(corner.x + size.width + gap.width, skyline[covered.end - 1].y);
        skyline.splice(covered, [point(corner.x, corner.y + size.height + gap.height), after]);
        Rect::from_corner(corner, size)
    };
    sizes.iter().map(place).collect()
}

/// A group that feeds another stands to its left if there is room for that, and else above it.
fn pack_groups(graph: &Graph, crossing: &[usize], sizes: &[Size], limit: f64) -> Vec<Rect> {
    let crossing = crossing.iter().map(|&edge| graph.edges[edge]);
    let links = crossing.clone().map(|edge| Edge {
        from: graph.nodes[edge.from].group,
        to: graph.nodes[edge.to].group,
        ..edge
    });
    let nodes = sizes.iter().map(|&size| Node { size, ..Node::default() }).collect();
    let ranks = rank::in_line(&Graph { nodes, edges: links.collect(), ..Graph::default() });
    let label = extent(&Vec::from_iter(
        crossing.filter_map(|edge| Some(Rect::from_corner(Point::default(), edge.label?))),
    ))
    .size();
    let gap = if ranks.contains(&1) { size(GROUP_GAP, LANE_BETWEEN) } else { size(GROUP_GAP, GROUP_GAP) };
    let arranged = |is_sideways: bool| {
        let (mut places, mut start) = (vec![Rect::default(); sizes.len()], Point::default());
        for rank in 0..=ranks.iter().copied().max().unwrap_or(0) {
            let members: Vec<usize> = (0..sizes.len()).filter(|&group| ranks[group] == rank).collect();
            let own: Vec<Size> = members.iter().map(|&group| sizes[group]).collect();
            let packed = pack(&own, gap, if is_sideways { 0.0 } else { width_for(&own, gap, limit) });
            members.iter().zip(&packed).for_each(|(&group, place)| places[group] = place.moved(start));
            let far = extent(&packed);
            start = start
                + if is_sideways {
                    point(far.right + label.width + 2.0 * LANE, 0.0)
                } else {
                    point(0.0, far.bottom + (label.height + 2.0 * GROUP_GAP).max(LANE_BETWEEN))
                };
        }
        places
    };
    let sideways = (!graph.style.is_down() && ranks.contains(&1)).then(|| arranged(true));
    sideways.filter(|places| extent(places).right <= limit).unwrap_or_else(|| arranged(false))
}

/// Connected parts in the order of their first nodes, and then the nodes that have no edges.
fn split(graph: &Graph, style: Style) -> Vec<Part> {
    let inner = || graph.edges.iter().enumerate().filter(|(_, edge)| graph.is_within_a_group(edge));
    let mut neighbours = vec![Vec::new(); graph.nodes.len()];
    for (_, edge) in inner() {
        neighbours[edge.from].push(edge.to);
        neighbours[edge.to].push(edge.from);
    }
    let mut firsts: Vec<usize> = (0..graph.nodes.len()).collect();
    sort::by_key(&mut firsts, |&node| neighbours[node].is_empty());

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
        parts.push(Part { graph: Graph { style, ..Graph::default() }, nodes: Vec::new(), edges: Vec::new() });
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
