//! What the checks have found: a button in the toolbar with the whole list, and each node's own in its form.

mod card;
mod menu;
mod words;

use std::cell::Cell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
pub use menu::FindingsMenu;
use rustc_hash::FxHashSet;
use warren::lint::Severity;
use warren::scenario::Document;
use yew::prelude::*;

use super::workspace::{Handle, WorkspaceProps};
use crate::jobs::check::{CheckResult, Finding, Subject};
use crate::jobs::{Job, Running, WorkerReply};
use crate::language::use_language;
use crate::stage::{Flag, Selection};

/// A check starts once the text has stood still for so long.
const DELAY_MS: u32 = 150;

/// The worker's latest answer. Its lines and fixes hold only for the document that was checked.
struct Answer {
    document: Rc<Document>,
    /// `None` if the worker failed.
    result: Option<CheckResult>,
    flags: Rc<[Flag]>,
}

#[derive(Clone)]
pub struct FindingsHandle {
    answer: Option<Rc<Answer>>,
    is_current: bool,
    is_wanted: bool,
    is_open: bool,
    set_open: UseStateSetter<bool>,
    try_again: Callback<()>,
}

impl PartialEq for FindingsHandle {
    fn eq(&self, other: &Self) -> bool {
        let state =
            |own: &Self| (own.answer.as_ref().map(Rc::as_ptr), own.is_current, own.is_wanted, own.is_open);
        state(self) == state(other)
    }
}

impl FindingsHandle {
    fn result(&self) -> Option<&CheckResult> {
        self.answer.as_ref()?.result.as_ref()
    }

    fn all(&self) -> &[Finding] {
        self.result().map_or(&[], |result| &result.findings)
    }

    pub fn flags(&self) -> Rc<[Flag]> {
        self.answer.as_ref().map(|answer| answer.flags.clone()).unwrap_or_default()
    }
}

/// The most severe finding of each node. Advice is left to the list, to keep the picture calm.
fn flags(findings: &[Finding]) -> Rc<[Flag]> {
    let (mut flags, mut flagged) = (Vec::new(), FxHashSet::default());
    for finding in findings.iter().filter(|finding| finding.severity != Severity::Advice) {
        for Subject { node, problem, .. } in &finding.subjects {
            flags.extend(node.as_ref().filter(|node| flagged.insert(*node)).map(|node| Flag {
                node: node.clone(),
                is_severe: finding.severity == Severity::Fault,
                words: problem.clone(),
            }));
        }
    }
    flags.into()
}

#[derive(Properties, PartialEq)]
pub struct CheckedProps {
    pub workspace: Handle,
    pub children: Html,
}

/// Has the worker check the document, for the components inside it. A later edit cancels the check.
#[component]
pub fn Checked(CheckedProps { workspace, children }: &CheckedProps) -> Html {
    let (answer, is_open, attempt) =
        (use_state(|| None::<Rc<Answer>>), use_state(|| false), use_state(|| 0_u32));
    let (document, language) = (workspace.document().clone(), use_language());
    // In a lesson, a flag would give the answer away.
    let is_wanted = *is_open || workspace.lesson.is_none();
    let is_current = answer.as_ref().is_some_and(|answer| Rc::ptr_eq(&answer.document, &document));
    let setter = answer.setter();
    use_effect_with((Rc::as_ptr(&document), language, is_wanted, *attempt), move |_| {
        let running = Rc::new(Cell::new(None));
        let slot = running.clone();
        let timeout = is_wanted.then(|| {
            Timeout::new(DELAY_MS, move || {
                let job = Job::Check(document.text().to_owned());
                let on_reply = Callback::from(move |reply| {
                    let result = if let WorkerReply::Checked(result) = reply { Some(result) } else { None };
                    let flags = result.as_ref().map(|result| flags(&result.findings)).unwrap_or_default();
                    setter.set(Some(Rc::new(Answer { document: document.clone(), result, flags })));
                });
                slot.set(Some(Running::start(&job, language, on_reply)));
            })
        });
        move || drop((timeout, running.take()))
    });
    let context = FindingsHandle {
        answer: (*answer).clone().filter(|_| is_wanted),
        is_current: is_current && is_wanted,
        is_wanted,
        is_open: *is_open,
        set_open: is_open.setter(),
        try_again: Callback::from(move |()| {
            answer.set(None);
            attempt.set(*attempt + 1);
        }),
    };
    html! { <ContextProvider<FindingsHandle> {context}>{ children.clone() }</ContextProvider<FindingsHandle>> }
}

/// The findings about whatever is selected.
#[component]
pub fn SelectedFindings(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let language = use_language();
    let Some(findings) = use_context::<FindingsHandle>() else { return Html::default() };
    let link_line = match (workspace.selection(), &findings.answer) {
        (Some(Selection::Link(link)), Some(answer)) => link.line_in(answer.document.scenario()),
        _ => None,
    };
    let is_selected = |subject: &&Subject| match workspace.selection() {
        Some(Selection::Node(node)) => subject.node.as_ref() == Some(node),
        Some(Selection::Link(_)) => Some(subject.line) == link_line,
        _ => false,
    };
    let cards = card::Cards { workspace, is_current: findings.is_current, language };
    (findings.all().iter())
        .filter_map(|finding| Some(cards.in_form(finding, finding.subjects.iter().find(is_selected)?)))
        .collect()
}
