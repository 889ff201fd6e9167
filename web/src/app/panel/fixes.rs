//! The buttons under an explanation, each of which makes a fix that has been tried.

use std::rc::Rc;

use warren::explain::{Fix, Remedy};
use warren::scenario::Document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::app::workspace::{Command, Workspace};
use crate::explain::rich;
use crate::icons;
use crate::language::use_language;

#[derive(PartialEq, Properties)]
pub struct FixesProps {
    pub remedies: Vec<Remedy>,
    /// The latest text, on which fixes are tried even while the past is shown.
    pub document: Rc<Document>,
    pub dispatcher: UseReducerDispatcher<Workspace>,
}

#[component]
pub fn Fixes(FixesProps { remedies, document, dispatcher }: &FixesProps) -> Html {
    let language = use_language();
    // Each fix is tried by a run, so they are worked out again only when the remedies or the text change.
    let fixes = use_memo((remedies.clone(), document.clone()), |(remedies, document)| {
        Remedy::fixes(remedies, document)
    });
    let button = |Fix { label, edit }: &Fix| {
        let (dispatcher, edit) = (dispatcher.clone(), edit.clone());
        let onclick = move |event: MouseEvent| {
            // The button disappears once the fault is fixed, so the focus moves to the answer first.
            if let Ok(Some(answer)) = event.target_unchecked_into::<Element>().closest(".answer") {
                let _ = answer.unchecked_into::<HtmlElement>().focus();
            }
            dispatcher.dispatch(Command::Fix(edit.clone()));
        };
        html! {
            <button type="button" class="button fix" {onclick}>
                { icons::WRENCH.html() }<span>{ rich(label, language) }</span>
            </button>
        }
    };
    fixes.iter().map(button).collect()
}
