//! The few values that the page's author lets the reader change.

mod spec;

pub use spec::{Knob, read};
use warren::scenario::Shape;
use warren::text::Phrase;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::{Session, field, options, value_of};
use crate::later;

/// `report` hears of each change, with what was wrong with it.
pub fn control(knob: &Knob, session: &Session, report: &Callback<Option<Phrase>>) -> Html {
    let (session, report, line, option) = (session.clone(), report.clone(), knob.line, knob.field.name);
    let unit = knob.range.map_or("", |range| range.unit).to_owned();
    let turn = Callback::from(move |event: Event| {
        let (session, report, input) = (session.clone(), report.clone(), value_of(&event) + &unit);
        spawn_local(
            async move { report.emit(later::run(|| session.turn(line, option, &input)).await.err()) },
        );
    });
    let select = |choices: &[&str]| {
        let choices = choices.iter().map(|choice| (*choice).to_owned());
        // An option that is not set, and has no default, shows as an empty choice.
        let unset = knob.field.default.is_none().then(String::new);
        let choices = unset.into_iter().chain(choices).collect();
        html! { <select onchange={turn.clone()}>{ options(choices, &knob.value) }</select> }
    };
    let input = match (knob.range, knob.field.shape) {
        (Some(range), _) => {
            let position = knob.position(range.unit).unwrap_or(range.low);
            html! {
                <>
                    <input type="range" min={range.low.to_string()} max={range.high.to_string()}
                        value={position.to_string()} aria-valuetext={knob.value.clone()}
                        oninput={turn.reform(|event: InputEvent| event.into())} />
                    <b aria-hidden="true">{ &knob.value }</b>
                </>
            }
        }
        (_, Shape::Choice(choices) | Shape::BrokerChoice(choices)) => select(choices),
        (_, Shape::Flag) => select(&["true"]),
        _ => html! { <input type="text" spellcheck="false" value={knob.value.clone()} onchange={turn} /> },
    };
    field(format!("{} {option}", knob.name), input)
}
