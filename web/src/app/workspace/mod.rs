//! What the user is working on, as a reducer. The simulation follows it and is never part of it.

mod command;
mod editing;
mod gestures;
mod history;
mod lesson;
mod live;
mod scenarios;
mod selection;
mod staged;

use std::rc::Rc;

use warren::scenario::{Document, Edit, NodeKey, NodeKind, Scenario, words::with_hint};
use warren::text::Phrase;
use yew::prelude::*;

use crate::jobs::Source;
use crate::stage::Selection;
pub use command::Command;
pub use gestures::{declaration, is_implicit, removal};
use history::History;
pub use lesson::{Lesson, Origin, Staging};
use scenarios::OpenScenario;
pub use scenarios::ScenarioId;
use staged::Staged;

pub type Handle = UseReducerHandle<Workspace>;

#[derive(Properties, PartialEq)]
pub struct WorkspaceProps {
    pub workspace: Handle,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Details,
    Text,
    Publish,
    Explain,
    Code,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Popup {
    Library,
    Find,
    Outline,
    Help,
    Gallery,
    Import,
    Traffic,
    Export,
    Compare,
    Upgrade,
    Share,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ask {
    Name,
    /// The key of the binding that the node was made for, and then its name.
    Key,
}

/// A short message about what has just happened.
#[derive(Clone, PartialEq)]
pub enum Notice {
    Done(Phrase),
    Problem(Phrase),
}

/// What undo brings back.
#[derive(Clone, Default)]
struct Version {
    document: Rc<Document>,
    selection: Option<Selection>,
}

#[derive(Clone, Default)]
pub struct Workspace {
    /// The scenario on screen, or the scene of a lesson's step.
    open: OpenScenario,
    /// The scenarios that were open before, the latest last.
    others: Vec<Rc<OpenScenario>>,
    run: u32,
    /// The text that last came from another tab.
    last_adopted: Option<Rc<Document>>,
    staged: Staged,
    /// Whether the next keystroke belongs to the same undo step as the last.
    typing: bool,
    revision: u32,
    /// Changes when the form should start afresh, which a rename is no reason for.
    pub form_key: u32,
    /// What the selection's form should start at, if it has just been made.
    pub asks: Option<Ask>,
    /// Whether choosing a node adds it to the selection, as it does with Shift.
    pub gathering: bool,
    /// Whether the last change was made on the stage or in a form, and not in the text.
    pub by_hand: bool,
    /// The one vhost that the picture is narrowed to.
    shown_vhost: Option<String>,
    pub tab: Tab,
    pub panel_hidden: bool,
    pub shows_table: bool,
    /// Whether the reader made the selection. A lesson's step makes one too, only to point at a node.
    pub is_selected_by_reader: bool,
    pub notice: Option<Notice>,
    pub popup: Option<Popup>,
    /// Waits for the import dialog to take it.
    pub to_import: Option<Rc<Source>>,
    pub presenting: bool,
    /// Changes when the stage should close in on the selection.
    pub close_in: u32,
    /// Changes when the stage should fit the picture again.
    pub fit: u32,
    pub unsaved: bool,
    /// How many saved scenarios have been deleted here.
    pub deletions: u32,
    pub lesson: Option<Rc<Lesson>>,
    set_aside: Option<lesson::SetAside>,
    /// Where the run starts and pauses.
    pub cue: crate::story::Cue,
    is_prediction: bool,
}

impl PartialEq for Workspace {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

impl Workspace {
    pub fn document(&self) -> &Rc<Document> {
        &self.open.history.present.document
    }

    pub fn selection(&self) -> Option<&Selection> {
        self.open.history.present.selection.as_ref()
    }

    /// The selected node, if just one is selected.
    pub fn selected_node(&self) -> Option<&NodeKey> {
        if let Selection::Node(node) = self.selection()? { Some(node) } else { None }
    }

    /// Differs from one opened scenario to the next, and is 0 before the first.
    pub fn run(&self) -> u32 {
        self.run
    }

    /// What the stage shows, which may trail the text while that is being typed.
    pub fn staged(&self) -> &Rc<Scenario> {
        &self.staged.scenario
    }

    /// Whether something typed is not on the stage yet.
    pub fn is_behind_the_text(&self) -> bool {
        !self.staged.shows(self.document())
    }

    /// The earliest text that undo leads back to.
    pub fn first_text(&self) -> &str {
        self.open.history.first().document.text()
    }

    pub fn can_undo(&self) -> bool {
        self.open.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.open.history.can_redo()
    }

    /// Why `edit` would be refused, for a form to say in place.
    pub fn check(&self, edit: &Edit) -> Result<(), Phrase> {
        self.document().edit(edit).map(drop).map_err(|fault| with_hint(fault.problem, fault.hint))
    }

    /// Takes focus to the first box of the selection's form.
    fn ask(&mut self, ask: Ask) {
        (self.tab, self.asks, self.panel_hidden) = (Tab::Details, Some(ask), false);
        self.is_selected_by_reader = true;
        self.form_key += 1;
    }

    /// Puts a scenario on the stage, to run from its start.
    fn show(&mut self, scenario: OpenScenario) {
        // The first form is not a new one, and so does not take the focus.
        self.form_key += u32::from(self.run != 0);
        (self.open, self.run, self.staged, self.asks) = (scenario, self.revision, Staged::default(), None);
        self.lay_out();
        self.settle();
        self.shows_table = self.lesson.is_none() && is_large_topology(self.staged());
        self.is_selected_by_reader = self.lesson.is_none();
    }

    fn lines_left_out(&self) -> Option<Notice> {
        let first = self.document().diagnostics().iter().find(|mistake| !mistake.loaded)?;
        Some(Notice::Problem(super::words::lines_left_out(first.phrase())))
    }

    fn travel(&mut self, step: fn(&mut History<Version>)) {
        step(&mut self.open.history);
        self.form_key += 1;
        self.asks = None;
        self.settle();
    }

    fn select(&mut self, selection: Option<Selection>) {
        if selection.is_some() {
            let is_client = matches!(&selection, Some(Selection::Node(node)) if matches!(node.kind, NodeKind::Producer | NodeKind::Consumer));
            self.tab = if self.tab == Tab::Code && is_client { Tab::Code } else { Tab::Details };
            self.is_selected_by_reader = true;
        }
        self.gathering &= selection.as_ref().is_some_and(|selection| !selection.nodes().is_empty());
        if self.open.history.present.selection != selection {
            self.open.history.present.selection = selection;
            self.form_key += 1;
            self.asks = None;
        }
    }

    /// Has the stage lay the picture out afresh, and fit it into view.
    fn lay_out(&mut self) {
        (self.by_hand, self.fit) = (false, self.revision);
    }

    fn settle(&mut self) {
        self.gathering &= self.selection().is_some();
        self.typing = false;
        self.staged.follow(&self.open.history.present.document);
    }
}

/// Whether there is no traffic to watch and too much to take in at a glance, as after a large import.
fn is_large_topology(scenario: &Scenario) -> bool {
    const FEW_NODES: usize = 20;
    const FEW_BINDINGS: usize = 50;
    scenario.producers.is_empty()
        && (scenario.nodes().count() > FEW_NODES || scenario.bindings.len() > FEW_BINDINGS)
}

impl Reducible for Workspace {
    type Action = Command;

    fn reduce(self: Rc<Self>, command: Command) -> Rc<Self> {
        let mut next = Rc::unwrap_or_clone(self);
        next.revision += 1;
        let told = next.lines_left_out().filter(|notice| next.notice.as_ref() == Some(notice));
        let before = next.document().clone();
        next.apply(command);
        if !Rc::ptr_eq(&before, next.document()) {
            next.replace_secrets();
        }
        if told.is_some() && next.notice == told && next.lines_left_out() != told {
            next.notice = None;
        }
        Rc::new(next)
    }
}

/// A callback that dispatches a command whatever its event.
pub fn on<Event>(workspace: &Handle, command: impl Fn() -> Command + 'static) -> Callback<Event> {
    let dispatcher = workspace.dispatcher();
    Callback::from(move |_| dispatcher.dispatch(command()))
}

#[cfg(test)]
mod tests;
