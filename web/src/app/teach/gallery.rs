//! Every item that ships, with its picture.

use warren::diagram::Diagram;
use warren::simulation::Simulation;
use warren::text::Language;
use yew::prelude::*;

use super::catalogue::{self, Entry, PATHS};
use super::{button, prose, words};
use crate::app::address;
use crate::app::workspace::{Command, WorkspaceProps, on};
use crate::icons;
use crate::language::use_language;
use crate::stage::thumbnail;

#[component]
pub fn Gallery(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let language = use_language();
    let entries = catalogue::use_entries(true);
    let close = on(workspace, || Command::Show(None));
    match &*entries {
        None => html! { <p class="gallery" aria-busy="true" /> },
        Some(loaded) if loaded.is_empty() => {
            let entries = entries.setter();
            html! {
                <div class="gallery">
                    <p role="alert">{ words::not_loaded().say(language) }</p>
                    <p>{ button("primary", words::try_again().say(language), Callback::from(move |_| entries.set(None))) }</p>
                </div>
            }
        }
        Some(entries) => {
            let sections = (0..PATHS.len()).map(|path| section(entries, path, &close, language));
            html! { <div class="gallery">{ Html::from_iter(sections) }</div> }
        }
    }
}

fn section(entries: &[Entry], path: usize, close: &Callback<MouseEvent>, language: Language) -> Html {
    let (title, purpose) = ((PATHS[path].title)(), (PATHS[path].purpose)());
    let entries = entries.iter().filter(|entry| entry.path == path);
    let done = entries.clone().filter(|entry| catalogue::is_done(&entry.name)).count();
    let tally = words::done_of(done, entries.clone().count());
    let tiles: Html = entries.map(|entry| tile(entry, close, language)).collect();
    html! {
        <section>
            <h3>{ title.say(language) }<span class="hint">{ tally.say(language) }</span></h3>
            <p class="hint">{ purpose.say(language) }</p>
            <ol>{ tiles }</ol>
        </section>
    }
}

fn tile(Entry { name, item, .. }: &Entry, close: &Callback<MouseEvent>, language: Language) -> Html {
    let simulation = Simulation::new(item.opening.scene.document().scenario());
    html! {
        <li>
            <a href={format!("#{}", address::lesson_fragment(name))} onclick={close}>
                { thumbnail(Diagram::of(&simulation), language) }
                <strong>{ prose(&item.title, language) }</strong>
                <span class="hint">{ prose(&item.summary, language) }</span>
                if catalogue::is_done(name) {
                    <span class="done">{ icons::CHECK.html() }{ words::done().say(language) }</span>
                }
            </a>
        </li>
    }
}
