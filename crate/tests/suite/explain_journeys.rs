//! Journeys, as indented text.

use expect_test::expect;
use warren::broker::MessageId;
use warren::explain::{Journey, JourneyTracker, RecentMessages, StepKind};
use warren::scenario::{Document, NodeKind};
use warren::time::{HOUR, Micros, SECOND, clock};

use crate::support::{RETRY, history, node};

pub fn journey(text: &str, message: u64, until: Micros) -> Journey {
    JourneyTracker::new(&history(&text.replace("; ", "\n"), until), MessageId(message)).journey().unwrap()
}

pub fn tell(text: &str, message: u64, until: Micros) -> String {
    let steps = journey(text, message, until).steps;
    steps
        .iter()
        .map(|step| format!("{}{} {}\n", "  ".repeat(step.depth), clock(step.at), step.phrase))
        .collect()
}

#[test]
fn copies_make_a_tree_and_deaths_are_recorded() {
    let text = RETRY.replace("fail=10%", "fail=100%");
    expect![[r#"
        0:00.000 shop published it to orders with the key "order.eu.paid".
          0:00.000 To audit from orders, by the binding "order.#".
          0:04.000 Newer messages pushed it out of audit, which holds at most 20 ready. The queue has no dead-letter exchange, so it was dropped.
          0:00.000 To billing from orders, by the binding "order.*.paid".
          0:00.000 Delivered to biller.
          0:00.100 biller rejected it from billing. Dead-lettered to the default exchange with the key "billing.retry".
          0:00.100 To billing.retry from the default exchange, by the queue's name.
          0:10.100 It expired in billing.retry, whose TTL is 10s. Dead-lettered to the default exchange with the key "billing".
          0:10.100 To billing from the default exchange, by the queue's name.
          0:10.100 Delivered to biller.
          0:10.200 biller rejected it from billing. Dead-lettered to the default exchange with the key "billing.retry".
          0:10.200 To billing.retry from the default exchange, by the queue's name.
          0:10.200 It waits in billing.retry, with 26 ahead of it, and expires at 0:20.200.
    "#]].assert_eq(&tell(&text, 0, 15 * SECOND));
    let deaths = &journey(&text, 0, 15 * SECOND).latest.deaths;
    assert_eq!(
        Vec::from_iter(deaths.iter().map(|death| (&*death.queue, death.count))),
        [("billing", 2), ("billing.retry", 1)]
    );
}

#[test]
fn says_where_a_message_is_now() {
    let busy = "queue q; producer p -> \"\" key=q burst=4 count=4; consumer c <- q prefetch=2 work=1min";
    let stale = "queue q; producer p -> \"\" key=q ttl=[1min, 1s] burst=2 count=2";
    let silent = "queue q; producer p -> \"\" key=q; consumer c <- q fail=100% on-fail=hold";
    let cases = [(busy, 0), (busy, 1), (busy, 3), (stale, 0), (stale, 1), (silent, 0)];
    let said =
        cases.map(|(text, message)| format!("{}\n", journey(text, message, 2 * SECOND).ends[0].phrase));
    expect![[r#"
        c is working on it. It is unacked in q.
        c holds it, with 1 to do first. It is unacked in q.
        It waits in q, with 1 ahead of it.
        It waits in q, first in line, and expires at 1:00.000.
        It waits in q, with 1 ahead of it. Its TTL ran out at 0:01.000, but only the head of a queue expires.
        c failed it and never answered, so it stays unacked in q until the connection closes.
    "#]]
    .assert_eq(&said.concat());
}

#[test]
fn tells_each_way_of_going_nowhere() {
    let texts = [
        "exchange x alternate=y; exchange y headers; queue q; bind y -> q headers={a=1}; producer p -> x key=a mandatory",
        "exchange x; producer p -> x key=a",
        "exchange x internal; producer p -> x",
        "queue q; producer p -> \"\" key=q headers={CC=a}",
        "exchange x topic; queue q; bind x -> q #; bind x -> q *; producer p -> x key=a; consumer c <- q ack=auto",
        "queue q; producer p -> \"\" key=q count=1; consumer c <- q work=1s; at 500ms crash consumer c",
    ];
    expect![[r##"
        0:00.000 p published it to x with the key "a".
        0:00.000 To y from x, its alternate, since no binding matched.
        0:00.000 No binding of y matches its headers.
        0:00.000 Returned to its publisher: x routed it to no queue, and it is mandatory.

        0:00.000 p published it to x with the key "a".
        0:00.000 Nothing is bound to x.
        0:00.000 Dropped: x routed it to no queue. It is not mandatory, so nobody was told.

        0:00.000 p published it to x with the key "".
        0:00.000 Refused. An internal exchange takes messages from other exchanges only. RabbitMQ closed the channel with ACCESS_REFUSED - cannot publish to internal exchange 'x' in vhost '/'

        0:00.000 p published it to the default exchange with the key "q".
        0:00.000 Refused. The broker does not accept one of its settings. RabbitMQ closed the channel with PRECONDITION_FAILED - invalid message: {unacceptable_type_in_header,"CC",longstr}

        0:00.000 p published it to x with the key "a".
          0:00.000 Also to q, by the binding "#", but one copy is all that it gets.
          0:00.000 To q from x, by the binding "*".
          0:00.000 Delivered to c.
          0:00.000 c acks automatically, so q forgot it on sending, whatever came of the work.

        0:00.000 p published it to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
        0:00.000 Delivered to c.
        0:00.500 c lost its connection, so it went back to q.
        0:02.500 Redelivered to c.
        0:03.500 c acked it, so it is gone from q.
    "##]].assert_eq(&texts.map(|text| tell(text, 0, 5 * SECOND)).join("\n"));
}

#[test]
fn follows_a_message_through_the_rest_of_the_broker() {
    let texts = [
        "queue q ttl=3s; at 0s publish \"\" key=q ttl=1s",
        "queue q quorum delivery-limit=1; at 0s publish \"\" key=q; consumer c <- q work=1s fail=100% on-fail=requeue",
        "queue q; queue r transient; exchange x fanout; bind x -> q; bind x -> r; at 0s publish x transient; at 1s restart",
        "queue q; at 0s publish \"\" key=q; at 1s delete queue q",
        "exchange x; user app write=\"\"; producer p -> x user=app",
        "exchange x vhost=a; exchange x; queue q; bind x -> q k; upstream far <- a; policy f ^x$ upstream=far; at 0s publish x key=k vhost=a",
        "queue q; queue r vhost=a; shovel mover queue q -> queue r to-vhost=a; at 0s publish \"\" key=q",
        "queue s stream; at 1s publish \"\" key=s; consumer c <- s prefetch=1 work=1s",
        "exchange x x-delayed-message delayed-type=direct; queue q; bind x -> q; at 0s publish x headers={x-delay=2000}",
        "queue q quorum ttl=1s dlx=none dlx-strategy=at-least-once overflow=reject-publish; at 0s publish \"\" key=q",
    ];
    expect![[r#"
        0:00.000 Published to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
        0:01.000 Its own TTL of 1s ran out in q. The queue has no dead-letter exchange, so it was dropped.

        0:00.000 Published to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
        0:00.000 Delivered to c.
        0:01.000 c gave it back to q.
        0:01.000 Redelivered to c.
        0:02.000 It came back to q more often than the delivery limit of 1. The queue has no dead-letter exchange, so it was dropped.

        0:00.000 Published to x with the key "".
          0:00.000 To q from x, which copies it whatever the key.
          0:01.000 Lost in a restart: q is durable, but the message is not persistent.
          0:00.000 To r from x, which copies it whatever the key.
          0:01.000 Lost in a restart: r is not durable.

        0:00.000 Published to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
        0:01.000 Dropped: q was deleted, with all that it held.

        0:00.000 p published it to x with the key "".
        0:00.000 Refused. The user's permissions do not cover this name. RabbitMQ closed the channel with ACCESS_REFUSED - write access to exchange 'x' in vhost '/' refused for user 'app'

        0:00.000 Published to x with the key "k".
        0:00.000 far passed it on to x in the vhost "/".
        0:00.000 To q from x, by the binding "k".
        0:00.000 It waits in q, first in line. The queue has no consumer.

        0:00.000 Published to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
          0:00.000 Delivered to mover.
          0:00.000 mover acked it, so it is gone from q.
          0:00.000 mover passed it on to the default exchange in the vhost "a".
          0:00.000 To r from the default exchange, by the queue's name.
          0:00.000 It waits in r, first in line. The queue has no consumer.

        0:01.000 Published to the default exchange with the key "s".
        0:01.000 To s from the default exchange, by the queue's name.
          0:01.000 s keeps it, since reading a stream removes nothing.
          0:01.000 Delivered to c.
          0:02.000 c acked it, so it is gone from s.

        0:00.000 Published to x with the key "".
        0:02.000 Its delay in x was over.
        0:02.000 To q from x, by the binding "".
        0:02.000 It waits in q, first in line. The queue has no consumer.

        0:00.000 Published to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
        0:01.000 It expired in q, whose TTL is 1s. The queue keeps the dead letter until it can hand it over.
        0:01.000 q keeps it as a dead letter that it cannot hand over, since the dead-letter exchange none does not exist.
    "#]].assert_eq(&texts.map(|text| tell(text, 0, 5 * SECOND)).join("\n"));
}

#[test]
fn republished_messages_link_both_ways() {
    for ack in ["manual", "auto"] {
        let text = format!(
            "queue q; queue r; at 0s publish \"\" key=q; consumer c <- q work=1s ack={ack} forward=\"\" forward-key=r"
        );
        let (first, second) = (journey(&text, 0, 2 * SECOND), journey(&text, 1, 2 * SECOND));
        assert_eq!((first.children, second.parent), (vec![MessageId(1)], Some(MessageId(0))));
        assert!(first.steps.iter().any(|step| (step.kind, step.at) == (StepKind::Republished, SECOND)));
    }
}

#[test]
fn a_broken_retry_says_why_the_message_did_not_come_back() {
    let text = "exchange x\nqueue work dlx=\"\" dlx-key=wait\nqueue wait ttl=1s dlx=x\nbind x -> work job\n\
        at 0s publish x key=job\nconsumer c <- work fail=100%";
    let history = history(text, 2 * SECOND);
    let tracker = JourneyTracker::new(&history, MessageId(0));
    let explanation =
        tracker.why_not(history.simulation(), &tracker.nearest_miss(history.simulation()).unwrap());
    let fixes = explanation.fixes(&warren::scenario::Document::parse(text));
    expect![[r#"
        As a dead letter of wait, it misses work: the key is "wait", and the binding wants "job".
        > Bind work to x with "wait"
        > Make wait dead-letter with the key "job""#]]
    .assert_eq(
        &fixes.iter().fold(explanation.sentence.to_string(), |said, fix| format!("{said}\n> {}", fix.label)),
    );
}

#[test]
fn a_loop_keeps_its_first_rounds_and_its_last() {
    let text = "queue q; producer p -> \"\" key=q count=1; consumer c <- q work=1s fail=100% on-fail=requeue";
    expect![[r#"
        0:00.000 p published it to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
        0:00.000 Delivered to c.
        0:01.000 c gave it back to q.
        0:01.000 Redelivered to c.
        0:02.000 c gave it back to q.
        0:02.000 Redelivered to c.
        0:03.000 c gave it back to q.
        0:03.000 3597 more rounds are left out here.
        1:00:00.000 Redelivered to c.
        1:00:00.000 c is working on it. It is unacked in q.
    "#]]
    .assert_eq(&tell(text, 0, HOUR));
}

#[test]
fn a_loop_that_leaves_copies_behind_counts_them_all() {
    let text = "exchange x fanout; queue q dlx=x; queue log; bind x -> q; bind x -> log; producer p -> x count=1; \
        consumer c <- q work=1s fail=100%";
    let journey = journey(text, 0, HOUR);
    assert!(journey.steps.len() < 40, "{}", journey.steps.len());
    let ends = journey.ends.iter().map(|end| (end.kind, end.copies));
    assert_eq!(ends.collect::<Vec<_>>(), [(StepKind::Waiting, 3_601), (StepKind::Unacked, 1)]);
}

#[test]
fn a_tracker_follows_time_both_ways_and_edits() {
    let text = "exchange x\nqueue q\nproducer p -> x key=a start=1s";
    let (mut history, queue) = (history(text, 0), node(NodeKind::Queue, "q"));
    assert_eq!(JourneyTracker::new(&history, MessageId(0)).journey(), None);
    let mut tracker = JourneyTracker::begin(&history, MessageId(0));
    assert!(tracker.update(&history, 2 * SECOND, usize::MAX));
    assert!(tracker.journey().is_some(), "it looks ahead");

    history.advance_to(3 * SECOND);
    history.update(Document::parse(format!("{text}\nqueue late\nbind x -> q a")).scenario().into());
    tracker.update(&history, 0, usize::MAX);
    assert_eq!(tracker.why_not(history.simulation(), &queue).cause.code(), "bound_late");
    assert_eq!(
        tracker.why_not(history.simulation(), &node(NodeKind::Queue, "late")).cause.code(),
        "declared_late"
    );

    history.seek(0);
    tracker.update(&history, 0, usize::MAX);
    assert_eq!(tracker.journey(), None);
}

#[test]
fn recent_messages_are_the_latest() {
    let mut history =
        history("queue q\nproducer p -> \"\" key=[q, none] rate=100/s\nconsumer c <- q", SECOND);
    let mut recent = RecentMessages::new(&history, 2);
    for (time, last) in [(2 * SECOND, 200), (100 * SECOND, 10_000), (SECOND, 100)] {
        history.seek(time);
        recent.update(&history);
        let listed = recent.messages.iter().map(|listed| (listed.message.0, listed.state().0));
        assert_eq!(listed.collect::<Vec<_>>(), [(last - 1, StepKind::Dropped), (last, StepKind::Acked)]);
    }
}

#[test]
fn names_what_took_a_message_that_no_consumer_finished() {
    let one = "at 0s publish \"\" key=q";
    let held = "queue q quorum ttl=1s dlx=x dlx-strategy=at-least-once overflow=reject-publish; exchange x; at 0s publish \"\" key=q count=40";
    let cases = [
        (format!("queue jobs; queue q ttl=60s expires=3s dlx=\"\" dlx-key=jobs; {one}"), 0),
        (format!("queue q auto-delete; {one}; consumer c <- q work=1min; at 1s crash consumer c"), 0),
        (format!("queue q exclusive; {one}; consumer c <- q work=1min; at 1s crash consumer c"), 0),
        (format!("queue q; {one}; consumer c <- q ack=auto work=1s fail=100%"), 0),
        (format!("queue q; {one} count=3; consumer c <- q ack=auto work=1min; at 1s crash consumer c"), 2),
        (held.to_owned(), 0),
        (held.to_owned(), 39),
    ];
    let said = cases.map(|(text, message)| {
        let ends = journey(&text, message, 5 * SECOND).ends;
        ends.iter().map(|end| format!("{:?}: {}\n", end.kind, end.phrase)).collect::<String>()
    });
    expect![[r#"
        Dropped: Dropped: q has expires=3s and went unused that long, so RabbitMQ deleted it with all that it held. Publishing does not count as use, and a deleted queue dead-letters nothing.
        Dropped: Dropped: q is auto-delete and lost its last consumer, so RabbitMQ deleted it with all that it held.
        Dropped: Dropped: q is exclusive and its connection closed, so RabbitMQ deleted it with all that it held.
        Lost: Lost: c failed on it. It had been acked automatically, so q cannot deliver it again or dead-letter it.
        Lost: Lost: c crashed before finishing it. It had been acked automatically, so q cannot deliver it again.
        Waiting: q keeps it as a dead letter that it cannot hand over, since x routes the key "q" to no queue.
        Waiting: It expired in q, whose TTL is 1s. q keeps it behind 39 dead letters that it cannot hand over, since x routes the key "q" to no queue.
    "#]].assert_eq(&said.concat());
}

#[test]
fn what_an_auto_ack_consumer_fails_on_counts_as_lost() {
    let text = "queue q\nproducer p -> \"\" key=q count=20 rate=10/s\nconsumer a <- q ack=auto\nconsumer b <- q ack=auto fail=100%";
    let history = history(text, HOUR);
    let stats = history.simulation().stats();
    assert_eq!([stats.acked, stats.lost, stats.dropped], [20, 10, 0]);
    let recent = RecentMessages::new(&history, 20);
    assert_eq!(recent.messages.iter().filter(|message| message.state().0 == StepKind::Lost).count(), 10);
    assert_eq!(warren::explain::latest_loss(&history, &node(NodeKind::Consumer, "b")), Some(MessageId(19)));
}

/// The recorded cases named `republished-dead-letter` show what the broker does with these headers.
#[test]
fn a_republished_dead_letter_keeps_its_death_headers() {
    for how in ["forward=\"\" forward-key=r", "fail=100% retry=\"\" retry-keys=r"] {
        let text = format!(
            "queue q ttl=1s dlx=\"\" dlx-key=dead; queue dead; queue r; at 0s publish \"\" key=q; consumer c <- dead {how}"
        );
        let [dead, republished] =
            [0, 1].map(|message| journey(&text, message, 5 * SECOND).latest.headers_with_deaths());
        for name in ["x-death", "x-first-death-queue", "x-last-death-reason"] {
            assert!(dead.get(name).is_some() && republished.get(name) == dead.get(name), "{name}");
        }
    }
}

#[test]
fn a_journey_on_4_3_tells_of_nacks_and_priorities() {
    let text = "rabbitmq 4.3; queue q quorum; at 0s publish \"\" key=q priority=[9, 1, 9] count=3; \
        consumer c <- q prefetch=1 work=1s fail=100% on-fail=requeue fail-by=nack";
    let looping = tell(text, 0, SECOND);
    assert!(looping.contains("with basic.nack, which does not use up the delivery limit"), "{looping}");
    assert!(looping.contains("Redelivered to c, with x-acquired-count 1."), "{looping}");
    assert!(tell(text, 1, SECOND).contains("with 1 ahead of it, as higher priorities go first"));
    assert!(tell(&text.replace("4.3", "4.2"), 0, SECOND).contains("Redelivered to c."));
}

#[test]
fn a_consumer_timeout_is_told_as_each_version_has_it() {
    let hung = "queue q quorum consumer-timeout=5s; at 0s publish \"\" key=q; consumer c <- q ack=never";
    expect![[r#"
        0:00.000 Published to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
        0:00.000 Delivered to c.
        0:05.000 c left it unacked for 5s, the consumer timeout. q took it back and cancelled the consumer.
        0:05.000 It waits in q, first in line.
    "#]]
    .assert_eq(&tell(&format!("rabbitmq 4.3; {hung}"), 0, 5 * SECOND));
    expect![[r#"
        0:00.000 Published to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
        0:00.000 Delivered to c.
        1:00.000 c left it unacked for more than 5s, the consumer timeout. The broker closed the channel, and q took it back.
        1:00.000 It waits in q, first in line. The queue has no consumer.
    "#]].assert_eq(&tell(&format!("rabbitmq 4.2; {hung}"), 0, 61 * SECOND));
}

#[test]
fn a_delayed_retry_says_how_long_it_waits() {
    let text = "rabbitmq 4.3; queue q quorum delayed-retry=all delayed-retry-min=5s delayed-retry-max=1min; \
        at 0s publish \"\" key=q; consumer c <- q work=1s fail=100% on-fail=requeue";
    expect![[r#"
        0:00.000 Published to the default exchange with the key "q".
        0:00.000 To q from the default exchange, by the queue's name.
        0:00.000 Delivered to c.
        0:01.000 c gave it back to q.
        0:01.000 Delayed retry: q held it back for 5s.
        0:06.000 Redelivered to c, with x-acquired-count 1.
        0:07.000 c gave it back to q.
        0:07.000 Delayed retry: q held it back for 10s.
        0:07.000 q holds it back until 0:17.000, and only then delivers it again.
    "#]]
    .assert_eq(&tell(text, 0, 8 * SECOND));
}

#[test]
fn a_recent_history_exchange_replays_a_message_along_a_new_binding() {
    let text = "exchange h x-recent-history; queue q; at 0s publish h key=k; at 1s bind h -> q";
    expect![[r#"
        0:00.000 Published to h with the key "k".
        0:00.000 Nothing is bound to h.
        0:00.000 Dropped: h routed it to no queue. It is not mandatory, so nobody was told.
        0:01.000 h sent it from its history along a new binding.
        0:01.000 To q from h, by the binding "".
        0:01.000 It waits in q, first in line. The queue has no consumer.
    "#]]
    .assert_eq(&tell(text, 0, 2 * SECOND));
}
