//! Changes to a run under way, and keeping its diagram up to date.

use std::rc::Rc;

use warren::scenario::{Kind, Scenario, Statement};
use warren::text::Phrase;
use warren::time::Micros;

use super::{LEAD_HOPS, Lens, Reel};
use crate::diagram::Diagram;

impl Reel {
    /// False if there was no lens and is none.
    pub fn look_through(&mut self, lens: Option<Lens>) -> bool {
        let differs = lens.is_some() || self.lens.is_some();
        self.lens = lens;
        if differs {
            self.redraw();
        }
        differs
    }

    /// Moving a node changes nothing in the run, so it does not cut off the future.
    pub fn update(&mut self, scenario: Rc<Scenario>) {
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

    /// Returns when it will happen. A message sets off now, and so reaches the broker one lead later.
    pub fn act(&mut self, statement: Statement) -> Result<Micros, Phrase> {
        let lead = if statement.kind == Kind::Publish { LEAD_HOPS * self.hop() } else { 0.0 };
        let at = self.history.act((self.now + lead) as Micros, statement)?;
        self.seeking = None;
        self.send_scout();
        self.follow_edits();
        Ok(at)
    }

    fn redraw(&mut self) {
        let diagram = self.draw();
        self.replace_diagram(diagram);
    }

    fn draw(&mut self) -> Diagram {
        self.drawn = self.history.simulation().scenario().clone();
        let simulation = self.history.simulation();
        let mut diagram = self.lens.as_ref().map_or_else(|| Diagram::of(simulation), |lens| lens(simulation));
        diagram.pin(&self.latest);
        diagram
    }

    fn replace_diagram(&mut self, diagram: Diagram) {
        self.send_scout();
        self.flights.redraw(&self.diagram, &diagram);
        self.diagram = Rc::new(diagram);
    }

    /// After a rewind, the run comes to its edits again. It also changes the topology by itself.
    pub(super) fn follow_edits(&mut self) {
        if !Rc::ptr_eq(&self.drawn, self.history.simulation().scenario())
            || self.scouts_limit() < self.history.present().point()
        {
            self.redraw();
        } else if self.diagram.is_behind(self.history.simulation()) {
            // The future is the same, so the scout's work stands unless there are new ways to go.
            let diagram = self.draw();
            if diagram.is_numbered_like(&self.diagram) {
                self.diagram = Rc::new(diagram)
            } else {
                self.replace_diagram(diagram)
            }
        }
    }
}
