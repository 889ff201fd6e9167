//! The exchanges and queues that real clients have made. The broker itself remembers those that have gone.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::broker::{BindingId, Destination};
use crate::scenario::NodeKey;
use crate::simulation::Simulation;

/// How many are shown after they have gone, and how many of those may have had names that the broker made up.
const MOST_GONE: usize = 40;
const MOST_GONE_UNNAMED: usize = 4;

impl Simulation {
    /// Each exchange and queue that exists or lately did, oldest first. Of several with one name it is the latest.
    pub fn seen_destinations(&self) -> Vec<(NodeKey, Destination)> {
        let (broker, mut names, mut gone, mut unnamed) = (&self.broker, FxHashSet::default(), 0, 0);
        let mut seen = Vec::new();
        for destination in broker.destinations_ever().rev() {
            let (is_gone, is_a_shovels) = match destination {
                Destination::Exchange(id) => (broker.exchange(id).deleted, false),
                Destination::Queue(id) => {
                    let queue = broker.queue(id);
                    let is_read_by_shovel = queue
                        .consumers
                        .iter()
                        .any(|&id| broker.shovels().any(|shovel| shovel.consumer == Some(id)));
                    (queue.deleted, queue.name.starts_with("amq.") && is_read_by_shovel)
                }
            };
            let Some(key) =
                self.node_at(destination.into()).filter(|key| !is_a_shovels && names.insert(key.clone()))
            else {
                continue;
            };
            let is_unnamed = is_gone && key.name.starts_with("amq.");
            if !is_gone || (gone < MOST_GONE && (!is_unnamed || unnamed < MOST_GONE_UNNAMED)) {
                (gone, unnamed) = (gone + usize::from(is_gone), unnamed + usize::from(is_unnamed));
                seen.push((key, destination));
            }
        }
        seen.reverse();
        seen
    }

    /// The bindings that lead to any of `seen`, or lately did, each with its source and its destination. Oldest first.
    pub fn seen_bindings<'a>(
        &self,
        seen: &'a [(NodeKey, Destination)],
    ) -> Vec<(BindingId, NodeKey, &'a NodeKey)> {
        let keys: FxHashMap<_, _> = seen.iter().map(|(key, destination)| (*destination, key)).collect();
        let bindings = self.broker.bindings_ever().filter_map(|(id, binding)| {
            let destination = *keys.get(&binding.destination)?;
            Some((id, self.node_at(Destination::Exchange(binding.source).into())?, destination))
        });
        let mut bindings: Vec<_> = bindings.collect();
        crate::sort::by_key(&mut bindings, |(id, ..)| *id);
        bindings
    }
}
