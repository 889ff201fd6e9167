//! No command passes input that it did not read whole, and none blames RabbitMQ for Warren's own limits.

use expect_test::expect;
use serde_json::{Value, json};
use warren::cli::{Status, execute};
use warren::scenario::limits;

use crate::cli::{as_json, with_files};

const COMMANDS: [&[&str]; 5] =
    [&["check", "f"], &["route", "f", "", "q"], &["run", "f"], &["diff", "f", "f"], &["convert", "f"]];

#[test]
fn another_format_gets_one_line_that_names_it() {
    let inputs: [(&[u8], &str); 18] = [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (b"// nothing yet\n", "empty"),
        (b"{ }", "empty"),
        (br#"{"Queues": [{"name": "q"}]}"#, r#"Rename it to "queues""#),
        (br#"{"queues": [{"name": "q"}], "policy": [{"name": "p"}]}"#, r#"Rename it to "policies""#),
        (br#"{"vhosts": {"/": {"queues": ["q"]}}}"#, "Rascal"),
        (br#"{"queues": {"q": {"durable": true}}}"#, "must be a list"),
        (b"resource \"rabbitmq_queue\" \"q\" {\n  name = \"q\"\n  password = \"canary\"\n}", "Terraform"),
        (b"apiVersion: rabbitmq.com/v1beta1\nkind: Queue\nspec:\n  name: q", "Kubernetes"),
        (b"asyncapi: 3.0.0\nchannels:\n  orders:\n    bindings:\n      amqp: {}", "AsyncAPI"),
        (b"services:\n  mq:\n    image: rabbitmq:4", "Docker Compose"),
        (b"#!/bin/sh\nrabbitmqadmin declare queue name=q", "shell script"),
        (b"rabbitmqctl add_vhost a\nrabbitmqctl set_policy p . '{}'", "shell script"),
        (b"\x1f\x8b\x08\0\0\0\0\0", "gzip"),
        (b"PK\x03\x04\x14\0\xff", "zip"),
        (br#"[{"name": "q", "vhost": "/", "messages": 3}]"#, "/api/definitions"),
        (br#"{"items": [{"name": "q", "vhost": "/"}], "page_count": 1}"#, "/api/definitions"),
    ];
    for (bytes, cause) in inputs {
        for command in COMMANDS {
            let output = execute(command, &|_| Ok(bytes.to_vec()));
            let is_one_line = output.stdout.is_empty() && output.stderr.lines().count() == 1;
            let is_named = output.stderr.contains(cause) && !output.stderr.contains("canary");
            assert!(output.status == Status::CouldNotRun && is_one_line && is_named, "{cause}: {output:?}");
        }
    }
}

#[test]
fn a_part_that_was_not_read_keeps_every_command_from_passing() {
    for unread in [
        json!({"queues": [{"name": "q"}, "other"]}),
        json!({"queues": [{"name": "q"}], "topology": {"exchanges": [{"name": "x"}]}}),
        json!({"queues": [{"name": "q", "bindings": [{"source": "x"}]}]}),
        json!({"queues": [{"name": "q"}, {"name": "r", "arguments": {"note": "n".repeat(100_000)}}]}),
    ] {
        for command in COMMANDS {
            let output = with_files(command, &[("f", &unread.to_string())]);
            assert_eq!(output.status, Status::NotChecked, "{command:?}: {output:?}");
            assert!(!output.stdout.contains("No problems"));
        }
    }
}

#[test]
fn what_is_not_simulated_is_said_and_is_no_refusal() {
    let file = json!({
        "users": [{"name": "app"}],
        "exchanges": [{"name": "two\nlines", "type": "fanout", "vhost": "/"}],
        "topic_permissions": [{"user": "app", "vhost": "/", "exchange": "amq.topic", "write": "^a", "read": ""}],
    })
    .to_string();
    let scenario = with_files(&["convert", "f"], &[("f", &file)]).stdout;
    for text in [&file, &scenario] {
        let files = [("f", &**text)];
        let report = as_json(&with_files(&["check", "f", "--json"], &files));
        assert_eq!((&report["passed"], &report["problems"]), (&json!(true), &json!([])));
        assert_eq!(report["not_simulated"].as_array().unwrap().len(), 2);
        assert_eq!(with_files(&["check", "f", "--strict"], &files).status, Status::NotSimulated);
        assert_eq!(with_files(&["route", "f", "two\nlines"], &files).status, Status::NotSimulated);
    }
    expect![[r#"
        f: Not simulated by Warren: Warren does not simulate topic_permissions. Here, nothing is refused because of it.
            f:1: topic-permission app amq.topic
        f: Not simulated by Warren: Its name has a line break, which RabbitMQ strips from whatever a client declares.
            f:1: exchange "two\nlines"
        Errors: 0. Faults: 0. Risks: 0. Advice: 0. Some of the input is not simulated.
    "#]].assert_eq(&with_files(&["check", "f"], &[("f", &file)]).stdout);
}

#[test]
fn utf16_with_a_byte_order_mark_reads_as_utf8_does() {
    let text = "\u{feff}{\"queues\": [{\"name\": \"订单\"}]}\r\n";
    let expected = with_files(&["convert", "f"], &[("f", text)]);
    assert!(expected.stdout.contains("queue 订单"));
    for encode in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(
            execute(["convert", "f"], &|_| Ok(text.encode_utf16().flat_map(encode).collect())),
            expected
        );
    }
}

#[test]
fn a_symbol_from_an_input_method_is_named() {
    let text = "queue a ttl＝1s\nbind amq.direct→a k\nproducer p -> \"\" key=[a，b]\nconsumer c ＜- a\nqueue 甲→乙 ttl";
    expect![[r#"
        f:1: error: “＝” only looks like “=”. [lookalike_symbol]
            Type “=” in plain ASCII, with any input method turned off.
        f:2: error: “→” only looks like “->”. [lookalike_symbol]
            Type “->” in plain ASCII, with any input method turned off.
        f:3: error: “，” only looks like “,”. [lookalike_symbol]
            Type “,” in plain ASCII, with any input method turned off.
        f:4: error: “＜” only looks like “<”. [lookalike_symbol]
            Type “<” in plain ASCII, with any input method turned off.
        f:5: error: ttl has no value. [no_value]
            Write it like this: ttl=10s
        Errors: 5. Faults: 0. Risks: 0. Advice: 0.
    "#]]
    .assert_eq(&with_files(&["check", "f"], &[("f", text)]).stdout);
}

#[test]
fn more_than_a_page_holds_is_read_whole() {
    let last = limits::Size::PAGE.nodes;
    let queues: Vec<_> = (0..=last).map(|index| json!({"name": format!("q{index}")})).collect();
    let bindings = [json!({"source": "amq.fanout", "destination": format!("q{last}")})];
    let file = json!({"queues": queues, "bindings": bindings}).to_string();
    let route = as_json(&with_files(&["route", "f", "amq.fanout", "--json"], &[("f", &file)]));
    assert_eq!(route["queues"], json!([format!("q{last}")]));
}

#[test]
fn past_a_limit_the_whole_input_is_refused() {
    let entries = |count: usize| format!("[{}{{}}]", "{},".repeat(count));
    let policies: Value = (0..=2_000)
        .map(|index| json!({"name": index, "pattern": "a", "definition": {"expires": 1}}))
        .collect();
    for text in [
        format!("{{\"queues\": {}}}", entries(limits::NODES)),
        format!("{{\"queues\": [{{\"name\": \"{}\"}}]}}", "q".repeat(5 << 20)),
        json!({"policies": policies}).to_string(),
    ] {
        let output = with_files(&["check", "f"], &[("f", &text)]);
        assert!(
            output.status == Status::CouldNotRun && output.stderr.contains("so none of"),
            "{}",
            output.stderr
        );
    }
}
