//! A link on its way from a handle to another node, or to empty space, where it makes a new one.

use warren::drawing::path;
use warren::layout::{Curve, Point, Rect, point};
use warren::scenario::{LinkKind, NodeKind};
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::adding::{PREVIEW, preview};
use super::arranging::free_spot;
use super::handles::{Handle, side_route};
use super::{is_touched, words};
use crate::stage::Gesture;
use crate::stage::items::{label, shape};
use crate::stage::picture::ShownPicture;
use crate::stage::pointer::Drag;
use crate::stage::scene::Scene;

/// A link ends on a node that is this near.
const REACH: f64 = 14.0;
/// Empty space starts this far from every node.
const ROOM: f64 = 40.0;

pub struct Linking {
    from: usize,
    handle: Handle,
    at: Point,
    /// With no button held, a click on empty space is how people cancel, so a new node is offered here.
    offer: Option<Rect>,
}

impl Linking {
    pub fn dragged(from: usize, handle: Handle, at: Point) -> Self {
        Self { from, handle, at, offer: None }
    }

    pub fn armed(scene: &Scene, from: usize, handle: Handle) -> Self {
        let cards = &scene.picture.layout.nodes;
        let beside = handle.place(cards[from]) + point(PREVIEW.width, 0.0);
        let in_view = point(beside.x.min(scene.framed().right - PREVIEW.width / 2.0), beside.y);
        let offer = free_spot(Rect::around(in_view, PREVIEW), cards);
        Self { from, handle, at: point(offer.left, offer.centre().y), offer: Some(offer) }
    }

    pub fn show_the_offer(&self, scene: &mut Scene) {
        if let Some(offer) = self.offer.filter(|offer| !scene.framed().holds(offer.grown(-REACH))) {
            scene.look(scene.view.including(offer, scene.frame()));
        }
    }

    /// Asks for a new node at the end of the link.
    pub fn extend(&self, scene: &mut Scene) -> Gesture {
        let level = scene.picture.layout.nodes[self.from].centre();
        scene.steady.dropped = Some(if self.offer.is_some() { level } else { self.at });
        let (link, kind) = self.offspring(&scene.picture);
        Gesture::Extend { from: scene.picture.diagram.nodes[self.from].key.clone(), link, kind }
    }

    /// Every node that the link may end on, and what it would be.
    fn targets(&self, picture: &ShownPicture) -> Vec<(usize, LinkKind)> {
        let (nodes, edges) = (&picture.diagram.nodes, &picture.diagram.edges);
        let from = &nodes[self.from].key;
        let is_idle = edges.iter().all(|edge| edge.to != self.from);
        let link = |to: usize| {
            let to = &nodes[to].key;
            match (self.handle, from.kind) {
                (Handle::Side, kind) => side_route(kind).filter(|link| link.joins(from, to)),
                // Nobody means to forward from a consumer that gets nothing yet.
                (_, NodeKind::Consumer) if is_idle && LinkKind::Consume.joins(to, from) => {
                    Some(LinkKind::Consume)
                }
                (_, NodeKind::Consumer) => Some(LinkKind::Forward).filter(|link| link.joins(from, to)),
                _ => LinkKind::between(from, to),
            }
        };
        let others =
            (0..nodes.len()).filter(|&to| to != self.from && !nodes[to].is_missing && nodes[to].count == 1);
        others.filter_map(|to| Some((to, link(to)?))).collect()
    }

    fn aimed_at(&self, picture: &ShownPicture) -> Option<(usize, LinkKind)> {
        self.targets(picture)
            .into_iter()
            .find(|&(to, _)| picture.layout.nodes[to].grown(REACH).contains(self.at))
    }

    /// What empty space gives.
    fn offspring(&self, picture: &ShownPicture) -> (LinkKind, NodeKind) {
        match (picture.diagram.nodes[self.from].key.kind, self.handle) {
            (NodeKind::Producer, _) => (LinkKind::Publish, NodeKind::Exchange),
            (NodeKind::Exchange, Handle::Main) => (LinkKind::Bind, NodeKind::Queue),
            (NodeKind::Exchange, Handle::Side) => (LinkKind::Alternate, NodeKind::Exchange),
            (NodeKind::Queue, Handle::Main) => (LinkKind::Consume, NodeKind::Consumer),
            (NodeKind::Queue, Handle::Side) => (LinkKind::DeadLetter, NodeKind::Queue),
            (NodeKind::Consumer, Handle::Main) => (LinkKind::Forward, NodeKind::Queue),
            (NodeKind::Consumer, Handle::Side) => (LinkKind::Retry, NodeKind::Queue),
        }
    }

