//! A modal dialog, open for as long as it is mounted.

use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use super::words;
use crate::icons;
use crate::language::use_say;

#[derive(Properties, PartialEq)]
pub struct DialogProps {
    pub title: String,
    /// The owner answers by unmounting the dialog.
    pub on_close: Callback<()>,
    #[prop_or_default]
    pub class: &'static str,
    pub children: Html,
}

#[component]
pub fn Dialog(DialogProps { title, on_close, class, children }: &DialogProps) -> Html {
    let say = use_say();
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        let (opener, dialog) = (document().active_element(), dialog.cast::<HtmlDialogElement>());
        let _ = dialog.as_ref().map(HtmlDialogElement::show_modal);
        // The browser gives focus back only when a dialog is closed, not when it is removed.
        move || {
            dialog.inspect(|dialog| dialog.close());
            let _ = opener.map(|opener| opener.unchecked_into::<HtmlElement>().focus());
        }
    });
    html! {
        <dialog ref={dialog} class={*class} aria-label={title.clone()} onclose={on_close.reform(drop)}>
            <header>
                <h2>{ title }</h2>
                { icons::CLOSE.button("quiet", say(words::close()), on_close.reform(drop)) }
            </header>
            { children.clone() }
        </dialog>
    }
}
