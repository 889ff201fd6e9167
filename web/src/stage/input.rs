//! Listens to the stage's elements, and turns what happens there into changes of view and gestures.

use gloo::timers::callback::Timeout;
use std::cell::{Ref, RefCell};
use std::mem::replace;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use warren::broker::MessageId;
use warren::scenario::{NodeKey, NodeKind};

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::prelude::*;

use super::level_of_detail::Detail;
use super::node::HandlesOf;
use super::part::{Part, index_under};
use super::picture::ShownPicture;
use super::pointer::{self, Grab, Pointers};
use super::scene::Scene;
use super::{Gesture, Selection, StageProps, pick};

/// The functions by which the stage reaches editing. [`Editing::on`] gives them.
#[derive(Clone, Copy)]
pub struct Editing {
    pub(super) handles: HandlesOf,
    pub(super) grab: Grab,
    pub(super) listen: fn(&Input) -> Vec<EventListener>,
    pub(super) update: fn(&mut Scene),
}

impl PartialEq for Editing {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// What the stage keeps between renders.
#[derive(Default)]
pub struct State {
    pub scene: Scene,
    pub pointers: Pointers,
    /// The message under the latest press. It has moved on by the time of the click.
    pressed: Option<MessageId>,
    /// Whether the zoom buttons were last rendered.
    pub has_zoom_buttons: bool,
    /// The props of these names, as last rendered.
    pub fit: Option<u32>,
    close_in: u32,
    selected: Option<NodeKey>,
}

#[derive(Clone)]
pub struct Input {
    pub state: Rc<RefCell<State>>,
    pub props: StageProps,
    pub render: UseForceUpdateHandle,
}

/// Listens until it is dropped.
pub struct Listening {
    _listeners: Vec<EventListener>,
    _on_resize: Closure<dyn Fn()>,
    observer: ResizeObserver,
}

impl Drop for Listening {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

type Handler = fn(&Input, &Event);

const HANDLERS: [(&str, Handler); 12] = [
    ("pointerover", Input::hover),
    ("pointerleave", Input::leave),
    ("focusout", Input::leave),
    ("pointerdown", Input::press),
    ("pointermove", Input::travel),
    ("pointerup", Input::release),
    ("pointercancel", Input::release),
    ("click", Input::click),
    ("keydown", Input::key),
    ("focusin", Input::focus),
    ("wheel", Input::wheel),
    // The swatches' colours have a transition so that a change of theme, however made, is heard here.
    ("transitionend", |input, _| input.adjust(Scene::restyle)),
];

impl Input {
    /// Plain listeners, because Yew makes its own for the wheel passive.
    pub fn listen(&self) -> Option<Listening> {
        let root: Element = self.state.borrow().scene.elements.root.cast()?;
        let listener = |&(name, handler): &(&'static str, Handler)| {
            let (input, options) = (self.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&root, name, options, move |event| handler(&input, event))
        };
        let input = self.clone();
        let on_resize = Closure::<dyn Fn()>::new(move || {
            // A figure may change its own height, which the observer reports as an error if it happens in this call.
            let (input, is_figure) = (input.clone(), input.props.is_figure);
            let resize = move || input.adjust(Scene::resize);
            if is_figure { drop(Timeout::new(0, resize).forget()) } else { resize() }
        });
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok()?;
        observer.observe(&self.state.borrow().scene.elements.frame.cast()?);
        let mut listeners = self.props.editing.map_or_else(Vec::new, |editing| (editing.listen)(self));
        listeners.extend(HANDLERS.iter().map(listener));
        let (input, fonts) =
            (self.clone(), js_sys::Reflect::get(&gloo::utils::document(), &"fonts".into()).ok()?);
        listeners.push(EventListener::new(fonts.unchecked_ref(), "loadingdone", move |_| {
            input.adjust(Scene::refit)
        }));
        Some(Listening { _listeners: listeners, _on_resize: on_resize, observer })
    }

