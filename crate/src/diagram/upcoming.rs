//! The diagrams that a run will come to, so that a figure can keep room for them from the start.

use super::Diagram;
use crate::simulation::Simulation;
use crate::sort;
use crate::time::SECOND;

/// The look ahead stops after this many moments, and takes at most this many steps to reach each.
const MOST_MOMENTS: usize = 16;
const MOST_STEPS: u64 = 2_000;

impl Diagram {
    /// The diagrams that differ from the present one, at and soon after each time that the scenario names.
    pub fn upcoming(simulation: &Simulation) -> Vec<Self> {
        let scenario = simulation.scenario();
        let starts = scenario.producers.iter().map(|producer| producer.start);
        let starts = starts.chain(scenario.consumers.iter().map(|consumer| consumer.start));
        let named = starts.chain(scenario.timeline.iter().map(|timed| timed.at));
        let named = named.chain(scenario.notes.iter().map(|note| note.shown.start));
        let mut moments: Vec<_> = named.flat_map(|at| [at, at.saturating_add(5 * SECOND)]).collect();
        moments.retain(|&at| at >= simulation.now());
        sort::by_key(&mut moments, |&at| at);
        moments.dedup();
        let (mut ahead, mut stamp, mut found) =
            (simulation.clone(), super::build::stamp(simulation), Vec::new());
        for at in moments.into_iter().take(MOST_MOMENTS) {
            let has_arrived = ahead.advance_within(at, MOST_STEPS);
            if std::mem::replace(&mut stamp, super::build::stamp(&ahead)) != stamp {
                found.push(Self::of(&ahead));
            }
            if !has_arrived {
                break;
            }
        }
        found
    }
}
