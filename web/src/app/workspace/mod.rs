//! What the user is working on, as a reducer. The simulation follows it and is never part of it.

mod history;
mod selection;
mod staged;

use std::rc::Rc;

use warren::scenario::{Document, Edit, Scenario, words::with_hint};
use warren::text::Phrase;
use yew::prelude::*;

use super::notice::Notice;
use crate::stage::Selection;
use history::History;
use staged::Staged;

pub type Handle = UseReducerHandle<Workspace>;

#[derive(Properties, PartialEq)]
pub struct WorkspaceProps {
    pub workspace: Handle,
}

pub enum Command {
    /// Another scenario, to be run from its start.
    Open(String),
    Edit(Edit),
    /// An edit that leaves the panel as it is, whatever it adds.
    Fix(Edit),
    /// A keystroke in the text. The stage follows at the next `PauseTyping` or `LeaveLine`.
    Type(String),
    PauseTyping,
    LeaveLine,
    Undo,
    Redo,
    Select(Option<Selection>),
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

    pub fn is_holding_a_queue(&self) -> bool {
        self.staged.holding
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
            Command::Open(text) => self.open(text),
            Command::Edit(edit) => self.edit(&edit),
            Command::Fix(edit) => {
                let tab = self.tab;
                self.edit(&edit);
                self.select(None);
                self.tab = tab;
            }
            Command::Type(text) => self.type_text(text),
            Command::PauseTyping => self.staged.follow_unless_a_queue_goes(&self.history.present.document),
            Command::LeaveLine => self.settle(),
            Command::Undo => self.travel(History::undo),
            Command::Redo => self.travel(History::redo),
            Command::Select(selection) => self.select(selection),
            Command::ShowTab(tab) => self.tab = tab,
            Command::Reveal(tab) => (self.tab, self.panel_hidden) = (tab, false),
            Command::TogglePanel => self.panel_hidden = !self.panel_hidden,
            Command::Notify(notice) => self.notice = notice,
        }
    }

    fn open(&mut self, text: String) {
        let version =
            Version { document: Rc::new(Document::parse(text)), selection: None, run: self.revision };
        if self.run() == 0 {
            self.history.present = version
        } else {
            self.history.push(version)
        }
        self.staged = Staged::default();
        self.notice = None;
        self.settle();
    }

    fn edit(&mut self, edit: &Edit) {
        let edited = match self.document().edit(edit) {
            Ok(edited) if edited.document == **self.document() => return,
            Ok(edited) => edited,
            Err(fault) => return self.notice = Some(Notice::Problem(with_hint(fault.problem, fault.hint))),
        };
        let added = edited.added_line.and_then(|line| selection::at_line(edited.document.scenario(), line));
        let selection = self.selection().and_then(|selected| {
            selection::after_edit(selected, edit, self.document().scenario(), edited.document.scenario())
        });
        self.history.push(Version { document: Rc::new(edited.document), selection, run: self.run() });
        if added.is_some() {
            self.select(added);
            self.just_added = true;
            self.panel_hidden = false;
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
            self.staged = Staged::default();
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
