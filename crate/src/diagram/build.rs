//! Reads a diagram off a run. The scenario says what is meant to be there, and the broker what is.

use std::hash::{Hash, Hasher};

use super::{Diagram, Edge, MOST_EDGES, MOST_NODES, Node, callouts, text, words};
use crate::broker::{Command, Destination};
use crate::layout::point;
use crate::scenario::{self, Action, LinkKind, Messages, NodeKey};
use crate::simulation::Simulation;
use crate::value::Table;

/// About how many edges a scenario asks for, counted before any work is spent on them.
fn names_in(scenario: &scenario::Scenario) -> usize {
    let keys = |exchange: &str, messages: &Messages| {
        if exchange.is_empty() { messages.routing_key.choices.len() } else { 0 }
    };
    let published = scenario.producers.iter().flat_map(|producer| {
        producer.exchanges.iter().map(|exchange| 1 + keys(exchange, &producer.messages))
    });
    let consumed = scenario
        .consumers
        .iter()
        .map(|consumer| consumer.queues.len() + consumer.retry.as_ref().map_or(0, |retry| retry.keys.len()));
    let timed = scenario.timeline.iter().map(|timed| match &timed.action {
        Action::Publish { exchange, messages, .. } => keys(&exchange.name, messages).saturating_sub(1),
        action => usize::from(matches!(action, Action::Bind(_))),
    });
    scenario.bindings.len() + published.chain(consumed).chain(timed).sum::<usize>()
}

/// Changes when a run does something that its diagram shows.
pub(super) fn stamp(simulation: &Simulation) -> u64 {
    // Not FxHasher, which gives any number of zeros the same hash, and the first queue is all zeros.
    let mut hasher = std::hash::DefaultHasher::new();
    (simulation.topology_changes(), simulation.broker().exchanges().count()).hash(&mut hasher);
    for (id, queue) in simulation.broker().queues() {
        let active = queue.active_consumer().map(|active| simulation.broker().consumer(active).client);
        (id, active).hash(&mut hasher);
    }
    simulation.producers().for_each(|producer| producer.instances.len().hash(&mut hasher));
    simulation.consumers().for_each(|consumer| consumer.instances.len().hash(&mut hasher));
    callouts::each_refusal(simulation, |_, refusal| refusal.to_string().hash(&mut hasher));
    callouts::notes_shown(simulation).for_each(|note| note.line.hash(&mut hasher));
    hasher.finish()
}

impl Diagram {
    pub fn of(simulation: &Simulation) -> Self {
        let scenario = simulation.scenario();
        if scenario.nodes().count() > MOST_NODES || names_in(scenario) > 2 * MOST_EDGES {
            return Self { too_large: true, ..Self::default() };
        }
        Self::whole(simulation).within_limits()
    }

    pub(super) fn within_limits(self) -> Self {
        let too_large = self.nodes.len() > MOST_NODES || self.edges.len() > MOST_EDGES;
        if too_large { Self { too_large, ..Self::default() } } else { self }
    }

    /// However large.
    pub fn whole(simulation: &Simulation) -> Self {
        Self::whole_with(simulation, &|_| ())
    }

    /// `add_more` adds the nodes that the scenario does not declare.
    pub(super) fn whole_with(simulation: &Simulation, add_more: &dyn Fn(&mut Self)) -> Self {
        let scenario = simulation.scenario();
        let mut diagram = Self { stamp: stamp(simulation), ..Self::default() };
        for (key, line) in scenario.nodes() {
            let node = diagram.node_mut(key);
            (node.caption, node.is_missing, node.line) = (key.kind.noun(), false, line);
        }
        for exchange in &scenario.exchanges {
            diagram.node_mut(&exchange.key).caption = words::exchange_of_type(&exchange.kind);
        }
        add_more(&mut diagram);
        diagram.add_past(simulation);
        diagram.add_edges(simulation);
        diagram.nodes.iter_mut().for_each(|node| node.describe(simulation));
        diagram.add_callouts(simulation);
        for rule in &scenario.rules {
            if let Command::VhostAdd { name, .. } = &rule.command
                && diagram.vhosts.len() < MOST_NODES
            {
                diagram.group(name);
            }
        }
        diagram.pin(scenario);
        diagram
    }

