//! Draws a very busy run from samples of it.
//!
//! The lookahead plays every step a second time and traces it, though only a few thousand dots can be drawn. In a busy
//! run the lookahead therefore rests, and the first steps of each frame of the shown run are traced instead. Dots then
//! follow their events and do not lead up to them, which cannot be seen in a stream. Counts are never sampled.

use crate::simulation::Simulation;
use crate::time::Micros;

use super::journey::LEAD_HOPS;
use super::places::Places;
use super::tracer::Tracing;
use super::{PauseOn, Playback};

/// A run is busy at this many copies in the time of one hop, which is about 50,000 a second on the screen.
const BUSY_COPIES: f64 = 36_000.0;
/// The rate is measured over windows of at least this share of a hop.
const WINDOW_HOPS: f64 = 1.0 / 16.0;
/// A single burst fills one window and must not start the sampling.
const WINDOWS_TO_START: u32 = 3;
/// Going back to the lookahead clones the run, so a short lull must not do it.
const WINDOWS_TO_STOP: u32 = 16;
const TRACED_STEPS: u64 = 400;
/// One step may move a whole backlog, and so have far more events than can be drawn.
const MOST_EVENTS: usize = 10_000;
/// The steps that are played between checks of the frame's budget.
const SLICE: u64 = 256;

/// Measures how busy the run is, and decides whether it is sampled.
#[derive(Default)]
pub struct Sampling {
    pub is_on: bool,
    /// The time at which the present window began, and how many copies had been made by then.
    window: Option<(Micros, u64)>,
    /// How many windows in a row have called for the other mode.
    streak: u32,
}

impl Sampling {
    /// Whether the run has been busy, or quiet, for long enough to change modes.
    fn is_change_due(&mut self, simulation: &Simulation, hop: f64) -> bool {
        let (now, copies) = (simulation.now(), simulation.broker().counters().copies);
        let (since, copies_before) = *self.window.get_or_insert((now, copies));
        let hops = now.saturating_sub(since) as f64 / hop;
        if hops >= WINDOW_HOPS {
            let rate = copies.saturating_sub(copies_before) as f64 / hops;
            let wants_change = if self.is_on { rate < BUSY_COPIES / 2.0 } else { rate > BUSY_COPIES };
            self.streak = if wants_change { self.streak + 1 } else { 0 };
            self.window = Some((now, copies));
        }
        self.streak >= if self.is_on { WINDOWS_TO_STOP } else { WINDOWS_TO_START }
    }
}

impl Playback {
    #[cfg(test)]
    pub fn is_sampling(&self) -> bool {
        self.sampling.is_on
    }

    /// Starts sampling if the lookahead finds the run busy. Breakpoints need every event, so they rule it out.
    pub(super) fn sample_if_busy(&mut self) {
        let may_sample = self.breakpoints.on == PauseOn::default() && self.lookahead_stop_reason().is_none();
        if may_sample && self.sampling.is_change_due(self.lookahead.simulation(), self.hop()) {
            self.sampling = Sampling { is_on: true, ..Sampling::default() };
            self.lookahead_is_moving = true;
            // The time before zero only shows the first messages leaving, and sampled dots leave after their events.
            self.now = self.now.max(0.0);
        }
    }

    /// Does what [`Self::advance`] does, without the lookahead.
    pub(super) fn advance_sampled(&mut self, target: f64, spent: impl Fn() -> f64) -> bool {
        let (hop, goal) = (self.hop(), target as Micros);
        self.trace_sample(goal);
        let mut arrived = self.history.advance_within(goal, SLICE);
        while !arrived && spent() <= 1.0 {
            arrived = self.history.advance_within(goal, SLICE);
        }
        let is_at_target = arrived && self.history.simulation().stop_reason().is_none();
        self.now = if is_at_target { target } else { self.history.now() as f64 };
        if self.sampling.is_change_due(self.history.simulation(), hop) {
            self.restart_lookahead();
        }
        self.follow_edits();
        self.flights.forget_landed(self.now, hop);
        arrived
    }

    fn trace_sample(&mut self, goal: Micros) {
        let hop = self.hop();
        let delay = (LEAD_HOPS * hop) as Micros;
        let first = self.history.now().saturating_add(delay);
        let mut events: Vec<_> = self.history.advance_traced(goal, TRACED_STEPS).take(MOST_EVENTS).collect();
        events.iter_mut().for_each(|event| event.at = event.at.saturating_add(delay));
        let places =
            Places { simulation: self.history.simulation(), diagram: &self.diagram, known: &mut self.known };
        self.tracer.lose_track();
        self.tracer.follow(
            &events,
            &mut Tracing { places, palette: &self.palette, flights: &mut self.flights, hop },
        );
        self.flights.mark_as_streams_from(first as f64);
    }
}
