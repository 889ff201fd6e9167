//! The stage with the palette over it.

use std::rc::Rc;

use warren::scenario::NodeKind;
use yew::prelude::*;

use super::filter::FilterBar;
use super::findings::FindingsHandle;
use super::palette::Palette;
use super::parts::{kind_icon, look};
use super::time::{with_latest_names, with_shown_names};
use super::workspace::{Command, Handle, Popup, WorkspaceProps, on};
use super::{PlayerProps, example, transfer, words};
use crate::icons;
use crate::language::{use_language, use_say};
use crate::player::{Player, Signal, use_signal};
use crate::stage::{Editing, Stage};

/// Someone who plays up to this many nodes wants to see each, even if that takes panning.
const MOST_SHOWN_APART: usize = 12;
/// On a phone, more nodes than this get a taller stage.
const MOST_ON_LOW_STAGE: usize = 7;

#[component]
pub fn Canvas(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let say = use_say();
    let on_gesture =
        use_callback((workspace.dispatcher(), player.clone()), |gesture, (dispatcher, player)| {
            dispatcher.dispatch(Command::Gesture(with_latest_names(player, gesture)))
        });
    use_signal(player, Signal::Edit);
    use_table_past_the_limit(workspace, player);
    let (scenario, findings) = (workspace.staged(), use_context::<FindingsHandle>());
    let is_topology_only = scenario.producers.is_empty() && scenario.nodes().next().is_some();
    let has_more_nodes_than = |count| scenario.nodes().nth(count).is_some();
    let is_large = has_more_nodes_than(MOST_SHOWN_APART);
    let is_tall = is_topology_only || has_more_nodes_than(MOST_ON_LOW_STAGE);
    html! {
        <div class={classes!("canvas", is_tall.then_some("tall"))}>
            if workspace.presenting {
                <div class="presenting-bar">
                    <h1>{ scenario.title.as_deref().unwrap_or("Warren") }</h1>
                    { icons::CLOSE.button("", say(words::stop_presenting()), on(workspace, || Command::TogglePresenting)) }
                </div>
            } else if !workspace.is_for_watching() {
                <Palette workspace={workspace.clone()} />
            }
            <FilterBar key={workspace.run()} workspace={workspace.clone()} player={player.clone()} />
            <Stage
                player={player.clone()}
                selection={workspace.selection().cloned().map(|selection| with_shown_names(player, selection))}
                {on_gesture}
                editing={(!workspace.is_for_watching()).then(Editing::on)}
                steady={workspace.by_hand}
                allows_overview={workspace.lesson.is_none() && (workspace.shows_table || is_topology_only || is_large)}
                fit={workspace.fit}
                close_in={workspace.close_in}
                flags={findings.filter(|_| !workspace.presenting).map(|findings| findings.flags()).unwrap_or_default()}
            />
            if scenario.nodes().next().is_none() && scenario.bindings.is_empty() {
                <EmptyState workspace={workspace.clone()} />
            }
        </div>
    }
}

/// Opens the table for a scenario that is too large to draw. It does so once, so that the table can be closed.
#[hook]
fn use_table_past_the_limit(workspace: &Handle, player: &Player) {
    // The player has the scenario before for one more render.
    let is_too_large =
        player.diagram().too_large && Rc::ptr_eq(&player.latest_scenario(), workspace.staged());
    let (opened_for, workspace) = (use_mut_ref(|| None), workspace.clone());
    use_effect_with(is_too_large.then(|| workspace.run()), move |&run| {
        if run.is_some() && opened_for.replace(run) != run && !workspace.shows_table {
            workspace.dispatch(Command::ToggleTable);
        }
    });
}

#[component]
fn EmptyState(WorkspaceProps { workspace }: &WorkspaceProps) -> Html {
    let (say, language) = (use_say(), use_language());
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
            <button type="button" class="button" onclick={on(workspace, move || Command::Open(example::text(language).to_owned()))}>
                { say(words::open_the_example()) }
            </button>
            <button type="button" class="button quiet" onclick={on(workspace, || Command::Show(Some(Popup::Import)))}>
                { icons::IMPORT.html() }{ say(transfer::words::import_a_file()) }
            </button>
        </div>
    }
}
