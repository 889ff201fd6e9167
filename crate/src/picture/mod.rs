//! A diagram made to fit a width: folded, drawn at some density, and laid out. It needs no browser.

mod fit;
mod prefix;
mod surroundings;
mod words;

use std::rc::Rc;

pub use fit::{LARGEST_FIGURE_ZOOM, LEAST_ZOOM, Room};
use rustc_hash::FxHashSet;
pub use surroundings::{Note, NoteKind};

use crate::diagram::{Diagram, Folded, Folding, text};
use crate::drawing::{Anchor, BadgeRoom, Card, Density, Font, Item, Label, Text, Typesetter, path};
use crate::layout::{self, Flow, GROUP_PADDING, Graph, Layout, Point, Rect, Style, Track, point};
use crate::scenario::{DEFAULT_VHOST, LinkKind, NodeKey, NodeKind};

/// Around the picture, for the outlines of what is selected.
const MARGIN: f64 = 5.0;

/// The choices that make a diagram into a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrangement {
    pub density: Density,
    pub flow: Flow,
    /// The width to stay within.
    pub width: f64,
    /// Without this, only callouts heed the width, so the nodes stand in the same places on every screen.
    pub is_packed: bool,
    /// Whether badges get one line in place of two, which saves height. The smallest cards always do.
    pub is_tight: bool,
    pub pins: Pins,
    pub folding: Option<Folding>,
}

/// Pins are places in the default arrangement, so any other has to adapt them or do without.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pins {
    Exact,
    /// Every node stands where it would in the default arrangement, with each coordinate multiplied by this.
    Scaled(Point),
    Ignored,
}

impl Default for Arrangement {
    fn default() -> Self {
        Self {
            density: Density::Full,
            flow: Flow::Right,
            width: f64::INFINITY,
            is_packed: false,
            is_tight: false,
            pins: Pins::Exact,
            folding: None,
        }
    }
}

impl Arrangement {
    /// Whether one pin, made here, would leave the other nodes where they are when the scenario is next opened.
    pub fn is_default(self) -> bool {
        Self { width: f64::INFINITY, ..self } == Self::default()
    }

    fn style(self) -> Style {
        let gap = match self.density {
            Density::Full => 52.0,
            Density::Compact => 34.0,
            Density::Minimal | Density::OneLine => 26.0,
        };
        let badge_lines = if self.is_tight || self.density >= Density::Minimal { 1 } else { 2 };
        let width = if self.is_packed { self.width - 2.0 * MARGIN } else { f64::INFINITY };
        Style {
            flow: self.flow,
            width,
            gap,
            bends_sharply: self.density == Density::OneLine,
            badge_height: BadgeRoom::height_for(badge_lines),
        }
    }
}

/// What a picture is made from.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub source: &'a Rc<Diagram>,
    /// Nodes that are never folded.
    pub unfolded: &'a FxHashSet<NodeKey>,
    /// Whether nodes that are not alike may fold, where nothing else shows the whole picture.
    pub allows_overview: bool,
    pub typesetter: Typesetter<'a>,
}

/// Nodes and edges are numbered as in `diagram`, which is `source` after folding.
#[derive(Default)]
pub struct Picture {
    pub source: Rc<Diagram>,
    pub folded: Rc<Folded>,
    pub diagram: Rc<Diagram>,
    pub arrangement: Arrangement,
    pub cards: Vec<Rc<Card>>,
    pub labels: Vec<Option<Label>>,
    pub graph: Graph,
    /// The layout before pins, kept so that dragging a node does not lay everything out again.
    pub automatic: Layout,
    pub layout: Layout,
    pub tracks: Vec<Track>,
    pub badge_rooms: Vec<BadgeRoom>,
    pub notes: Vec<Note>,
    /// Everything that is drawn, or may be as the run plays, is inside this.
    pub bounds: Rect,
    pins: Vec<Option<Point>>,
    headings: Vec<Vec<String>>,
    shared_prefix: String,
}

impl Picture {
    /// Where `earlier` has the same graph, its layout is kept.
    pub fn new(subject: Subject, arrangement: Arrangement, earlier: Option<&Self>) -> Self {
        let folded = Rc::new(Folded::of(subject.source, arrangement.folding, subject.unfolded));
        Self::of_folded(subject, folded, arrangement, earlier)
    }

