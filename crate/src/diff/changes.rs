//! Compares entry by entry, as both would be exported, so that the format of either does not matter.

use std::collections::{BTreeMap, BTreeSet};

use super::words;
use crate::broker::Broker;
use crate::definitions::{Definitions, Notes, Section};
use crate::scenario::{DEFAULT_VHOST, Literal};
use crate::simulation::Simulation;
use crate::text::{Argument, Phrase};
use crate::value::{Table, Value};

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Change {
    pub kind: ChangeKind,
    /// Such as `queue billing` or `bind orders -> audit #`.
    pub subject: String,
    /// What differs, if it is in both.
    pub settings: Vec<Setting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    Added,
    Removed,
    Changed,
}

impl ChangeKind {
    pub const ALL: [Self; 3] = [Self::Added, Self::Removed, Self::Changed];

    pub fn title(self) -> Phrase {
        match self {
            Self::Added => words::added(),
            Self::Removed => words::removed(),
            Self::Changed => words::changed(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Setting {
    pub name: String,
    pub before: Option<Value>,
    pub after: Option<Value>,
}

impl Setting {
    pub fn phrase(&self) -> Phrase {
        let shown = |value: &Option<Value>| -> Argument {
            value
                .as_ref()
                .map_or_else(|| words::not_set().into(), |value| Literal::from(value).to_string().into())
        };
        words::setting_changed(Literal::text(&self.name).to_string(), shown(&self.before), shown(&self.after))
    }
}

type Settings = BTreeMap<String, Value>;

pub fn find(before: &Simulation, after: &Simulation) -> Vec<Change> {
    let [before, after] = [before, after].map(entries);
    let subjects: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let change = |key: &(Section, String)| {
        let (kind, settings) = match (before.get(key), after.get(key)) {
            (Some(before), Some(after)) if before == after => return None,
            (Some(before), Some(after)) => (ChangeKind::Changed, differences(before, after)),
            (Some(_), None) => (ChangeKind::Removed, Vec::new()),
            (None, _) => (ChangeKind::Added, Vec::new()),
        };
        Some(Change { kind, subject: key.1.clone(), settings })
    };
    subjects.into_iter().filter_map(change).collect()
}

fn differences(before: &Settings, after: &Settings) -> Vec<Setting> {
    let names: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let setting = |name: &String| Setting {
        name: name.clone(),
        before: before.get(name).cloned(),
        after: after.get(name).cloned(),
    };
    names.into_iter().map(setting).filter(|setting| setting.before != setting.after).collect()
}

fn entries(simulation: &Simulation) -> BTreeMap<(Section, String), Settings> {
    let definitions = Definitions::of(simulation.scenario(), &mut Notes::default());
    let mut entries = BTreeMap::new();
    for section in Section::ALL {
        for entry in definitions.entries(section) {
            let subject = (section, section.subject(entry));
            if !(section.first_wins() && entries.contains_key(&subject)) {
                entries.insert(subject, settings(simulation.broker(), section, entry));
            }
        }
    }
    // Every broker has it, whether or not a file says so.
    let default_vhost = Table::from_iter([("name", DEFAULT_VHOST.into())]);
    let subject = (Section::Vhosts, Section::Vhosts.subject(&default_vhost));
    entries.entry(subject).or_insert_with(|| settings(simulation.broker(), Section::Vhosts, &default_vhost));
    entries
}

fn settings(broker: &Broker, section: Section, entry: &Table) -> Settings {
    let mut settings = Settings::new();
    let described = entry.iter().filter(|(key, _)| !section.identifying_keys().contains(key));
    described.for_each(|(key, value)| flatten(&mut settings, key, value));
    let (vhost, name) = (entry.text("vhost").unwrap_or_default(), entry.text("name").unwrap_or_default());
    // What is in effect counts: a type that is only implied, and a policy that has come to match.
    let policy = match section {
        Section::Vhosts => {
            settings.entry("default_queue_type".to_owned()).or_insert("classic".into());
            None
        }
        Section::Queues => broker.queue_id(vhost, name).map(|id| broker.queue(id)).map(|queue| {
            settings.insert("x-queue-type".to_owned(), queue.kind.name().into());
            &queue.policy
        }),
        Section::Exchanges => broker.exchange_id(vhost, name).map(|id| &broker.exchange(id).policy),
        _ => None,
    };
    let policy = policy.and_then(|policy| policy.name.as_deref());
    settings.extend(policy.map(|name| ("policy".to_owned(), name.into())));
    settings
}

fn flatten(settings: &mut Settings, key: &str, value: &Value) {
    match value {
        Value::Table(table) if matches!(key, "arguments" | "definition" | "value" | "metadata") => {
            table.iter().for_each(|(key, value)| flatten(settings, key, value));
        }
        _ => drop(settings.insert(key.to_owned(), value.clone())),
    }
}
