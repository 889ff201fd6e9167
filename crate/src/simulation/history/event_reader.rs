//! Reads a run's events by replaying it with tracing on, since events are never stored.

use std::rc::Rc;

use super::{History, Point, Replay};
use crate::broker::{Event, MessageId};
use crate::simulation::Simulation;

/// Reads the events of a history without moving it, and can resume when more has been played.
pub struct EventReader {
    replay: Replay,
}

impl History {
    /// Starts shortly before `reached` first holds, or at the start if it always did. Once true, `reached`
    /// must stay true, as "more than 3 were dropped" does.
    pub fn read_events_from(&self, reached: impl Fn(&Simulation) -> bool) -> EventReader {
        let present = self.present.point();
        let is_early = |replay: &Replay| replay.point() <= present && !reached(replay.simulation());
        let mut replay = self.resume(self.checkpoints.last_where(is_early));
        replay.set_tracing(true);
        EventReader { replay }
    }

    /// Starts shortly before `message` is published.
    pub fn read_events_of(&self, message: MessageId) -> EventReader {
        self.read_events_from(|simulation| simulation.broker().next_message_id() > message)
    }

    /// The last event that is `wanted` in the step that makes `reached` true, if that comes before `goal`.
    pub fn find_event(
        &self,
        goal: Point,
        reached: impl Fn(&Simulation) -> bool,
        wanted: impl Fn(&Event) -> bool,
    ) -> Option<Event> {
        let mut event_reader = self.read_events_from(&reached);
        let mut found = None;
        event_reader.run(goal, |simulation, events| {
            if reached(simulation) {
                found = events.iter().rfind(|event| wanted(event)).cloned();
            }
            !reached(simulation)
        });
        found
    }
}

impl EventReader {
    pub fn simulation(&self) -> &Simulation {
        self.replay.simulation()
    }

    pub fn point(&self) -> Point {
        self.replay.point()
    }

    /// Whether this reader can still reach `goal`. It cannot if it is past `goal`, or if `history` has been edited,
    /// acted on or replaced.
    pub fn can_reach(&self, history: &History, goal: Point) -> bool {
        Rc::ptr_eq(&self.replay.log, &history.present.log) && self.point() <= goal
    }

    /// Gives `visit` the events of each step that has any, with the run as that step left it, until
    /// `visit` answers false. Returns whether it came to `goal` instead.
    pub fn run(&mut self, goal: Point, mut visit: impl FnMut(&Simulation, &[Event]) -> bool) -> bool {
        let mut events = Vec::new();
        while self.replay.step(goal) {
            events.extend(self.replay.drain_events());
            if !events.is_empty() && !visit(self.replay.simulation(), &events) {
                return false;
            }
            events.clear();
        }
        true
    }
}