    fn of_folded(
        subject: Subject,
        folded: Rc<Folded>,
        arrangement: Arrangement,
        earlier: Option<&Self>,
    ) -> Self {
        let Subject { source, typesetter, .. } = subject;
        let (diagram, density) = (folded.diagram.clone(), arrangement.density);
        let shared_prefix =
            if density == Density::Full { String::new() } else { prefix::shared_by(&diagram.nodes) };
        let mut picture =
            Self { source: source.clone(), diagram, folded, arrangement, shared_prefix, ..Self::default() };
        picture.cards = (0..picture.diagram.nodes.len())
            .map(|node| Rc::new(picture.card_at(node, density, typesetter)))
            .collect();
        picture.labels = picture.make_labels(typesetter);
        if source.vhosts.iter().any(|vhost| vhost != DEFAULT_VHOST) {
            let heading = |vhost: &String| typesetter.say(&words::vhost(text::name(vhost)));
            let widest = arrangement.width - 2.0 * MARGIN - 4.0 * GROUP_PADDING;
            picture.headings = source
                .vhosts
                .iter()
                .map(|vhost| typesetter.wrap(&heading(vhost), Font::SMALL_NAME, widest))
                .collect();
        }
        picture.graph = picture.make_graph(typesetter);
        picture.automatic = match earlier.filter(|earlier| earlier.graph == picture.graph) {
            Some(earlier) => earlier.automatic.clone(),
            None => Layout::of(&picture.graph),
        };
        picture.pins = match arrangement.pins {
            Pins::Exact => picture.diagram.nodes.iter().map(|node| node.pin).collect(),
            Pins::Ignored => vec![None; picture.cards.len()],
            Pins::Scaled(by) => {
                let default = Self::of_folded(subject, picture.folded.clone(), Arrangement::default(), None);
                default
                    .layout
                    .nodes
                    .iter()
                    .map(|node| Some(point(node.centre().x * by.x, node.centre().y * by.y)))
                    .collect()
            }
        };
        picture.notes = picture.make_notes(typesetter);
        picture.pin(&[]);
        picture
    }

    /// A node's card at any density, for a closer look than the picture's own gives.
    pub fn card_at(&self, node: usize, density: Density, typesetter: Typesetter) -> Card {
        let is_consumed = self
            .diagram
            .edges_from(node)
            .any(|(_, edge)| matches!(edge.kind, LinkKind::Consume | LinkKind::Shovel));
        let prefix = if density == Density::Full { "" } else { &self.shared_prefix };
        Card::new(&self.diagram.nodes[node], density, is_consumed, prefix, typesetter)
    }

    /// Side routes that lead to one node and say the same say it once.
    fn make_labels(&self, typesetter: Typesetter) -> Vec<Option<Label>> {
        let mut said = FxHashSet::default();
        let label = |(edge, members): (&crate::diagram::Edge, &Vec<usize>)| {
            let is_repeat = edge.is_side_route()
                && !said.insert((edge.to, edge.code.clone(), edge.caption().map(|words| words.to_string())));
            Label::new(&self.source, members, self.arrangement.density, &self.shared_prefix, typesetter)
                .filter(|_| !is_repeat)
        };
        self.diagram.edges.iter().zip(&self.folded.edge_members).map(label).collect()
    }

    fn make_graph(&self, typesetter: Typesetter) -> Graph {
        let nodes = self.diagram.nodes.iter().zip(&self.cards);
        let edges = self.diagram.edges.iter().zip(&self.labels).map(|(edge, label)| layout::Edge {
            from: edge.from,
            to: edge.to,
            label: label.as_ref().map(|label| label.size),
            is_side_route: edge.is_side_route(),
            stroke: match edge.kind {
                LinkKind::Publish | LinkKind::Bind | LinkKind::Consume => 0,
                kind => 1 + kind as u8,
            },
        });
        Graph {
            nodes: nodes
                .map(|(node, card)| layout::Node {
                    size: card.size,
                    group: node.group,
                    bevel: path::bevel(node.key.kind),
                    is_source: node.key.kind == NodeKind::Producer,
                })
                .collect(),
            edges: edges.collect(),
            headings: self.headings.iter().map(|lines| typesetter.size(lines, Font::SMALL_NAME)).collect(),
            style: self.arrangement.style(),
        }
    }

    /// Applies the scenario's pins, and one for each node that is being dragged.
    pub fn pin(&mut self, dragged: &[(usize, Point)]) {
        let mut pins = self.pins.clone();
        for &(node, centre) in dragged {
            pins[node] = Some(centre);
        }
        self.layout = self.automatic.pinned(&self.graph, &pins);
        self.tracks = self.layout.routes.iter().map(|route| route.curve.track()).collect();
        self.place_surroundings();
    }

    /// A vhost's border and heading. There are none while `/` is the only vhost.
    pub fn vhosts(&self) -> impl Iterator<Item = (&str, [Item; 2])> {
        let places = self.layout.groups.iter().zip(self.layout.headings(&self.graph));
        self.source.vhosts.iter().zip(places).zip(&self.headings).map(
            |((name, (&border, heading)), lines)| {
                let heading =
                    Text::new("vhost-name", heading, Anchor::Start, Font::SMALL_NAME, lines.clone());
                (name.as_str(), [Item::rect("vhost", border, 14.0), Item::Text(heading)])
            },
        )
    }

    /// An edge's label, where it stands.
    pub fn label(&self, edge: usize) -> Vec<Item> {
        let placed = self.labels[edge].as_ref().zip(self.layout.routes[edge].label);
        placed.map(|(label, place)| label.items(place)).unwrap_or_default()
    }
}
