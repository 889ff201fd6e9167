//! Where a file is dropped, picked or pasted.

use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::words;
use crate::icons;
use crate::jobs::Source;
use crate::language::use_say;

#[derive(Properties, PartialEq)]
pub struct PickerProps {
    pub accept: &'static str,
    pub prompt: String,
    /// What the button under pasted text says.
    pub verb: String,
    pub on_pick: Callback<Source>,
}

#[component]
pub fn Picker(PickerProps { accept, prompt, verb, on_pick }: &PickerProps) -> Html {
    let say = use_say();
    let text_box = use_node_ref();
    let has_text = use_state_eq(|| false);
    let onchange = picking(on_pick, |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let file = input.files()?.get(0);
        // So that the same file can be picked again, once it is mended.
        input.set_value("");
        file.map(Source::File)
    });
    let ondrop = picking(on_pick, |event: DragEvent| {
        let file = event.data_transfer()?.files()?.get(0)?;
        event.prevent_default();
        Some(Source::File(file))
    });
    let submit = {
        let text_box = text_box.clone();
        picking(on_pick, move |_| Some(Source::Text(text_box.cast::<HtmlTextAreaElement>()?.value())))
    };
    let oninput = {
        let has_text = has_text.setter();
        move |event: InputEvent| {
            has_text.set(event.target_unchecked_into::<HtmlTextAreaElement>().text_length() > 0)
        }
    };
    html! {
        <div class="picker" {ondrop}>
            <div class="drop-here">
                { icons::IMPORT.html() }
                <p>{ prompt }</p>
                <label class="button">
                    { say(words::choose_a_file()) }
                    <input type="file" accept={*accept} class="visually-hidden" {onchange} />
                </label>
            </div>
            <textarea
                ref={text_box}
                rows="4"
                wrap="off"
                spellcheck="false"
                autocomplete="off"
                aria-label={say(words::or_paste())}
                placeholder={say(words::or_paste())}
                {oninput}
            />
            if *has_text {
                <div class="dialog-actions"><button type="button" class="button primary" onclick={submit}>{ verb }</button></div>
            }
        </div>
    }
}

fn picking<E>(on_pick: &Callback<Source>, source: impl Fn(E) -> Option<Source> + 'static) -> Callback<E> {
    let on_pick = on_pick.clone();
    Callback::from(move |event| source(event).into_iter().for_each(|source| on_pick.emit(source)))
}
