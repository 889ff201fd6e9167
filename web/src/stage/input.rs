//! Listens to the stage's elements, and turns what happens there into changes of view and gestures.

use std::cell::{Ref, RefCell};
use std::mem::replace;
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use warren::broker::MessageId;
use warren::scenario::{NodeKey, NodeKind};
use warren::text::Language;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::prelude::*;

use super::drawing::Part;
use super::level_of_detail::Detail;
use super::picture::Picture;
use super::pointer::{self, Pointers};
use super::scene::Scene;
use super::{Gesture, Selection, StageProps, pick};

/// What the stage keeps between renders.
#[derive(Default)]
pub struct State {
    pub scene: Scene,
    pub pointers: Pointers,
    /// The message under the latest press. It has moved on by the time of the click.
    pressed: Option<MessageId>,
    /// The props of these names, as last rendered.
    fit: u32,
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

const HANDLERS: [(&str, Handler); 9] = [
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
        let on_resize = Closure::<dyn Fn()>::new(move || input.adjust(Scene::resize));
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok()?;
        observer.observe(&root);
        let mut listeners = self.props.editing.map_or_else(Vec::new, |editing| (editing.listen)(self));
        listeners.extend(HANDLERS.iter().map(listener));
        Some(Listening { _listeners: listeners, _on_resize: on_resize, observer })
    }

    /// Follows a render. `focused` is the node or edge that had focus before it.
    pub fn rendered(&self, language: Language, focused: Option<Element>) {
        let mut state = self.state.borrow_mut();
        let State { scene, fit, close_in, selected, .. } = &mut *state;
        if replace(fit, self.props.fit) != *fit {
            scene.open();
        }
        scene.attach(language);
        let node = if let Some(Selection::Node(key)) = &self.props.selection { Some(key) } else { None };
        if selected.as_ref() != node {
            *selected = node.cloned();
            node.and_then(|key| scene.picture.diagram.find(key)).inspect(|&node| scene.reveal(node));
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

    pub fn picture(&self) -> Ref<'_, Picture> {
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
        let scene = &mut self.state.borrow_mut().scene;
        scene.paint(&self.props.player);
        if scene.new_level_of_detail().is_some() {
            self.render.force_update();
        }
    }

    pub fn press(&self, event: &Event) {
        let State { scene, pointers, pressed, .. } = &mut *self.state.borrow_mut();
        *pressed = pick::message_under(event.unchecked_ref(), scene, &self.props.player);
        pointers.press(event.unchecked_ref(), scene, self.props.editing);
    }

    fn travel(&self, event: &Event) {
        let (has_moved, is_dragging) = {
            let State { scene, pointers, .. } = &mut *self.state.borrow_mut();
            (pointers.travel(event.unchecked_ref(), scene), pointers.drag.is_some())
        };
        if has_moved {
            if is_dragging { self.render.force_update() } else { self.paint() }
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
            match pressed.or_else(|| pick::loss_under(event, &self.props.player)) {
                Some(message) => self.props.player.select_message(Some(message)),
                None => self.choose(Part::under(event)),
            }
        }
    }

    fn key(&self, event: &Event) {
        match (event.unchecked_ref::<KeyboardEvent>().key().as_str(), Part::under(event)) {
            ("Enter" | " ", part @ Some(_)) => {
                event.prevent_default();
                self.choose(part);
            }
            ("Escape", _) => self.choose(None),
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
    }

    /// A read-only stage sits in someone else's page, which the wheel must go on scrolling.
    fn wheel(&self, event: &Event) {
        let event: &WheelEvent = event.unchecked_ref();
        if self.props.editing.is_some() || event.ctrl_key() {
            self.adjust(|scene| pointer::wheel(event, scene));
        }
    }

    /// While a path is lit, choosing a queue asks why the message does or does not reach it.
    fn choose(&self, part: Option<Part>) {
        let player = &self.props.player;
        match part.and_then(|part| part.selection(&self.state.borrow().scene.picture.diagram)) {
            Some(Selection::Node(node)) if node.kind == NodeKind::Queue && player.light().is_some() => {
                player.ask_about(Some(node))
            }
            None => {
                player.select_message(None);
                self.report(Some(Gesture::Select(None)));
            }
            selection => self.report(Some(Gesture::Select(selection))),
        }
    }

    /// The state must not be borrowed here: the owner's edit comes straight back as a new diagram.
    pub fn report(&self, gesture: Option<Gesture>) {
        if let Some(gesture) = gesture {
            self.props.on_gesture.emit(gesture);
        }
    }
}
