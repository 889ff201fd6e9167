//! Layers of cells. Each node has a cell, and each edge has one in every layer that it crosses, which keeps
//! edges and labels off the nodes and off each other. Layers run from left to right, and cells from top to bottom.

use rustc_hash::FxHashMap;

use super::{ARROW_LENGTH, Edge, Graph, Size};
use crate::sort;

/// The longest edges are drawn directly while all together would cross more ranks than this.
const MOST_CROSSED: usize = 12_000;
/// How far above its line a label stands in a rightward layout, so that messages pass without hiding it.
pub const LABEL_LIFT: f64 = 6.0;

/// Between two nodes in a row of a downward layout.
pub const ROW_NODE_GAP: f64 = 12.0;
/// Between a line or a label and whatever is next to it in its layer.
pub const LINE_GAP: f64 = 9.0;

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    Node,
    /// Where edges run together. It is a node of no size.
    Junction,
    Label,
    /// Where an edge between two nodes of one rank turns back. It may hold a label too.
    Turn,
    #[default]
    Line,
}

#[derive(Default)]
pub struct Cell {
    pub layer: usize,
    pub role: Role,
    pub width: f64,
    /// The room taken above and below `y`.
    pub above: f64,
    pub below: f64,
    /// Further room above, for a straight edge to the cell there.
    pub link_above: f64,
    /// The node of the same rank that this one should stand next to.
    pub anchor: Option<usize>,
    /// The segments on its left, and those on its right.
    pub segments: [Vec<usize>; 2],
    pub row: usize,
    pub y: f64,
}

/// A piece of one or more edges between neighbouring layers.
pub struct Segment {
    /// The left cell and the right one.
    pub cells: [usize; 2],
    /// Where it meets each, relative to the cell's `y`.
    pub ports: [f64; 2],
    stroke: u8,
    /// How many edges run along it.
    pub edges: u64,
    pub runs_back: bool,
    pub is_side_route: bool,
}

/// The way of one edge, in the direction of its messages.
#[derive(Default)]
pub struct Chain {
    pub segments: Vec<usize>,
    /// The cell that holds its label or its turn.
    pub label: Option<usize>,
    /// It joins two nodes that stand next to each other in one layer, and has no segments.
    pub is_straight: bool,
}

pub struct Layers {
    /// The graph's nodes come first.
    pub cells: Vec<Cell>,
    pub segments: Vec<Segment>,
    pub layers: Vec<Vec<usize>>,
    /// By edge. Overlong edges have none.
    pub chains: Vec<Option<Chain>>,
}

/// Where an edge's label goes, and which end it shares with others.
struct Plan {
    /// Gap `n` comes before rank `n`, and holds any number of layers of labels.
    gap: usize,
    layer_in_gap: Option<usize>,
    shared_end: usize,
}

impl Layers {
    pub fn new(graph: &Graph, ranks: &[usize]) -> Self {
        let (plans, label_layers) = plan(graph, ranks);
        let mut gap_starts = vec![0];
        label_layers.iter().for_each(|count| gap_starts.push(gap_starts[gap_starts.len() - 1] + count + 1));
        let badge = if graph.style.is_down() { 0.0 } else { graph.style.badge_height };
        let cells = graph.nodes.iter().zip(ranks).map(|(node, &rank)| {
            let cell = Cell::holding(gap_starts[rank + 1] - 1, Role::Node, graph.style.in_flow(node.size));
            if cell.width == 0.0 {
                Cell { role: Role::Junction, ..cell }
            } else {
                Cell { above: cell.above + badge, ..cell }
            }
        });
        let layers = vec![Vec::new(); gap_starts[label_layers.len()] - 1];
        let mut threader = Threader {
            layers: Self { cells: cells.collect(), segments: Vec::new(), layers, chains: Vec::new() },
            graph,
            gap_starts,
            shared_cells: FxHashMap::default(),
            shared_turns: FxHashMap::default(),
            known_segments: FxHashMap::default(),
        };
        let chains =
            graph.edges.iter().zip(plans).map(|(edge, plan)| Some(threader.thread(edge, &plan?))).collect();
        Self { chains, ..threader.layers }
    }

