//! Routes the edges that no layers guide: those of pinned nodes, and those between groups.

use std::cell::Cell;
use std::ops::Range;

use super::layers::LABEL_LIFT;
use super::{Curve, Edge, Graph, Layout, Point, Rect, Route, Size, point};
use crate::sort;

const SLIDES: usize = 6;
/// Where along its edge a label is tried, best first.
const LABEL_SHARES: [f64; 11] = [0.5, 0.6, 0.4, 0.7, 0.3, 0.78, 0.22, 0.85, 0.15, 0.91, 0.09];
const LONG_EDGE: f64 = 300.0;
/// How far a detour runs straight out of a node before it turns.
const STUB: f64 = 16.0;
/// The least distance between two nodes that leaves room for a direct edge.
const LEAST_LENGTH: f64 = 16.0;
/// The work grows as edges times nodes, so once this many rectangles have been looked at, nothing more is avoided.
const MOST_EFFORT: usize = 20_000_000;
/// What it costs to work out one place to test, counted in rectangles.
const EFFORT_OF_A_PLACE: usize = 30;
/// A detour is sought along the sides of this many of the nearest nodes.
const MOST_LANES: usize = 8;
/// A line that is nearer than this to a group's border runs along it.
const BORDER_CLEARANCE: f64 = 15.0;
/// Crossing two borders at a slant takes about this much of a line.
const MOST_ON_BORDERS: f64 = 100.0;
const SIDES: [Point; 4] = [point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0), point(0.0, -1.0)];

pub struct FreeRouter<'a> {
    graph: &'a Graph,
    /// Edges and labels stay between this left and right.
    within: Range<f64>,
    effort: Cell<usize>,
}

impl<'a> FreeRouter<'a> {
    pub fn new(graph: &'a Graph, within: Range<f64>) -> Self {
        Self { graph, within, effort: Cell::new(0) }
    }

    fn is_spent(&self) -> bool {
        self.effort.get() == MOST_EFFORT
    }

