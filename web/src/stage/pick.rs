//! Finds the message under the pointer, and rings the selected one. Both are on the canvas, which takes no events.

use std::rc::Rc;

use warren::broker::{Message, MessageId};
use warren::explain::latest_loss;
use warren::frame::dots::place;
use warren::frame::{Ink, Painter};
use warren::layout::{Point, Rect, point};
use warren::playback::{Flight, Held};
use yew::prelude::*;

use super::drawing::Part;
use super::level_of_detail::Detail;
use super::picture::ShownPicture;
use super::scene::Scene;
use crate::player::{Moment, Player};

/// Screen pixels by which a press may miss a dot: fewer where it would otherwise select something else.
const REACH: f64 = 22.0;
const CLOSE_REACH: f64 = 13.0;

/// The messages in flight, and where each is drawn.
fn dots<'a>(
    moment: &'a Moment,
    picture: &'a ShownPicture,
    reduces_motion: bool,
) -> impl Iterator<Item = (&'a Flight, Point)> {
    let flying = moment
        .flights
        .begun(moment.now, moment.hop)
        .filter(move |flight| reduces_motion || moment.now < flight.end);
    flying.filter_map(move |flight| Some((flight, place(flight, picture, moment.now, reduces_motion)?)))
}

/// The messages in a node's slots, and where each is drawn.
fn slots(moment: &Moment, picture: &ShownPicture, node: usize) -> impl Iterator<Item = (Held, Rect)> + use<> {
    let (places, node) = (Vec::from_iter(picture.slots(node).iter()), &picture.diagram.nodes[node]);
    moment.held(node, places.len()).into_iter().zip(places)
}

/// The message under the pointer, with its content if the picture knows that.
pub fn message_under(
    event: &MouseEvent,
    scene: &Scene,
    player: &Player,
) -> Option<(MessageId, Option<Rc<Message>>)> {
    let (at, picture) = (scene.view.to_picture(scene.locate(event)), &scene.picture);
    player.view(|moment| {
        let reach = match Part::under(event) {
            _ if !Rc::ptr_eq(moment.diagram, &picture.source) => return None,
            Some(Part::Node(node)) if picture.layout.nodes[node].contains(at) => {
                return slots(moment, picture, node)
                    .find(|(_, slot)| slot.grown(1.5).contains(at))
                    .map(|(held, _)| (held.message, Some(held.content)));
            }
            Some(Part::Edge(_)) if !moment.playing => CLOSE_REACH,
            Some(Part::Node(_)) => CLOSE_REACH,
            _ => REACH,
        };
        let distances = dots(moment, picture, scene.reduces_motion)
            .map(|(flight, dot)| (flight, (dot - at).length() * scene.view.zoom));
        distances
            .filter(|(_, distance)| *distance < reach)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(flight, _)| (flight.message, flight.content.clone()))
    })
}

/// The latest message that a tally of drops counts, if the event is on one.
pub fn loss_under(event: &Event, picture: &ShownPicture, player: &Player) -> Option<MessageId> {
    event.target_dyn_into::<web_sys::Element>()?.closest(".tally").ok()??;
    let Part::Node(node) = Part::under(event)? else { return None };
    let mut members =
        picture.folded.node_members.get(node)?.iter().map(|&member| &picture.source.nodes[member]);
    let loser = members.find(|node| player.view(|moment| !moment.reading(node).losses.is_empty()))?;
    player.history(|history| latest_loss(history, &loser.key))
}

pub fn ring(
    painter: &mut impl Painter,
    moment: &Moment,
    picture: &ShownPicture,
    selected: MessageId,
    reduces_motion: bool,
) {
    let painter = painter.set_ink(Ink::TEXT, 1.0);
    for (_, at) in dots(moment, picture, reduces_motion).filter(|(flight, _)| flight.message == selected) {
        painter.ring(at, 13.0, 2.5);
    }
    let drawn = (0..picture.diagram.nodes.len()).filter(|&node| picture.detail(node) != Detail::Outline);
    let held = drawn.flat_map(|node| slots(moment, picture, node));
    for (_, slot) in held.filter(|(held, _)| held.message == selected) {
        let Rect { left, top, right, bottom } = slot.grown(2.0);
        painter.line(
            &[
                point(left, top),
                point(right, top),
                point(right, bottom),
                point(left, bottom),
                point(left, top),
            ],
            2.5,
        );
    }
}
