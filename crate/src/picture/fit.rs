//! Chooses the arrangement that suits the room. Text keeps its size, and detail and direction give way.

use std::rc::Rc;

use super::{Arrangement, MARGIN, Picture, Pins, Subject};
use crate::diagram::{Folded, Folding};
use crate::drawing::Density::{self, Compact, Full, Minimal, OneLine};
use crate::layout::Flow::{self, Down, Right, Wrapped};
use crate::layout::{Edge, Rect, point};
use crate::sort;

/// At this zoom the smallest text is just over 11 px.
pub const LEAST_ZOOM: f64 = 0.925;
/// A figure is not blown up past this to fill its width.
pub const LARGEST_FIGURE_ZOOM: f64 = 1.15;
/// A picture with more nodes than the first number folds each set of as many alike nodes as the second.
const ALWAYS_FOLDED: (usize, usize) = (40, 6);
/// One with more than this may also fold its small sets, where that saves enough.
const FOLDED_IF_NEEDED: (usize, usize) = (16, 3);
/// An overview is made of a picture with more nodes than the first number, and has no more than the second.
const OVERVIEW_NODES: (usize, usize) = (7, 40);
/// A picture that is longer than this many screens gives way to an overview even if that has to be panned too.
const MOST_SCREENS: f64 = 3.0;
/// Past this many nodes, or three times as many edges, only one arrangement is tried.
const MOST_TRIED: usize = 150;
/// A picture that is no taller than this in the default arrangement needs no other.
const COMFORTABLE_HEIGHT: f64 = 760.0;
/// A change that adds or removes more nodes than this makes another topology, which is arranged afresh.
const FEW_NEW_NODES: usize = 2;
/// A chain is wrapped by choice only if it is at least this many nodes long, or has a loop too wide to run downwards.
const LONG_CHAIN: usize = 7;
/// Pinned nodes are drawn together until their edge has this much room beside its label.
const LEAST_GAP: f64 = 18.0;

/// In order of preference, each with a factor on its height that says how much it gives up.
const CHOICES: [(Density, Flow, f64); 12] = [
    (Full, Right, 1.0),
    (Compact, Right, 1.35),
    (Full, Down, 1.3),
    (Full, Wrapped, 1.2),
    (Compact, Down, 1.5),
    (Compact, Wrapped, 1.45),
    (Minimal, Right, 4.0),
    (Minimal, Down, 4.0),
    (Minimal, Wrapped, 4.0),
    (OneLine, Right, 8.0),
    (OneLine, Down, 8.0),
    (OneLine, Wrapped, 8.0),
];

const SHORT_LOOP_FACTOR: f64 = 2.8;

/// What there is to draw in, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    pub width: f64,
    /// Without one, the picture may be as tall as it needs.
    pub height: Option<f64>,
}

impl Room {
    /// The zoom at which `bounds` just fills it.
    pub fn zoom_for(self, bounds: Rect) -> f64 {
        let size = bounds.size();
        (self.width / size.width).min(self.height.map_or(f64::INFINITY, |height| height / size.height))
    }

    /// Whether all of `picture` can be read in it at once.
    pub fn takes(self, picture: &Picture) -> bool {
        self.takes_bounds(picture.bounds)
    }

    pub fn takes_bounds(self, bounds: Rect) -> bool {
        self.zoom_for(bounds) >= LEAST_ZOOM
    }

    fn width_alone(self) -> Self {
        Self { height: None, ..self }
    }
}

impl Picture {
    /// The picture that reads best in `room`. Where none fits whole, it is one that need only be panned downwards.
    pub fn fitted(subject: Subject, room: Room) -> Self {
        if subject.allows_overview && !subject.unfolded.is_empty() {
            let folded = Self::fitted(Subject { unfolded: &Default::default(), ..subject }, room);
            if let Some(overview) = folded.arrangement.folding.filter(|folding| folding.ignores_settings) {
                return Self::best_of(subject, room, &[(Some(overview), 0.0)]);
            }
        }
        let nodes = &subject.source.nodes;
        let alike = |(over, least): (usize, usize)| (nodes.len() > over).then_some(Folding::alike(least));
        let detailed =
            Self::best_of(subject, room, &[(alike(ALWAYS_FOLDED), 0.0), (alike(FOLDED_IF_NEEDED), 3.0)]);
        let needs_overview = subject.allows_overview
            && subject.unfolded.is_empty()
            && !room.takes(&detailed)
            && nodes.len() > OVERVIEW_NODES.0
            && nodes.iter().all(|node| node.pin.is_none());
        if needs_overview { detailed.overview(subject, room) } else { detailed }
    }

