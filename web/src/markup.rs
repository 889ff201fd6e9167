//! Elements built by a chain of calls, for the views in the widget. `html!` writes each element out in
//! place, which is several times the download.

use std::rc::Rc;

use warren::text::{Language, Phrase};
use yew::prelude::*;
use yew::virtual_dom::{Key, Listener, ListenerKind, VList, VTag};

pub struct Tag(Box<(VTag, Vec<Html>)>);

#[inline(never)]
pub fn tag(name: &'static str) -> Tag {
    Tag(Box::new((VTag::new(name), Vec::new())))
}

#[inline(never)]
pub fn div(class: &'static str) -> Tag {
    tag("div").class(class)
}

/// A button that submits no form.
pub fn button(onclick: impl Fn(MouseEvent) + 'static) -> Tag {
    tag("button").set("type", "button").on_click(onclick)
}

impl Tag {
    #[inline(never)]
    pub fn set(mut self, name: &'static str, value: impl Into<AttrValue>) -> Self {
        self.0.0.add_attribute(name, value.into());
        self
    }

    #[inline(never)]
    pub fn class(self, class: &'static str) -> Self {
        if class.is_empty() { self } else { self.set("class", class) }
    }

    /// An attribute in the reader's language.
    #[inline(never)]
    pub fn label(self, name: &'static str, phrase: Phrase, language: Language) -> Self {
        self.set(name, phrase.say(language))
    }

    /// An attribute that is there or not, such as `hidden`.
    #[inline(never)]
    pub fn flag(self, name: &'static str, is_on: bool) -> Self {
        if is_on { self.set(name, name) } else { self }
    }

    /// An attribute that says `true` or `false`, such as `aria-pressed`.
    #[inline(never)]
    pub fn state(self, name: &'static str, is_on: bool) -> Self {
        self.set(name, if is_on { "true" } else { "false" })
    }

    pub fn value(mut self, value: &str) -> Self {
        self.0.0.set_value(value.to_owned());
        self
    }

    pub fn key(mut self, key: impl Into<Key>) -> Self {
        self.0.0.key = Some(key.into());
        self
    }

    pub fn node_ref(mut self, node: &NodeRef) -> Self {
        self.0.0.node_ref = node.clone();
        self
    }

    pub fn on_click(self, handle: impl Fn(MouseEvent) + 'static) -> Self {
        self.on(ListenerKind::onclick, move |event| handle(wasm_bindgen::JsCast::unchecked_into(event)))
    }

    /// An element has one listener.
    pub fn on(self, kind: ListenerKind, handle: impl Fn(Event) + 'static) -> Self {
        self.listen(kind, Box::new(handle))
    }

    #[inline(never)]
    fn listen(mut self, kind: ListenerKind, handle: Box<dyn Fn(Event)>) -> Self {
        self.0.0.set_listeners(Box::new([Some(Rc::new(Handler { kind, handle }))]));
        self
    }

    #[inline(never)]
    pub fn child(mut self, child: impl Into<Html>) -> Self {
        self.add(child);
        self
    }

    #[inline(never)]
    pub fn add(&mut self, child: impl Into<Html>) {
        self.0.1.push(child.into());
    }

    /// A missing child keeps its place, so that those after it are not made anew.
    #[inline(never)]
    pub fn maybe(self, child: Option<Tag>) -> Self {
        self.child(child.map(Html::from).unwrap_or_default())
    }

    #[inline(never)]
    pub fn say(self, phrase: Phrase, language: Language) -> Self {
        self.child(phrase.say(language))
    }
}

impl From<Tag> for Html {
    #[inline(never)]
    fn from(tag: Tag) -> Self {
        let (mut element, children) = *tag.0;
        if let Some(place) = element.children_mut() {
            *place = VList::from(children).into();
        }
        element.into()
    }
}

struct Handler {
    kind: ListenerKind,
    handle: Box<dyn Fn(Event)>,
}

impl Listener for Handler {
    fn kind(&self) -> ListenerKind {
        self.kind.clone()
    }

    fn handle(&self, event: Event) {
        (self.handle)(event);
    }

    fn passive(&self) -> bool {
        false
    }
}

/// The index of the option that a list's `change` event chose.
pub fn chosen(event: &Event) -> usize {
    event.target_unchecked_into::<web_sys::HtmlSelectElement>().selected_index() as usize
}

/// What the box or list that an event is about holds.
pub fn typed(event: &Event) -> String {
    event.target_unchecked_into::<web_sys::HtmlInputElement>().value()
}

#[inline(never)]
pub fn option(name: String, is_chosen: bool) -> Tag {
    tag("option").flag("selected", is_chosen).child(name)
}
