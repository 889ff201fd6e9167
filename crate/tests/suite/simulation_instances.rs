//! Stacks of instances, and the network between them and the broker.

use proptest::prelude::*;
use warren::broker::Place;
use warren::scenario::Document;
use warren::simulation::{Simulation, StopReason};
use warren::time::{MILLISECOND, SECOND};

use crate::scenarios::any_text;
use crate::support::{assert_expectations, play, seeded};

fn edit(run: &mut Simulation, text: &str) {
    run.update(Document::parse(text).checked().unwrap());
}

#[test]
fn half_of_the_round_trip_passes_each_way() {
    assert_expectations(
        r#"queue q
        queue next
        producer p -> "" key=q count=1 round-trip=20ms
        consumer c <- q work=100ms round-trip=60ms forward="" forward-key=next
        at 9ms expect queue q enqueued=0
        at 10ms expect queue q enqueued=1 unacked=1
        at 19ms expect producer p confirmed=0
        at 20ms expect producer p confirmed=1
        at 39ms expect consumer c delivered=0
        at 40ms expect consumer c delivered=1
        at 169ms expect queue q unacked=1 max-latency=130ms
        at 169ms expect queue next ready=0
        at 170ms expect queue q acked=1
        at 170ms expect queue next ready=1"#,
    );
}

#[test]
fn an_ack_on_the_network_survives_a_crash_but_not_a_restart() {
    let text = "queue q\nat 0s publish \"\" key=q\nconsumer c <- q work=100ms round-trip=200ms\n";
    assert_expectations(&format!(
        "{text}at 250ms crash consumer c\nat 9s expect queue q delivered=1 acked=1"
    ));
    assert_expectations(&format!("{text}at 250ms restart\nat 9s expect queue q delivered=2 acked=1"));
    assert_expectations(&format!(
        "{text}at 250ms ack consumer c tag=1\nat 250ms reject consumer c\nat 9s expect queue q delivered=1 acked=1"
    ));
}

#[test]
fn an_instance_does_no_work_between_its_crash_and_the_broker_noticing() {
    assert_expectations(
        r#"queue q
        bind amq.direct -> q good
        bind amq.direct -> q bad
        at 0s publish amq.direct key=[good, bad, good] count=3
        consumer c <- q work=10ms round-trip=1s poison=bad on-fail=crash recover=1min
        at 5s expect queue q acked=1 ready=2 max-latency=510ms"#,
    );
}

#[test]
fn some_or_all_instances_pause_crash_and_scale() {
    assert_expectations(
        r#"queue q
        at 0s publish "" key=q count=1000
        consumer c <- q instances=4 prefetch=1 work=1s recover=10s
        at 10s expect queue q acked=40 consumers=4
        at 10.5s pause consumer c instances=3
        at 20s expect queue q acked=50 unacked=4
        at 20.5s resume consumer c instances=1
        at 30s expect queue q acked=69
        at 30.2s crash consumer c instances=2
        at 31s expect queue q consumers=2 requeued=2
        at 41s expect queue q consumers=4
        at 42s pause consumer c
        at 42s scale consumer c instances=6
        at 43s expect queue q consumers=6 unacked=6 acked=81
        at 50s expect queue q acked=81
        at 50s scale consumer c instances=0
        at 50s expect queue q consumers=0 unacked=0"#,
    );
}

#[test]
fn each_instance_of_a_producer_has_the_rate_and_the_count() {
    assert_expectations(
        r#"queue q
        producer p -> "" key=q instances=3 rate=1/s count=10 recover=3s
        at 1.5s expect producer p published=6
        at 1.5s crash producer p instances=1
        at 4s expect producer p published=12
        at 4.5s expect producer p published=13
        at 19s expect producer p published=30 confirmed=30
        at 20s scale producer p instances=4
        at 40s expect producer p published=40"#,
    );
}

#[test]
fn a_tag_is_settled_on_its_own_instance() {
    assert_expectations(
        r#"queue q dlx=amq.fanout
        queue dead
        bind amq.fanout -> dead
        bind amq.topic -> q #
        at 0s publish amq.topic key=[a, b, c, d] count=4
        consumer c <- q instances=2 ack=never
        at 1s reject consumer c instance=2 tag=2
        at 2s reject consumer c
        at 3s reject consumer c
        at 4s expect queue dead keys=[d, a, b]"#,
    );
}

#[test]
fn an_edit_scales_without_disturbing_the_instances_that_stay() {
    let text = |name, count| {
        format!(
            "queue q\nat 0s publish \"\" key=q count=99\nconsumer {name} <- q prefetch=1 work=1s instances={count}"
        )
    };
    let mut run = play(&text("c", 2), 1_500 * MILLISECOND);
    edit(&mut run, &text("renamed", 5));
    run.advance_to(2_500 * MILLISECOND);
    let stats = run.stats();
    assert_eq!(
        (stats.consumers["renamed"].instances, stats.consumers["renamed"].acked, stats.requeued),
        (5, 7, 0)
    );
    edit(&mut run, &format!("{}\nat 1s scale consumer renamed instances=1", text("renamed", 5)));
    assert_eq!((run.stats().queues["q"].consumers, run.stats().requeued), (1, 4));
    edit(&mut run, &text("renamed", 5));
    assert_eq!(run.stats().queues["q"].consumers, 5);
}

