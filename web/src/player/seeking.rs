//! The player's ways through time, other than straight on.

use warren::broker::Event;
use warren::scenario::link::Bookmark;
use warren::simulation::History;
use warren::time::Micros;

use super::{Motion, PauseOn, Player, budget};

/// A jump may take this many frames' budgets at once. A longer one goes on in the frames that follow.
const JUMP_BUDGETS: f64 = 8.0;

impl Player {
    pub fn history<T>(&self, read: impl FnOnce(&History) -> T) -> T {
        read(self.0.playback.borrow().history())
    }

    /// Goes back or forward to `time`, even past what has been played. Pausing gives up a long jump.
    pub fn seek(&self, time: Micros) {
        // The legend learns keys from the dots that are drawn, and a jump draws none of those that it passes.
        self.colour_expected_keys();
        let spent = budget();
        self.change(|playback| {
            playback.seek(time);
            playback.travel(|| spent() / JUMP_BUDGETS);
        });
    }

    /// The time that is shown, or that a jump is on its way to.
    pub fn position(&self) -> Micros {
        let playback = self.0.playback.borrow();
        playback.destination().unwrap_or(playback.history().now())
    }

    /// Pauses at the event before this instant.
    pub fn step_back(&self) {
        self.pause_at(self.history(History::previous_event_time).unwrap_or(0));
    }

    pub fn pause_at(&self, time: Micros) {
        self.0.motion.set(Motion::Paused);
        self.seek(time);
    }

    /// Shows the moment and the message that a link names.
    pub fn open_at(&self, Bookmark { at, message }: Bookmark) {
        if let Some(at) = at {
            self.pause();
            self.seek(at);
        }
        self.select_message(message);
    }

    /// For a run that starts midway.
    pub fn colour_expected_keys(&self) {
        let scenario = self.latest_scenario();
        self.view(|moment| moment.palette.colour_expected_keys(&scenario));
    }

    pub fn pause_on(&self) -> PauseOn {
        self.0.playback.borrow().pause_on()
    }

    pub fn set_pause_on(&self, on: PauseOn) {
        self.change(|playback| playback.set_pause_on(on));
    }

    /// The drop or dead letter that the run has paused itself on.
    pub fn stopped_at(&self) -> Option<Event> {
        self.0.stopped_at.borrow().clone()
    }

    pub(super) fn stop_at(&self, event: Event) {
        self.0.motion.set(Motion::Paused);
        self.select_message(Some(event.message));
        self.0.stopped_at.replace(Some(event));
    }
}
