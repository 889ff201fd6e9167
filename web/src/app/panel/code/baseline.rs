//! The earlier scenario that the Code tab marks changes against.
//!
//! Edits are mostly made on another tab, so that is the one whose code the user last saw. Before the first look, it
//! is the one before the latest edit.

use std::rc::Rc;

use warren::scenario::{NodeKey, Scenario};

use crate::app::workspace::{Lesson, Workspace};

/// A scenario that is compared by identity, which takes no time.
#[derive(Clone)]
pub struct Version(pub Rc<Scenario>);

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Version {
    /// What `client` of `now` was called here. A client that has been renamed is still on its line.
    pub fn counterpart(&self, now: &Self, client: &NodeKey) -> Option<&NodeKey> {
        let line = now.0.line_of(client)?;
        let same = self.0.nodes().find(|(node, _)| *node == client);
        let renamed = || {
            self.0
                .nodes()
                .find(|&(node, was)| was == line && node.kind == client.kind && now.0.line_of(node).is_none())
        };
        same.or_else(renamed).map(|(node, _)| node)
    }
}

#[derive(Default)]
pub struct Baseline {
    run: u32,
    lesson: Option<Rc<Lesson>>,
    current: Option<Version>,
    seen: Option<Version>,
    before: Option<Version>,
}

impl Baseline {
    /// To be called on every render, with whether a program is on screen.
    pub fn follow(&mut self, workspace: &Workspace, is_seen: bool) {
        if self.run != workspace.run() {
            // A lesson's next step is shown as an edit of the code that the reader saw last.
            let is_next_step = workspace.lesson.is_some() && self.lesson == workspace.lesson;
            let seen = self.seen.take().filter(|_| is_next_step);
            *self = Self { run: workspace.run(), lesson: workspace.lesson.clone(), seen, ..Self::default() };
        }
        let now = Version(workspace.staged().clone());
        if self.current.as_ref() != Some(&now) {
            let previous = self.current.replace(now.clone());
            self.before = self.seen.clone().or(previous);
        }
        if is_seen {
            self.seen = Some(now);
        }
    }

    pub fn before(&self) -> Option<Version> {
        self.before.clone()
    }
}
