//! Files and definitions that come to the page outside the import dialog. None may become a scenario's text
//! unread, since that is saved and shared, and a definitions file holds passwords.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::window;
use warren::definitions::{Section, is_json};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, Element, File};
use yew::prelude::*;

use crate::app::files;
use crate::app::notice::Notice;
use crate::app::workspace::{Command, Handle, Workspace};
use crate::jobs::Source;

/// Opens a scenario, or imports definitions.
pub fn open_file(dispatcher: UseReducerDispatcher<Workspace>, file: File) {
    if file.name().ends_with(".json") {
        return dispatcher.dispatch(Command::Import(Source::File(file)));
    }
    spawn_local(async move {
        dispatcher.dispatch(Command::Show(None));
        dispatcher.dispatch(match files::read(&file).await {
            Ok(text) if is_json(&text) => Command::Import(Source::Text(text)),
            Ok(text) => Command::Open(text),
            Err(problem) => Notice::Problem(problem).into(),
        });
    });
}

/// Takes a file dropped, or definitions pasted, anywhere but in a dialog's own picker.
#[hook]
pub fn use_arrivals(workspace: &Handle) {
    let dispatcher = workspace.dispatcher();
    use_effect_with((), move |()| {
        // Before the text editor, which would insert either.
        let listen = |name: &'static str, take: fn(&Event, UseReducerDispatcher<Workspace>) -> Option<()>| {
            let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
            let dispatcher = dispatcher.clone();
            EventListener::new_with_options(&window(), name, options, move |event| {
                let picker = event
                    .target()
                    .and_then(|target| target.dyn_into::<Element>().ok()?.closest(".picker").ok()?);
                if (picker.is_none() || name == "dragover") && take(event, dispatcher.clone()).is_some() {
                    event.prevent_default();
                    event.stop_propagation();
                }
            })
        };
        let listeners = [
            listen("dragover", |event, _| {
                event
                    .unchecked_ref::<DragEvent>()
                    .data_transfer()?
                    .types()
                    .includes(&"Files".into(), 0)
                    .then_some(())
            }),
            listen("drop", |event, dispatcher| {
                let file = event.unchecked_ref::<DragEvent>().data_transfer()?.files()?.get(0);
                file.map(|file| open_file(dispatcher, file))
            }),
            listen("paste", |event, dispatcher| {
                let text =
                    event.unchecked_ref::<ClipboardEvent>().clipboard_data()?.get_data("text/plain").ok()?;
                let has_section = || {
                    Section::ALL.iter().any(|section| text.contains(&["\"", section.key(), "\""].concat()))
                };
                (is_json(&text) && has_section())
                    .then(|| dispatcher.dispatch(Command::Import(Source::Text(text))))
            }),
        ];
        || drop(listeners)
    });
}
