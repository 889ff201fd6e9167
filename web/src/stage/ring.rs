//! Where each message is drawn, and the ring around the one that is selected.

use warren::broker::MessageId;
use warren::frame::dots::place;
use warren::frame::{Ink, Painter};
use warren::layout::{Point, Rect, point};
use warren::playback::{Flight, Held};

use super::level_of_detail::Detail;
use super::picture::ShownPicture;
use crate::player::Moment;

/// The messages in flight, and where each is drawn.
pub fn dots<'a>(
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
pub fn slots(
    moment: &Moment,
    picture: &ShownPicture,
    node: usize,
) -> impl Iterator<Item = (Held, Rect)> + use<> {
    let (places, node) = (Vec::from_iter(picture.slots(node).iter()), &picture.diagram.nodes[node]);
    moment.held(node, places.len()).into_iter().zip(places)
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
