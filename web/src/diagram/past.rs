//! A diagram of the past, shown beside a document that has moved on.

use warren::scenario::{Binding, LinkKind, Scenario};

use super::{Diagram, links};

impl Diagram {
    /// Gives each edge the line that makes it in `latest`, or 0 if none does, so that an edit made while
    /// looking back cannot land on whatever has its old line now.
    pub fn renumber(&mut self, latest: &Scenario) {
        let mut lines = vec![0; self.nodes.len()];
        for (key, line) in latest.nodes() {
            self.find(key).inspect(|&node| lines[node] = line);
        }
        for edge in &mut self.edges {
            edge.line = match edge.kind {
                LinkKind::Bind => 0,
                LinkKind::Federation | LinkKind::Shovel => {
                    let line = |end: usize| {
                        links::line_of(
                            latest,
                            edge.kind,
                            &self.nodes[end].key.vhost,
                            edge.key.as_deref().unwrap_or_default(),
                        )
                    };
                    Some(line(edge.to)).filter(|&line| line > 0).unwrap_or_else(|| line(edge.from))
                }
                LinkKind::Consume => lines[edge.to],
                _ => lines[edge.from],
            };
        }
        for binding in latest.all_bindings() {
            self.edge_of(binding).inspect(|&edge| self.edges[edge].line = binding.line);
        }
    }

    fn edge_of(&self, binding: &Binding) -> Option<usize> {
        let (from, to) = (self.find(&binding.source_key())?, self.find(&binding.destination)?);
        self.binding(from, to, &binding.routing_key, &binding.arguments)
    }
}
