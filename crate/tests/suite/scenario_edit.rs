//! Edits from the canvas and the forms, as text in and text out.

use expect_test::{Expect, expect};
use warren::scenario::NodeKind::{Consumer, Exchange, Producer, Queue};
use warren::scenario::{
    Document, Edit, FieldName, Kind, LinkKind, Literal, Metric, NodeKey, Position, Statement, Target,
};
use warren::simulation::Simulation;
use warren::time::SECOND;

use crate::support::{RETRY, node, play};

fn edited(text: &str, edits: &[Edit]) -> Document {
    edits.iter().fold(Document::parse(text), |document, edit| document.edit(edit).unwrap().document)
}

fn check(text: &str, edits: &[Edit], expected: Expect) {
    expected.assert_eq(edited(text, edits).text());
}

fn connect(from: NodeKey, to: NodeKey) -> Edit {
    Edit::Connect { link: LinkKind::between(&from, &to).unwrap(), from, to }
}

#[test]
fn setting_a_field_keeps_comments_order_indent_and_line_endings() {
    let set = |field: FieldName, value: Option<&str>| Edit::Set {
        target: Target::Node(node(Queue, "q")),
        field: field.into(),
        value: value.map(Literal::text),
    };
    let document = edited(
        "// top\r\n  queue q max-length=1 ttl=1s  // why\r\nnonsense\r\n",
        &[
            set(FieldName::MaxLength, Some("5")),
            set(FieldName::Ttl, None),
            set(FieldName::Transient, Some("true")),
        ],
    );
    assert_eq!(document.text(), "// top\r\n  queue q max-length=5 transient  // why\r\nnonsense\r\n");
}

#[test]
fn an_added_line_goes_beside_its_kind() {
    let queue = Statement::new(Kind::Queue).with(FieldName::Name, Literal::text("new one"));
    let added = Document::parse(RETRY).edit(&Edit::Add(queue.clone())).unwrap();
    assert_eq!(added.added_line, Some(8));
    assert!(added.document.text().contains("queue lost\nqueue \"new one\"\n\nbind"));
    let first = Document::parse("// nothing yet").edit(&Edit::Add(queue)).unwrap();
    assert_eq!((first.document.text(), first.added_line), ("// nothing yet\nqueue \"new one\"\n", Some(2)));
}

