//! Statements that become commands of the management API.

use std::fmt::Write;

use super::settings::Settings;
use crate::broker::{Command, Parameter, Permission, Policy};
use crate::scenario::{DEFAULT_VHOST, FieldName, Kind, NodeKind};
use crate::value::{Table, Value};

pub fn command(kind: Kind, settings: Settings) -> Option<Command> {
    let text = |name| settings.text(name).to_owned();
    let (name, vhost) = (|| text(FieldName::Name), || text(FieldName::Vhost));
    Some(match kind {
        Kind::Vhost => Command::VhostAdd {
            name: name(),
            default_queue_type: settings.maybe_text(FieldName::DefaultQueueType),
        },
        Kind::User => Command::PermissionSet(Permission {
            user: name(),
            vhost: vhost(),
            configure: text(FieldName::Configure),
            write: text(FieldName::Write),
            read: text(FieldName::Read),
        }),
        Kind::Policy => Command::PolicySet(Policy {
            vhost: vhost(),
            name: name(),
            pattern: text(FieldName::Pattern),
            apply_to: text(FieldName::ApplyTo),
            priority: settings.integer(FieldName::Priority).unwrap_or_default(),
            operator: settings.flag(FieldName::Operator),
            from_upgrade: settings.flag(FieldName::FromUpgrade),
            definition: settings.arguments,
        }),
        Kind::ClearPolicy => Command::PolicyClear {
            vhost: vhost(),
            name: text(FieldName::Policy),
            operator: settings.flag(FieldName::Operator),
        },
        Kind::Upstream => {
            let mut value = settings.arguments.clone();
            value.insert("uri", local_uri(settings.text(FieldName::FromVhost)));
            parameter("federation-upstream", vhost(), name(), value)
        }
        Kind::Shovel => parameter("shovel", vhost(), name(), shovel(&settings)),
        Kind::Restart => Command::Restart,
        _ => return None,
    })
}

fn parameter(component: &str, vhost: String, name: String, value: Table) -> Command {
    Command::ParameterSet(Parameter {
        vhost,
        component: component.to_owned(),
        name,
        value: Value::Table(value),
    })
}

/// Reads an entry of a definitions file, if it is a set of upstreams whose members have no URIs of their own.
pub fn upstream_set(entry: &Table) -> Option<Parameter> {
    let component = entry.text("component").filter(|&component| component == "federation-upstream-set")?;
    let has_uri = |member: &Value| member.as_table().is_some_and(|member| member.get("uri").is_some());
    Some(Parameter {
        vhost: entry.text("vhost").unwrap_or(DEFAULT_VHOST).to_owned(),
        component: component.to_owned(),
        name: entry.text("name")?.to_owned(),
        value: entry.get("value").filter(|members| !members.any(&has_uri))?.clone(),
    })
}

fn shovel(settings: &Settings) -> Table {
    let mut value = settings.arguments.clone();
    for (prefix, end, vhost) in [
        ("src", FieldName::Source, FieldName::FromVhost),
        ("dest", FieldName::Destination, FieldName::ToVhost),
    ] {
        let node = settings.node(end, NodeKind::Queue);
        value.insert(
            format!("{prefix}-uri"),
            local_uri(settings.maybe_text(vhost).as_ref().unwrap_or(&node.vhost)),
        );
        value.insert(format!("{prefix}-{}", node.kind.keyword()), Value::Text(node.name));
    }
    value
}

/// The URI by which a broker reaches one of its own vhosts.
pub fn local_uri(vhost: &str) -> Value {
    Value::Text(format!("amqp:///{}", uri_segment(vhost)))
}

pub fn uri_segment(vhost: &str) -> String {
    let mut uri = String::new();
    for byte in vhost.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) {
            uri.push(byte.into());
        } else {
            let _ = write!(uri, "%{byte:02X}");
        }
    }
    uri
}
