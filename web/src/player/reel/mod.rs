//! The run as the picture shows it. No DOM and no wall clock.
//!
//! Routing takes no time, yet a dot must arrive just as a count rises. So there are two simulations:
//! the *shown* one is the truth at the picture's time, and a *scout* clone runs a little ahead, only
//! to tell which messages are about to arrive. Nothing that the picture does can change a result.

mod edits;
mod seek;
mod stops;

use std::rc::Rc;

use rustc_hash::FxHashMap;
pub use stops::PauseOn;
use warren::broker::Event;
use warren::scenario::{NodeKey, Scenario};
use warren::simulation::{Change, History, Point, Replay, Simulation};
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
const SLICE: u64 = 32;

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
    /// What each node had lost at the last edit, once that is in the past.
    pub lost_at_edit: Option<&'a FxHashMap<NodeKey, usize>>,
}

impl Moment<'_> {
    /// How far ahead of the picture the events of the dots in it may be.
    pub fn horizon(&self) -> Micros {
        (HORIZON_HOPS * self.hop) as Micros
    }
}

/// Draws a part of the topology in place of the whole.
pub type Lens = Rc<dyn Fn(&Simulation) -> Diagram>;

pub struct Reel {
    lens: Option<Lens>,
    diagram: Rc<Diagram>,
    /// The scenario that the diagram was made of.
    drawn: Rc<Scenario>,
    /// As last given. The history's own may have older pins.
    latest: Rc<Scenario>,
    history: History,
    scout: Replay,
    scout_is_moving: bool,
    tracer: Tracer,
    known: Known,
    flights: Flights,
    palette: Palette,
    lost_at_edit: FxHashMap<NodeKey, usize>,
    now: f64,
    speed: f64,
    seeking: Option<seek::Seek>,
    stops: stops::Stops,
}

impl Reel {
    pub fn new(scenario: Rc<Scenario>, speed: f64) -> Self {
        let history = History::new(Simulation::new(scenario.clone()));
        let mut reel = Self {
            diagram: Rc::new(Diagram::of(history.simulation())),
            lens: None,
            drawn: scenario.clone(),
            latest: scenario,
            scout: history.present().clone(),
            history,
            scout_is_moving: true,
            tracer: Tracer::default(),
            known: Known::default(),
            flights: Flights::default(),
            palette: Palette::default(),
            lost_at_edit: FxHashMap::default(),
            now: -LEAD_HOPS * HOP * speed,
            speed,
            seeking: None,
            stops: stops::Stops::default(),
        };
        reel.scout.set_tracing(true);
        reel
    }

    pub fn moment(&self, playing: bool) -> Moment<'_> {
        let Self { diagram, flights, palette, .. } = self;
        let simulation = self.history.simulation();
        let lost_at_edit = self.history.plays_latest().then_some(&self.lost_at_edit);
        Moment {
            now: self.now,
            hop: self.hop(),
            playing,
            simulation,
            diagram,
            flights,
            palette,
            lost_at_edit,
        }
    }

    /// Starts another scenario from its beginning.
    pub fn load(&mut self, scenario: Rc<Scenario>) {
        let pause_on = self.stops.on;
        let lens = self.lens.take().filter(|_| Rc::ptr_eq(&scenario, &self.latest));
        *self = Self::new(scenario, self.speed);
        self.stops.on = pause_on;
        self.look_through(lens);
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn latest(&self) -> &Rc<Scenario> {
        &self.latest
    }

    pub fn pause_on(&self) -> PauseOn {
        self.stops.on
    }

    pub fn set_pause_on(&mut self, on: PauseOn) {
        self.stops.on = on;
        self.send_scout();
    }

    /// The event that the last advance stopped at, once.
    pub fn take_stop(&mut self) -> Option<Event> {
        self.stops.reached.take()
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

    /// The scout waits at an edit, since what lies beyond may not be in the diagram.
    fn scouts_limit(&self) -> Point {
        let edit = self.scout.ahead().iter().find(|ahead| matches!(ahead.change, Change::Edit(_)));
        edit.map_or(Point::END, |edit| edit.point)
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
        self.scout = self.history.present().clone();
        self.stops.forget();
        self.scout.set_tracing(true);
        self.flights.forget_after(self.now);
        (self.tracer, self.known) = (Tracer::joining(self.history.simulation()), Known::default());
    }

    /// The time that a step ends at. With no event left, the last flights land.
    pub fn next_step(&self) -> f64 {
        self.history.next_event_time().map_or(self.now + self.hop(), |time| (time as f64).max(self.now))
    }

    /// Moves the picture towards `target` until `spent`, the share of the budget used, reaches 1.
    /// Returns whether it got there.
    pub fn advance(&mut self, target: f64, spent: &dyn Fn() -> f64) -> bool {
        if self.seeking.is_some() {
            self.travel(spent);
            return false;
        }
        let (hop, from, limit) = (self.hop(), self.scout.point().time, self.scouts_limit());
        let horizon = HORIZON_HOPS * hop;
        let mut scouted;
        loop {
            scouted =
                self.scout.advance_towards(limit.min(Point::after((target + horizon) as Micros)), SLICE);
            let events: Vec<_> = self.scout.drain_events().collect();
            self.stops.look_through(&events, self.now);
            let places = Places {
                simulation: self.scout.simulation(),
                diagram: &self.diagram,
                known: &mut self.known,
            };
            self.tracer.follow(
                &events,
                &mut Tracing { places, palette: &self.palette, flights: &mut self.flights, hop },
            );
            if scouted || spent() > 0.65 {
                break;
            }
        }
        let target = self.stops.limit(target);
        // The picture waits for the scout, unless that is held at an instant that the picture should reach.
        self.scout_is_moving = scouted || self.scout.point().time > from;
        let clear = self.scout.point().time as f64 - if self.scout_is_moving { horizon } else { 0.0 };
        let mut reached = if scouted { target } else { clear.min(target).max(self.now) };
        while reached >= 0.0 && !self.history.advance_within(reached as Micros, SLICE) {
            if spent() > 1.0 {
                reached = (self.history.now() as f64).max(self.now);
                break;
            }
        }
        if self.history.simulation().halt().is_some() {
            reached = self.history.now() as f64;
        }
        self.now = reached;
        self.stops.arrive(reached);
        self.follow_edits();
        self.flights.forget_landed(reached, hop);
        scouted && (reached == target || self.history.simulation().halt().is_some())
    }
}