    /// This picture folded as little further as lets all of it be read at once.
    fn overview(self, subject: Subject, room: Room) -> Self {
        let (mut drawn, mut smallest) = (self.cards.len(), None);
        for folding in Folding::OVERVIEWS {
            let count = Folded::of(subject.source, Some(folding), subject.unfolded).diagram.nodes.len();
            if count < drawn && (count <= OVERVIEW_NODES.1 || folding.depth == 0) {
                let picture = Self::best_of(subject, room, &[(Some(folding), 0.0)]);
                if room.takes(&picture) {
                    return picture;
                }
                (drawn, smallest) = (count, Some(picture));
            }
        }
        smallest.filter(|_| room.zoom_for(self.bounds) < 1.0 / MOST_SCREENS).unwrap_or(self)
    }

    /// The best picture with any of `foldings`. Each comes with what it gives up, in heights of the room.
    fn best_of(subject: Subject, room: Room, foldings: &[(Option<Folding>, f64)]) -> Self {
        let base = Arrangement { width: (room.width / LEAST_ZOOM - 1.0).floor(), ..Arrangement::default() };
        let (count, is_pinned) =
            (subject.source.nodes.len(), subject.source.nodes.iter().any(|node| node.pin.is_some()));
        let pinned = is_pinned.then(|| Self::new(subject, base, None));
        let pinned = match pinned {
            Some(pinned) if pinned.is_too_large_to_try() || (room.takes(&pinned) && pinned.is_clear()) => {
                return pinned;
            }
            pinned => pinned,
        };
        if let Some(adapted) = pinned.as_ref().and_then(|pinned| pinned.squeezed(subject, room)) {
            return adapted;
        }
        let pins = if is_pinned { Pins::Ignored } else { Pins::Exact };
        let (mut best, mut drawn) = (None::<(f64, Self)>, usize::MAX);
        for &(folding, charge) in foldings {
            let folded = Rc::new(Folded::of(subject.source, folding, subject.unfolded));
            if std::mem::replace(&mut drawn, folded.diagram.nodes.len()) == drawn {
                continue;
            }
            let folding = folding.filter(|_| drawn < count);
            let make = |density, flow, is_packed, is_tight| {
                Self::of_folded(
                    subject,
                    folded.clone(),
                    Arrangement { density, flow, is_packed, is_tight, pins, folding, ..base },
                    None,
                )
            };
            if drawn > MOST_TRIED || folded.diagram.edges.len() > 3 * MOST_TRIED {
                return best.map_or_else(|| make(Compact, Right, true, false), |(_, best)| best);
            }
            let default = make(Full, Right, false, false);
            if best.is_none()
                && room.takes(&default)
                && (room.height.is_some() || default.bounds.size().height <= COMFORTABLE_HEIGHT)
            {
                return default;
            }
            let (is_long, mut has_wide_loop) = (default.columns() >= LONG_CHAIN, false);
            for (density, flow, factor) in CHOICES {
                // A figure gives up the facts on its cards only for lack of width, or to keep a wide loop on one screen.
                let is_short_loop = (density, flow) == (Minimal, Wrapped) && has_wide_loop;
                let has_one_that_fits = best.as_ref().is_some_and(|(_, best)| room.takes(best));
                if room.height.is_none()
                    && ((flow == Wrapped && !is_long && !has_wide_loop)
                        || (density >= Minimal && has_one_that_fits && !is_short_loop))
                {
                    continue;
                }
                let factor = if is_short_loop { SHORT_LOOP_FACTOR } else { factor };
                let picture = make(density, flow, true, room.height.is_some());
                if room.height.is_some() && room.takes(&picture) {
                    let roomy = (density < Minimal).then(|| make(density, flow, true, false));
                    return roomy.filter(|roomy| room.takes(roomy)).unwrap_or(picture);
                }
                let detours = picture.length_upstream();
                has_wide_loop |= detours > 0.0;
                // A window on a picture that is too tall for it should show many nodes, and not much of each.
                let factor = if room.height.is_some() { 1.0 } else { factor };
                let overflow = (picture.bounds.size().width - base.width).max(0.0);
                let cost = (picture.bounds.size().height + detours / 2.0 + picture.length_of_long_wraps())
                    * factor
                    + charge * room.height.unwrap_or(600.0)
                    + 1e6 * overflow;
                best = best.filter(|(least, _)| *least <= cost).or(Some((cost, picture)));
            }
        }
        let best = best.map(|(_, best)| best).unwrap_or_default();
        // Where the picture has to be panned anyway, or loses only height by them, the pins stand.
        let keeps_pins = |pinned: &Self| {
            room.width_alone().takes(pinned) && room.height.is_some() && best.arrangement.folding.is_none()
        };
        pinned.filter(keeps_pins).unwrap_or(best)
    }

    /// The picture of a changed diagram. It keeps this one's arrangement unless that no longer suits the room.
    pub fn updated(&self, subject: Subject, room: Room) -> Self {
        let pins = |diagram: &crate::diagram::Diagram| {
            Vec::from_iter(diagram.nodes.iter().filter_map(|node| node.pin))
        };
        if self.source.nodes.len().abs_diff(subject.source.nodes.len()) > FEW_NEW_NODES
            || pins(&self.source) != pins(subject.source)
        {
            return Self::fitted(subject, room);
        }
        let kept = Self::new(subject, self.arrangement, Some(self));
        let room_needed = if room.takes(self) { room } else { room.width_alone() };
        let is_free = kept.pins.iter().all(Option::is_none);
        let suits = kept.is_too_large_to_try() || (room_needed.takes(&kept) && (is_free || kept.is_clear()));
        if suits { kept } else { Self::fitted(subject, room) }
    }

