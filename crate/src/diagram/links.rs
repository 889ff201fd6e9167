//! The edges that may cross vhosts: federation links and shovels.

use super::{Diagram, MOST_EDGES, text, words};
use crate::broker::Place;
use crate::scenario::{Kind, LinkKind, NodeKey, Target};
use crate::simulation::Simulation;

impl Diagram {
    pub(super) fn add_links(&mut self, simulation: &Simulation) {
        let broker = simulation.broker();
        for link in broker.federation_links().iter().take(MOST_EDGES) {
            let ends = [link.upstream, link.downstream].map(|end| simulation.node_at(Place::Exchange(end)));
            // A pattern such as `.*` federates the built-in exchanges too, which matters only where they are used.
            if let [Some(from), Some(to)] = ends
                && self.find(&to).is_some()
            {
                let vhost = to.vhost.clone();
                self.add_link(LinkKind::Federation, [from, to], &vhost, &link.name, false);
            }
        }
        for link in broker.queue_links().take(MOST_EDGES) {
            let [Some(from), Some(to)] = link.ends().map(|end| end.map(NodeKey::from)) else { continue };
            let vhost = &broker.vhost(link.vhost).name;
            self.add_link(LinkKind::Federation, [from, to], vhost, &link.name, link.failure.is_some());
        }
        for shovel in broker.shovels() {
            let [Some(from), Some(to)] = shovel.ends().map(|end| end.map(NodeKey::from)) else { continue };
            let vhost = &broker.vhost(shovel.vhost).name;
            self.add_link(LinkKind::Shovel, [from, to], vhost, &shovel.name, shovel.consumer.is_none());
        }
    }

    fn add_link(&mut self, kind: LinkKind, [from, to]: [NodeKey; 2], vhost: &str, name: &str, idle: bool) {
        let edge = self.join(kind, &from, &to, Some(name));
        let rule = if kind == LinkKind::Shovel { Kind::Shovel } else { Kind::Upstream };
        edge.rule = Some(Target::Rule {
            kind: rule,
            vhost: vhost.to_owned(),
            name: name.to_owned(),
            operator: false,
        });
        let name = text::name(name);
        let words = if kind == LinkKind::Shovel { words::shovel(name) } else { words::federation(name) };
        (edge.code, edge.words, edge.idle) = (None, Some(words), idle);
    }
}
