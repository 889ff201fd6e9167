//! A colour for each routing key.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;

/// How many `key-N` classes the style sheet has.
pub const KEY_COLOURS: u8 = 8;

/// The first keys seen get a colour each and keep it through edits. Later ones share by hash.
#[derive(Default)]
pub struct Palette {
    keys: RefCell<Vec<String>>,
    overflowed: Cell<bool>,
}

impl Palette {
    pub fn colour(&self, key: &str) -> u8 {
        let mut keys = self.keys.borrow_mut();
        if let Some(colour) = keys.iter().position(|known| known == key) {
            return colour as u8;
        }
        if keys.len() < usize::from(KEY_COLOURS) {
            keys.push(key.to_owned());
            return keys.len() as u8 - 1;
        }
        self.overflowed.set(true);
        (rustc_hash::FxBuildHasher.hash_one(key) % u64::from(KEY_COLOURS)) as u8
    }

    /// The keys that have a colour of their own, in the order of the colours.
    pub fn keys(&self) -> Vec<String> {
        self.keys.borrow().clone()
    }

    pub fn has_overflowed(&self) -> bool {
        self.overflowed.get()
    }
}
