//! A run that follows a server, whose future arrives bit by bit.

use super::journey::LEAD_HOPS;
use super::{HOP, Playback};
use crate::simulation::{History, Simulation};
use crate::time::Micros;

/// How far the picture stays behind the server, so that a dot can set off before its message arrives. The rest is for
/// the wait between two updates.
pub const LIVE_DELAY: Micros = (LEAD_HOPS * HOP) as Micros + 400_000;

impl Playback {
    /// Goes to `start`, from which the run plays on into what the server sends. The filter stays.
    pub fn follow(&mut self, start: Simulation) {
        (self.latest, self.now, self.seeking) = (start.scenario().clone(), start.now() as f64, None);
        (self.history, self.flights) = (History::new(start), Default::default());
        self.redraw();
    }

    /// Frees every key's colour, for another run of the server.
    pub fn forget_keys(&mut self) {
        self.palette = Default::default();
    }

    /// Keeps the picture from playing past `time`.
    pub fn hold_at(&mut self, time: Micros) {
        self.limit = time as f64;
    }
}
