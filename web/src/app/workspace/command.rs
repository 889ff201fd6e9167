//! Everything that can be asked of the workspace, and which part of it answers.

use std::rc::Rc;

use warren::broker::Version;
use warren::scenario::{Edit, NodeKey, NodeKind};

use super::{Ask, History, Lesson, Notice, Popup, ScenarioId, Staging, Tab, Workspace, gestures};
use crate::app::storage::Saved;
use crate::jobs::Source;
use crate::stage::{Gesture, Selection};

pub enum Command {
    /// A new scenario, to be run from its start. It is saved at its first edit, beside the others.
    Open(String),
    /// A new scenario that could not be had again, and so is saved at once.
    Create(String),
    /// A saved scenario, which edits then replace.
    Resume(Saved),
    /// A scenario that was open before. If this tab no longer has it, the saved one opens.
    Return {
        id: Option<ScenarioId>,
        otherwise: Saved,
    },
    /// The entry with this key was deleted here.
    Forget(String),
    /// Another tab has saved the open scenario.
    Adopt(Saved),
    DeletedElsewhere,
    /// Plays the script of the scenario that is being edited.
    TryLesson,
    /// Starts a lesson, or leaves it.
    Teach(Option<Rc<Lesson>>),
    /// The scene of a lesson's step.
    Stage(Staging),
    /// On the live page: another run of the server, and all that has been seen in it so far.
    Watch,
    Observe(String),
    Edit(Edit),
    /// An edit that leaves the panel as it is, whatever it adds.
    Fix(Edit),
    Gesture(Gesture),
    Add(NodeKind),
    /// The one vhost that the picture is narrowed to, where new nodes then go.
    AddTo(Option<String>),
    /// These three act on the selection.
    Duplicate,
    Delete,
    Rename,
    /// Another text for the same run, as one undo step.
    Rewrite(String),
    /// Sets the `rabbitmq` line.
    SwitchTo(Version),
    /// A keystroke in the text. The stage follows at the next `LeaveLine`, and sooner only where that is safe.
    Type(String),
    PauseTyping,
    LeaveLine,
    Undo,
    Redo,
    Select(Option<Selection>),
    SelectAll,
    ToggleGathering,
    /// Selects a node, and closes in on it.
    GoTo(NodeKey),
    /// Leaves the presentation, or else the selection.
    Escape,
    Show(Option<Popup>),
    /// Opens the import dialog on these definitions.
    Import(Source),
    /// Lays the picture out afresh, and brings it into view.
    Fit,
    TogglePresenting,
    /// Whether the last attempt to save worked.
    Stored(bool),
    ShowTab(Tab),
    /// Shows a tab even if the panel was hidden.
    Reveal(Tab),
    TogglePanel,
    ToggleTable,
    Notify(Option<Notice>),
}

impl From<Notice> for Command {
    fn from(notice: Notice) -> Self {
        Self::Notify(Some(notice))
    }
}

impl Workspace {
    pub(super) fn apply(&mut self, command: Command) {
        match command {
            Command::Open(text) => self.resume(Saved::unsaved(text)),
            Command::Create(text) => self.open(&text, Saved::default()),
            Command::Resume(saved) => self.resume(saved),
            Command::Return { id, otherwise } => self.return_to(id, otherwise),
            Command::Forget(key) => self.forget(&key),
            Command::Adopt(stored) => self.adopt(stored),
            Command::DeletedElsewhere => self.deleted_elsewhere(),
            Command::TryLesson => self.try_lesson(),
            Command::Teach(lesson) => self.teach(lesson),
            Command::Stage(staging) => self.stage(staging),
            Command::Watch => self.watch(),
            Command::Observe(text) => self.observe(text),
            Command::TogglePresenting if self.is_live() => {}
            Command::Edit(edit) => self.edit(&[edit]),
            Command::Gesture(gesture) => self.gesture(gesture),
            Command::Add(kind) => self.edit(&gestures::add(self.staged(), kind, self.vhost(), None)),
            Command::AddTo(vhost) => self.shown_vhost = vhost,
            Command::Duplicate => self.duplicate(),
            Command::Delete => {
                self.selection().cloned().into_iter().for_each(|selected| self.delete(selected))
            }
            Command::Rename => self.ask(Ask::Name),
            Command::Fix(edit) => {
                let tab = self.tab;
                self.edit(&[edit]);
                self.select(None);
                self.tab = tab;
            }
            Command::Rewrite(text) => self.rewrite(text),
            Command::SwitchTo(version) => self.rewrite(self.document().on_version(version).text().to_owned()),
            Command::Type(text) => self.type_text(text),
            Command::PauseTyping => self.staged.preview(&self.open.history.present.document),
            Command::LeaveLine => self.settle(),
            Command::Undo => self.travel(History::undo),
            Command::Redo => self.travel(History::redo),
            Command::Select(selection) => self.select(selection),
            Command::SelectAll => {
                self.select(Selection::of(self.staged().nodes().map(|(node, _)| node.clone()).collect()))
            }
            Command::ToggleGathering => self.gathering = !self.gathering,
            Command::GoTo(node) => {
                self.select(Some(Selection::Node(node)));
                (self.popup, self.close_in) = (None, self.revision);
            }
            Command::Escape if !self.presenting => self.select(None),
            Command::Escape | Command::TogglePresenting => {
                self.presenting = !self.presenting;
                (self.panel_hidden, self.fit) = (self.presenting, self.revision);
            }
            Command::Show(popup) => (self.popup, self.to_import) = (popup, None),
            Command::Fit => self.lay_out(),
            Command::Import(source) => {
                (self.popup, self.to_import) = (Some(Popup::Import), Some(source.into()))
            }
            Command::Stored(stored) => self.stored(stored),
            Command::ShowTab(tab) => self.tab = tab,
            Command::Reveal(tab) => (self.tab, self.panel_hidden) = (tab, false),
            Command::TogglePanel => self.panel_hidden = !self.panel_hidden,
            Command::ToggleTable => self.shows_table = !self.shows_table,
            Command::Notify(notice) => self.notice = notice,
        }
    }
}
