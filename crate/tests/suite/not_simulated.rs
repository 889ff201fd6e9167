//! What Warren does not simulate is accepted and named. It is never refused, and never passed in silence.

use serde_json::json;
use warren::broker::DropReason;
use warren::definitions::{self, NoteKind};
use warren::diagram::Diagram;
use warren::scenario::Document;
use warren::simulation::Simulation;
use warren::time::SECOND;

use crate::support::{play, start};

/// The names that a scenario is said not to simulate. Starting it shows that nothing in it is refused.
fn names_in(text: &str) -> Vec<String> {
    start(text).scenario().not_simulated().into_iter().map(|(part, _)| part.name).collect()
}

#[test]
fn each_kind_is_accepted_and_named() {
    for (text, name) in [
        ("exchange x \"x-jms-topic\"\nqueue q\nbind x -> q", "x-jms-topic"),
        ("exchange x \"x-federation-upstream\" internal", "x-federation-upstream"),
        ("exchange x x-delayed-message arguments={x-delayed-type=x-lvc}", "x-lvc"),
        ("queue q\nbind amq.rabbitmq.event -> q queue.*", "amq.rabbitmq.event"),
        ("queue q\nbind amq.rabbitmq.log -> q error", "amq.rabbitmq.log"),
        ("policy p ^images definition={shards-per-node=2}", "shards-per-node"),
        ("shovel s queue a -> queue b definition={dest-protocol=amqp10}", "amqp10"),
        ("queue q arguments={x-message-deduplication=true}", "x-message-deduplication"),
        ("queue q\nbind amq.rabbitmq.trace -> q #", "amq.rabbitmq.trace"),
        ("queue q\nat 1s bind amq.rabbitmq.trace -> q #", "amq.rabbitmq.trace"),
        ("queue s stream\nconsumer c <- s prefetch=1 arguments={x-stream-filter=eu}", "x-stream-filter"),
        ("policy p \"(?>a+)b\" ttl=1s", "(?>a+)b"),
        ("user app write=\"(?>a+)b\"", "(?>a+)b"),
        (
            "shovel s queue a -> queue b definition={dest-add-forward-headers=true}",
            "dest-add-forward-headers",
        ),
    ] {
        assert_eq!(names_in(text), [name], "{text}");
    }
}

#[test]
fn what_is_simulated_or_switched_off_is_not_named() {
    let text = "exchange h x-consistent-hash arguments={hash-header=id}\npolicy p (?s)^v upstream-set=all\n\
                queue q arguments={x-message-deduplication=false, owner=billing}\nbind amq.topic -> q #";
    assert_eq!(names_in(text), [""; 0]);
}

#[test]
fn a_message_at_a_plugin_exchange_is_neither_routed_nor_called_unroutable() {
    let text = "exchange x \"x-lvc\" alternate=amq.fanout\nqueue q\nbind x -> q\nbind amq.fanout -> q\n\
                producer p -> x count=1 mandatory";
    let run = play(text, 2 * SECOND);
    let counters = run.broker().counters();
    assert_eq!((counters.copies, counters.dropped_for(DropReason::NotSimulated)), (1, 1));
}

#[test]
fn a_type_that_no_plugin_could_have_is_refused() {
    assert!(Simulation::checked(&Document::parse("exchange x \"topik\"")).is_err());
}

#[test]
fn no_finding_rests_on_what_is_not_simulated() {
    let consumer = "queue q\nconsumer c <- q prefetch=1 work=1ms\n";
    for text in [
        "exchange x \"x-lvc\"\nbind x -> q a\nproducer p -> x key=b",
        "exchange x \"x-lvc\"\nbind x -> q a\nqueue wait ttl=1s dlx=x\nproducer p -> \"\" key=wait",
        "bind amq.rabbitmq.event -> q queue.*",
        "policy p \"(?>q)\" ttl=1s",
        "queue q vhost=up\nproducer p -> \"\" key=q vhost=up\nupstream u <- up\npolicy pull ^q$ upstream=u",
    ] {
        let document = Document::parse(format!("{consumer}{text}"));
        assert_eq!(document.diagnostics(), []);
        let rules: Vec<_> =
            warren::lint::check(&document).findings.iter().map(|finding| finding.rule).collect();
        assert_eq!(rules, [""; 0], "{text}");
    }
}

#[test]
fn a_permission_that_is_not_simulated_refuses_nothing() {
    let run =
        play("queue q\nuser app write=\"(?>a+)b\"\nproducer p -> \"\" key=q user=app count=1", 2 * SECOND);
    assert_eq!(run.broker().counters().ready, 1);
}

#[test]
fn the_picture_names_each_thing_once() {
    let text =
        ["a", "b", "c"].map(|name| format!("queue {name} arguments={{x-message-deduplication=true}}\n"));
    let said: Vec<_> =
        Diagram::of(&start(&text.concat())).callouts.iter().map(|it| it.said.to_string()).collect();
    let expected = "Line 1 and 2 more: Warren does not simulate x-message-deduplication. \
                    RabbitMQ needs a plugin for it. Here, duplicates are kept.";
    assert_eq!(said, [expected]);
}

#[test]
fn an_import_notes_it_and_does_not_blame_the_broker() {
    let file = json!({
        "queues": [{ "name": "q", "arguments": { "x-message-deduplication": true } }],
        "policies": [{ "name": "p", "pattern": "(a)\\1", "definition": { "max-length": 1 } }],
        "bindings": [{ "source": "amq.rabbitmq.trace", "destination": "q", "destination_type": "queue", "routing_key": "#" }],
    });
    let notes = definitions::import(&file.to_string()).unwrap().notes;
    assert_eq!(notes.iter().map(|note| note.kind).collect::<Vec<_>>(), [NoteKind::NotSimulated; 3]);
}

#[test]
fn an_imported_set_of_upstreams_is_simulated() {
    let file = json!({
        "vhosts": [{ "name": "up" }],
        "exchanges": [{ "name": "x", "type": "topic" }],
        "policies": [{ "name": "p", "pattern": "^x$", "definition": { "federation-upstream-set": "some" } }],
        "parameters": [
            { "component": "federation-upstream", "name": "u", "value": { "uri": "amqp:///up" } },
            { "component": "federation-upstream-set", "name": "some", "value": [{ "upstream": "u", "exchange": "far" }] },
        ],
    });
    let imported = definitions::import(&file.to_string()).unwrap();
    assert_eq!(imported.notes, []);
    let run = start(&imported.scenario);
    let [link] = run.broker().federation_links() else { panic!("{}", imported.scenario) };
    assert_eq!(&*run.broker().exchange(link.upstream).name, "far");
}