    /// Every search looks through this, and finds nothing in its way once the effort is spent.
    fn among<'r>(&self, rects: &'r [Rect]) -> &'r [Rect] {
        self.effort.set(MOST_EFFORT.min(self.effort.get() + rects.len() + EFFORT_OF_A_PLACE));
        if self.is_spent() { &[] } else { rects }
    }

    pub fn first_over(&self, place: Rect, taken: &[Rect]) -> Option<Rect> {
        self.among(taken).iter().copied().find(|other| other.overlaps(place))
    }

    /// Slides down to the first free spot or, if none is near, to under everything in its way.
    pub fn slide_clear(&self, mut rect: Rect, taken: &[Rect], gap: f64) -> Rect {
        let under = |rect: Rect, bottom: f64| rect.moved(point(0.0, bottom + gap - rect.top));
        for _ in 0..SLIDES {
            let Some(other) = self.first_over(rect, taken) else { return rect };
            rect = under(rect, other.bottom);
        }
        let in_the_way =
            self.among(taken).iter().filter(|other| other.left < rect.right && rect.left < other.right);
        under(rect, in_the_way.fold(rect.top, |bottom, other| bottom.max(other.bottom)))
    }

    /// Whether a curve runs through an obstacle. It may touch its own two nodes.
    pub fn hits(&self, curve: &Curve, edge: &Edge, nodes: &[Rect], obstacles: &[Rect]) -> bool {
        let bounds = curve.bounds();
        let others =
            self.among(obstacles).iter().filter(|&&rect| rect != nodes[edge.from] && rect != nodes[edge.to]);
        let near: Vec<Rect> =
            others.map(|rect| rect.grown(4.0)).filter(|rect| rect.overlaps(bounds)).collect();
        !near.is_empty()
            && curve.track().samples(12.0).any(|at| self.first_over(Rect::at(at), &near).is_some())
    }

    /// The plainest line that misses the nodes and has room for its label among `taken`.
    pub fn route(&self, edge: &Edge, nodes: &[Rect], taken: &[Rect]) -> Route {
        self.route_among(edge, nodes, &[], taken)
    }

    /// It also misses the headings and the groups that it has no end in, and its label lies on no border.
    pub fn route_between_groups(
        &self,
        edge: &Edge,
        layout: &Layout,
        headings: &[Rect],
        taken: &[Rect],
    ) -> Route {
        let own = [edge.from, edge.to].map(|node| layout.groups[self.graph.nodes[node].group]);
        let others = self.among(&layout.groups).iter().filter(|group| !own.contains(group));
        if self.is_spent() {
            return self.route(edge, &layout.nodes, taken);
        }
        let solid =
            Vec::from_iter(self.among(&layout.nodes).iter().chain(headings).chain(others.clone()).copied());
        let taken = Vec::from_iter(
            self.among(taken).iter().chain(others).copied().chain(own.into_iter().flat_map(sides)),
        );
        self.route_among(edge, if self.is_spent() { &layout.nodes } else { &solid }, &own, &taken)
    }

    /// A label that lies on the line of another of `edges` would seem to name that one, so it moves along its own if it can.
    pub fn move_labels_off_other_lines(&self, edges: &[usize], layout: &mut Layout) {
        for &index in edges {
            let Some(label) = layout.routes[index].label.take() else { continue };
            let mut taken = Vec::new();
            for &other in edges.iter().filter(|&&other| other != index) {
                taken.extend(
                    layout.routes[other].curve.track().samples(8.0).map(|at| Rect::at(at).grown(4.0)),
                );
            }
            let is_misleading = self.first_over(label, &taken).is_some();
            taken.extend(layout.boxes(self.graph));
            let track = layout.routes[index].curve.track();
            let spots = track.samples(8.0).map(|at| self.moved_within(Rect::around(at, label.size())));
            let free = spots
                .take_while(|_| is_misleading)
                .filter(|spot| self.first_over(spot.grown(2.0), &taken).is_none());
            let borders = Vec::from_iter(layout.groups.iter().copied().flat_map(sides));
            let best = free.min_by_key(|&spot| self.first_over(spot, &borders).is_some());
            layout.routes[index].label = best.filter(|_| !self.is_spent()).or(Some(label));
        }
    }

    /// `nodes` may go on with other things that are in the way. The line crosses `borders`, but does not follow them.
    fn route_among(&self, edge: &Edge, nodes: &[Rect], borders: &[Rect], taken: &[Rect]) -> Route {
        // An S that goes much further sideways than forwards grazes the sides of its own nodes.
        let is_steep = |ends: &[Point]| 8.0 * (ends[1] - ends[0]).length() < (ends[3] - ends[0]).length();
        let crowds = |curve: &Curve| {
            !borders.is_empty() && (is_steep(curve.points()) || length_on(borders, curve) > MOST_ON_BORDERS)
        };
        let plain = plain_curves(self.graph, edge, nodes)
            .filter(|curve| !self.hits(curve, edge, nodes, nodes) && !crowds(curve));
        let detours = std::iter::once_with(|| self.detours(edge, nodes, borders)).flatten();
        let mut first_clear = None;
        for mut curve in plain.chain(detours).take(MOST_LANES) {
            meet_outlines(&mut curve, self.graph, edge, nodes);
            let label = edge.label.and_then(|size| self.label_spot(&curve, size, taken));
            if label.is_some() == edge.label.is_some() {
                return Route { curve, label };
            }
            first_clear.get_or_insert(curve);
        }
        let curve = first_clear.unwrap_or_else(|| direct(self.graph, edge, nodes).curve);
        let label = edge.label.map(|size| {
            let halfway = || self.moved_within(Rect::around(curve.track().at(0.5), size));
            self.label_spot(&curve, size, taken).unwrap_or_else(|| self.slide_clear(halfway(), taken, 2.0))
        });
        Route { curve, label }
    }

    /// Right-angled lines that miss the nodes, shortest first. Each leaves one side, follows a lane that runs
    /// past some node, and enters another side.
    fn detours<'n>(
        &'n self,
        edge: &Edge,
        nodes: &'n [Rect],
        borders: &[Rect],
    ) -> impl Iterator<Item = Curve> + use<'n> {
        let (from, to) = (nodes[edge.from], nodes[edge.to]);
        let area = from.union(to).grown(2.0 * STUB);
        let mut near: Vec<Rect> =
            self.among(nodes).iter().copied().filter(|node| node.overlaps(area)).collect();
        let all = near.iter().copied().fold(from.union(to), Rect::union);
        sort::by_key(&mut near, |node| (node.centre() - to.centre()).length() as u64);
        near.truncate(MOST_LANES);
        let around_groups = borders.iter().copied().reduce(Rect::union).map(|both| both.union(all));
        let mut ways: Vec<(f64, [Point; 6])> = Vec::new();
        let lanes = near
            .iter()
            .chain([&all, &from])
            .chain(borders)
            .chain(&around_groups)
            .map(|node| node.grown(STUB))
            .filter(|_| !self.is_spent());
        for lane in lanes {
            for (out, into) in SIDES.into_iter().flat_map(|out| SIDES.map(|into| (out, into))) {
                let (start, end) = (port(from, out, edge), port(to, into, edge));
                let (one, other) = (start + out * STUB, end + into * STUB);
                let upright = [lane.left, lane.right]
                    .map(|x| [start, one, point(x, one.y), point(x, other.y), other, end]);
                let level = [lane.top, lane.bottom]
                    .map(|y| [start, one, point(one.x, y), point(other.x, y), other, end]);
                let usable = upright
                    .into_iter()
                    .chain(level)
                    .filter(|way| start != end && way.iter().all(|at| self.within.contains(&at.x)));
                // Leaving by the side where messages come in would look like a way in.
                let charge =
                    if out == SIDES[if self.graph.style.is_down() { 3 } else { 2 }] { 200.0 } else { 0.0 };
                ways.extend(usable.filter_map(|way| Some((cost(&way, borders)? + charge, way))));
            }
        }
        self.effort.set(MOST_EFFORT.min(self.effort.get() + ways.len() * EFFORT_OF_A_PLACE));
        sort::by_key(&mut ways, |&(cost, _)| cost);
        ways.dedup();
        let is_clear = move |way: &[Point; 6]| {
            way[1..5].windows(2).all(|leg| {
                self.first_over(Rect::at(leg[0]).union(Rect::at(leg[1])).grown(3.0), nodes).is_none()
            })
        };
        ways.into_iter().map(|(_, way)| way).filter(is_clear).take_while(|_| !self.is_spent()).map(|way| {
            let mut corners = way.to_vec();
            corners.dedup();
            let turns =
                corners.windows(3).filter(|three| three[0].x != three[2].x && three[0].y != three[2].y);
            let mut curve = Curve::starting_at(way[0]);
            curve.turn_through(&Vec::from_iter(turns.map(|three| three[1])), way[5]);
            curve
        })
    }

    /// Above the line where that is level, and else on it.
    fn label_spot(&self, curve: &Curve, size: Size, taken: &[Rect]) -> Option<Rect> {
        let track = curve.track();
        // Long edges from one node run together at first, so there a label stands near the far end.
        let near_the_end =
            (track.length() > LONG_EDGE).then(|| 1.0 - (size.width / 2.0 + STUB) / track.length());
        let spots = near_the_end.into_iter().chain(LABEL_SHARES).map(|share| {
            let heading = track.at(share + 0.03) - track.at(share - 0.03);
            let lift =
                if heading.y.abs() < 0.2 * heading.x.abs() { LABEL_LIFT + size.height / 2.0 } else { 0.0 };
            self.moved_within(Rect::around(track.at(share) - point(0.0, lift), size))
        });
        spots.into_iter().find(|spot| self.first_over(spot.grown(2.0), taken).is_none())
    }

    fn moved_within(&self, rect: Rect) -> Rect {
        rect.moved(point((self.within.end - rect.right).min(0.0).max(self.within.start - rect.left), 0.0))
    }
}

