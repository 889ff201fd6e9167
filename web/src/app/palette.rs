//! Adds things, with settings slow enough to watch.

use warren::scenario::{DEFAULT_VHOST, Edit, LinkKind, Literal, NodeKey, NodeKind, Statement};
use warren::text::Phrase;
use yew::prelude::*;

use super::notice::Notice;
use super::parts::{kind_icon, look};
use super::words;
use super::workspace::{Command, Workspace, WorkspaceProps, on};
use crate::icons;
use crate::language::use_say;
use crate::stage::Selection;

#[component]
pub fn Palette(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let say = use_say();
    let button = |icon: Html, title: Phrase, purpose: Phrase, kind: Option<NodeKind>| {
        let current = workspace.clone();
        let onclick = on(workspace, move || {
            kind.map_or_else(|| add_binding(&current), |kind| add_node(&current, kind))
        });
        let label = say(words::add_a(kind.map_or_else(words::binding_noun, NodeKind::noun)));
        html! {
            <button type="button" class="button quiet" aria-label={label} title={say(purpose)} {onclick}>
                { icon }{ say(title) }
            </button>
        }
    };
    html! {
        <div class="palette" role="group" aria-labelledby="palette-title">
            <span id="palette-title" class="hint">{ say(words::add()) }</span>
            for kind in NodeKind::ALL {
                { button(kind_icon(kind), look(kind).title, look(kind).purpose, Some(kind)) }
            }
            { button(icons::BINDING.html(), words::binding(), words::binding_purpose(), None) }
        </div>
    }
}

pub fn declaration(node: &NodeKey) -> Edit {
    let settings: &[(&str, &str)] = match node.kind {
        NodeKind::Producer => &[("rate", "1/s")],
        NodeKind::Exchange => &[("type", "direct")],
        NodeKind::Queue => &[],
        NodeKind::Consumer => &[("prefetch", "1"), ("work", "1s")],
    };
    let named = Statement::new(node.kind.into()).with("name", Literal::text(&node.name));
    let statement =
        settings.iter().fold(named, |statement, (field, value)| statement.with(field, Literal::text(value)));
    Edit::Add(statement.in_vhost(&node.vhost))
}

fn add_node(workspace: &Workspace, kind: NodeKind) -> Command {
    Command::Edit(declaration(&NodeKey::new(kind, DEFAULT_VHOST, &workspace.staged().unused_name(kind))))
}

/// Guesses the two ends, which the form can then change: what is selected, and else the newest.
fn add_binding(workspace: &Workspace) -> Command {
    let scenario = workspace.document().scenario();
    let selected = |kind| match workspace.selection() {
        Some(Selection::Node(node)) if node.kind == kind && !node.name.is_empty() => Some(node),
        _ => None,
    };
    let ends =
        selected(NodeKind::Exchange).or_else(|| Some(&scenario.exchanges.last()?.key)).and_then(|from| {
            let mut queues =
                scenario.queues.iter().map(|queue| &queue.key).filter(|queue| queue.vhost == from.vhost);
            let is_unbound =
                |queue: &&NodeKey| scenario.bindings.iter().all(|binding| binding.destination != **queue);
            let to = selected(NodeKind::Queue)
                .or_else(|| queues.clone().find(is_unbound))
                .or_else(|| queues.next_back())?;
            Some((from.clone(), to.clone()))
        });
    match ends {
        Some((from, to)) => Command::Edit(Edit::Connect { link: LinkKind::Bind, from, to }),
        None => Notice::Problem(words::binding_needs_ends()).into(),
    }
}
