//! Lessons, incidents and myths: a scenario's [`Script`](crate::scenario::Script) read into steps,
//! and the judge of what a reader predicts or changes. docs/teaching.md describes the format.

mod audit;
mod each;
mod feedback;
mod judge;
mod knob;
mod read;
mod renames;
mod rules;
mod scene;
mod words;

pub use judge::{Answer, Judgement};
pub use knob::Knob;
pub use scene::Scene;

pub use crate::scenario::Truth;

use crate::broker::MessageId;
use crate::fates::MAX_STEPS;
use crate::scenario::{Expectation, NodeKey, Statement};
use crate::text::Language;
use crate::time::Micros;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    Lesson,
    Incident,
    Myth,
}

/// An author's words. A reader whose language is missing gets the original.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub original: String,
    pub chinese: Option<String>,
}

impl Text {
    pub fn say(&self, language: Language) -> &str {
        self.chinese.as_ref().filter(|_| language == Language::Chinese).unwrap_or(&self.original)
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub genre: Genre,
    pub title: Text,
    pub summary: Text,
    /// A myth's `verdict`.
    pub truth: Option<Truth>,
    /// The scenario above the script.
    pub opening: Trial,
    pub steps: Vec<Step>,
}

/// A scene, and what is claimed of it.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    pub line: usize,
    pub scene: Scene,
    pub claims: Vec<Expectation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Watch,
    /// The number that the step's first claim is about.
    PredictNumber,
    /// Which queues have had a message, by the time of the step's first claim.
    PredictQueues,
    Task,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub activity: Activity,
    pub text: Text,
    pub pointed: Option<NodeKey>,
    /// The message whose path is lit.
    pub message: Option<MessageId>,
    /// What the reader may change, as [`Knob::list`] reads it.
    pub knobs: String,
    pub speed: u8,
    /// Whether the program of the `pointed` client is shown beside the stage.
    pub shows_code: bool,
    /// The time on the step's own line.
    at: Option<Micros>,
    /// Where its run starts, which is at the moment of the step before if it goes on from that.
    pub from: Micros,
    pub start: Trial,
    pub hints: Vec<Text>,
    /// The explanation that is shown once the prediction is checked or the task is done.
    pub because: Option<Text>,
    pub goals: Vec<Goal>,
    /// Changes that meet the goals. The next step goes on from the first.
    pub fixes: Vec<Trial>,
    /// Changes that look like a fix, and must not pass.
    pub wrongs: Vec<Trial>,
    /// The step's `lock` lines.
    locks: Vec<Statement>,
}

impl Step {
    /// The time at which its run pauses. A step without one plays on.
    pub fn moment(&self) -> Option<Micros> {
        if self.is_prediction() { Some(self.start.claims.first()?.at) } else { self.at }
    }

    pub fn is_prediction(&self) -> bool {
        matches!(self.activity, Activity::PredictNumber | Activity::PredictQueues)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Goal {
    pub text: Text,
    claims: Vec<Expectation>,
    /// The goal's `each` lines.
    fates: Vec<each::Each>,
    /// Lines that are added to the reader's scenario for this goal alone, to try what the scene does not.
    probes: Vec<Statement>,
}