    /// The layers in the order of a sweep that looks back at `side`.
    pub fn sweep(&self, side: usize) -> impl Iterator<Item = usize> + use<> {
        let count = self.layers.len();
        (0..count).map(move |step| if side == LEFT { step } else { count - 1 - step })
    }

    /// Each segment on one side of a cell, with the cell at its far end.
    pub fn neighbours(&self, cell: usize, side: usize) -> impl Iterator<Item = (&Segment, &Cell)> + Clone {
        let segments = self.cells[cell].segments[side].iter().map(|&segment| &self.segments[segment]);
        segments.map(move |segment| (segment, &self.cells[segment.cells[side]]))
    }

    /// An edge between two nodes that have ended up next to each other needs no turn, if its label fits between them.
    pub fn straighten_flat_edges(&mut self, graph: &Graph) {
        for (index, edge) in graph.edges.iter().enumerate() {
            let (from, to) = (&self.cells[edge.from], &self.cells[edge.to]);
            if from.layer != to.layer || edge.from == edge.to {
                continue;
            }
            let (lower, are_neighbours) =
                (if from.row > to.row { edge.from } else { edge.to }, from.row.abs_diff(to.row) == 1);
            let label = graph.style.in_flow(edge.label.unwrap_or_default());
            let link = label.height + if graph.style.is_down() { 16.0 } else { ARROW_LENGTH };
            let shorter = from.width.min(to.width);
            let label_fits = if graph.style.is_down() {
                label.width + 12.0 <= shorter
            } else {
                label.width <= shorter + 12.0
            };
            let taken = self.layers[from.layer].iter().map(|&cell| &self.cells[cell]).map(|cell| {
                cell.above
                    + cell.below
                    + cell.link_above
                    + if cell.role == Role::Node { ROW_NODE_GAP } else { LINE_GAP }
            });
            let row_fits =
                !graph.style.is_down() || taken.sum::<f64>() - ROW_NODE_GAP + link <= graph.style.breadth();
            let mut passed = self.chains[index]
                .iter()
                .flat_map(|chain| &chain.segments)
                .flat_map(|&segment| self.segments[segment].cells);
            let shares_its_turn = passed.any(|cell| self.cells[cell].is_shared_turn());
            if are_neighbours
                && !shares_its_turn
                && label_fits
                && row_fits
                && self.cells[lower].link_above == 0.0
            {
                self.cells[lower].link_above = link;
                let chain = self.chains[index].replace(Chain { is_straight: true, ..Chain::default() });
                chain.into_iter().flat_map(|chain| chain.segments).for_each(|segment| self.unlink(segment));
            }
            let is_in_main_flow = self.neighbours(edge.to, LEFT).any(|(segment, _)| !segment.is_side_route);
            let (follower, leader) =
                if is_in_main_flow { (edge.from, edge.to) } else { (edge.to, edge.from) };
            if self.neighbours(follower, LEFT).all(|(segment, _)| segment.is_side_route)
                && self.cells[leader].anchor != Some(follower)
            {
                self.cells[follower].anchor = Some(leader);
            }
        }
    }

    fn unlink(&mut self, segment: usize) {
        for (cell, side) in self.segments[segment].cells.into_iter().zip([RIGHT, LEFT]) {
            self.cells[cell].segments[side].retain(|&other| other != segment);
            if !matches!(self.cells[cell].role, Role::Node | Role::Junction) {
                self.layers[self.cells[cell].layer].retain(|&other| other != cell);
            }
        }
    }

