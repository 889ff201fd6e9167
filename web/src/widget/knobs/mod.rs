//! The few values that the page's author lets the reader change.

mod spec;

pub use spec::{Knob, read};
use warren::scenario::Shape;
use yew::prelude::*;

use super::{OnOutcome, Session};
use crate::events::input_value;

pub fn control(knob: &Knob, session: &Session, on_outcome: &OnOutcome) -> Html {
    let (session, line, name) = (session.clone(), knob.line, knob.field.name.as_str());
    let unit = knob.range.map_or("", |range| range.unit).to_owned();
    let turn =
        on_outcome.reform(move |event: Event| session.turn(line, name, &(input_value(&event) + &unit)));
    let input = match (knob.range, knob.field.shape) {
        (Some(range), _) => html! {
            <>
                <input
                    type="range"
                    min={range.low.to_string()}
                    max={range.high.to_string()}
                    value={knob.position(range.unit).unwrap_or(range.low).to_string()}
                    aria-valuetext={knob.value.clone()}
                    oninput={turn.reform(InputEvent::into)}
                />
                <b aria-hidden="true">{ &knob.value }</b>
            </>
        },
        (None, Shape::Choice(choices) | Shape::BrokerChoice(choices)) => select(knob, choices, turn),
        (None, Shape::Flag) => select(knob, &["true"], turn),
        (None, _) => {
            html! { <input type="text" spellcheck="false" value={knob.value.clone()} onchange={turn} /> }
        }
    };
    html! { <label><span>{ format!("{} {name}", knob.name) }</span>{ input }</label> }
}

fn select(knob: &Knob, choices: &[&str], onchange: Callback<Event>) -> Html {
    // An option that is not set, and has no default, shows as an empty choice.
    let unset = knob.field.default.is_none().then_some("");
    html! {
        <select {onchange}>
            for choice in unset.iter().chain(choices) {
                <option selected={*choice == knob.value}>{ *choice }</option>
            }
        </select>
    }
}
