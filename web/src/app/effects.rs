//! What follows the workspace outside Yew: the address, the saved copy and the simulation.

use gloo::events::EventListener;
use gloo::utils::window;
use warren::scenario::Document;
use yew::prelude::*;

use super::notice::Notice;
use super::shelf::{self, Saved};
use super::teach::{self, Lesson, Origin};
use super::workspace::{Command, Handle};
use super::{EXAMPLE, address};
use crate::player::Player;

/// Opens the link, or else the saved work, or else the example; and later any link pasted into the address bar.
#[hook]
pub fn use_opening(workspace: &Handle) {
    let dispatcher = workspace.dispatcher();
    use_effect_with((), move |()| {
        let open = move |at_start: bool| {
            let command = address::linked_text().map(|linked| match linked {
                Ok(text) => opening(text, at_start),
                Err(problem) => Notice::Problem(problem).into(),
            });
            // A lesson, too, needs something to go back to.
            if at_start && !matches!(command, Some(Command::Open(_) | Command::Resume(_))) {
                dispatcher.dispatch(
                    shelf::latest().map_or_else(|| Command::Open(EXAMPLE.to_owned()), Command::Resume),
                );
            }
            match command {
                Some(command) => dispatcher.dispatch(command),
                None => teach::follow_address(&dispatcher),
            }
        };
        open(true);
        let listener = EventListener::new(&window(), "hashchange", move |_| open(false));
        || drop(listener)
    });
}

fn opening(linked: String, at_start: bool) -> Command {
    // A reload after sharing goes on with the same saved scenario.
    match shelf::open_here().filter(|saved| at_start && saved.text == linked) {
        Some(own) => Command::Resume(own),
        None if Document::parse(&linked).script().is_some() => {
            Command::Teach(Some(Lesson::new(linked, Origin::Link)))
        }
        None => Command::Open(linked),
    }
}

#[hook]
pub fn use_saving(workspace: &Handle) {
    // By run, since undo can lead back to an earlier scenario. The open one is last.
    let opened = use_mut_ref(Vec::<(u32, Saved)>::new);
    let (dispatcher, saving) = (workspace.dispatcher(), opened.clone());
    use_effect_with((), move |()| {
        let listener = EventListener::new(&window(), "storage", move |_| {
            if saving.borrow_mut().last_mut().is_some_and(|(_, saved)| saved.rescue().is_err()) {
                dispatcher.dispatch(Command::Stored(false));
            }
        });
        || drop(listener)
    });
    let workspace = workspace.clone();
    use_effect_with((workspace.run(), workspace.document().clone()), move |&(run, ref document)| {
        if run == 0 || workspace.lesson.is_some() {
            return;
        }
        address::drop_stale_link(document.text());
        let opened = &mut *opened.borrow_mut();
        let known = opened.iter().position(|(other, _)| *other == run);
        let mut saved = known.map_or_else(|| Saved::clone(&workspace.origin), |index| opened.remove(index).1);
        let stored = saved.update(document.text()).is_ok();
        opened.push((run, saved));
        if stored == workspace.unsaved {
            workspace.dispatch(Command::Stored(stored));
        }
    });
}

/// A player that starts each opened scenario, and takes edits as it runs.
#[hook]
pub fn use_player(workspace: &Handle) -> Player {
    let player = (*use_memo((), |()| Player::new(workspace.staged().clone()))).clone();
    let loaded_run = use_mut_ref(|| 0);
    let (follower, waits, document) = (player.clone(), workspace.waits, workspace.document().clone());
    use_effect_with((workspace.run(), workspace.staged().clone()), move |(run, scenario)| {
        if loaded_run.replace(*run) == *run {
            follower.update(scenario.clone());
        } else {
            follower.load(scenario.clone());
            if waits {
                follower.pause()
            } else {
                follower.play()
            }
            follower.open_at(address::bookmark_for(document.text()));
        }
    });
    player
}
