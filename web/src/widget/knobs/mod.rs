//! The few values that the page's author lets the reader change.

mod spec;

use std::rc::Rc;

pub use spec::{Knob, read};
use warren::scenario::Shape;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind;

use super::{Session, View, field, text_box};
use crate::markup::{Tag, option, tag, typed};

pub fn control(knob: &Knob, session: &Session, view: &Rc<View>) -> Tag {
    let (session, view, line, name) = (session.clone(), view.clone(), knob.line, knob.field.name.as_str());
    let unit = knob.range.map_or("", |range| range.unit).to_owned();
    let turn = move |event: Event| view.report(session.turn(line, name, &(typed(&event) + &unit)));
    let field = field(format!("{} {name}", knob.name));
    if let Some(range) = knob.range {
        let slider = tag("input")
            .set("type", "range")
            .set("min", range.low.to_string())
            .set("max", range.high.to_string())
            .value(&knob.position(range.unit).unwrap_or(range.low).to_string())
            .set("aria-valuetext", knob.value.clone())
            .on(ListenerKind::oninput, turn);
        return field.child(slider).child(tag("b").state("aria-hidden", true).child(knob.value.clone()));
    }
    let input = match knob.field.shape {
        Shape::Choice(choices) | Shape::BrokerChoice(choices) => list(knob, choices),
        Shape::Flag => list(knob, &["true"]),
        _ => text_box().value(&knob.value),
    };
    field.child(input.on(ListenerKind::onchange, turn))
}

fn list(knob: &Knob, choices: &[&str]) -> Tag {
    let mut list = tag("select");
    // An option that is not set, and has no default, shows as an empty choice.
    for &choice in knob.field.default.is_none().then_some("").iter().chain(choices) {
        list.add(option(choice.to_owned(), choice == knob.value));
    }
    list
}
