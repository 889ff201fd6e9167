//! A run that can be rewound.
//!
//! A run depends only on its scenario and on what was done to it since. So the past is not recorded: it is
//! played again, from the nearest of a few checkpoints, with each intervention in its exact place.

mod checkpoints;
mod event_reader;
mod manual_actions;
mod replay;
mod samples;
mod search;

use std::rc::Rc;

pub use event_reader::EventReader;
pub use replay::{Change, Intervention, ManualAction, Point, Replay};
pub use samples::{QueueSample, Sample};

use self::checkpoints::Checkpoints;
use self::samples::Samples;
use super::{RenameMap, Simulation};
use crate::broker::Event;
use crate::scenario::{FieldName, Literal, NodeKey, Scenario, Statement, units};
use crate::text::Phrase;
use crate::time::{MILLISECOND, Micros};

/// The number of steps to play before checking whether a checkpoint is due.
const STEPS_PER_CHECK: u64 = 1_024;

pub struct History {
    present: Replay,
    /// The furthest point that has been played.
    end: Point,
    /// The scenario after the last edit, even if the run has been rewound to before that edit.
    latest: Rc<Scenario>,
    /// The manual actions, with the names that `latest` gives the nodes.
    manual_actions: Vec<Rc<ManualAction>>,
    checkpoints: Checkpoints,
    samples: Samples,
}

impl History {
    pub fn new(simulation: Simulation) -> Self {
        let present = Replay::new(simulation);
        Self {
            end: present.point(),
            latest: present.simulation().scenario().clone(),
            manual_actions: Vec::new(),
            checkpoints: Checkpoints::new(&present),
            samples: Samples::starting_at(present.point().time),
            present,
        }
    }

    /// The simulation at the present point. When rewound to before an edit, it plays the scenario of that time.
    pub fn simulation(&self) -> &Simulation {
        self.present.simulation()
    }

    /// The present replay. A clone of it plays the same future without moving the history.
    pub fn present(&self) -> &Replay {
        &self.present
    }

    pub fn now(&self) -> Micros {
        self.simulation().now()
    }

    /// The furthest time that has been played.
    pub fn end(&self) -> Micros {
        self.end.time
    }

    /// Whether the simulation plays the latest scenario, which it does not while an edit lies ahead.
    pub fn plays_latest(&self) -> bool {
        Rc::ptr_eq(&self.latest, self.simulation().scenario())
    }

    /// The scenario whose `at` lines count for `time`.
    pub fn scenario_for(&self, time: Micros) -> &Scenario {
        let before =
            self.interventions().partition_point(|made| !made.point.started || made.point.time < time);
        let edit = self.interventions()[..before].iter().rev().find_map(|made| match &made.change {
            Change::Edit(scenario) => Some(scenario),
            Change::Act(_) => None,
        });
        edit.map_or(self.first_scenario(), |scenario| scenario)
    }

    /// The earliest state that it can go back to. That is time zero, except on the page of a server.
    pub fn start(&self) -> &Simulation {
        self.checkpoints.last_where(|_| false).simulation()
    }

    fn first_scenario(&self) -> &Scenario {
        self.start().scenario()
    }

    /// What the latest scenario calls a node of the one that is shown, which differs if a rename lies ahead.
    pub fn latest_name(&self, node: &NodeKey) -> NodeKey {
        let (mut scenario, mut node) = (self.simulation().scenario(), node);
        for made in self.present.ahead() {
            if let Change::Edit(next) = &made.change {
                node = RenameMap::between(scenario, next).after(node).unwrap_or(node);
                scenario = next;
            }
        }
        node.clone()
    }

    /// The reverse of [`latest_name`](Self::latest_name).
    pub fn shown_name(&self, node: &NodeKey) -> NodeKey {
        let edits = self.present.ahead().iter().filter_map(|made| match &made.change {
            Change::Edit(scenario) => Some(scenario),
            Change::Act(_) => None,
        });
        let scenarios: Vec<_> = std::iter::once(self.simulation().scenario()).chain(edits).collect();
        let earlier = scenarios.windows(2).rev();
        earlier
            .fold(node, |node, pair| RenameMap::between(pair[0], pair[1]).before(node).unwrap_or(node))
            .clone()
    }

    /// The run that a link gives: `scenario` from the start, and the same actions by hand at the same times.
    pub fn with_scenario_from_start(&self, scenario: Rc<Scenario>) -> Self {
        let mut history = Self::new(Simulation::new(scenario));
        self.manual_actions.iter().for_each(|manual| history.intervene(Change::Act(manual.clone())));
        history
    }

    /// The edits and manual actions, oldest first, including those that lie ahead after a rewind.
    pub fn interventions(&self) -> &[Intervention] {
        &self.present.log
    }

