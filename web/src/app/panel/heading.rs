//! The top of a selection's form: what it is, and the buttons that act on it.

use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::words;
use crate::app::words as app_words;
use crate::app::workspace::{Command, Handle, on};
use crate::icons;

pub fn heading(
    workspace: &Handle,
    icon: Html,
    title: String,
    about: Phrase,
    removable: bool,
    language: Language,
) -> Html {
    let duplicate =
        workspace.selection().filter(|selection| removable && !selection.nodes().is_empty()).map(|_| {
            icons::COPY.button(
                "quiet",
                app_words::duplicate().say(language),
                on(workspace, || Command::Duplicate),
            )
        });
    let gather = workspace.selection().filter(|selection| !selection.nodes().is_empty() && !workspace.is_live()).map(|_| {
        let (name, onclick) = (app_words::select_several().say(language), on(workspace, || Command::ToggleGathering));
        html! {
            <button type="button" class="button quiet square gather" aria-label={name} aria-pressed={workspace.gathering.to_string()} {onclick}>
                { icons::SEVERAL.html() }
            </button>
        }
    });
    let about = if workspace.gathering { words::about_gathering() } else { about };
    let remove = removable.then(|| {
        icons::TRASH.button("quiet", app_words::delete().say(language), on(workspace, || Command::Delete))
    });
    html! {
        <header>
            { icon }
            <h2>{ title }</h2>
            <span>{ gather }{ duplicate }{ remove }</span>
            { icons::CLOSE.button("quiet", app_words::close().say(language), on(workspace, || Command::Select(None))) }
            <p class="hint">{ about.say(language) }</p>
        </header>
    }
}
