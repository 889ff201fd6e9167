//! The few values that an author lets the reader change.

use std::rc::Rc;

use warren::scenario::{Document, Shape, Statement};
use warren::teaching::Knob;
use warren::text::Phrase;
use yew::prelude::*;

use crate::events::input_value;
use crate::player::Player;

/// Hears of the scenario that a turn of a knob gives, or what was wrong with the value.
pub type OnTurn = Callback<Result<Document, Phrase>>;

/// The controls of those knobs in `specs` that `document` has.
pub fn controls(specs: &str, document: &Rc<Document>, on_turn: &OnTurn) -> Html {
    Knob::list(specs, document).flatten().map(|knob| control(&knob, document, on_turn)).collect()
}

pub fn control(knob: &Knob, document: &Rc<Document>, on_turn: &OnTurn) -> Html {
    let (document, line, field) = (document.clone(), knob.line, knob.field);
    let unit = knob.range.map_or("", |range| range.unit).to_owned();
    let turn = on_turn
        .reform(move |event: Event| Knob::turn(&document, line, field, &(input_value(&event) + &unit)));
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
    html! { <label class="knob"><span>{ format!("{} {}", knob.name, field.name) }</span>{ input }</label> }
}

/// A button that does `action` to the run, and is labelled with its line.
pub fn button(action: Statement, player: &Player) -> Html {
    let (label, player) = (action.to_string(), player.clone());
    // `Knob::action` has checked the statement, so the player takes it.
    let onclick = move |_| drop(player.act(action.clone()));
    html! { <span class="knob"><button type="button" class="button" {onclick}>{ label }</button></span> }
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
