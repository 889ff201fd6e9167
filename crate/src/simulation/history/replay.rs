//! A simulation that applies each edit and manual action at the same point as the original run did.

use std::rc::Rc;

use crate::broker::Event;
use crate::scenario::{Action, Scenario, Statement};
use crate::simulation::Simulation;
use crate::time::Micros;

/// An exact place in a run, even in the middle of an instant. Every field only grows as the run goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub time: Micros,
    steps: u64,
    /// Whether time zero has been played.
    pub started: bool,
    interventions: usize,
}

impl Point {
    pub const END: Self = Self::after(Micros::MAX);

    /// The point after everything that happens at `time`.
    pub const fn after(time: Micros) -> Self {
        Self { time, steps: u64::MAX, started: true, interventions: usize::MAX }
    }
}

/// An edit or a manual action, with the point in the run at which it was made.
#[derive(Clone)]
pub struct Intervention {
    pub point: Point,
    pub change: Change,
}

#[derive(Clone)]
pub enum Change {
    Edit(Rc<Scenario>),
    Act(Rc<ManualAction>),
}

/// An action that the user took by hand during a run.
pub struct ManualAction {
    pub at: Micros,
    /// The `at` line that does the same.
    pub statement: Statement,
    pub(super) action: Action,
}

#[derive(Clone)]
pub struct Replay {
    simulation: Simulation,
    pub(super) log: Rc<Vec<Intervention>>,
    /// How many entries of the log have been applied.
    applied: usize,
}

impl Replay {
    pub(super) fn new(simulation: Simulation) -> Self {
        Self { simulation, log: Rc::default(), applied: 0 }
    }

    pub(super) fn with_log(&self, log: Rc<Vec<Intervention>>) -> Self {
        Self { log, ..self.clone() }
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn point(&self) -> Point {
        let Simulation { steps, started, .. } = self.simulation;
        Point { time: self.simulation.now(), steps, started, interventions: self.applied }
    }

    /// The interventions that lie ahead, soonest first.
    pub fn ahead(&self) -> &[Intervention] {
        &self.log[self.applied..]
    }

    pub(super) fn next_intervention(&self) -> Option<&Intervention> {
        self.ahead().first()
    }

    pub fn set_tracing(&mut self, on: bool) {
        self.simulation.set_tracing(on);
    }

    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.simulation.drain_events()
    }

    /// As [`Simulation::advance_within`].
    pub fn advance_within(&mut self, time: Micros, steps: u64) -> bool {
        self.advance_towards(Point::after(time), steps)
    }

    /// Plays towards `goal`, and returns false if `steps` were not enough to reach it.
    pub fn advance_towards(&mut self, goal: Point, steps: u64) -> bool {
        let last_step = self.simulation.steps.saturating_add(steps);
        loop {
            let intervention = self.intervention_before(goal);
            let stop = intervention.unwrap_or(goal);
            let allowed = stop.steps.min(last_step).saturating_sub(self.simulation.steps);
            if stop.started
                && !self.simulation.advance_within(stop.time, allowed)
                && self.simulation.steps < stop.steps
            {
                return false;
            }
            if intervention.is_none() {
                return true;
            }
            self.apply_next();
        }
    }

    /// Plays one step or intervention, and leaves the clock at its time. Returns false if nothing is left before
    /// `goal`.
    pub fn step(&mut self, goal: Point) -> bool {
        let intervention = self.intervention_before(goal);
        let stop = intervention.unwrap_or(goal);
        let may_step = stop.started && self.simulation.steps < stop.steps;
        match (self.simulation.next_step_time().filter(|&at| may_step && at <= stop.time), intervention) {
            (Some(at), _) => drop(self.simulation.advance_within(at, 1)),
            (None, Some(point)) => {
                self.advance_towards(point, 0);
                self.apply_next();
            }
            (None, None) => return false,
        }
        true
    }

    /// Cancels the actions that were requested but have not happened yet, and all that lies ahead. Returns the point
    /// at which the first of them was requested.
    pub(super) fn cancel_pending_actions(&mut self) -> Option<Point> {
        let now = self.point();
        let is_pending = |made: &Intervention| matches!(&made.change, Change::Act(manual) if !now.started || manual.at > now.time);
        let first = self.log[..self.applied].iter().find(|made| is_pending(made))?.point;
        let kept = self.log[..self.applied].iter().filter(|made| !is_pending(made)).cloned().enumerate();
        let renumbered = kept.map(|(interventions, made)| Intervention {
            point: Point { interventions, ..made.point },
            ..made
        });
        self.log = Rc::new(renumbered.collect());
        self.applied = self.log.len();
        self.simulation.cancel_scheduled();
        Some(first)
    }

    /// Applies `change` now and makes it the last entry of the log.
    pub(super) fn intervene(&mut self, change: Change) {
        let point = self.point();
        let log = Rc::make_mut(&mut self.log);
        log.truncate(self.applied);
        log.push(Intervention { point, change });
        self.apply_next();
    }

    #[inline]
    fn intervention_before(&self, goal: Point) -> Option<Point> {
        self.next_intervention().map(|next| next.point).filter(|&point| point < goal)
    }

    fn apply_next(&mut self) {
        match &self.log[self.applied].change {
            Change::Edit(scenario) => self.simulation.update(scenario.clone()),
            Change::Act(manual) => self.simulation.schedule(manual.at, manual.action.clone()),
        }
        self.applied += 1;
    }

    /// Roughly what it cost to play this far, in units of one step.
    pub(super) fn work(&self) -> u64 {
        const PER_INTERVENTION: u64 = 1_000;
        self.simulation.steps + self.simulation.moves() + PER_INTERVENTION * self.applied as u64
    }
}
