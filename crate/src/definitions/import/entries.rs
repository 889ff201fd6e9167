//! Decides, entry by entry, what is simulated, what is kept and what is said about it.

use rustc_hash::FxHashSet;

use super::precedence::Precedence;
use super::text::{SourceLines, Text, fits};
use super::validator::Validator;
use crate::broker::{DestinationType, NotSimulated, Refusal, ResourceKind, ResourceName, Version};
use crate::definitions::read::{SkipReason, not_simulated, read};
use crate::definitions::section::{CREDENTIALS_REMOVED, FILE, VERSION_KEYS, is_blank, release_of};
use crate::definitions::statement::statement;
use crate::definitions::{ImportError, Item, Note, NoteKind, Notes, Section, words, write};
use crate::scenario::{Literal, limits};
use crate::text::Phrase;
use crate::value::{Table, Value};

pub struct Importer {
    pub text: Text,
    pub notes: Notes,
    validator: Validator,
    bindings: FxHashSet<String>,
    /// The subjects of the entries that RabbitMQ would have, and Warren does not.
    not_simulated: FxHashSet<String>,
}

impl Importer {
    pub fn new(notes: Notes, version: Version) -> Self {
        let (bindings, not_simulated) = Default::default();
        Self { text: Text::default(), notes, validator: Validator::new(version), bindings, not_simulated }
    }

    /// Whether the entry is simulated.
    pub fn add(
        &mut self,
        section: Section,
        entry: &Table,
        precedence: Precedence,
    ) -> Result<bool, ImportError> {
        let outcome = match precedence {
            Precedence::Wins => self.simulate(section, entry),
            Precedence::Repeats => Ok(false),
            Precedence::Loses if section.first_wins() => Err((NoteKind::NoEffect, words::earlier_wins())),
            Precedence::Loses => Err((NoteKind::NoEffect, words::later_wins())),
        };
        if let Some(most) = self.validator.exceeded_count {
            return Err(words::too_many_of(section.key(), most).into());
        }
        match &outcome {
            Ok(true) => {}
            Ok(false) => self.notes.add(NoteKind::Changed, words::repeated(), section.subject(entry)),
            Err((kind, why)) => {
                let subject = section.subject(entry);
                self.not_simulated.extend((*kind == NoteKind::NotSimulated).then(|| subject.clone()));
                let refused = (*kind == NoteKind::Refused).then_some(why);
                if self.keep(section.key(), entry, false, refused, &subject, *kind) {
                    self.notes.add(*kind, why.clone(), subject);
                }
            }
        }
        Ok(outcome == Ok(true))
    }

    pub fn finish(mut self, rest: Table) -> (String, SourceLines, Vec<Note>) {
        let version = release_of(&rest);
        let title = version
            .filter(|version| version.len() < 40)
            .map_or("Imported definitions".to_owned(), |version| {
                format!("Definitions from RabbitMQ {version}")
            });
        let (versions, others): (Vec<_>, _) =
            rest.into_iter().partition(|(key, _)| VERSION_KEYS.contains(&&**key));
        if !versions.is_empty() {
            self.keep(FILE, &Table::from_iter(versions), false, None, FILE, NoteKind::NoEffect);
        }
        for (key, value) in others {
            let subject = Literal::text(&key).to_string();
            let why = if Section::from_key(&key).is_some() {
                words::not_a_list()
            } else {
                words::unknown_section()
            };
            let (kind, why) = if holds_section(&key, &value) {
                (NoteKind::Unread, words::nested_section())
            } else {
                (NoteKind::NoEffect, why)
            };
            if self.keep(FILE, &Table::from_iter([(key, value)]), false, None, &subject, kind) {
                self.notes.add(kind, why, subject);
            }
        }
        let (text, source_lines) = self.text.finish(&title, self.validator.version());
        (text, source_lines, self.notes.finish())
    }

