//! What the scripts share: which items they declare, and in what order.

use super::words;
use crate::definitions::{self, Item, NoteKind, Notes, Topology, to_json};
use crate::scenario::{DEFAULT_VHOST, Scenario};
use crate::value::{Table, Value};

pub trait Script {
    /// The statement that declares `item` in the current vhost, if the tool has a way to.
    fn declare(&self, item: &Item) -> Option<String>;
    /// The statement that sends a definitions file to the management API.
    fn load(&self, json: &str) -> String;
    /// The statement that makes `vhost` the current one.
    fn connect(&self, vhost: &str) -> Option<String>;
    /// The whole program. With `loads`, it needs what [`load`](Self::load) calls.
    fn program(&self, statements: &[String], loads: bool) -> String;
}

pub fn write(script: impl Script, scenario: &Scenario, notes: &mut Notes) -> String {
    for kept in scenario.kept.iter().filter(|kept| !kept.extra) {
        if let Some(section) = definitions::Section::from_key(&kept.section) {
            notes.add(NoteKind::LeftOut, words::only_in_definitions(), section.subject(&kept.entry));
        }
    }
    let mut items = Topology::of(scenario, notes).items;
    items.retain(
        |item| !matches!(item, Item::Vhost { name, default_queue_type: None } if name == DEFAULT_VHOST),
    );
    items.sort_by(|a, b| place(a).cmp(&place(b)));
    let (mut statements, mut loads, mut current) = (Vec::new(), false, None);
    for item in &items {
        if let Item::Permission(_) = item {
            notes.add(NoteKind::LeftOut, definitions::user_must_exist(), item.subject());
        }
        let Some(statement) = script.declare(item) else {
            let (section, entry) = definitions::write(item);
            let file = Table::from_iter([(section.key(), Value::List(vec![Value::Table(entry)]))]);
            statements.push(script.load(&to_json(&Value::Table(file))));
            loads = true;
            continue;
        };
        if current.replace(item.vhost()) != Some(item.vhost()) {
            statements.extend(script.connect(item.vhost()));
        }
        statements.push(statement);
    }
    script.program(&statements, loads)
}

/// One vhost at a time, between what has to come before and after.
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
