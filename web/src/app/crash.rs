//! Kept ready, and closed, until assets/crash.js sees the WebAssembly fail.

use yew::prelude::*;

use super::workspace::WorkspaceProps;
use super::{address, words};
use crate::language::use_say;

#[component]
pub fn CrashDialog(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let say = use_say();
    html! {
        <dialog class="crash" aria-labelledby="crash-title">
            <h2 id="crash-title">{ say(words::crashed()) }</h2>
            <p>{ say(words::crashed_advice()) }</p>
            // The script writes the error's message here.
            <p><samp /></p>
            <pre tabindex="0">{ workspace.document().text() }</pre>
            <p>
                <a class="button primary" href="">{ say(words::reload()) }</a>
                <a class="button" href={address::BLANK_QUERY}>{ say(words::start_empty()) }</a>
            </p>
        </dialog>
    }
}
