//! How long a scenario is worth watching, which is what the scrubber spans and a loop plays.

use std::rc::Rc;

use warren::scenario::Scenario;
use warren::simulation::Simulation;
use warren::time::{MINUTE, Micros, SECOND};

/// How long a run that never rests is watched, past the last time that its text names.
const SAMPLE: Micros = 10 * SECOND;
/// How far past that time the run is tried, and the most steps that each second of it may take.
const HORIZON: Micros = 2 * MINUTE;
const STEPS_A_SECOND: u64 = 200;

/// The first whole second by which the run has come to rest or, if it does not, a sample of it.
pub fn length_of(scenario: &Rc<Scenario>) -> Micros {
    let times = (scenario.timeline.iter().map(|timed| timed.at))
        .chain(scenario.notes.iter().map(|note| note.shown.start))
        .chain(scenario.producers.iter().map(|producer| producer.start))
        .chain(scenario.consumers.iter().map(|consumer| consumer.start));
    let named = times.max().unwrap_or(0) / SECOND * SECOND;
    let (mut run, sample) = (Simulation::new(scenario.clone()), named + SAMPLE);
    if !run.advance_within(named, 100 * STEPS_A_SECOND) {
        return sample;
    }
    let mut rest = named + SECOND;
    for second in 1..=HORIZON / SECOND {
        let (time, before) = (named + second * SECOND, run.broker().counters().clone());
        if !run.advance_within(time, STEPS_A_SECOND) {
            return sample;
        }
        if *run.broker().counters() != before {
            rest = time;
        }
    }
    if rest > named + HORIZON * 3 / 4 { sample } else { rest + SECOND }
}

#[cfg(test)]
mod tests {
    use warren::scenario::Document;

    use super::*;

    #[test]
    fn a_run_lasts_until_it_rests_or_for_a_sample() {
        let seconds = |text: &str| length_of(&Rc::new(Document::parse(text).scenario().clone())) / SECOND;
        assert_eq!(seconds("queue q\nproducer p -> \"\" key=q count=3"), 3);
        assert_eq!(seconds("queue q ttl=40s\nat 5s publish \"\" key=q"), 46);
        assert_eq!(seconds("queue q\nproducer p -> \"\" key=q"), 10);
        assert_eq!(seconds("queue q\nproducer p -> \"\" key=q rate=1000/s\nat 20s purge q"), 30);
    }
}
