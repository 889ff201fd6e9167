//! Each rule on a topology that has its fault, and on a sound one that looks like it.

use expect_test::expect;
use warren::broker::MessageId;
use warren::explain::JourneyTracker;
use warren::lint::{Finding, Severity, check, rule_codes};
use warren::scenario::{Document, NodeKind};
use warren::simulation::Simulation;
use warren::time::SECOND;

use crate::support::{RETRY, history, node};

/// The rule, a scenario that it fires on, and one that it must leave alone. `;` ends a line.
const CASES: &[(&str, &str, &str)] = &[
    ("missing_exchange", "exchange dead fanout; queue q dlx=daed", "queue q dlx=amq.fanout"),
    ("missing_exchange", "queue q; policy p q dlx=dead", "queue q; policy p other dlx=dead"),
    ("missing_exchange", "exchange x alternate=spare", "exchange x alternate=x"),
    ("unbound_exchange", "exchange x topic; producer p -> x", "exchange x topic; queue q; at 5s bind x -> q"),
    ("wildcard_on_direct", "exchange x; queue q; bind x -> q a.*", "exchange x; queue q; bind x -> q a*"),
    (
        "unanswered_request",
        "queue q; consumer s <- q; producer p -> \"\" key=q reply-to=amq.rabbitmq.reply-to",
        "queue q; queue back; consumer s <- q; consumer reader <- back; producer p -> \"\" key=q reply-to=back",
    ),
    (
        "unanswered_request",
        "queue q; consumer s <- q reply work=300ms; producer p -> \"\" key=q reply-to=amq.rabbitmq.reply-to timeout=200ms",
        "queue q; consumer s <- q reply work=100ms; producer p -> \"\" key=q reply-to=amq.rabbitmq.reply-to timeout=200ms",
    ),
    (
        "shared_reply_queue",
        "queue q; queue back; consumer s <- q reply; producer p -> \"\" key=q reply-to=back instances=2 burst=2",
        "queue q; queue back exclusive server-named; consumer s <- q reply; producer p -> \"\" key=q reply-to=back instances=2 burst=2",
    ),
    (
        "duplicate_delivery",
        "queue a; queue b max-length=0 overflow=reject-publish; bind amq.fanout -> a; bind amq.fanout -> b; producer p -> amq.fanout resend=1",
        "queue b max-length=0 overflow=reject-publish; bind amq.fanout -> b; producer p -> amq.fanout resend=1",
    ),
    (
        "unroutable_key",
        "queue q; consumer s <- q reply; producer p -> \"\" key=q reply-to=back",
        "queue q; queue back; consumer s <- q reply; producer p -> \"\" key=q reply-to=back",
    ),
    ("wildcard_inside_word", "queue q; bind amq.topic -> q order#", "queue q; bind amq.topic -> q order.#"),
    ("space_in_key", "queue q; bind amq.topic -> q \"a. b \"", "queue q; bind amq.fanout -> q \"a \""),
    (
        "match_outside_headers",
        "exchange x; queue q; bind x -> q match=all headers={a=1}",
        "queue q; bind amq.match -> q match=all",
    ),
    (
        "skipped_header",
        "queue q; bind amq.match -> q headers={x-a=1}",
        "queue q; bind amq.match -> q headers={x-a=1} match=any-with-x",
    ),
    (
        "unroutable_key",
        "queue q; bind amq.topic -> q order.created; producer p -> amq.topic key=order.create",
        "queue q; bind amq.match -> q headers={a=1}; producer p -> amq.match key=[a, b] headers=[{a=1}, {a=1, b=2}]",
    ),
    (
        "unroutable_dead_letter",
        "exchange dlx; queue dead; queue q dlx=dlx; bind amq.direct -> q paid; bind dlx -> dead q",
        "exchange dlx topic; queue dead; queue q dlx=dlx; bind amq.topic -> q order.*; bind dlx -> dead order.paid",
    ),
    (
        "unroutable_dead_letter",
        "exchange dlx topic; queue dead; queue q dlx=dlx; bind amq.topic -> q order.*; bind dlx -> dead dlx.#",
        "queue dead; queue q dlx=amq.match; bind amq.match -> dead headers={a=1}",
    ),
    (
        "dropping_cycle",
        "queue a ttl=1s dlx=\"\" dlx-key=b; queue b ttl=1s dlx=\"\" dlx-key=a",
        "queue a dlx=\"\" dlx-key=b; queue b ttl=1s dlx=\"\" dlx-key=a",
    ),
    (
        "key_on_fanout",
        "exchange x fanout; queue q; bind x -> q order.*",
        "exchange x fanout; queue q; bind x -> q #",
    ),
    ("unreached_queue", "queue a; queue b; producer p -> \"\" key=a", "queue a; queue b; queue c"),
    (
        "unmatched_queue",
        "queue a; queue b; bind amq.topic -> a #; bind amq.topic -> b order.*; bind amq.topic -> b paid; producer p -> amq.topic key=order.eu.paid",
        "queue a; queue b; bind amq.topic -> a #; bind amq.topic -> b order.*; bind amq.topic -> b #.paid; producer p -> amq.topic key=order.eu.paid",
    ),
    (
        "unmatched_queue",
        "queue a; queue b; bind amq.direct -> a x; bind amq.direct -> b y; producer p -> amq.direct key=x",
        "queue a; queue b; bind amq.direct -> a x; bind amq.direct -> b y; producer p -> amq.direct key=x; consumer c <- a forward=amq.direct forward-key=y",
    ),
    ("unconsumed_queue", "queue q; producer p -> \"\" key=q", "queue q; bind amq.fanout -> q"),
    ("no_dead_letter_exchange", "queue q ttl=1s", "queue q max-length=5 overflow=reject-publish"),
    ("no_dead_letter_exchange", "queue q quorum", "queue q quorum delivery-limit=-1"),
    (
        "endless_retry",
        "queue a dlx=\"\" dlx-key=b; queue b ttl=1s dlx=\"\" dlx-key=a",
        "queue a dlx=\"\" dlx-key=b; queue b",
    ),
    (
        "endless_retry",
        "queue q dlx=amq.fanout; consumer c <- q poison=k on-fail=requeue",
        "queue q quorum; consumer c <- q poison=k on-fail=requeue",
    ),
    (
        "lookalike_names",
        "queue order-events; queue Order.event",
        "queue shard-a; queue shard-b; queue v1.11; queue v11.1; exchange shard-a",
    ),
    (
        "tied_policies",
        "queue q; policy a . ttl=1s; policy b q max-length=1",
        "queue q; policy a . ttl=1s; policy b q max-length=1 operator",
    ),
    (
        "unsuited_policy_key",
        "queue q; policy p . max-length=1 delivery-limit=3",
        "queue q; queue r quorum; policy p . delivery-limit=3",
    ),
    (
        "shadowed_policy",
        "queue q; policy a . ttl=1s; policy b q max-length=1 priority=1",
        "queue q; policy a . ttl=1s; policy b q ttl=2s priority=1",
    ),
    ("idle_policy", "queue q; policy p ^r ttl=1s", "policy p ^r ttl=1s"),
    (
        "transient_messages",
        "queue q; producer p -> \"\" key=q transient",
        "queue q quorum; producer p -> \"\" key=q transient",
    ),
    (
        "unlimited_prefetch",
        "queue q; consumer a <- q; consumer b <- q prefetch=1",
        "queue q; consumer a <- q",
    ),
    ("idle_priorities", "queue q; producer p -> \"\" key=q priority=[1, 5]", "queue q max-priority=5"),
    (
        "idle_priorities",
        "queue q max-priority=5; consumer c <- q",
        "queue q max-priority=5; consumer c <- q prefetch=1",
    ),
    ("transient_queue", "queue q transient", "queue q transient exclusive"),
    ("queue_mode", "queue q x-queue-mode=lazy", "queue q"),
    ("global_prefetch", "queue q; consumer c <- q global-prefetch=4", "queue q; consumer c <- q prefetch=4"),
    ("many_hashes", "queue q; bind amq.topic -> q #.#.a.#", "queue q; bind amq.topic -> q #.a.#"),
    ("refusal", "exchange x; producer p -> x vhost=staging", "producer p -> amq.topic vhost=staging"),
    (
        "refusal",
        "exchange e topic; queue a; bind e -> a #; user app write=^x$; producer p -> e user=app",
        "exchange e topic; queue a; bind e -> a #; user app write=^e$; producer p -> e user=app",
    ),
    (
        "refusal",
        "queue q quorum; consumer c <- q global-prefetch=5",
        "queue q quorum; consumer c <- q global-prefetch=5; at 1s expect consumer c refusal=NOT_IMPLEMENTED",
    ),
    (
        "refusal",
        "exchange x internal; producer p -> x start=1h",
        "queue q; consumer c <- q; at 1s delete queue q",
    ),
    (
        "unroutable_dead_letter",
        "exchange dlx headers; queue work ttl=1s dlx=dlx; queue dead; bind dlx -> dead headers={kind=pdf}; producer p -> \"\" key=work headers={kind=zip}",
        "exchange dlx headers; queue work ttl=1s dlx=dlx; queue dead; bind dlx -> dead match=all-with-x headers={x-first-death-reason=expired}; producer p -> \"\" key=work",
    ),
    (
        "unroutable_dead_letter",
        "exchange dlx; queue q dlx=dlx; queue dead; bind amq.topic -> q order.*; bind dlx -> dead order.paid",
        "exchange dlx; queue q dlx=dlx; queue dead; bind amq.topic -> q order.paid; bind dlx -> dead order.paid",
    ),
    (
        "leaky_alternate",
        "exchange x alternate=ae; exchange ae fanout; queue q; bind x -> q a; bind ae -> exchange x",
        "exchange x alternate=ae; exchange ae fanout; queue q; bind ae -> q",
    ),
    (
        "leaky_alternate",
        "exchange x alternate=ae; exchange ae; queue q; bind ae -> q",
        "exchange x alternate=ae; exchange ae topic; queue q; bind ae -> q #",
    ),
    (
        "expiring_queue",
        "queue jobs; queue wait ttl=60s expires=30s dlx=\"\" dlx-key=jobs; producer p -> \"\" key=wait count=3",
        "queue jobs; queue wait ttl=10s expires=30s dlx=\"\" dlx-key=jobs",
    ),
    (
        "expiring_queue",
        "queue q expires=1s; producer p -> \"\" key=q count=1; consumer c <- q start=5s",
        "queue q expires=1s; producer p -> \"\" key=q; consumer c <- q",
    ),
    (
        "ignored_setting",
        "queue d; queue q quorum dlx=\"\" dlx-key=d dlx-strategy=at-least-once",
        "queue d; queue q quorum dlx=\"\" dlx-key=d dlx-strategy=at-least-once overflow=reject-publish",
    ),
    (
        "ignored_setting",
        "queue q quorum max-length=1 overflow=reject-publish-dlx",
        "queue q max-length=1 overflow=reject-publish-dlx",
    ),
    (
        "ignored_setting",
        "queue q arguments={max-priority=5}",
        "queue q x-queue-mode=lazy x-queue-version=2 arguments={team=a}",
    ),
    ("ignored_setting", "exchange x x-alternate-exchange=amq.fanout", "exchange x alternate=amq.fanout"),
    (
        "duplicate_delivery",
        "exchange ev fanout; queue a dlx=\"\" dlx-key=wait; queue b; queue wait ttl=1s dlx=ev; bind ev -> a; bind ev -> b",
        "exchange ev fanout; exchange dlx fanout; queue a dlx=dlx; queue b; queue log; queue wait ttl=1s dlx=\"\" dlx-key=a; bind ev -> a; bind ev -> b; bind dlx -> wait; bind dlx -> log",
    ),
    (
        "duplicate_delivery",
        "queue a; queue b; bind amq.fanout -> a; bind amq.fanout -> b; shovel s queue a -> queue b to-key=x; exchange x; bind x -> a b; bind x -> b b; producer p -> x key=b",
        "queue a; queue b; bind amq.fanout -> a; bind amq.fanout -> b; producer p -> amq.fanout; consumer c <- a forward=\"\" forward-key=b",
    ),
    (
        "lost_by_consumer",
        "queue q; producer p -> \"\" key=q; consumer a <- q ack=auto; consumer b <- q ack=auto fail=100%",
        "queue q; producer p -> \"\" key=q; consumer a <- q ack=auto",
    ),
    (
        "lost_by_consumer",
        "queue q; producer p -> \"\" key=q; consumer c <- q ack=auto work=5s; at 3s crash consumer c",
        "queue q; producer p -> \"\" key=q; consumer c <- q work=5s; at 3s crash consumer c",
    ),
    (
        "held_messages",
        "queue d; queue q dlx=\"\" dlx-key=d; consumer c <- q fail=1% on-fail=hold",
        "queue q; consumer c <- q ack=never",
    ),
    (
        "borrowed_key",
        "exchange x; queue sms; queue mail; queue push; bind x -> sms sms; bind x -> push push; bind x -> mail sms",
        "exchange x; queue sms; queue sms.audit; queue push; bind x -> sms sms; bind x -> push push; bind x -> sms.audit sms",
    ),
    ("unknown_user", "user app; keep users {name=admin}", "user app"),
    (
        "doubled_backslash",
        r#"queue a.b; policy p "^a\\\\.b" max-length=1 overflow=reject-publish"#,
        r#"queue a.b; policy p "^a\\.b" ttl=1s"#,
    ),
    (
        "endless_retry",
        "exchange errors fanout; queue work; bind errors -> work; consumer c <- work fail=10% retry=errors",
        "exchange errors fanout; queue work; queue parked; bind errors -> parked; consumer c <- work fail=10% retry=errors",
    ),
    (
        "endless_retry",
        "queue a; consumer c <- a work=1s forward=\"\" forward-key=a",
        "queue a; queue b; consumer c <- a forward=\"\" forward-key=b",
    ),
    (
        "unbound_exchange",
        "exchange x topic",
        "exchange x topic; producer p -> x; keep parameters {component=shovel, name=s, value={src-exchange=x, src-uri=\"amqp://\", dest-uri=\"amqp://far.example\"}}",
    ),
    ("no_dead_letter_exchange", "queue q max-length=5", "queue q max-length=5 overflow=drop-head"),
    (
        "no_dead_letter_exchange",
        "queue q; consumer c <- q fail=1%",
        "queue q; queue parked; consumer c <- q fail=1% retry=\"\" retry-keys=parked",
    ),
    (
        "no_dead_letter_exchange",
        "queue q dlx=\"\" dlx-key=q.dead; queue q.dead; policy p ^q ttl=2s",
        "queue q dlx=\"\" dlx-key=q.dead; queue q.dead ttl=7d",
    ),
    (
        "lost_in_run",
        "queue q; bind amq.direct -> q a; producer p -> amq.direct key=a; at 1h unbind amq.direct -> q a",
        "queue q; bind amq.direct -> q a; producer p -> amq.direct key=a count=5; at 1h unbind amq.direct -> q a",
    ),
    (
        "lost_in_run",
        "queue d max-length=1 overflow=reject-publish; queue q ttl=1s dlx=\"\" dlx-key=d; producer p -> \"\" key=q",
        "queue q max-length=1 overflow=reject-publish; producer p -> \"\" key=q; at 5s purge q",
    ),
    ("queue_mode", "queue q arguments={x-queue-mode=lazy}", "queue q arguments={mode=lazy}"),
    (
        "nacked_publish",
        "queue q max-length=5 overflow=reject-publish; producer p -> \"\" key=q count=6",
        "queue q max-length=5 overflow=reject-publish; producer p -> \"\" key=q count=5",
    ),
    (
        "nacked_publish",
        "queue q quorum; policy p q max-length=1 overflow=reject-publish; producer p -> \"\" key=q rate=5/s; consumer c <- q prefetch=1 work=1s",
        "queue q max-length=1 overflow=drop-head; producer p -> \"\" key=q rate=5/s; consumer c <- q prefetch=1 work=1s",
    ),
    (
        "expired_message",
        "queue q; producer p -> \"\" key=q rate=5/s ttl=1s; consumer c <- q prefetch=1 work=1s",
        "queue q; producer p -> \"\" key=q rate=5/s ttl=1s; consumer c <- q prefetch=1 work=100ms",
    ),
    (
        "expired_message",
        "queue q; at 1s publish \"\" key=q ttl=1s",
        "queue d; queue q dlx=\"\" dlx-key=d; at 1s publish \"\" key=q ttl=1s",
    ),
    (
        "growing_queue",
        "queue q; producer p -> \"\" key=q rate=10/s; consumer c <- q prefetch=1 work=110ms",
        "queue q; producer p -> \"\" key=q rate=10/s; consumer c <- q prefetch=1 work=100ms",
    ),
    (
        "growing_queue",
        "queue q; producer p -> \"\" key=q rate=10/s burst=20; consumer c <- q work=1s",
        "queue q; producer p -> \"\" key=q rate=10/s burst=9000; consumer c <- q work=10ms",
    ),
    (
        "growing_queue",
        "queue q; producer p -> \"\" key=q rate=10/s; consumer c <- q prefetch=1 work=1s start=1min",
        "queue q; producer p -> \"\" key=q rate=10/s; consumer c <- q prefetch=1 work=90ms start=1min",
    ),
    ("unknown_rule", "queue q // accept missing_exchnage", "queue q // accept missing_exchange: meant_so"),
    ("unknown_rule", "queue q; // accept-all idle_policy, no_dlx", "queue q // accept payments here"),
    (
        "unconsumed_queue",
        "exchange r x-random; queue a; queue b; bind r -> a; bind r -> b; producer p -> r; consumer c <- a",
        "exchange r x-random; queue a; queue b; bind r -> a; bind r -> b; producer p -> r; consumer c <- a, b",
    ),
    (
        "unroutable_key",
        "exchange r x-random; queue a; bind r -> a; bind r -> exchange amq.direct; bind amq.direct -> a k; producer p -> r key=other",
        "exchange r x-random; queue a; bind r -> a; bind r -> exchange amq.direct; bind amq.direct -> a k; producer p -> r key=k",
    ),
];

