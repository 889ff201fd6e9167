//! The run as the picture shows it. No DOM and no wall clock.
//!
//! Routing takes no time, yet a dot must arrive just as a count rises. So there are two simulations:
//! the *shown* one is the truth at the picture's time, and a *scout* clone runs a little ahead, only
//! to tell which messages are about to arrive. Nothing that the picture does can change a result.

use std::rc::Rc;

use warren::scenario::{Action, Scenario};
use warren::simulation::Simulation;
use warren::time::Micros;

use super::flights::Flights;
use super::journey::LEAD_HOPS;
use super::palette::Palette;
use super::places::{Known, Places};
use super::tracer::{Tracer, Tracing};
use crate::diagram::Diagram;

/// The real microseconds that a message takes along one edge. Not a round number, so that the dots
/// of steady producers seldom fall on each other.
const HOP: f64 = 730_000.0;
/// A delivery is cut short by the flight after it, so the scout must see that one before the delivery starts.
const HORIZON_HOPS: f64 = LEAD_HOPS + 1.0;
/// Work done between looks at the frame's budget.
const SLICE: u64 = 256;

/// Everything that is needed to draw one frame. Times are virtual microseconds.
pub struct Moment<'a> {
    /// Starts below zero, so that the first messages are seen leaving.
    pub now: f64,
    pub hop: f64,
    pub playing: bool,
    pub simulation: &'a Simulation,
    pub diagram: &'a Rc<Diagram>,
    pub flights: &'a Flights,
    pub palette: &'a Palette,
}

pub struct Reel {
    diagram: Rc<Diagram>,
    shown: Simulation,
    scout: Simulation,
    scout_is_moving: bool,
    tracer: Tracer,
    known: Known,
    flights: Flights,
    palette: Palette,
    now: f64,
    speed: f64,
}

impl Reel {
    pub fn new(scenario: Rc<Scenario>, speed: f64) -> Self {
        let shown = Simulation::new(scenario);
        let mut reel = Self {
            diagram: Rc::new(Diagram::of(&shown)),
            scout: shown.clone(),
            shown,
            scout_is_moving: true,
            tracer: Tracer::default(),
            known: Known::default(),
            flights: Flights::default(),
            palette: Palette::default(),
            now: -LEAD_HOPS * HOP * speed,
            speed,
        };
        reel.scout.set_tracing(true);
        reel
    }

    pub fn moment(&self, playing: bool) -> Moment<'_> {
        let Self { shown: simulation, diagram, flights, palette, .. } = self;
        Moment { now: self.now, hop: self.hop(), playing, simulation, diagram, flights, palette }
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// False when the scout's last turn was all spent within one instant.
    pub fn scout_is_moving(&self) -> bool {
        self.scout_is_moving
    }

    fn hop(&self) -> f64 {
        HOP * self.speed
    }

    pub fn update(&mut self, scenario: Rc<Scenario>) {
        self.palette.keep_for(&scenario);
        self.shown.update(scenario);
        let diagram = Rc::new(Diagram::of(&self.shown));
        self.send_scout();
        self.flights.redraw(&self.diagram, &diagram);
        self.diagram = diagram;
    }

    /// A message published by hand sets off now, and so reaches the broker one lead later.
    pub fn act(&mut self, action: Action) {
        let lead = if matches!(action, Action::Publish { .. }) { LEAD_HOPS * self.hop() } else { 0.0 };
        self.shown.schedule((self.now + lead) as Micros, action);
        self.send_scout();
    }

    pub fn set_speed(&mut self, speed: f64) {
        let factor = speed / std::mem::replace(&mut self.speed, speed);
        if self.now < 0.0 {
            self.now *= factor;
        }
        self.send_scout();
        self.flights.stretch(self.now, factor);
    }

    /// The future has changed: forget it, and look again.
    fn send_scout(&mut self) {
        self.scout = self.shown.clone();
        self.scout.set_tracing(true);
        self.flights.forget_after(self.now);
        (self.tracer, self.known) = (Tracer::joining(&self.shown), Known::default());
    }

    /// The picture's time, and the time that a step ends at. With no event left, the last flights land.
    pub fn next_step(&self) -> (f64, f64) {
        (
            self.now,
            self.shown.next_event_time().map_or(self.now + self.hop(), |time| (time as f64).max(self.now)),
        )
    }

    /// Moves the picture towards `target` until `spent`, the share of the budget used, reaches 1.
    /// Returns whether it got there.
    pub fn advance(&mut self, target: f64, spent: &dyn Fn() -> f64) -> bool {
        let (hop, from) = (self.hop(), self.scout.now());
        let horizon = HORIZON_HOPS * hop;
        let mut scouted;
        loop {
            scouted = self.scout.advance_within((target + horizon) as Micros, SLICE);
            let events: Vec<_> = self.scout.drain_events().collect();
            let places = Places { simulation: &self.scout, diagram: &self.diagram, known: &mut self.known };
            self.tracer.follow(
                &events,
                &mut Tracing { places, palette: &self.palette, flights: &mut self.flights, hop },
            );
            if scouted || spent() > 0.65 {
                break;
            }
        }
        // The picture waits for the scout, unless that is held at an instant that the picture should reach.
        self.scout_is_moving = scouted || self.scout.now() > from;
        let clear = self.scout.now() as f64 - if self.scout_is_moving { horizon } else { 0.0 };
        let mut reached = if scouted { target } else { clear.min(target).max(self.now) };
        while reached >= 0.0 && !self.shown.advance_within(reached as Micros, SLICE) {
            if spent() > 1.0 {
                reached = (self.shown.now() as f64).max(self.now);
                break;
            }
        }
        if self.shown.halt().is_some() {
            reached = self.shown.now() as f64;
        }
        self.now = reached;
        self.flights.forget_landed(reached, hop);
        scouted && (reached == target || self.shown.halt().is_some())
    }
}
