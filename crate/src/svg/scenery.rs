//! Everything in the picture but the dots, frame by frame.

use std::rc::Rc;

use super::markup::{self, Element};
use super::painter::{self, SvgPainter};
use super::timeline::{Cut, Timeline};
use crate::diagram::Diagram;
use crate::drawing::{Item, Typesetter, edge_line, link_keyword, node_classes, node_id, path};
use crate::frame::{gauges, status};
use crate::layout::{Point, Rect, point};
use crate::picture::{Picture, Room, Subject};
use crate::playback::Playback;
use crate::scenario::LinkKind;

/// A slot drains in this many steps, each of which is an element.
const LEVELS: f64 = 3.0;

/// From bottom to top. The dots pass over the edges, and under all that has words.
#[derive(Default)]
struct Layers {
    ground: Timeline,
    edges: Timeline,
    nodes: Timeline,
    blocks: Timeline,
    signs: Timeline,
    words: Timeline,
}

/// What changes only with the diagram.
#[derive(Default)]
struct Fixed {
    ground: Vec<Element>,
    edges: Vec<Element>,
    cards: Vec<String>,
    labels: Vec<Element>,
}

pub struct Scenery<'a> {
    /// That of the latest diagram.
    pub picture: Picture,
    /// How far that is moved, to stand where the pictures before it stood.
    pub shift: Point,
    /// Around all of the pictures.
    pub bounds: Rect,
    /// Whether none of them has had anything in it.
    pub is_blank: bool,
    fixed: Fixed,
    layers: Layers,
    room: Room,
    typesetter: Typesetter<'a>,
}

impl<'a> Scenery<'a> {
    pub fn new(source: &Rc<Diagram>, room: Room, typesetter: Typesetter<'a>) -> Self {
        let picture = Picture::fitted(
            Subject { source, unfolded: &Default::default(), allows_overview: false, typesetter },
            room,
        );
        let fixed = Fixed::of(&picture);
        let (bounds, is_blank) = (picture.bounds, fixed.is_blank());
        Self {
            picture,
            shift: Point::default(),
            bounds,
            is_blank,
            fixed,
            layers: Layers::default(),
            room,
            typesetter,
        }
    }

    pub fn update(&mut self, source: &Rc<Diagram>) {
        let subject = Subject {
            source,
            unfolded: &Default::default(),
            allows_overview: false,
            typesetter: self.typesetter,
        };
        self.picture = self.picture.updated(subject, self.room);
        self.fixed = Fixed::of(&self.picture);
        self.is_blank &= self.fixed.is_blank();
        let bounds = self.picture.bounds;
        if !self.room.takes_bounds(self.bounds.union(bounds.moved(self.shift))) {
            self.shift = point(self.bounds.centre().x - bounds.centre().x, self.bounds.top - bounds.top);
        }
        self.bounds = self.bounds.union(bounds.moved(self.shift));
    }

    pub fn record(&mut self, frame: usize, playback: &Playback) {
        let Self { picture, fixed, layers, typesetter, .. } = self;
        let (moment, at) = (playback.moment(true), |place: Point| path::translate(place + self.shift));
        let moved = Element::new("g").with(
            "transform",
            &if self.shift == Point::default() { String::new() } else { at(Point::default()) },
        );
        for (layer, elements) in [
            (&mut layers.ground, &fixed.ground),
            (&mut layers.edges, &fixed.edges),
            (&mut layers.words, &fixed.labels),
        ] {
            let layer = layer.show(frame, &moved);
            elements.iter().for_each(|element| _ = layer.show(frame, element));
        }
        let style =
            gauges::Style { is_distant: false, lettered: moment.palette.has_several_keys(), levels: LEVELS };
        for (index, node) in picture.diagram.nodes.iter().enumerate() {
            let (card, corner) = (&picture.cards[index], picture.layout.nodes[index].corner());
            let reading = status::reading(&moment, picture, index);
            let place = Element::new("g").with("transform", &at(corner));
            let group = (place.clone().with("class", &node_classes(node)).with("data-node", &node_id(node)))
                .with("data-state", status::state(&reading).unwrap_or_default());
            let group = layers.nodes.show(frame, &Element { content: fixed.cards[index].clone(), ..group });
            for item in &card.face {
                for text in item.texts() {
                    let Some(figure) = status::figure(&reading, text.role, typesetter.language) else {
                        continue;
                    };
                    let parent = match item {
                        Item::Tag { style, .. } => {
                            group.show(frame, &Element::new("g").with("data-tag", style))
                        }
                        _ => &mut *group,
                    };
                    parent.show(frame, &markup::text(text, &figure));
                }
            }

            let slots = card.slots.placed(corner + self.shift, 1.0);
            let held = SvgPainter::record(|painter| gauges::paint(painter, &moment, node, slots, style));
            held.blocks.iter().for_each(|block| _ = layers.blocks.show(frame, block));
            held.marks.iter().for_each(|sign| _ = layers.signs.show(frame, sign));

            let growth = status::growth(playback.history(), node);
            let badges = status::badges(&reading, growth.as_ref(), picture.badge_rooms[index], *typesetter);
            for (class, badge) in status::BADGE_CLASSES.into_iter().zip(badges) {
                let Some(badge) = badge else { continue };
                let group = layers.words.show(frame, &place.clone().with("class", class));
                // The pill has a parent of its own, so that no later pill is drawn over an earlier text.
                group.show(frame, &Element::new("g")).show(frame, &Element::path("", &badge.pill()));
                group.show(frame, &markup::text(&badge, ""));
            }
        }
    }

    /// What lies under the dots, and what lies over them.
    pub fn markup(&self, cut: &Cut) -> [String; 2] {
        let Layers { ground, edges, nodes, blocks, signs, words } = &self.layers;
        let held = painter::layer(blocks.markup(cut) + &signs.markup(cut)).markup();
        [ground.markup(cut) + &edges.markup(cut), nodes.markup(cut) + &held + &words.markup(cut)]
    }
}

impl Fixed {
    fn of(picture: &Picture) -> Self {
        let vhosts = picture.vhosts().map(|(_, items)| Element::group(markup::items(&items)));
        let notes = (picture.notes.iter())
            .map(|note| Element::group(markup::items(&note.items)).with("data-callout", note.kind.keyword()));
        let cards =
            picture.cards.iter().map(|card| markup::items(&card.outline) + &markup::items(&card.face));
        let mut fixed =
            Self { ground: vhosts.chain(notes).collect(), cards: cards.collect(), ..Self::default() };
        for (index, (edge, route)) in picture.diagram.edges.iter().zip(&picture.layout.routes).enumerate() {
            let group = |content: String| {
                let class = if edge.idle { "edge idle" } else { "edge" };
                Element::group(content).with("class", class).with("data-link", link_keyword(edge.kind))
            };
            let is_pipe = matches!(edge.kind, LinkKind::Shovel | LinkKind::Federation);
            let pipe = is_pipe.then(|| Element::path("reach", &path::curve(&route.curve)).markup());
            fixed.edges.push(group(pipe.unwrap_or_default() + &markup::items(&edge_line(&route.curve))));
            fixed.labels.extend(route.label.map(|_| group(markup::items(&picture.label(index)))));
        }
        fixed
    }

    fn is_blank(&self) -> bool {
        self.cards.is_empty() && self.ground.is_empty()
    }
}
