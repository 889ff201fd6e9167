//! Why a message does or does not reach one queue, with what would fix it.

use warren::explain::{Explanation, Fix};
use warren::scenario::Edit;
use warren::text::Language;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::comparison::comparison;
use super::panel::Panel;
use super::parts::rich;
use crate::icons;

pub fn answer(Panel { player, on_fix, language }: &Panel, explanation: &Explanation) -> Html {
    // An edit is made to the latest text, even while the past is shown.
    let fixes = explanation.fixes(&player.latest_scenario());
    html! {
        <div class="answer" tabindex="-1">
            <p>{ rich(&explanation.sentence, *language) }</p>
            if let Some(parts) = &explanation.comparison {
                { comparison(parts, *language) }
            }
            for note in &explanation.notes {
                <p class="note">{ rich(note, *language) }</p>
            }
            for fix in fixes {
                { offer(fix, on_fix.clone(), *language) }
            }
        </div>
    }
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
