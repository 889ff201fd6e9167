//! Requests and replies: what is counted, drawn and explained.

use expect_test::expect;
use warren::broker::MessageId;
use warren::diagram::Diagram;
use warren::scenario::{Document, Edit, LinkKind, NodeKind};
use warren::time::{MILLISECOND, SECOND};

use crate::explain_journeys::{journey, tell};
use crate::support::{assert_expectations, node, play};

const DIRECT: &str = "amq.rabbitmq.reply-to";

/// One client, `c`, and one server, `s`.
fn rpc(reply_to: &str, client: &str, server: &str) -> String {
    let queue = if reply_to == DIRECT { "" } else { "queue own exclusive server-named\n" };
    format!(
        "queue q\n{queue}producer c -> \"\" key=q reply-to={reply_to} {client}\nconsumer s <- q reply {server}\n"
    )
}

#[test]
fn a_reply_is_in_time_only_before_the_deadline() {
    for reply_to in ["own", DIRECT] {
        let text = |timeout| {
            rpc(
                reply_to,
                &format!("count=3 round-trip=100ms timeout={timeout}"),
                "work=500ms round-trip=20ms",
            )
        };
        assert_expectations(
            &(text("621ms")
                + "at 619ms expect producer c replies=0 unanswered=1; at 620ms expect producer c replies=1 unanswered=0; at 9s expect producer c replies=3 timeouts=0"),
        );
        assert_expectations(
            &(text("620ms")
                + "at 9s expect producer c replies=0 timeouts=3 late-replies=3; at 9s expect consumer s replies=3"),
        );
        assert_expectations(&(text("0s") + "at 9s expect producer c timeouts=3 late-replies=3"));
    }
}

#[test]
fn a_reply_has_the_requests_correlation_id_and_its_own_body() {
    for (server, body) in [("", "ping"), ("reply-body=pong", "pong")] {
        let text = rpc("own", "body=ping", server);
        let [request, reply] = [0, 1].map(|message| journey(&text, message, 0));
        assert_eq!(request.content.properties().correlation_id.as_deref(), Some("c-1.1"));
        assert_eq!(reply.content.properties().correlation_id, request.content.properties().correlation_id);
        assert_eq!(request.content.properties().reply_to.as_deref(), Some(&*reply.content.routing_key));
        assert_eq!(
            (reply.content.body.as_text(), reply.request, request.replies),
            (Some(body), Some(MessageId(0)), vec![MessageId(1)])
        );
    }
}

#[test]
fn a_written_correlation_id_takes_a_late_reply_for_a_newer_request() {
    let text = |id| rpc("own", &format!("count=2 timeout=900ms {id}"), "work=1500ms prefetch=1");
    assert_expectations(
        &(text("correlation-id=same") + "at 9s expect producer c replies=1 timeouts=1 late-replies=1"),
    );
    assert_expectations(&(text("") + "at 9s expect producer c replies=0 timeouts=2 late-replies=2"));
}

#[test]
fn reply_to_is_only_a_property_where_a_consumer_reads_the_queue() {
    for sender in ["producer c -> \"\" count=1", "at 0s publish \"\""] {
        assert_expectations(&format!(
            "queue q; queue back exclusive server-named; consumer s <- q reply; consumer reader <- back; \
             {sender} key=q reply-to=back; at 1s expect consumer reader acked=1"
        ));
    }
}

#[test]
fn a_client_that_cannot_listen_is_refused_in_the_brokers_words() {
    assert_expectations(
        "queue q; producer c -> \"\" key=q reply-to=nowhere timeout=1s; at 0s expect producer c published=0 refusal=\"no queue 'nowhere'\"",
    );
    assert_expectations(
        "queue q; queue mine exclusive; producer c -> \"\" key=q reply-to=mine instances=2; at 0s expect producer c published=1 refusal=RESOURCE_LOCKED",
    );
    assert_expectations(&format!(
        "queue q; at 0s publish \"\" key=q reply-to={DIRECT}; at 0s expect refusal=\"fast reply consumer does not exist\""
    ));
}

#[test]
fn only_a_durable_reply_queue_outlasts_a_restart() {
    let text = |reply_to| rpc(reply_to, "count=1 timeout=9s", "work=1s") + "at 500ms restart; ";
    for reply_to in ["own", DIRECT] {
        assert_expectations(
            &(text(reply_to)
                + "at 10s expect producer c timeouts=1 late-replies=0; at 10s expect dropped=1 reason=unroutable"),
        );
    }
    assert_expectations(&(text("kept") + "queue kept; at 10s expect producer c replies=1"));
}

