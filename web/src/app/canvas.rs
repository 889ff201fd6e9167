//! The stage with the palette over it. Gestures become edits here.

use warren::scenario::{Edit, LinkKind, NodeKind};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::effects::focused_text_box;
use super::palette::Palette;
use super::parts::{kind_icon, look};
use super::workspace::{Command, WorkspaceProps, on};
use super::{EXAMPLE, PlayerProps, words};
use crate::language::use_say;
use crate::stage::{Editing, Gesture, Link, Selection, Stage};

#[component]
pub fn Canvas(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let on_gesture = use_callback(workspace.dispatcher(), |gesture, dispatcher| {
        // Commits what is being typed, before the gesture replaces its form.
        let _ = focused_text_box().map(|text_box| text_box.unchecked_into::<HtmlElement>().blur());
        dispatcher.dispatch(match gesture {
            Gesture::Select(selection) => Command::Select(selection),
            Gesture::Move { node, position } => Command::Edit(Edit::Pin { node, position }),
            Gesture::Connect { kind, from, to } => Command::Edit(Edit::Connect { link: kind, from, to }),
            Gesture::Delete(selection) => Command::Edit(removal(selection)),
        });
    });
    let scenario = workspace.staged();
    html! {
        <div class="canvas">
            <Palette workspace={workspace.clone()} />
            <Stage
                player={player.clone()}
                selection={workspace.selection().cloned()}
                {on_gesture}
                editing={Editing::on()}
                fit={workspace.run()}
            />
            if scenario.nodes().next().is_none() && scenario.bindings.is_empty() {
                <EmptyState workspace={workspace.clone()} />
            }
        </div>
    }
}

/// Whether this is the default exchange's own binding to a queue, which no line makes.
pub fn is_implicit(link: &Link) -> bool {
    link.kind == LinkKind::Bind && link.from.name.is_empty()
}

/// Whether a line makes this link and nothing else.
pub fn has_own_line(link: &Link) -> bool {
    matches!(link.kind, LinkKind::Bind | LinkKind::Federation | LinkKind::Shovel) && !is_implicit(link)
}

pub fn removal(selection: Selection) -> Edit {
    match selection {
        Selection::Node(node) => Edit::RemoveNode(node),
        Selection::Link(link) if link.kind == LinkKind::Federation => Edit::RemoveRule(link.line),
        Selection::Link(link) if has_own_line(&link) => Edit::RemoveLine(link.line),
        Selection::Link(Link { kind, from, to, .. }) => Edit::Disconnect { link: kind, from, to },
    }
}

#[component]
fn EmptyState(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let say = use_say();
    html! {
        <div class="empty-state">
            <h2>{ say(words::empty_title()) }</h2>
            <ul class="flow">
                for kind in NodeKind::ALL {
                    <li>
                        { kind_icon(kind) }
                        <strong>{ say(look(kind).title) }</strong>
                        <span class="hint">{ say(look(kind).purpose) }</span>
                    </li>
                }
            </ul>
            <p>{ say(words::empty_advice()) }</p>
            <button type="button" class="button" onclick={on(workspace, || Command::Open(EXAMPLE.to_owned()))}>
                { say(words::open_the_example()) }
            </button>
        </div>
    }
}
