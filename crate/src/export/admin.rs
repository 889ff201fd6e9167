//! A POSIX shell script for rabbitmqadmin 2.

use super::script::{Script, has_argument, indented};
use crate::broker::{Broker, DestinationType};
use crate::definitions::{Item, to_json, write};
use crate::value::{Table, Value};

const HEAD: &str = "#!/bin/sh
# Declares a RabbitMQ topology with rabbitmqadmin 2. Exported from Warren.
# Its options go to rabbitmqadmin:  sh topology.sh --host HOST --username USER --password PASSWORD
# shellcheck disable=SC1003,SC1112,SC2016 # Whatever is in single quotes is meant as text.
set -eu

";

/// The broker knows each queue's type, which rabbitmqadmin would otherwise take to be classic.
pub struct Admin<'a>(pub &'a Broker);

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
        let (what, mut options) = match item {
            Item::Vhost { name, default_queue_type } => {
                let kind = default_queue_type.clone().map(|kind| ("default-queue-type", kind));
                ("vhost", [("name", name.clone())].into_iter().chain(kind).collect())
            }
            Item::Permission(permission) => (
                "permissions",
                vec![
                    ("username", permission.user.clone()),
                    ("configure", permission.configure.clone()),
                    ("write", permission.write.clone()),
                    ("read", permission.read.clone()),
                ],
            ),
            Item::Policy(policy) => (
                if policy.operator { "operator_policy" } else { "policy" },
                vec![
                    ("name", policy.name.clone()),
                    ("pattern", policy.pattern.clone()),
                    ("apply-to", policy.apply_to.clone()),
                    ("priority", policy.priority.to_string()),
                    ("definition", json(&policy.definition)),
                ],
            ),
            // It has no option for an internal exchange.
            Item::Exchange(_, exchange) if exchange.internal => return None,
            Item::Exchange(_, exchange) => (
                "exchange",
                vec![
                    ("name", exchange.name.clone()),
                    ("type", exchange.kind.clone()),
                    ("durable", exchange.durable.to_string()),
                    ("auto-delete", exchange.auto_delete.to_string()),
                ],
            ),
            Item::Queue(vhost, queue) => (
                "queue",
                vec![
                    ("name", queue.name.clone()),
                    ("type", self.0.queue(self.0.queue_id(vhost, &queue.name)?).kind.name().to_owned()),
                    ("durable", queue.durable.to_string()),
                    ("auto-delete", queue.auto_delete.to_string()),
                ],
            ),
            Item::Binding(_, bind) => (
                "binding",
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
                "parameter",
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
        Some(format!("rabbitmqadmin \"$@\" --vhost={} declare {what}{options}", quoted(item.vhost())))
    }

    fn load(&self, json: &str) -> String {
        format!("printf '%s' {} | rabbitmqadmin \"$@\" definitions import --stdin", quoted(json))
    }

    fn connect(&self, _: &str) -> Option<String> {
        None
    }

    fn program(&self, statements: &[String], _: bool) -> String {
        format!("{HEAD}{}", indented(statements, ""))
    }
}
