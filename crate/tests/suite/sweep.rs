//! The sweep, through the command line.

use expect_test::expect;
use proptest::prelude::*;
use warren::cli::{Output, Status};
use warren::time::SECOND;

use crate::cli::{as_json, with_files};
use crate::scenarios::any_text;
use crate::support::{play, seeded};

const JOBS: &str =
    "queue jobs\nproducer app -> \"\" key=jobs rate=60/s\nconsumer worker <- jobs work=10ms round-trip=40ms";

fn sweep(text: &str, arguments: &[&str]) -> Output {
    with_files(&[&["sweep", "a.warren"], arguments].concat(), &[("a.warren", text)])
}

#[test]
fn charts_throughput_and_latency() {
    let output = sweep(JOBS, &["worker.prefetch=1..5", "--for", "10s"]);
    assert_eq!(output.status, Status::Passed);
    expect![[r#"
        Throughput, and p99 latency on a log scale, of queue jobs over 10s:
          1      20/s ███████                  6.6s ████████████████████ behind by 400
          2      40/s ██████████████          3.32s ██████████████████   behind by 200
          3    59.9/s ████████████████████     30ms ███
          4    59.9/s ████████████████████     30ms ███
          5    59.9/s ████████████████████     30ms ███
        The consumers keep up at 3 of 5 values, first at 3. Of those, the lowest p99 is 30ms, at 3.
    "#]]
    .assert_eq(&output.stdout);
}

#[test]
fn run_prints_latency_and_backlog() {
    let output =
        with_files(&["run", "a.warren", "--for", "10s"], &[("a.warren", &format!("{JOBS} prefetch=1"))]);
    expect![[r#"
        After 10s: 601 published, 200 acked, 0 dead-lettered, 0 dropped, 0 returned
            queue jobs: 400 ready, 1 unacked, 200 acked
              latency: mean 3.35s, p50 3.34s, p95 6.35s, p99 6.6s, max 6.66s
              peak backlog 401, not caught up, 0 finished out of order
    "#]]
    .assert_eq(&output.stdout);
}

#[test]
fn says_what_is_wrong_with_a_request() {
    let requests: [&[&str]; 7] = [
        &["worker.prefetch"],
        &["nobody.prefetch=1..5"],
        &["worker.prefetch=9..1"],
        &["worker.prefetch=1..70000"],
        &["worker.prefetch=1..500:1"],
        &["worker.prefetch=1", "--for", "0s"],
        &["worker.prefetch=1", "--queue", "other"],
    ];
    let outputs = requests.map(|arguments| sweep(JOBS, arguments));
    assert!(outputs.iter().all(|output| output.status == Status::CouldNotRun));
    expect![[r#"
        warren: worker.prefetch has no values to try. Write it like worker.prefetch=1..50.
        warren: nobody.prefetch names no option of this scenario. Write it like worker.prefetch=1..50.
        warren: 9..1 is not a range. Write it like 1..50, 1ms..1s or 1,5,20.
        warren: prefetch cannot be 70000. Use a whole number from 0 to 65535.
        warren: A sweep takes at most 100 values.
        warren: 0s is not a time to run for. Write it like 90s or 5min.
        warren: The scenario has no queue other.
    "#]]
    .assert_eq(&outputs.map(|output| output.stderr).concat());
}

#[test]
fn a_value_that_the_broker_refuses_is_not_passed_in_silence() {
    let output = sweep(
        &JOBS.replace("queue jobs", "queue jobs stream"),
        &["worker.prefetch=0,1,9", "--for", "5s", "--json"],
    );
    let points = &as_json(&output)["points"];
    assert_eq!(output.status, Status::NotChecked);
    assert!(points[0]["problem"].as_str().unwrap().contains("PRECONDITION_FAILED"));
    assert_eq!([0, 1, 2].map(|index| points[index]["keeps_up"] == true), [false, false, true]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn each_point_is_the_run_with_that_value(text in any_text(
        "queue q (classic|quorum|max-length=5|max-length=5 overflow=reject-publish|ttl=300ms)\n\
         producer p -> \"\" key=q rate=40/s (timing=poisson|)\n\
         consumer c <- q prefetch=(0|3|9) (ack=auto||) work=100ms (spread=exponential|) (round-trip=20ms|)".into(),
    )) {
        let report = as_json(&sweep(&text, &["c.instances=2,20", "--for", "10s", "--json"]));
        for (point, instances) in report["points"].as_array().unwrap().iter().zip([2, 20]) {
            let queue = &play(&format!("{text} instances={instances}"), 10 * SECOND).stats().queues["q"];
            prop_assert_eq!([&point["throughput"], &point["p99"]], [queue.finished as f64 / 10.0, queue.latency.p99]);
            prop_assert_eq!(&point["keeps_up"], instances == 20, "{}", point);
        }
    }
}
