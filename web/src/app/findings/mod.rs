//! What the checks have found: a button in the toolbar with the whole list, and each node's own in its form.

mod card;
mod words;

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use warren::lint::{self, Finding, Severity};
use warren::scenario::Scenario;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::workspace::{Handle, WorkspaceProps};
use crate::icons;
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

fn show_list(findings: &FindingsHandle, is_open: bool) {
    findings.set(Findings { is_open, ..Findings::clone(findings) });
}

/// Closes the list at Escape or a press outside it. On the document, because a fix takes focus away with its card.
fn close_on(kind: &'static str, findings: FindingsHandle) -> EventListener {
    EventListener::new(&gloo::utils::document(), kind, move |event| {
        let is_inside = || event.target_dyn_into::<Element>()?.closest(".findings").ok()?;
        if event.dyn_ref::<KeyboardEvent>().map_or_else(|| is_inside().is_none(), |key| key.key() == "Escape")
        {
            show_list(&findings, false);
        }
    })
}

#[component]
pub fn FindingsMenu(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let language = use_language();
    let findings = use_context::<FindingsHandle>();
    let open = findings.clone().filter(|findings| findings.is_open);
    use_effect(move || {
        let listeners =
            open.map(|findings| ["pointerdown", "keydown"].map(|kind| close_on(kind, findings.clone())));
        || drop(listeners)
    });
    let Some(findings) = findings else { return Html::default() };
    if workspace.staged().nodes().next().is_none() {
        return Html::default();
    }
    let count: usize = findings.all().iter().map(|finding| 1 + finding.more).sum();
    let label = match count {
        _ if findings.checked.is_none() => words::check(),
        0 => words::no_findings(),
        1 => words::one_finding(),
        _ => words::findings(count),
    }
    .say(language);
    let worst = findings.all().first().map(|finding| finding.severity);
    let unremarkable = if findings.checked.is_some() { icons::CHECK } else { icons::QUESTION };
    let toggled = findings.clone();
    let onclick = move |_| show_list(&toggled, !toggled.is_open);
    let cards = findings
        .all()
        .iter()
        .map(|finding| card::card(workspace, finding, findings.is_current(workspace), true, language));
    html! {
        <div class="findings">
            <button type="button" class="button quiet" aria-label={label.clone()} title={label.clone()} data-severity={worst.map(Severity::code)} aria-expanded={findings.is_open.to_string()} {onclick}>
                { worst.map_or(unremarkable, card::icon).html() }<span>{ label }</span>
                if findings.checked.is_some() { <b>{ count }</b> }
            </button>
            if findings.is_open {
                <section class="finding-list" aria-label={words::heading().say(language)} tabindex="0">
                    if count == 0 {
                        <p class="hint">{ if findings.checked.is_some() { words::all_clear() } else { words::checking() }.say(language) }</p>
                    }
                    { for cards }
                </section>
            }
        </div>
    }
}

/// The findings about whatever is selected.
#[component]
pub fn SelectedFindings(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let language = use_language();
    let Some(findings) = use_context::<FindingsHandle>() else { return Html::default() };
    let is_selected = |finding: &&Finding| match workspace.selection() {
        Some(Selection::Node(node)) => finding.node.as_ref() == Some(node),
        Some(Selection::Link(link)) => finding.line == link.line,
        _ => false,
    };
    let selected = findings.all().iter().filter(is_selected);
    selected
        .map(|finding| card::card(workspace, finding, findings.is_current(workspace), false, language))
        .collect()
}
