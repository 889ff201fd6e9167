//! Which of several entries with one name counts.

use std::collections::hash_map::Entry as Slot;

use rustc_hash::FxHashMap;

use super::file::{Entry, File};
use crate::definitions::{ImportError, Notes, Section};
use crate::value::Table;

/// Whether an entry takes effect when others have the same name.
#[derive(Clone, Copy)]
pub enum Precedence {
    Wins,
    Repeats,
    Loses,
}

pub struct Repeats<'a> {
    section: Section,
    entries: &'a [Entry<'a>],
    /// The index of the entry that counts, by subject.
    winners: FxHashMap<String, usize>,
    /// The winners that another entry has been compared with, by index.
    compared: FxHashMap<usize, Option<Table>>,
}

impl<'a> Repeats<'a> {
    pub fn new(file: &mut File, section: Section, entries: &'a [Entry]) -> Result<Self, ImportError> {
        let mut winners = FxHashMap::default();
        for (index, entry) in entries.iter().enumerate().filter(|_| !section.first_wins()) {
            let table = file.read(section, entry, &mut Notes::default())?;
            winners.extend(table.map(|table| (section.subject(&table), index)));
        }
        Ok(Self { section, entries, winners, compared: FxHashMap::default() })
    }

    /// `table` is the entry at `index`. Entries must be asked about in order.
    pub fn precedence(
        &mut self,
        file: &mut File,
        index: usize,
        table: &Table,
    ) -> Result<Precedence, ImportError> {
        // Bindings of one name are the same binding, which shows more cheaply in their lines.
        if self.section == Section::Bindings {
            return Ok(Precedence::Wins);
        }
        let winner = *self.winners.entry(self.section.subject(table)).or_insert(index);
        if winner == index {
            return Ok(Precedence::Wins);
        }
        let winner = match self.compared.entry(winner) {
            Slot::Occupied(known) => known.into_mut(),
            Slot::Vacant(slot) => {
                slot.insert(file.read(self.section, &self.entries[winner], &mut Notes::default())?)
            }
        };
        Ok(if winner.as_ref() == Some(table) { Precedence::Repeats } else { Precedence::Loses })
    }
}