#[test]
fn a_journey_joins_request_and_reply() {
    expect![[r#"
        0:00.010 c published it to the default exchange with the key "q".
        0:00.010 To q from the default exchange, by the queue's name.
        0:00.010 Delivered to s.
        0:00.110 s replied with message 1.
        0:00.110 s acked it, so it is gone from q.
        0:00.110 Message 1, the reply to message 0, went to the default exchange with that one's reply_to as its key: "amq.rabbitmq.reply-to.1".
        0:00.110 By direct reply-to, straight to the channel that asked.
        0:00.110 Delivered to c.
        0:00.120 c got the reply 120ms after it asked, and matched it to message 0 by its correlation id.
    "#]].assert_eq(&tell(&rpc(DIRECT, "count=1 round-trip=20ms", "work=100ms"), 0, SECOND));
    let pipeline = "queue first; queue q; queue back; consumer front <- first forward=\"\" forward-key=q; consumer s <- q reply work=2s; \
                    producer c -> \"\" key=first reply-to=back count=1 timeout=1500ms";
    expect![[r#"
        0:00.000 c published it to the default exchange with the key "first".
        0:00.000 To first from the default exchange, by the queue's name.
        0:00.000 Delivered to front.
        0:00.000 front published it anew as message 1, to the default exchange with the key "q".
        0:00.000 front acked it, so it is gone from first.
        0:00.000 front published it to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
        0:00.000 Delivered to s.
        0:01.500 c gave up after 1.5s with no reply. At that moment: s is working on it. It is unacked in q.
        0:02.000 s replied with message 2.
        0:02.000 s acked it, so it is gone from q.
        0:02.000 Message 2, the reply to message 1, went to the default exchange with that one's reply_to as its key: "back".
        0:02.000 To back from the default exchange, by the queue's name.
        0:02.000 Delivered to c.
        0:02.000 It came 500ms after c had given up, and was thrown away.
    "#]].assert_eq(&tell(pipeline, 0, 5 * SECOND));
}

#[test]
fn a_journey_says_why_no_reply_came() {
    let one = |server: &str, more: &str| rpc("own", "count=1 timeout=1s", server) + more;
    let cases = [
        one("start=1h", ""),
        one("fail=100%", ""),
        one("", "").replace(" reply \n", "\n"),
        one("work=500ms", "at 100ms crash producer c"),
        one("work=2s ack=auto", ""),
        rpc(DIRECT, "count=1 timeout=1s round-trip=1200ms", ""),
        rpc(DIRECT, "count=1", "start=1h"),
        rpc("own", "count=1", "work=1s")
            + "queue q2; bind amq.fanout -> q2; bind amq.fanout -> q; consumer t <- q2 reply work=2s",
        rpc("back", "count=1 timeout=1s", "work=100ms") + "queue back single-active; consumer thief <- back",
        rpc("back", "count=1 timeout=1s start=1s", "")
            + "queue back single-active; producer d -> \"\" key=q reply-to=back count=1",
    ];
    let ends = cases.iter().enumerate().map(|(case, text)| {
        let text = if text.contains("q2") { text.replace("-> \"\"", "-> amq.fanout") } else { text.clone() };
        let ends = journey(&text, if text.contains("producer d") { 2 } else { 0 }, 5 * SECOND).ends;
        ends.iter().map(|end| format!("{case} {:?}: {}\n", end.kind, end.phrase)).collect::<String>()
    });
    expect![[r#"
        0 TimedOut: c gave up after 1s with no reply. At that moment: It waits in q, first in line. The queue has no consumer.
        0 Waiting: It waits in q, first in line. The queue has no consumer.
        1 TimedOut: c gave up after 1s with no reply. At that moment: s rejected it from q. The queue has no dead-letter exchange, so it was dropped.
        1 Dropped: s rejected it from q. The queue has no dead-letter exchange, so it was dropped.
        2 TimedOut: c gave up after 1s with no reply. At that moment: s acked it, so it is gone from q. No reply had been sent.
        2 Acked: s acked it, so it is gone from q.
        3 TimedOut: c crashed or was stopped, and so waited no longer. At that moment: s is working on it. It is unacked in q.
        3 Acked: s acked it, so it is gone from q.
        3 Dropped: The reply, message 1: Dropped: nobody listens at "amq.gen-njd5uX9KfBXfRC0izkhZuQ" any more. That address was one client's own, and lasts no longer than its connection.
        4 TimedOut: c gave up after 1s with no reply. At that moment: s had it, and had not finished with it.
        4 Acked: s acks automatically, so q forgot it on sending, whatever came of the work.
        4 Discarded: The reply, message 1: It came 1s after c had given up, and was thrown away.
        5 TimedOut: c gave up after 1s with no reply. At that moment: The reply, message 1: It is on the network, on its way to c.
        5 Acked: s acked it, so it is gone from q.
        5 Discarded: The reply, message 1: It came 200ms after c had given up, and was thrown away.
        6 Waiting: It waits in q, first in line. The queue has no consumer.
        6 Waiting: c waits for a reply, with no timeout.
        7 Acked: s acked it, so it is gone from q.
        7 Acked: t acked it, so it is gone from q2.
        7 Answered: c got the reply 1s after it asked, and matched it to message 0 by its correlation id.
        7 Discarded: The reply, message 2: c already had a reply to this request, and threw the second away.
        8 TimedOut: c gave up after 1s with no reply. At that moment: The reply, message 1: thief acked it, so it is gone from back.
        8 Acked: s acked it, so it is gone from q.
        8 Acked: The reply, message 1: thief acked it, so it is gone from back.
        9 TimedOut: c gave up after 1s with no reply. At that moment: The reply, message 3: d took it from the queue and threw it away, having made no request with this correlation id.
        9 Acked: s acked it, so it is gone from q.
        9 Discarded: The reply, message 3: d took it from the queue and threw it away, having made no request with this correlation id.
    "#]].assert_eq(&ends.collect::<String>());
}

#[test]
fn the_way_back_is_drawn_only_from_the_servers_that_a_client_reaches() {
    let text = format!(
        "exchange rpc topic\nqueue prices\nqueue stock\nqueue own exclusive server-named\nbind rpc -> prices price.*\nbind rpc -> stock stock.*\n\
         producer shop -> rpc key=price.tea reply-to=own\nproducer till -> rpc key=stock.tea reply-to={DIRECT}\n\
         consumer pricer <- prices reply\nconsumer counter <- stock reply\nconsumer silent <- stock"
    );
    let diagram = Diagram::of(&play(&text, 3 * SECOND));
    let back = diagram.edges.iter().map(|edge| diagram.link(edge));
    let back: Vec<_> =
        back.filter(|link| link.kind == LinkKind::Reply || link.to.kind == NodeKind::Producer).collect();
    let names = back.iter().map(|link| (&*link.from.name, &*link.to.name));
    assert_eq!(Vec::from_iter(names), [("own", "shop"), ("pricer", "own"), ("counter", "till")]);
    let cuts =
        back.into_iter().map(|link| Edit::Disconnect { link: link.kind, from: link.from, to: link.to });
    let cut = Document::parse(text).edit(&Edit::Together(cuts.collect())).unwrap().document;
    assert_eq!(cut.text().matches("reply").count(), 2, "{}", cut.text());
}

#[test]
fn a_sound_service_has_no_findings() {
    for (reply_to, client) in
        [("own", "timeout=1s"), (DIRECT, "instances=3"), ("own", "instances=3 round-trip=5ms")]
    {
        let report = warren::lint::check(&Document::parse(rpc(reply_to, client, "prefetch=1 work=10ms")));
        assert_eq!(report.findings, [], "{reply_to} {client}");
    }
}

#[test]
fn requests_under_way_outlast_an_edit() {
    for reply_to in ["own", DIRECT] {
        let text = rpc(reply_to, "count=1 instances=3 timeout=9s", "work=1s");
        let mut run = play(&text, 500 * MILLISECOND);
        let mut document = Document::parse(text + "queue other");
        run.update(document.scenario());
        for renamed in [node(NodeKind::Producer, "c"), node(NodeKind::Queue, "own")] {
            if let Ok(edited) =
                document.edit(&Edit::Rename { to: format!("{}2", renamed.name), node: renamed })
            {
                document = edited.document;
                run.update(document.scenario());
            }
        }
        run.advance_to(5 * SECOND);
        assert_eq!(run.stats().producers["c2"].replies, 3, "{reply_to}");
    }
}

#[test]
fn clients_of_direct_reply_to_are_not_wired_to_each_other() {
    let text = rpc(DIRECT, "", "") + &format!("queue other\nproducer d -> \"\" key=other reply-to={DIRECT}");
    let edit = Edit::MoveNode { node: node(NodeKind::Producer, "d"), vhost: "far".to_owned() };
    assert_eq!(Document::parse(text).edit(&edit).unwrap().document.text().matches("vhost=far").count(), 2);
}

#[test]
fn a_direct_reply_that_3_13_both_delivers_and_returns_is_not_called_lost() {
    let text = "rabbitmq 3.13\n".to_owned() + &rpc(DIRECT, "count=1", "mandatory");
    assert_expectations(&format!(
        "{text}at 1s expect producer c replies=1; at 1s expect consumer s returned=1"
    ));
    assert!(tell(&text, 1, SECOND).contains("even when it arrives"));
    assert_eq!(warren::lint::check(&Document::parse(text)).findings, []);
}
