//! From a scenario to a definitions file.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::read::read;
use super::section::{FILE, USERS_WITHOUT_PASSWORDS};
use super::{NoteKind, Notes, Section, Topology, json, to_json, words, write};
use crate::scenario::{Kept, Scenario};
use crate::value::{Table, Value};

/// The content of a definitions file.
#[derive(Default)]
pub struct Definitions {
    /// In the order of [`Section::ALL`].
    sections: [Vec<Table>; Section::ALL.len()],
    rest: Table,
}

/// The text of a definitions file.
pub fn export(scenario: &Scenario, notes: &mut Notes) -> String {
    let definitions = Definitions::of(scenario, notes);
    for section in Section::ALL {
        for entry in definitions.entries(section) {
            let caution = match section {
                Section::Users => words::users_set_aside(USERS_WITHOUT_PASSWORDS),
                Section::Permissions | Section::TopicPermissions => words::user_must_exist(),
                Section::Parameters if read(section, entry).is_err() && has_uri(entry) => {
                    words::needs_credentials()
                }
                _ if entry.get("arguments").is_some_and(Value::holds_null) => {
                    notes.add(NoteKind::Refused, words::null_argument(), section.subject(entry));
                    continue;
                }
                _ => continue,
            };
            notes.add(NoteKind::LeftOut, caution, section.subject(entry));
        }
    }
    definitions.text()
}

fn has_uri(parameter: &Table) -> bool {
    let is_uri = |value: &Value| value.as_text().is_some_and(|text| text.contains("://"));
    parameter.get("value").is_some_and(|value| value.any(&is_uri))
}

impl Definitions {
    /// What `scenario` declares, with what it keeps.
    pub fn of(scenario: &Scenario, notes: &mut Notes) -> Self {
        let mut definitions = Self::default();
        for (section, entry) in Topology::of(scenario, notes).items.iter().map(write) {
            definitions.sections[section as usize].push(entry);
        }
        let mut whole: [Vec<Table>; Section::ALL.len()] = Default::default();
        let mut places = FxHashMap::default();
        for kept in &scenario.kept {
            let Some(entry) = entry_of(kept) else {
                notes.add(NoteKind::LeftOut, words::kept_unreadable(), format!("keep {}", kept.section));
                continue;
            };
            let Some(section) = Section::from_key(&kept.section) else {
                definitions.add_other(&kept.section, entry);
                continue;
            };
            let subject = section.subject(&entry);
            let entries = &mut definitions.sections[section as usize];
            if kept.extra {
                let subjects = || entries.iter().map(|entry| section.subject(entry)).zip(0..).collect();
                let places: &mut FxHashMap<String, usize> = places.entry(section).or_insert_with(subjects);
                let Some(&place) = places.get(&subject) else {
                    notes.add(NoteKind::LeftOut, words::extra_without_owner(), subject);
                    continue;
                };
                add_extra(section, &mut entries[place], entry);
            } else {
                whole[section as usize].push(entry);
            }
            if let Some(refusal) = &kept.refused {
                notes.add(NoteKind::Refused, words::as_written(refusal), subject);
            }
        }
        // Where a kept entry shares a name with a simulated one, the simulated one must win.
        for ((section, entries), kept) in Section::ALL.into_iter().zip(&mut definitions.sections).zip(whole) {
            let place = if section.first_wins() { entries.len() } else { 0 };
            entries.splice(place..place, kept);
        }
        definitions
    }

    pub fn entries(&self, section: Section) -> &[Table] {
        &self.sections[section as usize]
    }

    fn add_other(&mut self, section: &str, entry: Table) {
        if section == FILE {
            return entry.into_iter().for_each(|(key, value)| self.rest.insert(key, value));
        }
        let mut list =
            if let Some(Value::List(list)) = self.rest.remove(section) { list } else { Vec::new() };
        list.push(Value::Table(entry));
        self.rest.insert(section, Value::List(list));
    }

    /// One entry a line, with the keys that name it first, so that the file reads and diffs well.
    fn text(&self) -> String {
        let field = |(key, value): (&str, &Value)| format!("{}: {}", to_json(&key.into()), to_json(value));
        let is_replaced =
            |key: &str| Section::from_key(key).is_some_and(|section| !self.entries(section).is_empty());
        let mut keys: Vec<_> = self.rest.iter().filter(|(key, _)| !is_replaced(key)).map(field).collect();
        for section in Section::ALL {
            let entries = self.entries(section);
            if entries.is_empty() && (section == Section::Users || self.rest.get(section.key()).is_some()) {
                continue;
            }
            let key = if section == Section::Users { USERS_WITHOUT_PASSWORDS } else { section.key() };
            let mut list = format!("\"{key}\": [");
            for (index, entry) in entries.iter().enumerate() {
                let naming = section.identifying_keys();
                let first = naming.iter().filter_map(|key| Some((*key, entry.get(key)?)));
                let fields: Vec<_> =
                    first.chain(entry.iter().filter(|(key, _)| !naming.contains(key))).map(field).collect();
                let _ = write!(list, "{}\n    {{{}}}", if index == 0 { "" } else { "," }, fields.join(", "));
            }
            keys.push(list + if entries.is_empty() { "]" } else { "\n  ]" });
        }
        format!("{{\n  {}\n}}\n", keys.join(",\n  "))
    }
}

fn entry_of(kept: &Kept) -> Option<Table> {
    kept.json
        .as_ref()
        .map_or_else(|| Some(kept.entry.clone()), |text| json::parse(text).ok().map(Table::from_iter))
}

/// The file's own spelling of a value holds until the scenario says something else.
fn add_extra(section: Section, entry: &mut Table, extra: Table) {
    let meaning = read(section, entry).ok();
    let mut additions = Vec::new();
    for (key, value) in extra {
        let mut respelled = entry.clone();
        respelled.insert(&key, value.clone());
        if read(section, &respelled).ok() == meaning {
            *entry = respelled;
        } else {
            additions.push((key, value));
        }
    }
    additions.into_iter().for_each(|(key, value)| add_missing(entry, key, value));
}

fn add_missing(table: &mut Table, key: String, value: Value) {
    let merged = match (table.remove(&key), value) {
        (Some(Value::Table(mut inner)), Value::Table(more)) => {
            more.into_iter().for_each(|(key, value)| add_missing(&mut inner, key, value));
            Value::Table(inner)
        }
        (present, value) => present.unwrap_or(value),
    };
    table.insert(key, merged);
}