    /// Returns false for a binding that was already added.
    fn simulate(&mut self, section: Section, entry: &Table) -> Result<bool, SkipReason> {
        let mut item = read(section, entry)?;
        if let Item::Binding(vhost, bind) = &mut item
            && entry.text("destination_type").is_none()
            && self.validator.has_only_exchange(vhost, &bind.destination)
        {
            bind.destination_type = DestinationType::Exchange;
        }
        if let Item::Policy(policy) = &mut item
            && policy.has_mirroring_keys_unknown_to(self.validator.version())
        {
            policy.from_upgrade = true;
            self.notes.add(NoteKind::Refused, words::mirroring_removed(), section.subject(entry));
        }
        let is_new_vhost = section != Section::Vhosts && !self.validator.knows_vhost(item.vhost());
        let mut line = line_for(&item)?;
        let mut refused = None;
        if let Err(refusal) = self.validator.accept(&item) {
            if let Refusal::NotFound { resource } = &refusal
                && self.not_simulated.contains(&subject_of(resource))
            {
                return Err((NoteKind::NotSimulated, words::end_not_simulated()));
            }
            let (salvaged, dropped) = self.validator.salvage(&item).ok_or_else(|| skip_reason(&refusal))?;
            let why = words::runs_without(skip_reason(&refusal).1, dropped.join(", "));
            self.notes.add(NoteKind::Refused, why, section.subject(entry));
            (line, item, refused) = (line_for(&salvaged)?, salvaged, Some(skip_reason(&refusal).1));
        }
        for part in NotSimulated::in_command(&item.command()) {
            self.notes.add(NoteKind::NotSimulated, part.phrase(), section.subject(entry));
        }
        if is_new_vhost {
            self.notes.add(
                NoteKind::Changed,
                words::vhost_added(),
                format!("vhost {}", Literal::text(item.vhost())),
            );
        }
        if section == Section::Bindings && !self.bindings.insert(line.clone()) {
            return Ok(false);
        }
        self.text.add(&line, self.notes.line);
        if !is_plain_binding(&item, entry) {
            self.keep_extra(section, entry, &item, refused);
        }
        Ok(true)
    }

    /// Keeps the keys of `entry` that the line for `item` does not say, or says in another way.
    fn keep_extra(&mut self, section: Section, entry: &Table, item: &Item, mut refused: Option<Phrase>) {
        let (_, written) = write(item);
        let mut note = |kind, message| self.notes.add(kind, message, section.subject(&written));
        if written.get("arguments").is_some_and(Value::holds_null) {
            note(NoteKind::Refused, words::null_argument());
        }
        if written == *entry {
            return;
        }
        for key in ["routing_key", "destination_type"] {
            if let Some(value) =
                written.text(key).filter(|_| entry.get(key).is_none_or(|given| *given == Value::Null))
            {
                note(NoteKind::Changed, words::key_filled_in(key, Literal::text(value).to_string()));
            }
        }
        let mut extra = Table::new();
        for (key, value) in
            entry.iter().filter(|(key, value)| !is_blank(value) && written.get(key) != Some(value))
        {
            match (item, key) {
                (Item::Parameter(_), CREDENTIALS_REMOVED) => {}
                (Item::Queue(vhost, queue), "type") => {
                    if value.as_text() == self.validator.queue_type(vhost, &queue.name) {
                        continue;
                    }
                    note(NoteKind::NoEffect, words::queue_type_ignored());
                }
                (Item::Vhost { default_queue_type, .. }, "default_queue_type") => {
                    if value.as_text() == Some(default_queue_type.as_deref().unwrap_or("classic")) {
                        continue;
                    }
                    note(NoteKind::NoEffect, words::vhost_type_ignored());
                }
                _ if written.get(key).is_none() && holds_section(key, value) => {
                    note(NoteKind::Unread, words::nested_section())
                }
                (Item::Vhost { .. }, _) => note(NoteKind::NoEffect, words::vhost_details()),
                _ if written.get(key).is_none() => {
                    note(NoteKind::NoEffect, words::unknown_key(Literal::text(key).to_string()))
                }
                // This is either a refused argument, which already has a note, or a local URI in the file's own
                // spelling.
                _ if value.as_table().is_some() => {
                    if refused.is_some() {
                        extra.insert(key, difference(value, written.get(key)));
                        continue;
                    }
                }
                _ => {
                    note(NoteKind::Refused, words::wrong_type(key));
                    refused.get_or_insert(words::wrong_type(key));
                }
            }
            extra.insert(key, value.clone());
        }
        if extra.is_empty() {
            return;
        }
        for (key, value) in written.iter().filter(|(key, _)| section.identifying_keys().contains(key)) {
            if extra.get(key).is_none() {
                extra.insert(key, value.clone());
            }
        }
        let kind = if refused.is_some() { NoteKind::Refused } else { NoteKind::NoEffect };
        self.keep(section.key(), &extra, true, refused.as_ref(), &section.subject(&written), kind);
    }