#[test]
fn messages_on_the_network_follow_a_rename_and_keep_their_order() {
    let text = |name, trip| {
        format!(
            "exchange {name} fanout\nqueue q\nbind {name} -> q\nproducer p -> {name} rate=10/s count=20 round-trip={trip}\nconsumer c <- q round-trip={trip}"
        )
    };
    let mut run = play(&text("x", "1s"), 950 * MILLISECOND);
    edit(&mut run, &text("y", "0s"));
    run.advance_to(9 * SECOND);
    let stats = run.stats();
    assert_eq!((stats.acked, stats.producers["p"].confirmed, stats.queues["q"].out_of_order), (20, 20, 0));
}

#[test]
fn too_many_instances_stop_the_run() {
    let text: String = (0..11).map(|index| format!("producer p{index} instances=10000\n")).collect();
    let run = Simulation::new(Document::parse(text).scenario());
    assert_eq!(run.stop_reason(), Some(&StopReason::TooManyInstances));
    for wrong in [
        "consumer c instances=10001",
        "at 1s scale consumer c",
        "at 1s expect queue q p99<5",
        "at 1s expect p99<5s",
    ] {
        let document = Document::parse(format!("{wrong}\nqueue q"));
        assert_eq!(document.diagnostics().first().map(|found| found.line), Some(1), "{wrong}");
    }
}

const SUBSCRIBERS: &str = "exchange logs direct
    queue mine exclusive server-named
    bind logs -> mine info
    producer app -> logs key=info start=500ms
    consumer reader <- mine instances=3
";

#[test]
fn each_instance_declares_a_server_named_queue_of_its_own() {
    assert_expectations(&format!(
        "{SUBSCRIBERS}at 2s expect consumer reader acked=6
        at 2s crash consumer reader instances=1
        at 4s expect consumer reader acked=10
        at 5s expect consumer reader acked=13
        at 5s scale consumer reader instances=5
        at 6s expect consumer reader acked=18
        at 6s unbind logs -> mine info
        at 7s expect consumer reader acked=18
        at 7s bind logs -> mine info
        at 8s expect consumer reader acked=23
        at 8s scale consumer reader instances=0
        at 9s expect queue mine exists=false
        at 9s expect ready=0 dropped=2 reason=unroutable"
    ));
}

#[test]
fn an_edit_keeps_and_rebinds_the_queues_of_all_instances() {
    let text = SUBSCRIBERS.replace("instances=3", "instances=3 prefetch=1 ack=never");
    let mut run = play(&text, 3 * SECOND);
    edit(&mut run, &text.replace("info", "error"));
    run.advance_to(4 * SECOND);
    let stats = run.stats();
    assert_eq!((stats.queues.len(), stats.ready, stats.unacked, stats.dropped), (3, 9, 3, 0));
    edit(
        &mut run,
        &text.replace("server-named", "server-named max-length=9").replace("instances=3", "instances=2"),
    );
    assert_eq!(run.stats().queues.values().map(|queue| queue.consumers).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn the_queues_of_earlier_connections_keep_the_scenarios_name() {
    let run = play(&format!("{SUBSCRIBERS}at 1s crash consumer reader"), 4 * SECOND);
    let used = run
        .broker()
        .places()
        .filter(|(place, counters)| matches!(place, Place::Queue(_)) && counters.acked > 0);
    assert_eq!(used.map(|(place, _)| run.node_at(place).unwrap().name).collect::<Vec<_>>(), ["mine"; 6]);
}

#[test]
fn a_named_exclusive_queue_admits_one_instance() {
    assert_expectations(&format!(
        "{}at 2s expect consumer reader acked=2 refusal=RESOURCE_LOCKED",
        SUBSCRIBERS.replace(" server-named", "")
    ));
}

#[test]
fn a_latency_that_is_not_measured_is_named_as_the_mistake() {
    let document =
        Document::parse("queue q\nat 1s expect queue q p90<100ms\nat 1s expect queue q latency > 1s");
    let codes: Vec<_> = document.diagnostics().iter().map(|found| found.problem.code()).collect();
    assert_eq!(codes, ["unknown_option"; 2]);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_stack_plays_as_so_many_lines(parts in any_text(
        "(classic|quorum|single-active|max-length=3);rate=(3/s|11/s) (burst=4|) (count=9|) (round-trip=70ms|);\
         prefetch=(0|1|3) work=(50ms|[10ms, 700ms]) (ack=auto||) (round-trip=300ms|) (poison=q|) on-fail=(requeue|crash|hold)".into(),
    )) {
        let [queue, producer, consumer] = parts.split(';').collect::<Vec<_>>()[..] else { panic!() };
        let lines = |name: &str| format!("producer {name} -> \"\" key=q {producer}\nconsumer {name} <- q {consumer}\n");
        let stats = |text: String| play(&format!("queue q {queue}\n{text}"), 8 * SECOND).stats().queues;
        prop_assert_eq!(stats(lines("a").replace('\n', " instances=3\n")), stats(["a", "b", "c"].map(lines).concat()));
    }
}
