//! The `warren` binary, run as a user would run it.

use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};

use expect_test::expect;
use serde_json::{Value, json};
use warren::cli::{Output, Status, execute};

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

/// Runs a command in this process, on files that are given by path and text.
pub fn with_files(arguments: &[&str], files: &[(&str, &str)]) -> Output {
    execute(arguments, &|path| {
        let (_, text) = files.iter().find(|(name, _)| *name == path).ok_or(ErrorKind::NotFound)?;
        Ok(text.as_bytes().to_vec())
    })
}

pub fn as_json(output: &Output) -> Value {
    serde_json::from_str(&output.stdout).unwrap()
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
    assert!(output.contains(": bind orders -> gone #\n"), "{output}");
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
    assert!(code == 0 && notes.contains("x-jms-topic") && !(scenario.clone() + &notes).contains("canary"));
    assert_eq!(warren(&["diff", DEFINITIONS, "-"], &warren(&["convert"], &scenario).1).0, 0);
    let (code, diff) = answer(&["diff", DEFINITIONS, "-"], &scenario.replace("refund.#", "refund.*"));
    assert_eq!((code, &diff["reroutes"][0]["lost"]), (1, &json!(["audit", "eu/archive"])));
}

#[test]
fn what_cannot_be_read_gives_code_2() {
    for (arguments, input, said) in [
        (&["check", "no-such-file"][..], "", "no-such-file"),
        (&["convert"], "{\n\"queues\": [1,]}", "line 2"),
        (&["run"], "queue a ttl=soon", "ttl"),
        (&["run", "--for", "10"], "", "not a duration"),
        (&["convert", "--to", "yaml"], "", "mermaid"),
        (&["diff", "-", "-"], "queue a", "standard input"),
    ] {
        let (code, output, error) = warren(arguments, input);
        assert!(code == 2 && output.is_empty() && error.contains(said), "{arguments:?}: {code} {error}");
    }
}

#[test]
fn run_prints_what_the_broker_refused() {
    let text = "exchange e topic\nqueue q quorum\nuser app write=^x$\nproducer p -> e user=app\n\
                consumer c <- q global-prefetch=5\nat 1s delete queue q if-empty";
    expect![[r#"
        After 2s: 3 published, 0 acked, 0 dead-lettered, 3 dropped, 0 returned
            dropped as refused_publish: 3
        f:4: RabbitMQ refuses producer p: ACCESS_REFUSED - write access to exchange 'e' in vhost '/' refused for user 'app'
        f:5: RabbitMQ refuses consumer c: NOT_IMPLEMENTED - queue 'q' in vhost '/' does not support global qos
        f:6: RabbitMQ refuses at 1s delete queue q if-empty: NOT_IMPLEMENTED - cannot delete queue 'q' in vhost '/'. queue.delete operations with if-empty flag set are not supported by quorum queues
    "#]].assert_eq(&with_files(&["run", "f", "--for", "2s"], &[("f", text)]).stdout);
}

#[test]
fn a_refusal_that_the_scenario_expects_is_no_mistake() {
    let refused = "queue q\npolicy p ^q definition={ha-mode=all}\nat 1s expect refusal=";
    let statuses =
        |text: &str| ["run", "check"].map(|command| with_files(&[command, "f"], &[("f", text)]).status);
    assert_eq!(statuses(&format!("{refused}ha-mode")), [Status::Passed; 2]);
    assert_eq!(statuses(&format!("{refused}other")), [Status::CouldNotRun, Status::Failed]);
    assert_eq!(warren(&["run", "../lessons/myth-06-dead-letter-exchange-type.warren"], "").0, 0);
}

#[test]
fn added_traffic_names_nothing_that_only_a_shovel_declares() {
    let value = json!({"src-uri": "amqp://", "src-queue": "a", "dest-uri": "amqp://", "dest-queue": "b"});
    let file = json!({"queues": [{"name": "a"}], "parameters": [{"component": "shovel", "name": "s", "value": value}]});
    let scenario = with_files(&["convert", "f", "--traffic"], &[("f", &file.to_string())]).stdout;
    let run = as_json(&with_files(&["run", "f", "--json"], &[("f", &scenario)]));
    assert!(run["passed"] == true && run["stats"]["queues"]["b"]["enqueued"].as_u64() > Some(0), "{run}");
}

#[test]
fn a_reader_that_stops_early_changes_nothing() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_warren"));
    let status =
        command.args(["convert", DEFINITIONS]).stdout(writer.try_clone().unwrap()).stderr(writer).status();
    assert_eq!(status.unwrap().code(), Some(0));
}

#[test]
fn route_claims_no_fixed_way_past_a_random_exchange() {
    let text = "exchange f fanout\nexchange r x-random\nqueue a\nqueue b\nqueue all\n\
                bind f -> all\nbind f -> exchange r\nbind r -> a\nbind r -> b\nbind r -> all";
    let (code, found) = answer(&["route", "-", "f"], text);
    assert_eq!((code, &found["queues"], &found["by_chance"]), (0, &json!(["all"]), &json!(["a", "b"])));
    for queue in ["a", "b"] {
        let (code, output, _) = warren(&["route", "-", "f", "--queue", queue], text);
        assert!(code == 1 && output.contains(&format!("? It may reach {queue}")), "{output}");
    }
}

#[test]
fn route_says_that_federation_may_move_a_message_on() {
    let text = "queue jobs\nqueue jobs vhost=eu\nupstream home <- / vhost=eu\npolicy p ^jobs$ upstream=home vhost=eu";
    let (_, output, _) = warren(&["route", "-", "", "jobs"], text);
    assert!(output.contains("The federation link home moves it on"), "{output}");
}

#[test]
fn only_4_3_limits_the_length_of_a_pattern() {
    for line in ["policy p PATTERN ttl=1s", "user app write=PATTERN"] {
        let is_refused = |version, bytes| {
            let text = line.replace("PATTERN", &"a".repeat(bytes));
            warren(&["check", "--rabbitmq", version], &text).1.contains("must not exceed 1024 bytes")
        };
        assert_eq!(
            [is_refused("4.3", 1024), is_refused("4.3", 1025), is_refused("4.2", 1025)],
            [false, true, false]
        );
    }
}

#[test]
fn a_file_with_a_section_twice_does_not_pass() {
    let text = r#"{"queues": [{"name": "a", "vhost": "/"}], "queues": [{"name": "b", "vhost": "/"}]}"#;
    let (code, output, _) = warren(&["check"], text);
    assert!(code == 3 && output.contains("this section twice"), "{output}");
}
