//! Journeys as the events tell them, including what the test broker cannot record.

use expect_test::{Expect, expect};
use serde_json::{Value, json};
use warren::broker::{Broker, Destination, EventKind, Hop, Place, Via};
use warren::time::MILLISECOND;

use crate::broker_support::*;

fn describe(broker: &Broker, kind: EventKind) -> String {
    let (x, q) = (|id| format!("[{}]", broker.exchange(id).name), |id| broker.queue(id).name.to_string());
    let end = |destination| match destination {
        Destination::Exchange(id) => x(id),
        Destination::Queue(id) => q(id),
    };
    match kind {
        EventKind::Published { content, .. } => format!("published to [{}]", content.exchange),
        EventKind::Routed(Hop { from, via, to, repeat }) => {
            let via = if let Via::Binding(id) = via {
                broker.binding(id).routing_key.to_string()
            } else {
                format!("{via:?}")
            };
            format!("{} -{via}-> {}{}", x(from), end(to), if repeat { " again" } else { "" })
        }
        EventKind::DeadEnd { exchange } => format!("dead end at {}", x(exchange)),
        EventKind::Enqueued { queue, .. } => format!("enqueued in {}", q(queue)),
        EventKind::Delivered { queue, .. } => format!("delivered from {}", q(queue)),
        EventKind::Acked { queue, .. } => format!("acked in {}", q(queue)),
        EventKind::Requeued { queue, .. } => format!("requeued in {}", q(queue)),
        EventKind::DeadLettered { queue, reason, exchange, .. } => {
            format!("{reason:?} in {}, to {}", q(queue), x(exchange))
        }
        EventKind::Returned { .. } => "returned".to_owned(),
        EventKind::Dropped { place: Place::Exchange(id), reason, .. } => {
            format!("dropped at {}: {reason:?}", x(id))
        }
        EventKind::Dropped { place: Place::Queue(id), reason, .. } => {
            format!("dropped at {}: {reason:?}", q(id))
        }
        EventKind::Dropped { reason, .. } => format!("dropped at the publisher: {reason:?}"),
        EventKind::DeadLetterPending { queue, .. } => format!("retained in {}", q(queue)),
        EventKind::TimedOut { queue, timeout, .. } => {
            format!("timed out in {} after {} ms", q(queue), timeout / 1000)
        }
        EventKind::RetryDelayed { queue, until, .. } => {
            format!("held back in {} until {}", q(queue), until / 1000)
        }
        EventKind::Replayed { exchange, .. } => format!("replayed by {}", x(exchange)),
        EventKind::Delayed { exchange, .. } => format!("delayed in {}", x(exchange)),
        EventKind::Released { content, .. } => {
            format!("released with x-delay {:?}", content.headers.get("x-delay").unwrap())
        }
        EventKind::Forwarded { link, from, to, .. } => {
            format!("{link} took it from {} to {}", end(from), x(to))
        }
        EventKind::Lost { .. }
        | EventKind::Replied { .. }
        | EventKind::ReplyReceived { .. }
        | EventKind::GaveUp { .. } => unreachable!("only a simulation reports these"),
    }
}

/// Each line is the time in milliseconds, the message and what happened to it.
fn check(commands: impl IntoIterator<Item = Value>, expected: Expect) {
    let mut broker = Broker::new();
    broker.set_tracing(true);
    commands.into_iter().for_each(|command| _ = apply(&mut broker, command));
    let events: Vec<_> = broker.drain_events().collect();
    let lines = events.into_iter().map(|event| {
        format!("{} m{} {}\n", event.at / MILLISECOND, event.message.0, describe(&broker, event.kind))
    });
    expected.assert_eq(&lines.collect::<String>());
}

fn expiring_into(target: &str, ttl: u64) -> Value {
    json!({ "x-message-ttl": ttl, "x-dead-letter-exchange": "", "x-dead-letter-routing-key": target })
}