    /// Whether the run has since changed a policy, a binding or a number of instances, lost a queue, or met a refusal.
    pub fn is_behind(&self, simulation: &Simulation) -> bool {
        !self.too_large && self.stamp != stamp(simulation)
    }

    /// Gives the nodes the pins of `scenario`, and no others.
    pub fn pin(&mut self, scenario: &scenario::Scenario) {
        self.nodes.iter_mut().for_each(|node| node.pin = None);
        for pin in &scenario.pins {
            if let Some(node) = self.find(&pin.node) {
                self.nodes[node].pin = Some(point(pin.position.x.into(), pin.position.y.into()));
            }
        }
    }

    /// What a queue or an exchange lost before it was deleted still counts for its node.
    pub(super) fn add_past(&mut self, simulation: &Simulation) {
        let broker = simulation.broker();
        for destination in broker.destinations_ever() {
            let (deleted, counters) = match destination {
                Destination::Exchange(id) => (broker.exchange(id).deleted, &broker.exchange(id).counters),
                Destination::Queue(id) => (broker.queue(id).deleted, &broker.queue(id).counters),
            };
            let node = deleted.then(|| self.find(&simulation.node_at(destination.into())?)).flatten();
            let Some(node) = node.map(|node| &mut self.nodes[node]) else { continue };
            node.former = Some(destination);
            counters.drops().for_each(|(reason, count)| node.former_drops[reason as usize] += count);
        }
        // What an edit has made the broker refuse is not merely gone, and is no longer as it was.
        for node in self.nodes.iter_mut().filter(|node| node.former.is_some()) {
            node.former
                .take_if(|_| simulation.refused().iter().any(|refused| refused.line == Some(node.line)));
        }
    }

    pub(super) fn node_mut(&mut self, key: &NodeKey) -> &mut Node {
        let node = self.mention(key);
        &mut self.nodes[node]
    }

    pub(super) fn group(&mut self, vhost: &str) -> usize {
        self.vhosts.iter().position(|known| known == vhost).unwrap_or_else(|| {
            self.vhosts.push(vhost.to_owned());
            self.vhosts.len() - 1
        })
    }

    /// Finds a node, or adds it as missing, which it stays unless the broker has it.
    pub(super) fn mention(&mut self, key: &NodeKey) -> usize {
        if let Some(node) = self.find(key) {
            return node;
        }
        let group = self.group(&key.vhost);
        self.index.insert(key.clone(), self.nodes.len());
        self.nodes.push(Node {
            key: key.clone(),
            name: if key.name.is_empty() { words::nameless().to_string() } else { text::name(&key.name) },
            caption: words::missing(key.kind.noun()),
            limits: Vec::new(),
            tags: Vec::new(),
            capacity: None,
            is_missing: !key.is_built_in(),
            is_stream: false,
            pin: None,
            client: None,
            former: None,
            former_drops: Default::default(),
            count: 1,
            is_stack: false,
            line: 0,
            group,
            incoming: Vec::new(),
            outgoing: Vec::new(),
        });
        self.nodes.len() - 1
    }

    pub(super) fn join(
        &mut self,
        kind: LinkKind,
        from: &NodeKey,
        to: &NodeKey,
        key: Option<&str>,
    ) -> &mut Edge {
        let (from, to) = (self.mention(from), self.mention(to));
        self.push(Edge {
            kind,
            from,
            to,
            rule: None,
            key: key.map(str::to_owned),
            arguments: Table::new(),
            code: key.map(text::key),
            words: None,
            idle: false,
        })
    }

    pub(super) fn push(&mut self, edge: Edge) -> &mut Edge {
        let index = self.edges.len();
        self.nodes[edge.from].outgoing.push(index);
        self.nodes[edge.to].incoming.push(index);
        self.edges.push(edge);
        &mut self.edges[index]
    }
}
