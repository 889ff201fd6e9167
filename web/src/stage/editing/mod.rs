//! Adding, moving, linking, selecting several and deleting. The rest of the stage reaches this only through
//! [`Editing`]'s function pointers, so a page that never calls [`Editing::on`] does not download it.

mod adding;
mod arranging;
mod handles;
mod keys;
mod linking;
mod marquee;
mod moving;
mod routes;
mod steady;
mod words;

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};

use warren::layout::Point;
use warren::scenario::Position;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use self::adding::Adding;
use self::linking::Linking;
use self::marquee::Marquee;
use self::moving::Moving;
use super::input::{Editing, Input, State};
use super::part::Part;
use super::picture::ShownPicture;
use super::pointer::Drag;
use super::scene::Scene;
use super::{Gesture, Selection};

impl Editing {
    /// Any element of the page with `data-adds="queue"`, or another kind, can then be dragged onto the stage.
    pub fn on() -> Self {
        Self { handles: handles::of, grab, listen, update: steady::update }
    }
}

/// Says `Some` if it has dealt with the event, which then goes no further.
type Handler = fn(&Input, &Event) -> Option<()>;

/// On the document, ahead of the stage's own listeners, since a drag may start or end outside the stage.
fn listen(input: &Input) -> Vec<EventListener> {
    const HANDLERS: [(&str, Handler); 5] = [
        ("pointerdown", press),
        ("pointermove", hover),
        ("pointerup", release_outside),
        ("click", click),
        ("keydown", keys::key),
    ];
    let listener = |&(name, handler): &(&'static str, Handler)| {
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let input = input.clone();
        EventListener::new_with_options(&gloo::utils::document(), name, options, move |event| {
            if handler(&input, event).is_some() {
                event.stop_propagation();
            }
        })
    };
    HANDLERS.iter().map(listener).collect()
}

/// Whether the main pointer is a finger.
pub fn is_touched() -> bool {
    crate::media::holds("(pointer: coarse)")
}

fn within(event: &Event, selector: &str) -> Option<Element> {
    event.target_dyn_into::<Element>()?.closest(selector).ok()?
}

fn on_stage(event: &Event) -> Option<Element> {
    within(event, ".stage-surface")
}

fn grab(scene: &Scene, event: &PointerEvent) -> Option<Box<dyn Drag>> {
    let at = scene.view.to_picture(scene.locate(event));
    if let Some(source) = within(event, "[data-adds]") {
        return Some(Box::new(Adding::new(&source.get_attribute("data-adds")?, at)?));
    }
    Some(match (Part::under(event), handles::under(event)) {
        (Some(Part::Node(node)), _) if scene.picture.is_folded(node) => return None,
        (Some(Part::Node(node)), Some(handle)) => Box::new(Linking::dragged(node, handle, at)),
        (Some(Part::Node(node)), None) => Box::new(Moving::new(&scene.picture, node, at)),
        _ if event.shift_key() => Box::new(Marquee::new(at)),
        _ => return None,
    })
}

fn press(input: &Input, event: &Event) -> Option<()> {
    if on_stage(event).is_some() {
        // Letting go then finishes the link, as it does after a drag.
        return aim(input, event);
    }
    if input.state.borrow().pointers.armed {
        input.abandon();
    }
    within(event, "[data-adds]")?;
    // A finger is captured by what it first touches, and the stage would never hear of it.
    let pointer = event.unchecked_ref::<PointerEvent>().pointer_id();
    let _ = event.target_dyn_into::<Element>()?.release_pointer_capture(pointer);
    input.press(event);
    None
}

fn hover(input: &Input, event: &Event) -> Option<()> {
    aim(input, event);
    None
}

fn aim(input: &Input, event: &Event) -> Option<()> {
    let State { scene, pointers, .. } = &mut *input.state.borrow_mut();
    let drag = pointers.drag.as_mut().filter(|_| pointers.armed)?;
    drag.move_to(scene, scene.view.to_picture(scene.locate(event.unchecked_ref())));
    input.render.force_update();
    Some(())
}

fn release_outside(input: &Input, event: &Event) -> Option<()> {
    if on_stage(event).is_none() && input.state.borrow().pointers.drag.is_some() {
        input.abandon();
    }
    None
}

fn click(input: &Input, event: &Event) -> Option<()> {
    on_stage(event).filter(|_| !input.state.borrow().pointers.travelled)?;
    let Part::Node(node) = Part::under(event)? else { return None };
    match handles::under(event) {
        Some(handle) => arm(input, node, handle),
        None if event.unchecked_ref::<MouseEvent>().shift_key() => toggle(input, node),
        None => return None,
    }
    Some(())
}

/// Starts a link that needs no button held: a click, a tap or Enter ends it.
fn arm(input: &Input, node: usize, handle: handles::Handle) {
    let linking = Linking::armed(&input.state.borrow().scene, node, handle);
    input.adjust(|scene| linking.show_the_offer(scene));
    input.state.borrow_mut().pointers.arm(Box::new(linking));
    input.render.force_update();
}

fn toggle(input: &Input, node: usize) {
    let key = input.picture().diagram.nodes[node].key.clone();
    input.report(Some(Gesture::Toggle(key)));
}

fn selection_of(picture: &ShownPicture, nodes: &[usize]) -> Option<Selection> {
    Selection::of(
        nodes
            .iter()
            .filter(|&&node| !picture.is_folded(node))
            .map(|&node| picture.diagram.nodes[node].key.clone())
            .collect(),
    )
}

fn position(centre: Point) -> Position {
    Position { x: centre.x.round() as i32, y: centre.y.round() as i32 }
}
