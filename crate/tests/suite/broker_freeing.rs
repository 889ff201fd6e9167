//! What is deleted is freed, so that a broker or a run can go on for ever.

use serde_json::json;
use warren::broker::{Broker, Destination};
use warren::scenario::Document;
use warren::simulation::Simulation;
use warren::time::SECOND;

use crate::broker_support::*;

/// Makes one of everything under new names and deletes it. Returns the highest index that was given out.
fn churn(broker: &mut Broker, round: usize) -> usize {
    let name = format!("n{round}");
    let own = |command| with(command, json!({ "client": name }));
    let declarations = [
        exchange(&name, "topic", json!({})),
        queue(&name, json!({ "x-expires": 60_000 })),
        bind(&name, "kept", &name),
        json!({ "op": "consume", "queue": name }),
        publish(&name, &name, "m"),
        shovel(&name, json!({ "src-queue": name, "dest-queue": "kept" })),
    ];
    run(broker, declarations.map(own));
    let (exchange, queue) = (broker.exchange_id("/", &name).unwrap(), broker.queue_id("/", &name).unwrap());
    let (binding, _) = broker.bindings_from(exchange).next().unwrap();
    let consumer = broker.queue(queue).consumers[1];
    let client = broker.consumer(consumer).client;
    let deletions = [
        json!({ "op": "parameter.clear", "component": "shovel", "name": name }),
        json!({ "op": "queue.delete", "name": name }),
        json!({ "op": "exchange.delete", "name": name }),
        json!({ "op": "disconnect" }),
    ];
    run(broker, deletions.map(own));
    assert_eq!(*broker.queue(queue).name, name, "what was just deleted can still be named");
    [exchange.index(), queue.index(), binding.index(), consumer.index(), client.index()]
        .into_iter()
        .max()
        .unwrap()
}

#[test]
fn tables_level_off_while_things_come_and_go() {
    let mut broker =
        broker_after([queue("kept", json!({ "x-queue-type": "quorum" })), queue("old", json!({}))]);
    let (kept, old) = (broker.queue_id("/", "kept").unwrap(), broker.queue_id("/", "old").unwrap());
    run(&mut broker, [json!({ "op": "queue.delete", "name": "old" })]);
    let highest = (0..4_000).map(|round| churn(&mut broker, round)).max().unwrap();
    assert!(highest < 2_500, "{highest}");
    assert!(broker.bindings_ever_to(Destination::Queue(kept)).len() < 1_500);
    assert!(broker.queue(old).deleted, "an old id never gives the queue that has its slot now");
    assert_eq!((broker.queue(kept).counters.ready, broker.counters().accounted_for()), (4_000, 4_000));
}

#[test]
fn a_consumer_can_reconnect_for_ever() {
    let text = "queue jobs\nproducer p -> \"\" key=jobs rate=4/s\n\
                consumer w <- jobs prefetch=1 work=10ms fail=50% on-fail=crash recover=100ms";
    let mut simulation = Simulation::new(Document::parse(text).scenario());
    let mut highest = 0;
    for second in 1..3_000 {
        simulation.advance_to(second * SECOND);
        highest = simulation
            .consumers()
            .flat_map(|w| w.instances[0].subscriptions())
            .fold(highest, |most, id| most.max(id.index()));
    }
    assert_eq!(simulation.stop_reason(), None);
    assert!(simulation.consumers().all(|consumer| consumer.failed > 10_000) && highest < 2_500, "{highest}");
}

#[test]
fn bindings_that_differ_by_a_tiny_float_are_two() {
    let binding = |v: f64| with(bind("amq.headers", "q", ""), json!({ "arguments": { "v": v } }));
    let mut broker = broker_after([queue("q", json!({})), binding(1e-10), binding(2e-10), binding(2e-10)]);
    assert_eq!(broker.bindings().count(), 2);
    run(&mut broker, [with(binding(1e-10), json!({ "op": "unbind" }))]);
    assert_eq!(broker.bindings().count(), 1);
}
