//! A part of a large topology: one vhost, the nodes with a name, or all that one node is connected to.

use super::Diagram;
use crate::scenario::{LinkKind, NodeKey};
use crate::simulation::Simulation;

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub vhost: Option<String>,
    /// Part of a name, in any letter case.
    pub name: String,
    pub focus: Option<NodeKey>,
}

/// Which nodes and edges stay.
struct Shown {
    nodes: Vec<bool>,
    edges: Vec<bool>,
}

impl Filter {
    pub fn is_set(&self) -> bool {
        *self != Self::default()
    }

    /// The filter nearest to this one whose picture has `node`.
    pub fn widened_to(&self, node: &NodeKey, simulation: &Simulation) -> Option<Self> {
        let vhost = Some(node.vhost.clone());
        let wider = [
            Self { vhost: vhost.clone().filter(|_| self.vhost.is_some()), ..Self::default() },
            Self { focus: Some(node.clone()), ..Self::default() },
            Self { vhost, name: node.name.clone(), focus: None },
        ];
        wider.into_iter().find(|filter| filter.draw(simulation).find(node).is_some())
    }

    pub fn draw(&self, simulation: &Simulation) -> Diagram {
        self.narrow(Diagram::whole(simulation))
    }

    pub fn narrow(&self, whole: Diagram) -> Diagram {
        if !self.is_set() {
            return whole.within_limits();
        }
        let mut shown = match self.focus.as_ref().and_then(|focus| whole.find(focus)) {
            Some(focus) => streams(&whole, focus),
            None => Shown { nodes: vec![true; whole.nodes.len()], edges: vec![true; whole.edges.len()] },
        };
        for (node, shown) in whole.nodes.iter().zip(&mut shown.nodes) {
            *shown &= self.vhost.as_ref().is_none_or(|vhost| *vhost == node.key.vhost);
        }
        for (edge, stays) in whole.edges.iter().zip(&mut shown.edges) {
            *stays &= shown.nodes[edge.from] && shown.nodes[edge.to];
        }
        self.narrow_by_name(&whole, &mut shown);
        part(whole, &shown).within_limits()
    }

    /// Neighbours stay too: a node alone would not show what it is for.
    fn narrow_by_name(&self, whole: &Diagram, shown: &mut Shown) {
        let wanted = self.name.trim().to_lowercase();
        for (node, shown) in whole.nodes.iter().zip(&mut shown.nodes) {
            *shown &= node.key.name.to_lowercase().contains(&wanted);
        }
        let named = shown.nodes.clone();
        for (edge, stays) in whole.edges.iter().zip(&mut shown.edges) {
            *stays &= named[edge.from] || named[edge.to];
            shown.nodes[edge.from] |= *stays;
            shown.nodes[edge.to] |= *stays;
        }
    }
}

/// Whatever a message could pass on its way to `focus`, and on its way from it.
fn streams(whole: &Diagram, focus: usize) -> Shown {
    let mut shown = Shown { nodes: vec![false; whole.nodes.len()], edges: vec![false; whole.edges.len()] };
    for downstream in [true, false] {
        let mut seen = vec![false; whole.nodes.len()];
        let mut open = vec![focus];
        while let Some(node) = open.pop() {
            if std::mem::replace(&mut seen[node], true) {
                continue;
            }
            shown.nodes[node] = true;
            for &edge in if downstream { &whole.nodes[node].outgoing } else { &whole.nodes[node].incoming } {
                shown.edges[edge] = true;
                open.push(if downstream { whole.edges[edge].to } else { whole.edges[edge].from });
            }
        }
    }
    shown
}

fn part(whole: Diagram, shown: &Shown) -> Diagram {
    let mut part = Diagram { stamp: whole.stamp, ..Diagram::default() };
    let mut places = vec![0; whole.nodes.len()];
    for (old, mut node) in whole.nodes.into_iter().enumerate().filter(|(old, _)| shown.nodes[*old]) {
        places[old] = part.nodes.len();
        (node.group, node.incoming, node.outgoing) = (part.group(&node.key.vhost), Vec::new(), Vec::new());
        part.index.insert(node.key.clone(), places[old]);
        part.nodes.push(node);
    }
    for (mut edge, _) in whole.edges.into_iter().zip(&shown.edges).filter(|(_, shown)| **shown) {
        (edge.from, edge.to) = (places[edge.from], places[edge.to]);
        if part.push(edge).kind == LinkKind::Bind {
            part.index_binding(part.edges.len() - 1);
        }
    }
    part.callouts = whole.callouts;
    part.callouts.retain(|callout| callout.node.is_none_or(|node| shown.nodes[node]));
    part.callouts.iter_mut().for_each(|callout| callout.node = callout.node.map(|node| places[node]));
    part
}

#[cfg(test)]
mod tests {
    use crate::scenario::{Document, NodeKind};

    use super::*;

    const TEXT: &str = "exchange front fanout\nexchange back fanout\nqueue Jobs dlx=back\nqueue audit\nqueue dead\n\
        queue far vhost=b\nbind front -> Jobs\nbind front -> audit\nbind back -> dead";

    fn shown(filter: &Filter) -> (String, usize) {
        let diagram = filter.draw(&Simulation::new(Document::parse(TEXT).scenario()));
        let names: Vec<_> = diagram.nodes.iter().map(|node| node.key.name.as_str()).collect();
        (names.join(" "), diagram.edges.len())
    }

    #[test]
    fn each_control_narrows_the_picture() {
        let focus = Some(NodeKey::new(NodeKind::Queue, "/", "Jobs"));
        assert_eq!(shown(&Filter { focus, ..Filter::default() }), ("front back Jobs dead".to_owned(), 3));
        assert_eq!(
            shown(&Filter { name: " job".to_owned(), ..Filter::default() }),
            ("front back Jobs".to_owned(), 2)
        );
        assert_eq!(
            shown(&Filter { vhost: Some("b".to_owned()), ..Filter::default() }),
            ("far".to_owned(), 0)
        );
    }
}
