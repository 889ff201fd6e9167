//! An item as an entry of a definitions file, with every default spelled out.

use super::{Item, Section};
use crate::broker::{DestinationType, Parameter, Policy};
use crate::value::{Table, Value};

pub(super) const OPERATOR_POLICY: &str = "operator_policy";

pub fn write(item: &Item) -> (Section, Table) {
    let text = |text: &String| Value::Text(text.clone());
    let table = |table: &Table| Value::Table(table.clone());
    let (section, mut fields) = match item {
        Item::Vhost { name, default_queue_type } => {
            let metadata = default_queue_type.iter().map(|kind| ("default_queue_type", text(kind))).collect();
            let fields = [("name", text(name)), ("metadata", Value::Table(metadata))];
            return (Section::Vhosts, Table::from_iter(fields));
        }
        Item::Permission(permission) => (
            Section::Permissions,
            vec![
                ("user", text(&permission.user)),
                ("configure", text(&permission.configure)),
                ("write", text(&permission.write)),
                ("read", text(&permission.read)),
            ],
        ),
        Item::Policy(policy) if policy.operator => {
            let value = Value::Table(Table::from_iter(policy_fields(policy)));
            let fields =
                [("name", text(&policy.name)), ("component", OPERATOR_POLICY.into()), ("value", value)];
            (Section::Parameters, fields.into())
        }
        Item::Policy(policy) => (
            Section::Policies,
            policy_fields(policy).into_iter().chain([("name", text(&policy.name))]).collect(),
        ),
        Item::Exchange(_, exchange) => (
            Section::Exchanges,
            vec![
                ("name", text(&exchange.name)),
                ("type", text(&exchange.kind)),
                ("durable", Value::Bool(exchange.durable)),
                ("auto_delete", Value::Bool(exchange.auto_delete)),
                ("internal", Value::Bool(exchange.internal)),
                ("arguments", table(&exchange.arguments)),
            ],
        ),
        Item::Queue(_, queue) => (
            Section::Queues,
            vec![
                ("name", text(&queue.name)),
                ("durable", Value::Bool(queue.durable)),
                ("auto_delete", Value::Bool(queue.auto_delete)),
                ("arguments", table(&queue.arguments)),
            ],
        ),
        Item::Binding(_, bind) => {
            let kind = if bind.destination_type == DestinationType::Queue { "queue" } else { "exchange" };
            let fields = vec![
                ("arguments", table(&bind.arguments)),
                ("destination", text(&bind.destination)),
                ("destination_type", kind.into()),
                ("routing_key", text(&bind.routing_key)),
                ("source", text(&bind.source)),
            ];
            (Section::Bindings, fields)
        }
        Item::Parameter(Parameter { component, name, value, .. }) => (
            Section::Parameters,
            vec![("name", text(name)), ("component", text(component)), ("value", value.clone())],
        ),
    };
    fields.push(("vhost", item.vhost().into()));
    (section, Table::from_iter(fields))
}

fn policy_fields(policy: &Policy) -> [(&'static str, Value); 4] {
    [
        ("pattern", policy.pattern.as_str().into()),
        ("apply-to", policy.apply_to.as_str().into()),
        ("priority", Value::Integer(policy.priority)),
        ("definition", Value::Table(policy.definition.clone())),
    ]
}

impl Item {
    /// The item's name for people.
    pub fn subject(&self) -> String {
        let (section, entry) = write(self);
        section.subject(&entry)
    }
}
