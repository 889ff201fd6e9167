//! Importing definitions files, and exporting them again.

use expect_test::expect;
use proptest::prelude::*;
use serde_json::{Value, json};
use warren::definitions::{Notes, export, import};
use warren::scenario::Document;
use warren::text::Language;
use warren::time::SECOND;
use warren::traffic::traffic;

use crate::support::{play, seeded, start};

const WHOLE_BROKER: &str = include_str!("../definitions/whole-broker.json");
const HAND_WRITTEN: &str = include_str!("../definitions/hand-written.json");

/// The scenario, which must load, and then the notes.
fn report(json: &str) -> String {
    let imported = import(json).unwrap();
    start(&imported.scenario);
    let notes: Vec<_> = imported.notes.iter().map(|note| note.say(Language::English)).collect();
    format!("{}\n{}\n", imported.scenario, notes.join("\n"))
}

fn exported(scenario: &str) -> Value {
    let text = export(Document::parse(scenario).checked().unwrap(), &mut Notes::default());
    serde_json::from_str(&text).unwrap()
}

fn round_trip(json: &str) -> Value {
    let scenario = import(json).unwrap().scenario;
    start(&scenario);
    exported(&scenario)
}

#[test]
fn a_whole_broker_export() {
    expect![[r#"
        title "Definitions from RabbitMQ 3.12.4"
        rabbitmq 3.13

        vhost /
        vhost eu default-queue-type=quorum

        user shop configure="" write=^orders$

        policy retry ^billing$ dlx=retry definition={ha-mode=all}

        exchange orders topic
        exchange retry fanout internal
        exchange dice "x-jms-topic"

        queue billing
        queue billing.retry ttl=10s dlx="" dlx-key=billing
        queue audit x-queue-mode=lazy arguments={team=risk} transient
        queue archive vhost=eu

        bind orders -> billing order.*.paid
        bind orders -> audit refund.#
        bind retry -> billing.retry

        policy cap . apply-to=queues max-length=5000 operator
        shovel near queue audit -> archive to-vhost=eu

        // Not simulated: kept for export
        keep users {name=shop, tags=[management]}
        keep vhosts {metadata={default_queue_type=quorum, description=Europe}, name=eu} extra
        keep global_parameters {name=cluster_name, value=shop}
        keep queues {arguments={x-max-length=many}, name=archive, vhost=eu} extra refused="PRECONDITION_FAILED - invalid arg 'x-max-length' for queue 'archive' in vhost 'eu': \"expected integer, got longstr\"."
        keep queues {arguments={}, auto_delete=true, durable=false, name=amq.gen-1, vhost=/}
        keep bindings {arguments={}, destination=gone, destination_type=queue, routing_key=#, source=orders, vhost=/} refused="NOT_FOUND - no queue 'gone' in vhost '/'."
        keep parameters {component=operator_policy, name=cap, value={apply-to=queues, definition={max-length=5000}, pattern=.}, vhost=/} extra
        keep parameters {component=shovel, credentials_removed=true, name=near, value={dest-queue=archive, dest-uri=["amqp:///eu"], src-queue=audit, src-uri="amqp://localhost:5672"}, vhost=/} extra
        keep parameters {component=federation-upstream, credentials_removed=true, name=far, value={uri="amqps://mq.example/%2f?verify=verify_peer"}, vhost=/}
        keep file {rabbit_version=3.12.4}

        RabbitMQ would refuse: queue archive vhost=eu. PRECONDITION_FAILED - invalid arg 'x-max-length' for queue 'archive' in vhost 'eu': "expected integer, got longstr". Warren runs it without x-max-length, and keeps that for export.
        RabbitMQ would refuse: bind orders -> gone #. NOT_FOUND - no queue 'gone' in vhost '/'.
        Left out: user shop, parameter shovel near, parameter federation-upstream far. Passwords, hashes and credentials are removed on import.
        Not simulated: exchange dice. Warren does not simulate the exchange type x-jms-topic. RabbitMQ needs a plugin for it. Here, messages are followed no further.
        Not simulated: parameter federation-upstream far. Warren does not simulate links to another broker. Here, the link moves no messages.
        Kept for export, with no effect on messages: user shop. Warren simulates a user's permissions, but not logins, tags or limits.
        Kept for export, with no effect on messages: vhost eu. A vhost's description, tags and limits do not affect routing.
        Kept for export, with no effect on messages: global-parameter cluster_name. Warren does not simulate this.
        Kept for export, with no effect on messages: queue amq.gen-1. RabbitMQ skips an empty name, or one that starts with amq., on import.
    "#]].assert_eq(&report(WHOLE_BROKER));
}

#[test]
fn a_hand_written_file() {
    expect![[r#"
        title "Imported definitions"
        rabbitmq 4.3

        exchange jobs direct
        exchange all fanout

        queue fast ttl=1min
        queue slow

        bind jobs -> fast 1
        bind jobs -> exchange all all
        bind all -> slow

        // Not simulated: kept for export
        keep exchanges {durable="true", name=jobs, vhost=/} extra refused="Its durable has the wrong JSON type. Warren takes the plain meaning."
        keep exchanges {name=untyped} refused="It has no type."
        keep queues {arguments=[[x-message-ttl, long, 60000]], exchange=jobs, name=fast, vhost=/} extra refused="Its arguments has the wrong JSON type. Warren takes the plain meaning."
        keep queues {name=slow, type=quorum, vhost=/} extra
        keep queues {auto_delete=true, name=slow}
        keep bindings {arguments={}, destination=fast, destination_type=queue, routing_key=1, source=jobs, vhost=/} extra refused="Its routing_key has the wrong JSON type. Warren takes the plain meaning."
        keep bindings {destination=slow, destination_type=queue, routing_key=slow, source=""}
        keep file {rabbitmq_definition_format=single_virtual_host}
        keep file {_comment="Edited by hand"}

        RabbitMQ would refuse: exchange jobs. Its durable has the wrong JSON type. Warren takes the plain meaning.
        RabbitMQ would refuse: exchange untyped. It has no type.
        RabbitMQ would refuse: queue fast. Its arguments has the wrong JSON type. Warren takes the plain meaning.
        RabbitMQ would refuse: bind jobs -> fast 1. Its routing_key has the wrong JSON type. Warren takes the plain meaning.
        Not read: queues[4]. It is not an object, so RabbitMQ skips it too.
        Changed: queue slow, bind all -> slow. The file lists it more than once. One is enough.
        Changed: bind jobs -> exchange all all. destination_type is missing, so it is taken as exchange.
        Changed: bind all -> slow. routing_key is missing, so it is taken as "".
        Kept for export, with no effect on messages: queue fast. RabbitMQ ignores the key exchange here.
        Kept for export, with no effect on messages: queue slow. RabbitMQ ignores a queue's type key on import. Only the argument x-queue-type sets the type.
        Kept for export, with no effect on messages: queue slow. An earlier entry has the same name and other settings. RabbitMQ takes the first.
        Kept for export, with no effect on messages: bind "" -> slow slow. The default exchange routes by queue name, and ignores bindings.
        Kept for export, with no effect on messages: _comment. RabbitMQ ignores this part of the file.
    "#]].assert_eq(&report(HAND_WRITTEN));
}

#[test]
fn an_export_of_one_vhost_goes_into_the_default_one() {
    let file = json!({
        "rabbitmq_definition_format": "single_virtual_host", "original_vhost_name": "eu",
        "metadata": {"default_queue_type": "quorum"}, "queues": [{"name": "jobs"}],
    });
    expect![[r#"
        title "Imported definitions"
        rabbitmq 4.3

        vhost / default-queue-type=quorum

        queue jobs

        // Not simulated: kept for export
        keep file {original_vhost_name=eu, rabbitmq_definition_format=single_virtual_host}

        Changed: vhost eu. The file is an export of this one vhost. Here it runs as the default vhost, /. Exports give it back its name.
    "#]]
    .assert_eq(&report(&file.to_string()));
}

#[test]
fn a_byte_order_mark_and_line_endings_change_nothing() {
    assert_eq!(report(&format!("\u{feff}{}", WHOLE_BROKER.replace('\n', "\r\n"))), report(WHOLE_BROKER));
}

#[test]
fn broken_json_gets_its_line_and_cause() {
    let files = [
        "{\n\"queues\": [\n{\"name\": \"a\"},\n]}",
        "{\n// mine\n}",
        "{'queues': []}",
        "{\"queues\": []\n\"users\": [{\"password\": \"canary\"}]}",
        "{\"队列\": [{\"password\": canary}]}",
        "{\"queues\": [",
        "\n[1]",
        "",
        "{\"name\": \"my-package\"}",
        &format!("{{\"queues\": {}", "[".repeat(100_000)),
    ];
    let errors = files.map(|file| import(file).err().unwrap().to_string());
    expect![[r#"
        Not valid JSON at line 4, column 1: a trailing comma comes just before this. Remove it.
        Not valid JSON at line 2, column 1: JSON has no comments. Remove this one.
        Not valid JSON at line 1, column 2: JSON takes only straight double quotes.
        Not valid JSON at line 2, column 1: a comma or a closing bracket is missing before this.
        Not valid JSON at line 1, column 22: expected value.
        Not valid JSON at line 1, column 12: the text ends too soon. Is part of the file missing?
        This JSON is not a definitions file, which is an object and starts with {.
        Not valid JSON at line 1, column 1: a definitions file starts with {.
        This JSON is not a definitions file: it has no queues, exchanges, bindings or policies.
        Not valid JSON at line 1, column 138: lists and objects nest more than 128 levels deep."#]]
    .assert_eq(&errors.join("\n"));
}

#[test]
fn secrets_go_wherever_they_are() {
    let file = json!({
        "users": [{"name": "a", "password": "canary", "pin": "canary"}, "b:canary"],
        "global_parameters": [{"name": "api_token", "value": "canary"}, {"name": "db", "value": "host=x;pwd=canary"}],
        "parameters": [{"component": "shovel", "name": "s", "value": [["src-uri", "amqp://u:canary@h"], ["password", "canary"]]},
                       {"component": "x", "name": "y", "value": {"uri": "u:canary@h", "auth": {"clientSecret": "canary"}}}],
        "queues": [{"name": "q", "arguments": {"password": "canary", "link": "https://u:canary@h", "token": "routes"}}],
        "default_pass": "canary", "amqp://u:canary@h": 1,
    });
    for text in [file.to_string(), WHOLE_BROKER.to_owned(), json!({"users": {"a": "canary"}}).to_string()] {
        assert!(!report(&text).contains("canary"), "{}", report(&text));
    }
    assert_eq!(
        round_trip(&file.to_string())["queues"][0]["arguments"],
        json!({"link": "https://removed-1@h", "token": "routes"})
    );
}

#[test]
fn an_export_cannot_erase_a_password() {
    let file = round_trip(WHOLE_BROKER);
    assert_eq!(file.get("users"), None);
    assert_eq!(file["users_without_passwords"], json!([{"name": "shop", "tags": ["management"]}]));
    assert_eq!(round_trip(&file.to_string()), file);
}

#[test]
fn an_edit_wins_over_what_was_kept() {
    let scenario = import(WHOLE_BROKER)
        .unwrap()
        .scenario
        .replace("dlx=retry", "ttl=1s")
        .replace("type=quorum\n", "type=classic\n");
    let file = exported(&scenario);
    assert_eq!(file["policies"][0]["definition"], json!({"message-ttl": 1000, "ha-mode": "all"}));
    assert_eq!(
        file["vhosts"][1]["metadata"],
        json!({"description": "Europe", "default_queue_type": "classic"})
    );
}

#[test]
fn values_past_the_limits_of_the_language_survive() {
    let deep = (0..12).fold(json!(1), |inner, _| json!({"in": inner}));
    let arguments = json!({"deep": deep, "long": vec![0; 2_000], "x-message-ttl": i64::MAX, "tiny": 1e-300});
    let queue = json!({"name": "n".repeat(300), "vhost": "/", "durable": true, "auto_delete": false, "arguments": arguments});
    assert_eq!(round_trip(&json!({"queues": [queue]}).to_string())["queues"], json!([queue]));
}

#[test]
fn traffic_reaches_every_bound_queue_and_leaves_waiting_rooms_alone() {
    let scenario = import(WHOLE_BROKER).unwrap().scenario;
    let added = traffic(&start(&scenario));
    expect![[r#"
        producer "to orders" -> orders key=[refund.any, order.any.paid] rate=1/s
        producer sender -> "" key=archive rate=1/s vhost=eu
        consumer "from audit" <- audit prefetch=5 work=100ms
        consumer "from billing" <- billing prefetch=5 work=100ms fail=10%
        consumer "from archive" <- archive prefetch=5 work=100ms vhost=eu
    "#]]
    .assert_eq(&added);
    let with_traffic = scenario + &added;
    let stats = play(&with_traffic, 60 * SECOND).stats();
    assert!(stats.queues["billing"].acked > 0 && stats.queues["billing.retry"].dead_lettered > 0);
    assert_eq!(stats.dropped, 0);
    assert_eq!(traffic(&start(&with_traffic)), "");
}

fn name() -> impl Strategy<Value = String> {
    prop_oneof![4 => "[abc]", 2 => r#"[a"\\ =,\[\]{}<>/#*'\n\t“-]{1,5}"#, 1 => "(queue|exchange|true|1|amq\\.topic)"]
}

fn arguments(names: &'static [&'static str]) -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        (-1..5_i64).prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<bool>().prop_map(Value::from),
        (-8..8).prop_map(|quarters| Value::from(f64::from(quarters) / 4.0)),
        name().prop_map(Value::from),
        prop::sample::select(&["quorum", "stream", "any", "reject-publish", "7D", "10s"][..])
            .prop_map(Value::from),
    ];
    let value =
        scalar.prop_recursive(2, 4, 2, |inner| prop::collection::vec(inner, 0..3).prop_map(Value::from));
    let key = prop_oneof![3 => prop::sample::select(names).prop_map(str::to_owned), 1 => name()];
    prop::collection::vec((key, value), 0..3).prop_map(|fields| Value::Object(fields.into_iter().collect()))
}

fn file() -> impl Strategy<Value = Value> {
    let vhost = || prop::sample::select(&["/", "/", "/", "a b"][..]);
    let kinds = prop::sample::select(&["direct", "topic", "headers", "x-consistent-hash", "Fanout"][..]);
    let exchange = (vhost(), name(), kinds, any::<[bool; 3]>(), arguments(&["alternate-exchange", "hash-header"])).prop_map(
        |(vhost, name, kind, [durable, auto_delete, internal], arguments)| {
            json!({"vhost": vhost, "name": name, "type": kind, "durable": durable, "auto_delete": auto_delete, "internal": internal, "arguments": arguments})
        },
    );
    let queue_keys = &[
        "x-queue-type",
        "x-message-ttl",
        "x-dead-letter-exchange",
        "x-overflow",
        "x-max-age",
        "x-single-active-consumer",
    ];
    let queue = (vhost(), name(), any::<[bool; 2]>(), arguments(queue_keys)).prop_map(|(vhost, name, [durable, auto_delete], arguments)| {
        json!({"vhost": vhost, "name": name, "durable": durable, "auto_delete": auto_delete, "arguments": arguments})
    });
    let ends = prop::sample::select(&["queue", "exchange"][..]);
    let binding = (vhost(), name(), name(), ends, name(), arguments(&["x-match", "x-a"])).prop_map(|(vhost, source, destination, kind, key, arguments)| {
        json!({"vhost": vhost, "source": source, "destination": destination, "destination_type": kind, "routing_key": key, "arguments": arguments})
    });
    let policy = (vhost(), name(), name(), -2..3, arguments(&["message-ttl", "max-length", "ha-mode"])).prop_map(|(vhost, name, pattern, priority, definition)| {
        json!({"vhost": vhost, "name": name, "pattern": pattern, "apply-to": "all", "priority": priority, "definition": definition})
    });
    use prop::collection::vec;
    (vec(exchange, 0..6), vec(queue, 0..6), vec(binding, 0..12), vec(policy, 0..3)).prop_map(|(exchanges, queues, bindings, policies)| {
        json!({"exchanges": exchanges, "queues": queues, "bindings": bindings, "policies": policies})
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn import_then_export_gives_back_every_entry_and_no_other(file in file()) {
        let again = round_trip(&file.to_string());
        for section in ["exchanges", "queues", "bindings", "policies"] {
            let entries = |file: &Value| {
                file[section].as_array().unwrap().iter().map(Value::to_string).collect::<std::collections::BTreeSet<_>>()
            };
            prop_assert_eq!(entries(&again), entries(&file));
        }
    }

    #[test]
    fn added_traffic_always_loads(file in file()) {
        let scenario = import(&file.to_string()).unwrap().scenario;
        let added = traffic(&start(&scenario));
        prop_assert!(play(&(scenario + &added), 2 * SECOND).stats().published >= u64::from(!added.is_empty()));
    }
}
