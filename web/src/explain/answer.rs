//! Why a message does or does not reach one queue, with what would fix it.

use warren::explain::{Explanation, Fix};
use warren::scenario::Edit;
use warren::text::Language;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::comparison::comparison;
use super::parts::rich;
use crate::icons;
use crate::player::Player;

pub fn answer(
    explanation: &Explanation,
    player: &Player,
    on_fix: Option<&Callback<Edit>>,
    language: Language,
) -> Html {
    let fix = |Fix { label, edit }| match on_fix {
        Some(on_fix) => {
            let onclick = on_fix.reform(move |event: MouseEvent| {
                // The button goes with the fault, and focus would go with it.
                let answer = event.target_unchecked_into::<Element>().closest(".answer").ok().flatten();
                let _ = answer.map(|answer| answer.unchecked_into::<HtmlElement>().focus());
                edit.clone()
            });
            html! { <button type="button" class="button fix" {onclick}>{ icons::WRENCH.html() }<span>{ rich(&label, language) }</span></button> }
        }
        None => html! { <p class="fix">{ icons::WRENCH.html() }<span>{ rich(&label, language) }</span></p> },
    };
    // An edit is made to the latest text, even while the past is shown.
    let fixes = explanation.fixes(&player.latest_scenario());
    html! {
        <div class="answer" tabindex="-1" data-cause={explanation.cause.code()}>
            <p>{ rich(&explanation.sentence, language) }</p>
            { explanation.comparison.as_ref().map(|parts| comparison(parts, language)) }
            <>{ for explanation.notes.iter().map(|note| html! { <p class="note">{ rich(note, language) }</p> }) }</>
            <>{ for fixes.into_iter().map(fix) }</>
        </div>
    }
}
