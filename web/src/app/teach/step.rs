//! What a step puts on the app's stage.

use warren::teaching::{Activity, Step};

use crate::app::workspace::{Command, Staging, Tab};
use crate::story::Cue;

/// The step's scene, or else `edited` in its place.
pub fn staging(step: &Step, edited: Option<String>, waits: bool) -> Command {
    Command::Stage(Staging {
        text: edited.unwrap_or_else(|| step.start.scene.to_string()),
        pointed: step.pointed.clone(),
        tab: if step.shows_code {
            Some(Tab::Code)
        } else {
            (step.activity == Activity::Task).then_some(Tab::Details)
        },
        cue: Cue::of(step, waits),
        is_prediction: step.is_prediction(),
    })
}
