//! What the user is working on, as a reducer. The simulation follows it and is never part of it.

mod gestures;
mod history;
mod lesson;
mod selection;
mod staged;

use std::rc::Rc;

use warren::scenario::{DEFAULT_VHOST, Document, Edit, NodeKey, NodeKind, Scenario, words::with_hint};
use warren::text::Phrase;
use yew::prelude::*;

use super::notice::Notice;
use super::shelf::Saved;
use super::teach::{Lesson, Staging};
use crate::jobs::Source;
use crate::stage::{Gesture, Selection};
pub use gestures::{declaration, has_own_line, is_implicit, removal};
use history::History;
use staged::Staged;

pub type Handle = UseReducerHandle<Workspace>;

#[derive(Properties, PartialEq)]
pub struct WorkspaceProps {
    pub workspace: Handle,
}

pub enum Command {
    /// A new scenario, to be run from its start. It is saved at its first edit, beside the others.
    Open(String),
    /// A saved scenario, which edits then replace.
    Resume(Saved),
    /// Starts a lesson, or leaves it.
    Teach(Option<Rc<Lesson>>),
    /// The scene of a lesson's step.
    Stage(Staging),
    Edit(Edit),
    /// An edit that leaves the panel as it is, whatever it adds.
    Fix(Edit),
    /// One after another, as one undo step. If any is refused, none is made.
    Edits(Vec<Edit>),
    Gesture(Gesture),
    Add(NodeKind),
    /// These three act on the selection.
    Duplicate,
    Delete,
    Rename,
    /// A keystroke in the text. The stage follows at the next `LeaveLine`, and sooner only where that is safe.
    Type(String),
    PauseTyping,
    LeaveLine,
    Undo,
    Redo,
    Select(Option<Selection>),
    SelectAll,
    /// Selects a node, and closes in on it.
    GoTo(NodeKey),
    /// Leaves the presentation, or else the selection.
    Escape,
    Show(Option<Popup>),
    /// Opens the import dialog on these definitions.
    Import(Source),
    /// Brings the whole picture into view.
    Fit,
    TogglePresenting,
    /// Whether the last attempt to save worked.
    Stored(bool),
    ShowTab(Tab),
    /// Shows a tab even if the panel was hidden.
    Reveal(Tab),
    TogglePanel,
    Notify(Option<Notice>),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Details,
    Text,
    Publish,
    Explain,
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
    Share,
}

/// What undo brings back.
#[derive(Clone, Default)]
struct Version {
    document: Rc<Document>,
    selection: Option<Selection>,
    run: u32,
}

#[derive(Clone, Default)]
pub struct Workspace {
    history: History<Version>,
    staged: Staged,
    /// Whether the next keystroke belongs to the same undo step as the last.
    typing: bool,
    revision: u32,
    /// Changes when the form should start afresh, which a rename is no reason for.
    pub form_key: u32,
    /// Whether the selection has just come from the palette, and still wants a name.
    pub just_added: bool,
    pub tab: Tab,
    pub panel_hidden: bool,
    pub notice: Option<Notice>,
    pub popup: Option<Popup>,
    /// Waits for the import dialog to take it.
    pub to_import: Option<Rc<Source>>,
    pub presenting: bool,
    /// Changes when the stage should close in on the selection.
    pub close_in: u32,
    /// Changes when the stage should fit the picture again.
    pub fit: u32,
    /// Where the scenario that was opened last came from.
    pub origin: Rc<Saved>,
    pub unsaved: bool,
    pub lesson: Option<Rc<Lesson>>,
    set_aside: Option<lesson::SetAside>,
    /// Whether the run stays at its start, for a prediction.
    pub waits: bool,
}

impl PartialEq for Workspace {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

impl Workspace {
    pub fn document(&self) -> &Rc<Document> {
        &self.history.present.document
    }

    pub fn selection(&self) -> Option<&Selection> {
        self.history.present.selection.as_ref()
    }

    /// Differs from one opened scenario to the next, and is 0 before the first.
    pub fn run(&self) -> u32 {
        self.history.present.run
    }

    /// What the stage shows, which may trail the text while that is being typed.
    pub fn staged(&self) -> &Rc<Scenario> {
        &self.staged.scenario
    }

