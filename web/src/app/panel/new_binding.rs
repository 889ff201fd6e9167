//! A queue that was dragged out of an exchange first asks which messages it should get.

use warren::scenario::{FieldName, Kind, NodeKey, Target};
use yew::prelude::*;

use super::changes::edit_for;
use super::line_form::editing;
use crate::app::form::{FieldEditor, routes_by};
use crate::app::workspace::{Ask, Handle};

pub fn new_binding(workspace: &Handle, node: &NodeKey) -> Option<Html> {
    let document = Some(workspace.document().clone()).filter(|_| workspace.asks == Some(Ask::Key))?;
    let line = document.scenario().bindings.iter().find(|binding| binding.destination == *node)?.line;
    let statement = document.statement(line)?.clone();
    let name = match routes_by(&statement, document.scenario()) {
        "fanout" => return None,
        "headers" => FieldName::Headers,
        _ => FieldName::Key,
    };
    let field = Kind::Bind.field(name)?;
    let target = Target::at(document.scenario(), line)?;
    let on_change =
        editing(workspace, move |document, field, value| edit_for(document, target.clone(), field, value));
    Some(html! { <FieldEditor {field} {statement} scenario={workspace.staged()} {on_change} /> })
}