    /// In a downward picture, the length of the edges that climb past other rows, as those of a wide retry loop do.
    fn length_upstream(&self) -> f64 {
        let nodes = &self.layout.nodes;
        let climbs = |edge: &Edge| {
            let (from, to) = (nodes[edge.from], nodes[edge.to]);
            !edge.is_side_route && nodes.iter().any(|other| to.bottom < other.top && other.bottom < from.top)
        };
        let edges = self.graph.edges.iter().zip(&self.tracks).filter(|_| self.graph.style.is_down());
        edges.filter(|(edge, _)| climbs(edge)).map(|(_, track)| track.length()).sum()
    }

    /// In a wrapped picture, the length of the edges that run down more than a screen to reach their next line.
    fn length_of_long_wraps(&self) -> f64 {
        let edges = self.layout.routes.iter().zip(&self.tracks).filter(|_| self.arrangement.flow == Wrapped);
        let long = edges.filter(|(route, _)| route.curve.bounds().size().height > COMFORTABLE_HEIGHT);
        long.map(|(_, track)| track.length()).sum()
    }

    fn is_too_large_to_try(&self) -> bool {
        self.cards.len() > MOST_TRIED || self.labels.len() > 3 * MOST_TRIED
    }

    fn columns(&self) -> usize {
        let mut lefts: Vec<i64> = self.layout.nodes.iter().map(|node| node.left as i64).collect();
        sort::by_key(&mut lefts, |&left| left);
        lefts.dedup();
        // Separate parts have columns of their own, which make no chain.
        lefts
            .len()
            .min(1 + self.graph.edges.len())
            .min((self.layout.bounds(self.graph.style).size().width / 180.0) as usize)
    }

    /// This pinned picture with smaller cards, drawn together until it fits, if it can still be read then.
    fn squeezed(&self, subject: Subject, room: Room) -> Option<Self> {
        let centres =
            self.layout.nodes.iter().map(|node| Rect::at(node.centre())).reduce(Rect::union)?.size();
        let densities = if room.height.is_some() { &[Full, Compact, Minimal][..] } else { &[Full, Compact] };
        densities.iter().find_map(|&density| {
            let make = |by| {
                Self::of_folded(
                    subject,
                    self.folded.clone(),
                    Arrangement { density, pins: Pins::Scaled(by), ..self.arrangement },
                    None,
                )
            };
            let size = make(point(1.0, 1.0)).bounds.size();
            let share = |has: f64, needs: f64, spread: f64| {
                (1.0 - (needs + 4.0 * MARGIN - has / LEAST_ZOOM).max(0.0) / spread.max(1.0)).max(0.0)
            };
            let by = point(
                share(room.width, size.width, centres.width),
                room.height.map_or(1.0, |height| share(height, size.height, centres.height)),
            );
            Some(make(by))
                .filter(|picture| room.takes(picture) && picture.is_clear() && !picture.is_cramped(self))
        })
    }

    /// Whether the two ends of an edge have come so much closer than in `roomy` that it cannot run straight between them.
    fn is_cramped(&self, roomy: &Self) -> bool {
        let gap = |picture: &Self, edge: &Edge| {
            let [from, to] = [edge.from, edge.to].map(|node| picture.layout.nodes[node]);
            let label = edge.label.unwrap_or_default();
            let across = (to.left - from.right).max(from.left - to.right) - label.width;
            across.max((to.top - from.bottom).max(from.top - to.bottom) - label.height)
        };
        let mut edges = self.graph.edges.iter().zip(&roomy.graph.edges);
        edges.any(|(edge, before)| gap(self, edge) < gap(roomy, before).min(LEAST_GAP) - 0.5)
    }

    /// Whether no text can lie over other text, and each edge can be followed. Pins can spoil that.
    fn is_clear(&self) -> bool {
        let Self { layout, graph, .. } = self;
        let are_apart = |boxes: &[Rect]| {
            boxes
                .iter()
                .enumerate()
                .all(|(index, one)| boxes[..index].iter().all(|other| !other.overlaps(one.grown(-0.5))))
        };
        let can_be_followed =
            graph.edges.iter().zip(&layout.routes).zip(&self.tracks).all(|((edge, route), track)| {
                let is_near = |label: Rect| track.samples(8.0).any(|at| label.grown(16.0).contains(at));
                !layout.is_hidden(edge, route) && route.label.is_none_or(is_near)
            });
        are_apart(&layout.boxes(graph)) && are_apart(&layout.groups) && can_be_followed
    }
}
