//! A rename, a move, a deletion and a copy reach every place that has the name.

use std::rc::Rc;

use expect_test::{Expect, expect};
use proptest::prelude::*;
use warren::definitions::{Notes, export};
use warren::scenario::NodeKind::{Consumer, Exchange, Producer, Queue};
use warren::scenario::{Document, Edit, FieldName, Literal, Metric, NodeKey, Statement, Target};
use warren::simulation::{Simulation, verdicts};
use warren::teaching::Item;
use warren::time::SECOND;

use crate::scenarios::any_scenario;
use crate::support::{history, node, seeded};

fn edited(document: &Document, edit: Edit) -> Document {
    document.edit(&edit).unwrap_or_else(|fault| panic!("{edit:?}: {fault}")).document
}

/// The edit that renames what `line` declares.
fn renaming(document: &Document, line: usize, to: &str) -> Edit {
    match document.scenario().nodes().find(|(_, at)| *at == line) {
        Some((node, _)) => Edit::Rename { node: node.clone(), to: to.into() },
        None => Edit::RenameRule { target: Target::at(document.scenario(), line).unwrap(), to: to.into() },
    }
}

/// Each declaration renamed in turn, once renaming it back has given the same text. The new name sorts as the old
/// one does, since the broker serves consumers in that order.
fn each_rename(document: &Document) -> impl Iterator<Item = (usize, Document)> {
    document.statements().filter_map(|(line, statement)| {
        let name = statement.text(FieldName::Name)?;
        let there = edited(document, renaming(document, line, &format!("{name}-2")));
        assert_eq!(there.diagnostics(), []);
        assert_eq!(edited(&there, renaming(&there, line, name)).text(), document.text());
        Some((line, there))
    })
}

/// Every count of every node, in the order of the lines, and the lines whose claims fail.
fn outcome(document: &Document) -> (Vec<Option<u64>>, Vec<usize>) {
    let scenario = Rc::new(document.scenario().clone());
    let mut run = Simulation::new(scenario.clone());
    run.advance_within(6 * SECOND, 2_000);
    let nodes = scenario.nodes().map(|(node, _)| Some(node)).chain([None]);
    let counts = nodes.flat_map(|node| Metric::ALL.iter().map(move |metric| (node, *metric)));
    let failed = verdicts(&scenario, 2_000).into_iter().filter(|verdict| !verdict.failures.is_empty());
    (
        counts.map(|(node, metric)| run.count(node, metric)).collect(),
        failed.map(|verdict| verdict.line).collect(),
    )
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_rename_changes_no_run_and_can_be_taken_back(text in any_scenario()) {
        let claims = "at 2s expect queue a keys=[a]\nat 2s expect pending=0 key=b\nat 2s expect consumer u acked>1\n";
        // A client's luck is drawn from its name, and a pattern like `[ab]` spells out no name.
        let text = text.replace("30%", "100%").replace("{a=1, b=2, a.b=1}", "[a, b, a.b]").replace("[ab]", "(a|b)");
        let text = ["timing=poisson", "spread=exponential", "spread=long-tail"].iter().fold(text, |text, luck| text.replace(luck, ""));
        let document = Document::parse(text + claims);
        let expected = outcome(&document);
        for (_, renamed) in each_rename(&document) {
            prop_assert_eq!(&outcome(&renamed), &expected, "{}", renamed.text());
        }
    }
}

