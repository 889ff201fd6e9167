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
use super::workspace::{Command, Popup, Workspace, on};
use super::{
    crash, dialog, findings, notice, outline, panel, preferences, shortcuts, table, time, transfer, versions,
};
use crate::language::LanguageProvider;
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
    let popup = workspace.popup.and_then(|popup| {
        let (workspace, player, session) = (workspace.clone(), player.clone(), session.clone());
        let on_close = on(&workspace, || Command::Show(None));
        let (title, class, content) = match popup {
            Popup::Share => (words::as_a_scenario(), "transfer", html! { <scenario::Scenario {session} /> }),
            Popup::Export => (transfer::words::export(), "transfer", html! { <transfer::Export {workspace} /> }),
            Popup::Upgrade => (versions::upgrade_report(), "transfer", html! { <versions::Upgrade {workspace} /> }),
            Popup::Find => (super::words::find_a_node(), "high", html! { <outline::Outline {workspace} {player} /> }),
            Popup::Outline => (super::words::topology_as_text(), "high", html! { <outline::Outline {workspace} {player} /> }),
            _ => return None,
        };
        Some(html! { <dialog::Dialog title={title.say(language)} {class} {on_close}>{ content }</dialog::Dialog> })
    });
    let table = workspace.shows_table.then(|| {
        html! { <table::Table key={workspace.run()} workspace={workspace.clone()} player={player.clone()} /> }
    });
    html! {
        <LanguageProvider context={language}>
            <header::Header workspace={workspace.clone()} {session} status={status.clone()} {choose_language} />
            <findings::Checked workspace={workspace.clone()}>
                <main class="workbench live">
                    <div class="stage-column">
                        <notes::Notes player={player.clone()} status={status.clone()} />
                        <div class="views">
                            <ContextProvider<WholeDiagram> context={(*whole_diagram).clone()}>
                                <canvas::Canvas workspace={workspace.clone()} player={player.clone()} {status} />
                            </ContextProvider<WholeDiagram>>
                            <>{ Html::from_iter(table) }</>
                        </div>
                        <time::BottomPanel workspace={workspace.clone()} player={player.clone()} />
                    </div>
                    <panel::LivePanel workspace={workspace.clone()} {player} />
                </main>
            </findings::Checked>
            { popup.unwrap_or_default() }
            <notice::Notices workspace={workspace.clone()} />
            <crash::CrashDialog {workspace} />
        </LanguageProvider>
    }
}
