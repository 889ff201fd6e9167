//! Plays a scenario once for each value of one option, and measures throughput and latency. See docs/sizing.md.

mod measure;
mod values;
pub mod words;

pub use measure::SweepPoint;

use crate::scenario::{Document, Field, Literal, NodeKey, NodeKind, Scenario, limits, units};
use crate::simulation::Simulation;
use crate::text::{Language, Phrase};
use crate::time::{MINUTE, Micros};

/// The work that all the runs may take together, shared evenly. It is a minute or two.
const MAX_STEPS: u64 = 400_000_000;

pub struct Sweep<'a> {
    document: &'a Document,
    line: usize,
    field: &'static Field,
    values: Vec<Literal>,
    /// The queues that are measured.
    pub queues: Vec<NodeKey>,
    /// How long each run is.
    pub duration: Micros,
}

impl<'a> Sweep<'a> {
    /// Reads `[KIND ]NAME.OPTION=VALUES`.
    pub fn read(document: &'a Document, text: &str) -> Result<Self, Phrase> {
        let (target, values) = text.rsplit_once('=').ok_or_else(|| words::no_values(text))?;
        let option = document.named_option(target.trim()).ok_or_else(|| words::bad_target(target))?;
        Self::new(document, option.line, option.field, values)
    }

    /// It measures the queues of the line if that is a consumer or a queue, and otherwise all that are consumed.
    pub fn new(
        document: &'a Document,
        line: usize,
        field: &'static Field,
        values: &str,
    ) -> Result<Self, Phrase> {
        let literal = |value: String| field.read_input(&value)?.ok_or_else(|| words::bad_range(values));
        let values = values::read(values)?.into_iter().map(literal).collect::<Result<_, _>>()?;
        let queues = measured_queues(document.scenario(), line);
        if queues.is_empty() {
            return Err(words::nothing_consumed());
        }
        Ok(Self { document, line, field, values, queues, duration: MINUTE })
    }

    /// Measures this queue alone.
    pub fn at_queue(self, name: &str) -> Result<Self, Phrase> {
        let declared = self.document.scenario().queues.iter().map(|queue| &queue.key);
        let queue = self.queues.iter().chain(declared).find(|queue| queue.name == name).cloned();
        Ok(Self { queues: vec![queue.ok_or_else(|| words::no_such_queue(name))?], ..self })
    }

    pub fn lasting(self, text: &str) -> Result<Self, Phrase> {
        let duration =
            units::parse_duration(text.trim()).filter(|time| (1..=limits::DURATION).contains(time));
        Ok(Self { duration: duration.ok_or_else(|| words::bad_duration(text))?, ..self })
    }

    /// Each run is played when its point is asked for. All have the scenario's seed.
    pub fn points(&self, language: Language) -> impl ExactSizeIterator<Item = SweepPoint> {
        self.values.iter().map(move |value| {
            let shown = self.field.show(value);
            let steps = MAX_STEPS / self.values.len() as u64;
            match self.start(value) {
                Ok(run) => measure::play(run, &self.queues, self.duration, steps, language).labelled(shown),
                Err(problem) => SweepPoint::failed(problem.say(language)).labelled(shown),
            }
        })
    }

    fn start(&self, value: &Literal) -> Result<Simulation, Phrase> {
        let statement =
            self.document.statement(self.line).ok_or_else(|| words::bad_target(self.field.name))?;
        let changed = statement.clone().with(self.field.name, value.clone());
        Simulation::checked(&self.document.with_statement(self.line, &changed))
            .map_err(|mistake| mistake.phrase())
    }
}

fn measured_queues(scenario: &Scenario, line: usize) -> Vec<NodeKey> {
    let is_consumer = scenario.consumers.iter().any(|consumer| consumer.line == line);
    let consumers = scenario.consumers.iter().filter(|consumer| !is_consumer || consumer.line == line);
    let mut queues: Vec<_> = consumers
        .flat_map(|consumer| {
            consumer.queues.iter().map(|name| NodeKey::new(NodeKind::Queue, &consumer.key.vhost, name))
        })
        .collect();
    crate::sort::by_key(&mut queues, NodeKey::clone);
    queues.dedup();
    let own = scenario.queues.iter().find(|queue| queue.line == line && queues.contains(&queue.key));
    own.map_or(queues, |queue| vec![queue.key.clone()])
}

/// What the points come to, in a sentence.
pub fn summary(points: &[SweepPoint]) -> Phrase {
    let keeping_up = || points.iter().filter(|point| point.keeps_up);
    let (Some(first), Some(best)) =
        (keeping_up().next(), keeping_up().min_by(|a, b| a.p99.total_cmp(&b.p99)))
    else {
        return words::none_keeps_up();
    };
    match keeping_up().count() {
        count if count == points.len() => words::all_keep_up(&best.value, best.shown_p99()),
        count => words::some_keep_up(count, points.len(), &first.value, &best.value, best.shown_p99()),
    }
}

/// The height of each point's two bars, from 0 to 1. Throughput is linear. Latency is on a log scale, since one
/// value that falls behind would flatten all the others.
pub fn bars(points: &[SweepPoint]) -> impl Iterator<Item = [f64; 2]> {
    let most = |of: fn(&SweepPoint) -> f64| points.iter().map(of).fold(f64::MIN_POSITIVE, f64::max);
    let (throughput, p99) = (most(|point| point.throughput), most(|point| point.p99));
    let floor = points.iter().map(|point| point.p99).filter(|p99| *p99 > 0.0).fold(p99, f64::min) / 2.0;
    points.iter().map(move |point| {
        [point.throughput / throughput, libm::log(point.p99.max(floor) / floor) / libm::log(p99 / floor)]
    })
}
