//! Comparing two topologies.

use expect_test::expect;
use warren::definitions::{Notes, export, import};
use warren::diff::Diff;
use warren::scenario::Document;

use crate::support::{RETRY, start};

fn compared(before: &str, after: &str) -> String {
    let diff = Diff::between(&start(&before.replace("; ", "\n")), &start(&after.replace("; ", "\n")));
    assert!(diff.complete);
    let changes = diff.changes.iter().map(|change| {
        let settings: String = change.details().iter().map(|detail| format!("; {detail}")).collect();
        format!("{} {}{settings}\n", change.kind.title(), change.subject)
    });
    let reroutes = diff.notable_reroutes().map(|reroute| {
        let effects: String = reroute.effects().iter().map(|effect| format!("; {effect}")).collect();
        format!("{}{effects}\n", reroute.title())
    });
    changes
        .chain(reroutes)
        .chain(diff.not_compared.iter().map(|gap| format!("Not compared: {gap}\n")))
        .collect()
}

#[test]
fn order_spelling_traffic_and_format_do_not_count() {
    let json = export(Document::parse(RETRY).scenario(), &mut Notes::default());
    assert_eq!(compared(RETRY, &import(&json).unwrap().scenario), "");
    assert_eq!(compared("queue a classic ttl=1s\nqueue b", "queue b\nqueue a x-message-ttl=1000"), "");
}

