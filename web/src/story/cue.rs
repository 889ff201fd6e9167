//! Where a step's run starts and where it pauses.

use warren::teaching::Step;
use warren::time::Micros;

use crate::player::{Player, Stop};

/// The default plays from the start, for ever.
#[derive(Clone, Copy, Default)]
pub struct Cue {
    from: Micros,
    moment: Option<Micros>,
    /// Whether it stays where it starts, for a prediction.
    waits: bool,
}

impl Cue {
    pub fn of(step: &Step, waits: bool) -> Self {
        Self { from: step.from, moment: step.moment(), waits }
    }

    /// Starts a player that has just loaded the step's scene.
    pub fn start(self, player: &Player) {
        player.set_stop(self.moment.map(|at| Stop { at, loop_wait: None }));
        if self.waits {
            player.pause();
        } else {
            player.play();
        }
        if self.moment.is_some() {
            player.colour_expected_keys();
        }
        if self.from > 0 {
            player.seek(self.from);
        }
        // Two steps may be about the same moment.
        if self.from > 0 && self.moment == Some(self.from) {
            player.pause_at(self.from);
        }
    }
}
