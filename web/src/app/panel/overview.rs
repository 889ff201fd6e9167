//! With nothing selected: how to begin, the scenario's title, and its rarer settings folded away.

use warren::scenario::{Edit, Kind, Statement, Target};
use yew::prelude::*;

use super::line_form::editing;
use super::rules::{self, Rules};
use super::words;
use crate::app::PlayerProps;
use crate::app::form::FieldEditor;
use crate::app::workspace::Handle;
use crate::language::use_language;

#[component]
pub fn Overview(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    // It stays unfolded when its last line is removed, so that it does not close under the pointer.
    let is_unfolded = use_mut_ref(|| false);
    *is_unfolded.borrow_mut() |= rules::has_notable_line(workspace.document());
    html! {
        <>
            if workspace.staged().nodes().next().is_some() {
                <p class="tip">{ words::how_to_edit().say(language) }</p>
            }
            { setting(workspace, Kind::Title) }
            <details class="more advanced" open={*is_unfolded.borrow()}>
                <summary>{ rules::summary().say(language) }</summary>
                <Rules workspace={workspace.clone()} player={player.clone()} />
                { setting(workspace, Kind::Seed) }
            </details>
        </>
    }
}

/// The one field of a statement that a scenario has at most once.
fn setting(workspace: &Handle, kind: Kind) -> Html {
    let written = workspace.document().statements().find(|(_, statement)| statement.kind == kind);
    let on_change = editing(workspace, move |document, field, value| {
        let target = Target::Setting(kind);
        match (document.line_of(&target), value) {
            (None, Some(value)) => Edit::Add(Statement::new(kind).with(field.name, value)),
            (None, None) => Edit::Together(Vec::new()),
            (Some(_), None) => Edit::Remove(target),
            (Some(_), value) => Edit::Set { target, field: field.name.into(), value },
        }
    });
    let statement = written.map_or_else(|| Statement::new(kind), |(_, statement)| statement.clone());
    html! { <FieldEditor field={&kind.fields()[0]} {statement} scenario={workspace.staged()} {on_change} /> }
}