    /// Spreads the segments along each node's sides in the order of their far ends, so that none cross there.
    /// Neighbours that look alike share a port, and the main flow keeps the middle.
    pub fn assign_ports(&mut self, graph: &Graph) {
        for (node, side) in (0..graph.nodes.len()).flat_map(|node| [(node, LEFT), (node, RIGHT)]) {
            let look = |&segment: &usize| (self.segments[segment].stroke, self.segments[segment].runs_back);
            let mut sorted = self.cells[node].segments[side].clone();
            sort::by_key(&mut sorted, |segment| {
                (self.cells[self.segments[*segment].cells[side]].row, look(segment))
            });
            let ports: Vec<&[usize]> = sorted.chunk_by(|one, other| look(one) == look(other)).collect();
            let last = ports.len().saturating_sub(1) as f64;
            let main = ports.iter().position(|port| !self.segments[port[0]].is_side_route);
            let middle = main.map_or(last / 2.0, |main| main as f64);
            let step =
                0.3 * graph.style.in_flow(graph.nodes[node].size).height / middle.max(last - middle).max(1.0);
            for (index, port) in ports.into_iter().enumerate() {
                port.iter().for_each(|&segment| {
                    self.segments[segment].ports[1 - side] = (index as f64 - middle) * step
                });
            }
        }
    }
}

impl Cell {
    pub fn is_shared_turn(&self) -> bool {
        self.role == Role::Turn && self.segments[LEFT].len() + self.segments[RIGHT].len() > 2
    }

    fn holding(layer: usize, role: Role, size: Size) -> Self {
        Self {
            layer,
            role,
            width: size.width,
            above: size.height / 2.0,
            below: size.height / 2.0,
            ..Self::default()
        }
    }
}

/// Each edge's plan, and the number of layers of labels in each gap.
fn plan(graph: &Graph, ranks: &[usize]) -> (Vec<Option<Plan>>, Vec<usize>) {
    let span = |edge: &Edge| ranks[edge.from].abs_diff(ranks[edge.to]);
    let mut spans: Vec<usize> = graph.edges.iter().map(span).collect();
    sort::by_key(&mut spans, |&span| span);
    let mut crossed = 0;
    let too_long = spans.into_iter().find(|span| {
        crossed += span;
        crossed > MOST_CROSSED && *span > 1
    });
    let (mut long_edges, mut degrees) = (vec![0; ranks.len()], vec![[0; 2]; ranks.len()]);
    for edge in graph.edges.iter().filter(|edge| span(edge) > 0) {
        for (end, other) in [(edge.from, edge.to), (edge.to, edge.from)] {
            long_edges[end] += usize::from(span(edge) > 1);
            degrees[end][usize::from(ranks[other] > ranks[end])] += 1;
        }
    }
    let mut taken: Vec<Vec<f64>> = vec![Vec::new(); ranks.iter().max().map_or(0, |last| last + 2)];
    let plans = graph.edges.iter().map(|edge| {
        if too_long.is_some_and(|too_long| span(edge) >= too_long) {
            return None;
        }
        let is_joining = edge.is_side_route && edge.label.is_none();
        let shares_target = span(edge) > 1 && (is_joining || long_edges[edge.to] > long_edges[edge.from]);
        let (shared_end, own_end) = if shares_target { (edge.to, edge.from) } else { (edge.from, edge.to) };
        // An edge within a rank turns on the side where it has fewer edges to cross.
        let is_after = match span(edge) {
            0 => degrees[edge.from][RIGHT] <= degrees[edge.from][LEFT],
            _ => ranks[shared_end] > ranks[own_end],
        };
        let gap = ranks[own_end] + usize::from(is_after);
        let layer_in_gap = (edge.label.is_some() || span(edge) == 0).then(|| {
            let (needed, taken) =
                (graph.style.in_flow(edge.label.unwrap_or_default()).height + LINE_GAP, &mut taken[gap]);
            let layer =
                taken.iter().position(|taken| taken + needed <= graph.style.breadth()).unwrap_or(taken.len());
            taken.resize(taken.len().max(layer + 1), 0.0);
            taken[layer] += needed;
            layer
        });
        Some(Plan { gap, layer_in_gap, shared_end })
    });
    (plans.collect(), taken.iter().map(Vec::len).collect())
}

