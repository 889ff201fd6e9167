//! What is said beside the picture: the scenario's notes, and what the broker refuses.

use super::{Diagram, text, words};
use crate::broker::Refusal;
use crate::layout::{Size, size};
use crate::scenario::{Action, NodeKey, Scenario};
use crate::simulation::{ConsumerState, Simulation};
use crate::text::{Language, Phrase};

const MOST: usize = 40;
const MOST_FOR_A_NODE: usize = 3;
const WIDEST: f64 = 350.0;
/// A note about the whole scenario runs along the top of the picture.
const WIDEST_ALONE: f64 = 760.0;
const FONT: f64 = 15.0;
pub const LINE: f64 = 20.0;
pub const PADDING: f64 = 10.0;

pub struct Callout {
    /// `None` for the scenario as a whole.
    pub node: Option<usize>,
    pub said: Phrase,
    /// The broker's own words, if this is a refusal.
    pub quote: Option<String>,
}

impl Callout {
    /// The lines of what is said, then of the quote.
    pub fn lines(&self, language: Language) -> [Vec<String>; 2] {
        let widest = if self.node.is_some() { WIDEST } else { WIDEST_ALONE };
        [self.said.say(language), self.quote.clone().unwrap_or_default()]
            .map(|all| text::wrapped(&all, FONT, widest))
    }

    pub fn size(&self, language: Language) -> Size {
        let lines = self.lines(language).concat();
        let width = lines.iter().fold(0.0, |widest, line| text::width(line, FONT).max(widest));
        size(width.ceil() + 2.0 * PADDING, lines.len() as f64 * LINE + 2.0 * PADDING - 4.0)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Refused<'a> {
    Client(&'a NodeKey),
    /// 0 for what was done by hand.
    Line(usize),
    Shovel(&'a crate::broker::Shovel),
}

pub(super) fn each_refusal<'a>(simulation: &'a Simulation, mut visit: impl FnMut(Refused<'a>, &Refusal)) {
    for refused in simulation.refused().iter().take(MOST) {
        visit(Refused::Line(refused.line.unwrap_or(0)), &refused.refusal);
    }
    for producer in simulation.producers() {
        producer.refusal.iter().for_each(|refusal| visit(Refused::Client(&producer.spec.key), refusal));
    }
    for consumer in simulation.consumers() {
        if let ConsumerState::Refused(refusal) = &consumer.state {
            visit(Refused::Client(&consumer.spec.key), refusal);
        }
    }
    for shovel in simulation.broker().shovels() {
        shovel.failure.iter().for_each(|refusal| visit(Refused::Shovel(shovel), refusal));
    }
}

/// The node that a line declares or acts on.
fn subject(scenario: &Scenario, line: usize) -> Option<&NodeKey> {
    let declared = scenario.nodes().find(|(_, at)| *at == line).map(|(key, _)| key);
    let bound = || Some(&scenario.bindings.iter().find(|binding| binding.line == line)?.destination);
    declared.or_else(bound).or_else(|| {
        match &scenario.timeline.iter().find(|timed| timed.line == line)?.action {
            Action::Bind(binding) | Action::Unbind(binding) => Some(&binding.destination),
            Action::Publish { exchange: node, .. }
            | Action::Purge(node)
            | Action::Delete { node, .. }
            | Action::Settle { consumer: node, .. } => Some(node),
            _ => None,
        }
    })
}

impl Diagram {
    pub(super) fn add_callouts(&mut self, simulation: &Simulation) {
        let scenario = simulation.scenario();
        each_refusal(simulation, |refused, refusal| {
            let (key, said) = match refused {
                Refused::Client(key)
                    if scenario.line_of(key).is_some_and(|line| scenario.is_near_mistake(line)) =>
                {
                    return;
                }
                Refused::Line(line) if scenario.is_near_mistake(line) => return,
                Refused::Client(key) => (Some(key.clone()), refusal.explanation()),
                Refused::Line(0) => (None, refusal.explanation()),
                Refused::Line(line) => {
                    (subject(scenario, line).cloned(), words::line_refused(line, refusal.explanation()))
                }
                Refused::Shovel(shovel) => {
                    let [source, _] = shovel.ends();
                    (
                        source.map(NodeKey::from),
                        words::shovel_stopped(text::name(&shovel.name), refusal.explanation()),
                    )
                }
            };
            self.add_callout(key.as_ref(), said, Some(refusal.to_string()));
        });
        for note in &scenario.notes {
            self.add_callout(note.node.as_ref(), words::note(&note.text), None);
        }
    }

    fn add_callout(&mut self, key: Option<&NodeKey>, said: Phrase, quote: Option<String>) {
        let node = key.and_then(|key| self.find(key));
        let alike = |other: &&Callout| other.node == node && other.quote.is_some() && quote.is_some();
        if self.callouts.len() < MOST && self.callouts.iter().filter(alike).count() < MOST_FOR_A_NODE {
            self.callouts.push(Callout { node, said, quote });
        }
    }
}
