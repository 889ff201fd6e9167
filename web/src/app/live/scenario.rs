//! What has been seen, as a scenario to open, send or keep.

use warren::live::Purpose;
use warren::scenario::{Document, link};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::session::Session;
use super::{server, words};
use crate::app::files;
use crate::app::transfer::preview;
use crate::icons;
use crate::language::use_language;

#[derive(PartialEq, Properties)]
pub struct ScenarioProps {
    pub session: Session,
}

#[component]
pub fn Scenario(ScenarioProps { session }: &ScenarioProps) -> Html {
    let language = use_language();
    let (with_content, copied) = (use_state(|| false), use_state(|| None));
    let made = use_memo(*with_content, |&with_content| {
        let text = session.scenario_text(Purpose::Replay { with_content }, language);
        (link::encode(&text).map(|fragment| server::address_of(&format!("playground#{fragment}"))), text)
    });
    let (link, text) = &*made;
    let onchange = {
        let with_content = with_content.clone();
        move |_| with_content.set(!*with_content)
    };
    let copy = |link: &String| {
        let (link, copied) = (link.clone(), copied.setter());
        move |_| {
            let (link, copied) = (link.clone(), copied.clone());
            spawn_local(async move { copied.set(files::copy(&link).await.then_some(link)) });
        }
    };
    let save = {
        let text = text.clone();
        move |_| files::save(&Document::parse(&*text))
    };
    html! {
        <>
            <p class="hint">{ words::about_the_scenario().say(language) }</p>
            <pre class="preview" tabindex="0" role="region" aria-label={words::scenario_text().say(language)}>{ preview(text) }</pre>
            <label class="share-moment">
                <input type="checkbox" checked={*with_content} {onchange} />{ words::with_content().say(language) }
            </label>
            <p class="hint">{ link.as_ref().err().cloned().unwrap_or_else(words::about_the_link).say(language) }</p>
            <div class="dialog-actions">
                <button type="button" class="button" onclick={save}>{ crate::app::words::save_as_file().say(language) }</button>
                if let Ok(link) = link {
                    if files::can_copy() {
                        <button type="button" class="button" onclick={copy(link)}>
                            if copied.as_ref() == Some(link) { { icons::CHECK.html() } }
                            { words::copy_the_link().say(language) }
                        </button>
                    }
                    <a class="button primary" href={link.clone()} target="_blank">
                        { words::open_in_the_playground().say(language) }{ icons::EXTERNAL.html() }
                    </a>
                }
            </div>
        </>
    }
}
