//! A scenario's declarations beside what the broker made of them.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Location;
use super::unsimulated::Unsimulated;
use crate::broker::{
    self, Broker, Command, Destination, ExchangeId, ExchangeType, Overflow, QueueId, Shovel, VhostId,
};
use crate::scenario::{self, Action, Kind, NodeKey, NodeKind, Scenario};
use crate::simulation::Simulation;
use crate::value::Value;

pub struct Topology<'a> {
    pub scenario: &'a Scenario,
    /// With no clients, and with the bindings of `at` lines made too.
    pub simulation: Cow<'a, Simulation>,
    pub unsimulated: Unsimulated,
    /// The lines that the broker accepts.
    exchanges: Vec<(&'a scenario::Exchange, ExchangeId)>,
    queues: Vec<(&'a scenario::Queue, QueueId)>,
    bindings: Vec<(&'a scenario::Binding, ExchangeId)>,
    /// The line that declares each queue, by queue index.
    queue_specs: Vec<Option<&'a scenario::Queue>>,
    /// The most instances that `scale` lines give a node.
    scaled: FxHashMap<&'a NodeKey, usize>,
    consumers: FxHashMap<QueueId, Vec<&'a scenario::Consumer>>,
    /// The queues in which producers wait for replies.
    reply_queues: FxHashSet<QueueId>,
    /// The shovels that read each queue.
    shovels: FxHashMap<QueueId, Vec<ShovelPath>>,
    shovel_lines: FxHashMap<(String, String), usize>,
}

pub(super) struct ShovelPath {
    pub location: Location,
    /// `None` if the exchange is missing, or is each message's own.
    pub exchange: Option<ExchangeId>,
    /// `None` keeps the message's own.
    pub key: Option<String>,
}

#[derive(Clone, Copy)]
pub struct ExchangeView<'a> {
    pub id: ExchangeId,
    pub name: &'a str,
    pub spec: &'a scenario::Exchange,
    pub live: &'a broker::Exchange,
}

impl ExchangeView<'_> {
    pub fn location(&self) -> Location {
        Location::node(self.spec.line, &self.spec.key)
    }
}

#[derive(Clone, Copy)]
pub struct QueueView<'a> {
    pub id: QueueId,
    pub name: &'a str,
    pub spec: &'a scenario::Queue,
    pub live: &'a broker::Queue,
    pub consumers: &'a [&'a scenario::Consumer],
}

impl QueueView<'_> {
    pub fn location(&self) -> Location {
        Location::node(self.spec.line, &self.spec.key)
    }

    pub fn is_temporary(&self) -> bool {
        self.spec.exclusive || self.spec.auto_delete
    }

    /// Whether it drops or dead-letters messages when it is full.
    pub fn overflows(&self) -> bool {
        overflows(&self.live.settings)
    }

    /// The value that an argument or else a policy gives for the policy key `key`, whether or not it has an effect.
    pub fn configured(&self, key: &str) -> Option<&Value> {
        self.spec.arguments.get(&format!("x-{key}")).or(self.live.policy.get(key))
    }
}

/// Whether a length limit pushes messages out of the queue, or dead-letters new ones.
pub(super) fn overflows(settings: &broker::Settings) -> bool {
    settings.max_length.or(settings.max_bytes).is_some() && settings.overflow != Overflow::RejectPublish
}

#[derive(Clone, Copy)]
pub struct BindingView<'a> {
    pub spec: &'a scenario::Binding,
    pub source: ExchangeId,
    /// How its exchange matches.
    pub matcher: ExchangeType,
}

impl BindingView<'_> {
    pub fn location(&self) -> Location {
        Location::binding(self.spec)
    }
}