#[test]
fn hops_and_their_ends_keep_their_names_after_deletion() {
    let commands = [
        exchange("spare", "direct", json!({})),
        exchange("x", "topic", json!({ "alternate-exchange": "spare" })),
        queue("q", expiring_into("q", 10)),
        bind("x", "q", "a.*"),
        bind("x", "q", "#.b"),
        publish("x", "a.b", ""),
        publish("x", "c", ""),
        with(publish("spare", "c", ""), json!({ "mandatory": true })),
        publish("nope", "c", ""),
        wait(50),
        json!({ "op": "queue.delete", "name": "q" }),
        queue("other", json!({})),
    ];
    check(
        commands,
        expect![[r#"
        0 m0 published to [x]
        0 m0 [x] -#.b-> q
        0 m0 [x] -a.*-> q again
        0 m0 enqueued in q
        0 m1 published to [x]
        0 m1 [x] -Alternate-> [spare]
        0 m1 dead end at [spare]
        0 m1 dropped at [x]: Unroutable
        0 m2 published to [spare]
        0 m2 dead end at [spare]
        0 m2 returned
        0 m3 published to [nope]
        0 m3 dropped at the publisher: MissingExchange
        10 m0 Expired in q, to []
        10 m0 [] -Default-> q
        10 m0 dropped at q: DeadLetterCycle
    "#]],
    );
}

#[test]
fn a_delayed_message_is_routed_by_the_bindings_of_its_release() {
    let delayed = |delay: Value| with(publish("later", "k", ""), json!({ "headers": { "x-delay": delay } }));
    let commands = [
        exchange("later", "x-delayed-message", json!({ "x-delayed-type": "direct" })),
        queue("q", json!({})),
        delayed(json!(50)),
        with(delayed(json!("10")), json!({ "mandatory": true })),
        delayed(json!(900)),
        delayed(json!(-5)),
        bind("later", "q", "k"),
        json!({ "op": "restart" }),
        wait(100),
        json!({ "op": "exchange.delete", "name": "later" }),
        wait(1000),
    ];
    check(
        commands,
        expect![[r#"
        0 m0 published to [later]
        0 m0 delayed in [later]
        0 m1 published to [later]
        0 m1 delayed in [later]
        0 m1 returned
        0 m2 published to [later]
        0 m2 delayed in [later]
        0 m3 published to [later]
        0 m3 dead end at [later]
        0 m3 dropped at [later]: Unroutable
        10 m1 released with x-delay Integer(-10)
        10 m1 [later] -k-> q
        10 m1 enqueued in q
        50 m0 released with x-delay Integer(-50)
        50 m0 [later] -k-> q
        50 m0 enqueued in q
        100 m2 dropped at [later]: ExchangeDeleted
    "#]],
    );
}

#[test]
fn a_delayed_exchange_needs_a_type_to_route_by() {
    for arguments in
        [json!({}), json!({ "x-delayed-type": "soon" }), json!({ "x-delayed-type": "x-delayed-message" })]
    {
        let outcome = apply(&mut Broker::new(), exchange("later", "x-delayed-message", arguments));
        assert_eq!(outcome.error.unwrap().code(), 406);
    }
}

#[test]
fn an_at_least_once_queue_tries_again_after_three_minutes() {
    let keeping = json!({ "x-queue-type": "quorum", "x-dead-letter-strategy": "at-least-once", "x-overflow": "reject-publish" });
    let commands = [
        queue("q", with(keeping, expiring_into("dead", 5))),
        publish("", "q", ""),
        wait(9),
        queue("dead", json!({})),
        wait(999_000),
    ];
    check(
        commands,
        expect![[r#"
        0 m0 published to []
        0 m0 [] -Default-> q
        0 m0 enqueued in q
        5 m0 retained in q
        180005 m0 Expired in q, to []
        180005 m0 [] -Default-> dead
        180005 m0 enqueued in dead
    "#]],
    );
}

#[test]
fn a_message_keeps_its_id_across_links() {
    let upstream = json!({ "uri": "amqp://localhost/%2f", "exchange": "amq.topic" });
    let commands = [
        exchange("copy", "topic", json!({})),
        json!({ "op": "parameter.set", "component": "federation-upstream", "name": "up", "value": upstream }),
        json!({ "op": "policy.set", "name": "f", "pattern": "^copy$", "definition": { "federation-upstream": "up" } }),
        shovel("spade", json!({ "src-queue": "in", "dest-queue": "out" })),
        shovel("remote", json!({ "src-queue": "out", "dest-uri": "amqp://other.example" })),
        bind("copy", "in", "k"),
        publish("amq.topic", "k", ""),
    ];
    check(
        commands,
        expect![[r#"
        0 m0 published to [amq.topic]
        0 m0 up took it from [amq.topic] to [copy]
        0 m0 [copy] -k-> in
        0 m0 enqueued in in
        0 m0 delivered from in
        0 m0 spade took it from in to []
        0 m0 [] -Default-> out
        0 m0 enqueued in out
        0 m0 acked in in
    "#]],
    );
}
