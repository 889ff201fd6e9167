//! Plays a source, and judges its `expect` lines.

use super::{Gaps, Source, SourceError, Subject, words};
use crate::simulation::{Simulation, Stats};
use crate::text::Language;
use crate::time::{MINUTE, Micros};

/// A minute or so of work. A run that needs more fails, rather than hold up a build for ever.
const MAX_STEPS: u64 = 200_000_000;

reports! {
    pub struct RunReport {
        /// Whether every expectation was met, in a run of the whole input that was not stopped.
        pub passed: bool,
        /// The limit that ended the run early.
        pub stopped: Option<String>,
        /// In order of time.
        pub expectations: Vec<ExpectationResult>,
        pub refusals: Vec<RunRefusal>,
        pub stats: Stats,
        #[serde(flatten)]
        pub gaps: Gaps,
        /// The time that `stats` counts up to.
        #[serde(skip)]
        pub end: Micros,
    }

    /// The verdict on one `expect` line.
    pub struct ExpectationResult {
        pub line: usize,
        pub met: bool,
        /// What was expected and what was found, for each claim that does not hold.
        pub failures: Vec<String>,
    }

    /// The latest thing that the broker refused a line, a producer or a consumer.
    pub struct RunRefusal {
        pub subject: Subject,
        /// An AMQP reply code, or an HTTP status.
        pub code: u16,
        /// In the broker's own words.
        pub text: String,
    }
}

impl RunReport {
    /// Counts for `duration`, or else up to the last `expect` line, or else for a minute.
    pub fn new(source: &Source, duration: Option<Micros>, language: Language) -> Result<Self, SourceError> {
        let mut simulation = source.start()?;
        let last_expected = source.scenario.expectations.iter().map(|expectation| expectation.at).max();
        let end = duration.or(last_expected).unwrap_or(MINUTE);
        // One run serves for both, unless it would pass the time to count up to.
        let verdicts = if last_expected > Some(end) {
            simulation.clone().judge(MAX_STEPS)
        } else {
            simulation.judge(MAX_STEPS)
        };
        let finished = simulation.advance_within(end, MAX_STEPS.saturating_sub(simulation.steps()));
        let stopped =
            simulation.stop_reason().map(|reason| reason.phrase()).or((!finished).then(words::too_long));
        let expectations: Vec<_> = verdicts
            .iter()
            .map(|verdict| ExpectationResult {
                line: verdict.line,
                met: verdict.failures.is_empty(),
                failures: verdict.failures.iter().map(|failure| failure.say(language)).collect(),
            })
            .collect();
        let gaps = Gaps::of(source, language);
        Ok(Self {
            passed: stopped.is_none()
                && gaps.not_checked.is_empty()
                && expectations.iter().all(|line| line.met),
            stopped: stopped.map(|why| why.say(language)),
            expectations,
            refusals: refusals(source, &simulation),
            stats: simulation.stats(),
            gaps,
            end: simulation.now(),
        })
    }
}

/// What the broker refused, in order of line. Warren's own limits are left to `stopped`.
fn refusals(source: &Source, simulation: &Simulation) -> Vec<RunRefusal> {
    let lines = simulation.refused().iter().filter_map(|refused| Some((refused.line?, &refused.refusal)));
    let producers =
        simulation.producers().filter_map(|producer| Some((producer.spec.line, producer.refusal.as_ref()?)));
    let consumers =
        simulation.consumers().filter_map(|consumer| Some((consumer.spec.line, consumer.refusal()?)));
    let mut all: Vec<_> =
        lines.chain(producers).chain(consumers).filter(|(_, refusal)| refusal.limit().is_none()).collect();
    all.sort_by_key(|(line, _)| *line);
    all.dedup();
    all.into_iter()
        .map(|(line, refusal)| RunRefusal {
            subject: source.subject(line),
            code: refusal.code(),
            text: refusal.to_string(),
        })
        .collect()
}