impl<'a> Topology<'a> {
    pub(super) fn of(start: &'a Simulation) -> Self {
        let scenario: &Scenario = start.scenario();
        let is_as_declared = scenario.consumers.is_empty()
            && scenario.all_bindings().count() == scenario.bindings.len()
            && scenario.timeline.iter().all(|timed| timed.action.declared().is_none());
        let simulation = if is_as_declared {
            Cow::Borrowed(start)
        } else {
            let mut declared = scenario.clone();
            declared.bindings = scenario.all_bindings().cloned().collect();
            add_late_declarations(&mut declared, scenario);
            (declared.producers, declared.consumers, declared.timeline) = Default::default();
            Cow::Owned(Simulation::new(declared))
        };
        let broker = simulation.broker();
        let shovel_lines = scenario.rules.iter().filter_map(|rule| match &rule.command {
            Command::ParameterSet(set) if set.component == "shovel" => {
                Some(((set.vhost.clone(), set.name.clone()), rule.line))
            }
            _ => None,
        });
        let mut topology = Self {
            scenario,
            unsimulated: Unsimulated::of(&simulation),
            exchanges: (scenario.exchanges.iter())
                .filter_map(|spec| Some((spec, broker.exchange_id(&spec.key.vhost, &spec.key.name)?)))
                .collect(),
            queues: (scenario.queues.iter())
                .filter_map(|spec| Some((spec, simulation.find_queue(&spec.key)?)))
                .collect(),
            bindings: (scenario.all_bindings())
                .filter_map(|spec| Some((spec, broker.exchange_id(&spec.destination.vhost, &spec.source)?)))
                .collect(),
            queue_specs: vec![None; broker.queues().map(|(id, _)| id.index() + 1).max().unwrap_or(0)],
            scaled: FxHashMap::default(),
            consumers: FxHashMap::default(),
            reply_queues: FxHashSet::default(),
            shovels: FxHashMap::default(),
            shovel_lines: shovel_lines.collect(),
            simulation,
        };
        topology.index_queues();
        topology
    }

    fn index_queues(&mut self) {
        for (spec, id) in &self.queues {
            self.queue_specs[id.index()] = Some(spec);
        }
        for timed in &self.scenario.timeline {
            if let scenario::Action::Scale(node, count) = &timed.action {
                let most = self.scaled.entry(node).or_default();
                *most = (*most).max(*count);
            }
        }
        for consumer in &self.scenario.consumers {
            if self.most_instances(consumer) == 0 {
                continue;
            }
            for name in &consumer.queues {
                let key = NodeKey::new(NodeKind::Queue, &consumer.key.vhost, name);
                if let Some(id) = self.simulation.find_queue(&key) {
                    self.consumers.entry(id).or_default().push(consumer);
                }
            }
        }
        for producer in
            self.scenario.producers.iter().filter(|producer| self.scenario.awaits_replies(producer))
        {
            let name = producer.messages.reply_to.as_deref().unwrap_or_default();
            let key = NodeKey::new(NodeKind::Queue, &producer.key.vhost, name);
            self.reply_queues.extend(self.simulation.find_queue(&key));
        }
        let paths: Vec<_> = self.broker().shovels().filter_map(|shovel| self.path_of(shovel)).collect();
        paths.into_iter().for_each(|(queue, path)| self.shovels.entry(queue).or_default().push(path));
    }

    /// The most instances that the consumer has at any time.
    pub fn most_instances(&self, consumer: &scenario::Consumer) -> usize {
        self.scaled.get(&consumer.key).map_or(consumer.instances, |scaled| consumer.instances.max(*scaled))
    }

    fn path_of(&self, shovel: &Shovel) -> Option<(QueueId, ShovelPath)> {
        let broker = self.broker();
        let (location, (vhost, exchange, key)) = (self.shovel_location(broker, shovel)?, shovel.address());
        let (exchange, key) =
            (exchange.and_then(|name| broker.exchange_id(vhost, name)), key.map(str::to_owned));
        Some((broker.consumer(shovel.consumer?).queue, ShovelPath { location, exchange, key }))
    }

    /// The line that sets one of `broker`'s shovels.
    pub(super) fn shovel_location(&self, broker: &Broker, shovel: &Shovel) -> Option<Location> {
        let vhost = &broker.vhost(shovel.vhost).name;
        let line = *self.shovel_lines.get(&(vhost.to_string(), shovel.name.to_string()))?;
        Some(Location::rule(line, Kind::Shovel, vhost, &shovel.name))
    }

    pub fn broker(&self) -> &Broker {
        self.simulation.broker()
    }

    /// The length of a table by queue index.
    pub fn queue_slots(&self) -> usize {
        self.queue_specs.len()
    }

    /// How many exchanges, queues and bindings there are. Budgets grow with it.
    pub fn size(&self) -> usize {
        self.exchanges.len() + self.queues.len() + self.bindings.len()
    }

