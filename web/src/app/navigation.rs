//! Back, Forward and links. Each scenario that is opened, and each lesson, is an entry of the browser's history.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{history, window};
use js_sys::Array;
use warren::scenario::Document;
use wasm_bindgen::{JsCast, JsValue};
use yew::prelude::*;

use super::form::draft;
use super::storage::{self, Saved};
use super::workspace::{Command, Handle, Lesson, Notice, Origin, ScenarioId, Workspace};
use super::{address, example, preferences, teach, words};

/// What an entry of the history shows. It is kept as the entry's state, which outlasts a reload.
struct Entry {
    /// `None` if the entry is from before a reload, when ids meant other scenarios.
    scenario: Option<ScenarioId>,
    /// As [`Saved::reference`] writes it.
    reference: String,
    /// Whether a lesson plays that is not one of the gallery's, and where its text is.
    lesson: Option<Origin>,
}

impl Entry {
    fn present() -> Option<Self> {
        let state: Array = history().state().ok()?.dyn_into().ok()?;
        let scenario = state.get(1).as_f64().filter(|_| state.get(0) == page_load());
        let lesson = match state.get(3).as_string().as_deref() {
            Some("link") => Some(Origin::Link),
            Some("editor") => Some(Origin::Editor),
            _ => None,
        };
        Some(Self {
            scenario: scenario.map(|id| ScenarioId(id as u32)),
            reference: state.get(2).as_string()?,
            lesson,
        })
    }

    fn state_of(workspace: &Workspace) -> JsValue {
        let lesson = match workspace.lesson.as_ref().map(|lesson| &lesson.origin) {
            Some(Origin::Link) => "link",
            Some(Origin::Editor) => "editor",
            Some(Origin::Catalogue(_)) | None => "",
        };
        let reference = workspace.saved().borrow().reference();
        Array::of4(&page_load(), &workspace.scenario_id().0.into(), &reference.into(), &lesson.into()).into()
    }
}

/// Tells one load of the page from another.
fn page_load() -> JsValue {
    window().performance().map(|performance| performance.time_origin()).into()
}

/// What the workspace showed when the present entry was last written.
#[derive(PartialEq)]
struct Written {
    scenario: ScenarioId,
    lesson: Option<*const Lesson>,
    key: String,
}

/// Opens what the address and the history's entry name, and adds an entry whenever something else is opened.
#[hook]
pub fn use_navigation(workspace: &Handle) {
    // This is `None` from an arrival at an entry until what it names has been opened.
    let written = use_mut_ref(|| None);
    let (dispatcher, arrival) = (workspace.dispatcher(), written.clone());
    use_effect_with((), move |()| {
        arrive(&dispatcher, true);
        let listener = EventListener::new(&window(), "popstate", move |_| {
            // Not in a listener of its own, after which the page would render and write over the new entry.
            draft::commit();
            arrival.replace(None);
            arrive(&dispatcher, false);
        });
        || drop(listener)
    });
    let workspace = workspace.clone();
    use_effect(move || record(&workspace, &written));
}

/// Has the present entry name the scenario's saved key now, without waiting for a render.
pub fn update_entry(workspace: &Workspace) {
    let _ = history().replace_state(&Entry::state_of(workspace), "");
}

fn record(workspace: &Workspace, written: &RefCell<Option<Written>>) {
    if workspace.run() == 0 {
        return;
    }
    let now = Written {
        scenario: workspace.scenario_id(),
        lesson: workspace.lesson.as_ref().map(Rc::as_ptr),
        key: workspace.saved().borrow().key.clone(),
    };
    let mut written = written.borrow_mut();
    if written.as_ref() == Some(&now) {
        return;
    }
    // A gallery's lesson opens only when it has been downloaded, by which time its link has made the entry.
    let has_entry = workspace.lesson.as_ref().is_some_and(|lesson| lesson.name().is_some());
    let has_moved =
        written.as_ref().is_some_and(|before| (before.scenario, before.lesson) != (now.scenario, now.lesson));
    let state = Entry::state_of(workspace);
    let _ = if has_moved && !has_entry {
        history().push_state_with_url(&state, "", Some(&address::page()))
    } else {
        history().replace_state(&state, "")
    };
    *written = Some(now);
}

fn arrive(dispatcher: &UseReducerDispatcher<Workspace>, at_start: bool) {
    dispatcher.dispatch(Command::Show(None));
    let entry = Entry::present();
    // An entry that has been visited knows its scenario, which may have been edited since the link was made.
    let linked = match entry.as_ref().map(|entry| &entry.lesson) {
        None | Some(Some(Origin::Link)) => address::linked_text().map(|linked| linked.map(opening)),
        Some(_) => None,
    };
    let opens_a_scenario = matches!(linked, Some(Ok(Command::Open(_) | Command::Resume(_))));
    match &entry {
        _ if opens_a_scenario => {}
        Some(entry) => return_to(entry, dispatcher),
        // A lesson, too, needs something to go back to.
        None if at_start => dispatcher.dispatch(Command::Resume(
            storage::latest()
                .unwrap_or_else(|| Saved::unsaved(example::text(preferences::language()).to_owned())),
        )),
        None => {}
    }
    match linked {
        Some(Ok(command)) => dispatcher.dispatch(command),
        Some(Err(problem)) => dispatcher.dispatch(Notice::Problem(problem).into()),
        None if entry.is_some_and(|entry| entry.lesson == Some(Origin::Editor)) => {
            dispatcher.dispatch(Command::TryLesson)
        }
        None => teach::follow_address(dispatcher),
    }
}

fn return_to(entry: &Entry, dispatcher: &UseReducerDispatcher<Workspace>) {
    let saved = Saved::referred_to(&entry.reference);
    let is_deleted = saved.is_none();
    dispatcher.dispatch(Command::Return { id: entry.scenario, otherwise: saved.unwrap_or_default() });
    if is_deleted {
        dispatcher.dispatch(Notice::Done(words::deleted_since()).into());
    }
}

fn opening(linked: String) -> Command {
    if Document::parse(&linked).script().is_some() {
        return Command::Teach(Some(Lesson::new(linked, Origin::Link)));
    }
    // A link to what this tab is working on goes on with the same saved scenario.
    let own = storage::open_here().filter(|saved| saved.text == linked);
    own.map_or(Command::Open(linked), Command::Resume)
}
