//! Why a queue grows, and when it does not.

use expect_test::expect;
use warren::explain::Growth;
use warren::time::{MILLISECOND, Micros, SECOND};

use crate::support::history;

fn growth(producer: &str, consumer: &str, until: Micros) -> Option<Growth> {
    let consumer = if consumer.is_empty() { String::new() } else { format!("consumer c <- q {consumer}") };
    let history = history(&format!("queue q\nproducer p -> \"\" key=q {producer}\n{consumer}"), until);
    Growth::of(&history, history.simulation().broker().queue_id("/", "q").unwrap())
}

#[test]
fn names_the_cause() {
    let consumers = [
        "",
        "start=1min",
        "prefetch=1 work=400ms",
        "work=400ms",
        "prefetch=3 fail=100% on-fail=hold",
        "fail=50% on-fail=hold",
        "prefetch=2 work=1min",
        "prefetch=1 work=100ms fail=100% on-fail=requeue",
        "prefetch=1\nat 5s pause consumer c",
    ];
    let said = consumers.map(|consumer| {
        let growth = growth("rate=5/s", consumer, 20 * SECOND).unwrap();
        format!("{}: {}\n", growth.label, growth.sentence)
    });
    expect![[r#"
        no consumer: q is growing: it has no consumer.
        no consumer: q is growing: it has no consumer until c starts.
        too slow: q is growing: messages come in at 5/s, and its consumers finish only 2.5/s.
        too slow: q is growing: messages come in at 5/s and its consumers finish only 2.5/s, so they pile up unacked in the consumers' hands.
        prefetch full: q is growing: the prefetch is full with 3 unacked, which c never answers, so RabbitMQ sends no more.
        never acked: q is growing: c neither acks nor rejects some messages, so the queue holds 53 unacked.
        prefetch full: q is growing: the prefetch is full with 2 unacked, and RabbitMQ sends no more until one is acked.
        requeue loop: q is growing: messages are requeued at 10/s and acked at only 0/s, so the same ones keep coming back.
        paused: q is growing: c is paused, with 1 unacked.
    "#]].assert_eq(&said.concat());
}

#[test]
fn what_drains_is_not_growth() {
    let runs = [
        ("rate=5/s", "prefetch=1 work=150ms"),
        ("rate=5/s burst=10", "prefetch=1 work=150ms"),
        ("burst=200 count=200", "prefetch=1 work=150ms"),
    ];
    for (producer, consumer) in runs {
        for until in (1..60).map(|step| step * 370 * MILLISECOND) {
            assert_eq!(growth(producer, consumer, until), None, "{producer} at {until}");
        }
    }
}

#[test]
fn a_wait_of_a_retry_needs_no_consumer() {
    let grows = |settings: &str| {
        let history = history(&format!("queue q {settings}\nproducer p -> \"\" key=q rate=5/s"), 8 * SECOND);
        Growth::of(&history, history.simulation().broker().queue_id("/", "q").unwrap()).is_some()
    };
    assert_eq!(["ttl=15s dlx=x", "ttl=1h dlx=x", "ttl=15s"].map(grows), [false, true, true]);
}
