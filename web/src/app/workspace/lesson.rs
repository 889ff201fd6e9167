//! While a lesson plays, the user's own work is set aside with its undo history, and nothing is saved.

use std::rc::Rc;

use warren::scenario::limits::Size;
use warren::scenario::{Document, NodeKey};

use super::{OpenScenario, Tab, Version, Workspace};
use crate::stage::Selection;
use crate::story::Cue;

/// The item that is being played.
#[derive(PartialEq)]
pub struct Lesson {
    pub source: String,
    pub origin: Origin,
}

#[derive(PartialEq)]
pub enum Origin {
    /// One that ships with Warren, by its name.
    Catalogue(String),
    Link,
    /// Its author is trying it, and is told what does not hold.
    Editor,
}

impl Lesson {
    pub fn new(source: String, origin: Origin) -> Rc<Self> {
        Rc::new(Self { source, origin })
    }

    pub fn name(&self) -> Option<&str> {
        if let Origin::Catalogue(name) = &self.origin { Some(name) } else { None }
    }
}

/// What a step puts on the stage.
#[derive(Default)]
pub struct Staging {
    pub text: String,
    pub pointed: Option<NodeKey>,
    /// The tab that the panel opens on. With none, the panel is hidden.
    pub tab: Option<Tab>,
    pub cue: Cue,
    /// The answer is about this very scene, so the stage does not edit it.
    pub is_prediction: bool,
}

#[derive(Clone)]
pub(super) struct SetAside {
    pub own: OpenScenario,
    panel_hidden: bool,
    tab: Tab,
}

impl Workspace {
    /// Whether a lesson plays in an iframe, where the rest of the app would only be in its way.
    pub fn is_embedded_lesson(&self) -> bool {
        let is_framed =
            || !matches!(gloo::utils::window().top(), Ok(Some(top)) if top == gloo::utils::window());
        self.lesson.as_ref().is_some_and(|lesson| lesson.origin != Origin::Editor) && is_framed()
    }

    /// Starts a lesson, or goes back to what was open before it.
    pub(super) fn teach(&mut self, lesson: Option<Rc<Lesson>>) {
        self.lesson = lesson;
        if self.lesson.is_some() {
            let own = SetAside { own: self.open.clone(), panel_hidden: self.panel_hidden, tab: self.tab };
            self.set_aside.get_or_insert(own);
            (self.popup, self.notice) = (None, None);
            self.stage(Staging::default());
        } else if let Some(SetAside { own, panel_hidden, tab }) = self.set_aside.take() {
            (self.panel_hidden, self.tab, self.cue) = (panel_hidden, tab, Cue::default());
            self.is_prediction = false;
            self.show(own);
        }
    }

    pub(super) fn try_lesson(&mut self) {
        self.teach(Some(Lesson::new(self.own().text().to_owned(), Origin::Editor)));
    }

    pub(super) fn stage(&mut self, Staging { text, pointed, tab, cue, is_prediction }: Staging) {
        if self.lesson.is_none() {
            return;
        }
        let mut scene = OpenScenario::default();
        let document = Rc::new(Document::parse_within(text, Size::PAGE));
        scene.history.present = Version { document, selection: pointed.map(Selection::Node) };
        (self.panel_hidden, self.tab, self.cue) = (tab.is_none(), tab.unwrap_or_default(), cue);
        self.is_prediction = is_prediction;
        self.show(scene);
    }
}
