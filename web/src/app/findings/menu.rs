//! The toolbar's button, and the whole list that it opens.

use gloo::events::EventListener;
use warren::lint::Severity;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::card::{self, Cards, MOST_SHOWN};
use super::{FindingsHandle, words};
use crate::app::workspace::WorkspaceProps;
use crate::icons;
use crate::language::use_language;

/// Closes the list at Escape or a press outside it. On the document, because a fix takes focus away with its card.
fn close_on(kind: &'static str, findings: FindingsHandle) -> EventListener {
    EventListener::new(&gloo::utils::document(), kind, move |event| {
        let is_inside = || event.target_dyn_into::<Element>()?.closest(".findings").ok()?;
        if event.dyn_ref::<KeyboardEvent>().map_or_else(|| is_inside().is_none(), |key| key.key() == "Escape")
        {
            findings.set_open.set(false);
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
    let (count, is_open) = (findings.all().len(), findings.is_open);
    let result = findings.result().filter(|_| findings.is_current);
    let is_clear = result.is_some_and(|result| count == 0 && result.unchecked.is_empty());
    let is_running = findings.is_wanted && !findings.is_current;
    let label = match count {
        _ if !findings.is_wanted => words::check(),
        _ if is_running => words::checking(),
        _ if is_clear => words::no_findings(),
        0 => words::not_all_checked(),
        1 => words::one_finding(),
        _ => words::findings(count),
    }
    .say(language);
    let worst = findings.all().first().map(|finding| finding.severity);
    let icon = worst.map_or(if is_clear { icons::CHECK } else { icons::QUESTION }, card::icon);
    let setter = findings.set_open.clone();
    let onclick = move |_| setter.set(!is_open);
    let cards = Cards { workspace, is_current: findings.is_current, language };
    html! {
        <div class="findings">
            <button type="button" class="button quiet" aria-label={label.clone()} title={label.clone()} data-severity={worst.map(Severity::code)} aria-expanded={is_open.to_string()} {onclick}>
                { icon.html() }<span>{ label }</span>
                if is_clear || count > 0 { <b>{ count }</b> }
            </button>
            if is_open {
                <section class="finding-list" aria-label={words::heading().say(language)} aria-busy={is_running.to_string()} tabindex="0">
                    if is_clear {
                        <p class="hint">{ words::all_clear().say(language) }</p>
                    } else if is_running && count == 0 {
                        <p class="hint">{ words::checking().say(language) }</p>
                    } else if !is_running && result.is_none() {
                        <p class="hint">{ words::failed().say(language) }</p>
                        <button type="button" class="button" onclick={findings.try_again.reform(|_| ())}>
                            { words::check_again().say(language) }
                        </button>
                    }
                    for reason in result.iter().flat_map(|result| &result.unchecked) {
                        <p class="hint unchecked">{ reason }</p>
                    }
                    for finding in findings.all().iter().take(MOST_SHOWN) {
                        { cards.in_list(finding) }
                    }
                    { card::rest(count, language) }
                    if result.is_some_and(|result| result.has_untried_fixes) {
                        <p class="hint">{ words::untried_fixes().say(language) }</p>
                    }
                </section>
            }
        </div>
    }
}
