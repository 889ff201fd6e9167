//! The top level of a file: its sections, without their secrets, and whatever else it holds.

use crate::definitions::json::Keys;
use crate::definitions::one_vhost::{ONE_VHOST_FORMAT, VHOST_KEYS};
use crate::definitions::secrets::{Placeholders, scrub};
use crate::definitions::section::{CREDENTIALS_REMOVED, FORMAT_KEY, NAME_KEY};
use crate::definitions::{NoteKind, Notes, Section, words};
use crate::scenario::{DEFAULT_VHOST, Literal};
use crate::value::{Table, Value};

pub struct File {
    /// In the order of [`Section::ALL`].
    pub sections: [Vec<Table>; Section::ALL.len()],
    pub rest: Table,
    placeholders: Placeholders,
}

impl File {
    pub fn sort(keys: Keys, placeholders: Placeholders, notes: &mut Notes) -> Self {
        let mut file = Self { sections: Default::default(), rest: Table::new(), placeholders };
        for (key, value) in keys {
            match (Section::from_key(&key), value) {
                (Some(_), Value::Null) => {}
                (Some(section), Value::List(entries)) => file.add_section(section, &key, entries, notes),
                (Some(_), Value::Table(table)) if table.is_empty() => {}
                (Some(Section::Users), _) => notes.add(NoteKind::LeftOut, words::not_a_list(), key),
                (_, value) => file.add_other(key, value, notes),
            }
        }
        file.normalize_vhost(notes);
        file
    }

    fn add_section(&mut self, section: Section, key: &str, entries: Vec<Value>, notes: &mut Notes) {
        let list = &mut self.sections[section as usize];
        if !list.is_empty() && section != Section::Users && key == section.key() {
            notes.add(NoteKind::Changed, words::section_repeated(), section.key().to_owned());
        }
        for (index, mut entry) in entries.into_iter().enumerate() {
            let secret = scrub(Some(section), &mut entry, &mut self.placeholders);
            let had_secret = secret.is_some();
            let Value::Table(mut entry) = entry else {
                notes.add(NoteKind::LeftOut, words::not_an_entry(), format!("{}[{index}]", section.key()));
                continue;
            };
            if let Some(secret) = secret {
                notes.add(NoteKind::LeftOut, secret, section.subject(&entry));
            }
            let is_parameter = matches!(section, Section::Parameters | Section::GlobalParameters);
            if is_parameter && (had_secret || section.set_aside_key() == Some(key)) {
                entry.insert(CREDENTIALS_REMOVED, Value::Bool(true));
            }
            list.push(entry);
        }
    }

    fn add_other(&mut self, key: String, value: Value, notes: &mut Notes) {
        let mut pair = Value::Table(Table::from_iter([(key, value)]));
        let secret = scrub(None, &mut pair, &mut self.placeholders);
        let Value::Table(pair) = pair else { return };
        if let Some(secret) = secret {
            let subject =
                pair.iter().next().map_or("…".to_owned(), |(key, _)| Literal::text(key).to_string());
            notes.add(NoteKind::LeftOut, secret, subject);
        }
        pair.into_iter().for_each(|(key, value)| self.rest.insert(key, value));
    }

    /// An export of one vhost goes into `/`, so that it can be compared with another's and needs no `vhost=`.
    fn normalize_vhost(&mut self, notes: &mut Notes) {
        if self.rest.text(FORMAT_KEY) != Some(ONE_VHOST_FORMAT) && !self.names_no_vhost() {
            return;
        }
        self.rest.insert(FORMAT_KEY, ONE_VHOST_FORMAT.into());
        self.rest.remove("explanation");
        if let Some(name) = self.rest.text(NAME_KEY).filter(|name| *name != DEFAULT_VHOST) {
            notes.add(NoteKind::Changed, words::single_vhost(), format!("vhost {}", Literal::text(name)));
        }
        let mut vhost: Table =
            VHOST_KEYS.into_iter().filter_map(|key| Some((key, self.rest.remove(key)?))).collect();
        if !vhost.is_empty() {
            vhost.insert("name", DEFAULT_VHOST.into());
            self.sections[Section::Vhosts as usize].push(vhost);
        }
    }

    /// An older broker's export of one vhost shows it only by leaving every `vhost` out.
    fn names_no_vhost(&self) -> bool {
        let in_a_vhost =
            [Section::Policies, Section::Exchanges, Section::Queues, Section::Bindings, Section::Parameters];
        let is_silent =
            |section: Section, entry: &Table| in_a_vhost.contains(&section) && entry.get("vhost").is_none();
        let mut sections = Section::ALL.into_iter().zip(&self.sections);
        self.sections.iter().any(|entries| !entries.is_empty())
            && sections.all(|(section, entries)| entries.iter().all(|entry| is_silent(section, entry)))
    }
}
