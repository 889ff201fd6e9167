//! Scenarios played from start to finish.

use warren::scenario::Document;
use warren::simulation::{Simulation, StopReason};
use warren::time::{HOUR, MILLISECOND, MINUTE, SECOND};

use crate::support::{RETRY, play, start};

#[test]
fn every_payment_of_the_retry_example_is_acked_in_the_end() {
    let stats = play(RETRY, 5 * MINUTE).stats();
    let failed = stats.consumers["biller"].failed;
    // The exact figure keeps a stored link's run the same in every release.
    assert_eq!(failed, 14);
    assert_eq!((stats.published, stats.acked, stats.dead_lettered), (100, 100, 2 * failed));
    assert_eq!((stats.queues["audit"].ready, stats.dropped, stats.drops["overflow"]), (20, 80, 80));
}

#[test]
fn the_seed_decides_the_luck_and_other_actors_do_not() {
    let failed = |extra: &str| play(&format!("{RETRY}{extra}"), MINUTE).stats().consumers["biller"].failed;
    assert_eq!(failed("consumer auditor <- audit fail=50%"), failed(""));
    assert!((1..6).any(|seed| failed(&format!("seed {seed}")) != failed("")));
}

#[test]
fn rate_count_burst_and_start_set_the_pace() {
    let published =
        |options: &str, time| play(&format!("producer p -> amq.fanout {options}"), time).stats().published;
    assert_eq!(published("rate=5/s", 999 * MILLISECOND), 5);
    assert_eq!(published("rate=3/s", HOUR - 1), 3 * 3600);
    assert_eq!(published("rate=5/s count=7", HOUR), 7);
    assert_eq!([0, 39, 40].map(|seconds| published("rate=5/s burst=200", seconds * SECOND)), [200, 200, 400]);
    assert_eq!(published("burst=200 count=70", 0), 70);
    assert_eq!([1, 2].map(|seconds| published("start=2s", seconds * SECOND)), [0, 1]);
    assert_eq!(published("rate=0/s", HOUR) + published("count=0", HOUR), 0);
}

#[test]
fn a_list_of_keys_takes_turns_and_a_table_follows_its_weights() {
    let ready = |keys: &str| {
        let stats =
            play(&format!("queue a\nqueue b\nproducer p -> \"\" key={keys} rate=100/s count=4000"), HOUR)
                .stats();
        (stats.queues["a"].ready, stats.queues["b"].ready)
    };
    assert_eq!(ready("[a, b, b, b]"), (1000, 3000));
    let (a, b) = ready("{a=1, b=3}");
    assert!(a + b == 4000 && (900..1100).contains(&a), "{a} and {b}");
}

#[test]
fn headers_priority_ttl_and_size_reach_the_broker() {
    let simulation = play(
        "queue pdf max-priority=9 max-bytes=30\nbind amq.headers -> pdf headers={format=pdf}\n\
         producer p -> amq.headers headers=[{format=pdf}, {format=png}] priority=[1, 1, 7, 7] ttl=1min size=10 count=8 burst=8",
        0,
    );
    let stats = simulation.stats();
    assert_eq!((stats.drops["unroutable"], stats.drops["overflow"]), (4, 1));
    let (_, queue) = simulation.broker().queues().next().unwrap();
    let waiting: Vec<_> =
        queue.ready_messages().map(|entry| (entry.content.priority, entry.expires_at())).collect();
    assert_eq!(waiting, [7, 1, 1].map(|priority| (Some(priority), Some(MINUTE))));
}

#[test]
fn prefetch_one_moves_work_from_the_slow_consumer_to_the_fast_one() {
    let shares = |prefetch| {
        let text = format!(
            "queue q\nproducer p -> \"\" key=q rate=10/s count=100\n\
             consumer fast <- q work=100ms prefetch={prefetch}\nconsumer slow <- q work=1s prefetch={prefetch}"
        );
        let stats = play(&text, HOUR).stats();
        (stats.consumers["fast"].acked, stats.consumers["slow"].acked)
    };
    assert_eq!(shares(0), (50, 50));
    let (fast, slow) = shares(1);
    assert!(fast + slow == 100 && slow <= 10, "{fast} and {slow}");
}

