//! Changes to a run under way, and keeping its diagram up to date.

use std::rc::Rc;

use crate::diagram::Diagram;
use crate::scenario::{Action, Kind, Scenario, Statement};
use crate::simulation::{Change, Point};
use crate::text::Phrase;
use crate::time::Micros;

use super::{DiagramFilter, Playback, SLICE};

fn has_traffic(scenario: &Scenario) -> bool {
    scenario.producers.iter().any(|producer| !producer.exchanges.is_empty())
        || scenario.timeline.iter().any(|timed| matches!(timed.action, Action::Publish { .. }))
}

impl Playback {
    /// Returns false if there was no filter before and there is none now.
    pub fn set_filter(&mut self, filter: Option<DiagramFilter>) -> bool {
        let differs = filter.is_some() || self.filter.is_some();
        self.filter = filter;
        if differs {
            self.redraw();
        }
        differs
    }

    /// Moving a node changes nothing in the run, so it does not cut off the future.
    pub fn update(&mut self, scenario: Rc<Scenario>) {
        if has_traffic(&scenario) && self.is_blank() {
            // There is nothing to lose, and so the run is the one that a link or a reload gives.
            self.latest = scenario.clone();
            return self.load(scenario);
        }
        self.palette.keep_for(&scenario);
        let is_edit = *scenario != Scenario { pins: scenario.pins.clone(), ..Scenario::clone(&self.latest) };
        if is_edit {
            self.seeking = None;
            self.history.update(scenario.clone());
        }
        self.latest = scenario;
        self.redraw();
        if is_edit {
            self.lost_at_edit = self.moment(false).losses();
        }
    }

    /// Whether the clock has run, but no scenario so far could publish and nothing was done by hand.
    fn is_blank(&self) -> bool {
        let edits = self.history.interventions();
        self.history.end() > 0
            && !has_traffic(self.history.scenario_for(0))
            && edits
                .iter()
                .all(|made| matches!(&made.change, Change::Edit(scenario) if !has_traffic(scenario)))
    }

    /// Plays `scenario` from its start, with the same actions by hand and none of the edits.
    pub fn replay_without_edits(&mut self, scenario: Rc<Scenario>) {
        self.history = self.history.with_scenario_from_start(scenario.clone());
        self.latest = scenario;
        self.lost_at_edit.clear();
        self.redraw();
    }

    /// Does it at the next whole millisecond, whatever the speed, and moves on to that time, which is returned.
    /// If `spent` reaches 1 first, later frames finish the move.
    pub fn act(&mut self, statement: Statement, spent: impl Fn() -> f64) -> Result<Micros, Phrase> {
        let is_publish = statement.kind == Kind::Publish;
        let at = self.history.act(self.now as Micros, statement)?;
        self.seeking = None;
        self.restart_lookahead();
        self.follow_edits();
        self.look_ahead_until(Point::after(at), &spent);
        if is_publish {
            self.flights.start_from_outside_at(at as f64);
        }
        while !self.history.advance_within(at, SLICE) && spent() <= 1.0 {}
        self.now = self.now.max(self.history.now() as f64);
        self.follow_edits();
        Ok(at)
    }

    pub(super) fn redraw(&mut self) {
        let diagram = self.draw();
        self.replace_diagram(diagram);
    }

    fn draw(&mut self) -> Diagram {
        self.drawn = self.history.simulation().scenario().clone();
        let simulation = self.history.simulation();
        let mut diagram =
            self.filter.as_ref().map_or_else(|| Diagram::of(simulation), |filter| filter(simulation));
        diagram.pin(&self.latest);
        diagram
    }

    fn replace_diagram(&mut self, diagram: Diagram) {
        self.restart_lookahead();
        self.flights.redraw(&self.diagram, &diagram);
        self.diagram = Rc::new(diagram);
    }

    /// After a rewind, the run comes to its edits again. It also changes the topology by itself.
    pub(super) fn follow_edits(&mut self) {
        if !Rc::ptr_eq(&self.drawn, self.history.simulation().scenario())
            || self.lookahead_limit() < self.history.present().point()
        {
            self.redraw();
        } else if self.diagram.is_behind(self.history.simulation()) {
            self.refresh_diagram();
        }
    }

    /// Draws again, when the topology has changed and the scenario has not.
    pub fn refresh_diagram(&mut self) {
        // The future is the same, so the lookahead's work stands unless there are new ways to go.
        let diagram = self.draw();
        if diagram.is_numbered_like(&self.diagram) {
            self.diagram = Rc::new(diagram)
        } else {
            self.replace_diagram(diagram)
        }
    }
}