pub fn document(lines: &str) -> Document {
    let document = Document::parse(lines.replace("; ", "\n"));
    assert_eq!(Simulation::checked(&document).err(), None, "{lines}");
    document
}

fn found(rule: &str, document: &Document) -> Vec<Finding> {
    check(document).findings.into_iter().filter(|finding| finding.rule == rule).collect()
}

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("; ")
}

#[test]
fn each_rule_finds_its_fault_and_raises_no_false_alarm() {
    let counts = |(rule, faulty, sound): &(&str, &str, &str)| {
        [faulty, sound].map(|text| found(rule, &document(text)).len())
    };
    assert_eq!(
        CASES
            .iter()
            .filter(|case| counts(case) != [1, 0])
            .map(|case| (case, counts(case)))
            .collect::<Vec<_>>(),
        []
    );
}

#[test]
fn each_rule_is_in_the_manual() {
    let manual = include_str!("../../../docs/checks.md");
    assert_eq!(
        rule_codes().filter(|rule| !manual.contains(&format!("`{rule}`"))).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn each_fix_removes_its_finding_and_the_broker_accepts_the_result() {
    let mut without_fix = Vec::new();
    for (rule, faulty, _) in CASES {
        match found(rule, &document(faulty)).pop().and_then(|finding| finding.fix) {
            Some(fix) => assert_eq!(found(rule, &document(&fix.text)), [], "{}", fix.text),
            None => without_fix.push(*rule),
        }
    }
    expect!["unanswered_request unanswered_request shared_reply_queue duplicate_delivery unroutable_key dropping_cycle unreached_queue unmatched_queue unmatched_queue endless_retry endless_retry lookalike_names unsuited_policy_key shadowed_policy idle_policy refusal refusal refusal unroutable_dead_letter leaky_alternate duplicate_delivery unknown_user endless_retry endless_retry lost_in_run lost_in_run nacked_publish nacked_publish growing_queue growing_queue growing_queue unknown_rule unknown_rule unroutable_key"].assert_eq(&without_fix.join(" "));
}

#[test]
fn rules_of_degree_fire_at_their_threshold() {
    let fanout = |count| repeated(count, |n| format!("queue q{n}; bind x -> q{n}")) + "; exchange x fanout";
    let chain = |count: usize| {
        repeated(count - 1, |n| format!("exchange x{n}; bind x{n} -> exchange x{}", n + 1))
            + &format!("; exchange x{}", count - 1)
    };
    let ladder = |count| repeated(count, |n| format!("queue q{n} ttl=1s dlx=\"\" dlx-key=q{}", n + 1));
    let fanout: &dyn Fn(usize) -> String = &fanout;
    let rules =
        [("wide_fanout", fanout, 20), ("long_exchange_chain", &chain, 6), ("long_retry_ladder", &ladder, 6)];
    for (rule, make, threshold) in rules {
        assert_eq!(
            [threshold - 1, threshold, threshold + 9].map(|count| found(rule, &document(&make(count))).len()),
            [0, 1, 1],
            "{rule}"
        );
    }
}

/// The severity and the number of subjects of each finding of `rule`.
fn sizes(rule: &str, text: &str) -> Vec<(Severity, usize)> {
    let report = check(&document(text));
    assert_eq!(report.unchecked, []);
    let findings = report.findings.into_iter().filter(|finding| finding.rule == rule);
    findings.map(|finding| (finding.severity, finding.subjects.len())).collect()
}

#[test]
fn one_cause_is_one_finding_with_every_subject() {
    let missing = repeated(30, |n| format!("queue q{n} dlx=gone"));
    assert_eq!(sizes("missing_exchange", &missing), [(Severity::Fault, 30)]);
    let keyed =
        repeated(9, |n| format!("queue q{n} dlx=dlx dlx-key=k{n}; queue d{n}; bind dlx -> d{n} k{n}"));
    assert_eq!(sizes("key_on_fanout", &format!("exchange dlx fanout; {keyed}")), [(Severity::Fault, 9)]);
    let retries = repeated(25, |n| {
        format!("queue q{n} dlx=\"\" dlx-key=w{n}; queue w{n} ttl=1s dlx=\"\" dlx-key=q{n}")
    });
    assert_eq!(sizes("endless_retry", &retries), [(Severity::Advice, 25)]);
    let symptoms = repeated(5, |n| format!("queue q{n} dlx=dlx dlx-key=k{n}"))
        + "; exchange dlx; queue d; bind dlx -> d #";
    assert_eq!(sizes("wildcard_on_direct", &symptoms), [(Severity::Fault, 6)]);
    assert_eq!(sizes("unroutable_dead_letter", &symptoms), []);
}

#[test]
fn a_fault_is_found_however_late_it_comes() {
    let keys = repeated(9, |n| format!("bind amq.direct -> q k{n}"))
        + "; "
        + &repeated(8, |n| format!("bind dlx -> d k{n}"));
    let tie = "queue q; policy y ^q ttl=1s; policy z ^q max-length=1";
    let producers = repeated(250, |n| format!("producer p{n} -> amq.direct key=paid"));
    for (rule, text) in [
        ("unroutable_dead_letter", format!("exchange dlx; queue d; queue q dlx=dlx; {keys}")),
        ("tied_policies", repeated(300, |n| format!("policy p{n} ^other{n} ttl=1s")) + "; " + tie),
        (
            "unroutable_key",
            format!("queue q; bind amq.direct -> q paid; {producers}; producer z -> amq.direct key=piad"),
        ),
    ] {
        assert_eq!(sizes(rule, &text), [(Severity::Fault, 1)], "{rule}");
    }
}

#[test]
fn an_exchange_that_an_export_left_out_is_no_fault() {
    let text = "exchange x alternate=ae; queue q; keep bindings {source=ae, destination=q} refused=NOT_FOUND";
    let [finding] = &found("missing_exchange", &document(text))[..] else { panic!() };
    assert_eq!(finding.severity, Severity::Risk);
    assert!(finding.consequence.to_string().contains("export_definitions"));
}

#[test]
fn what_was_not_checked_is_part_of_the_result() {
    let codes = |text: &str| {
        check(&Document::parse(text))
            .unchecked
            .into_iter()
            .map(|part| (part.code, part.lines))
            .collect::<Vec<_>>()
    };
    assert_eq!(codes("queue a\nqueue b ttl=soon"), [("mistakes", vec![2])]);
    let busy = "queue q\nconsumer c <- q\nproducer p -> \"\" key=q rate=100000/s";
    assert_eq!(codes(busy), []);
    assert_eq!(codes(&format!("{busy}\nat 1h purge q")), [("run", vec![])]);
}

#[test]
fn a_fix_that_would_do_harm_gives_way_to_one_that_does_not() {
    let fixed = |(rule, text): (&str, &str)| {
        let fix = found(rule, &document(text)).remove(0).fix;
        fix.map_or("no fix\n".to_owned(), |fix| {
            format!("{}: {}\n", fix.label, fix.text.trim().replace('\n', "; "))
        })
    };
    let cases = [
        ("key_on_fanout", "exchange ev fanout; queue a; queue b; bind ev -> a order.*; bind ev -> b"),
        (
            "unroutable_dead_letter",
            "exchange x; queue a dlx=x dlx-key=failed; queue b dlx=x dlx-key=faild; queue d; bind x -> d failed",
        ),
        (
            "unroutable_key",
            "exchange x; queue a; queue d; bind x -> d failed; producer p -> x key=failed; consumer c <- a forward=x forward-key=faild",
        ),
        ("no_dead_letter_exchange", "queue orders; policy ttl ^orders ttl=2s"),
        ("no_dead_letter_exchange", "queue orders; policy ttl . ttl=2s"),
        (
            "missing_exchange",
            "exchange orders topic; queue q dlx=orders.dl; bind orders -> q #; consumer c <- q fail=50%",
        ),
        ("no_dead_letter_exchange", "user app write=^q$; queue q ttl=1s user=app"),
        ("missing_exchange", "queue q dlx=amq.dead"),
        ("space_in_key", "queue q; bind amq.direct -> q \"paid \"; producer p -> amq.direct key=\"paid \""),
        (
            "duplicate_delivery",
            "exchange ev fanout; queue a dlx=\"\" dlx-key=w; queue b; queue w ttl=1s dlx=ev; bind ev -> a; bind ev -> b",
        ),
    ];
    expect![[r#"
        Make ev a topic exchange, with # for the bindings that have no key: exchange ev topic; queue a; queue b; bind ev -> a order.*; bind ev -> b #
        Set dlx-key=failed: exchange x; queue a dlx=x dlx-key=failed; queue b dlx=x dlx-key=failed; queue d; bind x -> d failed
        Make c publish with the key "failed": exchange x; queue a; queue d; bind x -> d failed; producer p -> x key=failed; consumer c <- a forward=x forward-key=failed
        Dead-letter to a new queue, dead.orders: queue orders dlx="" dlx-key=dead.orders; queue dead.orders; policy ttl ^orders ttl=2s
        no fix
        Declare orders.dl, with a queue: exchange orders topic; exchange orders.dl fanout; queue q dlx=orders.dl; queue orders.dl.all; bind orders -> q #; bind orders.dl -> orders.dl.all; consumer c <- q fail=50%
        no fix
        no fix
        Set key=paid, and likewise for 1 more: queue q; bind amq.direct -> q paid; producer p -> amq.direct key=paid
        Make w dead-letter straight to a: exchange ev fanout; queue a dlx="" dlx-key=w; queue b; queue w ttl=1s dlx="" dlx-key=a; bind ev -> a; bind ev -> b
    "#]].assert_eq(&cases.map(fixed).concat());
}

#[test]
fn a_fix_of_an_explanation_is_tried_too() {
    let text = "exchange x; queue a ttl=0s dlx=x dlx-key=faild; queue b ttl=0s dlx=x dlx-key=failed; queue d; \
                bind x -> d failed; at 0s publish \"\" key=a";
    let (document, queue) = (document(text), node(NodeKind::Queue, "d"));
    let history = history(document.text(), SECOND);
    let explanation = JourneyTracker::new(&history, MessageId(0)).why_not(history.simulation(), &queue);
    let labels: Vec<_> = explanation.fixes(&document).iter().map(|fix| fix.label.to_string()).collect();
    expect![[r#"Bind d to x with "faild"; Make a dead-letter with the key "failed""#]]
        .assert_eq(&labels.join("; "));
}

#[test]
fn a_fix_takes_effect_in_a_run_under_way() {
    let text = "queue q; bind amq.direct -> q a; producer p -> amq.direct key=a start=2s; at 1s unbind amq.direct -> q a";
    let (document, queue) = (document(text), node(NodeKind::Queue, "q"));
    let history = history(document.text(), 3 * SECOND);
    let explanation = JourneyTracker::new(&history, MessageId(0)).why_not(history.simulation(), &queue);
    let mut run = history.simulation().clone();
    run.update(document.edit(&explanation.fixes(&document)[0].edit).unwrap().document.scenario());
    run.advance_to(5 * SECOND);
    assert_eq!(run.stats().queues["q"].enqueued, 2);
}

#[test]
fn the_retry_example_has_no_fault() {
    let said = check(&Document::parse(RETRY)).findings.into_iter().map(|finding| {
        format!(
            "{} {}: {} {}\n",
            finding.severity.code(),
            finding.line(),
            finding.problem(),
            finding.consequence
        )
    });
    expect![[r#"
        risk 6: audit has a length limit and no dead-letter exchange. What it gives up on is dropped without a trace.
        advice 4: A rejected message goes round billing → billing.retry → billing with no limit. One that always fails is retried for ever, unless the consumer reads the count in x-death and gives up.
    "#]].assert_eq(&said.collect::<String>());
}

#[test]
fn a_nack_escapes_the_delivery_limit_on_4_3() {
    let loops = |(version, method)| {
        let text = format!(
            "rabbitmq {version}; queue q quorum; consumer c <- q poison=k on-fail=requeue fail-by={method}"
        );
        found("endless_retry", &document(&text)).len()
    };
    assert_eq!([("4.2", "nack"), ("4.3", "reject"), ("4.3", "nack")].map(loops), [0, 0, 1]);
}

#[test]
fn a_wildcard_gets_a_dot_in_place_of_another_separator() {
    for (key, meant) in
        [("order。#", "order.#"), ("*。paid", "*.paid"), ("order/#", "order.#"), ("order*", "order.*")]
    {
        let findings =
            found("wildcard_inside_word", &document(&format!("queue q; bind amq.topic -> q {key}")));
        assert_eq!(findings[0].fix.as_ref().unwrap().label.to_string(), format!("Set key={meant}"));
    }
}

#[test]
fn a_cause_says_when_its_messages_are_held_or_returned() {
    let senders = [
        (
            "queue q quorum ttl=1s dlx=x dlx-strategy=at-least-once overflow=reject-publish",
            "stays in its queue",
        ),
        ("producer p -> x mandatory", "comes back"),
    ];
    for (rule, exchange) in
        [("unbound_exchange", "exchange x"), ("missing_exchange", "exchange x alternate=no")]
    {
        for (sender, fate) in senders {
            let said = found(rule, &document(&format!("{exchange}; {sender}")))[0].consequence.to_string();
            assert!(said.contains(fate), "{said}");
        }
    }
}

#[test]
fn a_journey_blames_the_pick_of_a_random_exchange() {
    let text =
        "exchange r x-random\nqueue a\nqueue b\nbind r -> a\nbind r -> b\nproducer p -> r rate=10/s count=8";
    let run = history(text, 2 * SECOND);
    for id in 0..8 {
        let tracker = JourneyTracker::new(&run, MessageId(id));
        let answers = ["a", "b"].map(|name| tracker.why_not(run.simulation(), &node(NodeKind::Queue, name)));
        let misses: Vec<_> =
            answers.iter().filter(|answer| !answer.reached).map(|miss| miss.cause.to_string()).collect();
        assert_eq!(misses, ["a random exchange on the way picked another of its bindings"]);
    }
}

#[test]
fn a_key_is_followed_through_a_fanout_to_a_second_death() {
    let text = "exchange f fanout; exchange x; queue q dlx=f; queue next ttl=1s dlx=x; queue end; \
                bind amq.direct -> q a; bind amq.direct -> q b; bind f -> next; bind x -> end a";
    let count = |text: &str| found("unroutable_dead_letter", &document(text)).len();
    assert_eq!([count(text), count(&format!("{text}; bind x -> end b"))], [1, 0]);
}

#[test]
fn probes_take_every_pick_of_a_random_exchange_and_count_it_as_one_copy() {
    let queues = repeated(25, |n| format!("queue q{n}; bind r -> q{n}"));
    let text = format!("exchange r x-random; {queues}; producer p -> r");
    assert_eq!(sizes("unconsumed_queue", &text), [(Severity::Risk, 25)]);
    assert_eq!(sizes("wide_fanout", &text), []);
    let retry = "exchange r x-random; queue a dlx=\"\" dlx-key=w; queue b; queue w ttl=1s dlx=r; \
                 bind r -> a; bind r -> b; producer p -> r";
    assert_eq!(sizes("duplicate_delivery", retry), []);
}

#[test]
fn a_misspelt_key_is_corrected_and_not_bound() {
    for (sender, rest) in [
        ("c", "bind x -> d done; producer p -> \"\" key=a; consumer c <- a forward=x forward-key=doen"),
        ("p", "queue done; bind x -> done done; producer p -> x key=doen"),
    ] {
        let finding = found("unroutable_key", &document(&format!("exchange x; queue a; queue d; {rest}")));
        let label = finding[0].fix.as_ref().unwrap().label.to_string();
        assert_eq!(label, format!("Make {sender} publish with the key \"done\""));
    }
}

#[test]
fn the_opening_example_has_no_finding() {
    assert_eq!(check(&Document::parse(include_str!("../../../web/scenarios/shop.warren"))).findings, []);
}
