//! The form of one line of the scenario, whose changes are edits.

use warren::scenario::{Document, Edit, EntryName, Field, Literal, Statement, Target};
use warren::text::Language;
use yew::prelude::*;

use super::{changes, words};
use crate::app::form::{Form, OnChange};
use crate::app::words as app_words;
use crate::app::workspace::{Command, Handle, Notice, on};
use crate::icons;

pub fn form(workspace: &Handle, target: Target, language: Language) -> Html {
    let document = workspace.document();
    let Some(statement) = document.line_of(&target).and_then(|line| document.statement(line)) else {
        return html! { <p class="error">{ words::line_is_broken().say(language) }</p> };
    };
    let raw_arguments = raw_arguments(workspace, &target, statement, language);
    let dispatcher = workspace.dispatcher();
    let on_change = editing(workspace, move |document, field, value| {
        let edit = changes::edit_for(document, target.clone(), field, value);
        if let Edit::MoveNode { vhost, .. } = &edit
            && let others @ 1.. = changes::lines_changed(document, &edit).saturating_sub(1)
        {
            dispatcher.dispatch(Notice::Done(words::moved_along(others, vhost)).into());
        }
        edit
    });
    html! {
        <>
            <Form statement={statement.clone()} scenario={workspace.staged()} {on_change} in_text=true />
            { raw_arguments }
        </>
    }
}

/// The `x-` options of the line, which no field stands for.
fn raw_arguments(workspace: &Handle, target: &Target, statement: &Statement, language: Language) -> Html {
    let argument = |(name, value): (&str, &Literal)| {
        let clear = Edit::Set { target: target.clone(), field: EntryName::Raw(name.to_owned()), value: None };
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
pub fn editing(
    workspace: &Handle,
    edit: impl Fn(&Document, &Field, Option<Literal>) -> Edit + 'static,
) -> OnChange {
    let (workspace, run) = (workspace.clone(), workspace.run());
    Callback::from(move |(field, value)| {
        // Another scenario may have a node of the same name.
        if workspace.run() != run {
            return Err(words::another_scenario_is_open());
        }
        let edit = edit(workspace.document(), field, value);
        workspace.check(&edit).map(|()| workspace.dispatch(Command::Edit(edit)))
    })
}
