//! Every shortcut. The keyboard and the help sheet both read this.

use warren::scenario::{Edit, NodeKind};
use warren::text::Phrase;

use super::words;
use crate::app::words as app;
use crate::app::workspace::{Command, Popup};
use crate::player::{self, Player};
use crate::stage;

pub enum Effect {
    Command(fn() -> Command),
    Player(fn(&Player)),
    /// Presses the button that this selects.
    Press(&'static str),
    /// The stage or the editor sees to it, and it is only listed here.
    Elsewhere,
}

pub struct Shortcut {
    /// Any of these, with spaces between them. `Mod` is Ctrl, or ⌘ on a Mac.
    pub keys: &'static str,
    pub purpose: fn() -> Phrase,
    pub effect: Effect,
}

pub struct Group {
    pub title: fn() -> Phrase,
    /// Whether its keys change the scenario.
    pub edits: bool,
    pub shortcuts: &'static [Shortcut],
}

const fn command(keys: &'static str, purpose: fn() -> Phrase, command: fn() -> Command) -> Shortcut {
    Shortcut { keys, purpose, effect: Effect::Command(command) }
}

const fn press(keys: &'static str, purpose: fn() -> Phrase, button: &'static str) -> Shortcut {
    Shortcut { keys, purpose, effect: Effect::Press(button) }
}

const fn listed(keys: &'static str, purpose: fn() -> Phrase) -> Shortcut {
    Shortcut { keys, purpose, effect: Effect::Elsewhere }
}

fn play_or_pause(player: &Player) {
    if player.is_playing() { player.pause() } else { player.play() }
}

pub const GROUPS: [Group; 4] = [
    Group {
        title: words::editing,
        edits: true,
        shortcuts: &[
            command("1", || app::add_a(NodeKind::Producer.noun()), || Command::Add(NodeKind::Producer)),
            command("2", || app::add_a(NodeKind::Exchange.noun()), || Command::Add(NodeKind::Exchange)),
            command("3", || app::add_a(NodeKind::Queue.noun()), || Command::Add(NodeKind::Queue)),
            command("4", || app::add_a(NodeKind::Consumer.noun()), || Command::Add(NodeKind::Consumer)),
            command("F2", words::rename, || Command::Rename),
            command("Mod+D", app::duplicate, || Command::Duplicate),
            command("Delete Backspace", app::delete, || Command::Delete),
            command("Mod+A", words::select_all, || Command::SelectAll),
            command("T", app::tidy, || Command::Edit(Edit::UnpinAll)),
            command("Mod+Z", app::undo, || Command::Undo),
            command("Mod+Shift+Z Mod+Y", app::redo, || Command::Redo),
        ],
    },
    Group {
        title: words::anywhere,
        edits: false,
        shortcuts: &[
            Shortcut { keys: "Space", purpose: words::play_or_pause, effect: Effect::Player(play_or_pause) },
            Shortcut { keys: ".", purpose: player::words::step, effect: Effect::Player(Player::step) },
            command("/ Mod+K", app::find_a_node, || Command::Show(Some(Popup::Find))),
            command("Mod+O", app::open_a_scenario, || Command::Show(Some(Popup::Library))),
            press("Mod+S", app::save_as_file, ".save-file"),
            command("P", app::present, || Command::TogglePresenting),
            command("?", app::keyboard_shortcuts, || Command::Show(Some(Popup::Help))),
        ],
    },
    Group {
        title: words::on_the_stage,
        edits: false,
        shortcuts: &[
            listed("Tab", words::next_part),
            listed("Enter", words::select),
            listed("Shift+Enter Shift+click", app::select_several),
            listed("Shift+drag", words::select_a_box),
            listed("C", words::connect),
            listed("Shift+C", words::connect_aside),
            listed("N Shift+N", words::extend),
            listed("← ↑ → ↓", words::move_or_pan),
            press("+ =", stage::words::zoom_in, ".zoom-in"),
            press("-", stage::words::zoom_out, ".zoom-out"),
            press("0", stage::words::fit, ".zoom-fit"),
            command("Escape", words::back_out, || Command::Escape),
        ],
    },
    Group {
        title: words::in_the_text,
        edits: false,
        shortcuts: &[
            listed("Mod+Enter", words::apply_the_line),
            listed("Ctrl+Space", words::suggest),
            listed("Mod+/", words::comment),
            listed("F8", words::next_error),
        ],
    },
];
