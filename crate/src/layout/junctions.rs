//! Edge concentration. Where each of several nodes leads to each of several others, the edges run together through
//! one junction instead of crossing. Any way that can be traced through a junction is a real edge.

use super::{Edge, Graph, Layout, Node, Route, rank};

/// A graph with junctions, which are nodes of no size after the real ones.
pub struct Junctions {
    pub graph: Graph,
    /// By real edge: the edges that it runs along, in order.
    ways: Vec<Vec<usize>>,
}

impl Junctions {
    /// `None` if no edges can run together. Those with a label stay apart, since the label would seem to be of all.
    pub fn of(real: &Graph) -> Option<Self> {
        let mut search = Search {
            graph: real.clone(),
            ends: vec![Default::default(); real.nodes.len()],
            halves: vec![None; real.edges.len()],
        };
        for (index, edge) in real.edges.iter().enumerate() {
            let is_new = |ends: &[Ends]| ends[edge.from].targets.iter().all(|&(to, _)| to != edge.to);
            if edge.label.is_none()
                && edge.stroke == 0
                && !edge.is_side_route
                && edge.from != edge.to
                && is_new(&search.ends)
            {
                search.link(index);
            }
        }
        let mut source = 0;
        while source < search.graph.nodes.len() {
            source += usize::from(search.join_from(source).is_none());
        }
        let Search { mut graph, halves, .. } = search;
        if graph.nodes.len() == real.nodes.len() {
            return None;
        }
        let (mut edges, mut numbers) = (Vec::new(), Vec::new());
        for (edge, halves) in graph.edges.iter().zip(&halves) {
            numbers.push(edges.len());
            edges.extend(halves.is_none().then_some(*edge));
        }
        let way = |edge: usize| {
            let (mut way, mut pending) = (Vec::new(), vec![edge]);
            while let Some(edge) = pending.pop() {
                match halves[edge] {
                    Some([first, second]) => pending.extend([second, first]),
                    None => way.push(numbers[edge]),
                }
            }
            way
        };
        graph.edges = edges;
        Some(Self { graph, ways: (0..real.edges.len()).map(way).collect() })
    }

    /// The real nodes' ranks, with a narrow one between them for each junction after the last of its sources.
    pub fn ranks(&self, real: &[usize]) -> Vec<usize> {
        let count = self.graph.nodes.len();
        let mut ranks = Vec::from_iter((0..count).map(|node| real.get(node).map_or(0, |rank| rank * count)));
        let entrances = || self.graph.edges.iter().filter(|edge| edge.to >= real.len());
        while entrances().any(|edge| ranks[edge.to] <= ranks[edge.from]) {
            entrances().for_each(|edge| ranks[edge.to] = ranks[edge.to].max(ranks[edge.from] + 1));
        }
        rank::without_gaps(&ranks)
    }

    /// Makes a layout of this graph into one of the real graph.
    pub fn resolve(&self, real: &Graph, layout: &mut Layout) {
        let route = |way: &Vec<usize>| {
            let mut route: Route = layout.routes[way[0]].clone();
            way[1..].iter().for_each(|&edge| route.curve.append(&layout.routes[edge].curve));
            route
        };
        layout.routes = self.ways.iter().map(route).collect();
        layout.nodes.truncate(real.nodes.len());
    }
}

/// The far ends of a node's edges that may yet be joined.
#[derive(Clone, Default)]
struct Ends {
    sources: Vec<usize>,
    /// Each with its edge.
    targets: Vec<(usize, usize)>,
}

struct Search {
    graph: Graph,
    ends: Vec<Ends>,
    /// By edge: the edge into a junction and the edge out of it that have replaced it.
    halves: Vec<Option<[usize; 2]>>,
}

impl Search {
    fn link(&mut self, index: usize) {
        let Edge { from, to, .. } = self.graph.edges[index];
        self.ends[from].targets.push((to, index));
        self.ends[to].sources.push(from);
    }

    fn add_edge(&mut self, from: usize, to: usize) -> usize {
        let index = self.graph.edges.len();
        self.graph.edges.push(Edge { from, to, label: None, is_side_route: false, stroke: 0 });
        self.halves.push(None);
        self.link(index);
        index
    }

    /// By node: how many of `targets` it leads to.
    fn shares(&self, targets: &[usize]) -> Vec<usize> {
        let mut shares = vec![0; self.ends.len()];
        targets.iter().flat_map(|&target| &self.ends[target].sources).for_each(|&source| shares[source] += 1);
        shares
    }

    /// Joins the targets that `source` has in common with the node most like it, for every node that has them all.
    fn join_from(&mut self, source: usize) -> Option<()> {
        let mut targets: Vec<usize> = self.ends[source].targets.iter().map(|&(target, _)| target).collect();
        if targets.len() < 2 {
            return None;
        }
        let shares = self.shares(&targets);
        let others = (0..shares.len()).filter(|&other| other != source && shares[other] > 1);
        let partner = others.max_by_key(|&other| shares[other])?;
        targets.retain(|&target| self.ends[target].sources.contains(&partner));
        let shares = self.shares(&targets);

        let junction = self.graph.nodes.len();
        self.graph.nodes.push(Node::default());
        self.ends.push(Ends::default());
        let is_joined = |node: usize| shares.get(node) == Some(&targets.len());
        let mut exits = vec![None; junction + 1];
        for &target in &targets {
            self.ends[target].sources.retain(|&other| !is_joined(other));
            exits[target] = Some(self.add_edge(junction, target));
        }
        for source in (0..junction).filter(|&node| is_joined(node)) {
            let own = std::mem::take(&mut self.ends[source].targets);
            let entrance = self.add_edge(source, junction);
            for (target, edge) in own {
                match exits[target] {
                    Some(exit) => self.halves[edge] = Some([entrance, exit]),
                    None => self.ends[source].targets.push((target, edge)),
                }
            }
        }
        Some(())
    }
}
