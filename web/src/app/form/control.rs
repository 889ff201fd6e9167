//! What the controls for every shape of field have in common.

use warren::scenario::{Field, Literal};
use warren::text::{Language, Phrase};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::inputs::{TextInput, help_id};
use super::words;

/// What every control is given.
#[derive(Clone, PartialEq, Properties)]
pub struct Control {
    pub field: &'static Field,
    pub value: Option<Literal>,
    /// For the control's first input, which the label points to.
    pub id: AttrValue,
    pub label: AttrValue,
    pub invalid: bool,
    pub language: Language,
    /// Takes the new value, or why the input cannot be read.
    pub commit: Callback<Result<Option<Literal>, Phrase>>,
}

impl Control {
    pub fn items(&self) -> &[Literal] {
        self.value.as_ref().map_or(&[], Literal::items)
    }

    /// The id of the first input, which has the `<label>`, or else a numbered label for a later one.
    pub fn naming(&self, index: usize) -> (Option<AttrValue>, Option<String>) {
        if index == 0 {
            (Some(self.id.clone()), None)
        } else {
            (None, Some(format!("{} {}", self.label, index + 1)))
        }
    }

    pub fn placeholder(&self) -> String {
        self.field.default.map_or_else(|| words::not_set().say(self.language), str::to_owned)
    }

    /// A box for the value as the scenario language writes it, which can say anything.
    pub fn text_input(&self) -> Html {
        let field = self.field;
        html! {
            <TextInput
                id={&self.id}
                value={self.value.as_ref().map(|value| field.show(value)).unwrap_or_default()}
                placeholder={self.placeholder()}
                invalid={self.invalid}
                on_commit={self.commit.reform(|text: String| field.read_input(&text))}
            />
        }
    }

    pub fn checkbox(&self) -> Html {
        let checked = self
            .value
            .as_ref()
            .and_then(Literal::as_text)
            .is_some_and(|text| text.eq_ignore_ascii_case("true"));
        let onchange = self.commit.reform(|event: Event| {
            Ok(event.target_unchecked_into::<HtmlInputElement>().checked().then(Literal::flag))
        });
        html! { <input type="checkbox" id={&self.id} aria-describedby={help_id(&self.id)} {checked} {onchange} /> }
    }
}