#[test]
fn each_kind_of_failure_has_its_own_end() {
    let after = |options: &str| {
        let text = format!(
            "queue q\nat 0s publish \"\" key=q count=3\nconsumer c <- q work=1s recover=1h poison=q {options}"
        );
        let stats = play(&text, 10 * SECOND).stats();
        [stats.ready, stats.unacked, stats.acked, stats.dropped, stats.requeued, stats.consumers["c"].lost]
    };
    assert_eq!(after(""), [0, 0, 0, 3, 0, 0]);
    assert_eq!(after("on-fail=requeue"), [0, 3, 0, 0, 10, 0]);
    assert_eq!(after("on-fail=hold prefetch=2"), [1, 2, 0, 0, 0, 0]);
    assert_eq!(after("on-fail=crash"), [3, 0, 0, 0, 3, 0]);
    assert_eq!(after("on-fail=crash ack=auto"), [0, 0, 3, 0, 0, 3]);
}

#[test]
fn producers_hear_of_returns_nacks_and_refusals() {
    let text = "queue q max-length=1 overflow=reject-publish\nexchange inner internal\n\
                producer p -> \"\", inner key=[q, nowhere] mandatory count=4";
    let simulation = play(text, HOUR);
    let stats = simulation.stats();
    let p = &stats.producers["p"];
    assert_eq!((p.published, p.confirmed, p.nacked, p.returned, p.refused), (8, 3, 1, 2, 4));
    let refusal = simulation.producers().next().unwrap().refusal.as_ref().unwrap();
    assert_eq!(
        refusal.to_string(),
        "ACCESS_REFUSED - cannot publish to internal exchange 'inner' in vhost '/'"
    );
}

#[test]
fn the_timeline_binds_pauses_crashes_and_purges() {
    let text = "queue q\nproducer p -> amq.fanout\nconsumer c <- q prefetch=1 recover=5s\n\
                at 2s bind amq.fanout -> q\nat 5s pause consumer c\nat 8s crash consumer c\nat 9s purge q\n\
                at 10s unbind amq.fanout -> q\nat 11s pause producer p\nat 12s resume consumer c";
    let stats = play(text, MINUTE).stats();
    assert_eq!(
        (stats.published, stats.drops["unroutable"], stats.drops["purged"], stats.acked),
        (11, 3, 4, 4)
    );
}

#[test]
fn an_auto_delete_queue_goes_and_comes_with_its_consumer() {
    let text = "queue q auto-delete\nbind amq.fanout -> q\nproducer p -> amq.fanout count=10\n\
                consumer c <- q recover=3s\nat 2.5s crash consumer c";
    let stats = play(text, MINUTE).stats();
    assert_eq!((stats.acked, stats.drops["unroutable"]), (7, 3));
}

#[test]
fn a_delayed_message_is_one_copy_before_and_after_its_release() {
    let text = "exchange x x-delayed-message delayed-type=fanout\nqueue q\nbind x -> q\nat 0s publish x headers={x-delay=500}";
    let counts = [0, SECOND]
        .map(|time| play(text, time).stats())
        .map(|stats| [stats.copies, stats.delayed, stats.ready]);
    assert_eq!(counts, [[1, 1, 0], [1, 0, 1]]);
}

#[test]
fn a_declaration_that_the_broker_refuses_is_an_error_in_its_words() {
    let found = Simulation::checked(&Document::parse("queue a\n  queue b dlx-key=k")).err().unwrap();
    assert_eq!((found.line, found.column), (2, 3));
    assert!(found.to_string().ends_with("routing_key_but_no_dlx_defined"), "{found}");
}

#[test]
fn a_loop_that_takes_no_time_halts_the_run() {
    for (queue, consumer) in [("", "on-fail=requeue"), ("dlx=\"\"", ""), ("", "on-fail=crash recover=0s")] {
        let simulation = play(
            &format!("queue q {queue}\nproducer p -> \"\" key=q\nconsumer c <- q fail=100% {consumer}"),
            SECOND,
        );
        assert_eq!(
            (simulation.stop_reason(), simulation.now()),
            (Some(&StopReason::InstantLoop("c".into())), 0)
        );
    }
}

#[test]
fn a_burst_into_a_wide_fanout_goes_in_short_steps() {
    let queues: String =
        (0..1000).map(|n| format!("queue q{n} max-length=1\nbind amq.fanout -> q{n}\n")).collect();
    for burst in ["at 0s publish amq.fanout count=10", "producer p -> amq.fanout burst=10 count=10"] {
        let mut simulation = start(&format!("{queues}{burst}"));
        assert!(!simulation.advance_within(0, 1));
        assert_eq!(simulation.stats().published, 3);
        simulation.advance_to(0);
        assert_eq!(simulation.stats().published, 10);
    }
}
