use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use warren::scenario::{FieldName, LinkKind, Literal, NodeKey, NodeKind, Position};

use super::*;
use crate::app::storage::Saved;
use crate::stage::Gesture;

const TEXT: &str = "exchange in\nqueue audit max-length=20\nbind in -> audit key\n";

fn after(commands: impl IntoIterator<Item = Command>) -> Rc<Workspace> {
    [Command::Open(TEXT.to_owned())].into_iter().chain(commands).fold(Rc::default(), Workspace::reduce)
}

fn retype(from: &str, to: &str) -> Command {
    Command::Type(TEXT.replace(from, to))
}

fn queue(name: &str) -> NodeKey {
    NodeKey::new(NodeKind::Queue, "/", name)
}

fn staged_queues(workspace: &Workspace) -> Vec<(&str, Option<i64>)> {
    let queues = workspace.staged().queues.iter();
    queues
        .map(|queue| (&*queue.key.name, queue.arguments.get("x-max-length").and_then(|it| it.as_integer())))
        .collect()
}

#[test]
fn a_broken_line_keeps_its_last_settled_meaning() {
    let workspace = after([
        retype("20", "2"),
        retype("20", ""),
        Command::PauseTyping,
        retype("=20", ""),
        Command::LeaveLine,
    ]);
    assert_eq!(workspace.document().diagnostics().len(), 1);
    assert_eq!(staged_queues(&workspace), [("audit", Some(20))]);
}

#[test]
fn a_broken_line_outlasts_edits_around_it() {
    let node = NodeKey::new(NodeKind::Exchange, "/", "in");
    let rename = Command::Edit(Edit::Rename { node, to: "orders".to_owned() });
    let workspace = after([retype("20", ""), Command::LeaveLine, rename]);
    assert_eq!(workspace.staged().bindings[0].source, "orders");
    assert_eq!(staged_queues(&workspace), [("audit", Some(20))]);
}

#[test]
fn no_pause_on_the_way_to_a_line_changes_how_messages_go() {
    let lines = [
        ("queue audit max-length=20", "queue audit max-length=200 ttl=1min"),
        ("bind in -> audit key", "bind in -> audit key.longer"),
        ("exchange in", "exchange in fanout"),
        ("key\n", "key\nconsumer reader <- audit.old fail=100%"),
        ("key\n", "key\nat 0s purge audit.old"),
    ];
    for (old, new) in lines {
        let typed = (if old == "key\n" { old.len() } else { 0 }..=new.len()).map(|length| &new[..length]);
        typed.fold(after([]), |workspace, typed| {
            let paused = workspace.reduce(retype(old, typed)).reduce(Command::PauseTyping);
            assert_eq!(paused.staged(), after([]).staged(), "at {typed:?}");
            paused
        });
    }
}

#[test]
fn a_line_waits_until_it_is_left() {
    let paused = after([retype("20", "5"), Command::PauseTyping]);
    assert!(paused.is_behind_the_text());
    let left = paused.reduce(Command::LeaveLine);
    assert!(!left.is_behind_the_text());
    assert_eq!(staged_queues(&left), [("audit", Some(5))]);
}

#[test]
fn a_new_queue_shows_while_it_is_typed_unless_something_leads_to_it() {
    let typed = |text: &str| {
        after([
            Command::Open(text.to_owned()),
            Command::Type(format!("{text}queue new")),
            Command::PauseTyping,
        ])
    };
    assert_eq!(staged_queues(&typed("")), [("new", None)]);
    assert_eq!(staged_queues(&typed("").reduce(Command::Undo)), []);
    assert_eq!(staged_queues(&typed("producer p -> \"\" key=new\n")), []);
}

#[test]
fn pasted_text_replaces_everything_and_its_good_lines_load() {
    let workspace = after([Command::Type("queue a\nqeue b\nqueue c\n".to_owned()), Command::LeaveLine]);
    assert_eq!(staged_queues(&workspace), [("a", None), ("c", None)]);
}

#[test]
fn typing_on_one_line_is_one_undo_step() {
    let undone = after([retype("20", "2"), Command::PauseTyping, retype("20", "25"), Command::Undo]);
    assert_eq!(undone.document().text(), TEXT);
    assert!(!undone.can_undo());
    assert_eq!(staged_queues(&undone.reduce(Command::Redo)), [("audit", Some(25))]);
}

#[test]
fn undo_stops_at_the_start_of_each_scenario_and_goes_on_when_it_is_opened_again() {
    let first = after([Command::Add(NodeKind::Queue)]);
    let (id, edited) = (Some(first.scenario_id()), first.document().clone());
    let commands =
        [Command::Open(String::new()), Command::Add(NodeKind::Queue), Command::Undo, Command::Undo];
    let second = commands.into_iter().fold(first, Workspace::reduce);
    assert_eq!((second.document().text(), second.can_undo()), ("", false));

    let back = second.reduce(Command::Return { id, otherwise: Saved::default() });
    assert!(*back.document() == edited);
    assert_eq!(back.reduce(Command::Undo).document().text(), TEXT);
}

#[test]
fn a_scenario_that_storage_refused_is_kept_however_many_are_opened() {
    let opened = (0..30).map(|number| Command::Open(format!("queue q{number}")));
    let workspace = after([Command::Create("queue imported".to_owned())].into_iter().chain(opened));
    assert_eq!(workspace.unsaved_scenarios().map(|it| it.text()).collect::<Vec<_>>(), ["queue imported"]);
}

