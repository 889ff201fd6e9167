//! Latency, peak backlog, time to catch up and order.

use std::collections::BTreeMap;

use expect_test::expect;
use proptest::prelude::*;
use warren::broker::EventKind;
use warren::scenario::Document;
use warren::simulation::verdicts;
use warren::time::SECOND;

use crate::scenarios::any_text;
use crate::support::{assert_expectations, play, seeded, start};

#[test]
fn a_burst_has_exact_figures() {
    assert_expectations(
        r#"queue q
        at 1s publish "" key=q count=100
        consumer c <- q prefetch=1 work=100ms
        at 20s expect queue q mean-latency=5.05s p50=5s p95=9.5s p99=9.9s max-latency=10s
        at 20s expect queue q peak-backlog=100 catch-up=10s out-of-order=0"#,
    );
}

#[test]
fn catching_up_counts_from_the_peak_whatever_the_prefetch() {
    for settings in ["prefetch=1", "prefetch=0", "prefetch=20 round-trip=100ms"] {
        assert_expectations(&format!(
            r#"queue q
            producer p -> "" key=q rate=100/s
            consumer c <- q instances=2 work=10ms {settings}
            at 10s pause consumer c
            at 20s resume consumer c
            at 60s expect queue q peak-backlog>=1000 catch-up>9.7s
            at 60s expect queue q peak-backlog<1020 catch-up<10.3s"#
        ));
    }
}

#[test]
fn a_requeued_message_keeps_its_time_of_entry() {
    assert_expectations(
        r#"queue q
        at 0s publish "" key=q
        consumer c <- q work=1s recover=5s
        at 0.5s crash consumer c
        at 9s expect queue q p50=6.5s"#,
    );
}

#[test]
fn the_readers_of_a_stream_are_neither_behind_nor_out_of_order() {
    assert_expectations(
        r#"queue q stream
        producer p -> "" key=q rate=10/s
        consumer quick <- q prefetch=5 work=1ms
        consumer slow <- q prefetch=5 work=200ms
        at 9s expect queue q out-of-order=0 peak-backlog=0 max-latency>1s"#,
    );
}

#[test]
fn a_claim_with_nothing_to_measure_fails_and_says_why() {
    let text = "queue q\nat 0s publish \"\" key=q count=3\nconsumer c <- q work=2s\n\
                at 1s expect queue q p99<1min catch-up<1min\nat 3s expect queue q p99<=250ms";
    let judged = verdicts(&Document::parse(text).checked().unwrap().into(), 1_000);
    let said: String =
        judged.iter().flat_map(|verdict| &verdict.failures).map(|why| format!("{why}\n")).collect();
    expect![[r#"
        Expected p99<1min, but no consumer has finished a message of this queue.
        Expected catch-up<1min, but the consumers have not caught up.
        Expected p99<=250ms, but found 2s.
    "#]]
    .assert_eq(&said);
}

#[test]
fn a_clone_keeps_its_own_figures() {
    let text = "queue q\nproducer p -> \"\" key=q rate=500/s timing=poisson\nconsumer c <- q work=1ms spread=long-tail";
    let mut first = play(text, 2 * SECOND);
    let (mut second, before) = (first.clone(), first.stats());
    first.advance_to(5 * SECOND);
    assert_eq!(second.stats(), before);
    second.advance_to(5 * SECOND);
    assert_eq!(second.stats(), first.stats());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_figures_are_those_of_the_events(text in any_text(
        "seed (1|2|3)\nqueue q (classic|quorum|max-priority=3)\n\
         producer p -> \"\" key=q rate=(9/s|200/s) (timing=poisson|burst=7) (priority=[0, 3]|)\n\
         consumer c <- q instances=(1|3) prefetch=(0|1|5) work=(4ms|[1ms, 30ms]) spread=(fixed|exponential|long-tail) \
         fail=(0%|20%) on-fail=(requeue|reject)".into(),
    )) {
        let mut run = start(&text);
        run.set_tracing(true);
        run.advance_to(6 * SECOND);
        let (mut entered, mut latencies, mut newest, mut late) = (BTreeMap::new(), Vec::new(), None, 0);
        let (mut peak, mut held) = (0, 0);
        for event in run.drain_events() {
            match event.kind {
                EventKind::Enqueued { copy, .. } => {
                    entered.insert(copy, (entered.len(), event.at));
                    held += 1;
                }
                EventKind::Acked { copy, .. } => {
                    let (place, at) = entered[&copy];
                    latencies.push((event.at - at) as f64 / 1e3);
                    late += u64::from(Some(place) < newest);
                    (newest, held) = (newest.max(Some(place)), held - 1);
                }
                EventKind::Dropped { .. } => held -= 1,
                _ => {}
            }
            peak = held.max(peak);
        }
        latencies.sort_by(f64::total_cmp);
        let (found, count) = (&run.stats().queues["q"], latencies.len() as f64);
        prop_assert_eq!((found.finished, found.out_of_order, found.peak_backlog), (count as u64, late, peak));
        prop_assert_eq!(Some(&found.latency.max), latencies.last());
        prop_assert!((found.latency.mean - latencies.iter().sum::<f64>() / count).abs() <= 0.001001);
        for (found, share) in [(found.latency.p50, 0.5), (found.latency.p95, 0.95), (found.latency.p99, 0.99)] {
            let exact = latencies[(share * count).ceil() as usize - 1];
            prop_assert!((found - exact).abs() <= exact / 100.0, "{found} for {exact}");
        }
    }
}
