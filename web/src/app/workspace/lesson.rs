//! While a lesson plays, the user's own work is set aside with its undo history, and nothing is saved.

use std::rc::Rc;

use warren::scenario::Document;

use super::{History, Staged, Tab, Version, Workspace};
use crate::app::teach::{Lesson, Staging};
use crate::stage::Selection;

#[derive(Clone)]
pub(super) struct SetAside {
    history: History<Version>,
    panel_hidden: bool,
    tab: Tab,
}

impl Workspace {
    /// Starts a lesson, or goes back to what was open before it.
    pub(super) fn teach(&mut self, lesson: Option<Rc<Lesson>>) {
        self.lesson = lesson;
        if self.lesson.is_some() {
            let own =
                SetAside { history: self.history.clone(), panel_hidden: self.panel_hidden, tab: self.tab };
            self.set_aside.get_or_insert(own);
            (self.popup, self.notice) = (None, None);
            self.stage(Staging::default());
        } else if let Some(SetAside { history, panel_hidden, tab }) = self.set_aside.take() {
            (self.panel_hidden, self.tab, self.waits) = (panel_hidden, tab, false);
            self.show(history);
        }
    }

    pub(super) fn stage(&mut self, Staging { text, pointed, shows_panel, waits }: Staging) {
        if self.lesson.is_none() {
            return;
        }
        let mut history = History::default();
        let document = Rc::new(Document::parse(text));
        history.present = Version { document, selection: pointed.map(Selection::Node), run: self.revision };
        (self.panel_hidden, self.tab, self.waits) = (!shows_panel, Tab::Details, waits);
        self.show(history);
    }

    fn show(&mut self, history: History<Version>) {
        (self.history, self.staged, self.asks) = (history, Staged::default(), None);
        self.lay_out();
        self.form_key += 1;
        self.settle();
    }
}
