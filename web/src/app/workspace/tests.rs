use warren::scenario::{Literal, NodeKey, NodeKind};

use super::*;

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
fn a_pause_applies_a_line_but_deletes_no_queue() {
    assert_eq!(staged_queues(&after([retype("20", "5"), Command::PauseTyping])), [("audit", Some(5))]);
    let paused = after([retype("queue audit max-length=20", ""), Command::PauseTyping]);
    assert!(paused.is_holding_a_queue());
    assert_eq!(staged_queues(&paused), [("audit", Some(20))]);
    assert_eq!(staged_queues(&paused.reduce(Command::LeaveLine)), []);
}

#[test]
fn pasted_text_replaces_everything_and_its_good_lines_load() {
    let workspace = after([Command::Type("queue a\nqeue b\nqueue c\n".to_owned()), Command::PauseTyping]);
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
fn undo_goes_back_to_the_scenario_before() {
    let blank = after([Command::Open(String::new())]);
    let run = blank.run();
    let undone = blank.reduce(Command::Undo);
    assert_eq!(undone.document().text(), TEXT);
    assert_ne!(undone.run(), run);
}

#[test]
fn the_selection_follows_a_rename_and_a_change_of_vhost() {
    let workspace = after([
        Command::Select(Some(Selection::Node(queue("audit")))),
        Command::Edit(Edit::Rename { node: queue("audit"), to: "log".to_owned() }),
        Command::Edit(Edit::Set { line: 2, field: "vhost".to_owned(), value: Some(Literal::text("eu")) }),
    ]);
    assert!(workspace.selection() == Some(&Selection::Node(NodeKey::new(NodeKind::Queue, "eu", "log"))));
}

#[test]
fn a_refused_edit_changes_nothing_and_says_why() {
    let workspace = after([Command::Edit(Edit::Rename { node: queue("audit"), to: String::new() })]);
    assert_eq!(workspace.document().text(), TEXT);
    assert!(matches!(workspace.notice, Some(Notice::Problem(_))));
}
