//! From a scenario to a definitions file.

mod file;

use rustc_hash::{FxHashMap, FxHashSet};

use super::read::read;
use super::section::{CREDENTIALS_REMOVED, FILE, VERSION_KEYS, version_of};
use super::write::OPERATOR_POLICY;
use super::{NoteKind, Notes, Section, Topology, json, words, write};
use crate::scenario::{DEFAULT_VHOST, Kept, Scenario};
use crate::value::{Table, Value};
pub use file::export;

/// The content of a definitions file.
#[derive(Default)]
pub struct Definitions {
    /// In the order of [`Section::ALL`].
    sections: [Vec<Table>; Section::ALL.len()],
    rest: Table,
    /// The subjects of the parameters that lost a secret on import.
    without_credentials: FxHashSet<String>,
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
            let Some(mut entry) = entry_of(kept) else {
                notes.add(NoteKind::LeftOut, words::kept_unreadable(), format!("keep {}", kept.section));
                continue;
            };
            let Some(section) = Section::from_key(&kept.section) else {
                definitions.add_other(&kept.section, entry);
                continue;
            };
            let subject = section.subject(&entry);
            if entry.remove(CREDENTIALS_REMOVED).is_some() {
                definitions.without_credentials.insert(subject.clone());
            }
            if section.identifying_keys().contains(&"vhost") && entry.get("vhost").is_none() {
                entry.insert("vhost", DEFAULT_VHOST.into());
            }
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
        // A file is imported as the version that it names.
        if version_of(&definitions.rest) != scenario.version {
            definitions.rest.retain(|key, _| !key.ends_with("_version") || !VERSION_KEYS.contains(&key));
            definitions.rest.insert("rabbitmq_version", scenario.version.release().into());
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

    /// Whether loading `entry` would replace a working one with one that has lost its secrets.
    pub(crate) fn lacks_secrets(&self, section: Section, entry: &Table) -> bool {
        match section {
            Section::Users => true,
            Section::Parameters if needs_a_password(entry) => true,
            Section::Parameters | Section::GlobalParameters => {
                self.without_credentials.contains(&section.subject(entry))
            }
            _ => false,
        }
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
}

/// Whether `parameter` logs in to another broker with a password, which a scenario never holds.
fn needs_a_password(parameter: &Table) -> bool {
    let needs_one = |value: &Value| {
        value.as_text().is_some_and(|uri| uri.contains("://") && !uri.contains("auth_mechanism=external"))
    };
    read(Section::Parameters, parameter).is_err()
        && parameter.get("value").is_some_and(|value| value.any(&needs_one))
}

fn entry_of(kept: &Kept) -> Option<Table> {
    kept.json.as_ref().map_or_else(
        || Some(kept.entry.clone()),
        |text| json::parse::<Value>(text).ok().map(Table::from_iter),
    )
}

/// A value keeps the spelling that the imported file gave it until the scenario changes the value.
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
    for (key, value) in additions {
        // A shovel keeps its list of failover URIs when another of its settings has been edited.
        if let (Section::Parameters, Value::Table(settings)) = (section, &value) {
            for (name, spelling) in settings.iter() {
                let Some(mut changed) = entry.get(&key).and_then(Value::as_table).cloned() else { break };
                changed.insert(name, spelling.clone());
                let mut respelled = entry.clone();
                respelled.insert(&key, Value::Table(changed));
                if read(section, &respelled).ok() == meaning {
                    *entry = respelled;
                }
            }
            if meaning.is_some() && entry.text("component") != Some(OPERATOR_POLICY) {
                continue;
            }
        }
        add_missing(entry, key, value);
    }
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
