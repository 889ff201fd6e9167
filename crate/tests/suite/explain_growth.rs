//! Why a queue grows, and when it does not.

use expect_test::expect;
use proptest::prelude::*;
use warren::broker::{EventKind, Origin};
use warren::explain::Growth;
use warren::time::{MILLISECOND, Micros, SECOND};

use crate::scenarios::any_scenario;
use crate::support::{history, play, seeded};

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
        no consumer: q is growing: it has no consumer. In the last 10s, 50 came in (50 from p) and none left.
        no consumer: q is growing: it has no consumer, since c has not connected yet. In the last 10s, 50 came in (50 from p) and none left.
        too slow: q is growing: messages come in at 5/s, and leave at only 2.5/s. In the last 10s, 50 came in (50 from p) and 25 left (25 acked).
        too slow: q is growing: messages come in at 5/s and leave at only 2.5/s, so they pile up unacked in the consumers' hands. In the last 10s, 50 came in (50 from p) and 25 left (25 acked).
        prefetch full: q is growing: the prefetch is full with 3 unacked, which c never answers, so RabbitMQ sends no more. In the last 10s, 50 came in (50 from p) and none left.
        never acked: q is growing: c neither acks nor rejects some messages, so the queue holds 53 unacked. In the last 10s, 50 came in (50 from p) and 22 left (22 acked).
        prefetch full: q is growing: the prefetch is full with 2 unacked, and RabbitMQ sends no more until one is acked. In the last 10s, 50 came in (50 from p) and none left.
        requeue loop: q is growing: messages are requeued at 10/s and leave at only 0/s, so the same ones keep coming back. In the last 10s, 50 came in (50 from p) and none left.
        paused: q is growing: c is paused, with 1 unacked. In the last 10s, 50 came in (50 from p) and none left.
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

