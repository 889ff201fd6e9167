//! The top level of a file. Its entries stay JSON text until their turn comes, since a large file would take several
//! times its size as values.

use std::borrow::Cow;

use crate::definitions::json::{self, RawKeys};
use crate::definitions::one_vhost::{ONE_VHOST_FORMAT, VHOST_KEYS};
use crate::definitions::secrets::{Placeholders, scrub};
use crate::definitions::section::{CREDENTIALS_REMOVED, FORMAT_KEY, NAME_KEY};
use crate::definitions::{ImportError, NoteKind, Notes, Section, to_json, words};
use crate::scenario::{DEFAULT_VHOST, Literal, limits};
use crate::value::{Table, Value};

pub struct File<'a> {
    text: &'a str,
    /// In the order of [`Section::ALL`].
    pub sections: [Vec<Entry<'a>>; Section::ALL.len()],
    /// What is not a section, without its secrets.
    pub rest: Table,
    placeholders: Placeholders,
}

pub struct Entry<'a> {
    json: Cow<'a, str>,
    /// Where it starts in the file, counted from 1.
    pub line: u32,
    /// Its place in its list.
    index: u32,
    /// Whether it is under the key that an export uses for entries without their secrets.
    is_set_aside: bool,
}

impl<'a> File<'a> {
    /// `keys` are those of `text`.
    pub fn split(
        text: &'a str,
        keys: RawKeys<'a>,
        placeholders: Placeholders,
        notes: &mut Notes,
    ) -> Result<Self, ImportError> {
        let mut file = Self { text, sections: Default::default(), rest: Table::new(), placeholders };
        let mut lines = json::LineCounter::new(text);
        for (key, value) in keys {
            notes.line = Some(lines.line_of(value.get()));
            match Section::from_key(&key) {
                Some(section) if value.get().starts_with('[') => {
                    file.add_section(section, &key, value.get(), &mut lines, notes)?;
                }
                section => match (section, json::parse_part(text, value.get())?) {
                    (Some(_), Value::Null) => {}
                    (Some(_), Value::Table(table)) if table.is_empty() => {}
                    (Some(Section::Users), _) => notes.add(NoteKind::LeftOut, words::not_a_list(), key),
                    (Some(Section::Vhosts), Value::Table(_)) => return Err(words::is_rascal().into()),
                    (Some(section), _) if section.affects_messages() => {
                        return Err(words::section_not_a_list(key).into());
                    }
                    (_, value) => file.add_other(key, value, notes),
                },
            }
        }
        notes.line = None;
        file.normalize_vhost(notes);
        Ok(file)
    }

    /// The entry without its secrets, unless it is not an object.
    pub fn read(
        &mut self,
        section: Section,
        entry: &Entry,
        notes: &mut Notes,
    ) -> Result<Option<Table>, ImportError> {
        let mut value = json::parse_part(self.text, &entry.json)?;
        let secret = scrub(Some(section), &mut value, &mut self.placeholders);
        let had_secret = secret.is_some();
        let Value::Table(mut table) = value else {
            let kind = if section.affects_messages() { NoteKind::Unread } else { NoteKind::LeftOut };
            notes.add(kind, words::not_an_entry(), format!("{}[{}]", section.key(), entry.index));
            return Ok(None);
        };
        if let Some(secret) = secret {
            notes.add(NoteKind::LeftOut, secret, section.subject(&table));
        }
        let is_parameter = matches!(section, Section::Parameters | Section::GlobalParameters);
        if is_parameter && (had_secret || entry.is_set_aside) {
            table.insert(CREDENTIALS_REMOVED, Value::Bool(true));
        }
        Ok(Some(table))
    }

    fn add_section(
        &mut self,
        section: Section,
        key: &str,
        list: &'a str,
        lines: &mut json::LineCounter,
        notes: &mut Notes,
    ) -> Result<(), ImportError> {
        let bindings = self.sections[Section::Bindings as usize].len();
        let room = match section {
            Section::Bindings => limits::BINDINGS - bindings,
            _ => limits::NODES + bindings - self.sections.iter().map(Vec::len).sum::<usize>(),
        };
        let items = json::items(list, room).ok_or_else(ImportError::too_many_entries)?;
        let entries = &mut self.sections[section as usize];
        let is_set_aside = key != section.key();
        if !entries.is_empty() && section != Section::Users && !is_set_aside {
            // Which of the two a broker would load is not known, so no answer about messages is sure.
            let kind = if section.affects_messages() { NoteKind::Unread } else { NoteKind::Changed };
            notes.add(kind, words::section_repeated(), section.key().to_owned());
        }
        entries.extend(items.into_iter().enumerate().map(|(index, json)| Entry {
            json: json.into(),
            line: lines.line_of(json) as u32,
            index: index as u32,
            is_set_aside,
        }));
        Ok(())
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
            let json = to_json(&Value::Table(vhost)).into();
            self.sections[Section::Vhosts as usize].push(Entry {
                json,
                line: 1,
                index: 0,
                is_set_aside: false,
            });
        }
    }

    /// An older broker's export of one vhost shows it only by leaving every `vhost` out.
    fn names_no_vhost(&self) -> bool {
        let in_a_vhost =
            [Section::Policies, Section::Exchanges, Section::Queues, Section::Bindings, Section::Parameters];
        let is_silent = |section: Section, entry: &Entry| match json::parse_part(self.text, &entry.json) {
            Ok(Value::Table(table)) => in_a_vhost.contains(&section) && table.get("vhost").is_none(),
            _ => true,
        };
        let mut sections = Section::ALL.into_iter().zip(&self.sections);
        self.sections.iter().any(|entries| !entries.is_empty())
            && sections.all(|(section, entries)| entries.iter().all(|entry| is_silent(section, entry)))
    }
}
