//! A page reaches the server's state from its log, and explains real messages.

use proptest::prelude::*;
use serde_json::json;
use warren::broker::{ClientId, Command, DropReason, MessageId};
use warren::diagram::Diagram;
use warren::explain::{Growth, JourneyTracker, RecentMessages};
use warren::live::{Replica, Update};
use warren::scenario::{Document, LinkKind, NodeKey, NodeKind};
use warren::simulation::{History, Simulation};
use warren::time::{HOUR, MILLISECOND, SECOND};

use crate::live_support::{RUN, Server};
use crate::support::seeded;

const BUSY: &str = "exchange x topic alternate=rest\nexchange rest fanout\nexchange spin x-random\n\
    queue a ttl=300ms dlx=x dlx-key=b max-priority=3\nqueue b quorum delivery-limit=2 max-bytes=9kB\nqueue s stream\n\
    bind x -> a a.#\nbind x -> b b\nbind rest -> s\nbind spin -> a\nbind spin -> b\npolicy cap ^c max-length=3\n\
    shovel move queue c -> exchange rest\nproducer p -> x key={a.1=2, b=1, z=1} rate=9/s\n\
    consumer c <- b prefetch=2 work={20ms=1, 200ms=1} fail=30% on-fail=requeue\nat 2s purge a";

/// All that can be told apart from outside.
fn state(run: &Simulation) -> impl PartialEq + std::fmt::Debug + use<> {
    let held = run.broker().queues().flat_map(|(_, queue)| queue.ready_messages());
    let held: Vec<_> =
        held.map(|entry| (entry.copy, entry.message, entry.content.body.size(), entry.returns)).collect();
    let clients = run.external().unwrap().clients().iter();
    let clients: Vec<_> = clients.map(|client| borsh::to_vec(client).unwrap()).collect();
    (run.stats(), held, clients, run.now())
}

fn history(page: &Replica) -> History {
    let mut history = History::new(page.start().clone());
    history.advance_to(u64::MAX);
    history
}

fn act(server: &mut Server, channels: &mut [ClientId; 3], (kind, who, what): (u8, usize, usize)) {
    let (channel, queue) = (channels[who], ["a", "b", "c", "d", "s"][what % 5]);
    let request = match kind {
        0..6 => {
            json!({"op": "publish", "exchange": (["x", "x", "", "spin", "nowhere"][what % 5]), "priority": what % 4,
            "routing_key": (["a.1", "b", "c", "z"][what % 4]), "body": "é".repeat(what * 20), "mandatory": what % 7 == 0})
        }
        6 => json!({"op": "consume", "queue": queue, "auto_ack": what % 3 == 0}),
        7 => json!({"op": "get", "queue": queue}),
        8 => json!({"op": "queue.declare", "name": (["d", ""][what % 2]), "exclusive": true}),
        9 => {
            json!({"op": (["bind", "unbind"][what % 2]), "source": "x", "destination": queue, "routing_key": "#"})
        }
        10 => json!({"op": "qos", "prefetch": what % 4}),
        11 => json!({"op": (["tx.select", "tx.commit", "tx.rollback"][what % 3])}),
        12 => {
            server.disconnect(channel);
            return channels[who] = server.connect(["one", "two"][what % 2]);
        }
        13..16 => {
            for (channel, tag, _) in server.deliveries() {
                let op = ["ack", "nack", "reject"][what % 3];
                let mut request = json!({"op": op, "delivery_tag": tag});
                request
                    .as_object_mut()
                    .unwrap()
                    .extend((op != "ack").then(|| ("requeue".into(), json!(what % 2 == 0))));
                if channels.contains(&channel) {
                    let _ = server.try_to(channel, request);
                }
            }
            return;
        }
        _ => return server.wait(what as u64 * 7 * MILLISECOND),
    };
    let _ = server.try_to(channel, request);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_page_and_any_snapshot_go_on_exactly_as_the_server_does(
        steps in prop::collection::vec((0..20_u8, 0..3_usize, 0..60_usize), 150),
        reads in prop::collection::vec(0..150_usize, 6),
    ) {
        let mut server = Server::new(BUSY);
        server.0.allow_losses(100, 100);
        let mut channels = ["one", "two", "one"].map(|name| server.connect(name));
        let mut page = None;
        for (index, step) in steps.into_iter().enumerate() {
            act(&mut server, &mut channels, step);
            if reads.contains(&index) {
                server.update(&mut page);
                prop_assert_eq!(state(page.as_ref().unwrap().head()), state(server.0.simulation()));
            }
        }
        server.update(&mut page);
        prop_assert_eq!(state(history(&page.unwrap()).simulation()), state(server.0.simulation()));

        let mut bytes = Vec::new();
        server.0.simulation().write_snapshot(&mut bytes).unwrap();
        let mut copy = Simulation::from_snapshot(&bytes, Document::parse(format!("\n{BUSY}")).scenario().clone()).unwrap();
        server.wait(3 * SECOND);
        copy.advance_to(server.0.now());
        prop_assert_eq!(copy.stats(), server.0.simulation().stats());
    }
}

