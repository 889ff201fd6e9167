//! Tries each task with changes that are nearly a fix. Those that pass are listed in a file, to be read.

use std::collections::BTreeSet;

use expect_test::expect_file;
use warren::scenario::{Document, Edit, FieldName, Kind, Literal, Metric, NodeKey, NodeKind, Statement};
use warren::simulation::Simulation;
use warren::teaching::{Activity, Item, Scene, Step};

use crate::teaching::{check_all, report_all};

/// Of thirty queues that are all alike, the first few stand for the rest.
const MOST_OF_A_KIND: usize = 4;

/// A few words on what was changed, and the scenario.
type Change = (String, String);

fn tasks(item: &Item) -> impl Iterator<Item = &Step> {
    item.steps.iter().filter(|step| step.activity == Activity::Task)
}

fn lines(scene: &Scene, kind: Kind) -> impl Iterator<Item = &Statement> {
    scene.statements().iter().filter(move |line| line.kind == kind).take(MOST_OF_A_KIND)
}

fn replaced(scene: &Scene, old: &Statement, new: &str) -> String {
    let line = |line: &Statement| if line == old { format!("{new}\n") } else { format!("{line}\n") };
    scene.statements().iter().map(line).collect()
}

/// `line` with each of the settings, such as `ack=auto fail=100%`, in turn.
fn with_settings(scene: &Scene, line: &Statement, choices: &[String]) -> Vec<Change> {
    let change = |settings: &String| {
        let pairs = settings.split(' ').filter_map(|setting| setting.split_once('='));
        let new = pairs.fold(line.clone(), |new, (field, value)| {
            new.with(FieldName::parse(field).unwrap(), Literal::text(value))
        });
        let name = line.text(FieldName::Name).map_or_else(|| line.to_string(), str::to_owned);
        (new != *line).then(|| (format!("{name}: {settings}"), replaced(scene, line, &new.to_string())))
    };
    choices.iter().filter_map(change).collect()
}

fn near_fixes(scene: &Scene) -> Vec<Change> {
    let document = scene.document();
    let producers = document.scenario().producers.iter();
    let sent =
        producers.flat_map(|producer| producer.messages.routing_key.choices.iter().take(MOST_OF_A_KIND));
    let keys: BTreeSet<&str> = sent.map(String::as_str).chain(["#"]).collect();
    let each = |field: &str, values: &mut dyn Iterator<Item = &str>| -> Vec<String> {
        values.map(|value| format!("{field}={value}")).collect()
    };
    let names = |kind| lines(scene, kind).filter_map(|line| line.text(FieldName::Name));
    let listed = |settings: &str| settings.split(", ").map(str::to_owned).collect::<Vec<_>>();
    let added = |line: String| (format!("+ {line}"), format!("{scene}{line}\n"));

    let mut changes = Vec::new();
    for exchange in lines(scene, Kind::Exchange) {
        changes.extend(with_settings(scene, exchange, &listed("type=fanout, type=direct, type=topic")));
        for queue in lines(scene, Kind::Queue).filter(|queue| queue.vhost() == exchange.vhost()) {
            let (source, name) =
                (exchange.text(FieldName::Name).unwrap(), queue.text(FieldName::Name).unwrap());
            let ignores_keys = matches!(exchange.text(FieldName::Type), Some("fanout" | "headers"));
            for key in keys.iter().take(if ignores_keys { 1 } else { usize::MAX }) {
                let bind = Statement::bind(source, NodeKind::Queue, name, key).in_vhost(queue.vhost());
                changes.push(added(bind.to_string()));
            }
        }
    }
    for bind in lines(scene, Kind::Bind) {
        changes.push((format!("- {bind}"), replaced(scene, bind, "")));
        changes.extend(with_settings(scene, bind, &each("key", &mut keys.iter().copied())));
        for queue in names(Kind::Queue) {
            let moved =
                bind.clone().with(FieldName::Destination, Literal::Node(NodeKind::Queue, queue.to_owned()));
            changes.extend(
                (moved != *bind)
                    .then(|| (format!("{bind}: to {queue}"), replaced(scene, bind, &moved.to_string()))),
            );
        }
    }
    for queue in lines(scene, Kind::Queue) {
        let mut settings = listed("ttl=1h, max-length=1, expires=1h");
        settings.extend(each("ttl=1h dlx= dlx-key", &mut names(Kind::Queue)));
        changes.extend(with_settings(scene, queue, &settings));
        changes.push(added(format!(
            "consumer idler <- {} vhost={}",
            queue.get(FieldName::Name).unwrap(),
            queue.vhost()
        )));
    }
    for consumer in lines(scene, Kind::Consumer) {
        let mut settings = listed(
            "on-fail=hold, on-fail=hold prefetch=100, on-fail=requeue, on-fail=requeue prefetch=100, on-fail=crash, \
             on-fail=reject, ack=auto, ack=auto fail=100%, ack=never, start=1h, work=1ms, name=other work=1ms",
        );
        settings.extend(each("queues", &mut names(Kind::Queue)));
        changes.extend(with_settings(scene, consumer, &settings));
        changes.push((
            format!("- consumer {}", consumer.get(FieldName::Name).unwrap()),
            replaced(scene, consumer, ""),
        ));
    }
    for producer in lines(scene, Kind::Producer) {
        changes.extend(with_settings(scene, producer, &each("key", &mut keys.iter().copied())));
    }
    for user in lines(scene, Kind::User) {
        changes.extend(with_settings(scene, user, &listed("read=.*, write=.*, configure=.*")));
    }
    changes
}

