//! Files and texts that come to the page outside the import dialog. Only a scenario may become the document, which is
//! saved and shared. Anything else goes to the import dialog, which finds definitions in it or refuses it.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::window;
use warren::definitions::Content;
use warren::scenario::limits::Size;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, Element, File};
use yew::prelude::*;

use super::words;
use crate::app::files;
use crate::app::workspace::{Command, Handle, Notice, Workspace};
use crate::jobs::Source;

/// Opens a scenario, or imports definitions.
pub fn open_file(dispatcher: UseReducerDispatcher<Workspace>, file: File) {
    if file.name().ends_with(".json") || file.size() > Size::PAGE.bytes as f64 {
        return dispatcher.dispatch(Command::Import(Source::File(file)));
    }
    spawn_local(async move {
        dispatcher.dispatch(Command::Show(None));
        dispatcher.dispatch(match files::read(&file).await {
            Ok(text) if Content::of(&text) == Content::Scenario => Command::Open(text),
            Ok(_) => Command::Import(Source::File(file)),
            Err(problem) => Notice::Problem(problem).into(),
        });
    });
}

/// Where a text is pasted or dropped.
#[derive(Clone, Copy)]
enum Target {
    Editor,
    /// A box of a form, which may well take JSON or a log line as a message's body.
    Field,
    Page,
}

/// What happens in place of the insertion of `text`, unless that may go ahead.
fn divert(text: String, target: Target) -> Option<Command> {
    let content = Content::of(&text);
    let is_fragment = text.trim().lines().nth(1).is_none();
    Some(match (content, target) {
        _ if text.trim().is_empty() => return None,
        (Content::Definitions, _) => Command::Import(Source::Text(text)),
        (Content::Scenario, Target::Page) => Notice::Done(words::paste_into_text()).into(),
        (Content::Scenario, _) => return None,
        (Content::Secret { .. }, Target::Field) if !is_fragment && !text.trim_start().starts_with('{') => {
            Command::Import(Source::Text(text))
        }
        (_, Target::Field) => return None,
        // A piece of a line, such as the name `reset-password`. The workspace replaces any secret in it.
        (_, Target::Editor) if is_fragment && !text.contains(char::is_whitespace) && !text.contains('"') => {
            return None;
        }
        (Content::Json | Content::Other, Target::Editor) if is_fragment => return None,
        (Content::DeadLetter | Content::Log, _) => Notice::Problem(content.refusal()).into(),
        (Content::Other, _) if is_fragment => Notice::Problem(content.refusal()).into(),
        _ => Command::Import(Source::Text(text)),
    })
}

fn is_inside(event: &Event, selector: &str) -> bool {
    let element = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    element.is_some_and(|element| matches!(element.closest(selector), Ok(Some(_))))
}

fn take_text(event: &Event, text: String, dispatcher: &UseReducerDispatcher<Workspace>) -> Option<()> {
    let targets = [(".cm-editor", Target::Editor), ("input, textarea", Target::Field)];
    let target = targets.into_iter().find(|(selector, _)| is_inside(event, selector));
    divert(text, target.map_or(Target::Page, |(_, target)| target))
        .map(|command| dispatcher.dispatch(command))
}

/// Takes a file or a text that is dropped or pasted anywhere but in a dialog's own picker.
#[hook]
pub fn use_arrivals(workspace: &Handle) {
    let dispatcher = workspace.dispatcher();
    use_effect_with((), move |()| {
        // Before the text editor, which would insert either.
        let listen = |name: &'static str, take: fn(&Event, UseReducerDispatcher<Workspace>) -> Option<()>| {
            let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
            let dispatcher = dispatcher.clone();
            EventListener::new_with_options(&window(), name, options, move |event| {
                let is_ours = name == "dragover" || !is_inside(event, ".picker");
                if is_ours && take(event, dispatcher.clone()).is_some() {
                    event.prevent_default();
                    event.stop_propagation();
                }
            })
        };
        let listeners = [
            listen("dragover", |event, _| {
                let types = event.unchecked_ref::<DragEvent>().data_transfer()?.types();
                types.includes(&"Files".into(), 0).then_some(())
            }),
            listen("drop", |event, dispatcher| {
                let data = event.unchecked_ref::<DragEvent>().data_transfer()?;
                let Some(file) = data.files().and_then(|files| files.get(0)) else {
                    return take_text(event, data.get_data("text/plain").ok()?, &dispatcher);
                };
                open_file(dispatcher, file);
                Some(())
            }),
            listen("paste", |event, dispatcher| {
                let data = event.unchecked_ref::<ClipboardEvent>().clipboard_data()?;
                take_text(event, data.get_data("text/plain").ok()?, &dispatcher)
            }),
            // A phone's keyboard inserts its clipboard without a paste event.
            listen("beforeinput", |event, dispatcher| {
                let input = event.unchecked_ref::<InputEvent>();
                take_text(event, input.data().filter(|_| !input.is_composing())?, &dispatcher)
            }),
        ];
        || drop(listeners)
    });
}
