//! The keyboard, outside text boxes and dialogs.

mod help;
mod table;
mod words;

use std::cell::Cell;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
pub use help::Help;
use table::{Effect, GROUPS, Group};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::form::draft;
use super::preferences::{keep, recall};
use super::storage;
use super::workspace::Handle;
use crate::player::Player;

/// Speech input sets off one-key shortcuts by accident, so they can be turned off.
const SINGLE_KEYS_OFF: &str = "warren.single-keys-off";
/// These mean nothing to a text box, so they work there too.
const EVEN_WHILE_TYPING: [&str; 3] = ["Mod+S", "Mod+O", "Mod+K"];
const HISTORY: [&str; 3] = ["Mod+Z", "Mod+Shift+Z", "Mod+Y"];

thread_local! {
    static SINGLE_KEYS: Cell<bool> =
        Cell::new(recall(SINGLE_KEYS_OFF).is_none());
}

fn single_keys_are_on() -> bool {
    SINGLE_KEYS.get()
}

fn set_single_keys(on: bool) {
    SINGLE_KEYS.set(on);
    if on { storage::remove(SINGLE_KEYS_OFF) } else { keep(SINGLE_KEYS_OFF, "") }
}

#[hook]
pub fn use_shortcuts(workspace: &Handle, player: &Player) {
    let (workspace, player) = (workspace.clone(), player.clone());
    use_effect_with((), move |()| {
        // On the window, so that every other listener has had its turn.
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&window(), "keydown", options, move |event| {
            let Some((group, effect)) = event.dyn_ref().and_then(effect_of) else { return };
            event.prevent_default();
            // A handle keeps each state that is read through it, so this reads through a copy.
            if group.edits && workspace.clone().is_for_watching() {
                return;
            }
            draft::commit();
            match effect {
                Effect::Command(command) => workspace.dispatch(command()),
                Effect::Player(act) => act(&player),
                Effect::Press(button) => find(button).iter().for_each(HtmlElement::click),
                Effect::Elsewhere => (),
            }
        });
        || drop(listener)
    });
}

fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

fn effect_of(event: &KeyboardEvent) -> Option<(&'static Group, &'static Effect)> {
    let (target, chord) = (event.target_dyn_into::<Element>()?, chord(event));
    let is_in = |selector| matches!(target.closest(selector), Ok(Some(_)));
    if event.default_prevented() || event.is_composing() || find("dialog[open], :popover-open").is_some() {
        return None;
    }
    let applies = match chord.as_str() {
        "Escape" if is_in(".panel") => {
            let _ = find(".stage [aria-pressed=true]").or_else(|| find(".stage-surface"))?.focus();
            false
        }
        chord if EVEN_WHILE_TYPING.contains(&chord) => true,
        chord if is_in("input:not([type=checkbox], [type=range]), textarea, [contenteditable]") => {
            // While a box holds typing that is not applied, undo is about that.
            HISTORY.contains(&chord) && is_in(".field") && !draft::exists()
        }
        "Space" => !is_in("button, a, input, select, summary, .panel"),
        // In a form, these keys are meant for some box. Delete still works on a form that has only been opened.
        "Delete" if target.class_list().contains("sheet") => true,
        "Delete" | "Backspace" => !is_in("input, select, .tab-panel"),
        "Mod+A" => !is_in("select, .tab-panel:not(:has(.sheet))"),
        chord => chord.len() > 1 || (single_keys_are_on() && !is_in("select")),
    };
    let shortcuts =
        GROUPS.iter().flat_map(|group| group.shortcuts.iter().map(move |shortcut| (group, shortcut)));
    let (group, shortcut) = shortcuts
        .filter(|_| applies)
        .find(|(_, shortcut)| shortcut.keys.split(' ').any(|keys| keys == chord))?;
    (!matches!(shortcut.effect, Effect::Elsewhere)).then_some((group, &shortcut.effect))
}

/// The keys that are down, as the table writes them. Whether a sign needs Shift depends on the keyboard.
fn chord(event: &KeyboardEvent) -> String {
    let key = event.key();
    let is_letter = matches!(key.as_bytes(), [letter] if letter.is_ascii_alphabetic());
    let held = |is_held: bool, name| if is_held { name } else { "" };
    let key = if is_letter { key.to_ascii_uppercase() } else { key.replace(' ', "Space") };
    let modifier = held(event.ctrl_key() || event.meta_key(), "Mod+");
    [modifier, held(event.alt_key(), "Alt+"), held(event.shift_key() && is_letter, "Shift+"), &key].concat()
}
