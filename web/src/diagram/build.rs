//! Reads a diagram off a scenario. Limits and side routes are read off the broker, which knows those in effect.

use warren::broker::Broker;
use warren::scenario::{
    self, AckMode, Action, Binding, LinkKind, Literal, Messages, NodeKey, NodeKind, units,
};
use warren::simulation::Simulation;
use warren::value::Table;

use super::{Diagram, Edge, MOST_EDGES, MOST_NODES, Node, text, words};
use crate::layout::point;

/// Another node in the same vhost.
fn sibling(of: &NodeKey, kind: NodeKind, name: &str) -> NodeKey {
    NodeKey::new(kind, &of.vhost, name)
}

/// About how many edges a scenario asks for, counted before any work is spent on them.
fn names_in(scenario: &scenario::Scenario) -> usize {
    let keys = |exchange: &str, messages: &Messages| {
        if exchange.is_empty() { messages.routing_key.choices.len() } else { 0 }
    };
    let published = scenario.producers.iter().flat_map(|producer| {
        producer.exchanges.iter().map(|exchange| 1 + keys(exchange, &producer.messages))
    });
    let consumed = scenario.consumers.iter().map(|consumer| consumer.queues.len());
    let timed = scenario.timeline.iter().map(|timed| match &timed.action {
        Action::Publish { exchange, messages, .. } => keys(&exchange.name, messages).saturating_sub(1),
        action => usize::from(matches!(action, Action::Bind(_))),
    });
    scenario.bindings.len() + published.chain(consumed).chain(timed).sum::<usize>()
}

