//! Reads the form control that an event is about.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

/// The index of the option that is chosen in a `<select>`.
pub fn selected_index(event: &Event) -> usize {
    event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize
}

/// The value of an `<input>`, a `<textarea>` or a `<select>`.
pub fn input_value(event: &Event) -> String {
    event.target_unchecked_into::<HtmlInputElement>().value()
}
