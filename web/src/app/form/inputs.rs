//! The two inputs that the controls are made of.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::draft;
use crate::events;

#[derive(Properties, PartialEq)]
pub struct TextInputProps {
    pub value: String,
    /// Called when the draft is committed, not at each key, so that `2` on the way to `200` is never applied.
    pub on_commit: Callback<String>,
    #[prop_or_default]
    pub id: Option<AttrValue>,
    /// The accessible name of a box that no `<label>` points to.
    #[prop_or_default]
    pub label: Option<String>,
    #[prop_or_default]
    pub placeholder: String,
    #[prop_or_default]
    pub invalid: bool,
    #[prop_or_default]
    pub focused: bool,
}

#[component]
pub fn TextInput(props: &TextInputProps) -> Html {
    let input = use_node_ref();
    // Not written at every render, which would disturb typing or an IME, nor over a mistake still to be fixed.
    use_effect_with((input.clone(), props.value.clone(), props.invalid), |(input, value, invalid)| {
        let is_free = !invalid && !draft::is_in(input);
        input.cast::<HtmlInputElement>().filter(|_| is_free).inspect(|input| input.set_value(value));
    });
    use_effect_with((input.clone(), props.focused), |(input, focused)| {
        let _ = input.cast::<HtmlInputElement>().filter(|_| *focused).map(|input| input.focus());
    });
    let (on_commit, applied, invalid) = (props.on_commit.clone(), props.value.clone(), props.invalid);
    let oninput = move |event: InputEvent| {
        let (on_commit, typed) = (on_commit.clone(), events::input_value(&event));
        // Once the browser's undo has taken all the typing back, the next undo is the scenario's.
        if event.input_type() == "historyUndo" && typed == applied && !invalid {
            draft::discard();
        } else {
            draft::hold(&event, move || on_commit.emit(typed));
        }
    };
    let onkeydown = |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            draft::commit();
        }
    };
    html! {
        <input
            ref={input}
            class="input"
            type="text"
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            id={props.id.clone()}
            placeholder={props.placeholder.clone()}
            aria-label={props.label.clone()}
            aria-describedby={props.id.as_deref().map(help_id)}
            aria-invalid={props.invalid.then_some("true")}
            {oninput}
            {onkeydown}
            onchange={|_| draft::commit()}
            onfocusout={|_| draft::commit()}
        />
    }
}

#[derive(Properties, PartialEq)]
pub struct SelectProps {
    pub options: Vec<String>,
    pub chosen: usize,
    pub on_choose: Callback<usize>,
    #[prop_or_default]
    pub id: Option<AttrValue>,
    #[prop_or_default]
    pub label: Option<String>,
    #[prop_or_default]
    pub class: &'static str,
}

#[component]
pub fn Select(SelectProps { options, chosen, on_choose, id, label, class }: &SelectProps) -> Html {
    let select = use_node_ref();
    // The `selected` attribute stops counting once the user has chosen, so the property is set instead.
    let (shown, chosen) = (select.clone(), *chosen as i32);
    use_effect(move || {
        let select = shown.cast::<HtmlSelectElement>().filter(|_| !draft::is_in(&shown));
        select.inspect(|select| select.set_selected_index(chosen));
    });
    // A closed list changes during each key's own event. Those choices are only on the way to the one that is meant.
    let (key_in_progress, render) = (use_mut_ref(|| None), use_force_update());
    let on_key = {
        let (select, key_in_progress) = (select.clone(), key_in_progress.clone());
        Callback::from(move |event: KeyboardEvent| {
            if event.key() == "Enter" && draft::is_in(&select) {
                event.prevent_default();
                draft::commit();
            } else if !matches!(event.key().as_str(), "Enter" | "Tab") {
                let over = Rc::downgrade(&key_in_progress);
                key_in_progress
                    .replace(Some(Timeout::new(0, move || _ = over.upgrade().map(|key| key.take()))));
            }
        })
    };
    let on_choose = on_choose.clone();
    let onchange = move |event: Event| {
        let (on_choose, render, index) = (on_choose.clone(), render.clone(), events::selected_index(&event));
        draft::hold(&event, move || {
            on_choose.emit(index);
            // A choice that changes nothing must not stay on show.
            render.force_update();
        });
        if key_in_progress.borrow().is_none() {
            draft::commit();
        }
    };
    html! {
        <select
            ref={select}
            class={classes!("input", *class)}
            id={id.clone()}
            aria-label={label.clone()}
            aria-describedby={id.as_deref().map(help_id)}
            {onchange}
            onkeydown={&on_key}
            onkeypress={on_key}
            onfocusout={|_| draft::commit()}
        >
            for option in options { <option>{ option }</option> }
        </select>
    }
}

/// The id of the text that describes the input with this id.
pub fn help_id(id: &str) -> String {
    format!("{id}-help")
}
