//! Each cause of a miss, in its words, with its fixes.

use expect_test::{Expect, expect};
use warren::broker::MessageId;
use warren::explain::{Comparison, Explanation, JourneyTracker, KeyTest, Verdict};
use warren::scenario::{Document, NodeKey, NodeKind};
use warren::simulation::History;
use warren::text::Language;
use warren::time::SECOND;
use warren::value::Table;

use crate::support::{history, node, start};

fn why_not(history: &History, queue: &NodeKey) -> Explanation {
    JourneyTracker::new(history, MessageId(0)).why_not(history.simulation(), queue)
}

/// Why the first message misses `q`. Each fix is made, and must bring that message to it.
fn explain(text: &str) -> String {
    let document = Document::parse(text.replace("; ", "\n"));
    let queue = &document.scenario().queues.iter().find(|queue| queue.key.name == "q").unwrap().key;
    let explanation = why_not(&history(document.text(), 3 * SECOND), queue);
    let mut said = format!("{}\n", explanation.sentence);
    explanation.notes.iter().for_each(|note| said += &format!("  {note}\n"));
    for fix in explanation.fixes(&document) {
        let fixed = document.edit(&fix.edit).unwrap().document;
        assert!(why_not(&history(fixed.text(), 3 * SECOND), queue).reached, "{}", fixed.text());
        said += &format!("  > {}\n", fix.label);
    }
    said
}

fn check(scenarios: &[&str], expected: Expect) {
    expected.assert_eq(&scenarios.iter().map(|text| explain(text)).collect::<String>());
}

fn check_keys(kind: &str, pairs: &[(&str, &str)], expected: Expect) {
    let text = |(pattern, key)| {
        format!("exchange x {kind}; queue q; bind x -> q \"{pattern}\"; producer p -> x key=\"{key}\"")
    };
    expected.assert_eq(&pairs.iter().map(|pair| explain(&text(*pair))).collect::<String>());
}

