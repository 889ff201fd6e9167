//! Commands as JSON, in the shapes of tests/oracle/README.md.

use serde_json::{Value, json};
use warren::broker::{Broker, Outcome, Queue, Request};

pub fn apply(broker: &mut Broker, command: Value) -> Outcome {
    broker.apply(serde_json::from_value::<Request>(command).unwrap())
}

/// The command without its `op`, as the fields of its own type.
pub fn fields_of(mut command: Value) -> Value {
    command.as_object_mut().unwrap().remove("op");
    command
}

/// Runs commands that must all succeed.
pub fn run(broker: &mut Broker, commands: impl IntoIterator<Item = Value>) {
    for command in commands {
        assert_eq!(apply(broker, command.clone()).error, None, "{command}");
    }
}

pub fn broker_after(commands: impl IntoIterator<Item = Value>) -> Broker {
    let mut broker = Broker::new();
    run(&mut broker, commands);
    broker
}

pub fn queue_named<'a>(broker: &'a Broker, name: &str) -> &'a Queue {
    broker.queue(broker.queue_id("/", name).unwrap())
}

pub fn bodies(broker: &Broker, name: &str) -> Vec<String> {
    queue_named(broker, name).ready_messages().map(|entry| entry.content.body.to_string()).collect()
}

pub fn exchange(name: &str, kind: &str, arguments: Value) -> Value {
    json!({ "op": "exchange.declare", "name": name, "type": kind, "durable": true, "arguments": arguments })
}

pub fn queue(name: &str, arguments: Value) -> Value {
    json!({ "op": "queue.declare", "name": name, "durable": true, "arguments": arguments })
}

pub fn bind(source: &str, queue: &str, key: &str) -> Value {
    json!({ "op": "bind", "source": source, "destination": queue, "routing_key": key })
}

pub fn link(source: &str, exchange: &str, key: &str) -> Value {
    with(bind(source, exchange, key), json!({ "destination_type": "exchange" }))
}

pub fn publish(exchange: &str, key: &str, body: &str) -> Value {
    json!({ "op": "publish", "exchange": exchange, "routing_key": key, "body": body })
}

pub fn wait(ms: u64) -> Value {
    json!({ "op": "wait", "ms": ms })
}

pub fn shovel(name: &str, ends: Value) -> Value {
    let value = with(json!({ "src-uri": "amqp://", "dest-uri": "amqp://" }), ends);
    json!({ "op": "parameter.set", "component": "shovel", "name": name, "value": value })
}

/// `object` with the fields of `more`.
pub fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}
