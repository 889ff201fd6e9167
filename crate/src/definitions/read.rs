//! An entry of a definitions file as an item. Defaults are those of `rabbit_definitions.erl`.

use super::write::OPERATOR_POLICY;
use super::{Item, NoteKind, Section, words};
use crate::broker::{
    Bind, DestinationType, ExchangeDeclare, Feature, Parameter, Permission, Policy, QueueDeclare, local_vhost,
};
use crate::scenario::{DEFAULT_VHOST, Kept, local_uri, upstream_set};
use crate::text::Phrase;
use crate::value::{Table, Value};

/// Why an entry is kept for export but not simulated.
pub type SkipReason = (NoteKind, Phrase);

/// Takes a value in any spelling whose meaning is plain, such as `"true"` for `true`.
pub fn read(section: Section, entry: &Table) -> Result<Item, SkipReason> {
    let fields = Fields(entry);
    let vhost = fields.text_or("vhost", DEFAULT_VHOST)?;
    Ok(match section {
        Section::Vhosts => {
            let metadata = fields.table("metadata")?;
            let kind = metadata.text("default_queue_type").filter(|kind| *kind != "undefined");
            Item::Vhost { name: fields.text("name")?, default_queue_type: kind.map(str::to_owned) }
        }
        Section::Permissions => Item::Permission(Permission {
            user: fields.text("user")?,
            vhost,
            configure: fields.text("configure")?,
            write: fields.text("write")?,
            read: fields.text("read")?,
        }),
        Section::Policies => policy(vhost, fields.text("name")?, fields, false)?,
        Section::Exchanges => {
            let declare = ExchangeDeclare {
                name: fields.unreserved_name()?,
                kind: fields.text("type")?,
                durable: fields.flag("durable", true)?,
                auto_delete: fields.flag("auto_delete", false)?,
                internal: fields.flag("internal", false)?,
                passive: false,
                arguments: fields.table("arguments")?,
            };
            Item::Exchange(vhost, declare)
        }
        Section::Queues => {
            let declare = QueueDeclare {
                name: fields.unreserved_name()?,
                durable: fields.flag("durable", true)?,
                auto_delete: fields.flag("auto_delete", false)?,
                arguments: fields.table("arguments")?,
                ..QueueDeclare::default()
            };
            Item::Queue(vhost, declare)
        }
        Section::Bindings => Item::Binding(vhost, binding(fields)?),
        Section::Parameters => parameter(vhost, fields)?,
        Section::Users => return Err((NoteKind::NoEffect, words::logins_not_simulated())),
        Section::GlobalParameters => return Err((NoteKind::NoEffect, words::not_simulated())),
        Section::TopicPermissions => return Err(listed(Feature::Component, section.key())),
    })
}

/// The subject of a `keep` line and why it is not simulated, if it may matter to messages.
pub fn why_not_simulated(kept: &Kept) -> Option<(String, Phrase)> {
    let section = Section::from_key(&kept.section).filter(|_| !kept.extra && kept.refused.is_none())?;
    let (kind, why) = read(section, &kept.entry).err().unwrap_or_else(not_simulated);
    (kind != NoteKind::NoEffect).then(|| (section.subject(&kept.entry), why))
}

pub fn not_simulated() -> SkipReason {
    (NoteKind::NotSimulated, words::not_simulated())
}

fn listed(feature: Feature, name: &str) -> SkipReason {
    feature.named(name).map_or_else(not_simulated, |part| (NoteKind::NotSimulated, part.phrase()))
}

fn policy(vhost: String, name: String, fields: Fields, operator: bool) -> Result<Item, SkipReason> {
    let priority = match fields.get("priority") {
        None => Some(0),
        Some(Value::Text(text)) => text.parse().ok(),
        Some(&Value::Float(float)) => (float.fract() == 0.0).then_some(float as i64),
        Some(value) => value.as_integer(),
    };
    Ok(Item::Policy(Policy {
        from_upgrade: false,
        vhost,
        name,
        pattern: fields.text("pattern")?,
        apply_to: fields.text_or("apply-to", "all")?,
        priority: priority.ok_or_else(|| unreadable("priority"))?,
        definition: fields.table("definition")?,
        operator,
    }))
}

