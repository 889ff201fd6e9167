//! The clone of the run that goes ahead of the picture, to find what is about to arrive.

use crate::simulation::{Change, Point, StopReason};

use super::places::{Known, Places};
use super::tracer::{Tracer, Tracing};
use super::{Playback, SLICE};

/// The lookahead's share of a frame's budget.
const SHARE: f64 = 0.65;
/// The most events of one slice that are drawn. Only a step that moves a whole backlog has more, and their dots would
/// fall on each other.
const MOST_DRAWN: usize = 100_000;

impl Playback {
    /// False when the lookahead's last turn was all spent within one instant.
    pub fn lookahead_is_moving(&self) -> bool {
        self.lookahead_is_moving
    }

    pub(super) fn lookahead_stop_reason(&self) -> Option<&StopReason> {
        self.lookahead.simulation().stop_reason()
    }

    /// The lookahead waits at an edit, since what lies beyond may not be in the diagram.
    pub(super) fn lookahead_limit(&self) -> Point {
        let edit = self.lookahead.ahead().iter().find(|ahead| matches!(ahead.change, Change::Edit(_)));
        edit.map_or(Point::END, |edit| edit.point)
    }

    /// Clones the lookahead from the present again, because the future that it has seen may no longer come.
    pub(super) fn restart_lookahead(&mut self) {
        self.lookahead = self.history.present().clone();
        self.sampling = Default::default();
        self.breakpoints.forget();
        self.lookahead.set_tracing(true);
        self.flights.forget_after(self.now);
        (self.tracer, self.known) = (Tracer::joining(self.history.simulation()), Known::default());
    }

    /// Makes flights of what happens up to `goal`. Returns whether it got there within its share of the budget.
    pub(super) fn look_ahead_until(&mut self, goal: Point, spent: impl Fn() -> f64) -> bool {
        let hop = self.hop();
        loop {
            let arrived = self.lookahead.advance_towards(goal, SLICE);
            let mut events = Vec::new();
            for event in self.lookahead.drain_events() {
                self.breakpoints.look_at(&event, self.now);
                if events.len() < MOST_DRAWN {
                    events.push(event);
                }
            }
            let places = Places {
                simulation: self.lookahead.simulation(),
                diagram: &self.diagram,
                known: &mut self.known,
            };
            self.tracer.follow(
                &events,
                &mut Tracing { places, palette: &self.palette, flights: &mut self.flights, hop },
            );
            if events.len() == MOST_DRAWN {
                self.tracer.lose_track();
            }
            if arrived || spent() > SHARE {
                return arrived;
            }
        }
    }
}