    /// False, with a note, if the entry is too large. `kind` is why it is kept.
    fn keep(
        &mut self,
        section: &str,
        entry: &Table,
        extra: bool,
        refused: Option<&Phrase>,
        subject: &str,
        kind: NoteKind,
    ) -> bool {
        let kept = self.text.keep(section, entry, extra, refused.map(Phrase::to_string).as_deref());
        if !kept {
            let subject = crate::scenario::words::shortened(subject);
            let kind = if kind == NoteKind::NoEffect { NoteKind::LeftOut } else { NoteKind::Unread };
            self.notes.add(kind, words::too_large_to_keep(limits::LINE_BYTES >> 10), subject);
        }
        kept
    }
}

/// Whether queues, exchanges or the like are listed under `key`, or anywhere inside its value.
fn holds_section(key: &str, value: &Value) -> bool {
    let is_section = |(key, value): (&str, &Value)| {
        Section::from_key(key).is_some_and(Section::affects_messages)
            && value.any(&|inner| inner.as_table().is_some_and(|table| !table.is_empty()))
    };
    is_section((key, value))
        || value.any(&|inner| inner.as_table().is_some_and(|table| table.iter().any(is_section)))
}

/// A binding as a broker exports it, with no arguments. A large file is nearly all of these, and none has extras.
fn is_plain_binding(item: &Item, entry: &Table) -> bool {
    let is_plain = |(key, value): (&str, &Value)| match (key, value) {
        ("source" | "destination" | "routing_key" | "vhost", Value::Text(_)) => true,
        ("destination_type", Value::Text(kind)) => kind == "queue" || kind == "exchange",
        ("arguments", Value::Table(arguments)) => arguments.is_empty(),
        _ => false,
    };
    let keys = Section::Bindings.identifying_keys().len();
    matches!(item, Item::Binding(..)) && entry.len() == keys && entry.iter().all(is_plain)
}

fn subject_of(ResourceName { kind, name, vhost }: &ResourceName<String>) -> String {
    let section = if *kind == ResourceKind::Queue { Section::Queues } else { Section::Exchanges };
    section.subject(&Table::from_iter([("name", name.as_str().into()), ("vhost", vhost.as_str().into())]))
}

fn line_for(item: &Item) -> Result<String, SkipReason> {
    let line = statement(item).ok_or_else(not_simulated)?.to_string();
    // The broker checks a plain binding's names, and nothing else in it can exceed a limit.
    let is_plain =
        matches!(item, Item::Binding(vhost, bind) if bind.arguments.is_empty() && !vhost.is_empty());
    if is_plain || fits(&line) { Ok(line) } else { Err((NoteKind::NotSimulated, words::beyond_language())) }
}

fn skip_reason(refusal: &Refusal) -> SkipReason {
    match refusal.limit() {
        Some(limit) => (NoteKind::NotSimulated, limit.phrase()),
        None => (NoteKind::Refused, words::broker_says(refusal.to_string())),
    }
}

/// The part of `given` that is not in `written`, so that what is later removed from the scenario stays removed.
fn difference(given: &Value, written: Option<&Value>) -> Value {
    let (Value::Table(given), Some(Value::Table(written))) = (given, written) else { return given.clone() };
    let different = given.iter().filter(|(key, value)| written.get(key) != Some(value));
    Value::Table(different.map(|(key, value)| (key, difference(value, written.get(key)))).collect())
}