#[test]
fn a_rename_follows_every_mention_in_its_own_namespace() {
    check(
        "exchange a\nqueue a\nqueue retry dlx=\"\" dlx-key=a\nqueue other x-dead-letter-exchange=a dlx-key=a\nbind a -> a a\n\
         producer p -> \"\" key=[a, retry]\nconsumer c <- retry, a\nat 1s purge a\npin queue a 1 2\nqueue a vhost=other",
        &[
            Edit::Rename { node: node(Queue, "a"), to: "exchange".into() },
            Edit::Rename { node: node(Exchange, "a"), to: "x y".into() },
        ],
        expect![[r#"
            exchange "x y"
            queue exchange
            queue retry dlx="" dlx-key=exchange
            queue other x-dead-letter-exchange="x y" dlx-key=a
            bind "x y" -> "exchange" a
            producer p -> "" key=[exchange, retry]
            consumer c <- retry, exchange
            at 1s purge exchange
            pin queue exchange 1 2
            queue a vhost=other"#]],
    );
}

#[test]
fn an_edit_that_would_break_a_line_is_refused() {
    let rename =
        |to: &str| Document::parse(RETRY).edit(&Edit::Rename { node: node(Queue, "lost"), to: to.into() });
    assert_eq!(rename("audit").unwrap_err().problem.code(), "declared_twice");
    assert_eq!(rename("").unwrap_err().hint.code(), "needs_a_name");
}

#[test]
fn removing_a_node_leaves_no_mention() {
    check(
        RETRY,
        &[Edit::RemoveNode(node(Queue, "billing")), Edit::RemoveNode(node(Exchange, "unrouted"))],
        expect![[r#"
        // Failed payments wait ten seconds, then try again
        exchange orders topic
        queue billing.retry ttl=10s
        queue audit max-length=20
        queue lost

        bind orders -> audit "order.#"

        producer shop -> orders key=order.eu.paid rate=5/s count=100
        consumer biller prefetch=1 work=100ms fail=10%
    "#]],
    );
}

#[test]
fn edges_can_be_drawn_and_taken_away_again() {
    let start = "exchange x\nqueue a\nqueue b\nproducer p key=k\nproducer direct\nconsumer c\n";
    let drawn = [
        connect(node(Producer, "p"), node(Exchange, "x")),
        connect(node(Producer, "direct"), node(Queue, "b")),
        connect(node(Exchange, "x"), node(Queue, "a")),
        connect(node(Queue, "a"), node(Queue, "b")),
        connect(node(Queue, "b"), node(Exchange, "x")),
        connect(node(Queue, "a"), node(Consumer, "c")),
        connect(node(Queue, "b"), node(Consumer, "c")),
    ];
    check(
        start,
        &drawn,
        expect![[r#"
        exchange x
        queue a dlx="" dlx-key=b
        queue b dlx=x
        bind x -> a k
        producer p -> x key=k
        producer direct -> "" key=b
        consumer c <- a, b
    "#]],
    );
    let undrawn = drawn.clone().map(|edit| match edit {
        Edit::Connect { link, from, to } => Edit::Disconnect { link, from, to },
        other => other,
    });
    assert_eq!(edited(start, &[drawn, undrawn].concat()).text(), start);
}

#[test]
fn an_edge_to_a_weighted_key_can_be_taken_away() {
    let part = |queue| Edit::Disconnect {
        link: LinkKind::Publish,
        from: node(Producer, "p"),
        to: node(Queue, queue),
    };
    let text = "queue a\nqueue b\nproducer p -> \"\" key={a=3, b=1}";
    assert_eq!(edited(text, &[part("a")]).text(), text.replace("a=3, ", ""));
    assert_eq!(edited(text, &[part("a"), part("b")]).text(), "queue a\nqueue b\nproducer p");
}

#[test]
fn a_node_has_one_pin() {
    let pin = |x| Edit::Pin { node: node(Exchange, ""), position: Position { x, y: -4 } };
    assert_eq!(edited("queue q\n", &[pin(1), pin(2)]).text(), "queue q\npin exchange \"\" 2 -4\n");
    assert_eq!(edited("queue q\n", &[pin(1), Edit::UnpinAll]).text(), "queue q\n");
}

#[test]
fn a_consumer_forwards_and_retries_by_way_of_an_exchange_or_straight_to_queues() {
    let text = "exchange next\nqueue a\nqueue b\nconsumer c";
    let join = |link, to: NodeKey| Edit::Connect { link, from: node(Consumer, "c"), to };
    let part = |link, to: NodeKey| Edit::Disconnect { link, from: node(Consumer, "c"), to };
    let steps = [
        (join(LinkKind::Forward, node(Queue, "a")), r#"forward="" forward-key=a"#),
        (join(LinkKind::Forward, node(Exchange, "next")), "forward=next"),
        (join(LinkKind::Retry, node(Queue, "a")), r#"forward=next retry="" retry-keys=a"#),
        (part(LinkKind::Forward, node(Exchange, "next")), r#"retry="" retry-keys=a"#),
        (join(LinkKind::Retry, node(Queue, "b")), r#"retry="" retry-keys=[a, b]"#),
        (part(LinkKind::Retry, node(Queue, "a")), r#"retry="" retry-keys=b"#),
        (part(LinkKind::Retry, node(Queue, "b")), ""),
    ];
    steps.into_iter().fold(Document::parse(text), |before, (edit, options)| {
        let after = before.edit(&edit).unwrap().document;
        assert_eq!(after.text()[text.len()..].trim(), options);
        after
    });
}

#[test]
fn each_further_binding_between_a_pair_gets_a_key_of_its_own() {
    let bind = || connect(node(Exchange, "e"), node(Queue, "q"));
    let document = edited("exchange e topic\nqueue q", &[bind(), bind(), bind()]);
    let keys: Vec<_> = document.scenario().bindings.iter().map(|binding| &binding.routing_key).collect();
    assert_eq!(keys, ["#", "key", "key2"]);
}

#[test]
fn duplicates_keep_their_links_to_the_rest_and_link_among_themselves() {
    check(
        "exchange e\nqueue q ttl=1s\nqueue q2\nbind e -> q key\nconsumer c <- q, q2\npin queue q 0 0\nat 1s purge q",
        &[Edit::Duplicate(vec![node(Queue, "q"), node(Consumer, "c"), node(Exchange, "amq.topic")])],
        expect![[r#"
            exchange e
            queue q ttl=1s
            queue q2
            queue q3 ttl=1s
            bind e -> q key
            bind e -> q3 key
            consumer c <- q, q2
            consumer c2 <- q3, q2
            pin queue q 0 0
            pin queue q3 0 150
            at 1s purge q"#]],
    );
}

#[test]
fn edits_made_together_may_change_remove_and_add_lines() {
    let pin = |name, x| Edit::Pin { node: node(Queue, name), position: Position { x, y: 0 } };
    let edits = vec![pin("a", 1), pin("b", 2), pin("c", 3), Edit::RemoveNode(node(Queue, "d"))];
    let document = edited("queue a\nqueue b\nqueue c\nqueue d\npin queue a 9 9", &[Edit::Together(edits)]);
    assert_eq!(
        document.text(),
        "queue a\nqueue b\nqueue c\npin queue a 1 0\npin queue b 2 0\npin queue c 3 0"
    );
}

#[test]
fn drawing_from_a_producer_to_a_queue_leaves_every_message_delivered() {
    let kinds = ["direct", "topic", "fanout", "headers", "x-delayed-message delayed-type=direct"];
    let targets = ["", "-> \"\"", "-> x", "-> amq.topic, x", "-> x, amq.direct"];
    for (kind, target) in kinds.into_iter().flat_map(|kind| targets.map(|target| (kind, target))) {
        for keys in ["", "key=a.b", "key=old", "key=[a.b, old, a.b]", "key={a.b=1, old=2}"] {
            let bound = ["x", "amq.topic", "amq.direct"].map(|source| {
                ["\"\"", "a.b", "old"].map(|key| format!("bind {source} -> old {key}\n")).concat()
            });
            let text = format!(
                "exchange x {kind}\nqueue old\nqueue new\n{}producer p {target} {keys} count=6",
                bound.concat()
            );
            let drawn = edited(&text, &[connect(node(Producer, "p"), node(Queue, "new"))]);
            let [before, after] = [&text, drawn.text()].map(|text| play(text, 10 * SECOND));
            let ready = |run: &Simulation, name| run.count(Some(&node(Queue, name)), Metric::Ready).unwrap();
            assert_eq!(after.stats().dropped, 0, "{}", drawn.text());
            if target.contains('x') {
                assert_eq!([ready(&after, "old"), ready(&after, "new")], [ready(&before, "old"), 6]);
            } else {
                assert!(ready(&after, "new") > 0, "{}", drawn.text());
            }
        }
    }
}