#[test]
fn saves_from_another_tab_are_one_undo_step() {
    let adopt = |text: &str| Command::Adopt(Saved::unsaved(text.to_owned()));
    let workspace = after([adopt("queue a"), adopt("queue ab")]);
    assert_eq!(staged_queues(&workspace), [("ab", None)]);
    assert_eq!(workspace.unsaved_scenarios().count(), 0);
    assert_eq!(workspace.reduce(Command::Undo).document().text(), TEXT);
}

#[test]
fn the_selection_follows_a_rename_and_a_change_of_vhost() {
    let workspace = after([
        Command::Select(Some(Selection::Node(queue("audit")))),
        Command::Edit(Edit::Rename { node: queue("audit"), to: "log".to_owned() }),
        Command::Edit(Edit::Set {
            target: warren::scenario::Target::Node(queue("log")),
            field: FieldName::Vhost.into(),
            value: Some(Literal::text("eu")),
        }),
    ]);
    assert!(workspace.selection() == Some(&Selection::Node(NodeKey::new(NodeKind::Queue, "eu", "log"))));
}

#[test]
fn a_refused_edit_changes_nothing_and_says_why() {
    let workspace = after([Command::Edit(Edit::Rename { node: queue("audit"), to: String::new() })]);
    assert_eq!(workspace.document().text(), TEXT);
    assert!(matches!(workspace.notice, Some(Notice::Problem(_))));
}

#[test]
fn three_drags_from_a_consumer_make_a_three_step_retry() {
    let from = NodeKey::new(NodeKind::Consumer, "/", "c");
    let step = || {
        Command::Gesture(Gesture::Extend { from: from.clone(), link: LinkKind::Retry, kind: NodeKind::Queue })
    };
    let workspace =
        after([Command::Open("queue work\nconsumer c <- work".to_owned()), step(), step(), step()]);
    let expected = r#"queue work
queue work.retry ttl=2s dlx="" dlx-key=work
queue work.retry2 ttl=5s dlx="" dlx-key=work
queue work.retry3 ttl=15s dlx="" dlx-key=work
consumer c <- work fail=50% retry="" retry-keys=[work.retry, work.retry2, work.retry3]"#;
    assert_eq!(workspace.document().text(), expected);
}

/// One of the things that people do, aimed at the nodes that there are by then.
fn something(workspace: &Workspace, [what, a, b]: [usize; 3]) -> Command {
    let nodes: Vec<_> = workspace.staged().nodes().map(|(node, _)| node.clone()).collect();
    let (kind, position) = (NodeKind::ALL[b % 4], Position { x: a as i32, y: -(b as i32) });
    let [Some(from), Some(to)] = [a, b].map(|index| nodes.get(index % nodes.len().max(1)).cloned()) else {
        return Command::Add(kind);
    };
    let link = [LinkKind::Forward, LinkKind::Retry, LinkKind::Alternate][a % 3];
    let link = LinkKind::between(&from, &to).unwrap_or(link);
    match what {
        0 => Command::Gesture(Gesture::Add { kind, position }),
        1 => Command::Gesture(Gesture::Move(vec![(from, position)])),
        2 | 3 => Command::Gesture(Gesture::Connect { kind: link, from, to }),
        4 => Command::Gesture(Gesture::Extend { from, link, kind: to.kind }),
        5 => Command::Edit(Edit::Disconnect { link, from, to }),
        6 => Command::Edit(Edit::Rename { node: from, to: format!("名 {b}") }),
        7 => Command::Select(Selection::of(if from == to { vec![from] } else { vec![from, to] })),
        8 => Command::Duplicate,
        9 => Command::Delete,
        10 => Command::Edit(Edit::UnpinAll),
        _ => Command::Type(format!("{}\nqueue typed{a} ttl={b}s", workspace.document().text())),
    }
}

#[test]
fn opening_tells_of_a_line_that_is_left_out_until_it_is_mended() {
    let opened = after([Command::Open("queue q\nproducer p -> \"\" rate=5000000000/s".to_owned())]);
    let Some(Notice::Problem(told)) = &opened.notice else { panic!("nothing was said") };
    assert!(told.to_string().contains("line 2, column"), "{told}");
    let looked_at = opened.reduce(Command::ShowTab(Tab::Text));
    assert!(looked_at.notice.is_some());
    assert!(looked_at.reduce(Command::Type("queue q".to_owned())).notice.is_none());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn undo_and_redo_retrace_every_step(steps in prop::collection::vec([0..12_usize, 0..99_usize, 0..99_usize], 1..25)) {
        let state = |workspace: &Workspace| (workspace.document().text().to_owned(), workspace.staged().clone(), workspace.run());
        let mut workspace = after([Command::Open(crate::app::example::text(Default::default()).to_owned())]);
        let mut states = vec![state(&workspace)];
        for step in steps {
            let command = something(&workspace, step);
            workspace = workspace.reduce(command).reduce(Command::LeaveLine);
            states.push(state(&workspace));
        }
        states.dedup();
        for expected in states.iter().rev().skip(1) {
            workspace = workspace.reduce(Command::Undo);
            prop_assert_eq!(&state(&workspace), expected);
        }
        for expected in &states[1..] {
            workspace = workspace.reduce(Command::Redo);
            prop_assert_eq!(&state(&workspace), expected);
        }
    }
}
