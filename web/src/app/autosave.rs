//! Keeps each scenario's saved entry in step with its text, and asks before unsaved work is left behind.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use yew::prelude::*;

use super::storage::{self, Saved};
use super::workspace::{Command, Handle, Notice, Workspace};
use super::{address, navigation, words};

#[hook]
pub fn use_autosave(workspace: &Handle) {
    let latest = use_mut_ref(|| workspace.clone());
    latest.replace(workspace.clone());

    let saving = workspace.clone();
    use_effect_with((workspace.run(), workspace.document().clone()), move |&(run, _)| {
        if run != 0 && saving.lesson.is_none() {
            follow_storage(&saving);
            save(&saving);
        }
        // A scenario may have been edited and left with no render in between.
        save_all(&saving);
    });
    // A deletion may have made room for what storage refused.
    let retrying = workspace.clone();
    use_effect_with(workspace.deletions, move |_| {
        if save_all(&retrying) && retrying.unsaved {
            retrying.dispatch(Command::Stored(true));
        }
    });
    use_effect_with((), move |()| {
        let listen = |name, answer: fn(&Handle, &Event)| {
            let (latest, options) = (latest.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&window(), name, options, move |event| {
                let workspace = latest.borrow().clone();
                answer(&workspace, event);
            })
        };
        let listeners = [
            listen("storage", |workspace, _| follow_storage(workspace)),
            // A page that comes back from the browser's cache has missed its storage events.
            listen("pageshow", |workspace, _| follow_storage(workspace)),
            listen("beforeunload", |workspace, event| {
                if !save_before_leaving(workspace) {
                    event.prevent_default();
                }
            }),
            // A phone may close a hidden page with no further event.
            listen("visibilitychange", |workspace, _| _ = save_before_leaving(workspace)),
            listen("pagehide", |workspace, _| _ = save_before_leaving(workspace)),
        ];
        || drop(listeners)
    });
}

fn save(workspace: &Handle) {
    let text = workspace.document().text();
    address::drop_stale_link(text);
    let key = workspace.saved().borrow().key.clone();
    let stored = workspace.saved().borrow_mut().update(text).is_ok();
    workspace.saved().borrow().remember();
    // The history's entry names the key, so a new key must be heard of too.
    let has_new_key = workspace.saved().borrow().key != key;
    if has_new_key || stored == workspace.unsaved {
        workspace.dispatch(Command::Stored(stored));
    }
    if has_new_key && storage::read(&key).is_some() {
        workspace.dispatch(Notice::Done(words::saved_as_a_copy()).into());
    }
}

/// Takes up what another tab has done to the open scenario, unless this tab has changes of its own to save.
fn follow_storage(workspace: &Handle) {
    let known = workspace.saved().borrow().clone();
    if workspace.lesson.is_some() || known.key.is_empty() || known.text != workspace.document().text() {
        return;
    }
    match storage::read(&known.key) {
        Some(stored) if stored == known => {}
        Some(stored) => workspace.dispatch(Command::Adopt(stored)),
        None => {
            workspace.saved().replace(Saved::default());
            workspace.dispatch(Command::DeletedElsewhere);
        }
    }
}

/// What was in a box has only just been committed, and the page may never render again.
fn save_before_leaving(workspace: &Handle) -> bool {
    let is_behind = workspace.saved().borrow().text != workspace.document().text();
    if is_behind && workspace.lesson.is_none() && !workspace.unsaved {
        save(workspace);
        navigation::update_entry(workspace);
    }
    save_all(workspace)
}

/// Saves each scenario that storage is behind on, and returns whether nothing is left unsaved.
fn save_all(workspace: &Workspace) -> bool {
    let failed = workspace.unsaved_scenarios().filter(|scenario| {
        scenario.was_deleted || scenario.saved.borrow_mut().update(scenario.text()).is_err()
    });
    failed.count() == 0
}
