//! Everything around the stage: the document being edited, and the panels that edit it.

mod address;
mod autosave;
mod canvas;
mod crash;
mod dialog;
mod example;
mod files;
mod filter;
mod findings;
mod form;
mod header;
mod library;
mod live;
mod navigation;
mod notice;
mod outline;
mod palette;
mod panel;
mod parts;
mod playing;
mod preferences;
mod share;
mod shortcuts;
mod storage;
mod table;
mod tabs;
mod teach;
mod time;
mod transfer;
mod versions;
mod words;
mod workspace;

use std::rc::Rc;

pub use live::{LiveApp, is_live};
use yew::prelude::*;

use crate::language::LanguageProvider;
use crate::player::Player;
use workspace::{Command, Popup, Workspace, on};

#[component]
pub fn App() -> Html {
    let (language, choose_language) = preferences::use_chosen_language();
    // The first render is of an empty workspace, so that the crash dialog exists before any scenario runs.
    let workspace = use_reducer(Workspace::default);
    let player = playing::use_player(&workspace);
    navigation::use_navigation(&workspace);
    example::use_translation(&workspace, language);
    autosave::use_autosave(&workspace);
    transfer::use_arrivals(&workspace);
    shortcuts::use_shortcuts(&workspace, &player);
    let dialog = |popup| {
        let (workspace, player) = (workspace.clone(), player.clone());
        let on_close = on(&workspace, || Command::Show(None));
        let (title, class, content) = match popup {
            Popup::Library => (words::open_a_scenario(), "", html! { <library::Library {workspace} /> }),
            Popup::Gallery => (teach::learn(), "vast", html! { <teach::Gallery {workspace} /> }),
            Popup::Share => (words::share(), "", html! { <share::Share {workspace} {player} /> }),
            Popup::Help => (words::keyboard_shortcuts(), "wide", html! { <shortcuts::Help /> }),
            Popup::Import => (
                transfer::words::import_definitions(),
                "transfer",
                html! { <transfer::Import {workspace} /> },
            ),
            Popup::Traffic => {
                (transfer::words::add_traffic(), "transfer", html! { <transfer::Traffic {workspace} /> })
            }
            Popup::Export => {
                (transfer::words::export(), "transfer", html! { <transfer::Export {workspace} /> })
            }
            Popup::Compare => (
                transfer::words::compare_topologies(),
                "transfer",
                html! { <transfer::Compare {workspace} /> },
            ),
            Popup::Upgrade => {
                (versions::upgrade_report(), "transfer", html! { <versions::Upgrade {workspace} /> })
            }
            Popup::Find | Popup::Outline => {
                let title =
                    if popup == Popup::Find { words::find_a_node() } else { words::topology_as_text() };
                (title, "high", html! { <outline::Outline {workspace} {player} /> })
            }
        };
        html! { <dialog::Dialog title={title.say(language)} {class} {on_close}>{ content }</dialog::Dialog> }
    };
    let card = workspace.lesson.as_ref().map(|lesson| {
        let (workspace, player) = (workspace.clone(), player.clone());
        html! { <teach::Card key={Rc::as_ptr(lesson).addr()} {workspace} {player} /> }
    });
    let table = (workspace.shows_table && !workspace.presenting).then(|| {
        html! { <table::Table key={workspace.run()} workspace={workspace.clone()} player={player.clone()} /> }
    });
    let popup = workspace.popup.map(dialog);
    html! {
        <LanguageProvider context={language}>
            <header::Header workspace={workspace.clone()} {choose_language} />
            <findings::Checked workspace={workspace.clone()}>
                <main class="workbench">
                    // Yew heeds keys only in a list, and another lesson's key must give a fresh card.
                    <>{ Html::from_iter(card) }</>
                    <div class="stage-column">
                        <teach::Banner workspace={workspace.clone()} />
                        <div class="views">
                            <canvas::Canvas workspace={workspace.clone()} player={player.clone()} />
                            <>{ Html::from_iter(table) }</>
                        </div>
                        <time::BottomPanel workspace={workspace.clone()} player={player.clone()} />
                    </div>
                    <panel::Panel workspace={workspace.clone()} {player} />
                </main>
            </findings::Checked>
            // This is one child even with no dialog open, or Yew would remount its siblings.
            { popup.unwrap_or_default() }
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
