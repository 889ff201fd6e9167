//! One field: its label, the control for its shape, what it means, and what is wrong with it.

use std::cell::Cell;
use std::rc::Rc;

use warren::scenario::{Arity, Field, Kind, Literal, Place, Scenario, Shape, Statement};
use warren::text::Phrase;
use yew::prelude::*;

use super::control::Control;
use super::inputs::help_id;
use super::list::KeyList;
use super::quantity::{self, Quantity};
use super::table::TableRows;
use super::{OnChange, choices, draft, names, words};
use crate::language::use_language;

/// A context that is told when a field goes off the page with a value that was refused.
#[derive(Clone, PartialEq)]
pub struct OnDiscard(pub Callback<Phrase>);

#[derive(Properties, PartialEq)]
pub struct FieldEditorProps {
    pub field: &'static Field,
    pub statement: Statement,
    pub scenario: Rc<Scenario>,
    pub on_change: OnChange,
}

#[component]
pub fn FieldEditor(FieldEditorProps { field, statement, scenario, on_change }: &FieldEditorProps) -> Html {
    let (field, language) = (*field, use_language());
    let id = (*use_state(unique_id)).clone();
    let label = AttrValue::from(field.label(statement.kind).say(language));
    // Not Yew state, since the commit that sets it may be the field's last act.
    let (refused, render) = (use_mut_ref(|| None::<(Phrase, draft::Refusal)>), use_force_update());
    let error = refused.borrow().as_ref().map(|(why, _)| why.clone());
    let set_error = {
        let refused = refused.clone();
        Callback::from(move |why: Option<Phrase>| {
            let was = refused.replace(why.map(|why| (why, draft::Refusal::new())));
            if was.is_some() || refused.borrow().is_some() {
                render.force_update();
            }
        })
    };
    // A change in the text replaces what the error was about.
    let (value, clear) = (statement.get(field.name).cloned(), set_error.clone());
    use_effect_with(value.clone(), move |_| clear.emit(None));
    let (on_discard, kind) = (use_context::<OnDiscard>(), statement.kind);
    use_effect_with((), move |()| {
        move || {
            draft::commit();
            if let (Some((why, _)), Some(OnDiscard(tell))) = (refused.take(), on_discard) {
                tell.emit(words::not_changed(field.label(kind), why));
            }
        }
    });
    let on_change = on_change.clone();
    let commit = set_error
        .reform(move |read: Result<_, Phrase>| read.and_then(|value| on_change.emit((field, value))).err());
    let control = Control {
        field,
        value,
        id: id.clone(),
        label: label.clone(),
        invalid: error.is_some(),
        language,
        commit,
    };

    // An expectation may also be that something is not so.
    let is_flag = field.shape == Shape::Flag && statement.kind != Kind::Expect;
    let is_option = field.place == Place::Named && statement.kind != Kind::Publish;
    html! {
        <div class={classes!("field", is_flag.then_some("switch"))}>
            if is_flag { { control.checkbox() } }
            <div class="field-head">
                <label for={&id}>{ label }</label>
                if is_option { <code>{ field.argument.unwrap_or(field.name.as_str()) }</code> }
            </div>
            if !is_flag { { input_for(control, statement, scenario) } }
            if let Some(error) = &error { <p class="error" role="alert">{ error.say(language) }</p> }
            <p class="hint" id={help_id(&id)}>{ field.help(statement.kind).say(language) }</p>
        </div>
    }
}

fn input_for(control: Control, statement: &Statement, scenario: &Scenario) -> Html {
    let field = control.field;
    if let Some(names) = names::for_field(field.name, statement, scenario) {
        return choices::of_words(&control, &Vec::from_iter(names));
    }
    match (field.shape, &control.value) {
        (Shape::Flag, _) => choices::of_words(&control, &["true", "false"]),
        (Shape::Choice(words) | Shape::BrokerChoice(words), _) => choices::of_words(&control, words),
        (Shape::Reference(kind), _) => choices::of_nodes(&control, &[kind], statement, scenario),
        (Shape::Node(kinds), _) => choices::of_nodes(&control, kinds, statement, scenario),
        (Shape::Table, None | Some(Literal::Table(_))) => html! { <TableRows ..control /> },
        (Shape::Key, Some(Literal::Table(_))) => control.text_input(),
        (Shape::Key, _) if field.arity != Arity::One && statement.kind != Kind::Publish => {
            html! { <KeyList ..control /> }
        }
        (shape, _) if !quantity::units(shape).is_empty() => html! { <Quantity ..control /> },
        _ => control.text_input(),
    }
}

fn unique_id() -> AttrValue {
    thread_local!(static LAST: Cell<u32> = const { Cell::new(0) });
    LAST.set(LAST.get() + 1);
    format!("field-{}", LAST.get()).into()
}
