//! How far a reader has got in one item.

use std::cell::RefCell;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use web_sys::Storage;

/// What is kept of one step.
#[derive(Clone, Copy)]
pub enum Note {
    /// The scene as the reader left it.
    Text,
    /// A prediction that has been run.
    Guess,
    /// That its prediction has been run, or its task solved.
    Settled,
    /// That its prediction was right.
    Right,
}

/// The default is kept only in memory.
#[derive(Default)]
pub struct Progress {
    storage: Option<Storage>,
    /// Made from the item's text, so that an item which has changed starts afresh.
    prefix: String,
    /// Stands in for storage that is off or full.
    written: RefCell<Vec<(String, String)>>,
}

impl Progress {
    /// Progress through the item whose text is `source`, which a reload goes on from.
    pub fn kept_in(storage: Option<Storage>, source: &str) -> Self {
        Self {
            storage,
            prefix: format!("warren.lesson.{:x}", FxBuildHasher.hash_one(source)),
            ..Self::default()
        }
    }

    pub fn step(&self) -> usize {
        self.read("step").and_then(|step| step.parse().ok()).unwrap_or(0)
    }

    pub fn set_step(&self, step: usize) {
        self.write("step", &step.to_string());
    }

    pub fn get(&self, step: usize, note: Note) -> Option<String> {
        self.read(&note.name(step))
    }

    pub fn set(&self, step: usize, note: Note, value: &str) {
        self.write(&note.name(step), value);
    }

    fn read(&self, name: &str) -> Option<String> {
        let stored = || self.storage.as_ref()?.get_item(&format!("{}.{name}", self.prefix)).ok()?;
        let written = self.written.borrow();
        written.iter().find(|(other, _)| other == name).map(|(_, value)| value.clone()).or_else(stored)
    }

    fn write(&self, name: &str, value: &str) {
        let mut written = self.written.borrow_mut();
        written.retain(|(other, _)| other != name);
        written.push((name.to_owned(), value.to_owned()));
        let _ =
            self.storage.as_ref().map(|storage| storage.set_item(&format!("{}.{name}", self.prefix), value));
    }
}

impl Note {
    fn name(self, step: usize) -> String {
        format!("{step}.{}", ["Text", "Guess", "Settled", "Right"][self as usize])
    }
}
