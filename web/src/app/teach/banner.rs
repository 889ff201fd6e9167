//! A line above the stage: a welcome for a first visit, or an author's way to try their lesson.

use yew::prelude::*;

use super::{button, catalogue, link, words};
use crate::app::workspace::{Command, WorkspaceProps, on};
use crate::app::{example, storage};
use crate::icons;
use crate::language::use_say;

#[component]
pub fn Banner(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let say = use_say();
    let is_new = use_state(|| storage::latest().is_none() && !catalogue::has_begun());
    let document = workspace.document();
    let content = if workspace.lesson.is_some() || workspace.presenting {
        return Html::default();
    } else if document.script().is_some() {
        let play = on(workspace, || Command::TryLesson);
        [
            html! { <p>{ say(words::has_a_lesson()) }</p> },
            button("primary", say(words::try_the_lesson()), play),
        ]
        .into_iter()
        .collect()
    } else if *is_new && example::is_example(workspace.first_text()) {
        html! {
            <>
                <p>{ say(words::welcome()) }</p>
                { link("primary", say(words::start_lesson_one()), catalogue::FIRST) }
                { icons::CLOSE.button("quiet", say(words::dismiss()), Callback::from(move |_| is_new.set(false))) }
            </>
        }
    } else {
        return Html::default();
    };
    html! { <div class="banner">{ content }</div> }
}
