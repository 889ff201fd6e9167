//! On the page of `warren serve`, the document is what the server has seen. Nobody edits or saves it.

use std::rc::Rc;

use warren::scenario::Document;
use warren::scenario::limits::Size;

use super::{OpenScenario, Tab, Workspace};

impl Workspace {
    pub fn live() -> Self {
        let mut workspace = Self { tab: Tab::Explain, ..Self::default() };
        workspace.open.is_live = true;
        workspace
    }

    pub fn is_live(&self) -> bool {
        self.open.is_live
    }

    /// Starts afresh, for another run of the server.
    pub(super) fn watch(&mut self) {
        self.show(OpenScenario { is_live: true, ..OpenScenario::default() });
    }

    /// Keeps the selection and the view.
    pub(super) fn observe(&mut self, text: String) {
        if text != self.document().text() {
            self.open.history.present.document = Rc::new(Document::parse_within(text, Size::PAGE));
            self.settle();
            // An `expect` line is judged on a run of its own, which says nothing about the real clients.
            Rc::make_mut(&mut self.staged.scenario).expectations.clear();
        }
    }
}
