//! A Mermaid flowchart of what is on the broker at time zero, with its producers and consumers.

use std::collections::BTreeMap;
use std::fmt::Write;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{script, words};
use crate::broker::{Destination, ExchangeType, Place};
use crate::definitions::{NoteKind, Notes};
use crate::diagram::Diagram;
use crate::scenario::{LinkKind, Literal, NodeKey, NodeKind};
use crate::simulation::Simulation;

#[derive(Default)]
struct Chart {
    nodes: IndexSet<NodeKey, FxBuildHasher>,
    edges: String,
}

pub fn write(simulation: &Simulation, notes: &mut Notes) -> String {
    let (scenario, broker) = (simulation.scenario(), simulation.broker());
    let mut chart = Chart::default();
    chart.nodes.extend(scenario.nodes().map(|(key, _)| key.clone()));
    let beside = |node: &NodeKey, kind, name: &str| NodeKey::new(kind, &node.vhost, name);
    for producer in &scenario.producers {
        for name in &producer.exchanges {
            let exchange = beside(&producer.key, NodeKind::Exchange, name);
            chart.join(&producer.key, "-->", "", &exchange);
            for key in
                producer.messages.routing_key.choices.iter().filter(|key| name.is_empty() && !key.is_empty())
            {
                chart.join(&exchange, "-->", key, &beside(&exchange, NodeKind::Queue, key));
            }
        }
    }
    for binding in &scenario.bindings {
        let source = beside(&binding.destination, NodeKind::Exchange, &binding.source);
        let label = match exchange_type(simulation, &source) {
            Some(ExchangeType::Headers) => Literal::from(&binding.arguments).to_string(),
            _ => binding.routing_key.clone(),
        };
        chart.join(&source, "-->", &label, &binding.destination);
    }
    for (node, _) in scenario.nodes() {
        match simulation.find(node) {
            Some(Destination::Exchange(id)) => {
                if let Some(alternate) = &broker.exchange(id).alternate {
                    chart.join(node, "-.->", "alternate", &beside(node, NodeKind::Exchange, alternate));
                }
            }
            Some(Destination::Queue(id)) => {
                let settings = &broker.queue(id).settings;
                let (target, label) = match (
                    settings.dead_letter_exchange.as_deref(),
                    settings.dead_letter_routing_key.as_deref(),
                ) {
                    (None, _) => continue,
                    (Some(""), Some(queue)) => {
                        (beside(node, NodeKind::Queue, queue), "dead letters".to_owned())
                    }
                    (Some(exchange), None) => {
                        (beside(node, NodeKind::Exchange, exchange), "dead letters".to_owned())
                    }
                    (Some(exchange), Some(key)) => {
                        (beside(node, NodeKind::Exchange, exchange), format!("dead letters as {key}"))
                    }
                };
                chart.join(node, "-.->", &label, &target);
            }
            None => {}
        }
    }
    for consumer in &scenario.consumers {
        consumer.queues.iter().for_each(|name| {
            chart.join(&beside(&consumer.key, NodeKind::Queue, name), "-->", "", &consumer.key)
        });
        let forward = consumer.forward.as_ref().map(|forward| ("forward", &forward.exchange));
        for (label, name) in
            forward.into_iter().chain(consumer.retry.as_ref().map(|retry| ("retry", &retry.exchange)))
        {
            chart.join(&consumer.key, "-.->", label, &beside(&consumer.key, NodeKind::Exchange, name));
        }
    }
    chart.add_replies(simulation);
    chart.add_shovels_and_federation(simulation, notes);
    script::note_kept(scenario, notes);
    chart.text(simulation)
}

fn exchange_type(simulation: &Simulation, node: &NodeKey) -> Option<ExchangeType> {
    if let Destination::Exchange(id) = simulation.find(node)? {
        Some(simulation.broker().exchange(id).kind)
    } else {
        None
    }
}

