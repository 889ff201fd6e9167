//! The upgrade report names each difference between versions, and its fixes do what it says.

use expect_test::expect;
use proptest::prelude::*;
use serde_json::json;
use warren::broker::Version::{self, V3_13, V4_2, V4_3};
use warren::cli::Status;
use warren::lint;
use warren::scenario::{Document, Metric, Scenario};
use warren::simulation::Simulation;
use warren::time::MINUTE;
use warren::upgrade::{Effect, Report};

use crate::cli::{as_json, with_files};
use crate::scenarios::{any_scenario, any_text};
use crate::support::seeded;

/// Statements are parted by `; `.
fn document(from: Version, text: &str) -> Document {
    Document::parse(text.replace("; ", "\n")).on_version(from)
}

/// What a user could see of a run, worked out without the report: each node's counts and waiting keys, at several times.
fn seen(scenario: &Scenario, version: Version) -> Vec<String> {
    let mut run = Simulation::new(Scenario { version, ..scenario.clone() });
    let mut seen = Vec::new();
    for time in [MINUTE / 20, MINUTE / 4, MINUTE] {
        run.advance_within(time, 50_000);
        for (node, _) in scenario.nodes() {
            let counts: Vec<_> = Metric::ALL.iter().map(|metric| run.count(Some(node), *metric)).collect();
            let waiting =
                run.find_queue(node).into_iter().flat_map(|id| run.broker().queue(id).ready_messages());
            let keys: Vec<_> = waiting.map(|entry| &*entry.content.routing_key).collect();
            seen.push(format!("{} {counts:?} {keys:?}", node.name));
        }
    }
    seen
}

const POISON: &str = "exchange x fanout; bind x -> q; producer p -> x key=[bad, good, good] count=3; consumer c <- q prefetch=1 work=1s poison=bad";
const RANKED: &str = "queue q quorum; exchange x fanout; bind x -> q; producer p -> x key=[a, b, c] priority=[1, 3, 9] count=9";

/// The versions, a scenario whose run differs between them, the difference, and whether the fixes make the runs alike.
fn rows() -> Vec<(Version, Version, String, &'static str, bool)> {
    let poison = |settings: &str, queue: &str| format!("{POISON} {settings}; queue q {queue}");
    let sent = |text: &str| format!("{text}; producer p -> \"\" key=q count=6");
    let hung = "consumer c <- q fail=100% on-fail=hold";
    vec![
        (V3_13, V4_2, poison("on-fail=requeue", "quorum"), "delivery_limit", true),
        (V3_13, V4_2, poison("on-fail=requeue", "quorum delivery-limit=-1"), "delivery_limit", true),
        (V4_2, V4_3, poison("on-fail=requeue fail-by=nack", "quorum delivery-limit=2"), "nack_loop", true),
        (V4_2, V4_3, poison("on-fail=requeue", "quorum delivery-limit=-1"), "requeue_order", false),
        (V4_2, V4_3, poison("on-fail=requeue", "quorum delayed-retry=all delayed-retry-min=5s"), "setting", true),
        (V3_13, V4_2, RANKED.to_owned(), "priorities", true),
        (V4_2, V4_3, RANKED.to_owned(), "priorities", false),
        (V4_2, V4_3, sent("queue q quorum max-bytes=300") + " size=100 headers={a=b}", "max_bytes", true),
        (V3_13, V4_2, sent("queue q quorum single-active; consumer a <- q; consumer b <- q priority=5"), "single_active", true),
        (V4_2, V4_3, sent("queue q quorum ttl=1s dlx=none dlx-strategy=at-least-once overflow=reject-publish; at 0s publish \"\" key=q count=50; at 9s purge q"), "purge", false),
        (V3_13, V4_2, sent("queue q quorum expires=10s; policy e . expires=1h"), "setting", true),
        (V4_2, V4_3, sent(&format!("queue q; policy t . consumer-timeout=1s; {hung} recover=0s")), "lost_timeout", false),
        (V4_2, V4_3, sent(&format!("queue q quorum consumer-timeout=5s; {hung}")), "consumer_timeout", false),
        (V4_2, V4_3, sent("queue q; queue r; consumer c <- q, r global-prefetch=2 work=1h; at 0s publish \"\" key=r count=6"), "global_prefetch", false),
        (V4_2, V4_3, sent("queue q quorum; consumer c <- q global-prefetch=2"), "accepted", false),
        (V4_2, V4_3, sent("queue q transient"), "refused", true),
        (V4_2, V4_3, sent("queue q consumer-timeout=1min"), "refused", true),
        (V4_2, V4_3, sent("queue q transient x-queue-master-locator=min-masters x-queue-version=1"), "refused", true),
        (V4_2, V4_3, sent("queue q; policy m . max-length=1 definition={queue-master-locator=min-masters}"), "policy", true),
        (V3_13, V4_3, sent("queue q; policy m . max-length=1 definition={ha-mode=all}"), "policy", true),
        (V3_13, V4_2, "exchange x fanout transient; queue q; bind x -> q; producer p -> x count=6; at 2s restart".to_owned(), "transient_exchange", false),
        (V3_13, V4_2, "exchange x x-local-random; queue q; bind x -> q; producer p -> x count=6".to_owned(), "accepted", false),
        (V4_2, V4_3, "queue q; bind amq.topic -> q #.#.a.#; producer p -> amq.topic key=a count=6".to_owned(), "refused", true),
        (V4_2, V4_3, "exchange x x-delayed-message delayed-type=direct; queue q; bind x -> q q; producer p -> x key=q count=3 headers={x-delay=2000}; consumer c <- q work=1s fail=100% retry=x retry-delays=[5s, 10s]".to_owned(), "refused", true),
    ]
}

