//! The edge from a producer to a queue.
//!
//! A producer sends each message, with one key, to all of its exchanges. So the queue's name can be a key only while
//! the default exchange is the only one. Otherwise the queue is bound to an exchange that gets the messages already.

use super::Rewrite;
use super::fields::{add_item, remove_item};
use crate::scenario::diagnostic::LineError;
use crate::scenario::{Binding, FieldName, NodeKey, NodeKind, Producer, Scenario, Statement};

const HASH: &str = "x-consistent-hash";

pub fn connect(rewrite: &mut Rewrite, from: &NodeKey, queue: &NodeKey) -> Result<(), LineError> {
    let scenario = rewrite.document.scenario();
    let producer = producer(scenario, from)?;
    let keys = &producer.messages.routing_key.choices;
    // A hash exchange would share the messages out, and one that is missing or internal takes none.
    let rank = |exchange: &NodeKey| {
        let is_internal = scenario.exchanges.iter().any(|other| other.key == *exchange && other.internal);
        let kind = routing_type(scenario, exchange);
        (kind.is_none() || is_internal, kind == Some(HASH))
    };
    let named = producer.exchanges.iter().filter(|name| !name.is_empty());
    let Some(exchange) =
        named.map(|name| NodeKey::new(NodeKind::Exchange, &from.vhost, name)).min_by_key(rank)
    else {
        let statement = rewrite.declaration(from)?;
        let is_queue =
            |key: &&String| scenario.line_of(&NodeKey { name: (*key).clone(), ..queue.clone() }).is_some();
        let reaches_a_queue = |key: &&String| !producer.exchanges.is_empty() && is_queue(key);
        keys.iter()
            .filter(|key| !reaches_a_queue(key))
            .for_each(|key| remove_item(statement, FieldName::Key, key));
        add_item(statement, FieldName::Exchanges, "");
        add_item(statement, FieldName::Key, &queue.name);
        return Ok(());
    };
    let needed: Vec<&str> = match routing_type(scenario, &exchange) {
        Some("fanout" | "headers" | "match") => vec![""],
        Some(HASH) => vec!["1"],
        _ => keys.iter().map(String::as_str).collect(),
    };
    for (index, key) in needed.iter().enumerate() {
        let has_it = |binding: &Binding| {
            (&binding.source, &binding.destination, &*binding.routing_key) == (&exchange.name, queue, *key)
                && binding.arguments.is_empty()
        };
        if !needed[..index].contains(key) && !scenario.bindings.iter().any(has_it) {
            rewrite.add(Statement::bind(&exchange.name, queue.kind, &queue.name, key).in_vhost(&from.vhost));
        }
    }
    Ok(())
}

pub fn disconnect(rewrite: &mut Rewrite, from: &NodeKey, queue: &NodeKey) -> Result<(), LineError> {
    let scenario = rewrite.document.scenario();
    let exchanges = &producer(scenario, from)?.exchanges;
    let joins = |binding: &&Binding| binding.destination == *queue && exchanges.contains(&binding.source);
    scenario.bindings.iter().filter(joins).for_each(|binding| rewrite.remove(binding.line));
    if *exchanges == [""] {
        let producer = rewrite.declaration(from)?;
        remove_item(producer, FieldName::Key, &queue.name);
        if !producer.has(FieldName::Key) {
            remove_item(producer, FieldName::Exchanges, "");
        }
    }
    Ok(())
}

fn producer<'a>(scenario: &'a Scenario, key: &NodeKey) -> Result<&'a Producer, LineError> {
    scenario.producers.iter().find(|producer| producer.key == *key).ok_or_else(|| super::not_declared(key))
}

/// How an exchange routes, if it exists. For a delayed-message exchange, that is its inner type.
pub fn routing_type<'a>(scenario: &'a Scenario, exchange: &'a NodeKey) -> Option<&'a str> {
    match scenario.exchanges.iter().find(|declared| declared.key == *exchange) {
        Some(declared) if declared.kind == "x-delayed-message" => declared.arguments.text("x-delayed-type"),
        Some(declared) => Some(&declared.kind),
        None => exchange.name.strip_prefix("amq.").filter(|_| exchange.is_built_in()),
    }
}
