//! Drops and dead letters: counting them, finding one, and showing it.

use warren::broker::{Counters, DropReason, Event, EventKind, Place};
use warren::simulation::words::{death_reason, drop_reason};
use warren::simulation::{History, Point, Simulation};
use warren::text::{Language, Phrase};

use super::words;
use crate::app::parts::node_name;
use crate::player::Player;

/// A kind of mishap, anywhere or at one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LossKind {
    Drop(Option<DropReason>, Option<Place>),
    DeadLetter(Option<Place>),
}

impl LossKind {
    fn count(self, simulation: &Simulation) -> u64 {
        let (Self::Drop(_, place) | Self::DeadLetter(place)) = self;
        let Some(counters) = counters_at(simulation, place) else { return 0 };
        match self {
            Self::Drop(Some(reason), _) => counters.dropped_for(reason),
            Self::Drop(None, _) => counters.dropped(),
            Self::DeadLetter(_) => counters.dead_lettered,
        }
    }

    fn is(self, event: &Event) -> bool {
        match (self, &event.kind) {
            (Self::Drop(why, at), EventKind::Dropped { reason, place, .. }) => {
                why.is_none_or(|why| why == *reason) && at.is_none_or(|at| at == *place)
            }
            (Self::DeadLetter(at), EventKind::DeadLettered { queue, .. }) => {
                at.is_none_or(|at| at == Place::Queue(*queue))
            }
            _ => false,
        }
    }

    /// Counted from 1.
    pub fn nth(self, history: &History, number: u64) -> Option<Event> {
        let reached = |simulation: &Simulation| self.count(simulation) >= number;
        history.find_event(Point::after(history.end()), reached, |event| self.is(event))
    }
}

/// `None` before the place was made.
fn counters_at(simulation: &Simulation, place: Option<Place>) -> Option<&Counters> {
    place.map_or(Some(simulation.broker().counters()), |place| simulation.broker().counters_at(place))
}

/// Pauses at the moment of `event`, with its message selected.
pub fn show(player: &Player, event: &Event) {
    player.pause_at(event.at);
    player.select_message(Some(event.message));
}

/// Whatever is done by hand or by an `at` line comes from a client that has no node.
pub fn place_name(simulation: &Simulation, place: Place, language: Language) -> String {
    let node = simulation.node_at(place);
    node.map_or_else(|| words::operator().say(language), |node| node_name(&node, language))
}

pub fn describe(simulation: &Simulation, event: &Event, language: Language) -> Option<Phrase> {
    let name = |place| place_name(simulation, place, language);
    match event.kind {
        EventKind::Dropped { place, reason, .. } => {
            Some(words::paused_on_drop(name(place), drop_reason(reason)))
        }
        EventKind::DeadLettered { queue, reason, .. } => {
            Some(words::paused_on_dead_letter(name(Place::Queue(queue)), death_reason(reason)))
        }
        _ => None,
    }
}
