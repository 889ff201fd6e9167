//! A list of keys, a box each, and what every control with rows needs.

use warren::scenario::Literal;
use warren::text::Phrase;
use yew::prelude::*;

use super::control::Control;
use super::inputs::TextInput;
use super::words;
use crate::app::words::remove;
use crate::icons;
use crate::language::use_say;

#[component]
pub fn KeyList(control: &Control) -> Html {
    let (field, items) = (control.field, control.items());
    let (adding, add_button) = use_new_row(items.len(), words::add_key());
    let count = (items.len() + usize::from(adding)).max(1);
    let row = |index: usize| {
        let value = items.get(index).map(|item| field.show(item)).unwrap_or_default();
        let others = items.to_vec();
        let on_commit = control.commit.reform(move |text: String| match field.read_input(&text)? {
            Some(weighted @ Literal::Table(_)) => Ok(Some(weighted)),
            typed => Ok(spliced(&others, index, typed)),
        });
        let (id, label) = control.naming(index);
        let (placeholder, focused) = (control.placeholder(), adding && index == items.len());
        html! {
            <div class="input-row">
                <TextInput value={value.clone()} {on_commit} {id} {label} {placeholder} {focused} invalid={control.invalid} />
                if items.len() > 1 && index < items.len() { { remove_button(control, value, spliced(items, index, None)) } }
            </div>
        }
    };
    html! {
        <div class="input-rows">
            <>{ for (0..count).map(row) }</>
            if !items.is_empty() { { add_button } }
        </div>
    }
}

/// Whether a blank row follows the `count` filled ones, and the button that adds it.
#[hook]
pub fn use_new_row(count: usize, label: Phrase) -> (bool, Html) {
    let say = use_say();
    let added_at = use_state_eq(|| None);
    let adding = *added_at == Some(count);
    let setter = added_at.setter();
    use_effect_with(count, move |_| setter.set(None));
    let onclick = Callback::from(move |_| added_at.set(Some(count)));
    (
        adding,
        html! { <button type="button" class="button" {onclick}>{ icons::PLUS.html() }{ say(label) }</button> },
    )
}

/// `items` with the one at `index` replaced or removed. An index past the end adds.
pub fn spliced(items: &[Literal], index: usize, item: Option<Literal>) -> Option<Literal> {
    let inserted = item.as_ref().map_or(&[][..], Literal::items);
    Literal::list([&items[..index], inserted, items.get(index + 1..).unwrap_or_default()].concat())
}

pub fn remove_button(control: &Control, name: String, without: Option<Literal>) -> Html {
    let onclick = control.commit.reform(move |_| Ok(without.clone()));
    icons::CLOSE.button("quiet", remove(name).say(control.language), onclick)
}