    pub fn exchanges(&self) -> impl Iterator<Item = ExchangeView<'_>> {
        let broker = self.broker();
        let view = |&(spec, id): &(&'a scenario::Exchange, _)| ExchangeView {
            id,
            name: &spec.key.name,
            spec,
            live: broker.exchange(id),
        };
        self.exchanges.iter().map(view)
    }

    pub fn queues(&self) -> impl Iterator<Item = QueueView<'_>> {
        self.queues.iter().filter_map(|(_, id)| self.queue(*id))
    }

    /// `None` for a queue that no line declares, such as a shovel's own.
    pub fn queue(&self, id: QueueId) -> Option<QueueView<'_>> {
        let spec = self.queue_specs[id.index()]?;
        let (live, consumers) = (self.broker().queue(id), self.consumers_of(id));
        Some(QueueView { id, name: &spec.key.name, spec, live, consumers })
    }

    pub fn queue_named(&self, node: &NodeKey) -> Option<QueueView<'_>> {
        self.queue(self.simulation.find_queue(node)?)
    }

    /// The scenario's name for a queue, or else the broker's.
    pub fn queue_name(&self, id: QueueId) -> &str {
        self.queue(id).map_or(&self.broker().queue(id).name, |queue| queue.name)
    }

    pub fn bindings(&self) -> impl Iterator<Item = BindingView<'_>> {
        self.bindings.iter().map(|&(spec, source)| BindingView {
            spec,
            source,
            matcher: self.matcher(source),
        })
    }

    pub fn matcher(&self, id: ExchangeId) -> ExchangeType {
        self.broker().exchange(id).matcher()
    }

    pub(super) fn consumers_of(&self, id: QueueId) -> &[&'a scenario::Consumer] {
        self.consumers.get(&id).map_or(&[], Vec::as_slice)
    }

    pub(super) fn shovels_of(&self, id: QueueId) -> &[ShovelPath] {
        self.shovels.get(&id).map_or(&[], Vec::as_slice)
    }

    /// Whether a consumer, a shovel or a producer that awaits replies is known to take messages from the queue.
    pub fn is_read(&self, id: QueueId) -> bool {
        self.consumers.contains_key(&id)
            || self.reply_queues.contains(&id)
            || self.shovels.contains_key(&id)
            || self.queue(id).is_some_and(|queue| self.unsimulated.outlets.contains(&queue.spec.key))
    }

    /// Whether a shovel publishes to an exchange that depends on the message, so that probes cannot follow.
    pub fn has_unfollowed_shovel(&self) -> bool {
        self.shovels.values().flatten().any(|path| path.exchange.is_none())
    }

    pub fn exchange_key(&self, vhost: VhostId, name: &str) -> NodeKey {
        NodeKey::new(NodeKind::Exchange, &self.broker().vhost(vhost).name, name)
    }

    /// Whether an exchange that the broker lacks is one that Warren does not simulate.
    pub fn is_unsimulated(&self, vhost: VhostId, name: &str) -> bool {
        self.unsimulated.exchanges.contains(&self.exchange_key(vhost, name))
    }

    /// Whether what no binding of the exchange matches may still go on, by a way that is not simulated.
    pub fn has_outlet(&self, id: ExchangeId) -> bool {
        let exchange = self.broker().exchange(id);
        self.unsimulated.outlets.contains(&self.exchange_key(exchange.vhost, &exchange.name))
            || exchange.alternate.as_ref().is_some_and(|name| self.is_unsimulated(exchange.vhost, name))
    }

    /// The bindings that lead to an exchange or a queue.
    pub fn bindings_to(&self, destination: Destination) -> impl Iterator<Item = &broker::Binding> {
        let broker = self.broker();
        let ids = broker.bindings_ever_to(destination).iter();
        ids.filter(|id| broker.is_bound(**id)).map(|id| broker.binding(*id))
    }
}

/// What only an `at` line declares counts as there from the start, as a timed binding does. The run shows the rest.
fn add_late_declarations(declared: &mut Scenario, scenario: &Scenario) {
    let mut known: FxHashSet<_> = scenario.nodes().map(|(key, _)| key).collect();
    for timed in &scenario.timeline {
        match &timed.action {
            Action::DeclareExchange(late) if known.insert(&late.key) => {
                declared.exchanges.push((**late).clone())
            }
            Action::DeclareQueue(late) if known.insert(&late.key) => declared.queues.push((**late).clone()),
            _ => {}
        }
    }
}