/// Publishes and acks `count` messages of a kilobyte.
fn pump(server: &mut Server, channel: ClientId, count: usize) {
    let body = "x".repeat(1_000);
    let message = warren::broker::Message::new(warren::broker::Publish {
        routing_key: "work".into(),
        body: body.into(),
        ..Default::default()
    });
    for _ in 0..count {
        server.0.publish(channel, message.clone()).unwrap();
        for (_, delivery_tag, _) in server.deliveries() {
            server.0.execute(channel, Command::Ack { delivery_tag, multiple: false }).unwrap();
        }
        server.wait(100);
    }
}

#[test]
fn the_past_is_bounded_and_a_late_or_slow_page_still_has_the_present() {
    let mut server = Server::new("");
    let app = server.connect("app");
    server.queue(app, "old", json!({}));
    server.publish(app, "", "old", &"é".repeat(5_000));
    server.queue(app, "work", json!({}));
    server.run(app, json!({"op": "consume", "queue": "work"}));
    let (mut steady, mut slow) = (Some(server.open_page()), Some(server.open_page()));
    for _ in 0..17 {
        pump(&mut server, app, 2_000);
        assert!(!server.update(&mut steady));
        assert!(server.0.footprint() < 11 << 20);
    }
    assert!(server.update(&mut slow));
    let steady = steady.unwrap();
    assert_eq!(steady.windows(), 1);
    for page in [steady, slow.unwrap(), server.open_page()] {
        let history = history(&page);
        assert_eq!(state(history.simulation()), state(server.0.simulation()));
        assert!(history.start().broker().next_message_id().0 > 10_000);
        assert_eq!(RecentMessages::new(&history, 30).messages.back().unwrap().message, MessageId(34_000));
        assert!(history.previous_event_time().is_some());
        let old = history
            .simulation()
            .broker()
            .queues()
            .find_map(|(_, queue)| queue.ready_messages().next())
            .unwrap();
        assert_eq!((old.content.body.size(), old.content.body.as_text()), (10_000, Some(&*"é".repeat(512))));
        let mut at_start = History::new(page.start().clone());
        at_start.seek(0);
        assert_eq!(at_start.previous_event_time(), None);
    }
}

#[test]
fn a_backlog_too_large_to_send_is_said_until_it_has_drained() {
    let queues: String =
        (0..500).map(|number| format!("queue q{number}\nbind amq.fanout -> q{number}\n")).collect();
    let mut server = Server::new(&format!("{queues}queue work\nat 0s publish amq.fanout count=1001"));
    let app = server.connect("app");
    pump(&mut server, app, 9_000);
    assert!(matches!(server.0.read(RUN, None), Update::TooLarge { held: 509_500 }));
    for number in 0..500 {
        server.run(app, json!({"op": "queue.purge", "name": format!("q{number}")}));
    }
    assert!(matches!(server.0.read(RUN, None), Update::Start { .. }));
}

#[test]
fn a_page_of_another_run_starts_again_and_bad_bytes_are_a_mismatch() {
    let mut server = Server::new("queue q");
    let cursor = server.open_page().cursor();
    let Update::Start { scenario, snapshot, records } = server.0.read(RUN + 1, Some(cursor)) else {
        panic!()
    };
    assert!(Replica::new(scenario, &snapshot[1..], records).is_err());
}

#[test]
fn a_header_that_is_not_a_number_reaches_the_page() {
    let mut server = Server::new("queue q");
    let (app, value) = (server.connect("app"), warren::value::Value::Float(f64::NAN));
    let headers = [("ratio", value)].into_iter().collect();
    let publish = warren::broker::Publish { routing_key: "q".into(), headers, ..Default::default() };
    server.0.execute(app, Command::Publish(publish)).unwrap();
    assert_eq!(server.open_page().head().stats().ready, 1);
}

