//! Compares entry by entry, as both would be exported, so that the format of either does not matter.

use std::collections::{BTreeMap, BTreeSet};

use super::redeclare::Redeclarer;
use super::unshared::unshared;
use super::words;
use crate::broker::Broker;
use crate::definitions::{Definitions, Notes, Section};
use crate::scenario::{Literal, NodeKey, NodeKind};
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
    /// Whether a live broker takes the change only if the queue or exchange is deleted first.
    pub needs_delete: bool,
    /// What it answers to the new declaration. With `needs_delete` and no refusal, it keeps the old settings.
    pub refusal: Option<String>,
    #[serde(skip)]
    pub section: Section,
    /// The queue or exchange, if it is one.
    #[serde(skip)]
    pub node: Option<NodeKey>,
}

impl Change {
    /// Each setting that differs, then what stands in the way on a live broker.
    pub fn details(&self) -> Vec<Phrase> {
        let cost =
            if self.section == Section::Queues { words::delete_queue() } else { words::delete_exchange() };
        let answer = self.refusal.as_ref().map_or_else(words::keeps_old_settings, words::refuses_with);
        let obstacle = self.needs_delete.then(|| words::needs_delete(cost, answer));
        self.settings.iter().map(Setting::phrase).chain(obstacle).collect()
    }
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

pub fn find(runs: [&Simulation; 2]) -> Vec<Change> {
    let brokers = runs.map(Simulation::broker);
    let definitions =
        [0, 1].map(|side| Definitions::of(&unshared(runs[side], runs[1 - side]), &mut Notes::default()));
    // Naming a vhost makes it exist, whether or not a file lists it.
    let vhosts = brokers.map(|broker| {
        Vec::from_iter(
            broker.vhosts().map(|(_, vhost)| Table::from_iter([("name", Value::from(&*vhost.name))])),
        )
    });
    let (mut changes, mut redeclarer) = (Vec::new(), Redeclarer::default());
    for section in Section::ALL {
        let mut entries = BTreeMap::<String, [Option<&Table>; 2]>::new();
        for side in 0..2 {
            let implied = if section == Section::Vhosts { &vhosts[side][..] } else { &[] };
            for entry in implied.iter().chain(definitions[side].entries(section)) {
                let slot = &mut entries.entry(section.subject(entry)).or_default()[side];
                if slot.is_none() || !section.first_wins() {
                    *slot = Some(entry);
                }
            }
        }
        changes.extend(entries.into_iter().filter_map(|(subject, pair)| {
            let node = pair[0].or(pair[1]).and_then(|entry| node_of(section, entry));
            let change = |kind| Change {
                kind,
                subject,
                settings: Vec::new(),
                needs_delete: false,
                refusal: None,
                section,
                node,
            };
            let [Some(before), Some(after)] = pair else {
                return Some(change(if pair[0].is_some() { ChangeKind::Removed } else { ChangeKind::Added }));
            };
            let sides = [(brokers[0], before), (brokers[1], after)];
            let [old, new] = sides.map(|(broker, entry)| settings(broker, section, entry));
            let settings = Some(differences(&old, &new)).filter(|settings| !settings.is_empty())?;
            let obstacle = redeclarer.obstacle(section, sides);
            let (needs_delete, refusal) =
                (obstacle.is_some(), obstacle.flatten().map(|refusal| refusal.to_string()));
            Some(Change { settings, needs_delete, refusal, ..change(ChangeKind::Changed) })
        }));
    }
    changes
}

fn node_of(section: Section, entry: &Table) -> Option<NodeKey> {
    let kind = match section {
        Section::Exchanges => NodeKind::Exchange,
        Section::Queues => NodeKind::Queue,
        _ => return None,
    };
    Some(NodeKey::new(kind, entry.text("vhost")?, entry.text("name")?))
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