struct Threader<'a> {
    layers: Layers,
    graph: &'a Graph,
    /// The first layer of each gap.
    gap_starts: Vec<usize>,
    /// By layer, shared end, whether that is the source, and stroke.
    shared_cells: FxHashMap<(usize, usize, bool, u8), usize>,
    /// By layer, target and stroke.
    shared_turns: FxHashMap<(usize, usize, u8), usize>,
    known_segments: FxHashMap<(usize, usize, u8), usize>,
}

impl Threader<'_> {
    fn thread(&mut self, edge: &Edge, plan: &Plan) -> Chain {
        let [first, last] = [edge.from, edge.to].map(|node| self.layers.cells[node].layer);
        let own_layers = self.gap_starts[plan.gap]..self.gap_starts[plan.gap + 1] - 1;
        let label_layer = plan.layer_in_gap.map(|layer| own_layers.start + layer);
        let between = |from: usize, to: usize| {
            (1..from.abs_diff(to)).map(move |step| if from < to { from + step } else { from - step })
        };
        let way: Vec<usize> = match label_layer.filter(|_| first == last) {
            Some(turn) => between(first, turn).chain([turn]).chain(between(turn, last)).collect(),
            None => between(first, last).collect(),
        };
        let (mut chain, mut previous) = (Chain::default(), edge.from);
        let way_is_one_turn = first == last && way.len() == 1;
        for layer in way {
            let new = self.layers.cells.len();
            let key = (layer, plan.shared_end, plan.shared_end == edge.from, edge.stroke);
            let cell = match way_is_one_turn {
                true if edge.label.is_none() => {
                    *self.shared_turns.entry((layer, edge.to, edge.stroke)).or_insert(new)
                }
                true => {
                    self.shared_turns.insert((layer, edge.to, edge.stroke), new);
                    new
                }
                false
                    if own_layers.contains(&layer)
                        && (edge.label.is_some() || first == last || !edge.is_side_route) =>
                {
                    new
                }
                false => *self.shared_cells.entry(key).or_insert(new),
            };
            if Some(layer) == label_layer && cell == new {
                chain.label = Some(cell);
                self.layers.cells.push(self.label_cell(edge, layer, first == last));
            } else if cell == new {
                self.layers.cells.push(Cell { layer, ..Cell::default() });
            }
            chain.segments.push(self.join(previous, cell, edge));
            previous = cell;
        }
        chain.segments.push(self.join(previous, edge.to, edge));
        chain
    }

    fn label_cell(&self, edge: &Edge, layer: usize, is_turn: bool) -> Cell {
        let size = self.graph.style.in_flow(edge.label.unwrap_or_default());
        let cell = Cell::holding(layer, if is_turn { Role::Turn } else { Role::Label }, size);
        if is_turn || self.graph.style.is_down() {
            cell
        } else {
            Cell { above: size.height + LABEL_LIFT, below: 0.0, ..cell }
        }
    }

    fn join(&mut self, from: usize, to: usize, edge: &Edge) -> usize {
        let Layers { cells, segments, .. } = &mut self.layers;
        let segment = *self.known_segments.entry((from, to, edge.stroke)).or_insert_with(|| {
            let runs_back = cells[from].layer > cells[to].layer;
            let ends = if runs_back { [to, from] } else { [from, to] };
            cells[ends[0]].segments[RIGHT].push(segments.len());
            cells[ends[1]].segments[LEFT].push(segments.len());
            let is_side_route = edge.is_side_route || runs_back || cells[to].role == Role::Turn;
            segments.push(Segment {
                cells: ends,
                ports: [0.0; 2],
                stroke: edge.stroke,
                edges: 0,
                runs_back,
                is_side_route,
            });
            segments.len() - 1
        });
        segments[segment].edges += 1;
        segment
    }
}
