//! What an answer does not cover. Neither kind of gap says that RabbitMQ would refuse anything.

use super::source::node_name;
use super::{Sentence, Source, Subject};
use crate::definitions::{Note, NoteKind, why_not_simulated};
use crate::scenario::{DEFAULT_VHOST, NodeKey, NodeKind};
use crate::text::{Language, Phrase};

reports! {
    #[derive(Default)]
    pub struct Gaps {
        /// What may matter to messages on RabbitMQ, and is outside Warren's model.
        pub not_simulated: Vec<Gap>,
        /// What Warren could not read, or had to stop looking at.
        pub not_checked: Vec<Gap>,
    }

    pub struct Gap {
        pub file: String,
        #[cfg_attr(feature = "js", tsify(type = "string"))]
        pub reason: Sentence,
        pub subjects: Vec<Subject>,
    }
}

impl Gap {
    pub(super) fn new(source: &Source, reason: Phrase, subjects: Vec<Subject>, language: Language) -> Self {
        Self { file: source.name.clone(), reason: Sentence::new(reason, language), subjects }
    }
}

impl Gaps {
    /// Those that reading `source` has left.
    pub fn of(source: &Source, language: Language) -> Self {
        let of_kind = |kind: NoteKind| -> Vec<Gap> {
            let notes = source.notes.iter().filter(|note| note.kind == kind);
            notes.map(|note| Gap::new(source, note.message.clone(), subjects_of(note), language)).collect()
        };
        let mut gaps =
            Self { not_simulated: of_kind(NoteKind::NotSimulated), not_checked: of_kind(NoteKind::Unread) };
        for kept in source.scenario.kept.iter().filter(|_| !source.is_definitions()) {
            let Some((name, reason)) = why_not_simulated(kept) else { continue };
            let subject = Subject { name, line: Some(kept.line) };
            add_subject(&mut gaps.not_simulated, Gap::new(source, reason, vec![subject], language));
        }
        // The import has noted these already.
        let parts = if source.is_definitions() { Vec::new() } else { source.scenario.not_simulated() };
        for (part, lines) in parts {
            let subjects = lines.into_iter().map(|line| source.subject(line)).collect();
            add_subject(&mut gaps.not_simulated, Gap::new(source, part.phrase(), subjects, language));
        }
        gaps
    }

    pub fn extend(&mut self, other: Self) {
        self.not_simulated.extend(other.not_simulated);
        self.not_checked.extend(other.not_checked);
    }

    pub fn is_empty(&self) -> bool {
        self.not_simulated.is_empty() && self.not_checked.is_empty()
    }

    /// Whether the file declares this exchange, in `vhost` or else in any, and Warren does not simulate it.
    pub fn has_exchange(&self, name: &str, vhost: Option<&str>) -> bool {
        let wanted = node_name(&NodeKey::new(NodeKind::Exchange, vhost.unwrap_or(DEFAULT_VHOST), name));
        let mut subjects = self.not_simulated.iter().flat_map(|gap| &gap.subjects);
        subjects.any(|subject| match subject.name.strip_prefix(&wanted) {
            Some(rest) => rest.is_empty() || (vhost.is_none() && rest.starts_with(" vhost=")),
            None => false,
        })
    }
}

/// Joins `gap` to one that has the same reason, if there is one.
pub(super) fn add_subject(gaps: &mut Vec<Gap>, gap: Gap) {
    match gaps.iter_mut().find(|other| other.reason.phrase == gap.reason.phrase) {
        Some(other) => other.subjects.extend(gap.subjects),
        None => gaps.push(gap),
    }
}

pub(super) fn subjects_of(note: &Note) -> Vec<Subject> {
    note.subjects.iter().zip(&note.lines).map(|(name, &line)| Subject { name: name.clone(), line }).collect()
}
