//! The edges of bindings. Thousands may join the same two nodes, so they have an index.

use super::{Diagram, text, words};
use crate::broker::{BindingIdentity, Destination, Exchange, ExchangeType};
use crate::scenario::{LinkKind, Literal, NodeKey};
use crate::simulation::Simulation;
use crate::value::Table;

/// A binding between two of the diagram's nodes.
pub(super) type Identity = BindingIdentity<usize, usize, String>;

impl Diagram {
    /// The first edge of this very binding.
    pub fn binding(&self, from: usize, to: usize, key: &str, arguments: &Table) -> Option<usize> {
        self.bindings.get(&Identity::new(from, to, key.to_owned(), arguments)).copied()
    }

    /// Returns the first edge of the same binding, which a scenario may write twice.
    pub(super) fn index_binding(&mut self, index: usize) -> usize {
        let edge = &self.edges[index];
        let key = edge.key.as_deref().unwrap_or_default().to_owned();
        *self.bindings.entry(Identity::new(edge.from, edge.to, key, &edge.arguments)).or_insert(index)
    }

    /// Every binding that the scenario ever makes has its place, and is idle unless the broker has it now.
    pub(super) fn add_bindings(&mut self, simulation: &Simulation) {
        let (start, mut firsts) = (self.edges.len(), Vec::new());
        for binding in simulation.scenario().all_bindings() {
            let ends = [&binding.source_key(), &binding.destination];
            firsts.push(self.add_binding(ends, &binding.routing_key, &binding.arguments, simulation));
        }
        for (_, binding) in simulation.broker().bindings() {
            let ends = [Destination::Exchange(binding.source), binding.destination];
            let [Some(from), Some(to)] = ends.map(|end| simulation.node_at(end.into())) else { continue };
            // A shovel's own queue is not drawn.
            if self.find(&to).is_some() || to.is_built_in() {
                let (key, arguments) = (&binding.routing_key, &binding.arguments);
                let (target, source) = (self.mention(&to), self.mention(&from));
                let drawn = self.binding(source, target, key, arguments);
                let edge =
                    drawn.unwrap_or_else(|| self.add_binding([&from, &to], key, arguments, simulation));
                self.edges[edge].idle = false;
            }
        }
        for (edge, first) in (start..).zip(firsts) {
            self.edges[edge].idle = self.edges[first].idle;
        }
    }

    pub(super) fn add_binding(
        &mut self,
        [from, to]: [&NodeKey; 2],
        key: &str,
        arguments: &Table,
        simulation: &Simulation,
    ) -> usize {
        let edge = self.join(LinkKind::Bind, from, to, Some(key));
        (edge.arguments, edge.idle) = (arguments.clone(), true);
        let broker = simulation.broker();
        let source = broker.exchange_id(&from.vhost, &from.name).map(|id| broker.exchange(id));
        match source.map(Exchange::matcher) {
            Some(ExchangeType::Headers) => {
                edge.code = Some(text::shortened(&Literal::from(arguments).to_string()))
            }
            Some(ExchangeType::ConsistentHash) => edge.words = edge.code.take().map(words::weight),
            Some(ExchangeType::Fanout) if key.is_empty() => edge.code = None,
            _ => (),
        }
        self.index_binding(self.edges.len() - 1)
    }
}
