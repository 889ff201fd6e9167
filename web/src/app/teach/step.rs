//! What a step puts on the app's stage.

use warren::teaching::{Activity, Step};

use crate::app::workspace::{Command, Staging};
use crate::story::Cue;

/// The step's scene, or else `edited` in its place.
pub fn staging(step: &Step, edited: Option<String>, waits: bool) -> Command {
    Command::Stage(Staging {
        text: edited.unwrap_or_else(|| step.start.scene.to_string()),
        pointed: step.pointed.clone(),
        shows_panel: step.activity == Activity::Task,
        cue: Cue::of(step, waits),
        is_prediction: step.is_prediction(),
    })
}
