//! Forms, generated from the scenario language's table of fields.

mod choices;
mod field;
mod inputs;
mod list;
mod quantity;
mod table;
mod words;

use std::rc::Rc;

use warren::scenario::{Field, Kind, Literal, NodeKey, NodeKind, Scenario, Statement};
use warren::text::Phrase;
use yew::prelude::*;

use crate::language::use_say;
pub use field::FieldEditor;
pub use inputs::Select;

/// A field and its new value. The answer says why not, if the change was refused.
pub type OnChange = Callback<(&'static Field, Option<Literal>), Result<(), Phrase>>;

#[derive(Properties, PartialEq)]
pub struct FormProps {
    pub statement: Statement,
    /// Where the choices of exchanges and queues come from.
    pub scenario: Rc<Scenario>,
    pub on_change: OnChange,
}

/// Common fields first, and the rest folded away unless one of them is set.
#[component]
pub fn Form(FormProps { statement, scenario, on_change }: &FormProps) -> Html {
    let say = use_say();
    let fields = statement.kind.fields().iter().filter(|field| applies(statement, field));
    let (common, rest): (Vec<&Field>, Vec<_>) =
        fields.partition(|field| is_common(statement, field, scenario));
    let starts_open = *use_state(|| rest.iter().any(|field| statement.get(field.name).is_some()));
    let editors = |fields: Vec<&'static Field>| -> Html {
        let editor = |field: &'static Field| {
            html! {
                <FieldEditor key={field.name} {field} statement={statement.clone()} {scenario} {on_change} />
            }
        };
        fields.into_iter().map(editor).collect()
    };
    html! {
        <>
            { editors(common) }
            <details class="more" open={starts_open}>
                <summary>{ say(words::more_settings()) }</summary>
                { editors(rest) }
            </details>
        </>
    }
}

fn applies(statement: &Statement, field: &Field) -> bool {
    match field.name {
        // A message published by hand goes now.
        "at" if statement.kind == Kind::Publish => false,
        // The timeline and virtual hosts are begun in the text.
        "at" | "vhost" => statement.get(field.name).is_some(),
        // The broker refuses a dead-letter key without a dead-letter exchange.
        "dlx-key" => {
            ["dlx", "dlx-key", "x-dead-letter-exchange"].iter().any(|name| statement.get(name).is_some())
        }
        _ => true,
    }
}

fn is_common(statement: &Statement, field: &Field, scenario: &Scenario) -> bool {
    let matches_headers = || {
        let source = statement.text("source").unwrap_or_default();
        let source = NodeKey::new(NodeKind::Exchange, statement.vhost(), source);
        matches!(source.name.as_str(), "amq.headers" | "amq.match")
            || scenario.exchanges.iter().any(|exchange| exchange.key == source && exchange.kind == "headers")
    };
    field.common
        || (statement.kind == Kind::Bind && matches!(field.name, "headers" | "match") && matches_headers())
}
