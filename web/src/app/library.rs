//! The Open dialog: a file, the example, or a scenario saved in this browser.

use js_sys::Date;
use warren::scenario::Document;
use warren::text::Language;
use wasm_bindgen::JsValue;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::parts::row;
use super::storage::{self, Saved};
use super::workspace::{Command, Popup, WorkspaceProps, on};
use super::{example, files, transfer, words};
use crate::icons;
use crate::language::use_language;

#[component]
pub fn Library(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let language = use_language();
    let entry = |saved: Saved, detail: String, remove: Html| {
        let name = name(&saved.text, language);
        row(icons::TEXT.html(), name, detail, on(workspace, move || Command::Resume(saved.clone())), remove)
    };
    let open_here = workspace.saved().borrow().key.clone();
    let saved_row = |saved: Saved| {
        let (key, dispatcher, name) =
            (saved.key.clone(), workspace.dispatcher(), name(&saved.text, language));
        let question = words::really_delete(&name).say(language);
        let delete = Callback::from(move |_| {
            if gloo::utils::window().confirm_with_message(&question) == Ok(true) {
                storage::remove(&key);
                dispatcher.dispatch(Command::Forget(key.clone()));
            }
        });
        let detail = if saved.key == open_here {
            words::open_now().say(language)
        } else {
            Date::new(&saved.saved_at.as_str().into())
                .to_locale_string(language.tag(), &JsValue::UNDEFINED)
                .into()
        };
        entry(saved, detail, icons::TRASH.button("quiet", words::delete_named(name).say(language), delete))
    };
    let unsaved: Vec<Html> = (workspace.unsaved_scenarios())
        .map(|scenario| {
            let (id, detail) = (Some(scenario.id), words::unsaved().say(language));
            let dispatcher = workspace.dispatcher();
            let onclick = Callback::from(move |_| {
                dispatcher.dispatch(Command::Teach(None));
                dispatcher.dispatch(Command::Return { id, otherwise: Saved::default() });
                dispatcher.dispatch(Command::Show(None));
            });
            row(icons::WARNING.html(), name(scenario.text(), language), detail, onclick, Html::default())
        })
        .collect();
    let (saved, advice) = match storage::list() {
        Ok(saved) => (saved, words::how_saving_works()),
        Err(_) => (Vec::new(), words::not_saved()),
    };
    let dispatcher = workspace.dispatcher();
    let onchange = Callback::from(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            transfer::open_file(dispatcher.clone(), file);
        }
    });
    html! {
        <>
            <div class="ways-in">
                <label class="button">
                    { icons::FOLDER.html() }{ words::open_a_file().say(language) }
                    <input type="file" accept={[files::EXTENSION, ",.json"].concat()} class="visually-hidden" {onchange} />
                </label>
                <button type="button" class="button" onclick={on(workspace, || Command::Show(Some(Popup::Import)))}>
                    { icons::IMPORT.html() }{ transfer::words::import_definitions().say(language) }
                </button>
            </div>
            <h3>{ words::example().say(language) }</h3>
            <ul class="rows">
                { entry(Saved::unsaved(example::text(language).to_owned()), words::example_shows().say(language), Html::default()) }
            </ul>
            if !unsaved.is_empty() {
                <h3>{ words::only_in_this_tab().say(language) }</h3>
                <ul class="rows unsaved">{ for unsaved }</ul>
            }
            <h3>{ words::saved_here().say(language) }</h3>
            <ul class="rows saved">{ saved.into_iter().map(saved_row).collect::<Html>() }</ul>
            <p class="hint">{ advice.say(language) }</p>
        </>
    }
}

/// The title, or else the first few nodes.
fn name(text: &str, language: Language) -> String {
    let document = Document::parse(text);
    let scenario = document.scenario();
    let nodes: Vec<&str> = scenario.nodes().take(4).map(|(node, _)| node.name.as_str()).collect();
    let untitled = || if nodes.is_empty() { words::untitled().say(language) } else { nodes.join(", ") };
    scenario.title.clone().unwrap_or_else(untitled)
}