#[test]
fn a_scenario_that_loops_is_paused_and_real_clients_go_on() {
    let mut server = Server::new(
        "queue q\nqueue mine ttl=1s\nconsumer c <- q fail=100% on-fail=requeue\nat 1s publish \"\" key=q",
    );
    let app = server.connect("app");
    server.wait(2 * SECOND);
    server.publish(app, "", "mine", "");
    server.wait(2 * SECOND);
    assert!(server.0.simulation().external().unwrap().halt.is_some());
    assert_eq!(
        (server.0.now(), server.0.broker().counters().dropped_for(DropReason::Expired)),
        (4 * SECOND, 1)
    );
}

fn shop() -> (Server, ClientId) {
    let mut server = Server::new("");
    server.wait(HOUR);
    let shop = server.connect("shop");
    server.run(shop, json!({"op": "exchange.declare", "name": "orders", "type": "topic", "durable": true}));
    server.queue(shop, "billing", json!({}));
    server.bind(shop, "orders", "billing", "order.created");
    (server, shop)
}

#[test]
fn a_real_message_has_a_journey_and_a_reason() {
    let (mut server, shop) = shop();
    server.run(shop, json!({"op": "consume", "queue": "billing"}));
    server.publish(shop, "orders", "order.created", "");
    server.publish(shop, "orders", "order.craeted", "");
    server.disconnect(shop);
    let history = history(&server.open_page());
    let steps = JourneyTracker::new(&history, MessageId(0)).journey().unwrap().steps;
    let said: Vec<_> = steps.iter().map(|step| step.phrase.to_string()).collect();
    expect_test::expect![[r#"
        shop published it to orders with the key "order.created".
        To billing from orders, by the binding "order.created".
        Delivered to shop.
        shop lost its connection, so it went back to billing.
        It waits in billing, first in line. The queue has no consumer."#]]
    .assert_eq(&said.join("\n"));
    let billing = NodeKey::new(NodeKind::Queue, "/", "billing");
    assert!(JourneyTracker::new(&history, MessageId(1)).why_not(history.simulation(), &billing).is_typo);
}

#[test]
fn each_loss_is_one_line_and_a_flood_of_one_cause_hides_no_other() {
    let (mut server, shop) = shop();
    server.0.allow_losses(2, 2);
    server.queue(shop, "brief", json!({"x-message-ttl": 10}));
    server.queue(shop, "astray", json!({"x-message-ttl": 20, "x-dead-letter-exchange": "dlx"}));
    for (exchange, key) in
        [("orders", "order.craeted"), ("", "biling"), ("orders", "z"), ("", "brief"), ("", "astray")]
    {
        server.publish(shop, exchange, key, "secret");
    }
    server.wait(SECOND);
    assert!(
        server.try_to(shop, json!({"op": "publish", "exchange": "order", "routing_key": "a\nb"})).is_err()
    );
    let lines: Vec<_> = server.0.take_losses().map(|(_, line)| line.to_string()).collect();
    expect_test::expect![[r#"
        1:00:00.000 Lost message #0 with key "order.craeted" at exchange orders: no binding matched. It misses billing: word 2 of the key is "craeted", where the binding "order.created" wants "created", so one of them may be misspelt.
        1:00:00.000 Lost message #1 with key "biling" at the default exchange: no binding matched, as no queue has that name. It misses billing: the default exchange wants the queue's exact name as the key, and "biling" is only close.
        1:00:00.010 Lost message #3 with key "brief" at queue brief: expired, and the queue has no dead-letter exchange.
        1:00:00.020 Lost message #4 with key "astray" at queue astray: no such dead-letter exchange (dlx).
        1:00:01.000 Lost message #5 with key "a\nb" at exchange order: no such exchange."#]].assert_eq(&lines.join("\n"));
}

#[test]
fn a_loss_names_its_real_cause_and_no_queue_that_has_nothing_to_do_with_it() {
    let (mut server, shop) = shop();
    server.0.allow_losses(9, 9);
    for (queue, key) in [("audit", "user.#"), ("shipping", "order.*.eu")] {
        server.queue(shop, queue, json!({}));
        server.bind(shop, "orders", queue, key);
    }
    server.queue(shop, "idle", json!({"x-expires": 500}));
    let caller = server.connect("caller");
    let warren::broker::Reply::Queue { name, .. } =
        server.run(caller, json!({"op": "queue.declare", "exclusive": true}))
    else {
        panic!()
    };
    server.publish(shop, "", &name, "");
    server.disconnect(caller);
    for (exchange, key) in [
        ("", &*name),
        ("orders", "order.paid.us"),
        ("orders", "usre.a.b"),
        ("", "zzz"),
        ("amq.fanout", "k"),
        ("", "idle"),
    ] {
        server.publish(shop, exchange, key, "");
    }
    server.wait(SECOND);
    let causes = server.0.take_losses().map(|(_, line)| line.to_string().replace(&*name, "REPLIES"));
    let causes: Vec<_> = causes.map(|line| line.split_once(": ").unwrap().1.to_owned()).collect();
    expect_test::expect![[r#"
        REPLIES is exclusive and its connection closed, so RabbitMQ deleted it with all that it held.
        nobody listens at "REPLIES" any more. That address was one client's own, and lasts no longer than its connection.
        no binding matched. It misses shipping: word 3 of the key is "us", where the binding "order.*.eu" wants "eu".
        no binding matched. It misses audit: word 1 of the key is "usre", where the binding "user.#" wants "user", so one of them may be misspelt.
        no binding matched, as no queue has that name.
        no binding matched, as the exchange has no bindings.
        idle has expires=500ms and went unused that long, so RabbitMQ deleted it with all that it held. Publishing does not count as use, and a deleted queue dead-letters nothing."#]].assert_eq(&causes.join("\n"));
}

#[test]
fn connections_of_one_name_are_one_node_and_what_is_not_there_yet_is_idle() {
    let (mut server, shop) = shop();
    let early = server.0.simulation().clone();
    server.run(shop, json!({"op": "queue.declare", "name": "mine", "exclusive": true}));
    server.bind(shop, "orders", "mine", "#");
    server.run(shop, json!({"op": "consume", "queue": "mine"}));
    for _ in 0..3 {
        let again = server.connect("shop");
        server.publish(again, "orders", "order.created", "");
        server.disconnect(again);
    }
    let middle = server.0.simulation().clone();
    server.disconnect(shop);
    let latest = server.0.simulation();
    let idle = |shown| {
        let diagram = Diagram::of_live(latest, shown);
        let names: Vec<_> = diagram.nodes.iter().map(|node| &*node.name).collect();
        assert_eq!(names, ["orders", "billing", "mine", "shop", "shop"]);
        let idle = diagram.edges.iter().filter(|edge| edge.idle);
        idle.map(|edge| (edge.kind, edge.key.clone())).collect::<Vec<_>>()
    };
    let temporary = [(LinkKind::Bind, Some("#".to_owned())), (LinkKind::Consume, None)];
    assert_eq!(
        [idle(&early), idle(&middle), idle(latest)],
        [temporary.to_vec(), Vec::new(), temporary.to_vec()]
    );
    let producer = latest.external_client(&NodeKey::new(NodeKind::Producer, "/", "shop")).unwrap();
    assert_eq!(producer.publishing.published, 3);
}

#[test]
fn endless_connections_names_and_keys_take_bounded_room() {
    let (mut server, _) = shop();
    let size_after = |server: &mut Server, numbers: std::ops::Range<u32>| {
        for number in numbers {
            let app = server.connect(&format!("app {number}"));
            server.publish(app, "orders", &format!("order.{number}"), "");
            server.disconnect(app);
        }
        let mut bytes = Vec::new();
        server.0.simulation().write_snapshot(&mut bytes).unwrap();
        bytes.len()
    };
    let (first, second) = (size_after(&mut server, 0..2_000), size_after(&mut server, 2_000..4_000));
    assert!(second < first * 11 / 10, "{first} and then {second}");
    assert_eq!(server.0.simulation().external().unwrap().clients().len(), 100);
}

#[test]
fn growth_names_a_real_consumer_that_does_not_answer() {
    for (prefetch, cause) in [(0, "never_acked"), (2, "prefetch_full")] {
        let mut server = Server::new("queue q");
        let app = server.connect("worker");
        server.run(app, json!({"op": "qos", "prefetch": prefetch}));
        server.run(app, json!({"op": "consume", "queue": "q"}));
        for _ in 0..60 {
            server.publish(app, "", "q", "");
            server.wait(200 * MILLISECOND);
        }
        let history = history(&server.open_page());
        let growth = Growth::of(&history, history.simulation().broker().queue_id("/", "q").unwrap()).unwrap();
        assert_eq!(growth.label.code(), cause);
        assert!(growth.sentence.to_string().contains("from worker"));
    }
}
