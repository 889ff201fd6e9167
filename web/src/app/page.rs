//! The layout and the dialogs that the app and the live page share.

use warren::text::{Language, Phrase};
use yew::prelude::*;

use super::workspace::{Command, Handle, Popup, on};
use super::{
    crash, dialog, findings, library, notice, outline, share, shortcuts, table, teach, time, transfer,
    versions, words,
};
use crate::language::LanguageProvider;
use crate::player::Player;

/// The parts in which the two pages differ.
pub struct Page {
    pub header: Html,
    pub card: Html,
    pub banner: Html,
    pub canvas: Html,
    pub panel: Html,
    pub dialog: Option<DialogContent>,
}

/// A dialog's title, its CSS class and its body.
pub type DialogContent = (Phrase, &'static str, Html);

impl Page {
    pub fn view(self, workspace: Handle, player: Player, language: Language) -> Html {
        let table = (workspace.shows_table && !workspace.presenting).then(|| {
            html! { <table::Table key={workspace.run()} workspace={workspace.clone()} player={player.clone()} /> }
        });
        let dialog = self.dialog.map(|(title, class, body)| {
            let on_close = on(&workspace, || Command::Show(None));
            html! { <dialog::Dialog title={title.say(language)} {class} {on_close}>{ body }</dialog::Dialog> }
        });
        html! {
            <LanguageProvider context={language}>
                { self.header }
                <findings::Checked workspace={workspace.clone()}>
                    <main class={classes!("workbench", workspace.is_live().then_some("live"))}>
                        <>{ self.card }</>
                        <div class="stage-column">
                            { self.banner }
                            <div class="views">
                                { self.canvas }
                                <>{ Html::from_iter(table) }</>
                            </div>
                            <time::BottomPanel workspace={workspace.clone()} {player} />
                        </div>
                        { self.panel }
                    </main>
                </findings::Checked>
                // This is one child even with no dialog open, or Yew would remount its siblings.
                { dialog.unwrap_or_default() }
                <notice::Notices workspace={workspace.clone()} />
                <crash::CrashDialog {workspace} />
            </LanguageProvider>
        }
    }
}

pub fn dialog_for(popup: Popup, workspace: Handle, player: Player) -> DialogContent {
    match popup {
        Popup::Library => (words::open_a_scenario(), "", html! { <library::Library {workspace} /> }),
        Popup::Gallery => (teach::learn(), "vast", html! { <teach::Gallery {workspace} /> }),
        Popup::Share => (words::share(), "", html! { <share::Share {workspace} {player} /> }),
        Popup::Help => (words::keyboard_shortcuts(), "wide", html! { <shortcuts::Help /> }),
        Popup::Import => {
            (transfer::words::import_definitions(), "transfer", html! { <transfer::Import {workspace} /> })
        }
        Popup::Traffic => {
            (transfer::words::add_traffic(), "transfer", html! { <transfer::Traffic {workspace} /> })
        }
        Popup::Export => (transfer::words::export(), "transfer", html! { <transfer::Export {workspace} /> }),
        Popup::Compare => {
            (transfer::words::compare_topologies(), "transfer", html! { <transfer::Compare {workspace} /> })
        }
        Popup::Upgrade => {
            (versions::upgrade_report(), "transfer", html! { <versions::Upgrade {workspace} /> })
        }
        Popup::Find | Popup::Outline => {
            let title = if popup == Popup::Find { words::find_a_node() } else { words::topology_as_text() };
            (title, "high", html! { <outline::Outline {workspace} {player} /> })
        }
    }
}
