//! Finds the diagram's nodes and edges from the broker's ids. Each is looked up by name only once.

use crate::broker::{BindingId, ClientId, Destination, ExchangeId, Hop, Place, QueueId, Via};
use crate::diagram::Diagram;
use crate::scenario::LinkKind;
use crate::simulation::Simulation;

/// Answers by an id's index, each with the id that it is for, since the broker uses indexes again.
struct Memo<Id>(Vec<Option<(Id, Option<usize>)>>);

impl<Id> Default for Memo<Id> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Id: Copy + Eq> Memo<Id> {
    fn get(&mut self, index: usize, id: Id, find: impl FnOnce() -> Option<usize>) -> Option<usize> {
        if self.0.len() <= index {
            self.0.resize(index + 1, None);
        }
        self.0[index].take_if(|(known, _)| *known != id);
        self.0[index].get_or_insert_with(|| (id, find())).1
    }
}

#[derive(Default)]
pub struct Known {
    nodes: Memo<Place>,
    bindings: Memo<BindingId>,
}

pub struct Places<'a> {
    pub simulation: &'a Simulation,
    pub diagram: &'a Diagram,
    pub known: &'a mut Known,
}

impl Places<'_> {
    /// Messages published by hand come from a client that has no node.
    pub fn node(&mut self, place: Place) -> Option<usize> {
        let index = match place {
            Place::Exchange(id) => id.index() * 3,
            Place::Queue(id) => id.index() * 3 + 1,
            Place::Client(id) => id.index() * 3 + 2,
        };
        self.known.nodes.get(index, place, || {
            // A direct reply has no queue to be drawn, and goes straight to its client.
            let client =
                if let Place::Queue(id) = place { self.simulation.direct_reply_client(id) } else { None };
            self.diagram.find(&self.simulation.node_at(client.map_or(place, Place::Client))?)
        })
    }

    pub fn destination(&mut self, destination: Destination) -> Option<usize> {
        self.node(destination.into())
    }

    pub fn hop(&mut self, hop: Hop) -> Option<usize> {
        let (from, to) = (self.node(Place::Exchange(hop.from))?, self.destination(hop.to)?);
        match hop.via {
            Via::Alternate => self.diagram.edge(LinkKind::Alternate, from, to),
            Via::Default => self.diagram.edge(LinkKind::Bind, from, to),
            Via::Binding(id) => self.known.bindings.get(id.index(), id, || {
                let binding = self.simulation.broker().binding(id);
                let exact = self.diagram.binding(from, to, &binding.routing_key, &binding.arguments);
                exact.or_else(|| self.diagram.edge(LinkKind::Bind, from, to))
            }),
        }
    }

    /// The edge by which a client publishes, or a queue dead-letters, to a node.
    pub fn sent(&self, from: usize, to: usize) -> Option<usize> {
        self.diagram
            .edges_between(from, to)
            .find(|(_, edge)| {
                matches!(
                    edge.kind,
                    LinkKind::Publish
                        | LinkKind::DeadLetter
                        | LinkKind::Forward
                        | LinkKind::Retry
                        | LinkKind::Reply
                )
            })
            .map(|(index, _)| index)
    }

    /// The shovel or federation link of this name that took a message from `from` to the exchange `to`.
    pub fn link(&mut self, name: &str, from: Destination, to: ExchangeId) -> Option<usize> {
        let broker = self.simulation.broker();
        let (kind, target) = match (from, broker.federated_by(name, from, to)) {
            (Destination::Exchange(_), _) => (LinkKind::Federation, self.node(Place::Exchange(to))),
            (_, Some(queue)) => (LinkKind::Federation, self.node(Place::Queue(queue))),
            (_, None) => (LinkKind::Shovel, None),
        };
        let source = self.destination(from).or_else(|| {
            // A shovel reads an exchange through a queue of its own, which is not drawn.
            let reads = |id| Destination::Queue(broker.consumer(id).queue) == from;
            let [source, _] = broker.shovels().find(|shovel| shovel.consumer.is_some_and(reads))?.ends();
            self.diagram.find(&source?.into())
        })?;
        let found = self.diagram.edges_from(source).find(|(_, edge)| {
            edge.kind == kind
                && edge.key.as_deref() == Some(name)
                && target.is_none_or(|target| edge.to == target)
        });
        found.map(|(index, _)| index)
    }

    pub fn consume_edge(&mut self, queue: QueueId, client: ClientId) -> Option<usize> {
        // A real connection may be a producer too, and that is the node that its channel stands for.
        let consumer = match self.simulation.external_consumer(client) {
            Some(consumer) => self.diagram.find(&consumer.key),
            None => self.node(Place::Client(client)),
        };
        self.diagram.edge(LinkKind::Consume, self.node(Place::Queue(queue))?, consumer?)
    }
}
