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
mod page;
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

use crate::player::Player;
use page::Page;
use workspace::Workspace;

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
    let card = workspace.lesson.as_ref().map(|lesson| {
        let (workspace, player) = (workspace.clone(), player.clone());
        html! { <teach::Card key={Rc::as_ptr(lesson).addr()} {workspace} {player} /> }
    });
    Page {
        header: html! { <header::Header workspace={workspace.clone()} {choose_language} /> },
        // Yew heeds keys only in a list, and another lesson's key must give a fresh card.
        card: Html::from_iter(card),
        banner: html! { <teach::Banner workspace={workspace.clone()} /> },
        canvas: html! { <canvas::Canvas workspace={workspace.clone()} player={player.clone()} /> },
        panel: html! { <panel::Panel workspace={workspace.clone()} player={player.clone()} /> },
        dialog: workspace.popup.map(|popup| page::dialog_for(popup, workspace.clone(), player.clone())),
    }
    .view(workspace, player, language)
}

#[derive(Properties, PartialEq)]
pub struct PlayerProps {
    workspace: workspace::Handle,
    player: Player,
}
