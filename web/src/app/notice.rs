//! One short message at a time. Good news fades; a problem stays until it is dismissed.

use gloo::timers::callback::Timeout;
use yew::prelude::*;

use super::words;
use super::workspace::{Command, Notice, WorkspaceProps, on};
use crate::icons;
use crate::language::use_say;

const GOOD_NEWS_MILLISECONDS: u32 = 6_000;

#[component]
pub fn Notices(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let say = use_say();
    let dispatcher = workspace.dispatcher();
    use_effect_with(workspace.notice.clone(), move |notice| {
        let fade = matches!(notice, Some(Notice::Done(_))).then(|| {
            Timeout::new(GOOD_NEWS_MILLISECONDS, move || dispatcher.dispatch(Command::Notify(None)))
        });
        || drop(fade)
    });
    let shown = workspace.notice.clone().map(|notice| {
        let (class, role, icon, phrase) = match notice {
            Notice::Done(phrase) => ("notice", None, icons::CHECK, phrase),
            Notice::Problem(phrase) => ("notice problem", Some("alert"), icons::WARNING, phrase),
        };
        html! {
            <div {class} {role}>
                { icon.html() }
                <p>{ say(phrase) }</p>
                { icons::CLOSE.button("quiet", say(words::close()), on(workspace, || Command::Notify(None))) }
            </div>
        }
    });
    html! { <div class="notices" aria-live="polite">{ shown }</div> }
}
