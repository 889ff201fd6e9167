//! What the checks have found: a button in the toolbar with the whole list, and each node's own in its form.

mod card;
mod menu;
mod words;

use std::rc::Rc;

use gloo::timers::callback::Timeout;
pub use menu::FindingsMenu;
use warren::lint::{self, Finding, Severity};
use warren::scenario::Scenario;
use yew::prelude::*;

use super::workspace::{Handle, WorkspaceProps};
use crate::language::use_language;
use crate::stage::{Flag, Selection};

/// An edit is drawn first, and checked a moment later.
const DELAY_MS: u32 = 120;
/// A check of more lines than this would be felt after each edit, so it waits until the list is open.
const MOST_CHECKED_UNASKED: usize = 10_000;

#[derive(Clone, Default)]
pub struct Findings {
    /// Lines and fixes hold only for the scenario that was checked.
    checked: Option<(Rc<Scenario>, Rc<[Finding]>)>,
    is_open: bool,
}

impl PartialEq for Findings {
    fn eq(&self, other: &Self) -> bool {
        let address = |findings: &Self| findings.checked.as_ref().map(|(scenario, _)| Rc::as_ptr(scenario));
        (address(self), self.is_open) == (address(other), other.is_open)
    }
}

pub type FindingsHandle = UseStateHandle<Findings>;

#[derive(Properties, PartialEq)]
pub struct CheckedProps {
    pub workspace: Handle,
    pub children: Html,
}

impl Findings {
    fn all(&self) -> &[Finding] {
        self.checked.as_ref().map_or(&[], |(_, findings)| findings)
    }

    fn is_current(&self, workspace: &Handle) -> bool {
        self.checked.as_ref().is_some_and(|(scenario, _)| Rc::ptr_eq(scenario, workspace.staged()))
    }

    /// The most severe finding of each node. Advice is left to the list, to keep the picture calm.
    pub fn flags(&self) -> Rc<[Flag]> {
        let mut flags: Vec<Flag> = Vec::new();
        for finding in self.all().iter().filter(|finding| finding.severity != Severity::Advice) {
            if let Some(node) =
                finding.node.clone().filter(|node| flags.iter().all(|flag| flag.node != *node))
            {
                flags.push(Flag {
                    node,
                    is_severe: finding.severity == Severity::Fault,
                    words: finding.problem.clone(),
                });
            }
        }
        flags.into()
    }
}

/// Checks the staged scenario, for the components inside it.
#[component]
pub fn Checked(CheckedProps { workspace, children }: &CheckedProps) -> Html {
    let findings = use_state(Findings::default);
    let (scenario, is_open, is_current) =
        (workspace.staged().clone(), findings.is_open, findings.is_current(workspace));
    let setter = findings.setter();
    // In a lesson, a flag would give the answer away.
    let is_teaching = workspace.lesson.is_some();
    use_effect_with((Rc::as_ptr(&scenario), is_open, is_current), move |_| {
        let is_small = scenario.bindings.len() + scenario.queues.len() <= MOST_CHECKED_UNASKED;
        let is_wanted = is_open || (is_small && !is_teaching);
        let timeout = (!is_current).then(|| {
            Timeout::new(DELAY_MS, move || {
                let checked = is_wanted.then(|| (scenario.clone(), lint::check(&scenario).into()));
                setter.set(Findings { checked, is_open });
            })
        });
        || drop(timeout)
    });
    html! { <ContextProvider<FindingsHandle> context={findings}>{ children.clone() }</ContextProvider<FindingsHandle>> }
}

/// The findings about whatever is selected.
#[component]
pub fn SelectedFindings(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let language = use_language();
    let Some(findings) = use_context::<FindingsHandle>() else { return Html::default() };
    let link_line = match (workspace.selection(), &findings.checked) {
        (Some(Selection::Link(link)), Some((scenario, _))) => link.line_in(scenario),
        _ => None,
    };
    let is_selected = |finding: &&Finding| match workspace.selection() {
        Some(Selection::Node(node)) => finding.node.as_ref() == Some(node),
        Some(Selection::Link(_)) => Some(finding.line) == link_line,
        _ => false,
    };
    let selected = findings.all().iter().filter(is_selected);
    selected
        .map(|finding| card::card(workspace, finding, findings.is_current(workspace), false, language))
        .collect()
}