/// Each queue's counts, long after the traffic has stopped. A change that keeps them all has done nothing.
fn totals(text: &str) -> Vec<Option<u64>> {
    let document = Document::parse(text);
    let stop = |node: &NodeKey| format!("at 1min pause producer {} vhost={}\n", node.name, node.vhost);
    let stops: String = document.scenario().producers.iter().map(|producer| stop(&producer.key)).collect();
    let mut run = Simulation::new(Document::parse(stops + text).scenario());
    run.advance_within(86_400_000_000, 100_000);
    let queues = document.scenario().queues.iter();
    let totals = Metric::ALL.iter().filter(|metric| {
        !metric.is_duration() && !matches!(metric, Metric::PeakBacklog | Metric::OutOfOrder)
    });
    queues.flat_map(|queue| totals.clone().map(|metric| run.count(Some(&queue.key), *metric))).collect()
}

/// Read every line that this adds to the file: it must be a sound fix, or else the task needs a tighter goal.
#[test]
fn only_sound_near_fixes_pass() {
    let passing = report_all(|_, item| {
        let mut report = Vec::new();
        for step in tasks(item) {
            let passes = |(_, text): &Change| step.judge(&Document::parse(text)).passes();
            let fixed = &step.fixes[0].scene;
            let as_fixed = totals(&fixed.to_string());
            let fixes = near_fixes(&step.start.scene).into_iter().filter(passes);
            report.extend(fixes.map(|(what, _)| what));
            let variants =
                near_fixes(fixed).into_iter().filter(passes).filter(|(_, text)| totals(text) != as_fixed);
            report.extend(variants.map(|(what, _)| format!("the fix, and {what}")));
        }
        report
    });
    expect_file!["near-fixes-that-pass.txt"].assert_eq(&passing);
}

#[test]
fn a_rename_changes_no_verdict() {
    check_all(|_, item| {
        let mut changed = Vec::new();
        for step in tasks(item) {
            let trials = [&step.start].into_iter().chain(&step.wrongs).chain(step.fixes.first());
            for trial in trials {
                let document = trial.scene.document();
                let passes = step.judge(&document).passes();
                // Where a permission, a policy or a binding goes by its name, a rename changes the run.
                let scenario = document.scenario();
                let name_matters = |node: &NodeKey| {
                    matches!(node.kind, NodeKind::Queue | NodeKind::Exchange)
                        && (!scenario.rules.is_empty()
                            || scenario.bindings.iter().any(|bind| bind.routing_key == node.name))
                };
                let nodes = scenario.nodes().filter(|(node, _)| !name_matters(node));
                let renamed = nodes.take(12).fold(document.clone(), |document, (node, _)| {
                    let rename = Edit::Rename { node: node.clone(), to: format!("my-{}", node.name) };
                    document.edit(&rename).unwrap().document
                });
                let judgement = step.judge(&renamed);
                changed.extend(
                    (judgement.passes() != passes).then(|| format!("line {}: {judgement:?}", trial.line)),
                );
            }
        }
        changed
    });
}
