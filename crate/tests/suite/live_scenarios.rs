//! What a server has seen, as a scenario that plays like it.

use proptest::prelude::*;
use serde_json::json;
use warren::broker::Reply;
use warren::live::{Purpose, scenario_text};
use warren::scenario::Document;
use warren::simulation::Simulation;
use warren::text::Language;
use warren::time::{HOUR, MILLISECOND, SECOND};

use crate::live_support::Server;
use crate::support::seeded;

const SHARED: Purpose = Purpose::Replay { with_content: false };

fn text(server: &mut Server, purpose: Purpose) -> String {
    let page = server.open_page();
    let text = scenario_text(page.head(), page.scenario_text(), purpose, Language::English);
    let checked = Simulation::checked(&Document::parse(&*text));
    assert!(checked.is_ok() && !text.contains("left out"), "{text}\n{:?}", checked.err());
    text
}

#[track_caller]
fn assert_plays_alike(server: &mut Server) -> String {
    server.wait(SECOND);
    let text = text(server, SHARED);
    let mut run = Simulation::new(Document::parse(&*text).scenario());
    run.advance_to(server.0.now());
    let outcome = |run: &Simulation| {
        let stats = run.stats();
        // A direct reply-to address is not listed, but the queue that stands for it in a scenario is.
        let queues = stats.queues.iter().filter(|(name, _)| !name.contains("rabbitmq.reply-to"));
        let queues: Vec<_> = queues.map(|(_, queue)| (queue.enqueued, queue.ready, queue.acked)).collect();
        (stats.published, stats.acked, stats.returned, stats.dead_lettered, stats.drops, queues)
    };
    assert_eq!(outcome(&run), outcome(server.0.simulation()), "{text}");
    text
}

