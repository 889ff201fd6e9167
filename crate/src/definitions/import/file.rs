//! The top level of a file: its sections, without their secrets, and whatever else it holds.

use crate::definitions::secrets::scrub;
use crate::definitions::{ImportError, NoteKind, Notes, Section, words};
use crate::scenario::{DEFAULT_VHOST, Literal};
use crate::value::{Table, Value};

/// What a broker says about itself in an export.
pub const VERSION_KEYS: [&str; 5] =
    ["rabbit_version", "rabbitmq_version", "product_name", "product_version", "rabbitmq_definition_format"];
/// What an export of one vhost says about that vhost.
const VHOST_KEYS: [&str; 4] = ["metadata", "description", "default_queue_type", "limits"];

pub struct File {
    /// In the order of [`Section::ALL`].
    pub sections: [Vec<Table>; Section::ALL.len()],
    pub rest: Table,
}

impl File {
    pub fn sort(keys: Vec<(String, Value)>, notes: &mut Notes) -> Result<Self, ImportError> {
        let is_known = |key: &str| Section::from_key(key).is_some() || VERSION_KEYS.contains(&key);
        if !keys.is_empty() && !keys.iter().any(|(key, _)| is_known(key)) {
            return Err(words::not_definitions().into());
        }
        let mut file = Self { sections: Default::default(), rest: Table::new() };
        for (key, value) in keys {
            match (Section::from_key(&key), value) {
                (Some(_), Value::Null) => {}
                (Some(section), Value::List(entries)) => file.add_section(section, entries, notes),
                (Some(_), Value::Table(table)) if table.is_empty() => {}
                (Some(Section::Users), _) => notes.add(NoteKind::LeftOut, words::not_a_list(), key),
                (_, value) => file.add_other(key, value, notes),
            }
        }
        file.settle_vhost(notes);
        Ok(file)
    }

    fn add_section(&mut self, section: Section, entries: Vec<Value>, notes: &mut Notes) {
        let list = &mut self.sections[section as usize];
        if !list.is_empty() && section != Section::Users {
            notes.add(NoteKind::Changed, words::section_repeated(), section.key().to_owned());
        }
        for (index, mut entry) in entries.into_iter().enumerate() {
            let had_secret = scrub(Some(section), &mut entry);
            let Value::Table(entry) = entry else {
                notes.add(NoteKind::LeftOut, words::not_an_entry(), format!("{}[{index}]", section.key()));
                continue;
            };
            if had_secret {
                notes.add(NoteKind::LeftOut, words::secret_removed(), section.subject(&entry));
            }
            list.push(entry);
        }
    }

    fn add_other(&mut self, key: String, value: Value, notes: &mut Notes) {
        let mut pair = Value::Table(Table::from_iter([(key, value)]));
        let had_secret = scrub(None, &mut pair);
        let Value::Table(pair) = pair else { return };
        if had_secret {
            let subject =
                pair.iter().next().map_or("…".to_owned(), |(key, _)| Literal::text(key).to_string());
            notes.add(NoteKind::LeftOut, words::secret_removed(), subject);
        }
        pair.into_iter().for_each(|(key, value)| self.rest.insert(key, value));
    }

    /// An export of one vhost goes into `/`, so that it can be compared with another's and needs no `vhost=`.
    fn settle_vhost(&mut self, notes: &mut Notes) {
        if self.rest.text("rabbitmq_definition_format") != Some("single_virtual_host") {
            return;
        }
        self.rest.remove("rabbitmq_definition_format");
        self.rest.remove("explanation");
        let name = self.rest.remove("original_vhost_name");
        if let Some(name) = name.as_ref().and_then(Value::as_text).filter(|name| *name != DEFAULT_VHOST) {
            notes.add(NoteKind::Changed, words::single_vhost(), format!("vhost {}", Literal::text(name)));
        }
        let described = VHOST_KEYS.into_iter().filter_map(|key| Some((key, self.rest.remove(key)?)));
        let vhost = described.chain([("name", DEFAULT_VHOST.into())]).collect();
        self.sections[Section::Vhosts as usize].push(vhost);
    }
}