fn binding(fields: Fields) -> Result<Bind, SkipReason> {
    let destination_type = match fields.text_or("destination_type", "queue")?.to_ascii_lowercase().as_str() {
        "queue" => DestinationType::Queue,
        "exchange" => DestinationType::Exchange,
        _ => return Err(unreadable("destination_type")),
    };
    let (source, destination) = (fields.node_name("source")?, fields.node_name("destination")?);
    if source.is_empty() {
        return Err((NoteKind::NoEffect, words::default_exchange_ignores_bindings()));
    }
    if destination.is_empty() {
        return Err(missing("destination"));
    }
    let (routing_key, arguments) = (fields.text_or("routing_key", "")?, fields.table("arguments")?);
    Ok(Bind { source, destination, destination_type, routing_key, arguments })
}

fn parameter(vhost: String, fields: Fields) -> Result<Item, SkipReason> {
    let (component, name) = (fields.text("component")?, fields.text("name")?);
    let (uris, default_vhost): (&[&str], _) = match component.as_str() {
        OPERATOR_POLICY => return policy(vhost, name, Fields(&fields.table("value")?), true),
        "federation-upstream-set" => {
            return upstream_set(fields.0).map(Item::Parameter).ok_or_else(not_simulated);
        }
        "federation-upstream" => (&["uri"], vhost.as_str()),
        "shovel" => (&["src-uri", "dest-uri"], DEFAULT_VHOST),
        _ => return Err(listed(Feature::Component, &component)),
    };
    let mut value = fields.table("value")?;
    for &key in uris {
        let uri = value.get(key).ok_or_else(|| missing(key))?;
        let far = local_vhost(uri, default_vhost).ok_or_else(|| listed(Feature::OtherBroker, &name))?;
        value.insert(key, local_uri(&far));
    }
    Ok(Item::Parameter(Parameter { vhost, component, name, value: Value::Table(value) }))
}

fn missing(key: &str) -> SkipReason {
    (NoteKind::Refused, words::key_missing(key))
}

fn unreadable(key: &str) -> SkipReason {
    (NoteKind::Refused, words::key_unreadable(key))
}

#[derive(Clone, Copy)]
struct Fields<'a>(&'a Table);

impl<'a> Fields<'a> {
    fn get(self, key: &str) -> Option<&'a Value> {
        self.0.get(key).filter(|value| **value != Value::Null)
    }

    fn text(self, key: &str) -> Result<String, SkipReason> {
        match self.get(key).ok_or_else(|| missing(key))? {
            Value::Text(text) => Ok(text.clone()),
            Value::Integer(integer) => Ok(integer.to_string()),
            _ => Err(unreadable(key)),
        }
    }

    fn text_or(self, key: &str, default: &str) -> Result<String, SkipReason> {
        if self.get(key).is_some() { self.text(key) } else { Ok(default.to_owned()) }
    }

    /// The name of a queue or an exchange. A client could not declare or bind one with a line break.
    fn node_name(self, key: &str) -> Result<String, SkipReason> {
        let name = self.text(key)?;
        if name.contains(['\r', '\n']) {
            Err((NoteKind::NotSimulated, words::line_break()))
        } else {
            Ok(name)
        }
    }

    fn unreserved_name(self) -> Result<String, SkipReason> {
        let name = self.node_name("name")?;
        let is_skipped = name.is_empty() || name.starts_with("amq.");
        if is_skipped { Err((NoteKind::NoEffect, words::reserved_name())) } else { Ok(name) }
    }

    fn flag(self, key: &str, default: bool) -> Result<bool, SkipReason> {
        match self.get(key) {
            None => Ok(default),
            Some(Value::Bool(flag)) => Ok(*flag),
            Some(&Value::Integer(bit @ (0 | 1))) => Ok(bit == 1),
            Some(Value::Text(text)) => text.to_ascii_lowercase().parse().map_err(|_| unreadable(key)),
            Some(_) => Err(unreadable(key)),
        }
    }

    /// An object, or a list of `[name, value]` or `[name, type, value]`, as Erlang tools write one.
    fn table(self, key: &str) -> Result<Table, SkipReason> {
        let pair = |pair: &Value| match pair.as_list()? {
            [name, value] | [name, _, value] => Some((name.as_text()?.to_owned(), value.clone())),
            _ => None,
        };
        match self.get(key) {
            None => Ok(Table::new()),
            Some(Value::Table(table)) => Ok(table.clone()),
            Some(Value::List(pairs)) => {
                pairs.iter().map(pair).collect::<Option<_>>().ok_or_else(|| unreadable(key))
            }
            Some(_) => Err(unreadable(key)),
        }
    }
}