/// A border's four sides, as rectangles of no thickness.
fn sides(border: Rect) -> [Rect; 4] {
    [
        Rect { bottom: border.top, ..border },
        Rect { top: border.bottom, ..border },
        Rect { right: border.left, ..border },
        Rect { left: border.right, ..border },
    ]
}

fn length_on(borders: &[Rect], curve: &Curve) -> f64 {
    let track = curve.track();
    let is_near = |at: &Point| {
        borders.iter().any(|border| {
            border.grown(BORDER_CLEARANCE).contains(*at) && !border.grown(-BORDER_CLEARANCE).contains(*at)
        })
    };
    track.length() * track.samples(8.0).filter(is_near).count() as f64 / track.samples(8.0).count() as f64
}

/// A way's length with a charge for each corner and for following a border, unless it doubles back on itself.
fn cost(way: &[Point], borders: &[Rect]) -> Option<f64> {
    let (mut cost, mut previous) = (0.0, Point::default());
    for side in borders.iter().copied().flat_map(sides).map(|side| side.grown(BORDER_CLEARANCE)) {
        let legs = way.windows(2).filter(|leg| Rect::at(leg[0]).union(Rect::at(leg[1])).overlaps(side));
        cost += legs.map(|leg| 10.0 * (side.nearest(leg[1]) - side.nearest(leg[0])).length()).sum::<f64>();
    }
    for leg in way.windows(2).map(|pair| pair[1] - pair[0]).filter(|&leg| leg != Point::default()) {
        let agreement = leg.x * previous.x + leg.y * previous.y;
        if agreement < 0.0 {
            return None;
        }
        cost += leg.length() + if agreement == 0.0 { 40.0 } else { 0.0 };
        previous = leg;
    }
    Some(cost)
}

