//! Names that a queue or an exchange has in common with its counterpart on another broker.

use rustc_hash::FxHashMap;

use crate::broker::{Broker, Destination, QueueId};
use crate::simulation::Simulation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Exchange,
    Queue,
    /// The queue through which a shovel reads an exchange. It has the shovel's name, and is never reported.
    ShovelBuffer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name<'a> {
    pub kind: Kind,
    pub vhost: &'a str,
    pub name: &'a str,
}

/// One side of a comparison, made from a [`Broker`] or a [`Simulation`].
pub struct Topology<'a> {
    pub(super) broker: &'a Broker,
    /// For the queues whose names the broker made up, since those differ from one broker to the next.
    aliases: FxHashMap<QueueId, (Kind, &'a str)>,
}

impl<'a> From<&'a Broker> for Topology<'a> {
    fn from(broker: &'a Broker) -> Self {
        let buffers = broker.shovels().filter_map(|shovel| {
            let (queue, [source, _]) = (broker.consumer(shovel.consumer?).queue, shovel.ends());
            (!source?.is_queue).then_some((queue, (Kind::ShovelBuffer, &*shovel.name)))
        });
        Self { broker, aliases: buffers.collect() }
    }
}

impl<'a> From<&'a Simulation> for Topology<'a> {
    fn from(simulation: &'a Simulation) -> Self {
        let mut topology = Self::from(simulation.broker());
        let server_named = simulation.scenario().queues.iter().filter(|queue| queue.server_named);
        topology.aliases.extend(
            server_named.filter_map(|queue| {
                Some((simulation.find_queue(&queue.key)?, (Kind::Queue, &*queue.key.name)))
            }),
        );
        topology
    }
}

impl<'a> Topology<'a> {
    pub(super) fn name(&self, destination: Destination) -> Name<'a> {
        let broker = self.broker;
        let (vhost, (kind, name)) = match destination {
            Destination::Exchange(id) => {
                (broker.exchange(id).vhost, (Kind::Exchange, &*broker.exchange(id).name))
            }
            Destination::Queue(id) => {
                let queue = broker.queue(id);
                (queue.vhost, self.aliases.get(&id).copied().unwrap_or((Kind::Queue, &queue.name)))
            }
        };
        Name { kind, vhost: &broker.vhost(vhost).name, name }
    }

    pub(super) fn has_made_up_name(&self, queue: QueueId) -> bool {
        self.aliases.contains_key(&queue)
    }
}
