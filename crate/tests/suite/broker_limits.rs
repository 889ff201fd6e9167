//! Hard input ends in a clear refusal, with every copy still accounted for.

use serde_json::json;
use warren::broker::{Broker, Command, DropReason, Limit, Pattern, Publish};
use warren::value::{Table, Value};

use crate::broker_support::*;

fn limit_of(broker: &mut Broker, command: serde_json::Value) -> Option<Limit> {
    let limit = apply(broker, command).error?.limit();
    assert_eq!(broker.counters().accounted_for(), broker.counters().copies);
    limit
}

#[test]
fn names_and_keys_have_at_most_255_bytes() {
    let (longest, too_long) = ("n".repeat(255), "订".repeat(86));
    let mut broker = broker_after([queue(&longest, json!({})), publish("", &longest, "m")]);
    for command in [
        queue(&too_long, json!({})),
        exchange(&too_long, "direct", json!({})),
        bind("amq.direct", &longest, &too_long),
        publish("", &too_long, "m"),
        with(publish("", "", "m"), json!({ "headers": { "CC": [too_long] } })),
    ] {
        assert_eq!(limit_of(&mut broker, command), Some(Limit::NameLength));
    }
    let error = apply(&mut broker, json!({ "op": "get", "queue": "订".repeat(85) })).error.unwrap();
    assert!(error.to_string().len() <= 255 && error.to_string().ends_with("订..."), "{error}");
}

#[test]
fn tables_are_bounded() {
    let nested =
        |depth| (1..depth).fold(Table::new(), |inner, _| Table::from_iter([("t", Value::Table(inner))]));
    let limit = |headers| {
        Broker::new().apply(Command::Publish(Publish { headers, ..Publish::default() })).error?.limit()
    };
    assert_eq!(limit(nested(32)), None);
    assert_eq!(limit(nested(33)), Some(Limit::TableSize));
    assert_eq!(limit(Table::from_iter([("big", Value::Text("x".repeat(140_000)))])), Some(Limit::TableSize));
    assert_eq!(
        limit(Table::from_iter([("CC", Value::List(vec!["k".into(); 256]))])),
        Some(Limit::RoutingKeys)
    );
}

#[test]
fn many_hashes_in_a_binding_key_cost_little() {
    let pattern = format!("{}z", "#.a.".repeat(63));
    let broker = broker_after([queue("q", json!({})), bind("amq.topic", "q", &pattern)]);
    let reaches = |last| {
        broker.route("/", "amq.topic", &("a.".repeat(127) + last), &Table::new()).unwrap().queues.len()
    };
    assert_eq!((reaches("y"), reaches("z")), (0, 1));
}

#[test]
fn dead_letters_that_multiply_are_stopped() {
    let mut broker = Broker::new();
    for name in (0..14).map(|index| index.to_string()) {
        let full = json!({ "x-max-length": 0, "x-dead-letter-exchange": "amq.fanout" });
        run(&mut broker, [queue(&name, full), bind("amq.fanout", &name, "")]);
    }
    assert_eq!(limit_of(&mut broker, publish("amq.fanout", "", "m")), Some(Limit::Work));
    assert!(broker.counters().dropped_for(DropReason::Limit) > 0);
    run(&mut broker, [queue("q", json!({})), publish("", "q", "still works")]);
}

#[test]
fn a_shovel_into_its_own_source_is_stopped() {
    let mut broker = broker_after([shovel("loop", json!({ "src-queue": "q", "dest-queue": "q" }))]);
    assert_eq!(limit_of(&mut broker, publish("", "q", "m")), Some(Limit::Work));
    assert_eq!(broker.counters().held(), 0);
}

#[test]
fn long_chains_do_not_recurse() {
    let length = 5_000;
    let name = |index: usize| format!("x{index}");
    let temporary = |index| with(exchange(&name(index), "fanout", json!({})), json!({ "auto_delete": true }));
    let mut broker = broker_after((0..=length).map(temporary));
    run(&mut broker, (0..length).map(|index| link(&name(index), &name(index + 1), "")));
    run(&mut broker, [queue("q", json!({})), bind(&name(length), "q", ""), publish("x0", "", "m")]);
    assert_eq!(apply(&mut broker, json!({ "op": "queue.delete", "name": "q" })).messages, Some(1));
    assert_eq!(broker.exchange_id("/", "x0"), None);
}

#[test]
fn extreme_times_do_not_overflow() {
    let forever = json!({ "message-ttl": i64::MAX, "expires": i64::MAX });
    let policy = json!({ "op": "policy.set", "name": "p", "pattern": "", "definition": forever });
    let quorum = queue("q", json!({ "x-queue-type": "quorum" }));
    let broker = broker_after([quorum, policy, wait(u64::MAX), publish("", "q", "m"), wait(u64::MAX)]);
    assert_eq!(bodies(&broker, "q"), ["m"]);
}

#[test]
fn patterns_that_would_backtrack_are_answered_or_given_up() {
    let name = "a".repeat(254) + "!";
    let answer = |pattern: &str| Pattern::new(pattern).unwrap().is_match(&name);
    assert_eq!(answer("^(a+)+$"), Ok(false));
    assert_eq!(answer("^(a|aa)*(?=!)(.*)*!$"), Ok(true));
    assert_eq!(answer("((a?){999}){999}"), Err(Limit::Pattern));
    for beyond in ["(a)\\1", "(?>a)", "(ab)++", &"(".repeat(9_000), &"a".repeat(20_000)] {
        assert!(!Pattern::new(beyond).unwrap().is_simulated());
    }
}
