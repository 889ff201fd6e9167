//! A link on its way from a handle to another node, or to empty space, where it makes a new one.

use warren::scenario::{LinkKind, NodeKind};
use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::adding::preview;
use super::handles::{Handle, side_route};
use super::words;
use crate::layout::{Curve, Point, point};
use crate::stage::node::{label, shape};
use crate::stage::pointer::Drag;
use crate::stage::scene::{Picture, Scene};
use crate::stage::{Gesture, svg};

/// A link ends on a node that is this near.
const REACH: f64 = 14.0;
/// Empty space starts this far from every node.
const ROOM: f64 = 40.0;

pub struct Linking {
    from: usize,
    handle: Handle,
    at: Point,
    /// With no button held, a click on empty space is how people cancel.
    dragged: bool,
}

impl Linking {
    pub fn dragged(from: usize, handle: Handle, at: Point) -> Self {
        Self { from, handle, at, dragged: true }
    }

    pub fn armed(picture: &Picture, from: usize, handle: Handle) -> Self {
        Self {
            from,
            handle,
            at: handle.place(picture.layout.nodes[from]) + point(60.0, 30.0),
            dragged: false,
        }
    }

    /// Every node that the link may end on, and what it would be.
    fn targets(&self, picture: &Picture) -> Vec<(usize, LinkKind)> {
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
        let others = (0..nodes.len()).filter(|&to| to != self.from && !nodes[to].ghost);
        others.filter_map(|to| Some((to, link(to)?))).collect()
    }

    fn aimed_at(&self, picture: &Picture) -> Option<(usize, LinkKind)> {
        self.targets(picture)
            .into_iter()
            .find(|&(to, _)| picture.layout.nodes[to].grown(REACH).contains(self.at))
    }

    /// What empty space gives.
    fn offspring(&self, picture: &Picture) -> (LinkKind, NodeKind) {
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

    fn is_over_empty_space(&self, scene: &Scene) -> bool {
        let is_clear = scene.picture.layout.nodes.iter().all(|place| !place.grown(ROOM).contains(self.at));
        self.dragged && is_clear && scene.seen().contains(self.at)
    }

    /// Whether messages would run towards the handle.
    fn is_reversed(&self, picture: &Picture, link: LinkKind) -> bool {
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
            let (link, kind) = self.offspring(picture);
            return self.is_over_empty_space(scene).then(|| Gesture::Extend {
                from: key(self.from),
                link,
                kind,
            });
        };
        let (from, to) = if self.is_reversed(picture, kind) { (to, self.from) } else { (self.from, to) };
        Some(Gesture::Connect { kind, from: key(from), to: key(to) })
    }

    fn overlay(&self, scene: &Scene, language: Language) -> Html {
        let (picture, aimed_at) = (&scene.picture, self.aimed_at(&scene.picture));
        let lit = |(to, link): (usize, LinkKind)| {
            let outline =
                svg::outline(picture.diagram.nodes[to].key.kind, picture.layout.nodes[to].grown(6.0));
            shape(if aimed_at == Some((to, link)) { "target aimed" } else { "target" }, outline)
        };
        let mut parts: Vec<Html> = self.targets(picture).into_iter().map(lit).collect();
        let mut curve = Curve::starting_at(self.handle.place(picture.layout.nodes[self.from]));
        let away = if self.handle == Handle::Main { point(50.0, 0.0) } else { point(0.0, 50.0) };
        curve.bend_to(curve.end() + away, self.at - point(50.0, 0.0), self.at);
        parts.extend([shape("line", svg::curve(&curve)), shape("arrow", svg::arrowhead(&curve))]);
        if let Some((to, link)) = aimed_at {
            let verb = if self.is_reversed(picture, link) { words::will_consume_from() } else { verb(link) };
            let place = picture.layout.nodes[to];
            parts.push(label(
                classes!("label"),
                point(place.centre().x, place.bottom + 28.0),
                verb.say(language).into(),
            ));
        } else if self.is_over_empty_space(scene) {
            parts.push(preview(self.offspring(picture).1, self.at + point(78.0, 0.0), language));
        }
        parts.into_iter().collect()
    }

    fn prompt(&self, picture: &Picture) -> Option<Phrase> {
        Some(match self.dragged {
            true => words::drop_the_link(self.offspring(picture).1.noun()),
            false if self.targets(picture).is_empty() => words::nothing_to_link_to(),
            false => words::choose_the_target(),
        })
    }

    fn stops(&self, picture: &Picture) -> Vec<usize> {
        self.targets(picture).into_iter().map(|(node, _)| node).collect()
    }
}