    /// Follows a render. `focused` is the node or edge that had focus before it.
    pub fn rendered(&self, focused: Option<Element>) {
        let mut state = self.state.borrow_mut();
        let State { scene, close_in, selected, .. } = &mut *state;
        scene.attach();
        let node = if let Some(Selection::Node(key)) = &self.props.selection { Some(key) } else { None };
        // A new node may be selected a render before it is drawn.
        let node = node.filter(|key| scene.picture.diagram.find(key).is_some());
        if selected.as_ref() != node {
            *selected = node.cloned();
            if !self.props.is_figure {
                scene.show_details(None);
            }
            node.and_then(|key| scene.picture.diagram.find(key)).inspect(|&node| scene.reveal(node));
            scene.include_selected();
        }
        let closes_in = replace(close_in, self.props.close_in) != *close_in;
        if closes_in {
            scene.close_in();
        }
        // Moving the focus comes straight back as an event.
        drop(state);
        self.paint();
        let page = gloo::utils::document();
        if closes_in {
            self.focus_selected();
        } else if let Some(focused) = focused.filter(|_| page.active_element() == page.body().map(Into::into))
        {
            let root = self.state.borrow().scene.elements.root.cast::<Element>();
            let successor = || root.as_ref()?.query_selector("[aria-pressed=true]").ok()?.or(root.clone());
            let part = Some(focused).filter(|part| part.is_connected()).or_else(successor);
            let _ = part.map(|part| part.unchecked_into::<HtmlElement>().focus());
        }
    }

    pub fn picture(&self) -> Ref<'_, ShownPicture> {
        Ref::map(self.state.borrow(), |state| &state.scene.picture)
    }

    pub fn focus_selected(&self) {
        let selected = self.picture().selected.first().copied();
        selected.into_iter().for_each(|node| self.focus_node(node));
    }

    pub fn focus_node(&self, node: usize) {
        let root = self.state.borrow().scene.elements.root.cast::<Element>();
        let node =
            root.and_then(|root| root.query_selector(&format!("[data-node][data-index='{node}']")).ok()?);
        // An SVG element has `focus` too, by the same name.
        let _ = node.map(|node| node.unchecked_into::<HtmlElement>().focus());
    }

    /// Gives up a drag, with no edit.
    pub fn abandon(&self) {
        let State { scene, pointers, .. } = &mut *self.state.borrow_mut();
        pointers.abandon(scene);
        self.render.force_update();
    }

    /// Changes the scene, and draws it at once so that the canvas never lags behind the SVG.
    pub fn adjust(&self, change: impl FnOnce(&mut Scene)) {
        change(&mut self.state.borrow_mut().scene);
        self.paint();
    }

    pub fn paint(&self) {
        let State { scene, has_zoom_buttons, .. } = &mut *self.state.borrow_mut();
        scene.paint(&self.props.player);
        if scene.is_render_due
            || scene.new_level_of_detail().is_some()
            || *has_zoom_buttons == scene.is_at_rest()
        {
            self.render.force_update();
        }
    }

    pub fn press(&self, event: &Event) {
        let State { scene, pointers, pressed, .. } = &mut *self.state.borrow_mut();
        scene.show_details(None);
        *pressed =
            pick::message_under(event.unchecked_ref(), scene, &self.props.player).map(|(message, _)| message);
        pointers.press(event.unchecked_ref(), scene, self.props.editing.map(|editing| editing.grab));
    }

    fn travel(&self, event: &Event) {
        let (has_moved, is_dragging) = {
            let State { scene, pointers, .. } = &mut *self.state.borrow_mut();
            (pointers.travel(event.unchecked_ref(), scene), pointers.drag.is_some())
        };
        if has_moved {
            if is_dragging { self.render.force_update() } else { self.paint() }
        } else {
            self.hover(event);
        }
    }

    fn release(&self, event: &Event) {
        let gesture = {
            let State { scene, pointers, .. } = &mut *self.state.borrow_mut();
            if pointers.drag.is_some() && pointers.travelled {
                self.render.force_update();
            }
            pointers.release(event.unchecked_ref(), scene)
        };
        self.report(gesture);
    }

    fn click(&self, event: &Event) {
        // A click with no press behind it comes from a screen reader.
        if !self.state.borrow().pointers.travelled || event.unchecked_ref::<MouseEvent>().detail() == 0 {
            let pressed = self.state.borrow_mut().pressed.take();
            let message = pick::loss_under(event, &self.picture(), &self.props.player).or(pressed);
            match message {
                Some(message) => self.props.player.select_message(Some(message)),
                None => self
                    .choose(Part::under(event), index_under(event, "data-member").map(|(_, member)| member)),
            }
        }
    }

