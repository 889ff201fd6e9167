//! An item as a line of a scenario.

use super::{Item, write};
use crate::broker::{DestinationType, Parameter, local_vhost};
use crate::scenario::{DEFAULT_VHOST, FieldName, Kind, Literal, NodeKind, Statement};
use crate::value::Table;

/// `None` if the language has no way to say it.
pub fn statement(item: &Item) -> Option<Statement> {
    let statement = match item {
        Item::Vhost { name, default_queue_type } => {
            let vhost = named(Kind::Vhost, name);
            return Some(
                default_queue_type
                    .iter()
                    .fold(vhost, |vhost, kind| choose(vhost, FieldName::DefaultQueueType, kind)),
            );
        }
        Item::Permission(permission) => {
            let rights = [
                (FieldName::Configure, &permission.configure),
                (FieldName::Write, &permission.write),
                (FieldName::Read, &permission.read),
            ];
            rights.into_iter().fold(named(Kind::User, &permission.user), |user, (right, pattern)| {
                unless_default(user, right, Literal::text(pattern))
            })
        }
        Item::Policy(policy) => {
            let line =
                named(Kind::Policy, &policy.name).with(FieldName::Pattern, Literal::text(&policy.pattern));
            let line = if policy.apply_to == "all" {
                line
            } else {
                choose(line, FieldName::ApplyTo, &policy.apply_to)
            };
            let line = unless_default(line, FieldName::Priority, Literal::Word(policy.priority.to_string()));
            flags(
                line.with_arguments(&policy.definition, FieldName::Definition),
                &[(FieldName::Operator, policy.operator), (FieldName::FromUpgrade, policy.from_upgrade)],
            )
        }
        Item::Exchange(_, exchange) => flags(
            choose(named(Kind::Exchange, &exchange.name), FieldName::Type, &exchange.kind)
                .with_arguments(&exchange.arguments, FieldName::Arguments),
            &[
                (FieldName::Internal, exchange.internal),
                (FieldName::AutoDelete, exchange.auto_delete),
                (FieldName::Transient, !exchange.durable),
            ],
        ),
        Item::Queue(_, queue) => flags(
            named(Kind::Queue, &queue.name).with_arguments(&queue.arguments, FieldName::Arguments),
            &[(FieldName::AutoDelete, queue.auto_delete), (FieldName::Transient, !queue.durable)],
        ),
        Item::Binding(_, bind) => {
            let to_queue = bind.destination_type == DestinationType::Queue;
            let kind = if to_queue { NodeKind::Queue } else { NodeKind::Exchange };
            let line = Statement::bind(&bind.source, kind, &bind.destination, &bind.routing_key);
            if bind.arguments.is_empty() {
                line
            } else {
                line.with_arguments(&bind.arguments, FieldName::Headers)
            }
        }
        Item::Parameter(set) if set.component == "federation-upstream-set" => {
            let (section, entry) = write(item);
            let keep = Statement::new(Kind::Keep).with(FieldName::Section, Literal::text(section.key()));
            return Some(keep.with(FieldName::Entry, (&entry).into()));
        }
        Item::Parameter(parameter) => link(parameter)?,
    };
    Some(statement.in_vhost(item.vhost()))
}

fn link(parameter: &Parameter) -> Option<Statement> {
    let mut value = parameter.value.as_table()?.clone();
    let take_vhost = |value: &mut Table, key: &str| local_vhost(&value.remove(key)?, DEFAULT_VHOST);
    if parameter.component != Kind::Shovel.keyword() {
        let from = Literal::text(&take_vhost(&mut value, "uri")?);
        let line = named(Kind::Upstream, &parameter.name).with(FieldName::FromVhost, from);
        return Some(line.with_arguments(&value, FieldName::Definition));
    }
    let mut line = named(Kind::Shovel, &parameter.name);
    for (prefix, end, vhost_field) in [
        ("src", FieldName::Source, FieldName::FromVhost),
        ("dest", FieldName::Destination, FieldName::ToVhost),
    ] {
        let node = [NodeKind::Queue, NodeKind::Exchange].into_iter().find_map(|kind| {
            let name = value.remove(&format!("{prefix}-{}", kind.keyword()))?;
            Some(Literal::Node(kind, name.as_text()?.to_owned()))
        });
        line.set(end, Some(node?));
        let vhost = take_vhost(&mut value, &format!("{prefix}-uri"))?;
        line.set(vhost_field, (vhost != parameter.vhost).then(|| Literal::text(&vhost)));
    }
    Some(line.with_arguments(&value, FieldName::Definition))
}

fn named(kind: Kind, name: &str) -> Statement {
    Statement::new(kind).with(FieldName::Name, Literal::text(name))
}

/// The broker has accepted `choice`. One that the language does not list goes in quotes, to reach it unchanged.
fn choose(statement: Statement, field: FieldName, choice: &str) -> Statement {
    use crate::scenario::Shape::BrokerChoice;
    let shape = statement.kind.field(field).map(|field| field.shape);
    let is_listed = matches!(shape, Some(BrokerChoice(choices)) if choices.contains(&choice));
    statement.with(field, if is_listed { Literal::text(choice) } else { Literal::Quoted(choice.to_owned()) })
}

fn unless_default(statement: Statement, field: FieldName, value: Literal) -> Statement {
    let default = statement.kind.field(field).and_then(|field| field.default);
    if default == value.as_text() { statement } else { statement.with(field, value) }
}

fn flags(statement: Statement, flags: &[(FieldName, bool)]) -> Statement {
    flags
        .iter()
        .filter(|(_, set)| *set)
        .fold(statement, |statement, (name, _)| statement.with(*name, Literal::flag()))
}
