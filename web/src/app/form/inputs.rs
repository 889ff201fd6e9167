//! The two inputs that the controls are made of.

use crate::markup;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::field::help_id;

#[derive(Properties, PartialEq)]
pub struct TextInputProps {
    pub value: String,
    /// Called on Enter or on leaving the box, so that `2` on the way to `200` is never applied.
    pub on_commit: Callback<String>,
    #[prop_or_default]
    pub id: Option<AttrValue>,
    /// For a box that no `<label>` points to.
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
        input.cast::<HtmlInputElement>().filter(|_| !invalid).inspect(|input| input.set_value(value));
    });
    use_effect_with((input.clone(), props.focused), |(input, focused)| {
        let _ = input.cast::<HtmlInputElement>().filter(|_| *focused).map(|input| input.focus());
    });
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
            onchange={props.on_commit.reform(|event: Event| markup::typed(&event))}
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
        shown.cast::<HtmlSelectElement>().inspect(|select| select.set_selected_index(chosen));
    });
    let onchange = on_choose.reform(|event: Event| markup::chosen(&event));
    html! {
        <select
            ref={select}
            class={classes!("input", *class)}
            id={id.clone()}
            aria-label={label.clone()}
            aria-describedby={id.as_deref().map(help_id)}
            {onchange}
        >
            for option in options { <option>{ option }</option> }
        </select>
    }
}