    fn asks_for_a_new_node(&self, scene: &Scene) -> bool {
        let is_clear = scene.picture.layout.nodes.iter().all(|place| !place.grown(ROOM).contains(self.at));
        self.offer
            .map_or(is_clear && scene.seen().contains(self.at), |offer| offer.grown(REACH).contains(self.at))
    }

    /// Whether messages would run towards the handle.
    fn is_reversed(&self, picture: &ShownPicture, link: LinkKind) -> bool {
        link == LinkKind::Consume && picture.diagram.nodes[self.from].key.kind == NodeKind::Consumer
    }
}

fn verb(link: LinkKind) -> Phrase {
    match link {
        LinkKind::Publish => words::will_publish(),
        LinkKind::Consume => words::will_consume(),
        LinkKind::DeadLetter => words::will_dead_letter(),
        LinkKind::Alternate => words::will_fall_back(),
        LinkKind::Forward => words::will_forward(),
        LinkKind::Retry => words::will_retry(),
        _ => words::will_bind(),
    }
}

impl Drag for Linking {
    fn move_to(&mut self, _: &mut Scene, at: Point) {
        self.at = at;
    }

    fn finish(&self, scene: &mut Scene) -> Option<Gesture> {
        let picture = &scene.picture;
        let key = |node: usize| picture.diagram.nodes[node].key.clone();
        let Some((to, kind)) = self.aimed_at(picture) else {
            return self.asks_for_a_new_node(scene).then(|| self.extend(scene));
        };
        let (from, to) = if self.is_reversed(picture, kind) { (to, self.from) } else { (self.from, to) };
        Some(Gesture::Connect { kind, from: key(from), to: key(to) })
    }

    fn overlay(&self, scene: &Scene, language: Language) -> Html {
        let (picture, aimed_at) = (&scene.picture, self.aimed_at(&scene.picture));
        let lit = |(to, link): (usize, LinkKind)| {
            let outline =
                path::outline(picture.diagram.nodes[to].key.kind, picture.layout.nodes[to].grown(6.0));
            shape(if aimed_at == Some((to, link)) { "target aimed" } else { "target" }, outline)
        };
        let mut parts: Vec<Html> = self.targets(picture).into_iter().map(lit).collect();
        let is_dropping = aimed_at.is_none() && self.asks_for_a_new_node(scene);
        let new = self.offer.map(Rect::centre).or(is_dropping.then(|| self.at + point(78.0, 0.0)));
        parts.extend(new.map(|centre| preview(self.offspring(picture).1, centre, language)));
        let mut curve = Curve::starting_at(self.handle.place(picture.layout.nodes[self.from]));
        let away = if self.handle == Handle::Main { point(50.0, 0.0) } else { point(0.0, 50.0) };
        curve.bend_to(curve.end() + away, self.at - point(50.0, 0.0), self.at);
        parts.extend([shape("line", path::curve(&curve)), shape("arrow", path::arrowhead(&curve))]);
        if let Some((to, link)) = aimed_at {
            let verb = if self.is_reversed(picture, link) { words::will_consume_from() } else { verb(link) };
            let place = picture.layout.nodes[to];
            parts.push(label("label", point(place.centre().x, place.bottom + 28.0), verb.say(language)));
        }
        parts.into_iter().collect()
    }

    fn prompt(&self, picture: &ShownPicture) -> Option<Phrase> {
        Some(match self.offer {
            None => words::drop_the_link(self.offspring(picture).1.noun()),
            Some(_) if is_touched() => words::tap_the_target(),
            Some(_) => words::choose_the_target(),
        })
    }

    fn offer(&self) -> Option<Point> {
        self.offer.map(Rect::centre)
    }

    fn stops(&self, picture: &ShownPicture) -> Vec<usize> {
        self.targets(picture).into_iter().map(|(node, _)| node).collect()
    }
}
