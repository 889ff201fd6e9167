//! The help sheet.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::table::{GROUPS, Shortcut};
use super::{set_single_keys, single_keys_are_on, words};
use crate::language::use_say;

#[component]
pub fn Help() -> Html {
    let say = use_say();
    let is_mac = gloo::utils::window().navigator().user_agent().is_ok_and(|agent| agent.contains("Mac"));
    let key = |key: &str| html! { <kbd>{ key.replace("Mod", if is_mac { "⌘" } else { "Ctrl" }) }</kbd> };
    let line = |shortcut: &Shortcut| {
        html! { <li><span>{ say((shortcut.purpose)()) }</span>{ shortcut.keys.split(' ').map(key).collect::<Html>() }</li> }
    };
    let onchange =
        |event: Event| set_single_keys(event.target_unchecked_into::<HtmlInputElement>().checked());
    html! {
        <>
            <div class="shortcuts">
                for group in &GROUPS {
                    <section>
                        <h3>{ say((group.title)()) }</h3>
                        <ul>{ group.shortcuts.iter().map(line).collect::<Html>() }</ul>
                    </section>
                }
            </div>
            <label><input type="checkbox" checked={single_keys_are_on()} {onchange} />{ " " }{ say(words::single_keys()) }</label>
        </>
    }
}
