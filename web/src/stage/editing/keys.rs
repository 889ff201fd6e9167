//! The keys that work while the stage has focus.

use warren::layout::{Point, point};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::handles::Handle;
use super::linking::Linking;
use super::moving::Moving;
use super::{arm, on_stage, selection_of, toggle};
use crate::stage::Gesture;
use crate::stage::input::{Input, State};
use crate::stage::part::Part;

/// How far an arrow key moves a node, and how many times as far with Shift or when it pans.
const STEP: f64 = 16.0;
const STRIDE: f64 = 5.0;

pub fn key(input: &Input, event: &Event) -> Option<()> {
    let event: &KeyboardEvent = event.dyn_ref()?;
    if event.key() == "Escape" && input.state.borrow().pointers.drag.is_some() {
        input.abandon();
    } else {
        let surface =
            on_stage(event).filter(|_| !(event.ctrl_key() || event.meta_key() || event.alt_key()))?;
        let armed = input.state.borrow().pointers.armed;
        if armed { while_linking(input, event) } else { at_rest(input, event, &surface) }?;
    }
    event.prevent_default();
    Some(())
}

fn direction(key: &str) -> Option<Point> {
    Some(match key {
        "ArrowLeft" => point(-1.0, 0.0),
        "ArrowRight" => point(1.0, 0.0),
        "ArrowUp" => point(0.0, -1.0),
        "ArrowDown" => point(0.0, 1.0),
        _ => return None,
    })
}

fn at_rest(input: &Input, event: &KeyboardEvent, surface: &Element) -> Option<()> {
    let (key, shift) = (event.key(), event.shift_key());
    let Some(part) = Part::under(event) else {
        let by = direction(&key)? * (-STEP * STRIDE);
        input.adjust(|scene| scene.look(scene.view.panned(by)));
        return Some(());
    };
    let handle = |node: usize| {
        let handle = if shift { Handle::Side } else { Handle::Main };
        handle.is_on(&input.picture().diagram.nodes[node]).then_some(handle)
    };
    let gesture = match (key.as_str(), part) {
        (_, Part::Node(node)) if input.picture().is_folded(node) => return None,
        ("Delete" | "Backspace", _) => {
            let doomed = match part {
                Part::Node(node) => selection_of(&input.picture(), &input.picture().selected_with(node)),
                _ => part.selection(&input.picture(), input.picture().selected_edge),
            };
            let _ = surface.unchecked_ref::<HtmlElement>().focus();
            Gesture::Delete(doomed?)
        }
        ("Enter" | " ", Part::Node(node)) if shift => {
            toggle(input, node);
            return Some(());
        }
        ("c" | "C", Part::Node(node)) => {
            arm(input, node, handle(node)?);
            visit(input, None, 1);
            return Some(());
        }
        ("n" | "N", Part::Node(node)) => {
            let handle = handle(node)?;
            let scene = &mut input.state.borrow_mut().scene;
            Linking::armed(scene, node, handle).extend(scene)
        }
        (key, Part::Node(node)) => {
            Moving::nudge(&input.picture(), node, direction(key)? * if shift { STEP * STRIDE } else { STEP })
        }
        _ => return None,
    };
    input.report(Some(gesture));
    Some(())
}

fn while_linking(input: &Input, event: &KeyboardEvent) -> Option<()> {
    let step = match event.key().as_str() {
        key @ ("Enter" | " " | "n" | "N") => {
            let gesture = {
                let State { scene, pointers, .. } = &mut *input.state.borrow_mut();
                let drag = pointers.drag.as_mut()?;
                if key.eq_ignore_ascii_case("n") {
                    drag.move_to(scene, drag.offer()?);
                }
                drag.finish(scene)
            };
            input.abandon();
            input.report(gesture);
            return Some(());
        }
        "Tab" if event.shift_key() => -1,
        "Tab" => 1,
        key => direction(key).map(|towards| (towards.x + towards.y) as isize)?,
    };
    visit(input, Part::under(event), step);
    Some(())
}

/// Aims the link at the next node that it may end on, and gives that node focus so that its name is read out.
fn visit(input: &Input, from: Option<Part>, step: isize) -> Option<()> {
    let next = {
        let State { scene, pointers, .. } = &mut *input.state.borrow_mut();
        let drag = pointers.drag.as_mut()?;
        let stops = drag.stops(&scene.picture);
        let current = stops.iter().position(|&node| from == Some(Part::Node(node)));
        let next = *stops
            .get(current.map_or(0, |at| (at as isize + step).rem_euclid(stops.len() as isize) as usize))?;
        let place = scene.picture.layout.nodes[next];
        drag.move_to(scene, point(place.left, place.centre().y));
        next
    };
    input.render.force_update();
    input.focus_node(next);
    Some(())
}
