//! Columns of cells. Each node has a cell, and each edge has one in every column that it crosses,
//! which is what keeps edges and labels off the nodes and off each other.

use super::{Edge, Graph, Rect, Size};

/// How far under a node the edges that run backwards pass.
pub const LANE: f64 = 26.0;
/// The depth that each edge from a node to itself takes.
pub const LOOP: f64 = 48.0;
/// An edge across more ranks than this is drawn directly: its cells would grow as edges times ranks.
const LONGEST_SPAN: usize = 24;
/// So are shorter ones, longest first, while the edges together would cross more ranks than this.
const MOST_CROSSED: usize = 12_000;

#[derive(Default)]
pub struct Cell {
    pub column: usize,
    pub width: f64,
    /// The room taken above and below `y`.
    pub above: f64,
    pub below: f64,
    pub is_node: bool,
    /// Ties to the column on the left, and to the one on the right.
    pub ties: [Vec<Tie>; 2],
    pub row: usize,
    pub y: f64,
}

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// A piece of an edge between neighbouring columns. Ports are heights relative to a cell's `y`.
#[derive(Clone, Copy)]
pub struct Tie {
    pub other: usize,
    pub port: f64,
    pub other_port: f64,
    pub aside: bool,
}

/// The cells that an edge passes between its two nodes, left to right.
#[derive(Default)]
pub struct Chain {
    pub cells: Vec<usize>,
    pub label: Option<usize>,
}

pub struct Layers {
    /// The graph's nodes come first.
    pub cells: Vec<Cell>,
    pub columns: Vec<Vec<usize>>,
    /// By edge. Loops and overlong edges have none.
    pub chains: Vec<Option<Chain>>,
}

/// Where an edge leaves its node's right side, relative to the middle.
pub fn exit_port(edge: &Edge, node: Size) -> f64 {
    if edge.aside { (node.height * 0.3).round() } else { 0.0 }
}

impl Layers {
    pub fn new(graph: &Graph, ranks: &[usize]) -> Self {
        let column_of = columns_of_ranks(graph, ranks);
        let cells = graph
            .nodes
            .iter()
            .zip(ranks)
            .map(|(node, &rank)| Cell { is_node: true, ..Cell::holding(column_of[rank], node.size) });
        let columns = vec![Vec::new(); column_of.last().map_or(0, |last| last + 1)];
        let mut layers = Self { cells: cells.collect(), columns, chains: Vec::new() };
        for edge in graph.edges.iter().filter(|edge| edge.from == edge.to) {
            let cell = &mut layers.cells[edge.from];
            cell.below += LOOP;
            cell.width = cell.width.max(edge.label.unwrap_or_default().width);
        }
        let span = |edge: &Edge| ranks[edge.from].abs_diff(ranks[edge.to]);
        let mut longest = LONGEST_SPAN;
        while longest > 1
            && graph.edges.iter().map(span).filter(|&span| span <= longest).sum::<usize>() > MOST_CROSSED
        {
            longest -= 1;
        }
        for edge in &graph.edges {
            let chain = (1..=longest).contains(&span(edge)).then(|| layers.thread(graph, edge));
            layers.chains.push(chain);
        }
        layers
    }

    fn thread(&mut self, graph: &Graph, edge: &Edge) -> Chain {
        let backwards = self.cells[edge.from].column > self.cells[edge.to].column;
        let [(first, first_port), (last, last_port)] = if backwards {
            [edge.to, edge.from].map(|node| {
                let lane = graph.nodes[node].size.height / 2.0 + LANE;
                self.cells[node].below = self.cells[node].below.max(lane);
                (node, lane)
            })
        } else {
            [(edge.from, exit_port(edge, graph.nodes[edge.from].size)), (edge.to, 0.0)]
        };
        let aside = edge.aside || backwards;
        let mut chain = Chain::default();
        let mut previous = (first, first_port);
        let last_column = self.cells[last].column;
        for column in self.cells[first].column + 1..last_column {
            let cell = self.cells.len();
            let label = edge.label.filter(|_| column + 1 == last_column);
            chain.label = label.map(|_| cell);
            chain.cells.push(cell);
            self.cells.push(Cell::holding(column, label.unwrap_or_default()));
            self.tie(previous, (cell, 0.0), aside);
            previous = (cell, 0.0);
        }
        self.tie(previous, (last, last_port), aside);
        chain
    }

    fn tie(&mut self, (left, left_port): (usize, f64), (right, right_port): (usize, f64), aside: bool) {
        self.cells[left].ties[RIGHT].push(Tie {
            other: right,
            port: left_port,
            other_port: right_port,
            aside,
        });
        self.cells[right].ties[LEFT].push(Tie {
            other: left,
            port: right_port,
            other_port: left_port,
            aside,
        });
    }

    /// The columns in the order of a sweep that looks back at `side`.
    pub fn sweep(&self, side: usize) -> impl Iterator<Item = usize> + use<> {
        let count = self.columns.len();
        (0..count).map(move |step| if side == LEFT { step } else { count - 1 - step })
    }

    /// Each column's left and right. Gaps widen with the climb of the edges in them.
    pub fn extents(&self) -> Vec<Rect> {
        let mut left = 0.0;
        let extent = |column: &Vec<usize>| {
            let (mut width, mut climb, mut beside_labels) = (0.0_f64, 0.0_f64, false);
            for cell in column.iter().map(|&cell| &self.cells[cell]) {
                width = width.max(cell.width);
                for tie in &cell.ties[RIGHT] {
                    let other = &self.cells[tie.other];
                    climb = climb.max((cell.y + tie.port - other.y - tie.other_port).abs());
                    beside_labels |= !(cell.is_node && other.is_node);
                }
            }
            let extent = Rect { left, right: left + width, ..Rect::default() };
            left += width + (if beside_labels { 26.0 } else { 60.0 } + (climb * 0.22).min(220.0)).round();
            extent
        };
        self.columns.iter().map(extent).collect()
    }
}

impl Cell {
    fn holding(column: usize, size: Size) -> Self {
        Self {
            column,
            width: size.width,
            above: size.height / 2.0,
            below: size.height / 2.0,
            ..Self::default()
        }
    }
}

/// A rank at which a labelled edge ends gets an extra column before it, for the labels.
fn columns_of_ranks(graph: &Graph, ranks: &[usize]) -> Vec<usize> {
    let mut columns = vec![0; ranks.iter().max().map_or(0, |last| last + 1)];
    for edge in graph.edges.iter().filter(|edge| edge.label.is_some() && edge.from != edge.to) {
        columns[ranks[edge.from].max(ranks[edge.to])] = 1;
    }
    for rank in 1..columns.len() {
        columns[rank] += columns[rank - 1] + 1;
    }
    columns
}