#[test]
fn an_app_with_a_mistyped_key_and_a_poison_message() {
    let mut server = Server::new("");
    server.wait(HOUR);
    let [shop, worker] = ["shop", "billing worker"].map(|name| server.connect(name));
    server.run(shop, json!({"op": "exchange.declare", "name": "orders", "type": "topic", "durable": true}));
    server.queue(
        worker,
        "billing",
        json!({"x-queue-type": "quorum", "x-dead-letter-exchange": "amq.fanout"}),
    );
    server.queue(worker, "dead", json!({}));
    server.bind(worker, "orders", "billing", "order.*");
    server.bind(worker, "amq.fanout", "dead", "");
    server.run(worker, json!({"op": "qos", "prefetch": 5}));
    server.run(worker, json!({"op": "consume", "queue": "billing"}));
    for key in ["order.paid", "ordr.paid", "order.bad"].repeat(3) {
        server.wait(70 * MILLISECOND);
        server.run(shop, json!({"op": "publish", "exchange": "orders", "routing_key": key, "persistent": true, "body": "card 4111", "headers": {"token": "hunter2"}}));
        server.wait(30 * MILLISECOND);
        for (channel, tag, key) in server.deliveries() {
            server.run(
                channel,
                json!({"op": if key == "order.bad" { "reject" } else { "ack" }, "delivery_tag": tag}),
            );
        }
    }
    expect_test::expect![[r#"
        rabbitmq 4.3
        title "Seen by warren serve"

        exchange orders topic
        queue billing quorum dlx=amq.fanout
        queue dead

        bind orders -> billing order.*
        bind amq.fanout -> dead

        // The counts are as seen. The rates and work times are averages.
        producer shop -> orders key=[order.paid, ordr.paid, order.bad] rate=1/100ms count=9 start=70ms
        consumer "billing worker" <- billing prefetch=5 work=30ms poison=order.bad
    "#]]
    .assert_eq(&assert_plays_alike(&mut server));
    assert!(!text(&mut server, Purpose::Topology).contains("hunter2"));
    let full = text(&mut server, Purpose::Replay { with_content: true });
    assert!(full.contains("headers={token=hunter2} body=\"card 4111\""), "{full}");
}

#[test]
fn headers_keep_only_what_a_binding_spells_out() {
    let mut server = Server::new("queue pdf\nqueue signed\nbind amq.headers -> pdf headers={format=pdf}");
    let app = server.connect("app");
    server.run(
        app,
        json!({"op": "bind", "source": "amq.headers", "destination": "signed", "arguments": {"by": null}}),
    );
    for headers in
        [json!({"format": "pdf", "id": "secret"}), json!({"format": "secret"}), json!({"by": "secret"})]
    {
        server.run(app, json!({"op": "publish", "exchange": "amq.headers", "headers": headers}));
    }
    assert!(!assert_plays_alike(&mut server).contains("secret"));
}

#[test]
fn a_late_binding_a_purge_and_a_consumer_that_left() {
    let mut server = Server::new("queue q");
    let [app, worker] = ["app", "worker"].map(|name| server.connect(name));
    server.run(worker, json!({"op": "consume", "queue": "q", "auto_ack": true}));
    for step in 0..8 {
        server.wait(50 * MILLISECOND);
        match step {
            1 => server.bind(app, "amq.direct", "q", "k"),
            3 => server.disconnect(worker),
            5 => _ = server.run(app, json!({"op": "queue.purge", "name": "q"})),
            7 => {
                _ = server.run(
                    app,
                    json!({"op": "unbind", "source": "amq.direct", "destination": "q", "routing_key": "k"}),
                )
            }
            _ => {}
        }
        server.wait(50 * MILLISECOND);
        server.publish(app, "amq.direct", "k", "");
    }
    assert_plays_alike(&mut server);
    assert!(!text(&mut server, Purpose::Topology).contains("bind"));
}

#[test]
fn a_server_named_queue_is_reached_by_its_name_and_is_no_definition() {
    let mut server = Server::new("");
    let app = server.connect("app");
    let Reply::Queue { name, .. } = server.run(app, json!({"op": "queue.declare", "exclusive": true})) else {
        panic!()
    };
    server.run(app, json!({"op": "consume", "queue": &*name, "auto_ack": true}));
    server.run(app, json!({"op": "consume", "queue": "amq.rabbitmq.reply-to", "auto_ack": true}));
    server.wait(MILLISECOND);
    server.publish(app, "", &name, "");
    assert_plays_alike(&mut server);
    server.disconnect(app);
    assert!(
        text(&mut server, Purpose::Topology)
            .contains(&format!("queue {name} transient exclusive server-named"))
    );
}

#[test]
fn a_reply_queue_is_not_said_to_stay_empty_once_it_has_had_a_reply() {
    let mut server = Server::new("queue rpc");
    let app = server.connect("app");
    let Reply::Queue { name, .. } = server.run(app, json!({"op": "queue.declare", "exclusive": true})) else {
        panic!()
    };
    server.run(app, json!({"op": "consume", "queue": &*name, "auto_ack": true}));
    let is_unreached = ["rpc", &name].map(|key| {
        server.publish(app, "", key, "");
        let document = Document::parse(text(&mut server, Purpose::Topology));
        let is_accepted = |rule, line| document.scenario().accepted.covers(rule, line);
        let mut findings = warren::lint::check(&document).findings.into_iter();
        findings.any(|found| found.rule == "unreached_queue" && !is_accepted(found.rule, found.line()))
    });
    assert_eq!(is_unreached, [true, false]);
}

#[test]
fn one_mistake_among_many_distinct_keys_is_kept_as_one() {
    let mut server = Server::new("queue q\nbind amq.topic -> q user.*");
    let app = server.connect("app");
    for number in 0..1_000 {
        server.publish(
            app,
            "amq.topic",
            &format!("{}.{number}", if number == 700 { "usr" } else { "user" }),
            "",
        );
        server.wait(MILLISECOND);
    }
    assert!(assert_plays_alike(&mut server).contains("usr.700"));
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_few_publishes_end_as_they_did(publishes in prop::collection::vec((0..2_usize, 0..3_usize, 0..5_usize, any::<[bool; 3]>()), 1..40)) {
        let mut server = Server::new("");
        let apps = ["a \"b\"", ""].map(|name| server.connect(name));
        server.queue(apps[0], "two words", json!({"x-max-length": 3}));
        server.queue(apps[0], "订单", json!({"x-max-length-bytes": 25}));
        server.bind(apps[1], "amq.topic", "two words", "a.#");
        server.bind(apps[1], "amq.direct", "订单", "");
        for (app, exchange, key, [mandatory, persistent, has_priority]) in publishes {
            let (exchange, key) = (["", "amq.topic", "amq.direct"][exchange], ["", "a.b", "订单", "two words", "// {x}"][key]);
            server.run(apps[app], json!({"op": "publish", "exchange": exchange, "routing_key": key, "body": "ten bytes.",
                "mandatory": mandatory, "persistent": persistent, "priority": has_priority.then_some(3)}));
            server.wait(MILLISECOND);
        }
        assert_plays_alike(&mut server);
    }
}
