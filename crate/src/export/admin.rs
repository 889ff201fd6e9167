//! A POSIX shell script for rabbitmqadmin 2.

use super::script::{Script, has_argument, indented};
use crate::broker::{DEFAULT_VHOST, DestinationType};
use crate::definitions::{Item, original_vhost, to_json, write};
use crate::simulation::Simulation;
use crate::value::{Table, Value};

const HEAD: &str = "#!/bin/sh
# Declares a RabbitMQ topology with rabbitmqadmin 2. Exported from Warren.
# Its options go to rabbitmqadmin:  sh topology.sh --host HOST --username USER --password PASSWORD
# shellcheck disable=SC1003,SC1112,SC2016 # Whatever is in single quotes is meant as text.
set -eu

";

pub struct Admin<'a>(pub &'a Simulation);

impl Admin<'_> {
    /// The run knows each queue's type, which rabbitmqadmin would otherwise take to be classic.
    fn queue_type(&self, vhost: &str, name: &str) -> Option<&'static str> {
        let broker = self.0.broker();
        let vhost = if original_vhost(self.0.scenario()) == Some(vhost) { DEFAULT_VHOST } else { vhost };
        Some(broker.queue(broker.queue_id(vhost, name)?).kind.name())
    }
}

fn quoted(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"._-/:".contains(&byte);
    if !text.is_empty() && text.bytes().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

impl Script for Admin<'_> {
    fn declare(&self, item: &Item) -> Option<String> {
        let json = |table: &Table| to_json(&Value::Table(table.clone()));
        let (command, mut options) = match item {
            Item::Vhost { .. } => return None,
            Item::Permission(permission) => (
                "permissions declare",
                vec![
                    ("username", permission.user.clone()),
                    ("configure", permission.configure.clone()),
                    ("write", permission.write.clone()),
                    ("read", permission.read.clone()),
                ],
            ),
            Item::Policy(policy) => (
                if policy.operator { "operator_policies declare" } else { "policies declare" },
                vec![
                    ("name", policy.name.clone()),
                    ("pattern", policy.pattern.clone()),
                    ("apply-to", policy.apply_to.clone()),
                    ("priority", policy.priority.to_string()),
                    ("definition", json(&policy.definition)),
                ],
            ),
            // rabbitmqadmin has no option for an internal exchange.
            Item::Exchange(_, exchange) if exchange.internal => return None,
            Item::Exchange(_, exchange) => (
                "exchanges declare",
                vec![
                    ("name", exchange.name.clone()),
                    ("type", exchange.kind.clone()),
                    ("durable", exchange.durable.to_string()),
                    ("auto-delete", exchange.auto_delete.to_string()),
                ],
            ),
            Item::Queue(vhost, queue) => (
                "queues declare",
                vec![
                    ("name", queue.name.clone()),
                    ("type", self.queue_type(vhost, &queue.name)?.to_owned()),
                    ("durable", queue.durable.to_string()),
                    ("auto-delete", queue.auto_delete.to_string()),
                ],
            ),
            Item::Binding(_, bind) => (
                "bindings declare",
                vec![
                    ("source", bind.source.clone()),
                    (
                        "destination-type",
                        if bind.destination_type == DestinationType::Queue { "queue" } else { "exchange" }
                            .to_owned(),
                    ),
                    ("destination", bind.destination.clone()),
                    ("routing-key", bind.routing_key.clone()),
                ],
            ),
            Item::Parameter(parameter) => (
                "parameters set",
                vec![
                    ("component", parameter.component.clone()),
                    ("name", parameter.name.clone()),
                    ("value", to_json(&parameter.value)),
                ],
            ),
        };
        if has_argument(item, |value| value.as_table().is_some_and(|table| !table.is_empty())) {
            options.extend(write(item).1.get("arguments").map(|arguments| ("arguments", to_json(arguments))));
        }
        // No argument of a command can hold a NUL, and a URL's path cannot hold `.` or `..`.
        let is_unsendable = |text: &str| text.contains('\0') || matches!(text, "." | "..");
        if is_unsendable(item.vhost())
            || options
                .iter()
                .any(|(name, value)| is_unsendable(value) && (*name, value.as_str()) != ("pattern", "."))
        {
            return None;
        }
        let options: String =
            options.iter().map(|(name, value)| format!(" --{name}={}", quoted(value))).collect();
        Some(format!("rabbitmqadmin \"$@\" --vhost={} {command}{options}", quoted(item.vhost())))
    }

    fn load(&self, json: &str) -> String {
        format!("printf '%s' {} | rabbitmqadmin \"$@\" definitions import --stdin", quoted(json))
    }

    /// `vhosts declare` would clear the description and tags of a vhost that exists.
    fn ensure_vhost(&self, name: &str, default_queue_type: Option<&str>) -> String {
        let name = quoted(name);
        let option = default_queue_type.map(|kind| format!(" --default-queue-type={}", quoted(kind)));
        let exists = format!("rabbitmqadmin \"$@\" --vhost={name} policies list_in >/dev/null 2>&1");
        let create =
            format!("rabbitmqadmin \"$@\" vhosts declare --name={name}{}", option.as_deref().unwrap_or(""));
        let Some(option) = option else { return format!("{exists} || {create}") };
        let advice = format!(
            "The vhost is left as it is. To set its queue type: rabbitmqctl update_vhost_metadata {name}{option}"
        );
        format!("if {exists}; then\n  printf '%s\\n' {} >&2\nelse\n  {create}\nfi", quoted(&advice))
    }

    fn connect(&self, _: &str) -> Option<String> {
        None
    }

    fn program(&self, statements: &[String], _: bool) -> String {
        format!("{HEAD}{}", indented(statements, ""))
    }
}
