//! What is said beside the picture: what the broker refuses, what is not simulated, and the scenario's notes.

use super::{Diagram, text, words};
use crate::broker::{Refusal, ResourceKind};
use crate::scenario::{Action, NodeKey, NodeKind, Scenario};
use crate::simulation::Simulation;
use crate::text::Phrase;

const MOST: usize = 40;
const MOST_FOR_A_NODE: usize = 3;
const MOST_NOT_SIMULATED: usize = 10;

#[derive(Clone)]
pub struct Callout {
    /// `None` for the scenario as a whole.
    pub node: Option<usize>,
    pub said: Phrase,
    /// The broker's own words, if this is a refusal.
    pub quote: Option<String>,
    /// Whether this refuses a client for using a queue or exchange whose own declaration was refused.
    pub is_consequence: bool,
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
        if let Some(refusal) = consumer.refusal() {
            visit(Refused::Client(&consumer.spec.key), refusal);
        }
    }
    for shovel in simulation.broker().shovels().chain(simulation.broker().queue_links()) {
        shovel.failure.iter().for_each(|refusal| visit(Refused::Shovel(shovel), refusal));
    }
}

pub(super) fn notes_shown(simulation: &Simulation) -> impl Iterator<Item = &crate::scenario::Note> {
    simulation.scenario().notes.iter().filter(|note| note.shown.contains(&simulation.now()))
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
            action => action.declared(),
        }
    })
}

/// The queue or exchange that `refusal` says is not there.
fn missing_node(refusal: &Refusal) -> Option<NodeKey> {
    let Refusal::NotFound { resource } = refusal else { return None };
    let kind = if resource.kind == ResourceKind::Queue { NodeKind::Queue } else { NodeKind::Exchange };
    Some(NodeKey::new(kind, &resource.vhost, &resource.name))
}

impl Diagram {
    pub(super) fn add_callouts(&mut self, simulation: &Simulation) {
        let scenario = simulation.scenario();
        let mut refused_declarations = Vec::new();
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
                    let (key, why) = (subject(scenario, line), refusal.explanation());
                    let declared = key.filter(|key| scenario.line_of(key) == Some(line));
                    refused_declarations.extend(declared);
                    let said = match declared.map_or(0, |key| simulation.set_aside(key)) {
                        0 => words::line_refused(line, why),
                        count => words::queue_refused(line, why, count),
                    };
                    (key.cloned(), said)
                }
                Refused::Shovel(shovel) => {
                    let [source, _] = shovel.ends();
                    let stopped = if shovel.federated_queue().is_some() {
                        words::link_stopped
                    } else {
                        words::shovel_stopped
                    };
                    (source.map(NodeKey::from), stopped(text::name(&shovel.name), refusal.explanation()))
                }
            };
            let is_consequence = matches!(refused, Refused::Client(_))
                && missing_node(refusal).is_some_and(|key| refused_declarations.contains(&&key));
            self.add_callout(key.as_ref(), said, Some(refusal.to_string()), is_consequence);
        });
        for (part, lines) in scenario.not_simulated().into_iter().take(MOST_NOT_SIMULATED) {
            let node = subject(scenario, lines[0]);
            let said = match (node, lines.len() - 1) {
                (Some(_), 0) => part.phrase(),
                (None, 0) => words::at_line(lines[0], part.phrase()),
                (_, others) => words::at_lines(lines[0], others, part.phrase()),
            };
            self.add_callout(node, said, None, false);
        }
        for note in notes_shown(simulation) {
            self.add_callout(note.node.as_ref(), words::note(&note.text), None, false);
        }
    }

    fn add_callout(
        &mut self,
        key: Option<&NodeKey>,
        said: Phrase,
        quote: Option<String>,
        is_consequence: bool,
    ) {
        let node = key.and_then(|key| self.find(key));
        let alike = |other: &&Callout| other.node == node && other.quote.is_some() && quote.is_some();
        if self.callouts.len() < MOST && self.callouts.iter().filter(alike).count() < MOST_FOR_A_NODE {
            self.callouts.push(Callout { node, said, quote, is_consequence });
        }
    }
}
