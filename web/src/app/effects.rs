//! What follows the workspace outside Yew: the address, the saved copy, the simulation and the keyboard.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::notice::Notice;
use super::shelf::{self, Slot};
use super::workspace::{Command, Handle};
use super::{EXAMPLE, address, words};
use crate::player::Player;

/// Opens the link, or else the saved work, or else the example; and later any link pasted into the address bar.
#[hook]
pub fn use_opening(workspace: &Handle) {
    let dispatcher = workspace.dispatcher();
    use_effect_with((), move |()| {
        let open = move |at_start: bool| {
            let linked = address::linked_text();
            if let Some(Ok(text)) = linked {
                return dispatcher.dispatch(Command::Open(text));
            }
            if at_start {
                let text = shelf::latest().map_or_else(|| EXAMPLE.to_owned(), |saved| saved.text);
                dispatcher.dispatch(Command::Open(text));
            }
            if let Some(Err(problem)) = linked {
                dispatcher.dispatch(Notice::Problem(problem).into());
            }
        };
        open(true);
        let listener = EventListener::new(&window(), "hashchange", move |_| open(false));
        || drop(listener)
    });
}

#[hook]
pub fn use_saving(workspace: &Handle) {
    let saving = use_mut_ref(|| (0, Slot::default()));
    let dispatcher = workspace.dispatcher();
    use_effect_with((workspace.run(), workspace.document().clone()), move |(run, document)| {
        if *run == 0 {
            return;
        }
        address::drop_stale_link(document.text());
        let (saved_run, slot) = &mut *saving.borrow_mut();
        if saved_run != run {
            (*saved_run, *slot) = (*run, Slot::open(document.text()));
        } else if slot.save(document.text()).is_err() {
            dispatcher.dispatch(Notice::Problem(words::not_saved()).into());
        }
    });
}

/// A player that starts each opened scenario, and takes edits as it runs.
#[hook]
pub fn use_player(workspace: &Handle) -> Player {
    let player = (*use_memo((), |()| Player::new(workspace.staged().clone()))).clone();
    let loaded_run = use_mut_ref(|| 0);
    let follower = player.clone();
    use_effect_with((workspace.run(), workspace.staged().clone()), move |(run, scenario)| {
        if loaded_run.replace(*run) == *run {
            follower.update(scenario.clone());
        } else {
            follower.load(scenario.clone());
            follower.play();
        }
    });
    player
}

/// Undo and redo, except in text boxes, which have their own.
#[hook]
pub fn use_shortcuts(workspace: &Handle) {
    let dispatcher = workspace.dispatcher();
    use_effect_with((), move |()| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&document(), "keydown", options, move |event| {
            let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
            if !(event.ctrl_key() || event.meta_key()) || event.alt_key() || focused_text_box().is_some() {
                return;
            }
            dispatcher.dispatch(match event.key().as_str() {
                "z" | "Z" if !event.shift_key() => Command::Undo,
                "z" | "Z" | "y" => Command::Redo,
                _ => return,
            });
            event.prevent_default();
        });
        || drop(listener)
    });
}

pub fn focused_text_box() -> Option<Element> {
    document().active_element().filter(|element| element.matches("input[type=text], textarea") == Ok(true))
}