impl Diagram {
    pub fn of(simulation: &Simulation) -> Self {
        let (scenario, broker) = (simulation.scenario(), simulation.broker());
        let too_large = Self { too_large: true, ..Self::default() };
        if scenario.nodes().count() > MOST_NODES || names_in(scenario) > 2 * MOST_EDGES {
            return too_large;
        }
        let mut diagram = Self::default();
        scenario.nodes().for_each(|(key, _)| diagram.declare(key));
        for exchange in &scenario.exchanges {
            diagram.describe(&exchange.key).caption = words::exchange_of_type(&exchange.kind);
        }
        scenario.producers.iter().for_each(|producer| diagram.add_producer(producer));
        scenario.bindings.iter().for_each(|binding| diagram.add_binding(binding));
        for timed in &scenario.timeline {
            match &timed.action {
                Action::Bind(binding) => diagram.add_binding(binding),
                Action::Publish { exchange, messages, .. } => {
                    diagram.add_target(exchange, &messages.routing_key.choices, timed.line);
                }
                _ => (),
            }
        }
        scenario.consumers.iter().for_each(|consumer| diagram.add_consumer(consumer));
        scenario.exchanges.iter().for_each(|exchange| diagram.add_alternate(exchange, broker));
        scenario.queues.iter().for_each(|queue| diagram.add_queue(queue, broker));
        let producers = simulation.producers().map(|producer| (&producer.spec.key, producer.client));
        for (key, client) in
            producers.chain(simulation.consumers().map(|consumer| (&consumer.spec.key, consumer.client)))
        {
            diagram.describe(key).client = Some(client);
        }
        diagram.pin(scenario);
        if diagram.edges.len() > MOST_EDGES { too_large } else { diagram }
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

    fn declare(&mut self, key: &NodeKey) {
        self.describe(key).caption = key.kind.noun();
        self.describe(key).ghost = false;
    }

    fn describe(&mut self, key: &NodeKey) -> &mut Node {
        let node = self.mention(key);
        &mut self.nodes[node]
    }

    /// Finds a node, or adds it: as a built-in exchange if it is one, else as a ghost.
    fn mention(&mut self, key: &NodeKey) -> usize {
        if let Some(node) = self.find(key) {
            return node;
        }
        let (name, caption) = match key.name.as_str() {
            name if !key.is_built_in() => (name, words::missing(key.kind.noun())),
            "" => ("(default)", words::default_exchange()),
            name @ "amq.match" => (name, words::exchange_of_type("headers")),
            name @ "amq.rabbitmq.trace" => (name, words::exchange_of_type("topic")),
            name => (name, words::exchange_of_type(name.trim_start_matches("amq."))),
        };
        let group = self.vhosts.iter().position(|vhost| *vhost == key.vhost).unwrap_or_else(|| {
            self.vhosts.push(key.vhost.clone());
            self.vhosts.len() - 1
        });
        self.index.insert(key.clone(), self.nodes.len());
        self.nodes.push(Node {
            key: key.clone(),
            name: text::name(name),
            caption,
            chips: Vec::new(),
            capacity: None,
            ghost: !key.is_built_in(),
            pin: None,
            client: None,
            group,
            incoming: Vec::new(),
            outgoing: Vec::new(),
        });
        self.nodes.len() - 1
    }

    fn join(
        &mut self,
        kind: LinkKind,
        from: &NodeKey,
        to: &NodeKey,
        line: usize,
        key: Option<&str>,
    ) -> &mut Edge {
        let (from, to, edge) = (self.mention(from), self.mention(to), self.edges.len());
        self.nodes[from].outgoing.push(edge);
        self.nodes[to].incoming.push(edge);
        self.edges.push(Edge {
            kind,
            from,
            to,
            line,
            key: key.map(str::to_owned),
            arguments: Table::new(),
            code: key.map(text::key),
        });
        &mut self.edges[edge]
    }

    fn add_producer(&mut self, producer: &scenario::Producer) {
        let period = units::print_duration(producer.rate.per);
        let unit = period.strip_prefix('1').filter(|unit| unit.starts_with(char::is_alphabetic));
        self.describe(&producer.key).chips = vec![words::rate(producer.rate.count, unit.unwrap_or(&period))];
        for exchange in &producer.exchanges {
            let exchange = sibling(&producer.key, NodeKind::Exchange, exchange);
            self.join(LinkKind::Publish, &producer.key, &exchange, producer.line, None);
            self.add_target(&exchange, &producer.messages.routing_key.choices, producer.line);
        }
    }

    /// The default exchange is bound to every queue, but only the bindings in use are worth drawing.
    fn add_target(&mut self, exchange: &NodeKey, keys: &[String], line: usize) {
        let from = self.mention(exchange);
        for key in keys.iter().filter(|key| exchange.name.is_empty() && !key.is_empty()) {
            let queue = sibling(exchange, NodeKind::Queue, key);
            let to = self.mention(&queue);
            if self.edge(LinkKind::Bind, from, to, None).is_none() {
                self.join(LinkKind::Bind, exchange, &queue, line, Some(key));
            }
        }
    }

    fn add_binding(&mut self, binding: &Binding) {
        let source = binding.source_key();
        let caption = &self.describe(&source).caption;
        let [fanout, headers] = ["fanout", "headers"].map(|kind| *caption == words::exchange_of_type(kind));
        let edge = self.join(
            LinkKind::Bind,
            &source,
            &binding.destination,
            binding.line,
            Some(&binding.routing_key),
        );
        edge.arguments = binding.arguments.clone();
        if headers {
            edge.code = Some(text::shortened(&Literal::from(&binding.arguments).to_string()));
        } else if fanout && binding.routing_key.is_empty() {
            edge.code = None;
        }
    }

    fn add_alternate(&mut self, exchange: &scenario::Exchange, broker: &Broker) {
        let id = broker.exchange_id(&exchange.key.vhost, &exchange.key.name);
        if let Some(alternate) = id.and_then(|id| broker.exchange(id).alternate.as_ref()) {
            let alternate = sibling(&exchange.key, NodeKind::Exchange, alternate);
            self.join(LinkKind::Alternate, &exchange.key, &alternate, exchange.line, None);
        }
    }

    fn add_queue(&mut self, queue: &scenario::Queue, broker: &Broker) {
        let Some(id) = broker.queue_id(&queue.key.vhost, &queue.key.name) else { return };
        let (settings, node) = (&broker.queue(id).settings, self.describe(&queue.key));
        node.capacity = settings.max_length;
        let chips = [
            settings.message_ttl.map(units::print_duration).map(words::ttl),
            settings.max_length.map(words::max_length),
            settings.max_bytes.map(words::max_bytes),
            settings.max_priority.map(u32::from).map(words::priorities),
        ];
        node.chips = chips.into_iter().flatten().collect();

        let Some(exchange) = &settings.dead_letter_exchange else { return };
        let (exchange, key) =
            (sibling(&queue.key, NodeKind::Exchange, exchange), settings.dead_letter_routing_key.as_deref());
        // Through the default exchange, a key names one queue: the edge goes straight there.
        let named =
            key.filter(|_| exchange.name.is_empty()).map(|key| sibling(&queue.key, NodeKind::Queue, key));
        match named.filter(|named| self.find(named).is_some_and(|node| !self.nodes[node].ghost)) {
            Some(named) => _ = self.join(LinkKind::DeadLetter, &queue.key, &named, queue.line, key),
            None => {
                self.join(LinkKind::DeadLetter, &queue.key, &exchange, queue.line, key);
                self.add_target(&exchange, key.map(str::to_owned).as_slice(), queue.line);
            }
        }
    }

    fn add_consumer(&mut self, consumer: &scenario::Consumer) {
        let node = self.describe(&consumer.key);
        node.capacity =
            Some(consumer.prefetch.into()).filter(|&prefetch| prefetch > 0 && consumer.ack != AckMode::Auto);
        let unlimited = if consumer.ack == AckMode::Auto { words::auto_ack } else { words::no_prefetch };
        node.chips = vec![node.capacity.map_or_else(unlimited, words::prefetch)];
        for queue in &consumer.queues {
            let queue = sibling(&consumer.key, NodeKind::Queue, queue);
            self.join(LinkKind::Consume, &queue, &consumer.key, consumer.line, None);
        }
    }
}
