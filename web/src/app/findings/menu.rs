//! The toolbar's button, and the whole list that it opens.

use gloo::events::EventListener;
use warren::lint::Severity;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::{Findings, FindingsHandle, card, words};
use crate::app::workspace::WorkspaceProps;
use crate::icons;
use crate::language::use_language;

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