    /// Whether something typed is not on the stage yet.
    pub fn is_behind_the_text(&self) -> bool {
        !self.staged.shows(self.document())
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Why `edit` would be refused, for a form to say in place.
    pub fn check(&self, edit: &Edit) -> Result<(), Phrase> {
        self.document().edit(edit).map(drop).map_err(|fault| with_hint(fault.problem, fault.hint))
    }

    fn apply(&mut self, command: Command) {
        match command {
            Command::Open(text) => self.open(Saved::unsaved(text)),
            Command::Resume(saved) => self.open(saved),
            Command::Teach(lesson) => self.teach(lesson),
            Command::Stage(staging) => self.stage(staging),
            Command::Edit(edit) => self.edit(&[edit]),
            Command::Edits(edits) => self.edit(&edits),
            Command::Gesture(gesture) => self.gesture(gesture),
            Command::Add(kind) => self.edit(&gestures::add(self.staged(), kind, self.vhost(), None)),
            Command::Duplicate => self.duplicate(),
            Command::Delete => self.edit(self.selection().cloned().map(removal).as_slice()),
            Command::Rename => self.offer_the_name(),
            Command::Fix(edit) => {
                let tab = self.tab;
                self.edit(&[edit]);
                self.select(None);
                self.tab = tab;
            }
            Command::Type(text) => self.type_text(text),
            Command::PauseTyping => self.staged.preview(&self.history.present.document),
            Command::LeaveLine => self.settle(),
            Command::Undo => self.travel(History::undo),
            Command::Redo => self.travel(History::redo),
            Command::Select(selection) => self.select(selection),
            Command::SelectAll => {
                self.select(Selection::of(self.staged().nodes().map(|(node, _)| node.clone()).collect()))
            }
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
            Command::Fit => self.fit = self.revision,
            Command::Import(source) => {
                (self.popup, self.to_import) = (Some(Popup::Import), Some(source.into()))
            }
            Command::Stored(stored) => self.stored(stored),
            Command::ShowTab(tab) => self.tab = tab,
            Command::Reveal(tab) => (self.tab, self.panel_hidden) = (tab, false),
            Command::TogglePanel => self.panel_hidden = !self.panel_hidden,
            Command::Notify(notice) => self.notice = notice,
        }
    }

    /// New nodes join the vhost of the selection.
    fn vhost(&self) -> &str {
        self.selection()
            .and_then(|selected| selected.nodes().first())
            .map_or(DEFAULT_VHOST, |node| &node.vhost)
    }

    fn gesture(&mut self, gesture: Gesture) {
        let edits = match gesture {
            Gesture::Select(selection) => return self.select(selection),
            Gesture::Add { kind, position } => {
                gestures::add(self.staged(), kind, self.vhost(), Some(position))
            }
            Gesture::Move(places) => {
                vec![Edit::Together(
                    places.into_iter().map(|(node, position)| Edit::Pin { node, position }).collect(),
                )]
            }
            Gesture::Connect { kind, from, to } => vec![Edit::Connect { link: kind, from, to }],
            Gesture::Extend { from, link, kind } => {
                gestures::extend(self.document().scenario(), from, link, kind)
            }
            Gesture::Delete(selection) => vec![removal(selection)],
        };
        self.edit(&edits);
    }

    fn duplicate(&mut self) {
        let before = self.document().clone();
        self.edit(&[Edit::Duplicate(self.selection().map_or(&[][..], Selection::nodes).to_vec())]);
        let nodes = self.document().scenario().nodes().map(|(node, _)| node);
        let copies = nodes.filter(|node| before.scenario().line_of(node).is_none()).cloned().collect();
        if let Some(copies) = Selection::of(copies) {
            self.select(Some(copies));
        }
    }

    /// Takes focus to the first box of the selection's form.
    fn offer_the_name(&mut self) {
        (self.tab, self.just_added, self.panel_hidden) = (Tab::Details, true, false);
        self.form_key += 1;
    }

    /// A failure is announced once; after that the header goes on saying so.
    fn stored(&mut self, stored: bool) {
        let problem = Some(Notice::Problem(super::words::not_saved()));
        if stored && self.notice == problem {
            self.notice = None;
        } else if !stored && !self.unsaved {
            self.notice = problem;
        }
        self.unsaved = !stored;
    }

    fn open(&mut self, origin: Saved) {
        self.teach(None);
        let document = Rc::new(Document::parse(&origin.text));
        let version = Version { document, selection: None, run: self.revision };
        (self.origin, self.popup, self.fit) = (Rc::new(origin), None, self.revision);
        if self.run() == 0 {
            self.history.present = version
        } else {
            self.history.push(version)
        }
        self.staged = Staged::default();
        self.notice = None;
        self.settle();
    }

    fn edit(&mut self, edits: &[Edit]) {
        let (mut next, mut added) = (self.history.present.clone(), None);
        for edit in edits {
            let edited = match next.document.edit(edit) {
                Ok(edited) => edited,
                Err(fault) => {
                    return self.notice = Some(Notice::Problem(with_hint(fault.problem, fault.hint)));
                }
            };
            let (before, after) = (next.document.scenario(), edited.document.scenario());
            added = added.or_else(|| selection::at_line(after, edited.added_line?));
            next.selection =
                next.selection.and_then(|selected| selection::after_edit(&selected, edit, before, after));
            next.document = Rc::new(edited.document);
        }
        if matches!(edits, [Edit::UnpinAll]) {
            self.fit = self.revision;
        }
        if next.document == *self.document() {
            return;
        }
        self.history.push(next);
        if added.is_some() {
            self.select(added);
            self.offer_the_name();
        }
        self.settle();
    }

    fn type_text(&mut self, text: String) {
        let document = Rc::new(Document::parse(text));
        let selection =
            self.selection().filter(|selected| selection::is_declared(selected, document.scenario()));
        let version = Version { selection: selection.cloned(), document, run: self.run() };
        if self.typing {
            self.history.present = version
        } else {
            self.history.push(version)
        }
        self.typing = true;
        self.just_added = false;
    }

    fn travel(&mut self, step: fn(&mut History<Version>)) {
        let run = self.run();
        step(&mut self.history);
        if self.run() != run {
            (self.staged, self.fit) = (Staged::default(), self.revision);
        }
        self.form_key += 1;
        self.just_added = false;
        self.settle();
    }

    fn select(&mut self, selection: Option<Selection>) {
        if selection.is_some() {
            self.tab = Tab::Details;
        }
        if self.history.present.selection != selection {
            self.history.present.selection = selection;
            self.form_key += 1;
            self.just_added = false;
        }
    }

    fn settle(&mut self) {
        self.typing = false;
        self.staged.follow(&self.history.present.document);
    }
}

impl Reducible for Workspace {
    type Action = Command;

    fn reduce(self: Rc<Self>, command: Command) -> Rc<Self> {
        let mut next = Rc::unwrap_or_clone(self);
        next.revision += 1;
        next.apply(command);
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
