//! Why a message does or does not reach one queue, with what would fix it.

use warren::explain::{Explanation, Fix, Remedy};
use warren::scenario::Edit;
use warren::text::Language;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::comparison::comparison;
use super::panel::Panel;
use super::parts::rich;
use crate::icons;

pub fn answer(panel: &Panel, explanation: &Explanation) -> Html {
    let language = &panel.language;
    html! {
        <div class="answer" tabindex="-1">
            <p>{ rich(&explanation.sentence, *language) }</p>
            if let Some(parts) = &explanation.comparison {
                { comparison(parts, *language) }
            }
            for note in &explanation.notes {
                <p class="note">{ rich(note, *language) }</p>
            }
            <Fixes panel={panel.clone()} remedies={explanation.remedies.clone()} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct FixesProps {
    panel: Panel,
    remedies: Vec<Remedy>,
}

/// Each fix is tried by a run, so they are worked out again only when the remedies or the text change.
#[component]
fn Fixes(FixesProps { panel, remedies }: &FixesProps) -> Html {
    let fixes = use_memo((remedies.clone(), panel.document.clone()), |(remedies, document)| {
        Remedy::fixes(remedies, document)
    });
    fixes.iter().map(|fix| offer(fix.clone(), panel.on_fix.clone(), panel.language)).collect()
}

fn offer(Fix { label, edit }: Fix, on_fix: Option<Callback<Edit>>, language: Language) -> Html {
    let label = html! { <>{ icons::WRENCH.html() }<span>{ rich(&label, language) }</span></> };
    let Some(on_fix) = on_fix else { return html! { <p class="fix">{ label }</p> } };
    let onclick = move |event: MouseEvent| {
        // The button disappears once the fault is fixed, so the focus moves to the answer first.
        if let Ok(Some(answer)) = event.target_unchecked_into::<Element>().closest(".answer") {
            let _ = answer.unchecked_into::<HtmlElement>().focus();
        }
        on_fix.emit(edit.clone());
    };
    html! { <button type="button" class="button fix" {onclick}>{ label }</button> }
}
