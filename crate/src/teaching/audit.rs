//! Checks a lesson's claims, fixes and wrong fixes by running them.

use std::rc::Rc;

use super::{Activity, Item, Knob, MAX_STEPS, Step, Trial, rules, words};
use crate::scenario::{Claim, Diagnostic, Document, FieldName, Kind, Scenario};
use crate::simulation::{Simulation, verdicts};
use crate::text::Phrase;

impl Item {
    /// Runs every claim, fix and wrong fix, and reports what is not as `source`, the item's text, says.
    pub fn audit(&self, source: &Document) -> Vec<Diagnostic> {
        let mut audit = Audit { source, found: Vec::new() };
        audit.trial(&self.opening);
        self.steps.iter().for_each(|step| audit.step(step));
        audit.found
    }
}

impl Step {
    /// A problem and a hint for each node or knob that it names and its `scene` lacks. This takes no run.
    pub fn unknown_names(&self, scene: &Document) -> Vec<(Phrase, Phrase)> {
        let pointed = self.pointed.iter().filter(|node| !node.is_built_in());
        let missing = pointed.filter(|node| scene.scenario().line_of(node).is_none());
        let knobs = Knob::list(&self.knobs, scene).filter_map(Result::err);
        missing
            .map(|node| words::not_on_stage(&node.name))
            .chain(knobs)
            .map(|problem| (problem, words::check_the_name()))
            .collect()
    }

    /// A problem and a hint if its `message` is not published by its moment. It plays `scene` only until that message,
    /// and finds nothing if `steps` are not enough to tell.
    pub fn unknown_message(&self, scene: &Document, steps: u64) -> Option<(Phrase, Phrase)> {
        let (message, moment) = self.message.zip(self.moment())?;
        let (mut run, mut is_at_moment) = (Simulation::new(scene.scenario()), false);
        while run.broker().next_message_id().0 <= message.0 && run.steps() < steps {
            if is_at_moment {
                return Some((words::not_yet_published(message.0), words::numbered_from_zero()));
            }
            is_at_moment = run.advance_within(moment, 1);
        }
        None
    }
}

struct Audit<'a> {
    source: &'a Document,
    found: Vec<Diagnostic>,
}

impl Audit<'_> {
    fn step(&mut self, step: &Step) {
        let (line, scene) = (step.start.line, self.trial(&step.start));
        for (problem, hint) in
            step.unknown_names(&scene).into_iter().chain(step.unknown_message(&scene, MAX_STEPS))
        {
            self.report(line, problem, hint);
        }
        if step.activity != Activity::Task {
            return;
        }
        for lock in &step.locks {
            let is_unknown = |field: &&str| {
                let covers =
                    |name| step.start.scene.statements().iter().any(|other| rules::covers(lock, name, other));
                !FieldName::parse(field).is_some_and(covers)
            };
            if let Some(field) = lock.texts(FieldName::Fields).find(is_unknown) {
                self.report(line, words::no_such_field(field), words::add_like(Kind::Lock.example()));
            }
        }
        if step.judge(&scene).passes() {
            self.report(line, words::already_done(), words::tighten());
        }
        for fix in &step.fixes {
            let judgement = step.judge(&self.trial(fix));
            for failure in judgement.goals.into_iter().chain([judgement.violation]).flatten() {
                self.report(fix.line, failure, words::check_it());
            }
        }
        for wrong in &step.wrongs {
            if step.judge(&self.trial(wrong)).passes() {
                self.report(wrong.line, words::wrong_passes(), words::tighten());
            }
        }
    }

    fn trial(&mut self, trial: &Trial) -> Document {
        let scene = trial.scene.document();
        if let Err(found) = Simulation::checked(&scene) {
            // A lesson may be about a refusal, in which case it has a claim for it.
            let claims_refusal = trial
                .claims
                .iter()
                .flat_map(|claim| &claim.claims)
                .any(|claim| matches!(claim, Claim::Refusal(_)));
            if scene.checked().is_err() || !claims_refusal {
                self.report(trial.line, found.problem, found.hint);
            }
        }
        let claimed = Scenario { expectations: trial.claims.clone(), ..scene.scenario().clone() };
        for verdict in verdicts(&Rc::new(claimed), MAX_STEPS) {
            verdict
                .failures
                .into_iter()
                .for_each(|failure| self.report(verdict.line, failure, words::check_it()));
        }
        scene
    }

    fn report(&mut self, line: usize, problem: Phrase, hint: Phrase) {
        self.found.push(self.source.diagnostic(line, problem, hint));
    }
}
