//! Jumping to another time, over as many frames as that takes.

use crate::time::Micros;

use super::{Playback, SLICE};

#[derive(Clone, Copy)]
pub struct Seek {
    time: Micros,
    /// The earlier time at which the lookahead restarts, so that it sees the deliveries that are still being drawn.
    run_up: Option<Micros>,
}

impl Playback {
    /// Starts a jump to `time`. [`Self::advance`] does the rest.
    pub fn seek(&mut self, time: Micros) {
        let run_up = time.checked_sub(self.hop() as Micros);
        match run_up {
            Some(run_up) => self.history.approach(run_up),
            None => self.history.rewind(),
        }
        (self.seeking, self.lookahead_is_moving) = (Some(Seek { time, run_up }), true);
        self.flights = Default::default();
        if run_up.is_none() {
            self.restart_lookahead();
        }
    }

    /// The time that a seek is on its way to.
    pub fn destination(&self) -> Option<Micros> {
        self.seeking.map(|seek| seek.time)
    }

    /// Stays wherever a seek has got to.
    pub fn stop_seeking(&mut self) {
        if self.seeking.take().is_some() {
            self.restart_lookahead();
        }
    }

    /// Goes on with a seek until it is over or the budget is spent.
    pub fn travel(&mut self, spent: impl Fn() -> f64) {
        while let Some(Seek { time, run_up }) = self.seeking {
            if self.history.advance_within(run_up.unwrap_or(time), SLICE) {
                self.seeking = run_up.map(|_| Seek { time, run_up: None });
                run_up.inspect(|_| self.restart_lookahead());
            } else if spent() > 1.0 {
                break;
            }
        }
        self.now = self.history.now() as f64;
        self.follow_edits();
    }
}