#[test]
fn each_difference_is_named_and_its_fix_restores_the_run() {
    let mut wrong = Vec::new();
    for (from, to, text, code, is_restored) in rows() {
        let document = document(from, &text);
        let (scenario, report) = (document.checked().unwrap(), Report::new(&document, to).unwrap());
        let before = seen(scenario, from);
        let named =
            report.differences.iter().find(|found| found.code == code && found.effect != Effect::Possible);
        let fixed = report.fixed.as_ref().map(Document::parse);
        // A fix may add nodes, whose counts are then left out.
        let is_alike = fixed.is_some_and(|fixed| {
            let after = seen(fixed.checked().unwrap(), to);
            fixed.scenario().version == to
                && before.iter().filter(|line| !line.starts_with("x ")).all(|line| after.contains(line))
        });
        let is_right = before != seen(scenario, to)
            && named.is_some_and(|named| !is_restored || (named.fix.is_some() && is_alike));
        wrong.extend((!is_right).then(|| {
            let found = report.differences.iter().filter(|found| found.effect != Effect::Possible);
            let found: Vec<_> =
                found.map(|found| (found.code, found.fix.as_ref().map(ToString::to_string))).collect();
            format!(
                "{text}\n  differs: {}, alike: {is_alike}, {found:?}\n  {:?}",
                before != seen(scenario, to),
                report.fixed
            )
        }));
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn what_depends_on_apps_is_listed_and_fails_nothing() {
    let codes = |from, to, text| {
        let report = Report::new(&document(from, text), to).unwrap();
        assert!(!report.has_differences() && report.fixed.is_none(), "{report:?}");
        report.differences.iter().map(|found| found.code).collect::<Vec<_>>().join(" ")
    };
    let topology =
        "queue c x-queue-mode=lazy; queue q quorum delivery-limit=5 single-active; exchange x transient";
    expect!["single_active published_deaths message_size priorities transient_exchange"]
        .assert_eq(&codes(V3_13, V4_2, topology));
    expect!["lost_timeout nack_loop consumer_timeout global_prefetch redelivery_headers passive_declare priorities"]
        .assert_eq(&codes(V4_2, V4_3, topology));
    let with_apps =
        "queue q quorum; producer p -> \"\" key=q; consumer c <- q fail=30% on-fail=requeue work=100ms";
    expect!["redelivery_headers passive_declare"].assert_eq(&codes(V4_2, V4_3, with_apps));
}

#[test]
fn a_fix_that_would_block_a_queue_comes_only_with_its_cure() {
    let report =
        Report::new(&document(V3_13, &format!("{POISON} on-fail=requeue; queue q quorum")), V4_3).unwrap();
    let mut run = Simulation::new(Document::parse(report.fixed.unwrap()).scenario());
    run.advance_to(5 * MINUTE);
    assert_eq!((run.count(None, Metric::Acked), run.count(None, Metric::Dropped)), (Some(2), Some(0)));
}

#[test]
fn messages_that_a_loop_now_blocks_end_elsewhere_though_it_loops_on_both_versions() {
    let text = format!("{POISON} on-fail=requeue fail-by=nack; queue q quorum");
    let report = Report::new(&document(V3_13, &text), V4_3).unwrap();
    let ends = report.differences.iter().find(|found| found.code == "ends").unwrap();
    let detail = ends.subjects[0].detail.as_ref().unwrap().to_string();
    assert!(detail.starts_with("2 of the 2") && detail.ends_with("is left waiting in q."), "{detail}");
}

fn fix_for(code: &str, text: &str) -> (String, Vec<String>) {
    let report = Report::new(&document(V3_13, text), V4_3).unwrap();
    let fix = report.differences.iter().find(|found| found.code == code).unwrap().fix.as_ref().unwrap();
    (fix.to_string(), report.remaining.iter().map(ToString::to_string).collect())
}

#[test]
fn the_new_delivery_limit_is_lifted_by_policy_where_that_changes_nothing_else() {
    let fixes = [
        "queue q quorum",
        "queue q quorum; policy cap . max-length=9",
        "queue q quorum; queue classic; policy cap . max-length=9",
    ]
    .map(|text| fix_for("delivery_limit", text));
    assert!(fixes.iter().all(|(_, remaining)| remaining.is_empty()), "{fixes:?}");
    expect![[r#"
        After the upgrade, add the policy no-delivery-limit with delivery-limit=-1
        After the upgrade, add delivery-limit=-1 to the policy cap
        After the upgrade, declare q anew with delivery-limit=-1
    "#]]
    .assert_eq(&fixes.map(|(fix, _)| fix + "\n").concat());
}

#[test]
fn the_fix_for_a_mirroring_policy_leaves_each_queue_its_policy() {
    let text = "queue c; queue q quorum delivery-limit=5; policy cap . max-length=2; \
        policy ha . priority=1 definition={ha-mode=all}";
    let (fix, remaining) = fix_for("refused", text);
    assert!(fix.ends_with("Set apply-to=classic_queues"), "{fix}");
    assert!(matches!(&remaining[..], [only] if only.contains("no longer mirrored")), "{remaining:?}");
}

/// The fix or the advice for the first difference with `code`.
fn remedy(from: Version, code: &str, text: &str) -> String {
    let document = document(from, text);
    document.checked().unwrap();
    let report = Report::new(&document, V4_3).unwrap();
    let found = report.differences.iter().find(|found| found.code == code).expect(text);
    format!("{}\n", found.fix.as_ref().or(found.advice.as_ref()).unwrap())
}

#[test]
fn each_difference_has_a_fix_or_says_what_to_do() {
    let mirrored = "policy ha . definition={ha-mode=all}";
    let sent = "producer p -> \"\" key=q count=3";
    let remedies = [
        (V3_13, "mirroring", format!("queue q x-queue-mode=lazy; {mirrored}; {sent}; consumer c <- q")),
        (V3_13, "mirroring", format!("queue q max-priority=5; {mirrored}")),
        (V3_13, "mirroring", format!("queue q max-length=1 overflow=reject-publish-dlx; {mirrored}; {sent}")),
        (V4_2, "lost_timeout", "queue q; policy t . consumer-timeout=1min".to_owned()),
        (V4_2, "lost_timeout", format!("queue q; {sent}; consumer c <- q ack=never")),
        (
            V4_2,
            "consumer_timeout",
            format!("queue q quorum consumer-timeout=5s; {sent}; consumer c <- q work=10s"),
        ),
        (V4_2, "consumer_timeout", "queue q quorum consumer-timeout=5s".to_owned()),
        (V4_2, "refused", "queue q; bind amq.topic -> q #.*.#.a.#".to_owned()),
        (V4_2, "refused", "queue q; bind amq.topic -> q #.#.a.#.b.#".to_owned()),
        (V4_2, "refused", "queue q; bind amq.topic -> q #.a.#.b.#.c.#.d.#".to_owned()),
        (V4_2, "refused", "exchange x x-delayed-message delayed-type=direct".to_owned()),
        (V4_2, "priorities", RANKED.to_owned()),
        (
            V3_13,
            "single_active",
            "queue q quorum single-active; consumer a <- q; consumer b <- q priority=5".to_owned(),
        ),
        (V4_2, "global_prefetch", "queue q; queue r; consumer c <- q, r global-prefetch=3".to_owned()),
        (V4_2, "global_prefetch", "queue q; queue r; consumer c <- q, r global-prefetch=1".to_owned()),
        (
            V4_2,
            "purge",
            "queue q quorum dlx=\"\" dlx-strategy=at-least-once overflow=reject-publish".to_owned(),
        ),
        (V3_13, "transient_exchange", "exchange x transient; at 1s restart".to_owned()),
    ];
    expect![[r#"
        After the upgrade, declare q anew as a quorum queue with delivery-limit=-1, and move its messages there. Remove x-queue-mode
        Warren has no edit to try here. Move what needs replicas to a new, durable quorum queue with the same settings, and accept one node for the rest.
        No fix passed its trial. Move what needs replicas to a new, durable quorum queue with the same settings, and accept one node for the rest.
        After the upgrade, declare q anew as a quorum queue with delivery-limit=-1, and move its messages there. Set consumer-timeout=1min
        After the upgrade, declare q anew as a quorum queue with delivery-limit=-1, and move its messages there. Set consumer-timeout=30min
        Set consumer-timeout=20s. Give c prefetch=1
        Warren has no edit to try here. Have the app subscribe again on basic.cancel, and reject a message that takes too long.
        Set key=#.*.a.#
        Replace #.#.a.#.b.# with 5 bindings, from #.a.b.# to #.a.*.*.*.*.b.#. A key with more than 4 words in the place of a replaced # no longer matches
        Warren has no edit to try here. Change or remove it before the upgrade, in the apps that declare it too.
        Warren has no edit to try here. Declare a queue with a TTL for each delay that you use, and dead-letter from it to the real exchange. Warren tries that itself if the scenario's producers have from 1 to 16 values of x-delay.
        Remove priority from producer p. Nothing then starves, but urgent messages no longer go first
        Remove priority from consumer b
        Set prefetch=1, which allows 2 in all, not 3
        Set prefetch=1, which allows 2 in all, not 1
        No edit of the topology can fix this. Before a purge, wait until the dead letters have reached their queue.
        No edit of the topology can fix this. Have the app that declares it delete it, where it relied on a restart for that.
    "#]].assert_eq(&remedies.map(|(from, code, text)| remedy(from, code, &text)).concat());
}

#[test]
fn a_fix_leaves_no_difference_or_gap_of_its_own() {
    for text in [
        "exchange x x-delayed-message delayed-type=direct; queue q; bind x -> q q; producer p -> x key=q count=3 headers={x-delay=2000}; consumer c <- q",
        "queue q transient; producer p -> \"\" key=q count=3; consumer c <- q",
        "queue q transient; queue r; producer p -> \"\" key=r count=3; consumer c <- q",
    ] {
        let report = Report::new(&document(V4_2, text), V4_3).unwrap();
        let left: Vec<_> =
            report.remaining.iter().chain(&report.unchecked).map(ToString::to_string).collect();
        assert!(report.fixed.is_some() && left.is_empty(), "{text}: {left:?}");
    }
}

#[test]
fn bindings_that_spell_out_a_wildcard_match_as_before_and_longer_keys_are_listed() {
    let text =
        "queue q; bind amq.topic -> q #.a.#.b.#; producer p -> amq.topic key=[a.b, x.a.y.z.b, b.a] count=3";
    let document = document(V4_2, text);
    let report = Report::new(&document, V4_3).unwrap();
    assert!(report.remaining[0].to_string().contains("no longer reaches q"));
    assert_eq!(
        seen(Document::parse(report.fixed.unwrap()).scenario(), V4_3),
        seen(document.scenario(), V4_2)
    );
}

#[test]
fn a_mirroring_policy_that_an_earlier_upgrade_left_is_refused() {
    let file = MIRRORED.replace("3.13.7", "4.2.5").replace("false", "true");
    let report = as_json(&with_files(&["upgrade", "d.json", "--json"], &[("d.json", &file)]));
    let first = &report["differences"][0];
    assert_eq!((&first["effect"], &first["subjects"][0]["line"]), (&json!("refused"), &json!(4)));
    let fixed = report["fixed"].as_str().unwrap();
    assert!(!fixed.contains("ha-mode") && !fixed.contains("from-upgrade"), "{fixed}");
}

#[test]
fn naming_the_version_moves_no_line() {
    for (text, line) in [("queue q transient", 1), ("rabbitmq 4.1\r\nqueue q transient\r\n", 2)] {
        let report = as_json(&with_files(&["upgrade", "s", "--rabbitmq", "3.13", "--json"], &[("s", text)]));
        assert_eq!(
            (&report["from"], &report["differences"][0]["subjects"][0]["line"]),
            (&json!("3.13"), &json!(line))
        );
    }
}

#[test]
fn a_line_that_both_versions_refuse_is_no_pass() {
    let output = with_files(&["upgrade", "s"], &[("s", "queue q\npolicy ha . definition={ha-mode=all}")]);
    assert_ne!(output.status, with_files(&["upgrade", "s"], &[("s", "queue q")]).status);
    assert!(output.stdout.contains("that the present version refuses"), "{}", output.stdout);
}

#[test]
fn a_release_number_is_pointed_to_the_version_that_behaves_like_it() {
    for (release, version) in [("4.1", "4.2"), ("4.0.9", "4.2"), ("4.3.5", "4.3"), ("3.8", "3.13")] {
        let said = with_files(&["check", "s"], &[("s", &format!("rabbitmq {release}"))]).stdout;
        assert!(said.contains(&format!("Did you mean {version}?")), "{said}");
    }
}

const MIRRORED: &str = r#"{
  "rabbit_version": "3.13.7",
  "policies": [
    {"vhost": "/", "name": "ha", "pattern": ".*", "priority": 1, "apply-to": "queues", "definition": {"ha-mode": "all", "dead-letter-exchange": "dlx"}},
    {"vhost": "/", "name": "cap", "pattern": "^orders$", "priority": 0, "apply-to": "queues", "definition": {"max-length": 100}}
  ],
  "exchanges": [{"vhost": "/", "name": "dlx", "type": "fanout", "durable": true}],
  "queues": [
    {"vhost": "/", "name": "orders", "durable": true, "arguments": {"x-queue-type": "quorum"}},
    {"vhost": "/", "name": "mail", "durable": true, "arguments": {"x-message-ttl": 60000}},
    {"vhost": "/", "name": "dead", "durable": false, "arguments": {}}
  ],
  "bindings": [{"vhost": "/", "source": "dlx", "destination": "dead", "destination_type": "queue", "routing_key": ""}]
}"#;

#[test]
fn a_definitions_file_is_reported_by_its_own_lines() {
    let output = with_files(&["upgrade", "d.json", "--to", "4.2"], &[("d.json", MIRRORED)]);
    assert_eq!(output.status, Status::Failed);
    expect![[r#"
        Refused by RabbitMQ 4.2
          The policy ha has a key that no longer exists. It cannot be set, and a definitions file that has it cannot be imported. An upgrade in place keeps it until it is removed. [refused]
            d.json:4: policy ha: [{<<"ha-mode">>,<<"all">>}] are not recognised policy settings
            Fix, tried on a copy: Remove ha-mode. Set apply-to=classic_queues

        Silently different
          Another policy applies, or none. [policy]
            d.json:10: queue mail: ha {dead-letter-exchange=dlx} → no policy
            d.json:11: queue dead: ha {dead-letter-exchange=dlx} → no policy
            Fix, tried on a copy: The other fixes in this report remove it
          Classic queues are no longer mirrored, so each lives on one node. To keep replicas, move the messages to a quorum queue. [mirroring]
            d.json:10: queue mail
            No fix passed its trial. Move what needs replicas to a new, durable quorum queue with the same settings, and accept one node for the rest.
          Classic queues are no longer mirrored, so each lives on one node. To keep replicas, move the messages to a quorum queue. [mirroring]
            d.json:11: queue dead
            Warren has no edit to try here. Move what needs replicas to a new, durable quorum queue with the same settings, and accept one node for the rest.
          A quorum queue gets a delivery limit of 20. A message that fails more often is dead-lettered, or dropped if the queue has no dead-letter exchange. [delivery_limit]
            d.json:9: queue orders: It has no dead-letter exchange.
            Fix, tried on a copy: After the upgrade, add delivery-limit=-1 to the policy cap

        Messages that end elsewhere
          Messages that the bindings allow for reach other queues. [routes]
            d.json:7: exchange dlx: "", matches-no-binding sent to dlx, then dead-lettered by dead no longer reaches dead
            d.json:7: exchange dlx: "", matches-no-binding sent to dlx, then dead-lettered by dead now reaches no queue at all
            d.json: exchange "": mail sent to the default exchange, then dead-lettered by mail no longer reaches dead
            d.json: exchange "": mail sent to the default exchange, then dead-lettered by mail now reaches no queue at all
            Fix, tried on a copy: The other fixes in this report remove it

        Depends on your apps
          A requeued message now goes to the front of a quorum queue, not the back, so one that keeps failing holds up the rest. [requeue_order]
            d.json:9: queue orders
            No fix can be tried until the scenario has your apps. Send a message that fails to a retry queue, and do not requeue it.
          The broker now ignores an x-death header that a publisher sends, so an app that republishes and counts retries by it never sees the count grow. [published_deaths]
            No edit of the topology can fix this. Count retries in a header of your own.
          The largest message is now 16 MiB by default, not 128. [message_size]
            No edit of the topology can fix this. Raise max_message_size in rabbitmq.conf, or send smaller messages.
          Quorum queues now heed priorities: two messages of priority 5 or more go for each of the others. [priorities]
            d.json:9: queue orders
            No fix can be tried until the scenario has your apps. Give each class of message a queue and consumers of its own.

        With all of these fixes, this still differs:
          Classic queues are no longer mirrored, so each lives on one node. To keep replicas, move the messages to a quorum queue.

        From RabbitMQ 3.13 to 4.2. Refused: 1. Silently different: 4. Ends elsewhere: 1. Depends on your apps: 4. No traffic was played.
    "#]].assert_eq(&output.stdout);
}

#[test]
fn the_command_writes_each_format_and_its_fixed_scenario_passes() {
    let text = format!("{POISON} on-fail=requeue fail-by=nack; queue q quorum; queue \"a`b\" transient")
        .replace("; ", "\r\n");
    let run = |arguments: &[&str], text: &str| {
        with_files(&[&["upgrade", "s.warren"], arguments].concat(), &[("s.warren", text)])
    };
    expect![[r###"
        ## Warren

        From RabbitMQ `4.2` to `4.3`. Refused: 1. Silently different: 1. Ends elsewhere: 2. Depends on your apps: 3. Messages followed on both versions: 3.

        **Refused by RabbitMQ `4.3`**

        - A queue must be durable or exclusive. \[`refused`\]
          - `s.warren:6`: `` queue a`b ``: `` INTERNAL_ERROR - Feature `transient_nonexcl_queues` is deprecated. ``
          - Fix, tried on a copy: Remove `transient`

        **Silently different**

        - basic.nack no longer uses up a quorum queue's delivery limit, so a message that is always requeued with it loops for ever. Requeue with basic.reject. \[`nack_loop`\]
          - `s.warren:5`: `queue q`: Consumed by `c`.
          - Fix, tried on a copy: Set `fail-by=reject`

        **Messages that end elsewhere**

        - Messages that the bindings allow for reach other queues. \[`routes`\]
          - `s.warren`: `exchange ""`: `` a`b `` sent to the default exchange no longer reaches `` a`b ``
          - `s.warren`: `exchange ""`: `` a`b `` sent to the default exchange now reaches no queue at all
          - Fix, tried on a copy: The other fixes in this report remove it
        - In a run of the scenario, messages end otherwise. \[`ends`\]
          - `s.warren:3`: `producer p`: 1 of the 1 with this key. On `4.2`: Message 1 from `p` (`bad`) is dropped at `q`: delivered too often. On `4.3`: Message 1 from `p` (`bad`) goes round for ever.
          - `s.warren:3`: `producer p`: 2 of the 2 with this key. On `4.2`: Message 2 from `p` (`good`) is consumed by `c`, and is then gone. On `4.3`: Message 2 from `p` (`good`) is left waiting in `q`.
          - Fix, tried on a copy: The other fixes in this report remove it

        **Depends on your apps**

        - x-delivery-count now counts only failures, and x-acquired-count counts every return. A dead letter can arrive marked as redelivered. \[`redelivery_headers`\]
          - No edit of the topology can fix this. Have apps that count returns read x-acquired-count.
        - A passive declare now needs a permission on the queue or exchange. \[`passive_declare`\]
          - Warren has no edit to try here. Give each user a permission on what its apps declare passively.
        - Classic queues and streams no longer have a consumer timeout, so a consumer that hangs keeps its messages until it disconnects. \[`lost_timeout`\]
          - `s.warren:6`: `` queue a`b ``
          - No fix can be tried until the scenario has your apps. Give the app a time limit of its own, after which it rejects the message or closes its channel.

        **With all of these fixes, no certain difference is left.**
    "###]].assert_eq(&run(&["--format", "markdown"], &text).stdout);
    let report = as_json(&run(&["--json"], &format!("\u{feff}{text}")));
    assert_eq!(
        (&report["passed"], &report["from"], &report["to"]),
        (&json!(false), &json!("4.2"), &json!("4.3"))
    );
    assert_eq!(report["differences"][0]["subjects"][0]["line"], 6);

    let fixed = run(&["--format", "scenario"], &text).stdout;
    assert_eq!(report["fixed"], fixed);
    assert_eq!(run(&[], &fixed).status, Status::CouldNotRun);
    let before_the_move = fixed.replace("rabbitmq 4.3", "rabbitmq 4.2");
    assert_eq!(run(&[], &before_the_move).status, Status::Passed);
    assert_eq!(run(&["--strict"], &before_the_move).status, Status::Failed);
    assert_eq!(run(&["--to", "3.13"], &text).status, Status::CouldNotRun);
    assert_eq!(run(&[], "queue q oops").status, Status::CouldNotRun);
}

#[test]
fn a_run_that_is_too_busy_to_follow_is_no_pass() {
    let output = with_files(
        &["upgrade", "s"],
        &[("s", "queue q\nproducer p -> \"\" key=q rate=5000/s\nconsumer c <- q")],
    );
    assert_eq!(output.status, Status::NotChecked);
    assert!(output.stdout.contains("only its first 1000 messages"), "{}", output.stdout);
}

#[test]
fn a_finding_says_that_the_latest_version_refuses_something_only_if_it_does() {
    for text in [
        "queue q transient",
        "queue q; bind amq.topic -> q #.a.#.b.#",
        "queue q x-queue-mode=lazy",
        "queue q; consumer c <- q global-prefetch=2",
    ] {
        let findings = lint::check(&document(V4_2, text)).findings;
        let is_said = findings.iter().any(|finding| finding.consequence.to_string().contains("4.3 refuses"));
        let report = Report::new(&document(V4_2, text), V4_3).unwrap();
        assert_eq!(is_said, report.with_effect(Effect::Refused).count() > 0, "{text}");
    }
}

#[test]
fn the_checker_finds_a_nack_loop_only_on_the_version_that_has_it() {
    let text = format!(
        "{POISON} on-fail=requeue fail-by=nack; queue q quorum dlx=\"\" dlx-key=parked; queue parked"
    );
    let fix = |version| {
        let mut findings = lint::check(&document(version, &text)).findings.into_iter();
        findings
            .find(|finding| finding.rule == "endless_retry")
            .map(|finding| finding.fix.unwrap().label.to_string())
    };
    assert_eq!([V4_2, V4_3].map(fix), [None, Some("Set fail-by=reject".to_owned())]);
}

/// Whatever the versions treat differently, and what they treat alike.
const VERSIONED: &str = r#"
exchange x (fanout|topic) (transient|||)
queue a (quorum|quorum|quorum delivery-limit=2|quorum delivery-limit=-1|classic|transient) (single-active|||) (max-length=2|max-bytes=40|||) (dlx="" dlx-key=b|) (consumer-timeout=2s|||)
queue b (quorum|quorum delivery-limit=1|classic) (ttl=2s||)
(policy m . max-length=3 definition={ha-mode=all} priority=1|policy m a ttl=1s||)
bind x -> a (#|#|#|#.#.#)
(bind x -> b #|)
producer p -> x key=[k, l, m] count=7 rate=4/s size=10 (burst=7|) (priority=[0, 3, 9]||)
consumer u <- (a|a, b) (prefetch=1|prefetch=3|global-prefetch=2) work=700ms (poison=k|fail=40%|) on-fail=(reject|requeue|requeue|crash|hold) fail-by=(nack|reject)
(consumer v <- a work=1s priority=2 start=1s|consumer v <- b work=1s||)
(at 2s restart|at 2s crash consumer u|at 2s purge a|||)
"#;

fn any_upgrade() -> impl Strategy<Value = (Version, Version)> {
    prop::sample::select(vec![(V3_13, V4_2), (V3_13, V4_3), (V4_2, V4_3)])
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_run_that_differs_is_reported(
        text in prop_oneof![3 => any_text(VERSIONED.to_owned()), 1 => any_scenario()],
        (from, to) in any_upgrade(),
    ) {
        let document = document(from, &text);
        let report = Report::new(&document, to).unwrap();
        let differs = seen(document.scenario(), from) != seen(document.scenario(), to);
        prop_assert!(report.differences.iter().all(|found| found.fix.is_some() != found.advice.is_some()));
        prop_assert!(!differs || report.has_differences(), "{}", document.text());
        if let Some(fixed) = report.fixed.as_ref().map(Document::parse) {
            let refused = |scenario: Scenario| Simulation::new(scenario).refused().len();
            let unfixed = Scenario { version: to, ..document.scenario().clone() };
            prop_assert!(fixed.diagnostics().len() <= document.diagnostics().len());
            prop_assert!(refused(fixed.scenario().clone()) <= refused(unfixed), "{}", fixed.text());
        }
    }
}
