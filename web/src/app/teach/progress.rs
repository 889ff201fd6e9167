//! How far a reader has got in one item. The tab keeps it, so that a reload goes on from there.

use std::cell::RefCell;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::app::storage::session_storage;

/// What is kept of one step.
#[derive(Clone, Copy, Debug)]
pub enum Note {
    /// The scene as the reader left it.
    Text,
    /// A prediction that has been run.
    Guess,
    /// That its prediction has been run, or its task solved.
    Settled,
}

pub struct Progress {
    /// Made from the item's text, so that an item which has changed starts afresh.
    prefix: String,
    /// Stands in for storage that is off or full.
    written: RefCell<FxHashMap<String, String>>,
}

impl Progress {
    pub fn of(source: &str) -> Self {
        Self {
            prefix: format!("warren.lesson.{:x}", FxBuildHasher.hash_one(source)),
            written: RefCell::default(),
        }
    }

    pub fn step(&self) -> usize {
        self.read("step").and_then(|step| step.parse().ok()).unwrap_or(0)
    }

    pub fn set_step(&self, step: usize) {
        self.write("step", &step.to_string());
    }

    pub fn get(&self, step: usize, note: Note) -> Option<String> {
        self.read(&format!("{step}.{note:?}"))
    }

    pub fn set(&self, step: usize, note: Note, value: &str) {
        self.write(&format!("{step}.{note:?}"), value);
    }

    fn read(&self, name: &str) -> Option<String> {
        let stored = || session_storage()?.get_item(&format!("{}.{name}", self.prefix)).ok()?;
        self.written.borrow().get(name).cloned().or_else(stored)
    }

    fn write(&self, name: &str, value: &str) {
        self.written.borrow_mut().insert(name.to_owned(), value.to_owned());
        let _ = session_storage().map(|storage| storage.set_item(&format!("{}.{name}", self.prefix), value));
    }
}
