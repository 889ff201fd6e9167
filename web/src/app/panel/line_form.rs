//! The form of one line of the scenario, whose changes are edits.

use warren::scenario::{Edit, Field, Literal, NodeKey, Statement};
use warren::text::Language;
use yew::prelude::*;

use super::{changes, words};
use crate::app::form::{Form, OnChange};
use crate::app::notice::Notice;
use crate::app::words as app_words;
use crate::app::workspace::{Command, Handle, on};
use crate::icons;

pub fn form(workspace: &Handle, line: usize, node: Option<NodeKey>, language: Language) -> Html {
    let Some(statement) = workspace.document().statement(line) else {
        return html! { <p class="error">{ words::line_is_broken().say(language) }</p> };
    };
    let document = workspace.document().clone();
    let dispatcher = workspace.dispatcher();
    let on_change = editing(workspace, move |field, value| {
        let edit = changes::edit_for(&document, line, node.as_ref(), field, value);
        if let Edit::MoveNode { vhost, .. } = &edit
            && let others @ 1.. = changes::lines_changed(&document, &edit).saturating_sub(1)
        {
            dispatcher.dispatch(Notice::Done(words::moved_along(others, vhost)).into());
        }
        edit
    });
    html! {
        <>
            <Form statement={statement.clone()} scenario={workspace.staged()} {on_change} in_text=true />
            { raw_arguments(workspace, line, statement, language) }
        </>
    }
}

/// The `x-` options of the line, which no field stands for.
fn raw_arguments(workspace: &Handle, line: usize, statement: &Statement, language: Language) -> Html {
    let argument = |(name, value): (&str, &Literal)| {
        let clear = Edit::Set { line, field: name.to_owned(), value: None };
        let onclick = on(workspace, move || Command::Edit(clear.clone()));
        html! {
            <div class="field-head">
                <code>{ format!("{name}={value}") }</code>
                { icons::CLOSE.button("quiet", app_words::remove(name).say(language), onclick) }
            </div>
        }
    };
    html! {
        if statement.raw_arguments().next().is_some() {
            <section>
                <h3>{ words::raw_arguments().say(language) }</h3>
                { for statement.raw_arguments().map(argument) }
            </section>
        }
    }
}

/// Makes each change in a form an edit, or answers why it cannot be one.
pub fn editing(workspace: &Handle, edit: impl Fn(&Field, Option<Literal>) -> Edit + 'static) -> OnChange {
    let workspace = workspace.clone();
    Callback::from(move |(field, value)| {
        let edit = edit(field, value);
        workspace.check(&edit).map(|()| workspace.dispatch(Command::Edit(edit)))
    })
}
