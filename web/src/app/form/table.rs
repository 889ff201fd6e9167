//! Headers and arguments: a name and a value a row.

use warren::scenario::{Field, Literal};
use yew::prelude::*;

use super::control::Control;
use super::inputs::TextInput;
use super::list::{remove_button, use_new_row};
use super::words;
use crate::language::use_say;

type Entry = (String, Literal);

#[component]
pub fn TableRows(control: &Control) -> Html {
    let say = use_say();
    let field = control.field;
    let entries = if let Some(Literal::Table(entries)) = &control.value { &entries[..] } else { &[] };
    let (adding, add_button) = use_new_row(entries.len(), words::add_row());
    // The new row joins the table once it has a name.
    let nameless_value = use_state_eq(String::new);

    let row = |index: usize| {
        let is_new = index == entries.len();
        let (name, value) = match entries.get(index) {
            Some((name, value)) if value.as_text() == Some("") => (name.clone(), String::new()),
            Some((name, value)) => (name.clone(), value.to_string()),
            None => (String::new(), (*nameless_value).clone()),
        };
        let (entries, commit, nameless_value) =
            (entries.to_vec(), control.commit.clone(), nameless_value.setter());
        let without = with_entry(&entries, index, None);
        let change = Callback::from(move |(name, value): (String, String)| {
            if is_new && name.is_empty() {
                let unchanged = with_entry(&entries, index, None);
                commit.emit(if value.is_empty() { Ok(unchanged) } else { Err(words::row_needs_a_name()) });
                return nameless_value.set(value);
            }
            nameless_value.set(String::new());
            let entry = (!name.is_empty()).then(|| (name, read_value(field, &value)));
            commit.emit(
                with_entry(&entries, index, entry)
                    .map_or(Ok(None), |table| field.read_input(&table.to_string())),
            );
        });
        let on_name = change.reform({
            let value = value.clone();
            move |name| (name, value.clone())
        });
        let on_value = change.reform({
            let name = name.clone();
            move |value| (name.clone(), value)
        });
        let label = |part| say(words::part_of_row(&*control.label, index + 1, part));
        html! {
            <div class="input-row">
                <TextInput value={name.clone()} on_commit={on_name} label={label(words::name())} placeholder={say(words::name())} focused={is_new} />
                <span aria-hidden="true">{ "=" }</span>
                <TextInput {value} on_commit={on_value} label={label(words::value())} placeholder={say(words::value())} />
                if !is_new { { remove_button(control, name, without) } }
            </div>
        }
    };
    html! {
        <div class="input-rows" role="group" id={&control.id} aria-label={&control.label}>
            <>{ for (0..entries.len() + usize::from(adding)).map(row) }</>
            { add_button }
        </div>
    }
}

/// `3` is a number and `"3"` is text, as in the scenario. What does not read as one value is text.
fn read_value(field: &Field, typed: &str) -> Literal {
    match field.read_input(&format!("value={typed}")) {
        Ok(Some(Literal::Table(mut entries))) if entries.len() == 1 => entries.remove(0).1,
        _ => Literal::text(typed),
    }
}

fn with_entry(entries: &[Entry], index: usize, entry: Option<Entry>) -> Option<Literal> {
    let mut entries = entries.to_vec();
    entries.splice(index..entries.len().min(index + 1), entry);
    (!entries.is_empty()).then_some(Literal::Table(entries))
}
