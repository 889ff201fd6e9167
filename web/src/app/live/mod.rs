//! The page of `warren serve`: the app's picture and explanations, on a run that real clients drive.
//!
//! Nothing here is edited or saved. The workspace's document is only what has been seen, for the checks and exports.

mod canvas;
mod header;
mod notes;
mod scenario;
mod server;
mod session;
mod words;

pub use server::is_live;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use self::session::{Session, Status};
use super::filter::WholeDiagram;
use super::page::{self, Page};
use super::workspace::{Popup, Workspace};
use super::{panel, preferences, shortcuts};
use crate::player::Player;

#[component]
pub fn LiveApp() -> Html {
    let (language, choose_language) = preferences::use_chosen_language();
    let (workspace, status) = (use_reducer(Workspace::live), use_state_eq(Status::default));
    let player = (*use_memo((), |()| Player::new(Default::default()))).clone();
    let session = use_memo((), |()| Session::new(player.clone(), workspace.dispatcher(), status.setter()));
    let whole_diagram = use_memo((), |()| session.whole_diagram());
    use_effect_with(
        ((*session).clone(), player.clone(), (*whole_diagram).clone()),
        |(session, player, whole)| {
            player.set_filter(Some(whole.narrowed_by(Default::default())));
            spawn_local(session.clone().run());
        },
    );
    shortcuts::use_shortcuts(&workspace, &player);
    let (session, status) = ((*session).clone(), (*status).clone());
    let dialog = workspace.popup.and_then(|popup| match popup {
        Popup::Share => Some((
            words::as_a_scenario(),
            "transfer",
            html! { <scenario::Scenario session={session.clone()} /> },
        )),
        Popup::Export | Popup::Upgrade | Popup::Find | Popup::Outline => {
            Some(page::dialog_for(popup, workspace.clone(), player.clone()))
        }
        _ => None,
    });
    Page {
        header: html! { <header::Header workspace={workspace.clone()} {session} status={status.clone()} {choose_language} /> },
        card: Html::default(),
        banner: html! { <notes::Notes player={player.clone()} status={status.clone()} /> },
        canvas: html! {
            <ContextProvider<WholeDiagram> context={(*whole_diagram).clone()}>
                <canvas::Canvas workspace={workspace.clone()} player={player.clone()} {status} />
            </ContextProvider<WholeDiagram>>
        },
        panel: html! { <panel::LivePanel workspace={workspace.clone()} player={player.clone()} /> },
        dialog,
    }
    .view(workspace, player, language)
}
