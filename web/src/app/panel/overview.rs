//! With nothing selected: how to begin, every node, and the scenario's own settings.

use warren::scenario::{Edit, Kind, Statement, Target};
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
