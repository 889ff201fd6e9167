//! Forms, generated from the scenario language's table of fields.

mod choices;
mod control;
pub mod draft;
mod field;
mod inputs;
mod list;
pub mod names;
mod quantity;
mod relevance;
mod table;
mod words;

use std::rc::Rc;

use warren::scenario::{Field, FieldName, Kind, Literal, Scenario, Statement};
use warren::text::Phrase;
use yew::prelude::*;

use crate::language::use_say;
pub use field::{FieldEditor, OnDiscard};
pub use inputs::Select;
use relevance::Showing;
pub use relevance::{can_be_expected, routes_by};

/// A field and its new value. The answer says why not, if the change was refused.
pub type OnChange = Callback<(&'static Field, Option<Literal>), Result<(), Phrase>>;

#[derive(Properties, PartialEq)]
pub struct FormProps {
    pub statement: Statement,
    /// Where the choices of exchanges and queues come from.
    pub scenario: Rc<Scenario>,
    pub on_change: OnChange,
    /// Whether it is a line of the scenario. A message published by hand goes now, and has no time to set.
    #[prop_or_default]
    pub in_text: bool,
}

/// Common fields first, and the rest folded away unless one of them is set.
#[component]
pub fn Form(FormProps { statement, scenario, on_change, in_text }: &FormProps) -> Html {
    let say = use_say();
    let [common, rest] = [Showing::Common, Showing::Folded].map(|wanted| -> Vec<&Field> {
        let fields = statement.kind.fields().iter();
        let offered =
            fields.filter(|field| *in_text || (statement.kind, field.name) != (Kind::Publish, FieldName::At));
        offered.filter(|field| relevance::showing(statement, field, scenario) == wanted).collect()
    });
    let starts_open = *use_state(|| rest.iter().any(|field| statement.has(field.name)));
    let editors = |fields: Vec<&'static Field>| -> Html {
        let editor = |field: &'static Field| {
            html! {
                <FieldEditor key={field.name.as_str()} {field} statement={statement.clone()} {scenario} {on_change} />
            }
        };
        fields.into_iter().map(editor).collect()
    };
    html! {
        <>
            { editors(common) }
            <details class="more" open={starts_open} hidden={rest.is_empty()}>
                <summary>{ say(words::more_settings()) }</summary>
                { editors(rest) }
            </details>
        </>
    }
}
