//! The ways in and out of a topology that Warren does not simulate, mostly from the `keep` lines of an import.

use rustc_hash::FxHashSet;

use crate::broker::{ExchangeType, Feature, Place, local_vhost};
use crate::definitions::Section;
use crate::scenario::{DEFAULT_VHOST, NodeKey, NodeKind};
use crate::simulation::Simulation;
use crate::value::{Table, Value};

#[derive(Default)]
pub struct Unsimulated {
    /// Exchanges that exist on the real broker.
    pub exchanges: FxHashSet<NodeKey>,
    /// Exchanges and queues that pass messages on, to a shovel to another host for one.
    pub outlets: FxHashSet<NodeKey>,
    /// Exchanges and queues that get messages in such a way.
    pub inlets: FxHashSet<NodeKey>,
    /// Exchanges that the file has bindings from, whether or not it declares them.
    pub binding_sources: FxHashSet<NodeKey>,
}

impl Unsimulated {
    pub(super) fn of(simulation: &Simulation) -> Self {
        let (scenario, broker, mut found) = (simulation.scenario(), simulation.broker(), Self::default());
        for (id, exchange) in broker.exchanges() {
            let is_plugin = exchange.matcher() == ExchangeType::NotSimulated;
            if is_plugin || Feature::SystemExchange.includes(&exchange.name) {
                let ends = broker.bindings_from(id).map(|(_, binding)| binding.destination.into());
                found.inlets.extend(ends.filter_map(|end| simulation.node_at(end)));
                found.outlets.extend(simulation.node_at(Place::Exchange(id)).filter(|_| is_plugin));
            }
        }
        // Probes cannot follow a link that runs only on demand.
        for link in broker.queue_links() {
            let [upstream, downstream] = link.ends().map(|end| end.map(NodeKey::from));
            found.outlets.extend(upstream);
            found.inlets.extend(downstream);
        }
        for kept in scenario.kept.iter().filter(|kept| !kept.extra) {
            let entry = &kept.entry;
            let vhost = entry.text("vhost").unwrap_or(DEFAULT_VHOST);
            let node = |kind, key| Some(NodeKey::new(kind, vhost, entry.text(key)?));
            match Section::from_key(&kept.section) {
                Some(Section::Exchanges) => found.exchanges.extend(node(NodeKind::Exchange, "name")),
                Some(Section::Bindings) => {
                    let to_exchange = entry.text("destination_type") == Some("exchange");
                    let kind = if to_exchange { NodeKind::Exchange } else { NodeKind::Queue };
                    let source = node(NodeKind::Exchange, "source");
                    found.outlets.extend(source.clone().filter(|_| kept.refused.is_none()));
                    found.binding_sources.extend(source);
                    found.inlets.extend(node(kind, "destination"));
                }
                Some(Section::Parameters) if entry.text("component") == Some("shovel") => {
                    let Some(shovel) = entry.get("value").and_then(Value::as_table) else { continue };
                    found.outlets.extend(shovel_end(shovel, "src", vhost));
                    found.inlets.extend(shovel_end(shovel, "dest", vhost));
                }
                _ => {}
            }
        }
        found
    }
}

/// A URI may name this broker by a host name, so an end that is not plainly local is looked for in the shovel's vhost.
fn shovel_end(shovel: &Table, end: &str, own_vhost: &str) -> Option<NodeKey> {
    let vhost = shovel.get(&format!("{end}-uri")).and_then(|uri| local_vhost(uri, DEFAULT_VHOST));
    [NodeKind::Queue, NodeKind::Exchange].into_iter().find_map(|kind| {
        let name = shovel.text(&format!("{end}-{}", kind.keyword()))?;
        Some(NodeKey::new(kind, vhost.as_deref().unwrap_or(own_vhost), name))
    })
}
