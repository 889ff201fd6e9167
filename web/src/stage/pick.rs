//! Finds the message under the pointer. It is on the canvas, which takes no events.

use std::rc::Rc;

use warren::broker::{Message, MessageId};
use warren::explain::latest_loss;
use yew::prelude::*;

use super::part::Part;
use super::picture::ShownPicture;
use super::ring::{dots, slots};
use super::scene::Scene;
use crate::player::Player;

/// Screen pixels by which a press may miss a dot: fewer where it would otherwise select something else.
const REACH: f64 = 22.0;
const CLOSE_REACH: f64 = 13.0;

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