#[test]
fn a_wider_pattern_shows_the_keys_that_it_gains() {
    let after = RETRY.replace("order.*.paid", "order.#.paid").replace("max-length=20", "max-length=5");
    expect![[r#"
        Changed queue audit; x-max-length: 20 → 5; A live broker cannot take this without deleting the queue, with its messages and bindings. Declaring it again is refused with PRECONDITION_FAILED - inequivalent arg 'x-max-length' for queue 'audit' in vhost '/': received '5' but current is '20'
        Added bind orders -> billing order.#.paid
        Removed bind orders -> billing order.*.paid
        order.paid, order.any.any.paid sent to orders; now reaches billing
    "#]]
    .assert_eq(&compared(RETRY, &after));
}

#[test]
fn a_change_shows_at_the_exchanges_upstream() {
    let topology = |key| {
        format!(
            "exchange front topic\nexchange back topic\nqueue q\nbind front -> exchange back order.*\nbind back -> q {key}"
        )
    };
    expect![[r#"
        Removed bind back -> q *.eu
        Added bind back -> q *.us
        any.eu sent to back; no longer reaches q; now reaches no queue at all
        order.eu sent to front; no longer reaches q; now reaches no queue at all
        any.us sent to back; now reaches q
        order.us sent to front; now reaches q
    "#]]
    .assert_eq(&compared(&topology("*.eu"), &topology("*.us")));
}

#[test]
fn a_policy_can_reroute() {
    let before = "exchange x\nexchange spare fanout\nqueue q\nbind spare -> q";
    expect![[r#"
        Added policy p
        Changed exchange x; policy: not set → p
        "", matches-no-binding sent to x; now reaches q
    "#]]
    .assert_eq(&compared(before, &format!("{before}\npolicy p ^x$ alternate=spare")));
}

#[test]
fn headers_are_tried_too() {
    let topology =
        |mode| format!("exchange x headers\nqueue q\nbind x -> q match={mode} headers={{a=1, b=2}}");
    expect![[r#"
        Added bind x -> q {a=1, b=2, x-match=all}
        Removed bind x -> q {a=1, b=2, x-match=any}
        "" {a=1}, "" {b=2} sent to x; no longer reaches q; now reaches no queue at all
    "#]]
    .assert_eq(&compared(&topology("any"), &topology("all")));
}

/// Compares the texts with `old` and with `new` in place of `@`.
fn edited(cases: &[(&str, &str, &str)]) -> String {
    let results =
        cases.iter().map(|(text, old, new)| compared(&text.replace('@', old), &text.replace('@', new)));
    results.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_message_is_followed_to_its_end() {
    let cases = [
        (
            "exchange dlx; queue work dlx=dlx; queue dead; bind dlx -> dead dead; policy p ^work$ dlx-key=@",
            "dead",
            "daed",
        ),
        (
            "exchange t topic; exchange h headers; queue pdf; bind t -> exchange h @; bind h -> pdf headers={format=pdf}",
            "report.*",
            "reports.*",
        ),
        ("queue a; @", "queue b", ""),
        ("queue a; @", "", "queue b"),
        (
            "exchange x alternate=y; exchange y topic; exchange z; queue q; bind y -> q a.*; @",
            "",
            "bind x -> exchange z a.b",
        ),
        ("exchange x topic; queue q vhost=b; shovel s exchange x -> queue q to-vhost=b key=@", "a.#", "a.*"),
        (
            "exchange x vhost=a; exchange x; queue q; bind x -> q k; upstream far <- a; @",
            "policy f ^x$ upstream=far",
            "",
        ),
        ("exchange x fanout; queue q server-named; queue a; bind x -> a; @", "bind x -> q", ""),
        (
            "exchange h headers; queue work dlx=h; queue late; bind h -> late match=all-with-x headers={x-first-death-reason=@}",
            "expired",
            "maxlen",
        ),
    ];
    expect![[r#"
        Changed policy p; dead-letter-routing-key: dead → daed
        work sent to the default exchange, then dead-lettered by work; no longer reaches dead; now reaches no queue at all

        Removed bind t -> exchange h report.*
        Added bind t -> exchange h reports.*
        report.any {format=pdf} sent to t; no longer reaches pdf; now reaches no queue at all
        reports.any {format=pdf} sent to t; now reaches pdf

        Removed queue b
        b sent to the default exchange; no longer reaches b; now reaches no queue at all

        Added queue b

        Added bind x -> exchange z a.b
        a.b sent to x; no longer reaches q; now reaches no queue at all

        Changed parameter shovel s; src-exchange-key: a.# → a.*
        a, a.any.any sent to x; no longer reaches b/q; now reaches no queue at all

        Removed policy f
        Changed exchange x; policy: f → not set
        k sent to x vhost=a; no longer reaches "//q"; now reaches no queue at all

        "", matches-no-binding sent to x; no longer reaches q
        Not compared: The settings of exclusive and server-named queues, which belong to a connection: q

        Removed bind h -> late {x-first-death-reason=expired, x-match=all-with-x}
        Added bind h -> late {x-first-death-reason=maxlen, x-match=all-with-x}
        work sent to the default exchange, then dead-lettered by work; no longer reaches late; now reaches no queue at all
        work sent to the default exchange, then dead-lettered by work; now reaches late
    "#]].assert_eq(&edited(&cases));
}

#[test]
fn says_what_a_live_broker_cannot_take() {
    let cases = [
        ("queue q ttl=@", "1s", "2s"),
        ("queue q; policy p ^q$ ttl=@", "1s", "2s"),
        ("queue q @", "classic", "quorum"),
        ("queue q x-team=@", "a", "b"),
        ("exchange x @; queue q; bind x -> q k", "", "internal"),
    ];
    expect![[r#"
        Changed queue q; x-message-ttl: 1000 → 2000; A live broker cannot take this without deleting the queue, with its messages and bindings. Declaring it again is refused with PRECONDITION_FAILED - inequivalent arg 'x-message-ttl' for queue 'q' in vhost '/': received '2000' but current is '1000'

        Changed policy p; message-ttl: 1000 → 2000

        Changed queue q; x-queue-type: classic → quorum; A live broker cannot take this without deleting the queue, with its messages and bindings. Declaring it again is refused with PRECONDITION_FAILED - inequivalent arg 'x-queue-type' for queue 'q' in vhost '/': received 'quorum' but current is 'classic'

        Changed queue q; x-team: a → b; A live broker cannot take this without deleting the queue, with its messages and bindings. Declaring it again does not change its settings.

        Changed exchange x; internal: false → true; A live broker cannot take this without deleting the exchange, with its bindings. Declaring it again is refused with PRECONDITION_FAILED - inequivalent arg 'internal' for exchange 'x' in vhost '/': received 'true' but current is 'false'
        k sent to x; no longer reaches q; is now refused with ACCESS_REFUSED - cannot publish to internal exchange 'x' in vhost '/'
    "#]].assert_eq(&edited(&cases));
}

#[test]
fn says_what_was_not_compared() {
    let cases =
        [("user app write=@", "a", "b"), ("queue q; consumer c <- q forward=amq.topic; @", "", "queue r")];
    expect![[r#"
        Changed permission app; write: a → b
        Not compared: Who may publish or consume. Messages were sent with every permission, whatever these now allow: permission app

        Added queue r
        Not compared: Where messages go once a consumer has republished them: c
    "#]].assert_eq(&edited(&cases));
}

#[test]
fn a_change_among_many_bindings_is_found_whole() {
    let estate = |word: &str| {
        let service = |n| {
            format!(
                "queue q{n} dlx=dead\nqueue d{n}\nbind events -> q{n} s{n}.{word}.#\nbind dead -> d{n} s{n}.{word}.*\n"
            )
        };
        start(&format!(
            "exchange events topic\nexchange dead topic\n{}",
            (0..1_500).map(service).collect::<String>()
        ))
    };
    let diff = Diff::between(&estate("a"), &estate("b"));
    assert!(diff.complete);
    let from_events = diff.reroutes.iter().filter(|reroute| reroute.exchange == "events");
    assert_eq!((diff.changes.len(), from_events.count()), (6_000, 3_000));
}

#[test]
fn a_random_exchange_has_no_fixed_route() {
    let two = "exchange r x-random; queue a; queue b; queue c; bind r -> a; bind r -> b";
    let effects = |after: &str| {
        let report = compared(two, after);
        report.lines().last().unwrap().split_once("sent to r; ").map(|(_, effects)| effects.to_owned())
    };
    let only_c = "now reaches c only if a random exchange picks that way";
    assert_eq!(effects(&format!("{two}; bind r -> c")).unwrap(), only_c);
    assert_eq!(effects(&two.replace("x-random", "fanout")).unwrap(), "now reaches a, b");
    assert_eq!(effects(&two.replace("; bind r -> b", "")).unwrap(), "now reaches a; no longer reaches b");
    assert_eq!(effects(&two.replace("bind r -> a; bind r -> b", "bind r -> b; bind r -> a; queue d")), None);
}

#[test]
fn queue_federation_is_said_not_to_be_followed() {
    let before = "queue jobs; queue jobs vhost=eu; upstream home <- / vhost=eu";
    let report = compared(before, &format!("{before}; policy pull ^jobs$ upstream=home vhost=eu"));
    assert!(report.contains("Not compared: What federation moves into a queue"), "{report}");
}
