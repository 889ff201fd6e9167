//! A tab in a `tablist`, which the arrow keys move through.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

pub fn tab(id: String, shown: bool, onclick: Callback<MouseEvent>, label: Html) -> Html {
    html! {
        <button
            type="button"
            role="tab"
            {id}
            aria-selected={shown.to_string()}
            tabindex={if shown { "0" } else { "-1" }}
            {onclick}
            onkeydown={|event| _ = move_on(&event)}
        >
            { label }
        </button>
    }
}

fn move_on(event: &KeyboardEvent) -> Option<()> {
    let tab: Element = event.target_unchecked_into();
    let next = match event.key().as_str() {
        "ArrowRight" => tab.next_element_sibling().or(tab.parent_element()?.first_element_child()),
        "ArrowLeft" => tab.previous_element_sibling().or(tab.parent_element()?.last_element_child()),
        _ => None,
    };
    let next: HtmlElement = next?.unchecked_into();
    next.focus().ok().map(|()| next.click())
}
