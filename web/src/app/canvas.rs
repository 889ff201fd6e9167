//! The stage with the palette over it.

use warren::scenario::NodeKind;
use yew::prelude::*;

use super::filter::FilterBar;
use super::findings::FindingsHandle;
use super::palette::Palette;
use super::parts::{kind_icon, look};
use super::time::{with_latest_names, with_shown_names};
use super::workspace::{Command, Popup, WorkspaceProps, on};
use super::{PlayerProps, example, transfer, words};
use crate::icons;
use crate::language::{use_language, use_say};
use crate::player::{Signal, use_signal};
use crate::stage::{Editing, Stage};

#[component]
pub fn Canvas(PlayerProps { workspace, player }: &PlayerProps) -> Html {
    let say = use_say();
    let on_gesture =
        use_callback((workspace.dispatcher(), player.clone()), |gesture, (dispatcher, player)| {
            dispatcher.dispatch(Command::Gesture(with_latest_names(player, gesture)))
        });
    use_signal(player, Signal::Edit);
    let (scenario, findings) = (workspace.staged(), use_context::<FindingsHandle>());
    let is_topology_only = scenario.producers.is_empty() && scenario.nodes().next().is_some();
    html! {
        <div class={classes!("canvas", is_topology_only.then_some("topology-only"))}>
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
                allows_overview={workspace.lesson.is_none() && (workspace.shows_table || is_topology_only)}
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
