//! The edges that may cross vhosts: federation links and shovels.

use warren::broker::{Command, Place};
use warren::scenario::{LinkKind, NodeKey, Scenario};
use warren::simulation::Simulation;

use super::{Diagram, MOST_EDGES, text, words};

/// The line that sets a parameter, or 0 if none does.
pub(super) fn line_of(scenario: &Scenario, kind: LinkKind, vhost: &str, name: &str) -> usize {
    let component = if kind == LinkKind::Shovel { "shovel" } else { "federation-upstream" };
    let rule = scenario.rules.iter().find(|rule| {
        matches!(&rule.command, Command::ParameterSet(set) if (&*set.component, &*set.vhost, &*set.name) == (component, vhost, name))
    });
    rule.map_or(0, |rule| rule.line)
}

impl Diagram {
    pub(super) fn add_links(&mut self, simulation: &Simulation) {
        let broker = simulation.broker();
        for link in broker.federation_links().iter().take(MOST_EDGES) {
            let ends = [link.upstream, link.downstream].map(|end| simulation.node_at(Place::Exchange(end)));
            // A pattern such as `.*` federates the built-in exchanges too, which matters only where they are used.
            if let [Some(from), Some(to)] = ends
                && self.find(&to).is_some()
            {
                let line = line_of(simulation.scenario(), LinkKind::Federation, &to.vhost, &link.name);
                self.add_link(LinkKind::Federation, [from, to], &link.name, line, false);
            }
        }
        for shovel in broker.shovels() {
            let [Some(from), Some(to)] = shovel.ends().map(|end| end.map(NodeKey::from)) else { continue };
            let line = line_of(
                simulation.scenario(),
                LinkKind::Shovel,
                &broker.vhost(shovel.vhost).name,
                &shovel.name,
            );
            self.add_link(LinkKind::Shovel, [from, to], &shovel.name, line, shovel.consumer.is_none());
        }
    }

    fn add_link(&mut self, kind: LinkKind, [from, to]: [NodeKey; 2], name: &str, line: usize, idle: bool) {
        let edge = self.join(kind, &from, &to, line, Some(name));
        let name = text::name(name);
        let words = if kind == LinkKind::Shovel { words::shovel(name) } else { words::federation(name) };
        (edge.code, edge.words, edge.idle) = (None, Some(words), idle);
    }
}
