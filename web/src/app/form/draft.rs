//! What has been typed in a box, or reached with the arrow keys in a list, and is not applied yet.
//!
//! Only the control with focus can hold a draft. Leaving the control commits it, but a finger on the stage, a
//! dropped file and a reload leave focus where it is, so this module listens for those too. Shortcuts and the
//! browser's Back call [`commit`] themselves.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::window;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// These act on a click, which is lost if they move between the press and the release.
const CLICKABLE: &str = "button, summary, label, a, input[type=checkbox]";

struct Draft {
    control: Element,
    apply: Box<dyn FnOnce()>,
}

thread_local! {
    static DRAFT: RefCell<Option<Draft>> = const { RefCell::new(None) };
    /// The clickable control on which a mouse button went down while there was a draft.
    static PRESSED: RefCell<Option<Element>> = const { RefCell::new(None) };
    static REFUSALS: Rc<()> = Rc::default();
}

/// While one of these is kept, a box holds a value that was refused, and the page asks before it closes.
pub struct Refusal {
    _counted: Rc<()>,
}

impl Refusal {
    pub fn new() -> Self {
        Self { _counted: REFUSALS.with(Rc::clone) }
    }
}

/// Makes `apply` the draft of the control that `event` came from.
pub fn hold(event: &Event, apply: impl FnOnce() + 'static) {
    DRAFT.set(Some(Draft { control: event.target_unchecked_into(), apply: Box::new(apply) }));
}

pub fn discard() {
    DRAFT.take();
}

/// Applies the draft, if there is one. The workspace has the change when this returns.
pub fn commit() {
    if let Some(draft) = DRAFT.take() {
        (draft.apply)();
    }
}

pub fn exists() -> bool {
    DRAFT.with_borrow(Option::is_some)
}

pub fn is_in(control: &NodeRef) -> bool {
    DRAFT.with_borrow(|draft| {
        draft.as_ref().is_some_and(|draft| control.cast().as_ref() == Some(&draft.control))
    })
}

/// Commits the draft ahead of every other listener to an event that reads or replaces the document.
#[hook]
pub fn use_committing() {
    type Handler = fn(&Event);
    const HANDLERS: [(&str, Handler); 8] = [
        ("pointerdown", commit_before_a_drag),
        ("mousedown", keep_still_during_a_click),
        ("mouseup", commit_before_a_click),
        // A screen reader clicks with no press.
        ("click", |event| _ = closest(event, CLICKABLE).inspect(|_| commit())),
        ("drop", |_| commit()),
        ("visibilitychange", |_| commit()),
        ("pagehide", |_| commit()),
        ("beforeunload", commit_before_leaving),
    ];
    use_effect_with((), |()| {
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let listeners = HANDLERS
            .map(|(name, handler)| EventListener::new_with_options(&window(), name, options, handler));
        || drop(listeners)
    });
}

fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target_dyn_into::<Element>()?.closest(selector).ok()?
}

/// A finger that only scrolls the form leaves the draft alone.
fn commit_before_a_drag(event: &Event) {
    if closest(event, ".stage-surface, [data-adds]").is_some() {
        commit();
    }
}

/// A commit can add or remove an error above the button, so focus stays in the box until the release.
fn keep_still_during_a_click(event: &Event) {
    let pressed = closest(event, CLICKABLE).filter(|_| exists());
    if pressed.is_some() {
        event.prevent_default();
    }
    PRESSED.set(pressed);
}

fn commit_before_a_click(_: &Event) {
    if let Some(pressed) = PRESSED.take() {
        commit();
        let _ = pressed.unchecked_ref::<HtmlElement>().focus();
    }
}

fn commit_before_leaving(event: &Event) {
    commit();
    if REFUSALS.with(Rc::strong_count) > 1 {
        event.prevent_default();
    }
}
