//! The bars over the stage: things to add, and tools for the picture.

use warren::scenario::{Edit, LinkKind, NodeKey, NodeKind};
use warren::text::Phrase;
use yew::prelude::*;

use super::findings::FindingsMenu;
use super::parts::{kind_icon, look};
use super::workspace::{Command, Notice, Popup, Workspace, WorkspaceProps, on};
use super::{table, words};
use crate::icons;
use crate::language::use_say;

#[component]
pub fn Palette(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let say = use_say();
    let button = |icon: Html, title: Phrase, purpose: Phrase, kind: Option<NodeKind>| {
        let current = workspace.clone();
        let onclick = on(workspace, move || kind.map_or_else(|| add_binding(&current), Command::Add));
        let label = say(words::add_a(kind.map_or_else(words::binding_noun, NodeKind::noun)));
        html! {
            <button type="button" class="button quiet" data-adds={kind.map(NodeKind::keyword)} aria-label={label} title={say(purpose)} {onclick}>
                { icon }{ say(title) }
            </button>
        }
    };
    html! {
        <div class="toolbars">
            <div class="palette" role="group" aria-labelledby="palette-title">
                <span id="palette-title" class="hint">{ say(words::add()) }</span>
                for kind in NodeKind::ALL {
                    { button(kind_icon(kind), look(kind).title, look(kind).purpose, Some(kind)) }
                }
                { button(icons::BINDING.html(), words::binding(), words::binding_purpose(), None) }
            </div>
            <Tools workspace={workspace.clone()} />
        </div>
    }
}

#[component]
pub fn Tools(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let say = use_say();
    let tidy = (workspace.by_hand || !workspace.staged().pins.is_empty())
        .then(|| on(workspace, || Command::Edit(Edit::UnpinAll)));
    html! {
        <div class="tools">
            <FindingsMenu workspace={workspace.clone()} />
            <button type="button" class="button quiet square" aria-label={say(table::words::table())} title={say(table::words::about_table())}
                aria-pressed={workspace.shows_table.to_string()} onclick={on(workspace, || Command::ToggleTable)}>
                { icons::TABLE.html() }
            </button>
            { icons::SEARCH.button("quiet find", say(words::find_a_node()), on(workspace, || Command::Show(Some(Popup::Find)))) }
            if !workspace.is_live() { { icons::TIDY.button("quiet", say(words::tidy()), tidy) } }
        </div>
    }
}

/// Guesses the two ends, which the form can then change: what is selected, and else the newest.
fn add_binding(workspace: &Workspace) -> Command {
    let scenario = workspace.document().scenario();
    let selected = |kind| workspace.selected_node().filter(|node| node.kind == kind && !node.name.is_empty());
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
