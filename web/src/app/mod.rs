//! Everything around the stage: the document being edited, and the panels that edit it.

mod address;
mod canvas;
mod crash;
mod effects;
mod form;
mod header;
mod library;
mod notice;
mod palette;
mod panel;
mod parts;
mod preferences;
mod shelf;
mod tabs;
mod time;
mod words;
mod workspace;

use yew::prelude::*;

use crate::language::LanguageProvider;
use crate::player::Player;
use workspace::Workspace;

const EXAMPLE: &str = include_str!("../../scenarios/shop.warren");

#[component]
pub fn App() -> Html {
    let (language, choose_language) = preferences::use_chosen_language();
    // The first render is of an empty workspace, so that the crash dialog exists before any scenario runs.
    let workspace = use_reducer(Workspace::default);
    let player = effects::use_player(&workspace);
    effects::use_saving(&workspace);
    effects::use_opening(&workspace);
    effects::use_shortcuts(&workspace);
    html! {
        <LanguageProvider context={language}>
            <header::Header workspace={workspace.clone()} {choose_language} />
            <main class="workbench">
                <div class="theatre">
                    <canvas::Canvas workspace={workspace.clone()} player={player.clone()} />
                    <time::Deck workspace={workspace.clone()} player={player.clone()} />
                </div>
                <panel::Panel workspace={workspace.clone()} {player} />
            </main>
            <notice::Notices workspace={workspace.clone()} />
            <crash::CrashDialog {workspace} />
        </LanguageProvider>
    }
}

#[derive(Properties, PartialEq)]
pub struct PlayerProps {
    workspace: workspace::Handle,
    player: Player,
}
