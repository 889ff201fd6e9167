//! Why a message does or does not reach one queue, with what would fix it.

use warren::explain::{Explanation, Fix};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::Panel;
use super::comparison::comparison;
use super::parts::rich;
use crate::icons;
use crate::markup::{Tag, button, div, tag};

pub fn answer(panel: &Panel, explanation: &Explanation) -> Tag {
    let language = panel.language;
    let mut answer = div("answer")
        .set("tabindex", "-1")
        .child(rich("p", &explanation.sentence, language))
        .maybe(explanation.comparison.as_ref().map(|parts| comparison(parts, language)));
    for note in &explanation.notes {
        answer.add(rich("p", note, language).class("note"));
    }
    // An edit is made to the latest text, even while the past is shown.
    for Fix { label, edit } in explanation.fixes(&panel.player.latest_scenario()) {
        let fix = match panel.on_fix.clone() {
            Some(on_fix) => button(move |event| {
                // The button goes with the fault, and focus would go with it.
                let answer = event.target_unchecked_into::<Element>().closest(".answer").ok().flatten();
                let _ = answer.map(|answer| answer.unchecked_into::<HtmlElement>().focus());
                on_fix.emit(edit.clone());
            })
            .class("button fix"),
            None => tag("p").class("fix"),
        };
        answer.add(fix.child(icons::WRENCH).child(rich("span", &label, language)));
    }
    answer
}
