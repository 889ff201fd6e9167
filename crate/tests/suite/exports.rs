//! The text of each export. tests/oracle/exports.mjs runs them against a real broker.

use expect_test::{expect, expect_file};
use serde_json::{Value, json};
use warren::definitions::{NoteKind, import};
use warren::export::Format;
use warren::scenario::Document;
use warren::text::Language;

#[test]
fn awkward_names_stay_text() {
    let document = Document::parse(include_str!("../definitions/awkward-names.warren"));
    for format in Format::ALL {
        let exported = format.export(&document);
        assert!(exported.notes.iter().all(|note| note.kind == NoteKind::Caution), "{:?}", exported.notes);
        expect_file![format!("../definitions/exported/{}.txt", format.name())].assert_eq(&exported.text);
    }
}

#[test]
fn what_cannot_be_exported_is_reported() {
    let text = "queue mine exclusive\nbind amq.topic -> mine\nqueue odd quorum transient\nqueue bad ttl=soon\nuser app";
    let exported = Format::Python.export(&Document::parse(text));
    assert!(!exported.text.contains("mine"));
    let notes: Vec<_> = exported.notes.iter().map(|note| note.say(Language::English)).collect();
    expect![[r#"
        RabbitMQ would refuse: line 3. PRECONDITION_FAILED - invalid property 'non-durable' for queue 'odd' in vhost '/'.
        Left out: line 4. ttl cannot be soon.
        Left out: queue mine. An exclusive or server-named queue, with its bindings, is its consumer's to declare.
        Left out: permission app. No user is created. This one must exist on the broker first."#]].assert_eq(&notes.join("\n"));
}

const SCRIPTS: [Format; 4] = [Format::Rabbitmqadmin, Format::Python, Format::Node, Format::Java];

fn text(format: Format, scenario: &str) -> String {
    format.export(&Document::parse(scenario)).text
}

fn file(scenario: &str) -> Value {
    serde_json::from_str(&text(Format::Definitions, scenario)).unwrap()
}

fn imported(file: &Value) -> String {
    import(&file.to_string()).unwrap().scenario
}

#[test]
fn a_file_lists_only_the_vhosts_that_have_a_line() {
    assert_eq!(file("queue hello\nqueue far vhost=eu").get("vhosts"), None);
    assert_eq!(file("vhost eu\nqueue hello")["vhosts"], json!([{"name": "eu", "metadata": {}}]));
}

#[test]
fn a_shovel_that_lost_its_credentials_is_never_loaded() {
    for uri in
        ["amqp://u:canary@localhost", "amqp://u:canary@/eu", "amqps://u:canary@far?auth_mechanism=external"]
    {
        let value = json!({"src-uri": uri, "src-queue": "a", "dest-uri": "amqp://", "dest-queue": "b"});
        let shovel = json!({"component": "shovel", "vhost": "/", "name": "mover", "value": value});
        let scenario = imported(&json!({"parameters": [shovel]}));
        for file in [file(&scenario), file(&imported(&file(&scenario)))] {
            assert_eq!(file["parameters"], json!([]));
            assert_eq!(file["parameters_without_credentials"][0]["name"], "mover");
        }
        assert!(SCRIPTS.iter().all(|format| !text(*format, &scenario).contains("mover")));
    }
}

#[test]
fn failover_uris_survive_every_format_and_an_edit() {
    let value = json!({"src-uri": ["amqp://", "amqp://spare"], "src-queue": "a", "dest-uri": "amqp://", "dest-queue": "b", "ack-mode": "no-ack"});
    let scenario = imported(
        &json!({"parameters": [{"component": "shovel", "vhost": "/", "name": "s", "value": value}]}),
    );
    for scenario in [scenario.replace("-> b", "-> exchange c"), scenario] {
        for format in SCRIPTS.into_iter().chain([Format::Definitions]) {
            let text = text(format, &scenario);
            assert!(text.contains("amqp://spare"), "{text}");
            assert_ne!(text.contains("dest-queue"), text.contains("dest-exchange"), "{text}");
        }
    }
}

#[test]
fn an_export_of_one_vhost_never_lands_on_the_default_one() {
    let policies = json!([{"name": "ttl", "pattern": ".*", "apply-to": "all", "priority": 0, "definition": {"message-ttl": 5}}]);
    let old = json!({"rabbit_version": "3.8.9", "policies": policies, "queues": [{"name": "amq.gen-1"}]});
    let mut new = old.clone();
    new["rabbitmq_definition_format"] = "single_virtual_host".into();
    new["original_vhost_name"] = "eu".into();
    for (given, vhost) in [(old, "imported"), (new, "eu")] {
        let scenario = imported(&given);
        let again = file(&scenario);
        assert_eq!(
            (&again["policies"], &again["queues"], again.get("vhosts")),
            (&policies, &given["queues"], None)
        );
        let grown = file(&format!("{scenario}queue q vhost=other"));
        assert_eq!(
            (&grown["policies"][0]["vhost"], &grown["queues"][1]["vhost"]),
            (&json!(vhost), &json!(vhost))
        );
        assert!(text(Format::Python, &scenario).contains(&format!(r#""vhost":"{vhost}""#)));
    }
}

#[test]
fn the_order_of_lines_changes_no_export() {
    let lines = ["exchange h x-consistent-hash", "queue b", "queue a", "bind h -> b 1", "bind h -> a 1"];
    let reversed: Vec<_> = lines.into_iter().rev().collect();
    for format in SCRIPTS.into_iter().chain([Format::Definitions]) {
        assert_eq!(text(format, &lines.join("\n")), text(format, &reversed.join("\n")));
    }
    assert_eq!(file(&lines.join("\n"))["bindings"][0]["destination"], "a");
}

#[test]
fn mermaid_draws_shovels_and_federation() {
    let scenario = "queue a\nqueue b\nshovel move queue a -> b\nexchange x\nexchange x vhost=eu\n\
        upstream far <- eu\npolicy p ^x$ upstream=far";
    assert_eq!(Document::parse(scenario).diagnostics(), []);
    let chart = text(Format::Mermaid, scenario);
    assert!(
        chart.contains(r#"n2 ==>|"shovel move"| n3"#) && chart.contains(r#"n1 ==>|"federation far"| n0"#),
        "{chart}"
    );
}
