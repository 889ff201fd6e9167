//! What the card gives to each kind of step.

use std::rc::Rc;

use warren::teaching::{Activity, Step};
use yew::prelude::*;

use super::progress::Progress;
use crate::app::workspace::{Command, Handle, Staging};
use crate::player::Player;

/// What a prediction or a task works with.
#[derive(Properties)]
pub struct StepProps {
    pub workspace: Handle,
    pub player: Player,
    pub step: Step,
    pub index: usize,
    pub progress: Rc<Progress>,
    pub on_settled: Callback<()>,
}

impl PartialEq for StepProps {
    /// Each step has a component of its own, by key.
    fn eq(&self, other: &Self) -> bool {
        self.workspace == other.workspace
    }
}

/// The step's scene, or else `edited` in its place.
pub fn staging(step: &Step, edited: Option<String>, waits: bool) -> Command {
    Command::Stage(Staging {
        text: edited.unwrap_or_else(|| step.start.scene.to_string()),
        pointed: step.pointed.clone(),
        shows_panel: step.activity == Activity::Task,
        waits,
        is_prediction: matches!(step.activity, Activity::PredictNumber | Activity::PredictQueues),
    })
}