#[test]
fn a_rename_changes_no_verdict_of_any_lesson() {
    let mut wrong = Vec::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../lessons")).unwrap() {
        let path = entry.unwrap().path();
        let document = Document::parse(std::fs::read_to_string(&path).unwrap());
        // Everything at once, since an audit plays every scene.
        let lines: Vec<usize> = each_rename(&document).map(|(line, _)| line).collect();
        let renamed = lines.iter().fold(document.clone(), |renamed, &line| {
            let name = document.statement(line).unwrap().text(FieldName::Name).unwrap();
            edited(&renamed, renaming(&renamed, line, &format!("{name}-2")))
        });
        let found = Item::read(&renamed).map_or_else(|found| vec![found], |item| item.audit(&renamed));
        wrong.extend(found.iter().map(|found| format!("{}: {found}", path.file_name().unwrap().display())));
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// `§` marks each place that a rename of what the first line declares must reach, and `old` those that it must not.
fn follows(marked: &str) {
    let document = Document::parse(marked.replace('§', "old"));
    assert_eq!(edited(&document, renaming(&document, 1, "new")).text(), marked.replace('§', "new"));
}

#[test]
fn a_queue_is_followed_into_keys_arguments_patterns_and_kept_entries() {
    follows(
        r#"QUEUE  §   TTL = 1s // old
        exchange x topic
        exchange y
        producer a -> "" key=[§, other] body=old
        producer b -> x, "" key={§=2, other=1}
        bind x -> other §
        producer apart -> y key=old
        bind y -> lone old
        at 1s publish "" headers=[{CC=[§]}, {BCC=[other, §], note=old}]
        consumer c <- other, "§" poison=§ forward="" forward-key=§ retry="" retry-keys=[§, §]
        queue other arguments={x-dead-letter-exchange="", x-dead-letter-routing-key=§}
        queue lone dlx=y dlx-key=old
        queue raw x-dead-letter-exchange="" x-dead-letter-routing-key=§
        policy p ^(§|other)$ definition={dead-letter-exchange="", dead-letter-routing-key=§}
        user u read=^§$|^x write=^old
        shovel s queue § -> exchange "" to-key=§
        at 1s expect queue other keys=[§] headers={x-death=[{queue=§, routing-keys=[§]}], x-last-death-queue=§}
        at 1s expect refusal="no queue '§' in vhost 'old'"
        keep queues {name=§, vhost=/, arguments={x-custom=old}} extra
        keep queues {name=old, vhost=other}
        keep queues json="{\"arguments\": {\"name\": \"old\"}, \"name\": \"§\"}" extra
        keep bindings {source=x, destination=§, destination_type=queue, vhost=/}
        keep parameters {component=shovel, name=k, vhost=/, value={src-uri="amqp://", src-queue=§, dest-uri="amqp://far", dest-queue=old}}"#,
    );
}

#[test]
fn a_rule_is_followed_into_kept_entries() {
    follows(
        "vhost §\nqueue q vhost=§\nkeep vhosts {name=§, description=old} extra\nkeep parameters {vhost=§, value={uri=\"amqp:///§?heartbeat=5\"}}",
    );
    follows(
        "user §\nuser § vhost=b\nqueue q user=§ vhost=b\nkeep users {name=§}\nkeep topic_permissions {user=§, vhost=/}",
    );
    follows(
        "policy § . ttl=1s\npolicy old . ttl=1s operator\nat 1s clear-policy §\nkeep policies {name=§, vhost=/} extra",
    );
    follows(
        "upstream § <- b\npolicy p . definition={federation-upstream=§}\nkeep parameters {component=federation-upstream-set, value=[{upstream=§}]}",
    );
}

#[test]
fn a_name_is_followed_into_lines_with_mistakes_which_stay_as_they_are() {
    follows(
        r#"queue §
        consumer a <- § prefetch=lots
        consumer b <- other, § prefech=1
        consumr c <- §
        consumer d -> §
        producer e -> "" key=[other, § rate=1/s
        producer f -> "" rate=1 /s key={§=1, other=2 body=old
        producer g -> "" body="unclosed key=§
        producer h -> x key=[old
        queue i ttl=10 s dlx="" dlx_key=§
        queue j ttl=10 s dlx="" dlx-key=old vhost=other
        bind x §
        purge “§”
        at 1s expect queue § redy=1"#,
    );
}

#[test]
fn a_name_is_followed_through_a_script() {
    follows(
        "consumer § <- q\nqueue q\nlesson \"About `§`\"\npredict consumer § \"Is `§` old?\"\n  at 1s expect consumer § acked=0\n\
         task consumer § t\n  lock consumer § work\n  fix\n    - consumer §\n    consumer § <- q vhost=b\nstep s fresh\n  consumer §",
    );
    follows(
        "queue § ttl=1s dlx=\"\" dlx-key=b\nqueue b\nproducer p -> \"\" key=§\nlesson l\ntask t\ngoal g\n\
         each queue b key=[§]\neach queue § only",
    );
    let taken = Document::parse("queue a\nlesson l\nstep s\nqueue b");
    assert_eq!(taken.edit(&renaming(&taken, 1, "b")).unwrap_err().problem.code(), "declared_twice");
}

fn check(text: &str, edit: Edit, expected: Expect) {
    expected.assert_eq(edited(&Document::parse(text), edit).text());
}

#[test]
fn a_new_name_is_spelled_as_each_place_needs() {
    let text = "queue a\nexchange a\npolicy p ^a$ ttl=1s\nqueue b x-dead-letter-exchange=a\n\
                upstream u <- far\npolicy f ^a$ upstream=u apply-to=exchanges";
    check(
        text,
        Edit::Rename { node: node(Exchange, "a"), to: "1.5".into() },
        expect![[r#"
        queue a
        exchange 1.5
        policy p ^a$|^1\.5$ ttl=1s
        queue b x-dead-letter-exchange="1.5"
        upstream u <- far exchange=a
        policy f ^1\.5$ upstream=u apply-to=exchanges"#]],
    );
}

const IMPORTED: &str = "exchange x\nqueue q\nbind x -> q k\nkeep queues {name=q, vhost=/, owner=me} extra\n";

#[test]
fn what_is_kept_for_a_queue_is_exported_after_a_rename_a_move_or_a_copy() {
    let owners = |edit| {
        let document = edited(&Document::parse(IMPORTED), edit);
        export(document.scenario(), &mut Notes::default()).matches("\"owner\"").count()
    };
    let queue = node(Queue, "q");
    assert_eq!(owners(Edit::Rename { node: queue.clone(), to: "7".into() }), 1);
    assert_eq!(owners(Edit::MoveNode { node: queue.clone(), vhost: "b".into() }), 1);
    assert_eq!(owners(Edit::Duplicate(vec![queue])), 2);
}

#[test]
fn a_deleted_node_leaves_kept_entries_mistakes_and_scenes_that_follow_on() {
    let more = "queue r arguments={x-dead-letter-exchange=\"\", x-dead-letter-routing-key=q, a=1}\n\
                consumer c <- q prefech=1\nconsumer d <- q, r work=[1s\nlesson l\nstep queue q \"Look\"\n\
                at 1s expect queue q ready=0\nstep queue q \"Anew\" fresh\nqueue q\n";
    check(
        &[IMPORTED, more].concat(),
        Edit::RemoveNode(node(Queue, "q")),
        expect![[r#"
        exchange x
        queue r arguments={a=1}
        consumer c prefech=1
        consumer d <- r work=[1s
        lesson l
        step "Look"
        step queue q "Anew" fresh
        queue q
    "#]],
    );
}

#[test]
fn a_moved_rule_takes_the_lines_about_it() {
    let text = "policy p . ttl=1s\nat 1s clear-policy p\nkeep policies {name=p, vhost=/} extra";
    let target = Target::at(Document::parse(text).scenario(), 1).unwrap();
    check(
        text,
        Edit::Set { target, field: FieldName::Vhost.into(), value: Some(Literal::text("b")) },
        expect![[r#"
            policy p . ttl=1s vhost=b
            at 1s clear-policy p vhost=b
            keep policies {name=p, vhost=b} extra"#]],
    );
}

#[test]
fn a_moved_node_joins_the_nodes_that_are_there_already() {
    let both =
        |vhost| format!("exchange x vhost={vhost}\nqueue q vhost={vhost}\nbind x -> q vhost={vhost}\n");
    let text = both("a")
        + &both("b")
        + "producer p -> x vhost=a\nconsumer c <- q, own vhost=a\nqueue own vhost=a\nbind x -> own vhost=a";
    let moved = |kind, name| {
        let edit = Edit::MoveNode { node: NodeKey::new(kind, "a", name), vhost: "b".into() };
        Document::parse(&text).edit(&edit).map(|moved| {
            let changed = moved.document.text().lines().filter(|line| !text.contains(line));
            changed.collect::<Vec<_>>().join("; ")
        })
    };
    assert_eq!(moved(Producer, "p").unwrap(), "producer p -> x vhost=b");
    assert_eq!(
        moved(Consumer, "c").unwrap(),
        "consumer c <- q, own vhost=b; queue own vhost=b; bind x -> own vhost=b"
    );
    assert_eq!(moved(Queue, "q").unwrap_err().problem.code(), "declared_twice");
}

#[test]
fn moving_the_shop_solves_the_incident_whose_hint_says_so() {
    let item =
        Item::read(&Document::parse(include_str!("../../../lessons/incident-05-works-in-test.warren")))
            .unwrap();
    let edit = Edit::MoveNode { node: NodeKey::new(Producer, "test", "shop"), vhost: "staging".into() };
    assert!(item.steps[0].judge(&edited(&item.steps[0].start.scene.document(), edit)).passes());
}

#[test]
fn what_was_done_by_hand_follows_renames_and_moves() {
    let text = "queue q\nconsumer c <- q ack=never\nat 0s publish \"\" key=q count=3";
    let by_hand = |line: &str| -> Statement { Document::parse(line).statement(1).unwrap().clone() };
    let (mut document, mut history) = (Document::parse(text), history(text, SECOND));
    history.act(0, by_hand("at 0s ack consumer c")).unwrap();
    history.advance_to(2 * SECOND);
    // These two have not happened yet when the names change.
    history.act(0, by_hand("at 0s ack consumer c")).unwrap();
    history.act(0, by_hand("at 0s publish \"\" key=q")).unwrap();
    for (line, name) in [(2, "worker"), (1, "jobs")] {
        document = edited(&document, renaming(&document, line, name));
        history.update(document.scenario().into());
    }
    for mut run in [history.with_scenario_from_start(document.scenario().into()), history] {
        run.seek(0);
        run.seek(3 * SECOND);
        let stats = run.simulation().stats();
        assert_eq!((stats.acked, stats.unacked, stats.dropped), (2, 2, 0));

        let moved = edited(&document, Edit::MoveNode { node: node(Queue, "jobs"), vhost: "b".into() });
        run.update(moved.scenario().into());
        assert_eq!(
            run.manual_actions().map(|action| action.statement.to_string()).collect::<Vec<_>>(),
            [
                "at 1.001s ack consumer worker vhost=b",
                "at 2.001s ack consumer worker vhost=b",
                "at 2.001s publish \"\" key=jobs vhost=b"
            ]
        );
    }
}
