//! The text that a widget was given: its scenario, its steps, and what is wrong with it.

use std::rc::Rc;

use warren::scenario::limits::Size;
use warren::scenario::{Diagnostic, Document, Scenario};
use warren::teaching::Item;
use warren::text::Phrase;

use super::words;
use crate::story::{Progress, Story};

/// Keeping room for a scene takes a layout of it. Scenes past this many statements in all get their room when they come.
const MOST_STATEMENTS: usize = 1_500;

/// The simulation steps that a whole story may take to look for the messages that it names.
const MOST_STEPS: u64 = 100_000;

#[derive(Default)]
pub struct Source {
    pub document: Rc<Document>,
    /// Why there is no scenario.
    pub problem: Option<Phrase>,
    pub mistakes: Vec<Diagnostic>,
    pub story: Option<Rc<Story>>,
    /// Each different scene that the story shows.
    pub scenes: Vec<Document>,
    /// Those that the widget keeps room for.
    pub scenarios: Rc<[Rc<Scenario>]>,
}

impl Source {
    /// If the script has a mistake that leaves it unreadable, the scenario above it still plays.
    pub fn read(text: Result<String, Phrase>, plays_steps: bool) -> Self {
        let (text, problem) = match text {
            Ok(text) if text.trim().is_empty() => (text, Some(words::no_scenario())),
            Ok(text) => (text, None),
            Err(problem) => (String::new(), Some(problem)),
        };
        let document = Rc::new(Document::parse_within(text, Size::PAGE));
        let mistakes = document.diagnostics().to_vec();
        let mut source = Self { document, problem, mistakes, ..Self::default() };
        if plays_steps && source.mistakes.is_empty() && source.document.script().is_some() {
            match Item::read(&source.document) {
                Ok(item) => source.add_steps(item),
                Err(mistake) => source.mistakes.push(mistake),
            }
        }
        source
    }

    fn add_steps(&mut self, item: Item) {
        let steps = MOST_STEPS / item.steps.len().max(1) as u64;
        for step in &item.steps {
            let scene = step.start.scene.document();
            let wrong = scene.diagnostics().iter().map(|found| (found.problem.clone(), found.hint.clone()));
            let located = |(problem, hint)| self.document.diagnostic(step.start.line, problem, hint);
            let unknown = step.unknown_names(&scene).into_iter().chain(step.unknown_message(&scene, steps));
            self.mistakes.extend(unknown.chain(wrong).map(located));
            for scene in [scene].into_iter().chain(step.fixes.first().map(|fix| fix.scene.document())) {
                if !self.scenes.contains(&scene) {
                    self.scenes.push(scene);
                }
            }
        }
        let mut statements = 0;
        let affordable = self.scenes.iter().take_while(|scene| {
            statements += scene.statements().count();
            statements <= MOST_STATEMENTS
        });
        self.scenarios = affordable.map(|scene| Rc::new(scene.scenario().clone())).collect();
        self.story = Story::new(item, Progress::default());
    }
}
