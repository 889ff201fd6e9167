//! What the scripts share: which items they declare, and in what order.

use rustc_hash::FxHashMap;

use super::words;
use crate::definitions::{self, Definitions, Item, NoteKind, Notes, Section, Topology, to_json};
use crate::scenario::{DEFAULT_VHOST, Literal, Scenario};
use crate::value::{Table, Value};

pub trait Script {
    /// The statement that declares `item` in the current vhost, if the tool has a way to.
    fn declare(&self, item: &Item) -> Option<String>;
    /// The statement that sends a definitions file to the management API.
    fn load(&self, json: &str) -> String;
    /// The statement that creates a vhost. Of one that exists it changes at most the default queue type.
    fn ensure_vhost(&self, name: &str, default_queue_type: Option<&str>) -> String;
    /// The statement that makes `vhost` the current one.
    fn connect(&self, vhost: &str) -> Option<String>;
    /// The whole program. With `manages`, its statements use the management API.
    fn program(&self, statements: &[String], manages: bool) -> String;
}

pub fn write(script: impl Script, scenario: &Scenario, notes: &mut Notes) -> String {
    let (mut statements, mut manages, mut current) = (Vec::new(), false, None);
    let items = items(scenario, notes);
    for item in &items {
        if let Item::Vhost { name, default_queue_type } = item {
            statements.push(script.ensure_vhost(name, default_queue_type.as_deref()));
            manages = true;
        } else if let Some(statement) = script.declare(item) {
            if current.replace(item.vhost()) != Some(item.vhost()) {
                statements.extend(script.connect(item.vhost()));
            }
            statements.push(statement);
        } else {
            let (section, entry) = definitions::write(item);
            let file = Table::from_iter([(section.key(), Value::List(vec![Value::Table(entry)]))]);
            statements.push(script.load(&to_json(&Value::Table(file))));
            manages = true;
        }
    }
    script.program(&statements, manages)
}

/// What a script declares, in order.
fn items(scenario: &Scenario, notes: &mut Notes) -> Vec<Item> {
    note_kept(scenario, notes);
    let file = Definitions::of(scenario, &mut Notes::default());
    let parameters: FxHashMap<_, _> = file
        .entries(Section::Parameters)
        .iter()
        .map(|entry| (Section::Parameters.subject(entry), entry))
        .collect();
    let mut items = Topology::of(scenario, notes).items;
    items.retain_mut(|item| {
        match item {
            Item::Permission(_) => {
                notes.add(NoteKind::LeftOut, definitions::user_must_exist(), item.subject())
            }
            Item::Parameter(_) => {
                let Some(entry) = parameters.get(&item.subject()) else { return true };
                if file.lacks_secrets(Section::Parameters, entry) {
                    notes.add(NoteKind::LeftOut, words::without_credentials(), item.subject());
                    return false;
                }
                // The imported spelling has every failover URI.
                if let (Item::Parameter(parameter), Some(value)) = (item, entry.get("value")) {
                    parameter.value = value.clone();
                }
            }
            _ => {}
        }
        true
    });
    if let Some(original) = definitions::original_vhost(scenario).filter(|name| *name != DEFAULT_VHOST) {
        notes.add(NoteKind::Caution, words::original_vhost(), format!("vhost {}", Literal::text(original)));
        for vhost in items.iter_mut().map(Item::vhost_mut).filter(|vhost| *vhost == DEFAULT_VHOST) {
            original.clone_into(vhost);
        }
    }
    items.retain(
        |item| !matches!(item, Item::Vhost { name, default_queue_type: None } if name == DEFAULT_VHOST),
    );
    items.sort_by(|a, b| place(a).cmp(&place(b)));
    items
}

/// Reports each entry that is only kept as left out.
pub fn note_kept(scenario: &Scenario, notes: &mut Notes) {
    for kept in scenario.kept.iter().filter(|kept| !kept.extra) {
        if let Some(section) = Section::from_key(&kept.section) {
            notes.add(NoteKind::LeftOut, words::only_in_definitions(), section.subject(&kept.entry));
        }
    }
}

/// The sort key that groups items by vhost, between the items that must come first and last.
fn place(item: &Item) -> (u8, &str) {
    match item {
        Item::Vhost { .. } | Item::Permission(_) | Item::Policy(_) => (0, ""),
        Item::Exchange(vhost, _) | Item::Queue(vhost, _) | Item::Binding(vhost, _) => (1, vhost),
        Item::Parameter(_) => (2, ""),
    }
}

/// Whether `test` holds for any value among the arguments of `item`, or for their table itself.
pub fn has_argument(item: &Item, test: impl Fn(&Value) -> bool) -> bool {
    definitions::write(item).1.get("arguments").is_some_and(|arguments| arguments.any(&test))
}

pub fn indented(statements: &[String], indent: &str) -> String {
    statements.iter().flat_map(|statement| [indent, statement, "\n"]).collect()
}
