//! The run as the picture shows it. This module uses neither the DOM nor the wall clock.
//!
//! Routing takes no time, yet a dot must arrive just as a count rises. So there are two simulations:
//! the *shown* one is the truth at the picture's time, and a *lookahead* clone runs a little ahead, only
//! to tell which messages are about to arrive. Nothing that the picture does can change a result.

mod breakpoints;
mod edits;
mod flights;
mod journey;
mod light;
mod live;
mod lookahead;
mod palette;
mod places;
mod readings;
mod sampling;
mod seek;
#[cfg(test)]
mod tests;
mod tracer;
pub mod words;

use std::rc::Rc;

pub use breakpoints::PauseOn;
pub use flights::{Course, Flight, Shape};
pub use light::{Glow, Light};
pub use live::LIVE_DELAY;
pub use palette::{KEY_COLOURS, Palette, expected_keys};
pub use readings::{Held, Reading, Trouble};
use rustc_hash::FxHashMap;

use self::flights::Flights;
use self::journey::LEAD_HOPS;
use self::places::Known;
use self::tracer::Tracer;
use crate::broker::Event;
use crate::diagram::Diagram;
use crate::scenario::{NodeKey, Scenario};
use crate::simulation::{History, Point, Replay, Simulation, StopReason};
use crate::time::Micros;

/// The real microseconds that a message takes along one edge. Not a round number, so that the dots
/// of steady producers seldom fall on each other.
const HOP: f64 = 730_000.0;
/// A delivery is cut short by the flight after it, so the lookahead must see that one before the delivery starts.
const HORIZON_HOPS: f64 = LEAD_HOPS + 1.0;
/// The steps that are played between checks of the frame's budget.
const SLICE: u64 = 32;
/// How many budgets a frame may take while nothing moves.
const STALLED_BUDGETS: f64 = 8.0;

/// Everything that is needed to draw one frame. Times are virtual microseconds.
pub struct Moment<'a> {
    /// Starts below zero, so that the first messages are seen leaving.
    pub now: f64,
    pub hop: f64,
    pub playing: bool,
    pub simulation: &'a Simulation,
    /// Why the run stops at this instant, which may be known before `simulation` has played it all.
    pub halt: Option<&'a StopReason>,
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
pub type DiagramFilter = Rc<dyn Fn(&Simulation) -> Diagram>;

pub struct Playback {
    filter: Option<DiagramFilter>,
    diagram: Rc<Diagram>,
    /// The scenario that the diagram was made of.
    drawn: Rc<Scenario>,
    /// The scenario that was last given. The history's copy may have older pins.
    latest: Rc<Scenario>,
    history: History,
    lookahead: Replay,
    lookahead_is_moving: bool,
    sampling: sampling::Sampling,
    tracer: Tracer,
    known: Known,
    flights: Flights,
    palette: Palette,
    lost_at_edit: FxHashMap<NodeKey, usize>,
    now: f64,
    /// The time that it does not play past.
    limit: f64,
    speed: f64,
    seeking: Option<seek::Seek>,
    breakpoints: breakpoints::Breakpoints,
}

