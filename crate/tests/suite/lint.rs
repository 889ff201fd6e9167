//! Each rule on a topology that has its fault, and on a sound one that looks like it.

use expect_test::expect;
use warren::lint::{Finding, MOST_PER_RULE, Severity, check};
use warren::scenario::Document;
use warren::simulation::Simulation;

use crate::support::RETRY;

/// The rule, a scenario that it fires on, and one that it must leave alone. `;` ends a line.
const CASES: &[(&str, &str, &str)] = &[
    ("missing_exchange", "exchange dead fanout; queue q dlx=daed", "queue q dlx=amq.fanout"),
    ("missing_exchange", "queue q; policy p q dlx=dead", "queue q; policy p other dlx=dead"),
    ("missing_exchange", "exchange x alternate=spare", "exchange x alternate=x"),
    (
        "missing_exchange",
        "exchange x; producer p -> x vhost=staging",
        "producer p -> amq.topic vhost=staging",
    ),
    ("unbound_exchange", "exchange x topic; producer p -> x", "exchange x topic; queue q; at 5s bind x -> q"),
    ("wildcard_on_direct", "exchange x; queue q; bind x -> q a.*", "exchange x; queue q; bind x -> q a*"),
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
];

fn document(lines: &str) -> Document {
    let document = Document::parse(lines.replace("; ", "\n"));
    assert_eq!(Simulation::checked(&document).err(), None, "{lines}");
    document
}

fn found(rule: &str, document: &Document) -> Vec<Finding> {
    check(document.scenario()).into_iter().filter(|finding| finding.rule == rule).collect()
}

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect::<Vec<_>>().join("; ")
}

#[test]
fn each_rule_finds_its_fault_and_raises_no_false_alarm() {
    for (rule, faulty, sound) in CASES {
        assert_eq!(found(rule, &document(faulty)).len(), 1, "{rule} on {faulty}");
        assert_eq!(found(rule, &document(sound)), [], "{rule} on {sound}");
    }
}

#[test]
fn each_fix_removes_its_finding_and_the_broker_accepts_the_result() {
    let mut without_fix = Vec::new();
    for (rule, faulty, _) in CASES {
        let before = document(faulty);
        let Some(fix) = found(rule, &before).remove(0).fix else {
            without_fix.push(*rule);
            continue;
        };
        let after = fix.edits.iter().fold(before, |document, edit| document.edit(edit).unwrap().document);
        assert_eq!(found(rule, &document(after.text())), [], "{}", after.text());
    }
    expect!["missing_exchange dropping_cycle unreached_queue unmatched_queue unmatched_queue endless_retry lookalike_names unsuited_policy_key shadowed_policy idle_policy"].assert_eq(&without_fix.join(" "));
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

#[test]
fn many_alike_findings_are_counted_and_the_most_severe_are_kept() {
    let text = repeated(100, |n| format!("queue q{n} quorum")) + "; queue last ttl=1s";
    let findings = check(document(&text).scenario());
    assert_eq!(
        (findings.len(), findings[0].severity, findings[0].line),
        (MOST_PER_RULE, Severity::Risk, 101)
    );
    assert_eq!(findings.iter().map(|finding| 1 + finding.more).sum::<usize>(), 101);
}

#[test]
fn the_retry_example_has_no_fault() {
    let said = check(Document::parse(RETRY).scenario()).into_iter().map(|finding| {
        format!("{} {}: {} {}\n", finding.severity.code(), finding.line, finding.problem, finding.consequence)
    });
    expect![[r#"
        risk 6: audit has a length limit and no dead-letter exchange. What it gives up on is dropped without a trace.
        advice 4: A rejected message goes round billing → billing.retry → billing with no limit. One that always fails is retried for ever, unless the consumer reads the count in x-death and gives up.
    "#]].assert_eq(&said.collect::<String>());
}