    fn key(&self, event: &Event) {
        match (event.unchecked_ref::<KeyboardEvent>().key().as_str(), Part::under(event)) {
            ("Enter" | " ", part @ Some(_)) => {
                event.prevent_default();
                self.choose(part, None);
            }
            ("Escape", _) => self.choose(None, None),
            _ => (),
        }
    }

    fn focus(&self, event: &Event) {
        let node = match (Part::under(event), self.picture()) {
            (Some(Part::Node(node)), _) => Some(node),
            // An edge that is out of view is not drawn, so its focus would not be seen.
            (Some(Part::Edge(edge)), picture) if picture.edge_detail(edge) == Detail::Outline => {
                Some(picture.diagram.edges[edge].to)
            }
            _ => None,
        };
        node.into_iter().for_each(|node| self.adjust(|scene| scene.reveal(node)));
        // The app shows the details of a clicked node in its panel.
        let is_by_keyboard = event
            .target_dyn_into::<Element>()
            .is_some_and(|target| target.matches(":focus-visible") == Ok(true));
        if self.props.is_figure || is_by_keyboard {
            self.state.borrow().scene.show_details(node);
        }
    }

    fn hover(&self, event: &Event) {
        let State { scene, pointers, .. } = &*self.state.borrow();
        let is_idle = pointers.drag.is_none() && event.unchecked_ref::<MouseEvent>().buttons() == 0;
        let message = is_idle.then(|| pick::message_under(event.unchecked_ref(), scene, &self.props.player));
        if let Some((message, Some(content))) = message.flatten() {
            scene.show_message(message, &content, scene.locate(event.unchecked_ref()));
            return;
        }
        // In the app, the form of a selected node says all of it. A tap selects, so a finger needs no tooltip.
        let is_touch = event.unchecked_ref::<PointerEvent>().pointer_type() == "touch";
        let has_form = |node| !self.props.is_figure && (is_touch || scene.picture.selected.contains(&node));
        scene.show_details(match Part::under(event) {
            Some(Part::Node(node)) if is_idle && !has_form(node) => Some(node),
            _ => None,
        });
    }

    /// Rendering may remove the element that has focus, which is then heard here while the state is in use.
    fn leave(&self, _: &Event) {
        if let Ok(state) = self.state.try_borrow() {
            state.scene.show_details(None);
        }
    }

    /// A read-only stage sits in someone else's page, which the wheel must go on scrolling.
    fn wheel(&self, event: &Event) {
        let event: &WheelEvent = event.unchecked_ref();
        if self.props.editing.is_some() || event.ctrl_key() {
            self.adjust(|scene| pointer::wheel(event, scene));
        }
    }

    /// While a path is lit, choosing a queue asks why the message does or does not reach it.
    ///
    /// Choosing a folded node unfolds it. Choosing again an edge that stands for several selects the next of them.
    fn choose(&self, part: Option<Part>, member: Option<usize>) {
        let player = &self.props.player;
        if let Some(Part::Node(node)) = part.filter(|&part| part.selection(&self.picture(), None).is_none()) {
            return self.adjust(|scene| scene.unfold(node));
        }
        let next = || {
            let picture = self.picture();
            let selected = picture.selected_edge?;
            picture.folded.edge_members[picture.folded.edge_of[selected]?]
                .iter()
                .copied()
                .find(|&member| member > selected)
        };
        let selection = part.and_then(|part| part.selection(&self.picture(), member.or_else(next)));
        match selection {
            Some(Selection::Node(node)) if node.kind == NodeKind::Queue && player.light().is_some() => {
                player.ask_about(Some(node))
            }
            None => {
                player.select_message(None);
                self.report(Some(Gesture::Select(None)));
            }
            selection => {
                self.state.borrow_mut().scene.prepare_to_hold();
                self.report(Some(Gesture::Select(selection)));
            }
        }
    }

    /// The state must not be borrowed here: the owner's edit comes straight back as a new diagram.
    pub fn report(&self, gesture: Option<Gesture>) {
        if let Some(gesture) = gesture {
            self.props.on_gesture.emit(gesture);
        }
    }
}
