//! Playing a run that follows a server.

use warren::playback::Playback;
use warren::simulation::Simulation;
use warren::time::Micros;

use super::Player;

impl Player {
    /// As [`Playback::follow`].
    pub fn follow(&self, start: Simulation) {
        self.change(|playback| playback.follow(start));
    }

    /// As [`Playback::forget_keys`].
    pub fn forget_keys(&self) {
        self.0.playback.borrow_mut().forget_keys();
    }

    /// As [`Playback::hold_at`].
    pub fn hold_at(&self, time: Micros) {
        self.0.playback.borrow_mut().hold_at(time);
    }

    /// Asks the filter for the diagram again, since what it draws has changed.
    pub fn refresh_diagram(&self) {
        self.with_playback(Playback::refresh_diagram);
        self.request_frame();
    }
}