impl Playback {
    pub fn new(scenario: Rc<Scenario>, speed: f64) -> Self {
        let history = History::new(Simulation::new(scenario.clone()));
        let mut playback = Self {
            diagram: Rc::new(Diagram::of(history.simulation())),
            filter: None,
            drawn: scenario.clone(),
            latest: scenario,
            lookahead: history.present().clone(),
            history,
            lookahead_is_moving: true,
            sampling: sampling::Sampling::default(),
            tracer: Tracer::default(),
            known: Known::default(),
            flights: Flights::default(),
            palette: Palette::default(),
            lost_at_edit: FxHashMap::default(),
            now: -LEAD_HOPS * HOP * speed,
            limit: f64::INFINITY,
            speed,
            seeking: None,
            breakpoints: breakpoints::Breakpoints::default(),
        };
        playback.lookahead.set_tracing(true);
        playback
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
            halt: simulation
                .stop_reason()
                .or(self.lookahead_stop_reason().filter(|_| self.lookahead.point().time as f64 <= self.now)),
            diagram,
            flights,
            palette,
            lost_at_edit,
        }
    }

    /// Starts another scenario from its beginning.
    pub fn load(&mut self, scenario: Rc<Scenario>) {
        let pause_on = self.breakpoints.on;
        let filter = self.filter.take().filter(|_| Rc::ptr_eq(&scenario, &self.latest));
        *self = Self::new(scenario, self.speed);
        self.breakpoints.on = pause_on;
        self.set_filter(filter);
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn latest(&self) -> &Rc<Scenario> {
        &self.latest
    }

    pub fn pause_on(&self) -> PauseOn {
        self.breakpoints.on
    }

    pub fn set_pause_on(&mut self, on: PauseOn) {
        self.breakpoints.on = on;
        self.restart_lookahead();
    }

    /// Takes the event that the last advance stopped at, if there is one.
    pub fn take_stop(&mut self) -> Option<Event> {
        self.breakpoints.reached.take()
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    fn hop(&self) -> f64 {
        HOP * self.speed
    }

    pub fn set_speed(&mut self, speed: f64) {
        let factor = speed / std::mem::replace(&mut self.speed, speed);
        if self.now < 0.0 {
            self.now *= factor;
        }
        self.restart_lookahead();
        self.flights.stretch(self.now, factor);
    }

    /// The time that a step ends at. With no event left, the last flights land.
    pub fn next_step(&self) -> f64 {
        self.history.next_event_time().map_or(self.now + self.hop(), |time| (time as f64).max(self.now))
    }

    /// Moves the picture towards `target` until `spent`, the share of the budget used, reaches 1.
    /// Returns whether it got there.
    pub fn advance(&mut self, target: f64, spent: impl Fn() -> f64) -> bool {
        if self.seeking.is_some() {
            self.travel(spent);
            return false;
        }
        let target = target.min(self.limit.max(self.now));
        if !self.sampling.is_on && target > self.now {
            self.sample_if_busy();
        }
        if self.sampling.is_on {
            return self.advance_sampled(target.max(self.now), spent);
        }
        let (hop, from, limit) = (self.hop(), self.lookahead.point().time, self.lookahead_limit());
        let horizon = HORIZON_HOPS * hop;
        let stretch = if self.lookahead_is_moving { 1.0 } else { STALLED_BUDGETS };
        let (spent, had_halted) = (|| spent() / stretch, self.lookahead_stop_reason().is_some());
        let is_looked_ahead =
            self.look_ahead_until(limit.min(Point::after((target + horizon) as Micros)), spent);
        // A run that halts as it starts says so at once, without the wait for its first dots.
        let halts_at_start = self.lookahead.point().time == 0 && self.lookahead_stop_reason().is_some();
        let target = self.breakpoints.limit(if halts_at_start && target > self.now {
            target.max(0.0)
        } else {
            target
        });
        // The picture waits for the lookahead, unless that is held at an instant that the picture should reach.
        self.lookahead_is_moving = is_looked_ahead || self.lookahead.point().time > from;
        let clear = self.lookahead.point().time as f64 - if self.lookahead_is_moving { horizon } else { 0.0 };
        let mut reached = if is_looked_ahead { target } else { clear.min(target).max(self.now) };
        // The step that halts a run may be a long one, so the page says why before it is played a second time.
        let has_just_stopped = !had_halted && self.lookahead_stop_reason().is_some() && spent() > 1.0;
        if has_just_stopped {
            reached = reached.min((self.history.now() as f64).max(self.now));
        }
        while !has_just_stopped && reached >= 0.0 && !self.history.advance_within(reached as Micros, SLICE) {
            if spent() > 1.0 {
                reached = (self.history.now() as f64).max(self.now);
                break;
            }
        }
        if self.history.simulation().stop_reason().is_some() {
            reached = self.history.now() as f64;
        }
        self.now = reached;
        self.breakpoints.arrive(reached);
        self.follow_edits();
        self.flights.forget_landed(reached, hop);
        is_looked_ahead
            && !has_just_stopped
            && (reached == target || self.history.simulation().stop_reason().is_some())
    }
}
