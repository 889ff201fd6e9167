//! With nothing selected: how to begin, every node, and the scenario's own settings.

use warren::scenario::{Edit, Kind, Statement};
use yew::prelude::*;

use super::connections::node_row;
use super::line_form::editing;
use super::rules::Rules;
use super::words;
use crate::app::PlayerProps;
use crate::app::form::FieldEditor;
use crate::app::parts::rows;
use crate::app::workspace::Handle;
use crate::language::use_language;

#[component]
pub fn Overview(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let language = use_language();
    let scenario = workspace.staged();
    let nodes: Vec<_> = scenario.nodes().map(|(node, _)| node).collect();
    html! {
        <>
            if !nodes.is_empty() {
                <p class="tip">{ words::how_to_edit().say(language) }</p>
                { rows(nodes.into_iter().map(|node| node_row(workspace, node, language)), language) }
            }
            <Rules workspace={workspace.clone()} player={player.clone()} />
            <section class="settings">
                <h3>{ words::scenario().say(language) }</h3>
                { setting(workspace, Kind::Title) }
                { setting(workspace, Kind::Seed) }
            </section>
        </>
    }
}

/// The one field of a statement that a scenario has at most once.
fn setting(workspace: &Handle, kind: Kind) -> Html {
    let written = workspace.document().statements().find(|(_, statement)| statement.kind == kind);
    let line = written.map(|(line, _)| line);
    let on_change = editing(workspace, move |field, value| match (line, value) {
        (None, Some(value)) => Edit::Add(Statement::new(kind).with(field.name, value)),
        (Some(line), value @ Some(_)) => Edit::Set { line, field: field.name.to_owned(), value },
        // No line is numbered 0, so clearing what was never set changes nothing.
        (line, None) => Edit::RemoveLine(line.unwrap_or(0)),
    });
    let statement = written.map_or_else(|| Statement::new(kind), |(_, statement)| statement.clone());
    html! { <FieldEditor field={&kind.fields()[0]} {statement} scenario={workspace.staged()} {on_change} /> }
}
