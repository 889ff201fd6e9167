//! The text of a definitions file that changes nothing on a broker but what the scenario declares.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Definitions;
use crate::broker::{Command, ExchangeType};
use crate::definitions::one_vhost::{VHOST_KEYS, original_vhost};
use crate::definitions::section::{FORMAT_KEY, NAME_KEY, is_blank};
use crate::definitions::{NoteKind, Notes, Section, to_json, words};
use crate::scenario::{DEFAULT_VHOST, Scenario};
use crate::value::{Table, Value};

/// The text of a definitions file.
pub fn export(scenario: &Scenario, notes: &mut Notes) -> String {
    let mut definitions = Definitions::of(scenario, notes);
    definitions.note_cautions(notes);
    definitions.note_hash_rings(notes);
    let set_aside = definitions.take_entries_without_secrets();
    match original_vhost(scenario) {
        Some(original) if definitions.is_all_in_default_vhost() => {
            definitions.make_one_vhost(original, notes)
        }
        original => {
            definitions.drop_undeclared_vhosts(scenario, notes);
            original.into_iter().for_each(|original| definitions.move_default_vhost(original));
        }
    }
    definitions.text(&set_aside)
}

impl Definitions {
    fn note_cautions(&self, notes: &mut Notes) {
        for section in Section::ALL {
            for entry in self.entries(section) {
                let set_aside = section.set_aside_key().filter(|_| self.lacks_secrets(section, entry));
                let (kind, caution) = match (section, set_aside) {
                    (Section::Users, Some(key)) => (NoteKind::LeftOut, words::users_set_aside(key)),
                    (_, Some(key)) => (NoteKind::LeftOut, words::parameters_set_aside(key)),
                    (Section::Permissions | Section::TopicPermissions, _) => {
                        (NoteKind::LeftOut, words::user_must_exist())
                    }
                    _ if entry.get("arguments").is_some_and(Value::holds_null) => {
                        (NoteKind::Refused, words::null_argument())
                    }
                    _ => continue,
                };
                notes.add(kind, caution, section.subject(entry));
            }
        }
    }

    /// RabbitMQ imports a file's bindings concurrently, so no order of its entries can fix a hash ring.
    fn note_hash_rings(&self, notes: &mut Notes) {
        let mut bindings = FxHashMap::<_, usize>::default();
        for binding in self.entries(Section::Bindings) {
            *bindings.entry((binding.text("vhost"), binding.text("source"))).or_default() += 1;
        }
        for exchange in self.entries(Section::Exchanges) {
            if exchange.text("type") == Some(ExchangeType::ConsistentHash.name())
                && bindings
                    .get(&(exchange.text("vhost"), exchange.text("name")))
                    .is_some_and(|count| *count > 1)
            {
                notes.add(NoteKind::Caution, words::ring_order(), Section::Exchanges.subject(exchange));
            }
        }
    }

    fn take_entries_without_secrets(&mut self) -> [Vec<Table>; Section::ALL.len()] {
        Section::ALL.map(|section| {
            let entries = std::mem::take(&mut self.sections[section as usize]);
            let (taken, left) = entries.into_iter().partition(|entry| self.lacks_secrets(section, entry));
            self.sections[section as usize] = left;
            taken
        })
    }

    /// RabbitMQ resets the description, tags and default queue type of every vhost that a file lists.
    fn drop_undeclared_vhosts(&mut self, scenario: &Scenario, notes: &mut Notes) {
        let lines = scenario.rules.iter().filter_map(|rule| match &rule.command {
            Command::VhostAdd { name, .. } => Some(name.as_str()),
            _ => None,
        });
        let kept = scenario.kept.iter().filter(|kept| kept.section == Section::Vhosts.key());
        let declared: FxHashSet<_> = lines.chain(kept.filter_map(|kept| kept.entry.text("name"))).collect();
        self.sections[Section::Vhosts as usize].retain(|vhost| {
            let is_declared = vhost.text("name").is_none_or(|name| declared.contains(name));
            if is_declared || vhost.text("name") != Some(DEFAULT_VHOST) {
                let caution =
                    if is_declared { words::vhost_is_replaced() } else { words::vhost_must_exist() };
                notes.add(NoteKind::Caution, caution, Section::Vhosts.subject(vhost));
            }
            is_declared
        });
    }

    /// Whether an export of one vhost, which has no permissions or global parameters, can hold it all.
    fn is_all_in_default_vhost(&self) -> bool {
        Section::ALL.into_iter().all(|section| {
            self.entries(section).iter().all(|entry| {
                !matches!(section, Section::Permissions | Section::TopicPermissions)
                    && entry.text(vhost_key(section)) == Some(DEFAULT_VHOST)
            })
        })
    }

    fn make_one_vhost(&mut self, original: &str, notes: &mut Notes) {
        for (key, value) in std::mem::take(&mut self.sections[Section::Vhosts as usize]).into_iter().flatten()
        {
            if VHOST_KEYS.contains(&&*key) && !is_blank(&value) {
                self.rest.insert(key, value);
            }
        }
        self.sections.iter_mut().flatten().for_each(|entry| drop(entry.remove("vhost")));
        let subject = Section::Vhosts.subject(&Table::from_iter([("name", original.into())]));
        notes.add(NoteKind::Caution, words::load_into_one_vhost(), subject);
    }

    fn move_default_vhost(&mut self, original: &str) {
        for (section, entries) in Section::ALL.into_iter().zip(&mut self.sections) {
            let key = vhost_key(section);
            for entry in entries.iter_mut().filter(|entry| entry.text(key) == Some(DEFAULT_VHOST)) {
                entry.insert(key, original.into());
            }
        }
        self.rest.retain(|key, _| ![FORMAT_KEY, NAME_KEY].contains(&key));
    }

    fn text(&self, set_aside: &[Vec<Table>]) -> String {
        let is_replaced =
            |key: &str| Section::from_key(key).is_some_and(|section| !self.entries(section).is_empty());
        let mut keys: Vec<_> = self.rest.iter().filter(|(key, _)| !is_replaced(key)).map(field).collect();
        for (section, set_aside) in Section::ALL.into_iter().zip(set_aside) {
            let entries = self.entries(section);
            let is_optional = matches!(section, Section::Users | Section::Vhosts);
            if !(entries.is_empty() && (is_optional || self.rest.get(section.key()).is_some())) {
                keys.push(list(section, section.key(), entries));
            }
            let key = section.set_aside_key().filter(|_| !set_aside.is_empty());
            keys.extend(key.map(|key| list(section, key, set_aside)));
        }
        format!("{{\n  {}\n}}\n", keys.join(",\n  "))
    }
}

/// The key by which an entry names its vhost.
fn vhost_key(section: Section) -> &'static str {
    if section == Section::Vhosts { "name" } else { "vhost" }
}

fn field((key, value): (&str, &Value)) -> String {
    format!("{}: {}", to_json(&key.into()), to_json(value))
}

/// One entry a line, with the keys that name it first, so that the file reads and diffs well.
fn list(section: Section, key: &str, entries: &[Table]) -> String {
    let naming = section.identifying_keys();
    let mut list = format!("\"{key}\": [");
    for (index, entry) in entries.iter().enumerate() {
        let first = naming.iter().filter_map(|key| Some((*key, entry.get(key)?)));
        let fields: Vec<_> =
            first.chain(entry.iter().filter(|(key, _)| !naming.contains(key))).map(field).collect();
        let _ = write!(list, "{}\n    {{{}}}", if index == 0 { "" } else { "," }, fields.join(", "));
    }
    list + if entries.is_empty() { "]" } else { "\n  ]" }
}
