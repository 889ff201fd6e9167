//! Edits that reach across lines: vhosts, users, policies and upstreams.

use expect_test::expect;
use warren::scenario::{Document, Edit, LinkKind, NodeKey, NodeKind, Target};
use warren::simulation::Simulation;

const TEXT: &str = "vhost asia
user app vhost=asia
upstream far <- asia
policy federate ^events$ upstream=far
exchange events topic
exchange events topic vhost=asia
queue audit
producer shop -> events vhost=asia user=app
shovel mover queue audit -> exchange events to-vhost=asia
at 5s clear-policy federate
at 9s expect dropped=0
";

fn target(line: usize) -> Target {
    Target::at(Document::parse(TEXT).scenario(), line).unwrap()
}

/// The lines that `edit` takes out, then those that it puts in.
fn difference(text: &str, edit: Edit) -> String {
    let edited = Document::parse(text).edit(&edit).unwrap().document;
    assert_eq!(edited.diagnostics(), []);
    let only_in = |sign: char, one: &str, other: &str| -> String {
        one.lines()
            .filter(|line| other.lines().all(|kept| kept != *line))
            .map(|line| format!("{sign} {line}\n"))
            .collect()
    };
    only_in('-', text, edited.text()) + &only_in('+', edited.text(), text)
}

#[test]
fn a_target_finds_its_statement_after_lines_have_moved_and_no_other_once_it_is_gone() {
    let more = "bind events -> audit a\nbind events -> audit b\nat 2s unbind events -> audit a\n\
                policy federate . operator ttl=1s\nat 1s policy federate . ttl=1s\nnote hello\n";
    let text = format!("{TEXT}{more}");
    let (document, lines) = (Document::parse(&text), text.lines().collect::<Vec<_>>());
    let reversed = Document::parse(lines.iter().rev().copied().collect::<Vec<_>>().join("\n"));
    for line in 1..=lines.len() {
        let removal = Target::at(document.scenario(), line).unwrap();
        assert_eq!(reversed.line_of(&removal), Some(lines.len() + 1 - line));
        let removal = Edit::Remove(removal);
        let without = document.edit(&removal).unwrap().document;
        assert_eq!(without.edit(&removal).unwrap_err().problem.code(), "target_is_gone");
    }
}

#[test]
fn statements_that_say_the_same_are_told_apart() {
    let text = "queue q\nbind amq.topic -> q a\nat 5s bind amq.topic -> q a\nat 1s purge q\nat 1s purge q";
    let document = Document::parse(text);
    for line in 1..=5 {
        assert_eq!(document.line_of(&Target::at(document.scenario(), line).unwrap()), Some(line));
    }
}

#[test]
fn a_renamed_rule_is_renamed_wherever_it_is_named() {
    for (line, old) in [(1, "asia"), (2, "app"), (3, "far"), (4, "federate")] {
        let edited = Document::parse(TEXT)
            .edit(&Edit::RenameRule { target: target(line), to: "new".to_owned() })
            .unwrap();
        assert_eq!(edited.document.text(), TEXT.replace(old, "new"));
    }
}

#[test]
fn a_removed_rule_leaves_no_name_behind() {
    let removals: Vec<_> = (1..=4).map(|line| difference(TEXT, Edit::RemoveRule(target(line)))).collect();
    expect![[r#"
        - vhost asia
        - user app vhost=asia
        - upstream far <- asia
        - policy federate ^events$ upstream=far
        - exchange events topic vhost=asia
        - producer shop -> events vhost=asia user=app
        - shovel mover queue audit -> exchange events to-vhost=asia
        - at 5s clear-policy federate

        - user app vhost=asia
        - producer shop -> events vhost=asia user=app
        + producer shop -> events vhost=asia

        - upstream far <- asia
        - policy federate ^events$ upstream=far
        - at 5s clear-policy federate

        - policy federate ^events$ upstream=far
        - at 5s clear-policy federate
    "#]]
    .assert_eq(&removals.join("\n"));
}

#[test]
fn a_node_moves_with_all_that_is_wired_to_it() {
    let text = "exchange e fanout\nqueue a dlx=\"\" dlx-key=b\nqueue b\nqueue apart dlx=\"\"\nbind e -> a\nconsumer c <- b\n\
                shovel s queue apart -> queue b\nat 1s purge a\nnote queue b hello\npin queue a 1 2\n";
    let node = NodeKey::new(NodeKind::Exchange, "/", "e");
    expect![[r#"
        - exchange e fanout
        - queue a dlx="" dlx-key=b
        - queue b
        - bind e -> a
        - consumer c <- b
        - shovel s queue apart -> queue b
        - at 1s purge a
        - note queue b hello
        - pin queue a 1 2
        + exchange e fanout vhost=asia
        + queue a dlx="" dlx-key=b vhost=asia
        + queue b vhost=asia
        + bind e -> a vhost=asia
        + consumer c <- b vhost=asia
        + shovel s queue apart -> b to-vhost=asia
        + at 1s purge a vhost=asia
        + note queue b hello vhost=asia
    "#]]
    .assert_eq(&difference(text, Edit::MoveNode { node, vhost: "asia".to_owned() }));
}

#[test]
fn a_route_that_a_policy_makes_cannot_be_taken_off_its_queue() {
    let queue = NodeKey::new(NodeKind::Queue, "/", "q");
    let edit = Edit::Disconnect { link: LinkKind::DeadLetter, from: queue.clone(), to: queue };
    let fault = Document::parse("policy p q dlx=amq.fanout\nqueue q").edit(&edit).unwrap_err();
    assert_eq!(fault.problem.code(), "made_by_a_rule");
}

#[test]
fn each_kind_of_refusal_has_its_own_gloss() {
    let cases = [
        ("user u write=\"\"\nqueue q\nbind amq.direct -> q user=u", "no_permission"),
        ("queue q user=nobody", "no_vhost_access"),
        ("queue amq.internal", "reserved"),
        ("exchange e internal\nat 0s publish e", "internal_exchange"),
        ("queue q quorum max-priority=3", "not_for_this_type"),
        ("queue q quorum transient", "not_for_this_type"),
        ("queue q overflow=\"wrong\"", "bad_setting"),
        ("queue q vhost=asia\nat 0s purge q", "not_in_this_vhost"),
        ("queue q\nconsumer c <- q\nat 0s delete queue q if-unused", "still_needed"),
        ("exchange e x-consistent-hash\nqueue q\nbind e -> q a", "bad_weight"),
        ("policy empty .", "bad_rule"),
    ];
    for (text, gloss) in cases {
        let mut simulation = Simulation::new(Document::parse(text).scenario());
        simulation.advance_to(1);
        let refusal = &simulation.refused().first().unwrap_or_else(|| panic!("{text}")).refusal;
        assert_eq!(refusal.explanation().code(), gloss, "{refusal}");
    }
}
