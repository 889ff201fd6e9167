//! The scenarios that this tab has opened. Each has its own undo history and its own saved entry.

use std::cell::RefCell;
use std::rc::Rc;

use warren::scenario::Document;
use warren::scenario::limits::Size;

use super::{History, Notice, Version, Workspace};
use crate::app::storage::Saved;
use crate::app::words;

/// Older ones lose their undo history, and open again from storage.
const MOST_KEPT: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScenarioId(pub u32);

#[derive(Clone, Default)]
pub struct OpenScenario {
    pub id: ScenarioId,
    /// What storage held when this tab last read or wrote it. Saving changes it in place, outside the reducer.
    pub saved: Rc<RefCell<Saved>>,
    /// Whether another tab deleted it, so that only an edit saves it again.
    pub was_deleted: bool,
    /// Whether it is what a server has seen.
    pub is_live: bool,
    pub(super) history: History<Version>,
}

impl OpenScenario {
    pub fn text(&self) -> &str {
        self.history.present.document.text()
    }

    fn is_unsaved(&self) -> bool {
        self.saved.borrow().text != self.text()
    }

    fn has_key(&self, key: &str) -> bool {
        !key.is_empty() && self.saved.borrow().key == key
    }
}

impl Workspace {
    /// The user's own scenario, which a lesson only covers.
    pub(super) fn own(&self) -> &OpenScenario {
        self.set_aside.as_ref().map_or(&self.open, |set_aside| &set_aside.own)
    }

    pub fn scenario_id(&self) -> ScenarioId {
        self.own().id
    }

    pub fn saved(&self) -> &RefCell<Saved> {
        &self.own().saved
    }

    /// Those with work that storage does not hold, whether on screen or not.
    pub fn unsaved_scenarios(&self) -> impl Iterator<Item = &OpenScenario> {
        self.others.iter().map(Rc::as_ref).chain([self.own()]).filter(|scenario| scenario.is_unsaved())
    }

    /// Opens `text`, of which storage holds `saved`.
    pub(super) fn open(&mut self, text: &str, saved: Saved) {
        let mut history = History::default();
        history.present =
            Version { document: Rc::new(Document::parse_within(text, Size::PAGE)), selection: None };
        let (id, saved) = (ScenarioId(self.revision), Rc::new(RefCell::new(saved)));
        self.switch_to(OpenScenario { id, saved, was_deleted: false, is_live: false, history });
    }

    /// Goes on with a saved scenario, and with its undo history if this tab has one.
    pub(super) fn resume(&mut self, saved: Saved) {
        match self.find(|scenario| scenario.has_key(&saved.key)) {
            Some(scenario) => self.switch_to(scenario),
            None => self.open(&saved.text.clone(), saved),
        }
    }

    pub(super) fn return_to(&mut self, id: Option<ScenarioId>, otherwise: Saved) {
        match self.find(|scenario| Some(scenario.id) == id) {
            Some(scenario) if scenario.id == self.scenario_id() => {}
            Some(scenario) => self.switch_to(scenario),
            None => self.resume(otherwise),
        }
    }

    /// Follows the deletion of a saved entry. If it was on screen, an empty canvas takes its place.
    pub(super) fn forget(&mut self, key: &str) {
        if self.own().has_key(key) {
            let popup = self.popup;
            self.open("", Saved::default());
            self.popup = popup;
        }
        self.others.retain(|scenario| !scenario.has_key(key));
        self.deletions += 1;
    }

    /// Takes the text that another tab saved. However many saves follow one another, they are one undo step.
    pub(super) fn adopt(&mut self, stored: Saved) {
        self.typing = self.last_adopted.as_ref() == Some(self.document());
        self.type_text(stored.text.clone());
        self.open.saved.replace(stored);
        self.last_adopted = Some(self.document().clone());
        self.form_key += 1;
        self.settle();
    }

    /// A failure is announced once; after that the header goes on saying so.
    pub(super) fn stored(&mut self, stored: bool) {
        let problems =
            [words::not_saved(), words::deleted_elsewhere()].map(|said| Some(Notice::Problem(said)));
        if stored && problems.contains(&self.notice) {
            self.notice = None;
        } else if !stored && !self.unsaved {
            self.notice = Some(Notice::Problem(words::not_saved()));
        }
        (self.unsaved, self.open.was_deleted) = (!stored, false);
    }

    pub(super) fn deleted_elsewhere(&mut self) {
        (self.unsaved, self.open.was_deleted) = (true, true);
        self.notice = Some(Notice::Problem(words::deleted_elsewhere()));
    }

    fn find(&self, is_it: impl Fn(&OpenScenario) -> bool) -> Option<OpenScenario> {
        let all = [self.own()].into_iter().chain(self.others.iter().map(Rc::as_ref));
        all.filter(|_| self.run != 0).find(|scenario| is_it(scenario)).cloned()
    }

    fn switch_to(&mut self, scenario: OpenScenario) {
        self.teach(None);
        if self.run != 0 {
            self.others.push(Rc::new(self.open.clone()));
        }
        self.others.retain(|other| other.id != scenario.id);
        if self.others.len() > MOST_KEPT
            && let Some(oldest) = self.others.iter().position(|other| !other.is_unsaved())
        {
            self.others.remove(oldest);
        }
        self.show(scenario);
        (self.popup, self.notice) = (None, self.lines_left_out());
    }
}