impl Chart {
    /// Which consumer replies to whom follows from the routing, which the diagram works out.
    fn add_replies(&mut self, simulation: &Simulation) {
        let scenario = simulation.scenario();
        let awaits = scenario.producers.iter().any(|producer| producer.messages.reply_to.is_some());
        if !awaits && scenario.consumers.iter().all(|consumer| consumer.reply.is_none()) {
            return;
        }
        let diagram = Diagram::whole(simulation);
        for edge in &diagram.edges {
            let [from, to] = [edge.from, edge.to].map(|node| &diagram.nodes[node].key);
            match (edge.kind, to.kind) {
                (LinkKind::Reply, _) => self.join(from, "-.->", "reply", to),
                (LinkKind::Consume, NodeKind::Producer) => self.join(from, "-->", "", to),
                _ => {}
            }
        }
    }

    fn add_shovels_and_federation(&mut self, simulation: &Simulation, notes: &mut Notes) {
        let broker = simulation.broker();
        for link in broker.federation_links() {
            let ends = [link.upstream, link.downstream].map(|end| simulation.node_at(Place::Exchange(end)));
            // A pattern such as `.*` federates the built-in exchanges too, which matters only where they are used.
            if let [Some(from), Some(to)] = ends
                && self.nodes.contains(&to)
            {
                self.join(&from, "==>", &format!("federation {}", link.name), &to);
            }
        }
        for shovel in broker.queue_links().chain(broker.shovels()) {
            let kind = if shovel.federated_queue().is_some() { "federation" } else { "shovel" };
            let label = format!("{kind} {}", shovel.name);
            match shovel.ends().map(|end| end.map(NodeKey::from)) {
                [Some(from), Some(to)] => self.join(&from, "==>", &label, &to),
                _ => notes.add(NoteKind::LeftOut, words::shovel_without_ends(), label),
            }
        }
    }

    fn join(&mut self, from: &NodeKey, arrow: &str, label: &str, to: &NodeKey) {
        let [from, to] = [from, to].map(|node| self.nodes.insert_full(node.clone()).0);
        let label = if label.trim().is_empty() { String::new() } else { format!("|\"{}\"|", escaped(label)) };
        let _ = writeln!(self.edges, "  n{from} {arrow}{label} n{to}");
    }

    fn text(self, simulation: &Simulation) -> String {
        let mut vhosts = BTreeMap::<&str, Vec<String>>::new();
        for (index, node) in self.nodes.iter().enumerate() {
            let name = if node.name.is_empty() { "(default)".to_owned() } else { escaped(&node.name) };
            let shape = match node.kind {
                NodeKind::Producer => format!(">\"{name}\"]"),
                NodeKind::Exchange => {
                    let kind = exchange_type(simulation, node).map_or("missing", ExchangeType::name);
                    format!("{{{{\"{name}<br>{kind}\"}}}}")
                }
                NodeKind::Queue => format!("[[\"{name}\"]]"),
                NodeKind::Consumer => format!("([\"{name}\"])"),
            };
            vhosts.entry(&node.vhost).or_default().push(format!("n{index}{shape}"));
        }
        let mut text = "flowchart LR\n".to_owned();
        for (index, (vhost, nodes)) in vhosts.iter().enumerate() {
            if vhosts.len() == 1 {
                text += &script::indented(nodes, "  ");
            } else {
                let nodes = script::indented(nodes, "    ");
                let _ = write!(text, "  subgraph v{index}[\"vhost {}\"]\n{nodes}  end\n", escaped(vhost));
            }
        }
        text + &self.edges
    }
}

/// Mermaid reads Markdown, HTML, icons and directives inside a label, so all but the plainest characters are written
/// as numeric entities.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (index, letter) in text.char_indices() {
        let follows_word = text[..index].ends_with(char::is_alphanumeric);
        let is_plain = match letter {
            '.' | '-' | '/' | ',' | '=' | '#' => index > 0,
            // Markdown emphasis needs two markers, and `_` inside a word is not a marker.
            '*' => index > 0 && text.matches('*').count() == 1,
            '_' | ' ' => follows_word && text[index + 1..].starts_with(char::is_alphanumeric),
            _ => letter.is_alphanumeric(),
        };
        let shown = if letter.is_control() { char::REPLACEMENT_CHARACTER } else { letter };
        let _ =
            if is_plain { write!(escaped, "{letter}") } else { write!(escaped, "#{};", u32::from(shown)) };
    }
    escaped
}
