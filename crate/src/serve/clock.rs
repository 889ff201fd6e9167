//! The run's time, as the wall clock and the skips make it.

use std::time::{Duration, Instant};

use crate::time::Micros;

pub struct Clock {
    /// The run's time when the clock was last set.
    base: Micros,
    /// When that was. A manual clock has none.
    since: Option<Instant>,
}

impl Clock {
    pub fn new(base: Micros, is_manual: bool) -> Self {
        Self { base, since: (!is_manual).then(Instant::now) }
    }

    pub fn now(&self) -> Micros {
        self.base + self.since.map_or(0, |since| since.elapsed().as_micros() as Micros)
    }

    pub fn is_manual(&self) -> bool {
        self.since.is_none()
    }

    /// How long it takes to reach `time`, if it will by itself.
    pub fn until(&self, time: Micros) -> Option<Duration> {
        let left = time.saturating_sub(self.now());
        (left == 0 || self.since.is_some()).then(|| Duration::from_micros(left))
    }
}
