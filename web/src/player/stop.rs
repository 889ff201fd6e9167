//! The time that a run is played to: a step's moment, or the end of a loop.

use warren::time::Micros;

use super::{Motion, Player, Signal};

#[derive(Clone, Copy, PartialEq)]
pub struct Stop {
    pub at: Micros,
    /// For a loop, the real milliseconds that the picture stands still for before [`Signal::LoopEnded`]. It counts
    /// as playing meanwhile, so Pause still holds it. Otherwise the run pauses, and Play goes on past the stop.
    pub loop_wait: Option<u32>,
}

impl Player {
    pub fn set_stop(&self, stop: Option<Stop>) {
        self.0.stop.set(stop);
        self.0.waited_at_stop.set(0.0);
    }

    pub fn stop(&self) -> Option<Stop> {
        self.0.stop.get()
    }

    /// How far a run that plays from `now` may go towards `target`.
    pub(super) fn limit_to_stop(&self, now: f64, target: f64) -> f64 {
        let stop = self.stop().filter(|stop| stop.loop_wait.is_some() || now < stop.at as f64);
        stop.map_or(target, |stop| target.min(now.max(stop.at as f64)))
    }

    /// Follows a frame that has played from `before` to `now`, in `elapsed` real milliseconds.
    pub(super) fn heed_stop(&self, before: f64, now: f64, elapsed: f64) {
        let waited = self.0.waited_at_stop.take() + elapsed;
        let Some(Stop { at, loop_wait }) = self.stop().filter(|stop| now >= stop.at as f64) else { return };
        match loop_wait {
            Some(wait) if waited >= f64::from(wait) => self.signal(Signal::LoopEnded),
            Some(_) => self.0.waited_at_stop.set(waited),
            None if before < at as f64 && now == at as f64 => self.0.motion.set(Motion::Paused),
            None => {}
        }
    }
}
