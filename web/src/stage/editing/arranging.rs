//! Fits what an edit adds among the nodes that are there already, which a fresh layout would shift.

use warren::diagram::Diagram;
use warren::layout::{Edge, Graph, Layout, Point, Rect, point};
use warren::scenario::{LinkKind, NodeKind};
use warren::sort;

/// From one kind of node to the next, while nothing links them.
pub const COLUMN: f64 = 280.0;
/// The least length of a link, beside its label.
const LINK: f64 = 56.0;
/// A link may be this much shorter before anything moves for it, since the layout makes shorter ones itself.
const SLACK: f64 = 38.0;
/// A new binding leaves room for the key that is about to be typed.
const BINDING: f64 = 160.0;
/// Between two cards there must be room for a tally and a handle.
const ROOM: f64 = 44.0;
/// A node that is dropped this near to its neighbour's level takes that level.
const LEVEL: f64 = 60.0;

pub struct Arranging<'a> {
    pub diagram: &'a Diagram,
    pub graph: &'a Graph,
    pub fresh: &'a Layout,
    /// `None` for a node that has no place yet.
    pub places: Vec<Option<Rect>>,
}

impl Arranging<'_> {
    /// Every node's place, unless the picture would read badly without a fresh layout.
    /// `wish` knows where some of the new nodes were before, and `dropped` is where a link was let go.
    pub fn finish(
        mut self,
        wish: impl Fn(usize) -> Option<Point>,
        dropped: Option<Point>,
    ) -> Option<Vec<Rect>> {
        // A new step in a loop needs a lane for the way back.
        let is_new = |node: usize| self.places[node].is_none();
        let runs_back = |edge: &Edge| self.fresh.nodes[edge.to].left <= self.fresh.nodes[edge.from].left;
        if self.graph.edges.iter().any(|edge| is_new(edge.from) && runs_back(edge)) {
            return None;
        }
        let mut flow: Vec<usize> = (0..self.places.len()).collect();
        sort::by_key(&mut flow, |&node| self.fresh.nodes[node].left);
        for &node in &flow {
            if self.places[node].is_none() {
                let centre = wish(node).or_else(|| self.beside_a_neighbour(node, dropped));
                let wanted = self.card(node, centre.unwrap_or_else(|| self.in_its_column(node)));
                self.places[node] =
                    Some(free_spot(wanted, &Vec::from_iter(self.places.iter().flatten().copied())));
            }
        }
        let mut places: Vec<Rect> = self.places.iter().flatten().copied().collect();
        for &node in &flow {
            for edge in self.graph.edges.iter().filter(|edge| edge.to == node) {
                self.make_room(edge, &mut places)?;
            }
        }
        let is_clear = |&node: &usize| places[..node].iter().all(|other| !other.overlaps(places[node]));
        flow.iter().all(is_clear).then_some(places)
    }

    fn card(&self, node: usize, centre: Point) -> Rect {
        Rect::around(centre, self.graph.nodes[node].size)
    }

    fn beside_a_neighbour(&self, node: usize, dropped: Option<Point>) -> Option<Point> {
        let mut edges = self.graph.edges.iter().zip(&self.diagram.edges);
        let half = self.graph.nodes[node].size.width / 2.0;
        let Some((edge, link)) =
            edges.clone().find(|(edge, _)| edge.to == node && self.places[edge.from].is_some())
        else {
            let (edge, next) = edges
                .find_map(|(edge, _)| Some((edge, self.places[edge.to].filter(|_| edge.from == node)?)))?;
            return Some(point(next.left - length(edge) - half, next.centre().y));
        };
        let source = self.places[edge.from]?;
        let siblings = edges.filter(|(other, its)| other.from == edge.from && its.kind == link.kind);
        let column =
            siblings.filter_map(|(other, _)| self.places[other.to]).find(|place| place.left > source.right);
        let least = length(edge).max(if link.kind == LinkKind::Bind { BINDING } else { 0.0 });
        let level = source.centre().y + if edge.is_side_route { source.size().height } else { 0.0 };
        let y = dropped.map(|at| at.y).filter(|y| (y - level).abs() > LEVEL).unwrap_or(level);
        Some(point(column.map_or(source.right + least, |place| place.left) + half, y))
    }

    /// Producers to consumers from left to right, so that linking them later moves nothing.
    fn in_its_column(&self, node: usize) -> Point {
        let rank = |node: usize| column_of(self.diagram.nodes[node].key.kind);
        let placed = self
            .places
            .iter()
            .enumerate()
            .filter_map(|(other, place)| Some((rank(node) - rank(other), (*place)?)));
        let nearest = placed.min_by_key(|(apart, _)| apart.abs());
        nearest.map_or(self.fresh.nodes[node].centre(), |(apart, place)| {
            place.centre() + point(f64::from(apart) * COLUMN, 0.0)
        })
    }

    /// Pushes what lies ahead of a link along, if it is too short. `None` if it runs against the flow.
    fn make_room(&self, edge: &Edge, places: &mut [Rect]) -> Option<()> {
        let is_free = |node: usize| self.diagram.nodes[node].pin.is_none();
        let (from, to) = (places[edge.from], places[edge.to]);
        let lacking = from.right + length(edge) - to.left;
        let runs_on = self.fresh.nodes[edge.from].right < self.fresh.nodes[edge.to].left;
        if runs_on && lacking > SLACK && is_free(edge.from) && is_free(edge.to) {
            (from.centre().x < to.left).then_some(())?;
            for (node, place) in places.iter_mut().enumerate() {
                if is_free(node) && place.centre().x > to.left {
                    *place = place.moved(point(lacking, 0.0));
                }
            }
        }
        Some(())
    }
}

pub fn column_of(kind: NodeKind) -> i32 {
    NodeKind::ALL.iter().take_while(|other| **other != kind).count() as i32
}

fn length(edge: &Edge) -> f64 {
    LINK + edge.label.map_or(LINK / 4.0, |label| label.width)
}

/// The nearest place to `wanted`, straight below or above it, that is clear of `taken`.
pub fn free_spot(wanted: Rect, taken: &[Rect]) -> Rect {
    let is_clear = |spot: &Rect| {
        let spot = Rect { top: spot.top - ROOM + 1.0, bottom: spot.bottom + ROOM - 1.0, ..*spot };
        taken.iter().all(|other| !other.overlaps(spot))
    };
    let shifts =
        taken.iter().flat_map(|other| [other.bottom + ROOM - wanted.top, other.top - ROOM - wanted.bottom]);
    let spots = shifts.chain([0.0]).map(|by| wanted.moved(point(0.0, by))).filter(is_clear);
    spots.min_by_key(|spot| (spot.top - wanted.top).abs() as u32).unwrap_or(wanted)
}
