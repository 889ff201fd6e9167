//! Plays a source once for each value of one option.

use super::source::node_name;
use super::{Gaps, Source};
use crate::sweep::{self, Sweep, SweepPoint};
use crate::text::Language;
use crate::time::milliseconds;

reports! {
    pub struct SweepReport {
        /// The queues that were measured, such as `queue jobs`.
        pub queues: Vec<String>,
        /// The length of each run, in milliseconds.
        pub time: f64,
        pub points: Vec<SweepPoint>,
        pub summary: String,
        #[serde(flatten)]
        pub gaps: Gaps,
    }
}

impl SweepReport {
    pub fn new(source: &Source, sweep: &Sweep, language: Language) -> Self {
        let points: Vec<_> = sweep.points(language).collect();
        Self {
            queues: sweep.queues.iter().map(node_name).collect(),
            time: milliseconds(sweep.duration),
            summary: sweep::summary(&points).say(language),
            points,
            gaps: Gaps::of(source, language),
        }
    }
}
