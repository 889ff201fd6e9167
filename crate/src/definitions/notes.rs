//! What an import or an export has to report.

use rustc_hash::FxHashMap;

use super::words;
use crate::text::{Language, Phrase};

/// The kinds of note, with the most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoteKind {
    Refused,
    /// It may matter to messages, and Warren could not read it.
    Unread,
    Caution,
    LeftOut,
    Changed,
    /// It may matter to messages, and Warren does not simulate it.
    NotSimulated,
    /// It makes no difference to messages, on RabbitMQ either.
    NoEffect,
}

impl NoteKind {
    pub const ALL: [Self; 7] = [
        Self::Refused,
        Self::Unread,
        Self::Caution,
        Self::LeftOut,
        Self::Changed,
        Self::NotSimulated,
        Self::NoEffect,
    ];

    pub fn title(self) -> Phrase {
        match self {
            Self::Refused => words::refused(),
            Self::Unread => words::unread(),
            Self::NoEffect => words::no_effect(),
            Self::Caution => words::caution(),
            Self::LeftOut => words::left_out(),
            Self::Changed => words::changed(),
            Self::NotSimulated => words::outside_the_model(),
        }
    }
}

/// One remark, with all the entries that it applies to.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub kind: NoteKind,
    pub message: Phrase,
    pub subjects: Vec<String>,
    /// For each subject, its line in the imported file.
    pub lines: Vec<Option<usize>>,
}

impl Note {
    /// Whether it is about a key of an entry that neither RabbitMQ nor Warren acts on.
    pub fn is_about_ignored_key(&self) -> bool {
        let notes = [words::unknown_key(""), words::queue_type_ignored(), words::vhost_type_ignored()];
        notes.iter().any(|note| note.code() == self.message.code())
    }

    pub fn say(&self, language: Language) -> String {
        words::note(self.kind.title(), self.subjects.join(", "), self.message.clone()).say(language)
    }
}

#[derive(Default)]
pub struct Notes {
    /// The line of the imported file that is being read.
    pub(super) line: Option<usize>,
    notes: Vec<Note>,
    places: FxHashMap<(NoteKind, String), usize>,
}

impl Notes {
    pub fn add(&mut self, kind: NoteKind, message: Phrase, subject: String) {
        let place = *self.places.entry((kind, message.to_string())).or_insert(self.notes.len());
        if place == self.notes.len() {
            self.notes.push(Note { kind, message, subjects: Vec::new(), lines: Vec::new() });
        }
        let Note { subjects, lines, .. } = &mut self.notes[place];
        if subjects.last() != Some(&subject) {
            subjects.push(subject);
            lines.push(self.line);
        }
    }

    pub fn finish(mut self) -> Vec<Note> {
        self.notes.sort_by_key(|note| note.kind as u8);
        self.notes
    }
}