/// Where an edge meets the side of a node that faces `side`. Side routes leave the middle to the main flow,
/// and two that run opposite ways stay apart.
fn port(node: Rect, side: Point, edge: &Edge) -> Point {
    let Size { width, height } = node.size();
    let shift = if edge.is_side_route { 0.2 * if edge.from < edge.to { 1.0 } else { -1.0 } } else { 0.0 };
    node.centre()
        + point(width * (side.x / 2.0 + side.y.abs() * shift), height * (side.y / 2.0 + side.x.abs() * shift))
}

/// An S from each side of the source that faces the target, with the flow's own direction first.
fn plain_curves(graph: &Graph, edge: &Edge, nodes: &[Rect]) -> impl Iterator<Item = Curve> {
    let order = if graph.style.is_down() { [1, 0, 2, 3] } else { [0, 1, 3, 2] };
    order.into_iter().filter_map(|side| {
        let side = SIDES[side];
        let (start, end) = (port(nodes[edge.from], side, edge), port(nodes[edge.to], side * -1.0, edge));
        let length = (end - start).x * side.x + (end - start).y * side.y;
        let mut curve = Curve::starting_at(start);
        curve.bend_to(start + side * (length / 2.0), end - side * (length / 2.0), end);
        (length >= LEAST_LENGTH).then_some(curve)
    })
}

/// The plainest line between two nodes, whatever is in its way, with its label halfway.
pub fn direct(graph: &Graph, edge: &Edge, nodes: &[Rect]) -> Route {
    let curve = plain_curves(graph, edge, nodes).next().unwrap_or_else(|| {
        let (start, end) = (port(nodes[edge.from], SIDES[0], edge), port(nodes[edge.to], SIDES[1], edge));
        let mut curve = Curve::starting_at(start);
        curve.bend_to(start + point(4.0 * STUB, 0.0), end + point(0.0, 4.0 * STUB), end);
        curve
    });
    Route { label: edge.label.map(|size| Rect::around(curve.track().at(0.5), size)), curve }
}

/// Lengthens a curve that ends on a sloping side until it meets the outline.
pub fn meet_outlines(curve: &mut Curve, graph: &Graph, edge: &Edge, nodes: &[Rect]) {
    let meet = |at: Point, node: usize| {
        let (off_centre, size) = (at - nodes[node].centre(), nodes[node].size());
        let is_on_a_side = off_centre.x.abs() > size.width / 2.0 - 0.5;
        let depth = if is_on_a_side && size.height > 0.0 {
            graph.nodes[node].bevel * off_centre.y.abs() / (size.height / 2.0)
        } else {
            0.0
        };
        at - point(depth.copysign(off_centre.x), 0.0)
    };
    curve.move_ends(meet(curve.points()[0], edge.from), meet(curve.end(), edge.to));
}
