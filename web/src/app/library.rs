//! The Open dialog: the example, and the scenarios saved in this browser.

use js_sys::Date;
use warren::scenario::Document;
use warren::text::Language;
use wasm_bindgen::JsValue;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::parts::{row, rows};
use super::workspace::{Command, Handle};
use super::{EXAMPLE, shelf, words};
use crate::icons;
use crate::language::use_language;

#[derive(Properties, PartialEq)]
pub struct LibraryProps {
    pub workspace: Handle,
    pub on_close: Callback<()>,
}

#[component]
pub fn Library(LibraryProps { workspace, on_close }: &LibraryProps) -> Html {
    let language = use_language();
    let saved = use_state(shelf::list);
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        let _ = dialog.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    let close = {
        let dialog = dialog.clone();
        Callback::from(move |_| dialog.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close))
    };
    let entry = |text: &str, detail: String, remove: Html| {
        let (workspace, opened) = (workspace.clone(), text.to_owned());
        let open = close.reform(move |event: MouseEvent| {
            workspace.dispatch(Command::Open(opened.clone()));
            event
        });
        row(icons::TEXT.html(), name(text, language), detail, open, remove)
    };
    let saved_rows = saved.iter().map(|scenario| {
        let (key, saved) = (scenario.key.clone(), saved.setter());
        let onclick = Callback::from(move |_| {
            if gloo::utils::window().confirm_with_message(&words::really_delete().say(language)) == Ok(true) {
                shelf::remove(&key);
                saved.set(shelf::list());
            }
        });
        let time = Date::new(&scenario.saved_at.as_str().into())
            .to_locale_string(language.tag(), &JsValue::UNDEFINED);
        entry(
            &scenario.text,
            time.into(),
            icons::TRASH.button("quiet", words::delete().say(language), onclick),
        )
    });
    html! {
        <dialog ref={dialog} aria-labelledby="library-title" onclose={on_close.reform(drop)}>
            <header>
                <h2 id="library-title">{ words::open_a_scenario().say(language) }</h2>
                { icons::CLOSE.button("quiet", words::close().say(language), close.clone()) }
            </header>
            <h3>{ words::example().say(language) }</h3>
            <ul class="rows">{ entry(EXAMPLE, words::example_shows().say(language), Html::default()) }</ul>
            <h3>{ words::saved_here().say(language) }</h3>
            { rows(saved_rows, language) }
            <p class="hint">{ words::how_saving_works().say(language) }</p>
        </dialog>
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
