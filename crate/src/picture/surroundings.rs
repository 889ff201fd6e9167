//! What stands around the nodes: callouts, and the room for badges.

use super::{MARGIN, Picture, words};
use crate::drawing::{BadgeRoom, Bubble, Density, Item, Typesetter, path};
use crate::layout::{ARROW_LENGTH, Rect, Route, point, size};

const GAP: f64 = 10.0;
const WIDEST_BESIDE: f64 = 320.0;
/// A note about the whole scenario runs along the top of the picture.
const WIDEST_ALONE: f64 = 720.0;
/// Badges spread past their card up to this width, where nothing is in the way.
const WIDEST_BADGE: f64 = 250.0;
/// In a picture of more boxes than this, badges keep to the width of their card.
const MOST_BOXES: usize = 600;

#[derive(Clone, Copy, PartialEq)]
pub enum NoteKind {
    Note,
    Refusal,
    SharedPrefix,
}

impl NoteKind {
    /// The `data-callout` by which the style sheet knows it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Refusal => "refusal",
            Self::SharedPrefix => "prefix",
        }
    }
}

/// A callout, or the line that spells out the shared prefix.
pub struct Note {
    pub kind: NoteKind,
    node: Option<usize>,
    beside: Bubble,
    /// For when there is no room beside its node. It then stands under the picture, and names the node.
    apart: Bubble,
    pub items: Vec<Item>,
}

impl Picture {
    pub(super) fn make_notes(&self, typesetter: Typesetter) -> Vec<Note> {
        let widest = self.arrangement.width - 2.0 * MARGIN;
        let note = |kind, node: Option<usize>, said: &str, quote: &str| {
            let about = node.map(|node| {
                typesetter.say(&words::about(self.diagram.nodes[node].name_in(typesetter.language)))
            });
            let paragraphs =
                [("about", about.as_deref().unwrap_or_default()), ("said", said), ("quote", quote)];
            let beside = node
                .map(|_| Bubble::new(&paragraphs[1..], widest.min(WIDEST_BESIDE), typesetter))
                .unwrap_or_default();
            Note {
                kind,
                node,
                beside,
                apart: Bubble::new(&paragraphs, widest.min(WIDEST_ALONE), typesetter),
                items: Vec::new(),
            }
        };
        let says_all = self.arrangement.density < Density::OneLine;
        let shown = self.diagram.callouts.iter().filter(|callout| says_all || !callout.is_consequence);
        let callouts = shown.map(|callout| {
            let kind = if callout.quote.is_some() { NoteKind::Refusal } else { NoteKind::Note };
            note(
                kind,
                callout.node,
                &typesetter.say(&callout.said),
                callout.quote.as_deref().filter(|_| says_all).unwrap_or_default(),
            )
        });
        let prefix = (!self.shared_prefix.is_empty()).then(|| {
            note(
                NoteKind::SharedPrefix,
                None,
                &typesetter.say(&words::shared_prefix(&self.shared_prefix)),
                "",
            )
        });
        callouts.chain(prefix).collect()
    }

    pub(super) fn place_surroundings(&mut self) {
        let Self { layout, graph, tracks, notes, .. } = self;
        let (mut whole, mut taken) = (layout.bounds(graph.style), layout.boxes(graph));
        let widest = self.arrangement.width - 2.0 * MARGIN;
        let mut apart = Vec::new();
        for note in notes {
            let spot = note.node.and_then(|node| {
                // It may lie inside a vhost's border or outside, but not across it.
                let is_allowed = |spot: Rect| {
                    whole.union(spot).size().width <= widest.max(whole.size().width)
                        && layout.groups.iter().all(|group| group.holds(spot) || !group.overlaps(spot))
                };
                layout.room_beside(layout.nodes[node], note.beside.size, tracks, &taken, &is_allowed)
            });
            match spot {
                Some(spot) => {
                    note.items = note.beside.items(spot, note.node.map(|node| layout.nodes[node]));
                    whole = whole.union(spot);
                    taken.push(spot);
                }
                None => apart.push(note),
            }
        }
        let (above, below): (Vec<_>, Vec<_>) = apart.into_iter().partition(|note| note.node.is_none());
        for note in above.into_iter().rev().chain(below) {
            let y = match note.node {
                None => whole.top - GAP - note.apart.size.height / 2.0,
                Some(_) => whole.bottom + GAP + note.apart.size.height / 2.0,
            };
            let spot = Rect::around(point(whole.centre().x, y), note.apart.size);
            note.items = note.apart.items(spot, None);
            whole = whole.union(spot);
        }
        whole = whole.union(Rect::around(whole.centre(), size(WIDEST_BADGE.min(widest), 0.0)));
        let arrowheads = if taken.len() > MOST_BOXES { Vec::new() } else { self.arrowheads() };
        for (node, &card) in self.layout.nodes.iter().enumerate().take_while(|_| !arrowheads.is_empty()) {
            let room = self.graph.style.badge_room(card);
            let away = if self.graph.style.is_down() { ARROW_LENGTH } else { -ARROW_LENGTH };
            let moved = room.moved(point(0.0, away));
            let is_over = |room: Rect, other: &Rect| other.overlaps(room.grown(-0.5));
            if arrowheads.iter().any(|arrowhead| is_over(room, arrowhead))
                && taken.iter().enumerate().all(|(index, other)| index == node || !is_over(moved, other))
            {
                taken[node] = card.union(moved);
                whole = whole.union(moved);
            }
        }
        taken.extend(arrowheads);
        self.badge_rooms = (0..self.cards.len()).map(|node| self.badge_room(node, &taken, whole)).collect();
        self.bounds = whole.grown(MARGIN);
    }

    /// The box around each edge's arrowhead.
    pub fn arrowheads(&self) -> Vec<Rect> {
        let around = |route: &Route| {
            path::arrowhead_corners(&route.curve).map(Rect::at).into_iter().reduce(Rect::union)
        };
        self.layout.routes.iter().filter_map(around).collect()
    }

    /// `taken` starts with the nodes, each with the room for its badges at the far side. Two cards share the room between their badges equally.
    fn badge_room(&self, node: usize, taken: &[Rect], whole: Rect) -> BadgeRoom {
        let card = self.layout.nodes[node];
        let room = self.graph.style.badge_room(card);
        let away = if self.graph.style.is_down() {
            taken[node].bottom - room.bottom
        } else {
            taken[node].top - room.top
        };
        let own = room.moved(point(0.0, away));
        let spread = if taken.len() > MOST_BOXES { 0.0 } else { (WIDEST_BADGE - card.size().width).max(0.0) };
        let within =
            self.layout.groups.get(self.graph.nodes[node].group).map_or(whole, |group| group.grown(-3.0));
        let mut area = Rect {
            left: (own.left - spread).max(within.left),
            right: (own.right + spread).min(within.right),
            ..own
        };
        for (index, other) in taken.iter().enumerate().take_while(|_| spread > 0.0) {
            if index != node && other.top < own.bottom - 0.5 && own.top < other.bottom - 0.5 {
                let share = if index < self.cards.len() { 0.5 } else { 1.0 };
                if other.centre().x < own.centre().x {
                    area.left = area.left.max(own.left - ((own.left - other.right) * share - 1.0).max(0.0));
                } else {
                    area.right =
                        area.right.min(own.right + ((other.left - own.right) * share - 1.0).max(0.0));
                }
            }
        }
        BadgeRoom { area: area.moved(card.corner() * -1.0), centre: card.size().width / 2.0 }
    }
}
