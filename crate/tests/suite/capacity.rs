//! What explanations and checks say of a consumer's capacity, held to runs.

use expect_test::expect;
use proptest::prelude::*;
use warren::explain::Growth;
use warren::lint::{Finding, check};
use warren::scenario::Document;
use warren::time::SECOND;

use crate::scenarios::any_text;
use crate::support::{history, play, seeded};

fn scenario(producer: &str, consumer: &str) -> String {
    format!("queue q\nproducer p -> \"\" key=q {producer}\nconsumer c <- q {consumer}")
}

fn growth(text: &str) -> Option<Growth> {
    let history = history(text, 20 * SECOND);
    Growth::of(&history, history.simulation().broker().queue_id("/", "q").unwrap())
}

fn finding(text: &str, rule: &str) -> Option<Finding> {
    check(&Document::parse(text)).findings.into_iter().find(|finding| finding.rule == rule)
}

/// The share of 20 seconds that the first consumer's instances spend working.
fn busy_share(text: &str) -> f64 {
    let run = play(text, 20 * SECOND);
    let consumer = run.consumers().next().unwrap();
    consumer.busy as f64 / consumer.instance_time(run.now()) as f64
}

#[test]
fn growth_names_the_round_trip_and_the_instances() {
    let runs = [
        ("rate=5/s", "prefetch=1 work=100ms round-trip=400ms"),
        ("rate=50/s", "prefetch=1 work=100ms round-trip=400ms"),
        ("rate=1/s instances=12", "prefetch=9 work=100ms round-trip=400ms"),
        ("rate=25/s", "instances=3 prefetch=1 work=100ms\nat 2s pause consumer c instances=2"),
        ("rate=25/s", "instances=3 prefetch=1 work=100ms recover=1h\nat 2s crash consumer c instances=1"),
        ("rate=5/s", "instances=0"),
    ];
    let said = runs.map(|(producer, consumer)| {
        let growth = growth(&scenario(producer, consumer)).unwrap();
        format!("{}: {}\n", growth.label.code(), growth.sentence)
    });
    expect![[r#"
        round_trip: q is growing: with a prefetch of 1, c stands idle for part of each 400ms round trip, and messages leave at only 2/s; a prefetch of 5 would keep it busy. In the last 10s, 50 came in (50 from p) and 20 left (20 acked).
        round_trip: q is growing: with a prefetch of 1, c stands idle for part of each 400ms round trip, and messages leave at only 2/s, though at any prefetch the work is too slow for 50/s. In the last 10s, 500 came in (500 from p) and 20 left (20 acked).
        too_slow: q is growing: messages come in at 12/s, and leave at only 10/s. In the last 10s, 120 came in (120 from p) and 100 left (100 acked).
        consumer_paused: q is growing: c (2 of its instances) is paused, and without it messages leave at only 10/s. In the last 10s, 250 came in (250 from p) and 100 left (100 acked).
        consumer_away: q is growing: c (instance 1) is disconnected, and without it messages leave at only 20/s. In the last 10s, 250 came in (250 from p) and 200 left (200 acked).
        no_consumer: q is growing: it has no consumer, since c has no instances. In the last 10s, 50 came in (50 from p) and none left.
    "#]].assert_eq(&said.concat());
}

#[test]
fn work_under_way_is_not_growth() {
    for consumer in ["instances=200 prefetch=1 work=30s", "work=1ms round-trip=1min"] {
        assert_eq!(growth(&scenario("rate=5/s", consumer)), None, "{consumer}");
    }
    for consumer in ["instances=3000 prefetch=1 work=1s", "work=0.1ms round-trip=1s"] {
        assert!(finding(&scenario("rate=2000/s", consumer), "growing_queue").is_none(), "{consumer}");
    }
}

#[test]
fn checks_count_instances_and_offer_a_prefetch_that_covers_the_round_trip() {
    let fix = |consumer| Some(finding(&scenario("", consumer), "unlimited_prefetch")?.fix?.label.to_string());
    assert_eq!(fix("work=10ms round-trip=40ms"), None);
    assert!(fix("work=10ms round-trip=40ms instances=2").unwrap().ends_with("prefetch=5"));
    assert!(
        fix("work=1s round-trip=1ms\nat 5s scale consumer c instances=2").unwrap().ends_with("prefetch=1")
    );
    assert!(finding(&scenario("", "instances=0"), "unconsumed_queue").is_some());
    assert!(
        finding(&scenario("", "instances=0\nat 5s scale consumer c instances=1"), "unconsumed_queue")
            .is_none()
    );
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn what_is_said_of_a_round_trip_is_what_runs_show(parts in any_text(
        "rate=(13/s|60/s|130/s) (timing=poisson|);(1|2|4|30);\
         instances=(1|2) work=(20ms|[5ms, 35ms]) spread=(fixed|fixed|exponential|long-tail) round-trip=(0s|2ms|50ms|300ms)".into(),
    )) {
        let [producer, prefetch, consumer] = parts.split(';').collect::<Vec<_>>()[..] else { panic!() };
        let with = |producer: &str, prefetch: &str| scenario(producer, &format!("{consumer} prefetch={prefetch}"));
        let (text, backlog) = (with(producer, prefetch), "burst=3000 count=3000");
        let sentence = growth(&text).map(|growth| growth.sentence.to_string()).unwrap_or_default();
        if sentence.contains("stands idle") {
            prop_assert!(busy_share(&text) < 0.93, "{sentence}");
        } else if sentence.contains("leave at only") {
            prop_assert!(busy_share(&with(backlog, prefetch)) > 0.7, "{sentence}");
        }
        if let Some((_, rest)) = sentence.split_once("; a prefetch of ") {
            prop_assert!(busy_share(&with(backlog, rest.split(' ').next().unwrap())) > 0.9, "{sentence}");
        }
        if sentence.contains("at any prefetch") {
            prop_assert!(growth(&with(producer, "1000")).is_some(), "{sentence}");
        }
        let left = |text: &str| play(text, 30 * SECOND).broker().counters().held();
        match finding(&text, "growing_queue") {
            Some(found) => {
                prop_assert!(left(&text) > 25, "{text}");
                prop_assert!(found.fix.is_none_or(|fix| left(&fix.text) < 100));
            }
            None => prop_assert!(left(&text) < 700),
        }
    }
}
