//! The checker's claims, on generated scenarios. The referee is a plain run and its counters.

use std::collections::BTreeSet;

use proptest::prelude::*;
use warren::broker::{DropReason, Place, Queue};
use warren::lint::{Finding, Report, Severity, check, check_simulation};
use warren::scenario::Document;
use warren::simulation::Simulation;
use warren::time::SECOND;

use crate::scenarios::{any_scenario, any_text};
use crate::support::{play, seeded};

/// Routing and dead-lettering, with no chance and no timeline in it.
const TOPOLOGY: &str = r#"
exchange x (direct|topic|fanout) (alternate=y|alternate=z|||)
exchange y (direct|topic|fanout)
queue a (ttl=1s||) DEAD
queue b (ttl=1s||) DEAD
queue c (ttl=1s|) DEAD
bind x -> a (one|two|one.*|#)
bind x -> (a|b) (one|two|"two "|#)
(bind y -> c one|bind y -> c #|bind y -> a two|bind y -> exchange x one|)
"#;
const DEAD: &str = r#"(dlx=x|dlx=y|dlx=y dlx-key=one|dlx=y dlx-key=onne|dlx=yy|dlx="" dlx-key=c|dlx="" dlx-key=a|dlx="" dlx-key=d||)"#;
const TRAFFIC: &str = r#"
producer p -> x key=(one|[one, two]|[one.x, twoo]) count=6 rate=10/s
consumer u <- a work=300ms (poison=one|fail=100%||) (ack=auto|||)
"#;

fn any_topology(rest: &str) -> impl Strategy<Value = String> + use<> {
    any_text(TOPOLOGY.replace("DEAD", DEAD) + rest)
}

fn findings_only(text: &str) -> Report {
    check_simulation(&Simulation::new(Document::parse(text).scenario()), None)
}

/// The rules that may own a loss of this kind.
fn rules_for(reason: DropReason) -> &'static [&'static str] {
    const UNROUTED: &[&str] = &[
        "unroutable_key",
        "unroutable_dead_letter",
        "unbound_exchange",
        "missing_exchange",
        "leaky_alternate",
        "wildcard_on_direct",
        "space_in_key",
        "borrowed_key",
    ];
    match reason {
        DropReason::Unroutable | DropReason::DeadLetterUnroutable => UNROUTED,
        DropReason::MissingExchange | DropReason::RefusedPublish => &["refusal"],
        DropReason::MissingDeadLetterExchange => &["missing_exchange"],
        DropReason::DeadLetterCycle => &["dropping_cycle"],
        DropReason::QueueDeleted => &["expiring_queue"],
        DropReason::QueueFull => &["nacked_publish"],
        DropReason::Expired => &["no_dead_letter_exchange", "expired_message"],
        _ => &["no_dead_letter_exchange"],
    }
}

/// The losses that docs/checks.md lists as meant.
fn is_meant(text: &str, queue: &Queue, reason: DropReason) -> bool {
    let is_temporary = queue.auto_delete || queue.owner.is_some() || queue.name.starts_with("amq.gen");
    let is_last_stop = text.contains("dlx=") && queue.settings.dead_letter_exchange.is_none();
    match reason {
        DropReason::Purged | DropReason::LostOnRestart => true,
        DropReason::QueueDeleted => !queue.expired,
        DropReason::QueueFull => is_temporary,
        DropReason::Expired | DropReason::Overflow => is_temporary || is_last_stop,
        _ => false,
    }
}

fn subject_names(finding: &Finding) -> impl Iterator<Item = &str> {
    finding.subjects.iter().filter_map(|subject| subject.item.node()).map(|node| &*node.name)
}

/// Each kind of loss or refusal in a run of `text`, and the queues that got messages.
fn observed(text: &str) -> (BTreeSet<String>, BTreeSet<String>) {
    let run = play(text, 20 * SECOND);
    let mut harms = BTreeSet::new();
    for (place, counters) in run.broker().places() {
        let name = if let Place::Queue(id) = place { &*run.broker().queue(id).name } else { "" };
        harms.extend(counters.drops().map(|(reason, _)| format!("{} {name}", reason.code())));
    }
    harms.extend(run.consumers().filter(|consumer| consumer.lost > 0).map(|_| "lost".to_owned()));
    harms.extend(run.producers().filter(|producer| producer.refused > 0).map(|_| "refused".to_owned()));
    let reached = run.broker().queues().filter(|(_, queue)| queue.counters.enqueued > 0);
    (harms, reached.map(|(_, queue)| queue.name.to_string()).collect())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_run_loses_only_what_was_reported_or_meant(text in prop_oneof![any_scenario(), any_topology(TRAFFIC)]) {
        let (report, run) = (findings_only(&text), play(&text, 15 * SECOND));
        let of_rules = |rules: &'static [&str]| {
            report.findings.iter().filter(move |finding| finding.rule == "lost_in_run" || rules.contains(&finding.rule))
        };
        for (place, counters) in run.broker().places().filter(|_| report.unchecked.is_empty()) {
            for (reason, _) in counters.drops() {
                let mut findings = of_rules(rules_for(reason));
                let is_told = match (place, run.node_at(place)) {
                    (Place::Queue(id), _) if is_meant(&text, run.broker().queue(id), reason) => true,
                    (Place::Queue(_), Some(queue)) => findings.flat_map(subject_names).any(|name| name == queue.name),
                    _ => findings.next().is_some(),
                };
                prop_assert!(is_told, "{reason:?} at {:?} in {text}", run.node_at(place));
            }
        }
        for consumer in run.consumers().filter(|consumer| consumer.lost > 0) {
            prop_assert!(of_rules(&["lost_by_consumer"]).flat_map(subject_names).any(|name| name == consumer.spec.key.name));
        }
    }

    #[test]
    fn each_fault_of_dead_lettering_can_be_made_to_happen(text in any_topology("")) {
        for finding in findings_only(&text).findings.iter().filter(|finding| finding.severity == Severity::Fault) {
            let reason = match finding.rule {
                "unroutable_dead_letter" => DropReason::DeadLetterUnroutable,
                "dropping_cycle" => DropReason::DeadLetterCycle,
                "missing_exchange" if finding.problem().code() == "no_dead_letter_exchange" => DropReason::MissingDeadLetterExchange,
                _ => continue,
            };
            // Every key that a binding or a name suggests is published, and all that does not expire is rejected.
            let mut traffic = r#"producer p -> x, y, "" key=[one, two, one.x, "two ", other, a, b, c] count=8 rate=100/s"#.to_owned();
            for queue in Document::parse(&text).scenario().queues.iter().filter(|queue| queue.arguments.get("x-message-ttl").is_none()) {
                traffic += &format!("\nconsumer {0} <- {0} work=10ms fail=100%", queue.key.name);
            }
            let dropped = play(&format!("{text}\n{traffic}"), 4 * SECOND).broker().counters().dropped_for(reason);
            prop_assert!(dropped > 0, "{} in {text}", finding.problem());
        }
    }

    #[test]
    fn a_fault_of_the_traffic_shows_in_a_run(text in any_topology(TRAFFIC)) {
        let harms = observed(&text).0;
        for finding in findings_only(&text).findings.iter().filter(|finding| finding.rule == "unroutable_key") {
            prop_assert!(harms.contains("unroutable "), "{} in {text}", finding.problem());
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_fix_brings_no_new_kind_of_loss_and_leaves_no_queue_empty(text in any_topology(TRAFFIC)) {
        let (report, (harms, reached)) = (check(&Document::parse(&text)), observed(&text));
        let foreseen = |harm: &String| {
            let (code, _) = harm.split_once(' ').unwrap_or((harm, ""));
            let reason = DropReason::ALL.into_iter().find(|reason| reason.code() == code);
            let rules = reason.map_or(&["lost_by_consumer"][..], rules_for);
            // A fix may bring messages to a place whose own fault is known already.
            report.findings.iter().any(|finding| rules.contains(&finding.rule)) || code == "expired"
        };
        for finding in &report.findings {
            let Some(fix) = &finding.fix else { continue };
            let (new_harms, now_reached) = observed(&fix.text);
            prop_assert!(new_harms.difference(&harms).all(foreseen), "{} in {text}", fix.label);
            let is_narrowed = finding.rule == "key_on_fanout";
            prop_assert!(is_narrowed || reached.is_subset(&now_reached), "{} in {text}", fix.label);
            let count = |report: &Report| report.findings.iter().filter(|one| one.rule == finding.rule).flat_map(|one| &one.subjects).count();
            prop_assert!(count(&findings_only(&fix.text)) < count(&report));
        }
    }
}
