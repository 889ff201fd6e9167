//! The `warren` binary, run as a user would run it.

use std::io::Write;
use std::process::{Command, Stdio};

use expect_test::expect;
use serde_json::{Value, json};

use crate::support::RETRY;

const DEFINITIONS: &str = "tests/definitions/whole-broker.json";

/// The exit code, standard output and standard error.
fn warren(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_warren"));
    let mut child = command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // It need not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn answer(arguments: &[&str], input: &str) -> (i32, Value) {
    let (code, output, _) = warren(&[arguments, &["--json"]].concat(), input);
    (code, serde_json::from_str(&output).unwrap())
}

#[test]
fn check_fails_on_mistakes_refusals_and_faults() {
    assert_eq!(warren(&["check"], "queue a\nproducer p -> \"\" key=a\nconsumer c <- a").0, 0);
    for (text, severity) in [
        ("queue a ttl=soon", "error"),
        ("queue a quorum transient", "error"),
        ("queue a ttl=1s dlx=gone", "fault"),
    ] {
        let (code, answer) = answer(&["check", "-"], &format!("\n{text}"));
        assert_eq!(
            (code, &answer["problems"][0]["line"], &answer["problems"][0]["severity"]),
            (1, &json!(2), &json!(severity))
        );
    }
    let (code, output, _) = warren(&["check", DEFINITIONS], "");
    assert_eq!(code, 1);
    assert!(output.contains("whole-broker.json: bind orders -> gone #: error"), "{output}");
}

#[test]
fn route_gives_reasons_and_fails_on_a_miss() {
    let (code, reached) = answer(&["route", DEFINITIONS, "orders", "order.eu.paid"], "");
    assert_eq!((code, &reached["queues"]), (0, &json!(["billing"])));
    let (code, missed) = answer(&["route", "-", "orders", "order.paid", "--queue", "billing"], RETRY);
    assert_eq!(
        (code, &missed["queues"], &missed["reasons"]["billing"]["reached"]),
        (1, &json!(["audit"]), &json!(false))
    );
    assert_eq!(warren(&["route", DEFINITIONS, "orders", "nothing"], "").0, 1);
    assert_eq!(warren(&["route", DEFINITIONS, "nowhere"], "").0, 2);
}

#[test]
fn headers_keep_their_type() {
    let text =
        "exchange x headers vhost=a\nqueue q vhost=a\nbind x -> q headers={pages=3, to=\"a b\"} vhost=a";
    let code = |pages| warren(&["route", "-", "x", "-H", pages, "-H", "to=a b"], text).0;
    assert_eq!([code("pages=3"), code("pages=\"3\""), code("pages")], [0, 1, 2]);
}

#[test]
fn run_fails_on_an_unmet_expectation() {
    let text = "queue q max-length=2\nat 0s publish \"\" key=q count=3\nat 1s expect queue q ready=2\n";
    assert_eq!(warren(&["run"], text).0, 0);
    let (code, output, _) = warren(&["run"], &format!("{text}at 2s expect dropped=0"));
    assert_eq!(code, 1);
    expect![[r#"
        After 2s: 3 published, 0 acked, 0 dead-lettered, 1 dropped, 0 returned
            dropped as overflow: 1
            queue q: 2 ready, 0 unacked, 0 acked
        <stdin>:4: Expected dropped=0, but found 1.
        Expectations met: 1 of 2
    "#]]
    .assert_eq(&output);
    assert_eq!(answer(&["run", "--for", "10s"], RETRY).1["stats"]["published"], 51);
}

#[test]
fn a_converted_file_does_not_differ_from_its_source() {
    let (code, scenario, notes) = warren(&["convert", DEFINITIONS], "");
    assert!(code == 0 && notes.contains("x-random") && !(scenario.clone() + &notes).contains("canary"));
    assert_eq!(warren(&["diff", DEFINITIONS, "-"], &warren(&["convert"], &scenario).1).0, 0);
    let (code, diff) = answer(&["diff", DEFINITIONS, "-"], &scenario.replace("refund.#", "refund.*"));
    assert_eq!((code, &diff["reroutes"][0]["lost"]), (1, &json!(["audit"])));
}

#[test]
fn what_cannot_be_read_gives_code_2() {
    for (arguments, input, said) in [
        (&["check", "no-such-file"][..], "", "no-such-file"),
        (&["convert"], "{\n\"queues\": [1,]}", "line 2"),
        (&["run"], "queue a ttl=soon", "ttl"),
        (&["run", "--for", "10"], "", "not a duration"),
        (&["convert", "--to", "yaml"], "", "mermaid"),
        (&["diff", "-", "-"], "", "standard input"),
    ] {
        let (code, output, error) = warren(arguments, input);
        assert!(code == 2 && output.is_empty() && error.contains(said), "{arguments:?}: {code} {error}");
    }
}