#[test]
fn follows_the_balance() {
    let feed = "producer p -> \"\" key=q";
    let runs = [
        (format!("queue q dlx=\"\" dlx-key=r; queue r ttl=2s dlx=\"\" dlx-key=q; {feed} rate=2/s; consumer c <- q prefetch=1 work=200ms fail=100%"), 30),
        (format!("queue q; queue r ttl=1s dlx=\"\" dlx-key=r2; queue r2 ttl=1s dlx=\"\" dlx-key=q; {feed} rate=2/s; consumer c <- q prefetch=1 work=200ms fail=100% retry=amq.fanout; bind amq.fanout -> r"), 30),
        (format!("queue q; {feed} rate=8/s; consumer a <- q prefetch=1 work=200ms; consumer b <- q prefetch=1 work=200ms; at 5s pause consumer b"), 20),
        (format!("queue q; {feed} rate=20/s; consumer a <- q prefetch=1 work=200ms; consumer b <- q prefetch=1 work=200ms; at 5s pause consumer b"), 20),
        (format!("queue q; {feed} rate=8/s; consumer a <- q work=10ms; consumer b <- q work=10ms; at 5s pause consumer b"), 20),
        (format!("queue q; {feed} rate=8/s; consumer a <- q prefetch=1 work=200ms; consumer b <- q prefetch=1 work=200ms start=1min"), 20),
        (format!("queue q; {feed} rate=1/s; consumer c <- q prefetch=1 work=1200ms"), 20),
        (format!("queue q; {feed} rate=1/s; consumer c <- q prefetch=1 work=1050ms"), 150),
        (format!("queue q quorum dlx=x dlx-strategy=at-least-once overflow=reject-publish; exchange x; {feed} rate=5/s; consumer c <- q prefetch=1 work=10ms fail=100%"), 20),
        (format!("queue q quorum ttl=1s dlx=x dlx-strategy=at-least-once overflow=reject-publish; {feed} rate=5/s"), 20),
        ("queue q; queue r; shovel s queue r -> queue q; producer p -> \"\" key=r rate=5/s; consumer c <- q prefetch=1 work=500ms fail=50%".to_owned(), 20),
    ];
    let said = runs.map(|(text, seconds)| {
        let history = history(&text.replace("; ", "\n"), seconds * SECOND);
        let growth =
            Growth::of(&history, history.simulation().broker().queue_id("/", "q").unwrap()).expect(&text);
        format!("{}: {}\n", growth.label.code(), growth.sentence)
    });
    expect![[r#"
        retry_loop: q is growing: rejected messages keep coming back by way of r, at 5/s, on top of 2/s new ones. In the last 10s, 70 came in (50 dead-lettered by r, 20 from p) and 50 left (50 dead-lettered).
        retry_loop: q is growing: the same messages keep coming back by way of r2, at 5/s, on top of 2/s new ones. In the last 10s, 70 came in (50 dead-lettered by r2, 20 from p) and 50 left (50 acked).
        consumer_paused: q is growing: b is paused, and without it messages leave at only 5/s. In the last 10s, 80 came in (80 from p) and 50 left (50 acked).
        consumer_paused: q is growing: b is paused, and without it messages leave at only 5/s, though even with it they would not keep up with 20/s. In the last 10s, 200 came in (200 from p) and 50 left (50 acked).
        consumer_paused: q is growing: b is paused with 60 unacked, and has no prefetch limit, so it still gets its share. In the last 10s, 80 came in (80 from p) and 40 left (40 acked).
        consumer_away: q is growing: b has not connected yet, and without it messages leave at only 5/s. In the last 10s, 80 came in (80 from p) and 50 left (50 acked).
        too_slow: q is growing: messages come in at 1/s, and leave at only 0.8/s. In the last 20s, 20 came in (20 from p) and 16 left (16 acked).
        too_slow: q is growing: messages come in at 1/s, and leave at only 0.95/s. In the last 2min, 120 came in (120 from p) and 114 left (114 acked).
        dead_letters_stuck: q is growing: it dead-letters at least once, and keeps 100 that it cannot hand over, since x routes the key "q" to no queue. In the last 10s, 50 came in (50 from p) and none left.
        dead_letters_stuck: q is growing: it dead-letters at least once, and keeps 96 that it cannot hand over, since the dead-letter exchange x does not exist. In the last 10s, 50 came in (50 from p) and none left.
        too_slow: q is growing: messages come in at 5/s, and leave at only 2/s. In the last 10s, 50 came in (50 from s) and 20 left (11 acked, 9 dropped).
    "#]].assert_eq(&said.concat());
}

#[test]
fn a_slow_rise_is_always_told_and_a_past_one_never() {
    let mut slow =
        history("queue q\nproducer p -> \"\" key=q rate=1/s\nconsumer c <- q prefetch=1 work=1200ms", 0);
    let mut full = history(
        "queue q max-length=20\nproducer p -> \"\" key=q rate=5/s\nconsumer c <- q prefetch=1 work=400ms",
        0,
    );
    let queue = slow.simulation().broker().queue_id("/", "q").unwrap();
    for at in (0..150).map(|step| 22 * SECOND + step * 730 * MILLISECOND) {
        slow.advance_to(at);
        full.advance_to(at);
        assert_eq!([&slow, &full].map(|run| Growth::of(run, queue).is_some()), [true, false], "at {at}");
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_balance_is_what_a_run_does(text in any_scenario(), seconds in 16..24_u64) {
        let history = history(&text, seconds * SECOND);
        let (now, broker) = (history.simulation(), history.simulation().broker());
        prop_assume!(now.stop_reason().is_none() && broker.counters().copies < 20_000);
        for (id, queue) in broker.queues() {
            let Some(Growth { label, balance, .. }) = Growth::of(&history, id) else {
                let depths = [9, 6, 3, 0].map(|ago| play(&text, (seconds - ago) * SECOND).broker().queue(id).counters.held());
                let is_a_wait = queue.consumers.is_empty() && queue.settings.message_ttl.is_some();
                prop_assert!(is_a_wait || !depths.is_sorted_by(|a, b| a + 8 < *b), "{} grew: {depths:?}", queue.name);
                continue;
            };
            let mut run = play(&text, balance.since);
            if run.broker().queues().all(|(other, _)| other != id) {
                continue;
            }
            let depth = run.broker().queue(id).counters.held();
            run.set_tracing(true);
            run.advance_to(balance.until);
            let (mut arrived, mut dead_letters, mut acked) = (0, 0, 0);
            for event in run.drain_events() {
                match event.kind {
                    EventKind::Enqueued { queue, content, .. } if queue == id => {
                        arrived += 1;
                        dead_letters += u64::from(!content.deaths.is_empty());
                    }
                    EventKind::Acked { queue, .. } if queue == id => acked += 1,
                    _ => {}
                }
            }
            let from_deaths = balance.origins.iter().filter(|(origin, _)| matches!(origin, Origin::DeadLetters(_)));
            prop_assert_eq!([balance.arrived, from_deaths.map(|(_, count)| count).sum(), balance.acked], [arrived, dead_letters, acked]);
            prop_assert!(balance.arrived > balance.left());
            prop_assert_eq!(depth + balance.arrived - balance.left(), run.broker().queue(id).counters.held());
            let holds = match label.code() {
                "no_consumer" => queue.consumers.is_empty(),
                "consumer_paused" => now.consumers().any(|consumer| consumer.instances.iter().any(|one| one.paused)),
                "prefetch_full" => queue.consumers.iter().any(|&id| broker.consumer(id).unacked == u32::from(broker.consumer(id).prefetch)),
                "retry_loop" => balance.left() > 0 && !balance.returning.is_empty(),
                _ => !queue.consumers.is_empty(),
            };
            prop_assert!(holds, "{}: {label}", queue.name);
        }
    }
}