    /// Samples of the counters, evenly spaced from the [start](Self::start) to the [end](Self::end).
    pub fn samples(&self) -> &[Sample] {
        self.samples.all()
    }

    /// How many checkpoints are kept, and how many copies they hold together.
    pub fn footprint(&self) -> (usize, u64) {
        self.checkpoints.footprint()
    }

    /// As [`Simulation::advance_to`].
    pub fn advance_to(&mut self, time: Micros) {
        self.advance_within(time, u64::MAX);
    }

    /// As [`Simulation::advance_within`].
    pub fn advance_within(&mut self, time: Micros, steps: u64) -> bool {
        let time = time.min(self.simulation().horizon());
        let last_step = self.simulation().steps.saturating_add(steps);
        let arrived = loop {
            let stop = time.min(self.samples.next_time());
            let slice = STEPS_PER_CHECK.min(last_step.saturating_sub(self.simulation().steps));
            let stopped = self.present.advance_within(stop, slice);
            self.checkpoints.offer(&self.present);
            if stopped && self.now() == self.samples.next_time() {
                self.samples.take(self.present.simulation());
            }
            if stopped && (stop == time || self.simulation().stop_reason().is_some()) {
                break true;
            }
            if !stopped && self.simulation().steps >= last_step {
                break false;
            }
        };
        self.end = self.end.max(self.present.point());
        arrived
    }

    /// Plays at most `steps` towards `time` with tracing on, and returns their events. It stops early where a sample of
    /// the counters is due, so that the next [`advance_within`](Self::advance_within) can take it.
    pub fn advance_traced(&mut self, time: Micros, steps: u64) -> impl Iterator<Item = Event> {
        self.present.set_tracing(true);
        self.present.advance_within(time.min(self.samples.next_time()), steps);
        self.present.set_tracing(false);
        self.end = self.end.max(self.present.point());
        self.present.drain_events()
    }

    /// Goes back or forward to `time`, its events included.
    pub fn seek(&mut self, time: Micros) {
        self.approach(time);
        self.advance_to(time);
    }

    /// Jumps to the nearest known state that is not after `time`. A seek then plays the rest of the way.
    pub fn approach(&mut self, time: Micros) {
        let checkpoint = self.checkpoints.last_where(|replay| replay.point().time <= time);
        if time < self.now() || checkpoint.point() > self.present.point() {
            self.present = self.resume(checkpoint);
        }
    }

    /// Goes back to before anything was played.
    pub fn rewind(&mut self) {
        self.present = self.resume(self.checkpoints.last_where(|replay| !replay.point().started));
        while self.present.next_intervention().is_some_and(|next| !next.point.started) {
            self.present.step(Point::END);
        }
    }

    /// Makes an edit take effect now. After a rewind, this discards what had been played beyond now.
    pub fn update(&mut self, scenario: Rc<Scenario>) {
        self.latest = scenario.clone();
        self.intervene(Change::Edit(scenario));
    }

    /// Does what `statement` says at the first whole millisecond that is still to be played and not before
    /// `from`, and returns that time. An `at` line can name such a time, and would do just the same.
    ///
    /// In the past, this cuts the future off. Edits made in that future take effect now, since the run must go
    /// on with the scenario that its author sees.
    pub fn act(&mut self, from: Micros, statement: Statement) -> Result<Micros, Phrase> {
        let unplayed = self.now().saturating_add(self.present.point().started.into());
        let at = from.max(unplayed).div_ceil(MILLISECOND).saturating_mul(MILLISECOND);
        let statement = statement.with(FieldName::At, Literal::Word(units::print_duration(at)));
        let action = statement.to_action()?;
        if !self.plays_latest() {
            self.intervene(Change::Edit(self.latest.clone()));
        }
        self.intervene(Change::Act(Rc::new(ManualAction { at, statement, action })));
        Ok(at)
    }

    /// The manual actions in the order in which they were taken, with the names that the nodes have now.
    pub fn manual_actions(&self) -> impl Iterator<Item = &ManualAction> {
        self.manual_actions.iter().map(|manual| &**manual)
    }

    fn intervene(&mut self, change: Change) {
        // An action is requested just before it happens, so a rewind can land between the request and the action.
        if self.present.point() < self.end
            && let Some(first) = self.present.cancel_pending_actions()
        {
            self.checkpoints.cut_after(first);
        }
        let point = self.present.point();
        self.checkpoints.cut_after(point);
        self.samples.cut_from(point.time);
        self.present.intervene(change);
        self.manual_actions = manual_actions::under_latest_names(self.first_scenario(), self.interventions());
        self.checkpoints.offer(&self.present);
        self.end = self.present.point();
    }

    /// A replay that starts at `checkpoint` and includes every later edit and manual action.
    fn resume(&self, checkpoint: &Replay) -> Replay {
        checkpoint.with_log(self.present.log.clone())
    }
}
