//! A number beside its unit. Typing the unit too, as in `10s`, also works.

use warren::scenario::{Literal, Shape};
use yew::prelude::*;

use super::control::Control;
use super::inputs::{Select, TextInput};
use super::words;

/// The first is the usual one.
pub fn units(shape: Shape) -> &'static [&'static str] {
    match shape {
        Shape::Duration | Shape::Milliseconds => &["s", "ms", "min", "h", "d"],
        Shape::Rate => &["/s", "/min", "/h"],
        Shape::Chance => &["%"],
        _ => &[],
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_ascii_digit() || letter == '.')
}

/// The number, and the index of its unit.
fn split<'a>(text: &'a str, units: &[&str]) -> Option<(&'a str, usize)> {
    let numbers = units.iter().map(|unit| text.strip_suffix(unit).filter(|number| is_number(number)));
    numbers.enumerate().find_map(|(index, number)| Some((number?, index)))
}

#[component]
pub fn Quantity(control: &Control) -> Html {
    let unit_while_empty = use_state_eq(|| 0);
    let (field, units) = (control.field, units(control.field.shape));
    let written = control.value.as_ref().map(Literal::to_string).unwrap_or_default();
    let parts = if written.is_empty() { Some(("", *unit_while_empty)) } else { split(&written, units) };
    let number = parts.map_or(written.as_str(), |(number, _)| number).to_owned();
    let unit = parts.map_or(0, |(_, unit)| unit);

    let read = move |typed: &str, unit: usize| {
        field.read_input(&if is_number(typed.trim()) {
            format!("{}{}", typed.trim(), units[unit])
        } else {
            typed.to_owned()
        })
    };
    let on_commit = control.commit.reform(move |typed: String| read(&typed, unit));
    let on_choose = {
        let (commit, number) = (control.commit.clone(), number.clone());
        Callback::from(move |unit| {
            unit_while_empty.set(unit);
            commit.emit(read(&number, unit));
        })
    };
    let placeholder = control.placeholder();
    let placeholder =
        split(&placeholder, units).map_or(placeholder.as_str(), |(number, _)| number).to_owned();
    let options: Vec<_> = units.iter().map(|unit| (*unit).to_owned()).collect();
    html! {
        <div class="input-row">
            <TextInput id={&control.id} value={number} {placeholder} invalid={control.invalid} {on_commit} />
            if let [only] = units {
                <span class="unit">{ *only }</span>
            } else if parts.is_some() {
                <Select class="unit" label={words::unit_of(&*control.label).say(control.language)} {options} chosen={unit} {on_choose} />
            }
        </div>
    }
}
