//! Changing things in place, which AMQP cannot.

use serde_json::{Value, json};
use warren::broker::{Broker, Destination, EditError};

use crate::broker_support::*;

fn reconfigure_queue(broker: &mut Broker, arguments: Value) -> Result<(), EditError> {
    let id = broker.queue_id("/", "q").unwrap();
    broker.reconfigure_queue(id, serde_json::from_value(fields_of(queue("q", arguments))).unwrap())
}

fn backlog() -> Broker {
    let mut broker = broker_after([queue("dead", json!({})), queue("q", json!({}))]);
    let messages = [("a", 0), ("b", 2), ("c", 1), ("d", 2)];
    run(
        &mut broker,
        messages.map(|(body, priority)| with(publish("", "q", body), json!({ "priority": priority }))),
    );
    broker
}

#[test]
fn a_new_limit_applies_at_once_and_a_new_ttl_to_later_messages() {
    let mut broker = backlog();
    let dead_to = json!({ "x-dead-letter-exchange": "", "x-dead-letter-routing-key": "dead" });
    reconfigure_queue(&mut broker, with(dead_to, json!({ "x-max-length": 3, "x-message-ttl": 5 }))).unwrap();
    run(&mut broker, [wait(100)]);
    assert_eq!(bodies(&broker, "q"), ["b", "c", "d"]);
    assert_eq!(bodies(&broker, "dead"), ["a"]);
}

#[test]
fn priorities_reorder_what_waits() {
    let mut broker = backlog();
    reconfigure_queue(&mut broker, json!({ "x-max-priority": 5 })).unwrap();
    run(&mut broker, [with(publish("", "q", "e"), json!({ "priority": 2 }))]);
    assert_eq!(bodies(&broker, "q"), ["b", "d", "e", "c", "a"]);
    reconfigure_queue(&mut broker, json!({})).unwrap();
    assert_eq!(bodies(&broker, "q"), ["a", "b", "c", "d", "e"]);
}

#[test]
fn consumers_stay_when_single_active_is_switched() {
    for kind in ["classic", "quorum"] {
        let consume = |tag| json!({ "op": "consume", "queue": "q", "consumer": tag, "auto_ack": true });
        let mut broker =
            broker_after([queue("q", json!({ "x-queue-type": kind })), consume("a"), consume("b")]);
        for (single, expected) in [(true, "aa"), (false, "ab")] {
            reconfigure_queue(
                &mut broker,
                json!({ "x-queue-type": kind, "x-single-active-consumer": single }),
            )
            .unwrap();
            let served = [(); 2]
                .map(|()| apply(&mut broker, publish("", "q", "m")).deliveries[0].consumer.clone().unwrap());
            assert_eq!(served.concat(), expected);
        }
    }
}

#[test]
fn what_cannot_be_done_changes_nothing() {
    let mut broker = backlog();
    assert_eq!(
        reconfigure_queue(&mut broker, json!({ "x-queue-type": "quorum" })),
        Err(EditError::NeedsRedeclare)
    );
    let refused = reconfigure_queue(&mut broker, json!({ "x-max-length": 1, "x-message-ttl": -1 }));
    assert!(
        matches!(refused, Err(EditError::Refused(refusal)) if refusal.to_string().contains("value_negative"))
    );
    let id = broker.queue_id("/", "q").unwrap();
    assert_eq!(broker.rename(Destination::Queue(id), "dead"), Err(EditError::NeedsRedeclare));
    assert_eq!(bodies(&broker, "q").len(), 4);
}

#[test]
fn an_exchange_reads_its_bindings_by_its_new_type() {
    let mut broker = backlog();
    run(
        &mut broker,
        [exchange("x", "direct", json!({})), bind("x", "dead", "a.*"), publish("x", "a.b", "missed")],
    );
    let id = broker.exchange_id("/", "x").unwrap();
    let mut retype = |kind| {
        broker.reconfigure_exchange(
            id,
            serde_json::from_value(fields_of(exchange("x", kind, json!({})))).unwrap(),
        )
    };
    assert_eq!(retype("x-consistent-hash"), Err(EditError::NeedsRedeclare));
    retype("topic").unwrap();
    run(&mut broker, [publish("x", "a.b", "caught")]);
    assert_eq!(bodies(&broker, "dead"), ["caught"]);
}

#[test]
fn a_renamed_queue_keeps_its_messages_and_meets_policies_anew() {
    let mut broker = backlog();
    let policy =
        json!({ "op": "policy.set", "name": "p", "pattern": "^short", "definition": { "max-length": 2 } });
    run(&mut broker, [policy, bind("amq.fanout", "q", "")]);
    broker.rename(Destination::Queue(broker.queue_id("/", "q").unwrap()), "short").unwrap();
    run(&mut broker, [publish("amq.fanout", "", "e"), publish("", "q", "lost")]);
    assert_eq!(bodies(&broker, "short"), ["d", "e"]);
    assert_eq!(queue_named(&broker, "short").policy.name.as_deref(), Some("p"));
}