#[test]
fn names_the_word_that_fails() {
    let pairs = [
        ("order.*.paid", "order.eu.refunded"),
        ("order.created", "order.create"),
        ("api.v1", "api.v2"),
        ("order.*", "order.eu.paid"),
        ("order.*", "order"),
        ("order.#.paid", "order"),
        ("order", "order.paid"),
        ("", "order"),
        ("order.*", ""),
    ];
    check_keys(
        "topic",
        &pairs,
        expect![[r#"
            It misses q: word 3 of the key is "refunded", where the binding "order.*.paid" wants "paid".
              > Bind q to x with "order.*.refunded"
            It misses q: word 2 of the key is "create", where the binding "order.created" wants "created", so one of them may be misspelt.
              > Change the binding to "order.create"
              > Make p publish with the key "order.created"
            It misses q: word 2 of the key is "v2", where the binding "api.v1" wants "v1".
              > Bind q to x with "api.v2"
            It misses q: the * in the binding "order.*" takes exactly one word, so word 3 of the key, "paid", is left over.
              > Change the binding to "order.#"
            It misses q: the * in the binding "order.*" needs exactly one word, and the key "order" has none left for it.
              > Change the binding to "order.#"
            It misses q: the binding "order.#.paid" wants the word "paid", which the key "order" lacks in that place.
              > Bind q to x with "order"
            It misses q: word 2 of the key, "paid", has no place in the binding "order".
              > Bind q to x with "order.paid"
            It misses q: the binding's key is empty, which matches only an empty key and not "order".
              > Bind q to x with "order"
            It misses q: the message has an empty key, and the binding wants "order.*".
              > Bind q to x
        "#]],
    );
}

#[test]
fn shows_what_the_eye_misses() {
    let pairs = [
        ("order.paid", "order.paid "),
        ("order.# ", "order.paid"),
        ("order.paid", "order.paid\\n"),
        ("order.paid", "order.\\u{200b}paid"),
        ("order.*", "Order.paid"),
        ("order.paid", "order.paid."),
        ("order.*", "order/paid"),
        ("订单.*", "订单。已付"),
    ];
    check_keys(
        "topic",
        &pairs,
        expect![[r#"
        It misses q: the key "order.paid␣" has a space in it.
          > Make p publish with the key "order.paid"
        It misses q: the binding "order.#␣" has a space in it.
          > Change the binding to "order.#"
        It misses q: the key "order.paid\n" has a line break in it.
          > Make p publish with the key "order.paid"
        It misses q: the key "order.\u{200b}paid" has an invisible character in it.
          > Make p publish with the key "order.paid"
        It misses q: the key "Order.paid" and the binding "order.*" differ in letter case, which counts.
          > Make p publish with the key "order.paid"
        It misses q: "order.paid." has a dot too many, which makes an empty word.
          > Make p publish with the key "order.paid"
        It misses q: the key "order/paid" and the binding "order.*" separate their words differently, and only a dot ends a word.
          > Make p publish with the key "order.paid"
        It misses q: the key "订单。已付" and the binding "订单.*" separate their words differently, and only a dot ends a word.
          > Make p publish with the key "订单.已付"
    "#]],
    );
}

#[test]
fn knows_where_wildcards_do_not_work() {
    check_keys(
        "direct",
        &[("order.*", "order.paid"), ("user.*", "order.paid")],
        expect![[r#"
            It misses q: the binding "order.*" has a wildcard, but its exchange is direct and compares keys letter for letter.
              > Make x a topic exchange
              > Bind q to x with "order.paid"
            It misses q: word 1 of the key is "order", where the binding "user.*" wants "user".
              On a direct exchange, * and # are plain text.
              > Bind q to x with "order.paid"
        "#]],
    );
    check_keys(
        "topic",
        &[("order*", "orders"), ("order.paid", "order.*")],
        expect![[r#"
            It misses q: "order*" in the binding "order*" is plain text, since * and # are wildcards only as whole words.
              > Bind q to x with "orders"
            It misses q: the key "order.*" has a wildcard, but wildcards work only in bindings.
        "#]],
    );
}

#[test]
fn compares_headers() {
    let text = |(terms, headers)| {
        format!("exchange x headers; queue q; bind x -> q {terms}; producer p -> x headers={headers}")
    };
    let cases = [
        ("headers={format=pdf}", "{format=zip}"),
        ("headers={pages=3}", "{pages=\"3\"}"),
        ("headers={format=pdf}", "{format=PDF}"),
        ("headers={format=pdf}", "{Format=pdf}"),
        ("headers={format=pdf, type=log}", "{format=pdf}"),
        ("headers={format=pdf, pages=3} match=any", "{format=zip, pages=3.0}"),
        ("headers={x-tenant=a} match=any", "{x-tenant=a}"),
    ];
    check(
        &cases.map(text).each_ref().map(String::as_str),
        expect![[r#"
        It misses q: the header format is "zip", where the binding wants "pdf".
          > Bind q to x with {format=zip}
        It misses q: the header pages is the text "3", where the binding wants the integer 3, and types must match too.
          > Change the binding to {pages="3"}
          > Make p publish with the headers {pages=3}
        It misses q: the header format is "PDF", where the binding wants "pdf", letter for letter.
          > Change the binding to {format=PDF}
          > Make p publish with the headers {format=pdf}
        It misses q: the binding wants a header "format", and the message's is spelt "Format".
          > Change the binding to {Format=pdf}
          > Make p publish with the headers {format=pdf}
        It misses q: the binding wants a header "type", which the message lacks.
          > Bind q to x with {format=pdf}
        It misses q: the header pages is the decimal 3.0, where the binding wants the integer 3, and types must match too.
          > Change the binding to {format=pdf, pages=3.0, x-match=any}
          > Make p publish with the headers {format=zip, pages=3}
        It misses q: the binding asks for any one of its headers, and names none that count.
          x-tenant is not compared: names that begin with x- need match=all-with-x or any-with-x.
          > Bind q to x
    "#]],
    );
}

#[test]
fn follows_chains_alternates_and_copy_keys() {
    check(
        &[
            "exchange x fanout; exchange y topic; queue q; bind x -> exchange y; bind y -> q a.b; producer p -> x key=a.c",
            "exchange x; exchange y fanout; queue q; bind x -> exchange y orders; bind y -> q; producer p -> x key=order",
            "exchange x; exchange y; queue q; bind x -> exchange y a; bind y -> q b; producer p -> x key=c",
            "exchange x alternate=y; exchange y fanout; queue q; queue r; bind x -> r a; bind y -> q; producer p -> x key=a",
            "exchange x alternate=y; exchange y; queue q; bind y -> q b; producer p -> x key=a",
            "exchange x; queue q; bind x -> q billing; producer p -> x key=a headers={BCC=[biling]}",
        ],
        expect![[r#"
            It misses q: word 2 of the key is "c", where the binding "a.b" wants "b".
              That is the binding from y to q.
              > Bind q to y with "a.c"
            It misses q: the key is "order" and the binding wants "orders", so one of them may be misspelt.
              That is the binding from x to y.
              > Change the binding to "order"
              > Make p publish with the key "orders"
            It misses q: the key is "c", and the binding wants "a".
              That is the binding from x to y.
              Even past it, the message would stop again further on.
              > Bind q to x with "c"
            It misses q: y gets only what no binding of x matches, and one did match.
            It misses q: the key is "a", and the binding wants "b".
              That is the binding from y to q.
              > Bind q to y with "a"
            It misses q: the key is "biling" and the binding wants "billing", so one of them may be misspelt.
              Its nearest key is "biling", from CC or BCC.
              > Change the binding to "biling"
        "#]],
    );
}

#[test]
fn knows_the_plugin_exchanges() {
    let delayed = "exchange x x-delayed-message delayed-type=direct; queue q; producer p -> x key=a";
    check(
        &[
            &format!("{delayed} headers={{x-delay=9000}}; bind x -> q a"),
            &format!("{delayed} headers={{x-delay=1000}}; bind x -> q b"),
            "exchange x x-consistent-hash; queue q; queue r; bind x -> q 1; bind x -> r 1000; producer p -> x key=a",
        ],
        expect![[r#"
            It misses q: x holds it back until 0:09.000, and routes it only then.
            It misses q: the key is "a", and the binding wants "b".
              x routes it only once its x-delay has passed.
              > Bind q to x with "a"
            It misses q: x gives each key to one of its bindings, and this key's hash picks another.
        "#]],
    );
}

#[test]
fn says_when_nothing_leads_there() {
    check(
        &[
            "exchange x; queue q; producer p -> x key=a",
            "exchange orders; exchange order; queue q; bind order -> q a; producer p -> orders key=a",
            "exchange x alternate=lost; exchange y fanout; queue q; bind y -> q; producer p -> x key=a",
            "exchange x; exchange x vhost=b; queue q vhost=b; bind x -> q a vhost=b; producer p -> x key=a",
            "queue q; producer p -> \"\" key=Q",
            "queue q; queue r; producer p -> \"\" key=r",
            "exchange x; queue q; bind x -> q a; producer p -> \"\" key=a",
            "exchange x; queue q server-named; producer p -> x key=a",
            "exchange x internal; queue q; bind x -> q a; producer p -> x key=a",
        ],
        expect![[r#"
            It misses q: the queue is not bound to x, or to any exchange.
              > Bind q to x with "a"
            It misses q: the queue is bound to order, and nothing leads there from orders.
              > Make p publish to order
              > Bind q to orders with "a"
            It misses q: the queue is bound to y, and nothing leads there from x.
              The alternate of x is lost, which does not exist.
              > Make p publish to y
              > Bind q to x with "a"
            It misses q: the queue is in the vhost "b" and the message in "/", and only a shovel or federation crosses vhosts.
            It misses q: the default exchange wants the queue's exact name as the key, and "Q" is only close.
              > Make p publish with the key "q"
            It misses q: the default exchange delivers only to the queue that the key names, and the key is "r".
            It misses q: the queue is bound to x, and nothing leads there from the default exchange.
              > Make p publish to x
              > Make p publish with the key "q"
            It misses amq.gen-njd5uX9KfBXfRC0izkhZuQ: the queue is not bound to x, or to any exchange.
              > Bind q to x with "a"
            It misses q: RabbitMQ refused the publish with ACCESS_REFUSED - cannot publish to internal exchange 'x' in vhost '/'.
        "#]],
    );
}

#[test]
fn knows_when_bindings_came_and_went() {
    check(
        &[
            "exchange x; queue q; producer p -> x key=a; at 1s bind x -> q a",
            "exchange x; queue q; producer p -> x key=a; at 9s bind x -> q a",
            "exchange x; queue q; bind x -> q b; producer p -> x key=a; at 1s bind x -> q a",
            "exchange x; queue q; bind x -> q a; producer p -> x key=a start=2s; at 1s unbind x -> q a",
        ],
        expect![[r#"
            It misses q: the queue is bound only at 0:01.000, after the message passed at 0:00.000, and an exchange keeps nothing for later.
            It misses q: the queue is bound only at 0:09.000, after the message passed at 0:00.000, and an exchange keeps nothing for later.
            It misses q: the queue is bound only at 0:01.000, after the message passed at 0:00.000, and an exchange keeps nothing for later.
            It misses q: its binding "a" was removed before the message passed at 0:02.000.
              > Remove the line that unbinds it
        "#]],
    );
}

#[test]
fn follows_dead_letters() {
    check(
        &[
            "exchange dead; queue work ttl=1s dlx=dead; queue q; bind dead -> q failed; producer p -> \"\" key=work",
            "queue work ttl=1s dlx=\"\" dlx-key=Q; queue q; producer p -> \"\" key=work",
            "exchange dead fanout; queue work ttl=1s dlx=daed; queue q; bind dead -> q; producer p -> \"\" key=work",
            "exchange x; queue work dlx=\"\" dlx-key=q; queue q; producer p -> x",
            "queue work dlx=\"\" dlx-key=q; queue q; producer p -> \"\" key=work; consumer c <- work",
        ],
        expect![[r#"
            As a dead letter of work, it misses q: the key is "work", and the binding wants "failed".
              At 0:01.000, the dead letter went to dead with the key "work".
              > Bind q to dead with "work"
              > Make work dead-letter with the key "failed"
            As a dead letter of work, it misses q: the default exchange wants the queue's exact name as the key, and "Q" is only close.
              At 0:01.000, the dead letter went to the default exchange with the key "Q".
              > Make work dead-letter with the key "q"
            As a dead letter of work, it misses q: there is no exchange daed.
              At 0:01.000, the dead letter went to daed with the key "work".
              > Make work dead-letter to dead
            It misses q: the queue takes the dead letters of work, which this message does not reach.
            It misses q: it would get there only as a dead letter of work, by expiring, overflowing or being rejected.
        "#]],
    );
}

#[test]
fn tells_an_end_from_a_miss() {
    check(
        &[
            "queue q ttl=1s; producer p -> \"\" key=q",
            "queue q max-length=1; producer p -> \"\" key=q",
            "queue q max-length=0 overflow=reject-publish; producer p -> \"\" key=q",
            "queue q; producer p -> \"\" key=q; at 1s purge q",
            "queue q ttl=1s dlx=\"\"; producer p -> \"\" key=q",
            "queue q; producer p -> \"\" key=q",
        ],
        expect![[r#"
            It was routed to q. It expired in q, whose TTL is 1s. The queue has no dead-letter exchange, so it was dropped.
            It was routed to q. Newer messages pushed it out of q, which holds at most 1 ready. The queue has no dead-letter exchange, so it was dropped.
            It was routed to q. q was full at 0 ready, and refused it. p gets a nack.
            It was routed to q. Dropped: q was purged while it waited there.
            It was routed to q. Dropped: it had died in q before, with no rejection since, and RabbitMQ breaks such a cycle.
            It was routed to q. It waits in q, first in line. The queue has no consumer.
        "#]],
    );
}

#[test]
fn a_fix_takes_nothing_from_other_messages() {
    check(
        &[
            "exchange x; queue q; bind x -> q created; producer p -> x key=[create, created]",
            "exchange x; queue q; bind x -> q created; producer p -> x key={create=1000, created=1}",
            "exchange x; queue q; bind x -> q created; at 1s publish x key=Created",
        ],
        expect![[r#"
            It misses q: the key is "create" and the binding wants "created", so one of them may be misspelt.
              > Bind q to x with "create"
              > Make p publish with the key "created"
            It misses q: the key is "create" and the binding wants "created", so one of them may be misspelt.
              > Bind q to x with "create"
              > Make p publish with the key "created"
            It misses q: the key "Created" and the binding "created" differ in letter case, which counts.
              > Publish with the key "created"
        "#]],
    );
}

#[test]
fn picks_the_nearest_of_many_bindings() {
    let bindings: String = (0..3_000).map(|n| format!("bind x -> q{} shop{n}.*.paid\n", n % 3)).collect();
    let simulation = start(&format!("exchange x topic\nqueue q0\nqueue q1\nqueue q2\n{bindings}"));
    let test = KeyTest::new(simulation.broker(), "/", "x", "shop2000.eu.pad", &Table::new()).unwrap();
    let queue = test.nearest_miss().unwrap();
    assert_eq!(queue, node(NodeKind::Queue, "q2"));
    let explanation = test.explain(&queue);
    let Some(Comparison::Words { pairs }) = explanation.comparison else { panic!("no words") };
    assert_eq!(
        Vec::from_iter(pairs.iter().map(|pair| pair.verdict)),
        [Verdict::Same, Verdict::Wildcard, Verdict::Differs]
    );
    expect![[r#"消息没有进入 q2：路由键的第 3 个词是 "pad"，而绑定 "shop2000.*.paid" 要求 "paid"，其中一个可能拼错了。"#]].assert_eq(&explanation.sentence.say(Language::Chinese));
}

#[test]
fn the_nearest_binding_is_the_one_that_was_meant() {
    check(
        &[
            "exchange x headers; queue q; bind x -> q headers={format=zip}; bind x -> q headers={format=pdf}; producer p -> x headers={Format=pdf}",
            "exchange x headers; queue q; bind x -> q headers={format=doc}; bind x -> q headers={format=pdf}; producer p -> x headers={fromat=pdf}",
            "exchange x topic; queue q; bind x -> q order。#; producer p -> x key=order.paid",
            "exchange x topic; queue q; bind x -> q new-order。#; producer p -> x key=new-order.paid",
        ],
        expect![[r#"
            It misses q: the binding wants a header "format", and the message's is spelt "Format".
              > Change the binding to {Format=pdf}
              > Make p publish with the headers {format=pdf}
            It misses q: the binding wants a header "format", and the message's is spelt "fromat".
              > Change the binding to {fromat=pdf}
              > Make p publish with the headers {format=pdf}
            It misses q: the key "order.paid" and the binding "order。#" separate their words differently, and only a dot ends a word.
              > Change the binding to "order.#"
            It misses q: the key "new-order.paid" and the binding "new-order。#" separate their words differently, and only a dot ends a word.
              > Change the binding to "new-order.#"
        "#]],
    );
}

#[test]
fn knows_of_shovels_and_deleted_queues() {
    check(
        &[
            "exchange x; queue r; queue q vhost=b; bind x -> r a; shovel s queue r -> queue q to-vhost=b; producer p -> x key=c",
            "queue r; queue q; shovel s queue r -> queue q; consumer c <- r priority=9; producer p -> \"\" key=r",
            "queue q; producer p -> \"\" key=q start=2s; at 1s delete queue q",
            "queue q; producer p -> \"\" key=q; at 1s delete queue q",
        ],
        expect![[r#"
            It misses q: the shovel s fills the queue from r, which this message does not reach.
              It misses r: the key is "c", and the binding wants "a".
            It misses q: it would get there by the shovel s, which has not taken it from r.
            It misses q: the queue had been deleted by the time the message passed.
            It was routed to q. Dropped: q was deleted, with all that it held.
        "#]],
    );
}

#[test]
fn the_key_tester_is_refused_as_a_publish_would_be() {
    let simulation = start("exchange x fanout internal\nqueue q\nbind x -> q");
    let with_text_cc = Table::from_iter([("CC", warren::value::Value::from("b"))]);
    for (exchange, headers) in [("x", Table::new()), ("", with_text_cc)] {
        let test = KeyTest::new(simulation.broker(), "/", exchange, "q", &headers).unwrap();
        assert_eq!(
            (test.route.queues.len(), test.explain(&node(NodeKind::Queue, "q")).cause.code()),
            (0, "was_refused")
        );
    }
}
